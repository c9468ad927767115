"""Any orthogonal Tiled map, as one flat list of layers on a grid that starts at 0, 0."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from defilade.content.files import File
from defilade.content.limits import MOST_DEPTH, MOST_DISTINCT_TILES
from defilade.content.problems import ContentError, Problem, note, shown
from defilade.content.tiled import cells
from defilade.content.tiled.cells import Gids
from defilade.content.tiled.forms import read_tree
from defilade.content.tiled.images import Gallery, Image
from defilade.content.tiled.objects import MapObject, ObjectReader, object_gid
from defilade.content.tiled.palette import Tile, read_palette
from defilade.content.tiled.properties import colour, read_properties
from defilade.content.tiled.tilesets import Shelf, Tileset
from defilade.content.tiled.tree import Node, check_size
from defilade.rules.definition import Point

_MOST_TILESETS = 1000
_MOST_LAYERS = 4096


@dataclass(frozen=True, eq=False)
class Layer:
    """A tile, object or image layer, with what it inherits from its groups."""

    node: Node
    groups: tuple[str, ...] = ()
    offset: Point = (0, 0)  # pixels; already added to its objects
    visible: bool = True
    opacity: float = 1
    tint: tuple[float, ...] = (1, 1, 1, 1)
    gids: Gids | None = None  # [row, column]
    objects: tuple[MapObject, ...] = ()
    image: Image | None = None

    @property
    def name(self) -> str:
        return self.node.string("name")


@dataclass(frozen=True, eq=False)
class TiledMap:
    node: Node
    width: int
    height: int
    origin: tuple[int, int]  # the tile of an infinite map that became 0, 0
    tile_size: tuple[int, int]
    layers: tuple[Layer, ...]  # bottom first
    palette: dict[int, Tile]
    properties: dict[str, Any]
    warnings: tuple[Problem, ...]

    @property
    def objects(self) -> list[MapObject]:
        return [each for layer in self.layers for each in layer.objects]

    @property
    def tile_count(self) -> int:
        return sum(int(np.count_nonzero(layer.gids)) for layer in self.layers if layer.gids is not None)


def read_tiled(file: File) -> TiledMap:
    """Raises ContentError."""
    root = read_tree(file, "map")
    orientation = root.string("orientation", "orthogonal").strip().lower()
    if orientation != "orthogonal":
        raise root.refusal(
            f"orientation: expected an orthogonal map, found {shown(orientation)}. "
            "Choose Orthogonal in Tiled's Map > Map Properties."
        )
    tile_size = root.whole("tilewidth", least=1), root.whole("tileheight", least=1)
    layers = list(_flattened(Layer(root)))
    if len(layers) > _MOST_LAYERS:
        raise root.refusal(f"it has {len(layers):,} layers, past the limit of {_MOST_LAYERS:,}. Merge some of them.")
    (left, top, width, height), grids = _grids(root, [layer.node for layer in layers if layer.node.tag == "layer"])

    warnings: list[Problem] = []
    shelf, gallery = Shelf(), Gallery(warnings)
    used = {object_gid(node) for layer in layers for node in layer.node.all("object")}
    distinct = {node: set(gids.tolist()) - {0} for node, gids in _distinct(root, grids)}
    palette = read_palette(_tilesets(root, shelf), sorted(used.union(*distinct.values())), gallery)
    for node, gids in distinct.items():
        if stray := gids - palette.keys():
            message = (
                f"layer {shown(node.string('name'))} uses tile {min(stray) & cells.TILE_BITS}, which is in no tileset."
            )
            warnings.append(node.problem(message + " It is left empty; paint over it in Tiled."))

    for node in (layer.node for layer in layers if layer.visible):
        if (mode := node.string("mode")) not in ("", "normal"):
            message = f"layer {shown(node.string('name'))} has the blend mode {shown(mode)}, which is drawn as Normal."
            warnings.append(node.problem(message + " Set it to Normal in Tiled, to see what the game shows."))

    reader = ObjectReader(palette, shelf, gallery)
    problems: list[Problem] = []

    def filled(layer: Layer) -> Layer:
        if layer.node in grids:
            return replace(layer, gids=grids[layer.node])
        offset = layer.offset[0] - left * tile_size[0], layer.offset[1] - top * tile_size[1]
        objects = []
        for node in layer.node.all("object"):
            try:
                objects.append(reader.read(node, offset))
            except ContentError as error:
                note(problems, error.problems[0])
        return replace(layer, offset=offset, objects=tuple(objects), image=gallery.load(layer.node.find("image")))

    whole = tuple(filled(layer) for layer in layers)
    if problems:
        raise ContentError(problems)
    properties = read_properties(root)
    return TiledMap(
        root, width, height, (left, top), tile_size, whole, palette, properties, (*dict.fromkeys(warnings),)
    )


def _flattened(group: Layer) -> Iterator[Layer]:
    if len(group.groups) > MOST_DEPTH:
        raise group.node.refusal(f"groups are nested past the limit of {MOST_DEPTH} levels. Ungroup some.")
    for node in group.node.children:
        if node.tag in ("layer", "objectgroup", "imagelayer", "group"):
            tint = colour(node.string("tintcolor")) or (255, 255, 255, 255)
            layer = Layer(
                node,
                group.groups,
                (group.offset[0] + node.number("offsetx", 0), group.offset[1] + node.number("offsety", 0)),
                group.visible and node.flag("visible", True),
                group.opacity * min(max(node.number("opacity", 1), 0), 1),
                tuple(outer * inner / 255 for outer, inner in zip(group.tint, tint, strict=True)),
            )
            if node.tag == "group":
                yield from _flattened(replace(layer, groups=(*group.groups, layer.name)))
            else:
                yield layer


def _grids(root: Node, layers: list[Node]) -> tuple[tuple[int, int, int, int], dict[Node, Gids]]:
    """The map's left, top, width and height in tiles, and each tile layer on that grid."""
    infinite = root.flag("infinite", False)
    width, height = (root.whole(name, 1 if infinite else None, least=not infinite) for name in ("width", "height"))
    if not infinite:
        check_size(root, width, height)
        cells.check_memory(root, len(layers) * width * height)
    patches = {layer: cells.patches(layer, width, height, infinite) for layer in layers}
    cells.check_memory(root, sum(patch.width * patch.height for each in patches.values() for patch in each))
    blocks = {layer: [(patch, patch.decode()) for patch in each] for layer, each in patches.items()}
    left = top = 0
    if infinite:
        found = cells.bounds([block for each in blocks.values() for block in each])
        left, top, width, height = found or (0, 0, max(width, 1), max(height, 1))
        check_size(root, width, height)
        cells.check_memory(root, len(layers) * width * height)
    grids = {}
    for layer in layers:
        grids[layer] = np.zeros((height, width), np.uint32)
        for patch, gids in blocks.pop(layer):
            cells.paste(grids[layer], gids, patch.x - left, patch.y - top)
    return (left, top, width, height), grids


def _distinct(root: Node, grids: dict[Node, Gids]) -> Iterator[tuple[Node, Gids]]:
    """Each layer's distinct gids."""
    total = 0
    for node, grid in grids.items():
        gids = np.unique(grid)
        if (total := total + len(gids)) > MOST_DISTINCT_TILES:
            raise root.refusal(f"its layers use more than the limit of {MOST_DISTINCT_TILES:,} different tiles.")
        yield node, gids


def _tilesets(root: Node, shelf: Shelf) -> list[tuple[int, Tileset]]:
    nodes = list(root.all("tileset"))
    if len(nodes) > _MOST_TILESETS:
        raise root.refusal(f"it has {len(nodes):,} tilesets, past the limit of {_MOST_TILESETS:,}. Remove some.")
    tilesets, problems = [], list[Problem]()
    for node in nodes:
        try:
            tilesets.append((node.whole("firstgid", least=1), shelf.tileset(node)))
        except ContentError as error:
            problems += error.problems
    if problems:
        raise ContentError(problems)
    return tilesets
