"""Ground that is not painted yet, or is between two zooms, stretched from whatever is at hand."""

from collections.abc import Mapping

import pygame

from defilade.ui.field.atlas import Chunk


class StandIn:
    def __init__(self, overview: pygame.Surface, overview_ppt: int) -> None:
        self._overview, self._overview_ppt = overview, overview_ppt
        self._sheet = pygame.Surface((0, 0), 0, 32)  # the last zoom's ground, in one piece
        self._area, self._ppt = pygame.Rect(), 1  # of that, in its own world pixels

    def keep(self, shown: list[Chunk], pictures: Mapping[Chunk, pygame.Surface]) -> None:
        """The zoom is about to leave these chunks."""
        if not pictures:
            return
        area, ppt = shown[0].area.union(shown[-1].area), shown[0].ppt
        if area.w > self._sheet.width or area.h > self._sheet.height:
            self._sheet = pygame.Surface((max(area.w, self._sheet.width), max(area.h, self._sheet.height)), 0, 32)
        self._area, self._ppt = area, ppt
        for chunk in shown:
            place = chunk.area.move(-area.x, -area.y)
            if chunk in pictures:
                self._sheet.blit(pictures[chunk], place)
            else:
                self._from_overview(self._sheet.subsurface(place), chunk.area, ppt, smooth=False)

    def draw(self, target: pygame.Surface, window: pygame.Rect, ppt: float, *, smooth: bool = False) -> None:
        """Fill the target, which shows a window of world pixels."""
        ratio = ppt / self._ppt
        kept = pygame.Rect([edge * ratio for edge in self._area]).inflate(-4, -4).clip(window)
        for part in margins(window, kept):
            self._from_overview(target.subsurface(part.move(-window.x, -window.y)), part, ppt, smooth=smooth)
        if kept:
            _stretch(self._sheet, self._area, ratio, target.subsurface(kept.move(-window.x, -window.y)), kept, smooth)

    def _from_overview(self, target: pygame.Surface, window: pygame.Rect, ppt: float, *, smooth: bool) -> None:
        _stretch(self._overview, self._overview.get_rect(), ppt / self._overview_ppt, target, window, smooth)


def margins(whole: pygame.Rect, middle: pygame.Rect) -> list[pygame.Rect]:
    """What is left of a rectangle without another that lies inside it."""
    if not middle:
        return [whole] if whole else []
    strips = (
        pygame.Rect(whole.x, whole.y, whole.w, middle.y - whole.y),
        pygame.Rect(whole.x, middle.bottom, whole.w, whole.bottom - middle.bottom),
        pygame.Rect(whole.x, middle.y, middle.x - whole.x, middle.h),
        pygame.Rect(middle.right, middle.y, whole.right - middle.right, middle.h),
    )
    return list(filter(None, strips))


def _stretch(
    picture: pygame.Surface, area: pygame.Rect, ratio: float, target: pygame.Surface, window: pygame.Rect, smooth: bool
) -> None:
    """The picture shows `area` of a world that is `ratio` times smaller than the window's."""
    part = area.clip(window.x // ratio, window.y // ratio, window.w // ratio + 2, window.h // ratio + 2)
    if not part:
        return
    left, top, right, bottom = (round(edge * ratio) for edge in (*part.topleft, *part.bottomright))
    place = pygame.Rect(left - window.x, top - window.y, right - left, bottom - top)
    piece, inside = picture.subsurface(part.move(-area.x, -area.y)), place.clip(target.get_rect())
    if smooth:
        target.blit(pygame.transform.smoothscale(piece, place.size), place)
    elif target.get_masks() != piece.get_masks():
        target.blit(pygame.transform.scale(piece, place.size), place)
    elif inside:  # straight on to the target, which is quicker, and out by a pixel or two of the source
        pygame.transform.scale(piece, inside.size, target.subsurface(inside))
