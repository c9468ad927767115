"""What each gid in a map means. pytmx maps gids to tilesets, slices the images and reads the flips."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from defilade.content.limits import MOST_ELEMENTS
from defilade.content.tiled.images import Gallery, Image
from defilade.content.tiled.tilesets import Tileset
from defilade.content.tiled.tree import Node

Box = tuple[int, int, int, int]
Flips = tuple[bool, bool, bool]  # across, down, and about the diagonal


@dataclass(frozen=True, slots=True)
class Tile:
    tileset: Tileset
    number: int
    flips: Flips
    image: Image | None  # None when the painter draws it, or its art is missing
    box: Box

    @property
    def node(self) -> Node:
        return self.tileset.tiles.get(self.number, self.tileset.node)

    @property
    def properties(self) -> dict[str, Any]:
        return self.tileset.properties.get(self.number, {})


def read_palette(tilesets: Sequence[tuple[int, Tileset]], gids: Iterable[int], gallery: Gallery) -> dict[int, Tile]:
    """A tile for each gid, flips included, that falls in a tileset. `tilesets` pairs each with its first gid."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx  # here, because it brings pygame in

    tilesets = sorted(tilesets, key=lambda pair: pair[0])
    sheets = [None if tileset.painted else gallery.load(tileset.node.find("image")) for _, tileset in tilesets]
    wanted = [gid for gid in gids if gid]
    tiled = pytmx.TiledMap(image_loader=_slices, invert_y=False, load_all=False)
    tiled.filename = ""
    tiled.parse_xml(_plain_map(tilesets, sheets, wanted))
    palette = {}
    for gid, own in zip(wanted, tiled.layers[0].data[0] if wanted else (), strict=True):
        bare = tiled.tiledgidmap[own]
        if not tilesets or bare < tilesets[0][0]:
            continue
        index = int(tiled.get_tileset_from_gid(own).name)
        first, tileset = tilesets[index]
        across, down, diagonal = next(flags for mapped, flags in tiled.map_gid(bare) if mapped == own)
        image, box = sheets[index], (0, 0, tileset.node.whole("tilewidth", 1), tileset.node.whole("tileheight", 1))
        if image and tiled.images[own] and tiled.images[own][0] == index:
            box = tiled.images[own][1]
        elif (node := tileset.tiles.get(bare - first)) and not tileset.painted and node.find("image"):
            image = gallery.load(node.find("image"))
            box = _part(node, image) if image else box
        elif image:
            continue  # past the end of its sheet
        palette[gid] = Tile(tileset, bare - first, (bool(across), bool(down), bool(diagonal)), image, box)
    return palette


def _part(tile: Node, image: Image) -> Box:
    """A tile in a collection may be a part of its image."""
    x, y = min(tile.whole("x", 0), image.width - 1), min(tile.whole("y", 0), image.height - 1)
    width, height = tile.whole("width", 0) or image.width, tile.whole("height", 0) or image.height
    return x, y, min(width, image.width - x), min(height, image.height - y)


def _slices(source: str, _colour_key: object, **_: object) -> Callable[[Box, object], tuple[int, Box]]:
    """An image loader that only notes where each tile is."""
    return lambda box, _flips: (int(source), box)


def _plain_map(tilesets: Sequence[tuple[int, Tileset]], sheets: Sequence[Image | None], gids: list[int]) -> Element:
    """The tilesets and one row of gids, with nothing that pytmx misreads."""
    root = Element("map", width=str(len(gids)), height="1")
    slices = 0
    for index, ((first, tileset), sheet) in enumerate(zip(tilesets, sheets, strict=True)):
        element = SubElement(root, "tileset", firstgid=str(first), name=str(index))
        if sheet:
            node = tileset.node
            width, height = node.whole("tilewidth", least=1), node.whole("tileheight", least=1)
            margin, spacing = node.whole("margin", 0), node.whole("spacing", 0)
            slices += (sheet.width // width + 1) * (sheet.height // height + 1)
            if slices > MOST_ELEMENTS:
                raise node.refusal(f"the tilesets cut into more than the limit of {MOST_ELEMENTS:,} tiles.")
            element.attrib |= {"tilewidth": str(width), "tileheight": str(height)}
            element.attrib |= {"margin": str(margin), "spacing": str(spacing)}
            # pytmx lets the last column run past the image's edge by one margin.
            size = {"width": str(sheet.width - margin), "height": str(sheet.height - margin)}
            SubElement(element, "image", size, source=str(index))
    if gids:
        layer = SubElement(root, "layer", name="gids", width=str(len(gids)), height="1")
        SubElement(layer, "data", encoding="csv").text = ",".join(map(str, gids))
    return root
