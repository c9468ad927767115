"""A map's painted chunks at every zoom, made in the studio and kept on disk."""

import contextlib
import hashlib
import os
import shutil
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pygame
import zstandard

from defilade import folders
from defilade.paint import painter, relief
from defilade.paint.foreign import ForeignArt
from defilade.paint.grading import PLAIN, Grade, graded
from defilade.terrain.shapes import Shapes
from defilade.ui.studio import Studio

CHUNK = 384  # pixels, at most
OVERVIEW = 1024  # pixels along the map's longer side, at most
ON_DISK = 24  # closer zooms than this are painted on demand
MAPS_KEPT = 24

Sheet = Literal["ground", "cutaway", "contours"]


class Chunk(NamedTuple):
    ppt: int
    tiles: tuple[int, int, int, int]  # column, row, columns, rows

    @property
    def area(self) -> pygame.Rect:
        """In world pixels."""
        return pygame.Rect([count * self.ppt for count in self.tiles])


class Atlas:
    def __init__(self, studio: Studio, shapes: Shapes, art: bytes, grade: Grade = PLAIN) -> None:
        self.shapes, self._studio, self._art, self._grade = shapes, studio, art, grade
        self.rows, self.columns = shapes.kinds.shape
        parts = shapes.kinds.tobytes(), shapes.floor.tobytes(), shapes.elevation.tobytes(), art
        legend = repr((painter.VERSION, shapes.kinds.shape, [terrain.model_dump() for terrain in shapes.terrains]))
        self._name = hashlib.sha256(b"".join((*parts, legend.encode()))).hexdigest()[:20]
        self._folder = folders.cache() / "terrain" / self._name
        # The whole map, small: flat colours at first, and painted as the studio finds time.
        self.overview_ppt = max(1, min(4, OVERVIEW // max(self.rows, self.columns)))
        colours = np.array([terrain.look.colour for terrain in shapes.terrains], np.uint8)[shapes.kinds.T]
        flat = pygame.Surface((self.columns, self.rows), 0, 32)
        pygame.surfarray.blit_array(flat, colours)
        self.overview = pygame.transform.smoothscale_by(flat, self.overview_ppt)
        self.unpainted = self.chunks(self.overview.get_rect(), self.overview_ppt)

    def chunks(self, area: pygame.Rect, ppt: int) -> list[Chunk]:
        """Those that touch an area of world pixels."""
        span = CHUNK // ppt
        area = area.clip(0, 0, self.columns * ppt, self.rows * ppt)
        return [
            Chunk(ppt, (column, row, min(span, self.columns - column), min(span, self.rows - row)))
            for row in range(area.top // ppt // span * span, -(-area.bottom // ppt) if area else 0, span)
            for column in range(area.left // ppt // span * span, -(-area.right // ppt), span)
        ]

    def get(self, chunk: Chunk, sheet: Sheet, delay: float) -> pygame.Surface | None:
        grade = PLAIN if sheet == "contours" else self._grade
        return self._studio.get(
            (self._name, chunk, sheet, grade), lambda: graded(self._fetch(chunk, sheet), grade), delay
        )

    def fill_overview(self) -> None:
        for chunk in list(self.unpainted):
            if picture := self.get(chunk, "ground", 3):
                self.overview.blit(picture, chunk.area)
                self.unpainted.remove(chunk)

    @cached_property
    def _painters(self) -> tuple[painter.Painter, ForeignArt]:
        with contextlib.suppress(OSError):  # the cache is a convenience, and the disk may be full or read-only
            self._folder.mkdir(parents=True, exist_ok=True)
            os.utime(self._folder)
            for stale in sorted(self._folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[MAPS_KEPT:]:
                shutil.rmtree(stale)
        return painter.Painter(self.shapes), ForeignArt(self._art)

    def _fetch(self, chunk: Chunk, sheet: Sheet) -> pygame.Surface:
        area = chunk.area
        if sheet == "contours":
            return relief.contours(self.shapes, area, chunk.ppt)
        path = self._folder / f"{sheet}-{chunk.ppt}-{area.x}-{area.y}.zst"
        with contextlib.suppress(OSError, ValueError, zstandard.ZstdError):
            picture = pygame.Surface(area.size, 0, 32)
            picture.blit(pygame.image.frombytes(zstandard.decompress(path.read_bytes()), area.size, "RGB"))
            return picture
        ground, art = self._painters
        picture = ground.paint(area, chunk.ppt, cutaway=sheet == "cutaway")
        if self._art:
            picture.blit(art.paint(area, chunk.ppt))
        if chunk.ppt <= ON_DISK:
            with contextlib.suppress(OSError):
                packer = zstandard.ZstdCompressor(1, write_checksum=True)
                path.write_bytes(packer.compress(pygame.image.tobytes(picture, "RGB")))
        return picture
