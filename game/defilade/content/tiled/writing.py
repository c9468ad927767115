"""A map written as an ordinary TMX file, ready to paint in Tiled."""

import base64
import json
import os
import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from defilade import folders
from defilade.content.battlemap import Area, BattleMap, Layout, Placement
from defilade.content.files import File
from defilade.content.problems import ContentError, refusal
from defilade.content.tiled.tilesets import Shelf, base_tileset
from defilade.content.tiled.tree import Node
from defilade.drafts import replace_file
from defilade.rules.definition import SIDES
from defilade.terrain.kinds import TILE

Meaning = tuple[str, str | float]  # a tile's one property: its terrain or its height
_CLASS_COLOURS = {
    "deploy": "#7cd0ff",
    "objective": "#ffce5c",
    "exit": "#c4f0a0",
    "unit": "#ece8d8",
    "trap": "#ff7048",
    "area": "#b0a0e0",
}


def write_map(path: str | Path, battle_map: BattleMap) -> None:
    """Outside the game's own folders, a copy of the base tileset goes beside it, so that the folder can be moved,
    and a Tiled project that offers the object classes.
    """
    path = File.at(path).path
    if battle_map.art:
        raise refusal(path, None, "a map with art of its own cannot be written again. Copy its files instead.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        root = _map(battle_map, _tileset_for(path.parent))
        indent(root, " ")
        replace_file(path, b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "utf-8") + b"\n")
    except OSError as error:
        raise refusal(
            path, None, f"it cannot be written ({error.strerror}). Make room, or choose another place."
        ) from None


def _tileset_for(folder: Path) -> str:
    """Furnish the folder, and give the base tileset's path from it. A file of the modder's own is never overwritten."""
    tileset = folders.base_tileset()
    if folder.is_relative_to(folders.maps()) or folder.is_relative_to(folders.assets()):
        return Path(os.path.relpath(tileset, folder)).as_posix()
    if not any(folder.glob("*.tiled-project")):
        replace_file(folder / "defilade.tiled-project", json.dumps(_project(), indent=1).encode())
    image = tileset.with_suffix(".png")
    home = folder
    while not _is_free(home / tileset.name, home / image.name):
        home /= "defilade"
    home.mkdir(exist_ok=True)
    for file in (tileset, image):
        copy, whole = home / file.name, file.read_bytes()
        if not copy.exists() or (copy.stat().st_size < len(whole) and whole.startswith(copy.read_bytes())):  # cut off
            replace_file(copy, whole)
    return (home / tileset.name).relative_to(folder).as_posix()


def _project() -> dict[str, object]:
    """Every default is empty, because Tiled leaves a property out of the map while it has its default."""
    side: dict[str, object] = {"name": "side", "type": "string", "propertyType": "Side", "value": ""}
    types: list[dict[str, object]] = [{"type": "enum", "name": "Side", "storageType": "string", "values": list(SIDES)}]
    for kind, colour in _CLASS_COLOURS.items():
        members = [side, {"name": kind, "type": "string", "value": ""}] if kind in ("unit", "trap") else [side]
        members += [{"name": "density", "type": "float", "value": 0}] if kind == "trap" else []
        types.append({"type": "class", "name": kind, "color": colour, "useAs": ["object"], "members": members})
    return {"folders": ["."], "propertyTypes": [{"id": number} | each for number, each in enumerate(types, 1)]}


def _is_free(tileset: Path, image: Path) -> bool:
    """The names are unused, or hold a copy whose tiles all mean what the base's do."""
    if not tileset.exists():
        return not image.exists()
    try:
        found = Shelf().tileset(Node("tileset", {"source": tileset.name}, File(tileset), 1))
    except ContentError:
        return False
    return found.painted and found.properties == base_tileset().properties


