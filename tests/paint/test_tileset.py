from pathlib import Path
from xml.etree import ElementTree

from defilade.content.loading import load_content

TILESET = ElementTree.parse(Path(__file__).parents[2] / "assets" / "base" / "terrain.tsx")


def tiles(name):
    found = ((tile.get("id"), tile.find(f"properties/property[@name='{name}']")) for tile in TILESET.iter("tile"))
    return {int(number): value.get("value") for number, value in found if value is not None}


def test_every_base_terrain_has_one_tile():
    assert sorted(tiles("terrain").values()) == sorted(load_content().terrain)


def test_tiles_stay_where_saved_maps_expect_them():
    rows = {
        0: "grass earth track mud paddy stream river",
        8: "elephant-grass brush jungle bamboo palm rock",
        16: "dike wall sandbags fence wire",
        24: "trench crater hut bunker door",
    }
    promised = {first + step: name for first, names in rows.items() for step, name in enumerate(names.split())}
    assert promised.items() <= tiles("terrain").items()
    assert tiles("height") == {48 + metres: str(metres) for metres in range(31)}
