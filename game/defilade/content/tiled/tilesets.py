"""Tilesets, embedded or in files of their own, and the base tileset that the painter draws."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from defilade import folders
from defilade.content.files import BadLink, File
from defilade.content.tiled.forms import read_tree
from defilade.content.tiled.properties import read_properties
from defilade.content.tiled.tree import Node


@dataclass(frozen=True, eq=False)
class Tileset:
    node: Node
    tiles: dict[int, Node] = field(default_factory=dict)  # only those that have something to say
    properties: dict[int, dict[str, Any]] = field(default_factory=dict)
    painted: bool = False  # the painter draws its terrain, in place of its own art


class Shelf:
    """The tilesets of one map and its templates, each read once."""

    def __init__(self) -> None:
        self._read: dict[Path, Tileset] = {}

    def tileset(self, node: Node) -> Tileset:
        source = node.string("source").strip()
        if not source:
            return _tileset(node)
        if source.startswith((":/", "qrc:")):  # built into the editor, for its automapping rules
            return Tileset(Node("tileset", {"tilewidth": 1, "tileheight": 1}, node.file, node.line), painted=True)
        try:
            file = node.file.link(source)
        except BadLink as error:
            if _file_name(source) == folders.base_tileset().name:
                return base_tileset()
            raise node.refusal(f"tileset: {error}") from None
        if file.path not in self._read:
            self._read[file.path] = _tileset(read_tree(file, "tileset"))
        return self._read[file.path]


@cache
def base_tileset() -> Tileset:
    return _tileset(read_tree(File(folders.base_tileset()), "tileset"), is_base=True)


def _tileset(node: Node, is_base: bool = False) -> Tileset:
    tiles = {tile.whole("id"): tile for tile in node.all("tile")}
    properties = {number: read_properties(tile) for number, tile in tiles.items()}
    painted = is_base or str(read_properties(node).get("painted")).lower() == "true" or _copies_base(node, properties)
    return Tileset(node, tiles, properties, painted)


def _copies_base(node: Node, properties: dict[int, dict[str, Any]]) -> bool:
    """A copy beside a map, an embedded one or an older one is still the base tileset. A namesake is not."""
    base = base_tileset()
    ours, theirs = base.node.find("image"), node.find("image")
    if not ours or not theirs or _file_name(ours.string("source")) != _file_name(theirs.string("source")):
        return False
    terrains = {number: tile["terrain"] for number, tile in base.properties.items() if "terrain" in tile}
    shared = sum(1 for number, name in terrains.items() if properties.get(number, {}).get("terrain") == name)
    return 2 * shared > len(terrains)


def _file_name(source: str) -> str:
    return PurePosixPath(source.replace("\\", "/")).name.lower()
