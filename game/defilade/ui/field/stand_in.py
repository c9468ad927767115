"""Ground that is not painted yet, or is between two zooms, stretched from whatever is at hand."""

from collections.abc import Mapping

import pygame

from defilade.ui.field.atlas import Chunk


class StandIn:
    def __init__(self, overview: pygame.Surface, overview_ppt: int) -> None:
        self._overview, self._overview_ppt = overview, overview_ppt
        self._kept: dict[Chunk, pygame.Surface | None] = {}  # the last zoom's ground, where it had any

    def keep(self, shown: list[Chunk], pictures: Mapping[Chunk, pygame.Surface]) -> None:
        """The zoom is about to leave these chunks."""
        if pictures:
            self._kept = {chunk: pictures.get(chunk) for chunk in shown}

    def draw(self, target: pygame.Surface, window: pygame.Rect, ppt: float, *, smooth: bool = False) -> None:
        """Fill the target, which shows a window of world pixels."""
        covered = pygame.Rect()
        for chunk, picture in self._kept.items():
            column, row, columns, rows = chunk.tiles
            left, top, right, bottom = (round(edge * ppt) for edge in (column, row, column + columns, row + rows))
            if part := window.clip(left, top, right - left, bottom - top):
                covered, piece = (
                    covered.union(part) if covered else part,
                    target.subsurface(part.move(-window.x, -window.y)),
                )
                if picture:
                    _stretch(picture, chunk.area, ppt / chunk.ppt, piece, part, smooth)
                else:
                    self._from_overview(piece, part, ppt, smooth=smooth)
        for part in margins(window, covered):
            self._from_overview(target.subsurface(part.move(-window.x, -window.y)), part, ppt, smooth=smooth)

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
