"""The resolved content, scenario and map, as a file carries them."""

import json
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import ValidationError

from defilade.content.battlemap import BattleMap, Layout
from defilade.content.catalogue import Content, Setup
from defilade.content.limits import MOST_TILES_A_SIDE
from defilade.content.loading import load_content
from defilade.content.scenario import Scenario
from defilade.errors import DefiladeError
from defilade.records.archive import Archive, Members, pack, pack_json

_packed: WeakKeyDictionary[Setup, Members] = WeakKeyDictionary()  # an autosave need not pack the map again


def pack_setup(setup: Setup) -> Members:
    if setup not in _packed:
        _packed[setup] = {
            "content.json": pack_content(setup.content),
            "scenario.json": pack(setup.scenario.model_dump_json().encode()),
            **pack_map(setup.map),
        }
    return _packed[setup]


def pack_map(field: BattleMap, folder: str = "map") -> Members:
    rows, columns = field.kinds.shape
    described = {
        "width": columns,
        "height": rows,
        "legend": field.legend,
        "open_ground": field.open_ground,
        "layout": field.layout.model_dump(mode="json"),
    }
    return {
        f"{folder}/map.json": pack_json(described),
        f"{folder}/terrain.u8": pack(field.kinds.astype("u1").tobytes()),
        f"{folder}/elevation.f32": pack(field.elevation.astype("<f4").tobytes()),
        f"{folder}/art": pack(field.art),
    }


def pack_content(content: Content) -> bytes:
    return pack(content.model_dump_json().encode())


def read_setup(archive: Archive) -> Setup:
    content = read_content(archive.unpack("content.json"))
    field = read_map(archive, content)
    return Setup(content, Scenario.model_validate_json(archive.unpack("scenario.json")), field)


def read_map(archive: Archive, content: Content, folder: str = "map") -> BattleMap:
    described = archive.json(f"{folder}/map.json")
    shape, legend = (int(described["height"]), int(described["width"])), tuple(described["legend"])
    if not 0 < min(shape) <= max(shape) <= MOST_TILES_A_SIDE:
        raise DefiladeError(
            f"{archive.path}: its map is {shape[1]}×{shape[0]} tiles, and the limit is {MOST_TILES_A_SIDE:,} a side. "
            "Use a smaller map."
        )
    kinds = np.frombuffer(archive.unpack(f"{folder}/terrain.u8"), "u1").reshape(shape).copy()
    elevation = np.frombuffer(archive.unpack(f"{folder}/elevation.f32"), "<f4").reshape(shape).astype(np.float32)
    # The kernels trust their grids.
    if kinds.max() >= len(legend) or not set(legend) <= set(content.terrain) or not np.isfinite(elevation).all():
        raise ValueError("the map does not match its legend")
    layout = Layout.model_validate(described["layout"])
    return BattleMap(legend, described["open_ground"], kinds, elevation, layout, archive.unpack(f"{folder}/art"))


def read_content(text: bytes) -> Content:
    try:
        return Content.model_validate_json(text)
    except ValidationError:
        pass
    # An older file lacks the numbers of later rules. Its own presets do not list their modules, so those stay off.
    saved, today = json.loads(text), load_content().model_dump(mode="json")
    _fill(saved["rules"], {**today["rules"], "modules": {}})
    return Content.model_validate(today | saved)


def _fill(saved: dict[str, Any], today: dict[str, Any]) -> None:
    for key, value in today.items():
        if isinstance(saved.setdefault(key, value), dict) and isinstance(value, dict):
            _fill(saved[key], value)
