"""The art of a map's own tilesets, drawn as Tiled shows it."""

import io
import math
from functools import lru_cache

import numpy as np
import pygame

from defilade.content.tiled.art import Art, ArtLayer, Sheet, Stamp, unpack_art
from defilade.content.tiled.cells import Gids
from defilade.jit import Floats

_LARGEST = 4096 * 4096  # pixels in one stretched sprite; a larger one is left out
_LONGEST = 16_384
_CACHED = 256 * 256

Tint = tuple[float, float, float, float]


class ForeignArt:
    """Needs no window. `art` is a `BattleMap.art`; empty art paints nothing."""

    def __init__(self, art: bytes) -> None:
        self._art: Art | None
        self._art, files, self._cells = unpack_art(art) if art else (None, [], [])
        sheets = self._art.sheets if self._art else ()
        self._sheets = [_decoded(file, sheet) for file, sheet in zip(files, sheets, strict=True)]
        self._cached = lru_cache(maxsize=4096)(self._sprite)

    def paint(self, area: pygame.Rect, ppt: int) -> pygame.Surface:
        """`area` is in world pixels, at `ppt` pixels a tile. It is transparent where there is no foreign art."""
        return self.paint_stretched(area, (ppt, ppt))

    def paint_stretched(self, view: pygame.Rect, tile: tuple[int, int]) -> pygame.Surface:
        """The same, with tiles that need not be square."""
        surface = pygame.Surface(view.size, pygame.SRCALPHA)
        if self._art:
            scale = tile[0] / self._art.tile_size[0], tile[1] / self._art.tile_size[1]
            whole = pygame.Rect(0, 0, self._art.size[0] * tile[0], self._art.size[1] * tile[1])
            surface.set_clip(whole.move(-view.x, -view.y))
            for layer, cells in zip(self._art.layers, self._cells, strict=True):
                if cells is not None:
                    sheet = pygame.Surface(view.size, pygame.SRCALPHA)
                    sheet.set_clip(surface.get_clip())
                    if self._draw_cells(sheet, view, tile, layer, cells):
                        _lay_over(surface, sheet, layer.tint[3])
                for stamp in layer.stamps:
                    self._draw_stamp(surface, view, scale, layer.tint, stamp)
            surface.set_clip(None)
        return surface

    def _draw_cells(
        self, surface: pygame.Surface, view: pygame.Rect, tile: tuple[int, int], layer: ArtLayer, cells: Gids
    ) -> bool:
        """At full opacity. False when none is in view."""
        assert self._art
        art = self._art
        wide, tall = tile[0] / art.tile_size[0], tile[1] / art.tile_size[1]
        # A sprite may be larger than its cell, or set off from it, so cells outside the view can show in it.
        reach = max(max(sprite.size) + max(map(abs, sprite.offset)) for sprite in art.sprites)
        spans = []
        for axis, scale in enumerate((wide, tall)):
            start = view[axis] / scale - layer.offset[axis]
            first = math.floor((start - reach) / art.tile_size[axis])
            last = math.ceil((start + view[axis + 2] / scale + reach) / art.tile_size[axis])
            spans.append(slice(max(first, 0), max(last, 0)))
        found = np.argwhere(cells[spans[1], spans[0]]) + np.array([spans[1].start, spans[0].start])
        down, across = (-1 if "up" in art.order else 1), (-1 if "left" in art.order else 1)
        found = found[np.lexsort((across * found[:, 1], down * found[:, 0]))]
        numbers = cells[found[:, 0], found[:, 1]]
        placed = {}
        for number in np.unique(numbers).tolist():
            sprite = art.sprites[number - 1]
            size = _nearest(sprite.size[0] * wide), _nearest(sprite.size[1] * tall)
            x = _nearest((layer.offset[0] + sprite.offset[0]) * wide) - view.x
            y = _nearest((layer.offset[1] + sprite.offset[1]) * tall) + tile[1] - size[1] - view.y
            if max(abs(x), abs(y)) < 2**24 and (image := self._image(number - 1, size, (*layer.tint[:3], 1), 0)):
                placed[number] = image, x, y
        surface.fblits(
            (placed[number][0], (column * tile[0] + placed[number][1], row * tile[1] + placed[number][2]))
            for (row, column), number in zip(found.tolist(), numbers.tolist(), strict=True)
            if number in placed
        )
        return bool(placed)

    def _draw_stamp(
        self, surface: pygame.Surface, view: pygame.Rect, scale: tuple[float, float], tint: Tint, stamp: Stamp
    ) -> None:
        x, y, width, height = stamp.box
        middle = pygame.Vector2(x + width / 2, y + height / 2).rotate(stamp.rotation) + stamp.at
        centre = middle.x * scale[0] - view.x, middle.y * scale[1] - view.y
        size = max(_nearest(width * scale[0]), 1), max(_nearest(height * scale[1]), 1)
        reach = math.hypot(*size) / 2
        if any(not stamp.repeat[axis] and not -reach < centre[axis] < view[axis + 2] + reach for axis in (0, 1)):
            return
        image = self._image(stamp.sprite, size, (*tint[:3], tint[3] * stamp.opacity), stamp.rotation)
        if image:
            places = []
            for axis, length in enumerate(image.get_size()):
                start = _nearest(centre[axis] - length / 2)
                places.append(range(start % length - length, view[axis + 2], length) if stamp.repeat[axis] else [start])
            surface.fblits((image, (left, top)) for top in places[1] for left in places[0])

    def _image(self, index: int, size: tuple[int, int], tint: Tint, rotation: float) -> pygame.Surface | None:
        pixels = (size[0] + size[1]) ** 2 // 2 if rotation % 90 else size[0] * size[1]
        if min(size) < 1 or max(size) > _LONGEST or pixels > _LARGEST:
            return None
        return (self._cached if pixels <= _CACHED else self._sprite)(index, size, tint, rotation)

    def _sprite(self, index: int, size: tuple[int, int], tint: Tint, rotation: float) -> pygame.Surface | None:
        assert self._art
        sprite = self._art.sprites[index]
        sheet = self._sheets[sprite.sheet]
        if sheet is None or not (box := sheet.get_rect().clip(sprite.box)):
            return None
        image = sheet.subsurface(box)
        across, down, diagonal = sprite.flips
        if diagonal:
            image = pygame.transform.flip(pygame.transform.rotate(image, 270), True, False)
        image = pygame.transform.flip(image, across, down)
        if size[0] < image.width and size[1] < image.height:
            image = _shrunk(image, size)
        elif size != image.size:
            image = pygame.transform.scale(image, size)  # pixel art stays sharp
        if tint != (1, 1, 1, 1):
            image.fill([round(255 * part) for part in tint], special_flags=pygame.BLEND_RGBA_MULT)
        return pygame.transform.rotate(image, -rotation) if rotation else image


