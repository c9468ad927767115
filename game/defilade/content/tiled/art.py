"""The art of foreign tilesets, packed into bytes that need no file. `defilade.paint.foreign` draws them."""

import base64
import zlib
from typing import Annotated

import numpy as np
from pydantic import Field, ValidationError

from defilade.content.limits import MOST_TILES_A_SIDE, MOST_UNPACKED
from defilade.content.tiled.cells import Gids
from defilade.content.tiled.grids import is_elevation, looked_up, on_grid, shift, shifted
from defilade.content.tiled.images import Image, image_size
from defilade.content.tiled.palette import Box, Flips, Tile
from defilade.content.tiled.properties import Rgba
from defilade.content.tiled.reading import Layer, TiledMap
from defilade.errors import DefiladeError
from defilade.rules.definition import Definition, Point, Share

_Index = Annotated[int, Field(ge=0)]
_Tiles = Annotated[int, Field(ge=1, le=MOST_TILES_A_SIDE)]
_Pixels = Annotated[int, Field(ge=1)]


class Sheet(Definition):
    """An image file."""

    data: str  # base64
    transparent: Rgba | None


class Sprite(Definition):
    """A part of a sheet. In a cell it is drawn at `size`, from the cell's bottom left corner plus `offset`."""

    sheet: _Index
    box: Box
    flips: Flips
    size: Point
    offset: Point


class Stamp(Definition):
    """A sprite stretched over `box`, which is measured from `at` and then turned clockwise about it."""

    sprite: _Index
    at: Point
    box: tuple[float, float, float, float]
    rotation: float = 0
    opacity: Share = 1
    repeat: tuple[bool, bool] = (False, False)


class ArtLayer(Definition):
    offset: Point  # of its cells
    tint: tuple[Share, Share, Share, Share]  # the last is its opacity
    cells: str = ""  # base64 of zlib of little-endian uint32: 0 for none, or else a sprite's index plus 1
    stamps: tuple[Stamp, ...] = ()


class Art(Definition):
    """Places are the map's own pixels."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    size: tuple[_Tiles, _Tiles]
    tile_size: tuple[_Pixels, _Pixels]
    order: str  # Tiled's render order, which decides how oversized tiles overlap
    sheets: tuple[Sheet, ...]
    sprites: tuple[Sprite, ...]
    layers: tuple[ArtLayer, ...]


def pack_art(tiled: TiledMap) -> bytes:
    """Empty when the painter draws everything."""
    packer = _Packer(tiled)
    layers = []
    covered = np.zeros((tiled.height, tiled.width), np.uint32)  # by painted terrain in a higher layer
    for layer in reversed(tiled.layers):
        if not layer.visible or not layer.opacity or (layer.gids is not None and is_elevation(layer)):
            continue
        cells = ""
        if layer.gids is not None:
            across, down = shift(tiled, layer)
            numbers = looked_up(layer.gids, packer.number).astype("<u4")
            numbers[shifted(covered, -across, -down) > 0] = 0
            covered |= looked_up(on_grid(tiled, layer), packer.is_painted)
            cells = base64.b64encode(zlib.compress(numbers.tobytes())).decode() if numbers.any() else ""
        stamps = packer.stamps(layer)
        if cells or stamps:
            red, green, blue, alpha = layer.tint
            tint = red, green, blue, alpha * layer.opacity
            layers.append(ArtLayer(offset=layer.offset, tint=tint, cells=cells, stamps=stamps))
    if not layers:
        return b""
    art = Art(
        size=(tiled.width, tiled.height),
        tile_size=tiled.tile_size,
        order=tiled.node.string("renderorder", "right-down"),
        sheets=tuple(Sheet(data=base64.b64encode(i.data).decode(), transparent=i.transparent) for i in packer.images),
        sprites=tuple(packer.sprites),
        layers=tuple(reversed(layers)),
    )
    return art.model_dump_json().encode()


def unpack_art(packed: bytes) -> tuple[Art, list[bytes], list[Gids | None]]:
    """The art, its image files and each layer's cells. It may come from a damaged save, so all of it is checked."""
    try:
        art = Art.model_validate_json(packed)
        files = [base64.b64decode(sheet.data) for sheet in art.sheets]
        sizes = [image_size(file) or (MOST_UNPACKED, 1) for file in files]
        grids = [art.size] * sum(bool(layer.cells) for layer in art.layers)
        if any(4 * sum(width * height for width, height in each) > MOST_UNPACKED for each in (sizes, grids)):
            raise ValueError
        cells = [_cells(art, layer) if layer.cells else None for layer in art.layers]
        stamped = [stamp.sprite for layer in art.layers for stamp in layer.stamps]
        last = max([*stamped, *(int(grid.max()) - 1 for grid in cells if grid is not None)], default=-1)
        if last >= len(art.sprites) or any(sprite.sheet >= len(files) for sprite in art.sprites):
            raise ValueError
    except (ValidationError, ValueError, zlib.error):
        raise DefiladeError(
            "The map's tile art is damaged, or from a later release. Start again from the map."
        ) from None
    return art, files, cells