def _map(battle_map: BattleMap, tileset: str) -> Element:
    base = base_tileset()
    size = base.node.whole("tilewidth")
    rows, columns = battle_map.kinds.shape
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down")
    root.attrib |= _text(width=columns, height=rows, tilewidth=size, tileheight=size, infinite=0, nextlayerid=4)
    SubElement(root, "tileset", firstgid="1", source=tileset)

    gids: dict[Meaning, int] = {}
    for number, properties in base.properties.items():
        for meaning in properties.items():
            gids.setdefault(meaning, number + 1)
    heights, steps = np.unique(battle_map.elevation, return_inverse=True)
    terrains: list[Meaning] = [("terrain", name) for name in battle_map.legend]
    levels: list[Meaning] = [("height", height) for height in heights.tolist()]
    if extra := [meaning for meaning in terrains + levels if meaning not in gids]:
        first = base.node.whole("tilecount") + 1
        gids |= {meaning: first + number for number, meaning in enumerate(extra)}
        _extra_tileset(root, first, size, extra)
    gids["height", 0.0] = 0  # level ground is left bare, so that the terrain shows through

    grids = {
        "terrain": np.array([gids[meaning] for meaning in terrains])[battle_map.kinds],
        "elevation": np.array([gids[meaning] for meaning in levels])[steps].reshape(rows, columns),
    }
    for number, (name, grid) in enumerate(grids.items(), 1):
        layer = SubElement(root, "layer", _text(id=number, name=name, width=columns, height=rows))
        layer.attrib |= {"opacity": "0.4"} if name == "elevation" else {}
        lines = ",\n".join(",".join(map(str, row)) for row in grid.tolist())
        SubElement(layer, "data", encoding="csv").text = f"\n{lines}\n"
    objects = SubElement(root, "objectgroup", id="3", name="battle")
    _add_objects(objects, battle_map.layout, size / TILE)
    root.set("nextobjectid", str(len(objects) + 1))
    return root


def _add_objects(group: Element, layout: Layout, scale: float) -> None:
    parts: dict[str, Sequence[Area | Placement]] = {
        "deploy": layout.zones,
        "objective": layout.objectives,
        "exit": layout.exits,
        "unit": layout.units,
        "trap": layout.traps,
        "area": layout.areas,
    }
    for kind, listed in parts.items():
        for part in listed:
            node = SubElement(group, "object", _text(id=len(group) + 1, name=part.name, type=kind))
            side = {"side": getattr(part, "side", None) or ""}
            if isinstance(part, Placement):
                node.attrib |= _text(x=part.at[0] * scale, y=part.at[1] * scale)
                _add_properties(node, side | {kind: part.id})
                SubElement(node, "point")
            else:
                node.attrib |= _text(**{name: getattr(part, name) * scale for name in ("x", "y", "width", "height")})
                _add_properties(node, side)
                if part.round:
                    SubElement(node, "ellipse")


def _extra_tileset(root: Element, first: int, size: int, meanings: Sequence[Meaning]) -> None:
    """Plain swatches for a mod's terrains, and for heights that the base tileset lacks."""
    sizes = _text(firstgid=first, name="extra", tilewidth=size, tileheight=size, tilecount=len(meanings), columns=0)
    tileset = SubElement(root, "tileset", sizes)
    _add_properties(tileset, {"painted": True})
    for number, (name, value) in enumerate(meanings):
        tile = SubElement(tileset, "tile", id=str(number))
        _add_properties(tile, {name: value})
        shade = (
            zlib.crc32(value.encode()).to_bytes(4)[:3] if isinstance(value, str) else bytes([int(value * 4) % 256] * 3)
        )
        image = SubElement(tile, "image", _text(format="png", width=size, height=size))
        SubElement(image, "data", encoding="base64").text = base64.b64encode(_swatch(shade, size)).decode()


def _swatch(colour: bytes, size: int) -> bytes:
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress((b"\0" + colour * size) * size),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)


def _add_properties(node: Element, properties: Mapping[str, str | float | bool]) -> None:
    block = SubElement(node, "properties")
    for name, value in properties.items():
        kind = {} if isinstance(value, str) else {"type": type(value).__name__}
        SubElement(block, "property", {"name": name} | kind | _text(value="true" if value is True else value))


def _text(**values: object) -> dict[str, str]:
    return {name: str(v).removesuffix(".0") if isinstance(v, float) else str(v) for name, v in values.items()}
