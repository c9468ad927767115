"""Stands in for a surface, notes what is to be drawn on it, and draws it all at once.

That is quicker than pygame's blits, each of which fetches its part of the screen from memory again.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

import numpy as np
import pygame

from defilade.jit import Ints, UncheckedCall
from defilade.paint.compositing import ADD, BLEND, CLIP, COLUMNS, COPY, LEFT, MULTIPLY, SMOOTH, composite
from defilade.paint.pixels import CLEAR, OPAQUE, Points
from defilade.rules.definition import Colour

_PLAINLY = {(32, OPAQUE): COPY, (32, CLEAR): BLEND}  # the kernel reads no other layout of pixel
_FLAGS = {0: None, pygame.BLEND_RGB_ADD: ADD, pygame.BLEND_RGB_MULT: MULTIPLY}
_pack = Struct(f"{COLUMNS}q").pack
_composite = UncheckedCall(composite)


class Sprite(NamedTuple):
    """A picture that is ready to be drawn again and again, about some point."""

    op: bytes
    picture: pygame.Surface  # kept, since the op holds only its address


class SpriteBatch(NamedTuple):
    """The same, for many."""

    ops: Ints
    pictures: object


def sprite(image: pygame.Surface, x: float = 0, y: float = 0, ratio: float = 1) -> Sprite:
    """Centred that far from its point, and stretched by `ratio`."""
    width, height = round(image.width * ratio), round(image.height * ratio)
    return Sprite(_op(image, (round(x) - width // 2, round(y) - height // 2, width, height)), image)


def sprite_batch(sprites: Sequence[Sprite]) -> SpriteBatch:
    return SpriteBatch(_table(each.op for each in sprites), sprites)


class DrawList:
    """`blit`, `fblits`, `fill` and the clip do what a surface's do."""

    def __init__(self, clip: pygame.Rect) -> None:
        self._clip = clip
        self._ops: list[bytes] = []
        self._pictures: list[object] = []

    def get_clip(self) -> pygame.Rect:
        return self._clip

    def set_clip(self, clip: pygame.Rect) -> None:
        self._clip = clip
        self._ops.append(_pack(0, 0, 0, 0, CLIP, 0, *clip))

    def put(
        self, image: pygame.Surface, place: Iterable[int], alpha: float = 255, how: int | None = None,
        smooth: bool = False,
    ) -> None:  # fmt: skip
        """Stretched to fill the place."""
        self._ops.append(_op(image, place, alpha, how, smooth))
        self._pictures.append(image)

    def blit(self, image: pygame.Surface, corner: Sequence[float] | pygame.Rect, special_flags: int = 0) -> None:
        self.put(image, (int(corner[0]), int(corner[1]), *image.size), how=_FLAGS[special_flags])

    def fblits(self, marks: Iterable[tuple[pygame.Surface, Sequence[float]]]) -> None:
        last, note = None, self._ops.append
        for image, (x, y) in marks:
            if image is not last:
                last, (width, height) = image, image.size
                address, pitch = image._pixels_address, image.get_pitch()
                how = _PLAINLY[image.get_bitsize(), image.get_masks()]
                self._pictures.append(image)
            note(_pack(address, pitch, width, height, how, 256, int(x), int(y), width, height))

    def fill(self, colour: Colour, place: pygame.Rect) -> None:
        self.put(_pixel(colour), place)

    def lay(self, sprites: SpriteBatch, points: Points) -> None:
        """Each about its own pixel."""
        ops = sprites.ops.copy()
        ops[:, LEFT] += np.rint(points.real).astype(np.int64)
        ops[:, LEFT + 1] += np.rint(points.imag).astype(np.int64)
        self._ops.append(ops.tobytes())
        self._pictures.append(sprites.pictures)

    def lift(self) -> tuple[SpriteBatch, Points]:
        """All that was noted, each about its middle, and those middles."""
        ops = _table(self._ops)
        corners, halves = ops[:, LEFT : LEFT + 2], ops[:, LEFT + 2 :] // 2
        middles = (corners + halves).astype(float).view(complex)[:, 0]
        corners[:] = -halves
        return SpriteBatch(ops, self._pictures), middles

    def paint(self, target: pygame.Surface, *, raw: bool = False) -> None:
        """And carry on with the same clip. With `raw`, a target's alpha is treated like the other channels."""
        kind = _PLAINLY.get((target.get_bitsize(), target.get_masks()))
        sheet = target if kind == COPY or (raw and kind == BLEND) else _opaque_copy(target)
        _composite.call(_table(self._ops), sheet._pixels_address, sheet.get_pitch(), *sheet.size)
        if sheet is not target:
            target.blit(sheet)
        self._ops, self._pictures = [], []
        self.set_clip(self._clip)


def spread(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """A smoothly enlarged copy of a picture with alpha."""
    large = pygame.Surface(size, pygame.SRCALPHA)
    draw_list = DrawList(large.get_rect())
    draw_list.put(image, large.get_rect(), how=COPY, smooth=True)
    draw_list.paint(large, raw=True)
    return large


def warm_up() -> None:
    DrawList(pygame.Rect()).paint(_pixel((0, 0, 0)))


def _op(
    image: pygame.Surface, place: Iterable[int], alpha: float = 255, how: int | None = None, smooth: bool = False
) -> bytes:
    plainly = _PLAINLY[image.get_bitsize(), image.get_masks()]
    how, opacity = (plainly if how is None else how) + SMOOTH * smooth, 256 if alpha >= 255 else int(alpha)
    return _pack(image._pixels_address, image.get_pitch(), *image.size, how, opacity, *place)


def _table(ops: Iterable[bytes]) -> Ints:
    return np.frombuffer(bytearray().join(ops), np.int64).reshape(-1, COLUMNS)


def _opaque_copy(surface: pygame.Surface) -> pygame.Surface:
    sheet = pygame.Surface(surface.size, 0, 32, OPAQUE)
    sheet.blit(surface)
    return sheet


@lru_cache(16)
def _pixel(colour: Colour) -> pygame.Surface:
    pixel = pygame.Surface((1, 1), 0, 32, OPAQUE)
    pixel.fill(colour)
    return pixel