def _lay_over(under: pygame.Surface, over: pygame.Surface, opacity: float) -> None:
    """Blend as the editor does, premultiplied and in 16 bits. pygame's own blit is often one level off."""
    strength = (255 * int(opacity * 256) >> 8) / 255
    alpha = pygame.surfarray.array_alpha(over)
    sheer = np.nonzero((alpha > 0) & (alpha < 255) if strength == 1 else alpha)

    def premultiplied(surface: pygame.Surface) -> Floats:
        alphas = pygame.surfarray.pixels_alpha(surface)[sheer][:, None].astype(np.float64)
        return np.hstack([np.round(pygame.surfarray.pixels3d(surface)[sheer] * alphas * 257 / 255), alphas * 257])

    top = np.round(np.round(premultiplied(over) / 257) * 257 * strength)
    mixed = top + np.round(premultiplied(under) * (1 - top[:, 3:] / 65535))
    under.blit(over, (0, 0))
    colours = np.round(mixed[:, :3] * 65535 / np.maximum(mixed[:, 3:], 1))
    pygame.surfarray.pixels3d(under)[sheer] = np.round(colours / 257)
    pygame.surfarray.pixels_alpha(under)[sheer] = np.round(mixed[:, 3] / 257)


def _nearest(value: float) -> int:
    """Halves go the same way everywhere, so that neighbouring areas join."""
    return math.floor(value + 0.5)


def _shrunk(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """smoothscale leaves solid pixels a shade short of solid, which would let the ground show through."""
    small = pygame.transform.smoothscale(image, size)
    alpha = pygame.surfarray.pixels_alpha(small)
    alpha[alpha >= 250] = 255
    return small


def _decoded(file: bytes, sheet: Sheet) -> pygame.Surface | None:
    """None where the image is damaged past its header: the painter's ground shows instead."""
    try:
        loaded = pygame.image.load(io.BytesIO(file))
    except pygame.error:
        return None
    image = pygame.Surface(loaded.size, pygame.SRCALPHA)
    image.blit(loaded, (0, 0))
    if sheet.transparent:
        keyed = (pygame.surfarray.pixels3d(image) == sheet.transparent[:3]).all(axis=2)
        pygame.surfarray.pixels_alpha(image)[keyed] = 0
    return image
