"""What marks a man besides his figure: his base, his suppression and his badges. From afar they are all of him."""

import math
from cmath import rect
from functools import lru_cache

import pygame

from defilade.paint.pixels import trimmed
from defilade.rules.definition import Colour, Stance
from defilade.sim.views import Soldier
from defilade.ui import marks
from defilade.ui.field.moment import Moment
from defilade.ui.theme import AMBER, FOE, FRIEND, TEXT

BARS = {"prone": 1, "kneeling": 2, "standing": 3}
RUSH: Colour = (255, 150, 190)
HOURS = 12 / math.tau

Placed = tuple[pygame.Surface, float, float]  # and its corner, from the man


def draw_tokens(screen: pygame.Surface, moment: Moment) -> None:
    radius, selected, fallen, fit = moment.radius, set(moment.selected), [], []
    crosses = {friend: placed(marks.cross(radius - 1, FRIEND if friend else FOE)) for friend in (False, True)}
    for state, friend, _, (x, y), heading in moment.shown:
        if state.status == "fit":
            fifths = int(state.suppression * 5 + 0.5) if type(state) is Soldier else 0
            image, dx, dy = _token(friend, radius, state.id in selected, fifths, int(heading * HOURS + 24.5) % 12)
            fit.append((image, (x + dx, y + dy)))
        else:
            image, dx, dy = crosses[friend]
            fallen.append((image, (x + dx, y + dy)))
    screen.fblits(fallen + fit)


def placed(image: pygame.Surface, x: float = 0, y: float = 0) -> Placed:
    """Centred that far from a man's pixel."""
    return image, x + 0.5 - image.width // 2, y + 0.5 - image.height // 2


@lru_cache(512)
def footing(friend: bool, radius: int, selected: bool, alpha: int, tenths: int) -> Placed:
    """His base and his suppression, as one picture."""
    image = marks.gauge(friend, radius + round(radius**0.5 * 1.2), tenths * 2, radius**0.5 * 0.66).copy()
    marks.stamp(image, marks.base(friend, radius, selected, alpha), image.get_rect().center)
    return placed(trimmed(image))


@lru_cache(2048)
def _token(friend: bool, radius: int, selected: bool, fifths: int, hour: int) -> Placed:
    """The same, with his heading."""
    image, dx, dy = footing(friend, radius, selected, 255, fifths * 2)
    image = image.copy()
    marks.stamp(image, marks.arrow(round(radius * 0.55), TEXT, hour * marks.TURNS // 12), image.get_rect().center)
    return image, dx, dy


@lru_cache(128)
def badge(radius: int, scale: float, stance: Stance | None, ordered: bool) -> Placed:
    """From above, a kneeling man looks much like a standing one. With no stance, it is that of adrenaline."""
    size, out = round((radius * scale) ** 0.5 * 1.15), radius * 0.8
    if stance is None:
        return placed(marks.bolt(size + 1, RUSH), -out, -out)
    return placed(marks.stance(size, BARS[stance], AMBER if ordered else TEXT), -out, out)


@lru_cache(512)
def threat(radius: int, scale: float, turn: int) -> Placed:
    out = rect(radius * 1.9, turn * math.tau / marks.TURNS)
    return placed(marks.arrow(round(5 * scale), FOE, turn), out.real, out.imag)
