"""A mod, its scenario and its map, as each released format had them, still load whole."""

import json
import tomllib
from pathlib import Path

import pytest

from defilade.content.checking import check
from defilade.content.loading import load_content
from defilade.content.mods.packages import FORMAT, open_mod
from defilade.content.setups import load_setup
from defilade.content.tiled.art import unpack_art
from defilade.sim.scripts import script_mistakes
from stored import lost

pytestmark = pytest.mark.parametrize(
    "mod", [Path(__file__).parent / "fixtures" / f"mod-{n}" for n in range(1, FORMAT + 1)], ids=lambda it: it.name
)


def written(path):
    return tomllib.loads(path.read_text("utf-8"))


def test_it_has_no_mistake_and_every_value_arrives(mod):
    assert check(mod, lints=[script_mistakes]).errors == ()
    assert lost(written(mod / "mod.toml"), open_mod(mod).manifest.model_dump(mode="json")) == []
    tables = written(mod / "content.toml") | written(mod / "keepsake.toml")
    today = load_content([mod]).model_dump(mode="json", by_alias=True)
    assert Path(today["scenarios"]["keepsake"]["map"]).name == tables["scenarios"]["keepsake"].pop("map")
    for kind in tables.keys() - {"rules"}:
        for name, entry in tables[kind].items():
            if parent := entry.pop("extends", None):
                inherited = {key: value for key, value in today[kind][parent].items() if key not in entry}
                assert lost(inherited, today[kind][name]) == []
    assert lost(tables, today) == []


def test_every_tile_and_object_of_its_map_means_what_it_did(mod):
    """It has each tile of the base tileset, and no copy of that: the tiles' numbers are part of the format."""
    field, expected = load_setup("keepsake", load_content([mod])).map, json.loads(mod.with_suffix(".json").read_text())
    today = {
        "first row": [field.legend[kind] for kind in field.kinds[0]],
        "last row": field.elevation[-1].tolist(),
        "layout": field.layout.model_dump(mode="json"),
    }
    assert lost(expected, today) == []
    _, images, (cells,) = unpack_art(field.art)
    assert images == [(mod / "crates.png").read_bytes()]
    assert [field.legend[kind] for kind in field.kinds[cells > 0]] == ["crates"]
