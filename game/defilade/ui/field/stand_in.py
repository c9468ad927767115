"""Ground that is not painted yet, or is between two zooms, stretched from whatever is at hand."""

from collections.abc import Mapping

import pygame

from defilade.paint.draw_list import DrawList
from defilade.ui.field.atlas import Chunk


class StandIn:
    def __init__(self, overview: pygame.Surface, overview_ppt: int) -> None:
        self._overview, self._tiles = overview, (overview.width // overview_ppt, overview.height // overview_ppt)
        self._kept: dict[Chunk, pygame.Surface | None] = {}  # the last zoom's ground, where it had any
        self._ppt, self._places = 0.0, list[pygame.Rect]()  # of those, in world pixels

    def keep(self, shown: list[Chunk], pictures: Mapping[Chunk, pygame.Surface]) -> None:
        """The zoom is about to leave these chunks."""
        if pictures:
            self._kept, self._ppt = {chunk: pictures.get(chunk) for chunk in shown}, 0

    def draw(
        self, draw_list: DrawList, window: pygame.Rect, ppt: float, origin: tuple[int, int], *, smooth: bool = False
    ) -> None:
        """A window of world pixels, with the map's corner at `origin`."""
        if ppt != self._ppt:
            self._ppt, self._places = ppt, [_place(chunk, ppt) for chunk in self._kept]
        clip, pictures = draw_list.get_clip(), list(self._kept.values())
        whole = *origin, round(self._tiles[0] * ppt), round(self._tiles[1] * ppt)
        parts = [(window.clip(self._places[it]), it) for it in window.collidelistall(self._places)]
        covered = parts[0][0].union(parts[-1][0]) if parts else pygame.Rect()
        for part, index in (*parts, *((margin, None) for margin in margins(window, covered))):
            draw_list.set_clip(part.move(origin))
            if index is not None and (picture := pictures[index]):
                draw_list.put(picture, self._places[index].move(origin), smooth=smooth)
            else:
                draw_list.put(self._overview, whole, smooth=smooth)
        draw_list.set_clip(clip)


def margins(whole: pygame.Rect, middle: pygame.Rect) -> list[pygame.Rect]:
    """What is left of a rectangle without another that lies inside it."""
    if not middle or middle == whole:
        return [whole] if whole and not middle else []
    strips = (
        pygame.Rect(whole.x, whole.y, whole.w, middle.y - whole.y),
        pygame.Rect(whole.x, middle.bottom, whole.w, whole.bottom - middle.bottom),
        pygame.Rect(whole.x, middle.y, middle.x - whole.x, middle.h),
        pygame.Rect(middle.right, middle.y, whole.right - middle.right, middle.h),
    )
    return list(filter(None, strips))


def _place(chunk: Chunk, ppt: float) -> pygame.Rect:
    column, row, columns, rows = chunk.tiles
    left, top = round(column * ppt), round(row * ppt)
    return pygame.Rect(left, top, round((column + columns) * ppt) - left, round((row + rows) * ppt) - top)
