"""A man's face, his mark of rank and his medals. Faces are painted in the background."""

from functools import lru_cache, partial

import pygame

from defilade.campaign import honours
from defilade.campaign.tour import Man, Tour, pick
from defilade.content.campaign_rules import Medal
from defilade.paint import faces, insignia
from defilade.rules import chance
from defilade.rules.definition import Colour
from defilade.ui.draw.pen import Pen
from defilade.ui.pacing.image_cache import ImageCache

HEADGEAR = {  # by the uniform's hat. A conical one would hide his face
    "helmet": ("helmet",) * 6 + ("boonie", "boonie", "none", "none"),
    "conical": ("boonie",) * 4 + ("none",) * 3 + ("pith", "pith", "cap"),
    "pith": ("pith",) * 7 + ("boonie", "cap", "none"),
    "boonie": ("boonie",) * 8 + ("none", "none"),
    "none": ("none",) * 7 + ("cap",) * 3,
}
SIZES = (96, 160, 256, 400, 640)  # pixels that faces are painted at, to be reduced
WORN = 7  # battles after which he looks no older
BACKING: Colour = (58, 68, 64)
FADED: Colour = (74, 68, 58)

rank_mark, ribbon, medal = (lru_cache(128)(it) for it in (insignia.rank_mark, insignia.ribbon, insignia.medal))


class Portraits:
    def __init__(self, image_cache: ImageCache, tour: Tour) -> None:
        self._image_cache, self._tour = image_cache, tour
        self._last: dict[tuple[int, bool], pygame.Surface] = {}  # each stands in while another of him is painted

    def face(self, man: Man, pixels: int, *, faded: bool = False) -> tuple[pygame.Surface | None, bool]:
        """The best that there is so far, and whether it is the one asked for."""
        tour, image_cache = self._tour, self._image_cache
        uniform = tour.content.uniforms[tour.content.roles[man.role].uniform]
        seed = int(chance.roll(tour.seed, 0, man.id, f"face {tour.side}") * 2**31)
        headgear = pick(HEADGEAR[uniform.hat], chance.roll(tour.seed, 0, man.id, "headgear"))
        size = next((size for size in SIZES if size >= pixels), SIZES[-1])
        wear, scarred = min(1.0, man.counts.get("battles", 0) / WORN), man.counts.get("wounds", 0) > 1
        looks = tour.army.complexions or (uniform.skin,), size, wear, scarred, faded
        key = "face", seed, uniform.shirt, uniform.headgear, uniform.pack, headgear, *looks
        paint = partial(image_cache.paint_process.make, "face", faces.face, seed, uniform, headgear, *looks)
        if painted := image_cache.get(key, paint, 1 / pixels):  # the largest first
            self._last[man.id, faded] = painted
        known = self._last.get((man.id, faded))
        return _reduced(known, pixels) if known else None, painted is not None

    def draw(self, pen: Pen, man: Man, x: float, y: float, size: float, edge: Colour | None = None) -> None:
        """From its top left. The dead are faded photographs."""
        box, faded = (x, y, size, size), man.status == "dead"
        pen.box(box, FADED if faded else BACKING)
        area = pen.pixels(box)
        if face := self.face(man, round(size * pen.scale), faded=faded)[0]:
            pen.screen.blit(face, face.get_rect(midbottom=area.midbottom))
        if edge:
            pen.box(box, edge, 0, edge)


def draw_rank(pen: Pen, tour: Tour, man: Man, x: float, y: float, size: float) -> None:
    """About its middle."""
    pen.stamp(rank_mark(honours.rank_of(tour, man).chevrons, man.commissions, round(size * pen.scale)), x, y)


def medals_of(tour: Tour, man: Man) -> list[Medal]:
    return [honours.medals_of(tour)[id_] for id_ in man.medals]


def draw_ribbons(pen: Pen, medals: list[Medal], right: float, y: float, room: float) -> None:
    width = min(21.0, room / max(1, len(medals)))
    for slot, it in enumerate(reversed(medals)):
        pen.stamp(ribbon(it.ribbon, max(4, round((width - 1) * pen.scale))), right - width * (slot + 0.5), y)


def draw_medal(pen: Pen, it: Medal, x: float, y: float, height: float) -> None:
    """About its middle."""
    pen.stamp(medal(it.ribbon, it.shape, it.metal, round(height * pen.scale)), x, y)


@lru_cache(256)
def _reduced(face: pygame.Surface, pixels: int) -> pygame.Surface:
    return pygame.transform.smoothscale(face, (pixels, pixels))
