"""The whole map, small and lit: for the minimap, the farthest zoom, and ground that is not painted yet."""

from functools import partial

import pygame

from defilade.jit import Bytes
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour
from defilade.ui.field.atlas import Atlas, Chunk
from defilade.ui.field.shading import shade
from defilade.ui.pacing.idle_tasks import Later

PATIENCE = 30  # frames


class Overview:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self.picture = atlas.overview.copy()
        self._chunks = atlas.chunks(self.picture.get_rect(), atlas.overview_ppt)
        self._light: Bytes | None = None
        self._unpainted = 0
        self._stale: list[Chunk] = []
        self._edition = 0
        self._shrunk: dict[object, tuple[int, pygame.Surface]] = {}

    @property
    def ready(self) -> bool:
        return not (self._unpainted or self._stale)

    def tend(self, light: Bytes, mist: Colour, later: Later) -> None:
        """One pass over it ends before the next begins, so that restless light starves no corner."""
        unpainted = len(self._atlas.unpainted)
        if self._light is None:
            self._shade(self.picture.get_rect(), light, mist)
        if not self._stale and (light is not self._light or unpainted != self._unpainted):
            self._light, self._unpainted, self._stale = light, unpainted, list(self._chunks)
        if self._stale:
            later(self, partial(self._relight, light, mist), PATIENCE)

    def shrunk(self, size: tuple[int, int], later: Later) -> pygame.Surface:
        if size not in self._shrunk:
            self._shrunk = dict(list(self._shrunk.items())[-1:])  # the field and the minimap each have a size
            self._shrink(size)
        elif self._shrunk[size][0] != self._edition:
            later((self, size), partial(self._shrink, size), PATIENCE)
        return self._shrunk[size][1]

    def _shrink(self, size: tuple[int, int]) -> None:
        self._shrunk[size] = self._edition, pygame.transform.smoothscale(self.picture, size)

    def _relight(self, light: Bytes, mist: Colour) -> bool:
        chunk = self._stale.pop()
        self._shade(chunk.area, light[chunk.corners], mist)
        self._edition += not self._stale
        return bool(self._stale)

    def _shade(self, area: pygame.Rect, light: Bytes, mist: Colour) -> None:
        draw_list = DrawList(area)
        draw_list.blit(self._atlas.overview.subsurface(area), area)
        shade(draw_list, light, mist)
        draw_list.paint(self.picture)
