import json

import pytest

from content.samples import drawn_map, layer, saved, thing, tmx, write_mod, zipped
from defilade.content.battlemap import Objective, Placement, Zone
from defilade.content.checking import check
from defilade.content.tiled.writing import write_map

OPEN = ["." * 24] * 16
ZONES = [Zone(side=side, x=x, y=0, width=8, height=32) for side, x in (("blue", 0), ("red", 40))]
GOAL = [Objective(name="Hill", x=30, y=10, width=8, height=8)]
SPLIT = ["." * 10 + "~~" + "." * 12] * 16


def warnings(folder, rows, **layout):
    write_map(folder / "map.tmx", drawn_map(rows, **{"zones": ZONES, "objectives": GOAL} | layout))
    report = check(folder / "map.tmx")
    assert report.errors == ()
    lines = (folder / "map.tmx").read_text().split("\n")
    assert all("<object " in lines[warning.line - 1] for warning in report.warnings)
    return " ".join(warning.message for warning in report.warnings)


def test_a_sound_map_and_the_hamlet_have_nothing_wrong(tmp_path):
    assert warnings(tmp_path, [*SPLIT[:14], *OPEN[:2]]) == ""
    report = check("hamlet")
    assert (report.errors, report.warnings, report.map.objects) == ((), (), 3)


def test_an_objective_or_exit_across_deep_water_is_unreachable(tmp_path):
    assert 'objective "Hill" is unreachable for blue.' in warnings(tmp_path, SPLIT)
    assert "is unreachable for red." in warnings(tmp_path, SPLIT, exits=[ZONES[0].model_copy(update={"side": "red"})])


def test_a_zone_needs_room_to_stand_in(tmp_path):
    small = [Zone(side="blue", x=0, y=0, width=3, height=3), ZONES[1]]
    assert "blue's zone is too small: it has 9 m²" in warnings(tmp_path, OPEN, zones=small)
    assert "red's zone is too small" in warnings(tmp_path, ["." * 19 + "~~~~~"] * 16)


def test_a_man_inside_a_wall_is_found(tmp_path):
    men = [Placement(side="red", id="vc-sniper", at=(x, 15)) for x in (21, 25)]
    assert warnings(tmp_path, ["." * 10 + "#" + "." * 13] * 16, units=men).count("inside a wall") == 1


def test_a_scenario_that_starts_a_unit_off_the_map_is_blamed_on_its_line(tmp_path):
    toml = '[scenarios.raid]\nextends = "hamlet"\n[[scenarios.raid.blue.units]]\nunit = "us-squad"\nat = [900, 5]'
    (warning,) = check(saved(tmp_path, toml, "raid.toml")).warnings
    assert warning.line == 5
    assert "off the map" in warning.message


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('[weapons.m16]\nammunition = "blank"\n[ammunition.blank]\nname = "Blank"', "no ammunition that does any harm"),
        ('[roles.us-medic]\nskills = { "firearms.rilfe" = "expert" }', 'Did you mean "firearms.rifle"?'),
        ("[uniforms.fatigues]\ncamouflage = { leafes = 2 }", 'Did you mean "leaves"?'),
    ],
)
def test_content_that_does_nothing_gets_a_warning(tmp_path, toml, said):
    report = check(write_mod(tmp_path / "a", toml))
    assert [(warning.line, said in warning.message) for warning in report.warnings] == [(2, True)]


def test_one_run_finds_a_mods_mistakes_in_both_toml_and_maps(tmp_path):
    toml = '[units.pair]\nname = "Pair"\nmen = ["us-medik"]'
    body = thing("unit", 'x="8" y="8"', side="blue", unit="pair") + "\n" + thing("deploy", 'x="8" y="8"', side="green")
    path = zipped(write_mod(tmp_path / "a", toml, files={"one.tmx": tmx(body), "two.tmj": "{\n\n,"}))
    places = [(error.file, error.line) for error in check(path).errors]
    assert places == [(str(path / "data.toml"), 3), (str(path / "one.tmx"), 4), (str(path / "two.tmj"), 3)]


def test_a_map_inside_a_mod_is_checked_with_that_mod(tmp_path):
    text = tmx(thing("unit", 'x="8" y="8"', side="blue", unit="pair"))
    mod = write_mod(tmp_path / "a", '[units.pair]\nextends = "us-squad"', files={"maps/one.tmx": text})
    assert check(mod / "maps" / "one.tmx").errors == ()


def test_the_report_gives_a_readable_maps_figures_even_with_errors(tmp_path):
    body = layer([[1, 0, 1]]) + layer([[0, 0, 2]], more='visible="0"') + thing("deploy", 'x="8" y="8"', side="green")
    report = json.loads(json.dumps(check(saved(tmp_path, tmx(body, 3, 1))).as_json()))
    assert report["map"] == {"width": 3, "height": 1, "tiles": 3, "objects": 1}
    assert [sorted(error) for error in report["errors"]] == [["file", "line", "message"]]


@pytest.mark.parametrize("name", ["none.tmx", "none", "none.zip", "."])
def test_what_is_not_there_is_an_error_and_not_raised(tmp_path, name):
    report = check(tmp_path / name).as_json()
    assert (len(report["errors"]), "map" in report) == (1, False)


def test_a_blend_mode_is_warned_of(tmp_path):
    write_map(path := tmp_path / "map.tmx", drawn_map(OPEN, zones=ZONES, objectives=GOAL))
    text = path.read_text().replace('name="terrain"', 'name="terrain" mode="multiply"')
    path.write_text(text.replace('name="battle"', 'name="battle" mode="normal"'))
    (warning,) = check(path).warnings
    assert '"multiply"' in warning.message
