"""A map's pictures, a rectangle at a time, kept on disk so that each is painted once."""

import contextlib
import hashlib
import os
import shutil
from functools import cached_property
from typing import Literal

import pygame
import zstandard

from defilade import folders
from defilade.paint import painter, relief
from defilade.paint.foreign import ForeignArt
from defilade.paint.grading import Grade, graded
from defilade.terrain.shapes import Shapes

ON_DISK = 24  # pixels a tile; closer zooms than this are painted when they are wanted
MAPS_KEPT = 24

Sheet = Literal["ground", "cutaway", "contours"]


class DiskCache:
    def __init__(self, shapes: Shapes, art: bytes) -> None:
        self._shapes, self._art = shapes, art
        parts = shapes.kinds.tobytes(), shapes.floor.tobytes(), shapes.elevation.tobytes(), art
        legend = repr((painter.VERSION, shapes.kinds.shape, [terrain.model_dump() for terrain in shapes.terrains]))
        self.name = hashlib.sha256(b"".join((*parts, legend.encode()))).hexdigest()[:20]
        self._folder = folders.cache() / "terrain" / self.name

    def __getstate__(self) -> dict[str, object]:
        """Another process makes its own painters."""
        return {name: value for name, value in vars(self).items() if name != "_painters"}

    def picture(self, sheet: Sheet, area: pygame.Rect, ppt: int, grade: Grade) -> pygame.Surface:
        """`area` is in world pixels."""
        if sheet == "contours":
            return relief.contours(self._shapes, area, ppt)
        return graded(self._by_day(sheet, area, ppt), grade)

    def _by_day(self, sheet: Sheet, area: pygame.Rect, ppt: int) -> pygame.Surface:
        path = self._folder / f"{sheet}-{ppt}-{area.x}-{area.y}.zst"
        with contextlib.suppress(OSError, ValueError, zstandard.ZstdError):
            picture = pygame.Surface(area.size, 0, 32)
            picture.blit(pygame.image.frombytes(zstandard.decompress(path.read_bytes()), area.size, "RGB"))
            return picture
        ground, art = self._painters
        picture = ground.paint(area, ppt, cutaway=sheet == "cutaway")
        if self._art:
            picture.blit(art.paint(area, ppt))
        if ppt <= ON_DISK:
            with contextlib.suppress(OSError):
                packer = zstandard.ZstdCompressor(1, write_checksum=True)
                path.write_bytes(packer.compress(pygame.image.tobytes(picture, "RGB")))
        return picture

    @cached_property
    def _painters(self) -> tuple[painter.Painter, ForeignArt]:
        with contextlib.suppress(OSError):  # the cache is a convenience, and the disk may be full or read-only
            self._folder.mkdir(parents=True, exist_ok=True)
            os.utime(self._folder)
            for stale in sorted(self._folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[MAPS_KEPT:]:
                shutil.rmtree(stale)
        return painter.Painter(self._shapes), ForeignArt(self._art)
