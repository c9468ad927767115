"""A map's painted chunks at every zoom, as the image cache makes them."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame

from defilade.paint.disk_cache import DiskCache, Sheet
from defilade.paint.grading import PLAIN, Grade
from defilade.terrain.shapes import Shapes
from defilade.ui.field.camera import Camera
from defilade.ui.pacing.image_cache import AHEAD, ImageCache

CHUNK = 384  # pixels, at most
OVERVIEW = 1024  # pixels along the map's longer side, at most


class Chunk(NamedTuple):
    ppt: int
    tiles: tuple[int, int, int, int]  # column, row, columns, rows

    @property
    def area(self) -> pygame.Rect:
        """In world pixels."""
        ppt, (column, row, columns, rows) = self
        return pygame.Rect(column * ppt, row * ppt, columns * ppt, rows * ppt)

    @property
    def corners(self) -> tuple[slice, slice]:
        """Its part of a grid of the tiles' corners."""
        column, row, columns, rows = self.tiles
        return slice(row, row + rows + 1), slice(column, column + columns + 1)


@lru_cache(16)
def _chunks(ppt: int, across: range, down: range, columns: int, rows: int) -> list[Chunk]:
    span = CHUNK // ppt
    return [
        Chunk(ppt, (x * span, y * span, min(span, columns - x * span), min(span, rows - y * span)))
        for y in down
        for x in across
    ]


class Atlas:
    def __init__(self, image_cache: ImageCache, shapes: Shapes, art: bytes, grade: Grade = PLAIN) -> None:
        self._image_cache, self._disk_cache, self._grade = image_cache, DiskCache(shapes, art), grade
        self.rows, self.columns = shapes.kinds.shape
        # The whole map, small: flat colours at first, and painted as the image cache finds time.
        self.overview_ppt = max(1, min(4, OVERVIEW // max(self.rows, self.columns)))
        colours = np.array([terrain.look.colour for terrain in shapes.terrains], np.uint8)[shapes.kinds.T]
        flat = pygame.Surface((self.columns, self.rows), 0, 32)
        pygame.surfarray.blit_array(flat, colours)
        self.overview = pygame.transform.smoothscale_by(flat, self.overview_ppt)
        self.unpainted = self.chunks(self.overview.get_rect(), self.overview_ppt)

    def chunks(self, area: pygame.Rect, ppt: int) -> list[Chunk]:
        """Those that touch an area of world pixels."""
        side, area = CHUNK // ppt * ppt, area.clip(0, 0, self.columns * ppt, self.rows * ppt)
        across, down = (
            range(area.left // side, -(-area.right // side)),
            range(area.top // side, -(-area.bottom // side)),
        )
        return list(_chunks(ppt, across, down, self.columns, self.rows)) if area else []

    def get(self, chunk: Chunk, sheet: Sheet, delay: float) -> pygame.Surface | None:
        return self._image_cache.get(
            (self._disk_cache.name, chunk, sheet, self._grade), partial(self._make, chunk, sheet), delay
        )

    def paint_ahead(self, camera: Camera) -> None:
        """What a camera will show, and a little round it, once the image cache has nothing better to do."""
        window = camera.window
        for chunk in self.chunks(window.inflate(CHUNK // 2, CHUNK // 2), max(1, int(camera.stop))):
            self.get(chunk, "ground", AHEAD + (not window.colliderect(chunk.area)))

    def fill_overview(self) -> None:
        for chunk in list(self.unpainted):
            if picture := self.get(chunk, "ground", 3):
                self.overview.blit(picture, chunk.area)
                self.unpainted.remove(chunk)

    def _make(self, chunk: Chunk, sheet: Sheet) -> pygame.Surface:
        disk_cache = self._disk_cache
        return self._image_cache.paint_process.make(
            disk_cache.name, disk_cache.picture, sheet, chunk.area, chunk.ppt, self._grade
        )