def _cells(art: Art, layer: ArtLayer) -> Gids:
    width, height = art.size
    raw = zlib.decompressobj().decompress(base64.b64decode(layer.cells), 4 * width * height)
    return np.frombuffer(raw, "<u4").reshape(height, width)


class _Packer:
    """Numbers the images and sprites that are drawn, in the order that they are met."""

    def __init__(self, tiled: TiledMap) -> None:
        self.tiled = tiled
        self.images: dict[Image, int] = {}
        self.sprites: dict[Sprite, int] = {}

    def number(self, gid: int) -> int:
        tile = self.tiled.palette.get(gid)
        return self._tile(tile, tile.image) + 1 if tile and tile.image else 0

    def is_painted(self, gid: int) -> bool:
        tile = self.tiled.palette.get(gid)
        return tile is not None and tile.tileset.painted and "terrain" in tile.properties

    def stamps(self, layer: Layer) -> tuple[Stamp, ...]:
        if image := layer.image:
            size = image.width, image.height
            sprite = self._sprite(image, (0, 0, *size), (False, False, False), size, (0, 0))
            repeat = layer.node.flag("repeatx", False), layer.node.flag("repeaty", False)
            return (Stamp(sprite=sprite, at=layer.offset, box=(0, 0, *size), repeat=repeat),)
        objects = list(layer.objects)
        if layer.node.string("draworder") != "index":
            objects.sort(key=lambda each: each.at[1])
        stamps = []
        for each in objects:
            if each.visible and each.tile and each.tile.image:
                x, y, width, height = each.box
                across, down = _tile_offset(each.tile)
                box = x + across * width / each.tile.box[2], y + down * height / each.tile.box[3], width, height
                sprite, opacity = self._tile(each.tile, each.tile.image), min(max(each.opacity, 0), 1)
                stamps.append(Stamp(sprite=sprite, at=each.at, box=box, rotation=each.rotation, opacity=opacity))
        return tuple(stamps)

    def _tile(self, tile: Tile, image: Image) -> int:
        tileset = tile.tileset.node
        width, height = float(tile.box[2]), float(tile.box[3])
        across, down = _tile_offset(tile)
        if tileset.string("tilerendersize") == "grid":
            cell = self.tiled.tile_size
            wide, tall = cell[0] / width, cell[1] / height
            if tileset.string("fillmode") == "preserve-aspect-fit":
                wide = tall = min(wide, tall)
            width, height = width * wide, height * tall
            across, down = across * wide + (cell[0] - width) / 2, down * tall - (cell[1] - height) / 2
        return self._sprite(
            image, tile.box, tile.flips, (height, width) if tile.flips[2] else (width, height), (across, down)
        )

    def _sprite(self, image: Image, box: Box, flips: Flips, size: Point, offset: Point) -> int:
        sheet = self.images.setdefault(image, len(self.images))
        sprite = Sprite(sheet=sheet, box=box, flips=flips, size=size, offset=offset)
        return self.sprites.setdefault(sprite, len(self.sprites))


def _tile_offset(tile: Tile) -> Point:
    node = tile.tileset.node.find("tileoffset")
    return (node.number("x", 0), node.number("y", 0)) if node else (0, 0)
