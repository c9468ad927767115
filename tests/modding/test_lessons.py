"""A new modder's usual slips, through the command line. Each message has to say what to do."""

import json
from pathlib import Path

import pytest

from content.samples import layer, saved, thing, tmx, write_mod
from defilade import folders

RIFLE = '[weapons.s]\nextends = "m16"\n'
SOLDIER = '[roles.s]\nextends = "us-rifleman"\n'


def found(defilade, path, kind):
    return [problem["message"] for problem in json.loads(defilade("check", path, "--json")[1])[kind]]


@pytest.mark.parametrize(
    ("toml", "lesson"),
    [
        (RIFLE + "recoil = .5", "point: 0.5"),
        (RIFLE + "bipod = yes", "true or false"),
        (RIFLE + "weight = 3kg", "no unit"),
        (RIFLE + 'scope = "3x"', "no unit"),
        (RIFLE + "jam = 5", "0.05 for 5%"),
        (RIFLE + "bands = 46, 100", "[brackets]"),
        (RIFLE + 'damage = "3d6"', "[ammunition.ID]"),
        (RIFLE + "range = 400", '"bands"'),
        (RIFLE + 'colour = "#aa8844"', "[170, 136, 68]"),
        (SOLDIER + "strength = 12", "attributes.strength"),
        (SOLDIER + 'explosives = ["frag"]', "{ name = value"),
        (SOLDIER + 'weapon = "bayonet"', "an id from [blades]"),
        ('[terrain.c]\nname = "C"\ncolour = [1, 2, 3]', "look.colour"),
        ('[weapons]\nextends = "m16"', "[weapons.ID]"),
        ('[ammunition.5.56]\nname = "Ball"', '[ammunition."5.56"]'),
        ("[rules]\nsuppression = false", "modules.suppression"),
        ('[scenarios.hamlet.blue]\nunits = ["us-squad"]', '{ unit = "us-squad" }'),
        ('[scenarios.hamlet.blue]\nunits = [{ unit = "us-squad",\n}]', "on one line"),
        ('[scenarios.hamlet]\nmap = "maps\\new.tmx"', "Write /"),
    ],
)
def test_a_slip_in_toml_gets_one_message_with_its_fix(defilade, toml, lesson):
    (message,) = found(defilade, write_mod(Path("a"), toml), "errors")
    assert lesson in message


@pytest.mark.parametrize(
    ("files", "lesson"),
    [
        ({"more.toml.txt": RIFLE}, "Take .txt off"),
        ({"more.toml": RIFLE + 'skill = "firearms.rifel"'}, 'Did you mean "firearms.rifle"?'),
        ({"a.tmx": tmx(thing("spawn", 'x="9" y="9"', side="blue"))}, "Choose from deploy"),
    ],
)
def test_what_would_silently_do_nothing_gets_a_warning(defilade, files, lesson):
    assert any(lesson in message for message in found(defilade, write_mod(Path("a"), files=files), "warnings"))


def test_one_unknown_terrain_on_many_tiles_is_one_error(defilade):
    tile = '<tile id="{}"><properties><property name="terrain" value="lava"/></properties></tile>'
    tileset = f'<tileset firstgid="1" tilewidth="16" tileheight="16">{tile.format(0)}{tile.format(1)}</tileset>'
    assert len(found(defilade, saved(Path(), tmx(layer([[1, 2] * 8] * 16), tileset=tileset)), "errors")) == 1


@pytest.mark.parametrize(
    ("words", "lesson"),
    [
        (["sim", "a"], "--mod"),
        (["sim", "checkpoint"], "needs --mod"),
        (["sim", folders.assets() / "modern" / "checkpoint.tmx"], "Add --mod"),
        (["sim", folders.assets() / "modern" / "checkpoint.toml"], "Add --mod"),
        (["sim", "valley"], '"valley.tmx"'),
        (["check", "valley"], '"valley.tmx"'),
        (["sim", "hamlet", "--mod", "a/data.toml"], "folder that holds mod.toml"),
    ],
)
def test_naming_the_wrong_thing_says_what_to_type(defilade, words, lesson):
    write_mod(Path("a"))
    saved(Path(), tmx(), "valley.tmx")
    code, printed = defilade(*words)
    assert (code, lesson in printed.splitlines()[0]) == (1, True), printed


def test_a_broken_map_in_a_loaded_mod_still_shows_its_own_mistake(defilade):
    write_mod(Path("a"), RIFLE, files={"a.tmx": tmx(thing("deploy", 'x="9" y="9"', side="green"))})
    assert "expected blue or red" in defilade("sim", "a/a.tmx", "--mod", "a")[1]
