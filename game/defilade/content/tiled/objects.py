"""Objects, with their templates and tiles merged in. Places are pixels."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from defilade.content.files import BadLink
from defilade.content.problems import shown
from defilade.content.tiled.cells import FLIPS, TILE_BITS
from defilade.content.tiled.forms import read_tree
from defilade.content.tiled.images import Gallery
from defilade.content.tiled.palette import Tile, read_palette
from defilade.content.tiled.properties import read_properties
from defilade.content.tiled.tilesets import Shelf
from defilade.content.tiled.tree import Node
from defilade.rules.definition import Point

_SHAPES = ("point", "ellipse", "capsule", "polygon", "polyline", "text")
_ANCHORS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class MapObject:
    """`box` and `points` are measured from `at`, before the object is turned clockwise about it."""

    node: Node
    name: str
    kind: str  # its class
    shape: str  # rectangle, tile or one of _SHAPES
    at: Point
    box: tuple[float, float, float, float]
    points: tuple[Point, ...]
    rotation: float
    visible: bool
    opacity: float
    properties: dict[str, Any]
    tile: Tile | None

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, width and height on the map."""
        x, y, width, height = self.box
        if not self.points and not self.rotation:
            return moved(self.at[0], x), moved(self.at[1], y), width, height
        cosine, sine = math.cos(math.radians(self.rotation)), math.sin(math.radians(self.rotation))
        corners = self.points or ((x, y), (x + width, y), (x, y + height), (x + width, y + height))
        across = [self.at[0] + x * cosine - y * sine for x, y in corners]
        down = [self.at[1] + x * sine + y * cosine for x, y in corners]
        left, top, width, height = min(across), min(down), max(across) - min(across), max(down) - min(down)
        if self.shape == "ellipse":  # a turned ellipse does not reach the corners of its turned box
            wide = math.hypot(self.box[2] * cosine, self.box[3] * sine)
            tall = math.hypot(self.box[2] * sine, self.box[3] * cosine)
            left, top, width, height = left + (width - wide) / 2, top + (height - tall) / 2, wide, tall
        # Sines differ in their last digit between machines, and a battle must not.
        return round(left, 3), round(top, 3), round(width, 3), round(height, 3)


def moved(place: float, offset: float) -> float:
    """Rounded, so that an object lands on the same number whatever groups it was put in."""
    return round(place + offset, 9) if offset else place


class ObjectReader:
    def __init__(self, palette: dict[int, Tile], shelf: Shelf, gallery: Gallery) -> None:
        self._palette, self._shelf, self._gallery = palette, shelf, gallery
        self._templates: dict[Path, tuple[Node, Tile | None]] = {}

    def read(self, own: Node, offset: Point) -> MapObject:
        template, tile = self._template(own)
        node = Node("object", template.attributes | own.attributes, own.file, own.line, own.children)
        if gid := object_gid(own):
            tile = self._palette.get(gid)
        outline = next((child for child in own.children + template.children if child.tag in _SHAPES), None)
        width, height = node.number("width", 0), node.number("height", 0)
        box = (min(width, 0), min(height, 0), abs(width), abs(height))
        if tile or gid:
            width, height = (abs(width) or tile.box[2], abs(height) or tile.box[3]) if tile else box[2:]
            across, down = _ANCHORS.get(tile.tileset.node.string("objectalignment") if tile else "", (0, 1))
            box = (-across * width, -down * height, width, height)
        classed = (own, template, *([tile.node] if tile and tile.node.tag == "tile" else []))
        return MapObject(
            node=node,
            name=node.string("name"),
            kind=next((name for each in classed for key in ("type", "class") if (name := each.string(key))), ""),
            shape="tile" if tile or gid else outline.tag if outline else "rectangle",
            at=(moved(node.number("x", 0), offset[0]), moved(node.number("y", 0), offset[1])),
            box=box,
            points=_points(outline) if outline else (),
            rotation=node.number("rotation", 0),
            visible=node.flag("visible", True),
            opacity=node.number("opacity", 1),
            properties=(tile.properties if tile else {}) | read_properties(template) | read_properties(own),
            tile=tile,
        )

    def _template(self, own: Node) -> tuple[Node, Tile | None]:
        if not own.string("template"):
            return Node("object", {}, own.file, own.line), None
        try:
            file = own.file.link(own.string("template"))
        except BadLink as error:
            raise own.refusal(f"template: {error}") from None
        if file.path not in self._templates:
            root = read_tree(file, "template")
            if (node := root.find("object")) is None:
                raise root.refusal("expected an object in this template, found none. Save it again from Tiled.")
            tilesets = [(each.whole("firstgid", 1), self._shelf.tileset(each)) for each in root.all("tileset")]
            gid = object_gid(node)
            self._templates[file.path] = node, read_palette(tilesets, [gid], self._gallery).get(gid)
        return self._templates[file.path]


def object_gid(node: Node) -> int:
    gid = node.whole("gid", 0)
    return gid & (FLIPS | TILE_BITS) if gid & TILE_BITS else 0


def _points(outline: Node) -> tuple[Point, ...]:
    pairs = [pair.split(",") for pair in outline.string("points").split()]
    if any(len(pair) != 2 for pair in pairs):
        raise outline.refusal(f"expected points such as 0,0 8,4, found {shown(outline.string('points'))}.")
    nodes = [Node("point", {"x": x, "y": y}, outline.file, outline.line) for x, y in pairs]
    return tuple((node.number("x"), node.number("y")) for node in nodes)
