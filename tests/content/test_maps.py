"""What a map means, and what fills in for whatever it lacks."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from content.samples import drawn_map, facts, layer, message, problems, saved, thing, tmx, write_mod
from defilade import folders
from defilade.content.battlemap import Objective, Placement, Zone
from defilade.content.loading import load_content
from defilade.content.setups import load_setup, map_path
from defilade.content.tiled.meaning import CLASSES
from defilade.content.tiled.writing import write_map
from defilade.terrain.ground import Ground, distance

OWN = """<tileset firstgid="1" name="own" tilewidth="16" tileheight="16">
<tile id="0"><properties><property name="Terrain" value="{}"/></properties></tile>
<tile id="1"><properties><property name="terrain" value="mud"/></properties></tile>
<tile id="2"><properties><property name="height" value="{}"/></properties></tile>
<tile id="3"/></tileset>"""


def names(battle_map):
    return np.array(battle_map.legend)[battle_map.kinds].tolist()


def test_the_topmost_terrain_wins_and_hidden_layers_count(tmp_path, base):
    body = layer([[1, 1, 1, 0]]) + layer([[2, 4, 0, 0]], more='visible="0"') + layer([[0, 3, 0, 0]], "Elevation")
    found = load_setup(saved(tmp_path, tmx(body, 4, 1, OWN.format("Jungle", -2.5))), base).map
    assert names(found) == [["mud", "jungle", "jungle", "grass"]]
    assert found.elevation.tolist() == [[0, -2.5, 0, 0]]


def test_terrain_moves_with_its_layer(tmp_path, base):
    body = '<group offsetx="16">' + layer([[2, 0, 0]], more='offsetx="15"') + "</group>"
    found = load_setup(saved(tmp_path, tmx(body, 3, 1, OWN.format("mud", 0))), base).map
    assert names(found) == [["grass", "grass", "mud"]]


def test_a_bare_map_is_a_quick_battle_with_a_warning_for_each_default(tmp_path, base):
    setup = load_setup(saved(tmp_path, tmx(width=30, height=20)), base)
    blue, red = setup.map.layout.zones
    assert (setup.map.legend, setup.map.art) == ((base.rules.open_ground,), b"")
    assert (blue.side, blue.x, red.side, red.x + red.width) == ("blue", 0, "red", 60)
    assert setup.map.layout.objectives[0].centre == (30, 20)
    assert len(setup.warnings) == 4
    for force, faction in zip((setup.scenario.blue, setup.scenario.red), base.factions, strict=False):
        assert (force.faction, [entry.unit for entry in force.units]) == (faction, [base.factions[faction].squad])


def test_a_side_with_no_zone_deploys_opposite_the_one_that_has(tmp_path, base):
    body = thing("deploy", 'x="100" y="0" width="40" height="32"', side="Red")
    red, blue = load_setup(saved(tmp_path, tmx(body)), base).map.layout.zones
    assert red == Zone(side="red", x=12.5, y=0, width=5, height=4)
    assert (blue.side, blue.width, blue.y + blue.height) == ("blue", 32, 32)


@pytest.mark.parametrize(
    ("place", "shape", "area"),
    [
        ('x="128" y="128"', "<point/>", (6, 6, 20, 20, True)),
        ('x="80" y="80" width="32" height="16"', "<ellipse/>", (10, 10, 4, 2, True)),
        ('x="80" y="80" width="32" height="16" rotation="90"', "", (8, 10, 2, 4, False)),
        ('x="80" y="80" width="32" height="32" rotation="180"', "<ellipse/>", (6, 6, 4, 4, True)),
        ('x="80" y="80"', '<polygon points="0,0 32,0 16,-16"/>', (10, 8, 4, 2, False)),
        ('x="80" y="80"', '<polyline points="0,0 32,0"/>', (10, 8, 4, 4, False)),
        ('x="-16" y="240" width="32" height="64"', "", (0, 30, 2, 2, False)),
        ('gid="1" x="80" y="80" width="32" height="16"', "", (10, 8, 4, 2, False)),
    ],
)
def test_every_shape_stands_for_an_area(tmp_path, base, place, shape, area):
    (found,) = load_setup(saved(tmp_path, tmx(thing("Objective", place, shape))), base).map.layout.objectives
    assert (found.x, found.y, found.width, found.height, found.round) == area


def test_a_map_that_places_a_sides_men_gets_no_squad_besides(tmp_path, base):
    body = thing("unit", 'x="8" y="16"', side="red", unit="VC-Sniper")
    setup = load_setup(saved(tmp_path, tmx(body)), base)
    assert setup.map.layout.units == (Placement(side="red", id="vc-sniper", at=(1, 2)),)
    assert (len(setup.scenario.blue.units), len(setup.scenario.red.units)) == (1, 0)


def test_every_mistake_in_a_map_is_reported_on_its_line(tmp_path, base):
    body = [
        layer([[1]]) + layer([[3]], "elevation"),
        thing("deploy", 'x="8" y="8"', side="blu"),
        thing("unit", 'x="8" y="8"', side="red", unit="vc-sqad"),
        thing("trap", 'x="8" y="8"', side="red", trap="claymor"),
        thing("exit", 'x="8" y="8"', sides="red"),
        thing("objective", 'x="900" y="8"'),
    ]
    found = problems(load_setup, saved(tmp_path, tmx("\n".join(body), tileset=OWN.format("jungel", "high"))), base)
    fixes = {3: '"jungle"?', 5: "metres", 8: '"blue"?', 9: '"vc-squad"?', 10: '"claymore"?', 11: '"side"', 12: "off"}
    assert [problem.line for problem in found] == list(fixes)
    assert all(fixes[problem.line] in problem.message for problem in found)


def test_objects_that_are_ignored_get_a_warning(tmp_path, base):
    body = thing("deplyo", 'x="8" y="8"', side="red") + thing("exit", 'x="8" y="8"') + thing("chest", 'x="8" y="8"')
    ignored = [warning for warning in load_setup(saved(tmp_path, tmx(body)), base).warnings if "is ignored" in warning]
    assert len(ignored) == 2
    assert 'Did you mean "deploy"?' in ignored[0]
    assert "no `side` property" in ignored[1]


def test_a_scenario_file_brings_its_own_units_and_finds_its_map_beside_it(tmp_path, base):
    saved(tmp_path, tmx())
    toml = """[units.pair]\nname = "Pair"\nmen = ["us-medic", "us-medic"]
    [scenarios.duel]\nextends = "hamlet"\nmap = "map.tmx"\nblue.units = [{ unit = "pair" }]
    blue.script = [{ order = { Kind = "Halt", unit = "Alpha" } }]"""
    setup = load_setup(saved(tmp_path, toml, "any.toml"), base)
    assert setup.content.units[setup.scenario.blue.units[0].unit].name == "Pair"
    assert setup.scenario.blue.script[0].order == {"kind": "halt", "unit": "Alpha"}
    assert map_path(setup.scenario) == tmp_path / "map.tmx"


def test_an_unknown_battle_gets_the_nearest_name(tmp_path, base):
    assert 'Did you mean "hamlet"?' in message(load_setup, "hamlit", base)
    assert "Check the path" in message(load_setup, tmp_path / "none.tmx", base)
    assert "found none. Add [scenarios.ID]" in message(load_setup, saved(tmp_path, "", "a.toml"), base)


def test_a_written_map_loads_from_wherever_it_is_moved(tmp_path):
    content = load_content([write_mod(tmp_path / "a", '[terrain.wall2]\nextends = "wall"')])
    zones = [Zone(name="<Ä & b>", side=side, x=1 / 3, y=0, width=2.2, height=3) for side in ("blue", "red")]
    placed = [Placement(side="red", id=name, at=(0.1, 3)) for name in ("vc-squad", "claymore")]
    objectives = [Objective(x=1, y=1, width=2, height=2, round=True)]
    made = drawn_map(
        [".#T", "T#."], zones=zones, exits=zones, objectives=objectives, units=placed[:1], traps=placed[1:]
    )
    made = replace(made, legend=("grass", "jungle", "wall2"))
    made.elevation[0] = -1.1, 3, 77
    write_map(tmp_path / "here" / "new.tmx", made)
    moved = shutil.move(tmp_path / "here", tmp_path / "there")
    assert {file.suffix for file in moved.iterdir()} == {".tmx", ".png", ".tsx", ".tiled-project"}
    offered = json.loads((moved / "defilade.tiled-project").read_text())["propertyTypes"]
    assert tuple(each["name"] for each in offered if each["type"] == "class") == CLASSES
    assert facts(load_setup(moved / "new.tmx", content).map) == facts(made)
    (moved / "terrain.tsx").unlink()
    assert facts(load_setup(moved / "new.tmx", content).map) == facts(made)


def test_writing_a_map_spares_the_modders_own_tileset_of_the_same_name(tmp_path, base):
    own = saved(tmp_path, OWN.format("rock", 1), "terrain.tsx")
    write_map(tmp_path / "new.tmx", drawn_map([".#"]))
    assert own.read_text() == OWN.format("rock", 1)
    assert names(load_setup(tmp_path / "new.tmx", base).map) == [["grass", "wall"]]


def test_the_hamlet_starts_blue_out_of_sight_and_offers_three_ways_in(base):
    setup = load_setup("hamlet", base)
    assert (setup.warnings, map_path(setup.scenario)) == ((), folders.maps() / "hamlet.tmx")
    ground = Ground(setup.map.shapes(base.terrain))
    (blue, red), (objective,) = setup.map.layout.zones, setup.map.layout.objectives
    assert (objective.name, objective.side, red.holds(*objective.centre)) == ("An Phu", "red", True)
    assert 120 <= distance(blue.centre, objective.centre) <= 180
    for x in np.linspace(red.x, red.x + red.width, 7):
        for y in np.linspace(red.y, red.y + red.height, 7):
            sight = ground.sight((x, y), 1.65, blue.centre, 1.75)
            assert not sight.exposed or sight.density >= base.rules.spotting.opaque
    for way, place in {"Track": (150, 95), "Rice paddy": (96, 126), "Elephant grass": (120, 190)}.items():
        assert ground.terrain(*place).name == way
        assert ground.connected(blue.centre, place)
        assert ground.connected(place, objective.centre)
