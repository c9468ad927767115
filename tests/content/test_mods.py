import pickle
import subprocess
import sys

import pytest

from content.samples import message, problems, write_mod, zipped
from defilade.content.catalogue import Content
from defilade.content.checking import check
from defilade.content.loading import installed_mods, load_content, parse_setting, with_settings
from defilade.content.mods.schema import FILES, REFERENCES, WORDS

FAL = """
[weapons.fal]
extends = "m14"
name = "FN FAL né"
magazine = 21
bipod = true
modes = ["single"]
"""


def magazine(rounds):
    return f"[weapons.m16]\nmagazine = {rounds}"


def test_content_is_plain_data(base):
    assert Content.model_validate(base.model_dump(mode="json")) == base
    assert pickle.loads(pickle.dumps(base)) == base


def test_loading_content_does_not_import_pygame():
    code = "import sys, defilade.content.loading as l; l.load_content(); sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_marked_field_is_in_the_models():
    models = Content.model_json_schema()["$defs"]
    marked = [mark.split(".") for mark in (*REFERENCES, *WORDS, *FILES) if not mark.startswith("Manifest")]
    assert [mark for mark in marked if mark[1] not in models[mark[0]]["properties"]] == []


def test_a_new_id_adds_and_a_known_id_patches(tmp_path, base):
    content = load_content([write_mod(tmp_path / "a", FAL + magazine(77))])
    changes = {"name": "FN FAL né", "magazine": 21, "bipod": True, "modes": ("single",)}
    assert content.weapons["fal"] == base.weapons["m14"].model_copy(update=changes)
    assert content.weapons["m16"] == base.weapons["m16"].model_copy(update={"magazine": 77})
    assert load_content() == base


def test_extends_resolves_after_all_patches(tmp_path):
    mods = [write_mod(tmp_path / "a", FAL), write_mod(tmp_path / "b", "[weapons.m14]\nweight = 9")]
    fal = load_content(mods, {"weapons.m14.spare": 33}).weapons["fal"]
    assert (fal.weight, fal.spare, fal.magazine) == (9, 33, 21)


def test_tables_merge_and_lists_are_replaced(tmp_path, base):
    toml = '[roles.us-rifleman]\nskills.firearms.rifle = "expert"\narmour = []\n[roles.us-officer]\nsidearm = ""'
    roles = load_content([write_mod(tmp_path / "a", toml)]).roles
    assert roles["us-rifleman"].skills == base.roles["us-rifleman"].skills | {"firearms.rifle": "expert"}
    assert (roles["us-rifleman"].armour, roles["us-officer"].sidearm) == ((), None)


def test_the_later_mod_wins_and_check_names_the_conflict(tmp_path):
    first, second = write_mod(tmp_path / "a", magazine(31)), write_mod(tmp_path / "b", magazine(32))
    assert load_content([first, second]).weapons["m16"].magazine == 32
    assert load_content([second, first]).weapons["m16"].magazine == 31
    (conflict,) = check(second, [first]).warnings
    assert (conflict.file, conflict.line) == (str(second / "data.toml"), 2)
    assert f'32 replaces 31, which the mod "a" set at {first / "data.toml"}:2' in conflict.message


def test_a_required_mod_loads_first_and_changing_it_is_no_conflict(tmp_path, home):
    needed = write_mod(home / "mods" / "a", FAL + magazine(31))
    needy = write_mod(tmp_path / "b", magazine(32), 'requires = ["A"]')
    for mods in ([needy], [needy, needed], ["a", needy, "a"]):
        weapons = load_content(mods).weapons
        assert (weapons["m16"].magazine, weapons["fal"].magazine) == (32, 21)
    assert check(needy).warnings == ()


def test_missing_and_circular_requirements_are_named(tmp_path):
    first = write_mod(tmp_path / "rifles", manifest='requires = ["pistols"]')
    second = write_mod(tmp_path / "pistols", manifest='requires = ["rifles"]')
    (missing,) = problems(load_content, [first])
    assert missing.line == 4
    assert 'found "pistols". Install it' in missing.message
    assert "in a circle: rifles > pistols > rifles" in message(load_content, [first, second])


def test_two_mods_cannot_share_a_name(tmp_path):
    mods = [write_mod(tmp_path / side / "same") for side in "ab"]
    assert 'is also called "same"' in message(load_content, mods)


@pytest.mark.parametrize("prefix", ["", "folder/", "folder\\", "./"])
def test_a_zip_loads_like_its_folder(tmp_path, prefix):
    mod = write_mod(tmp_path / "a", FAL)
    litter = {"__MACOSX/._data.toml": b"\0\5\26\7", f"{prefix}._data.toml": b"\0\5\26\7"}
    assert load_content([zipped(mod, prefix, litter)]) == load_content([mod])


def test_a_broken_installed_mod_is_listed_and_stops_nothing(home, base):
    write_mod(home / "mods" / "good", FAL)
    write_mod(home / "mods" / "typo", "[weapons.m16]\nmagazin = 3")
    (home / "mods" / "torn.zip").write_bytes(b"PK\3\4")
    (home / "mods" / "empty").mkdir()
    listed = {mod.name: len(mod.errors) for mod in installed_mods() if home in mod.path.parents}
    assert listed == {"empty": 1, "good": 0, "torn": 1, "typo": 1}
    assert load_content() == base
    assert "fal" in load_content(["GOOD"]).weapons
    assert 'Did you mean "good"?' in message(load_content, ["godo"])


@pytest.mark.parametrize(
    "data",
    [
        FAL.encode("utf-8-sig"),
        FAL.replace("\n", "\r\n").encode("utf-16"),
        FAL.encode("utf-16-be"),
        FAL.encode("cp1252"),
        FAL.replace("\n", "\r"),
        FAL.replace("é", "e\u0301"),
        FAL.replace("weapons.fal", "Weapons.FAL").replace("m14", "M14").replace("single", "Single"),
        FAL.replace("magazine", "Magazine").replace("true", "True"),
        FAL.replace("21", "21.0"),
        FAL.replace("21", '" 21"').replace("true", '"true"'),
        FAL.replace('["single"]', '"single"'),
        FAL.replace(" ", "\u00a0"),
    ],
)
def test_harmless_differences_give_the_same_content(tmp_path, data):
    other = write_mod(tmp_path / "b", files={"Rifles/FAL.TOML": data})
    assert load_content([other]) == load_content([write_mod(tmp_path / "a", FAL)])


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("a.b=30", 30),
        ("a.b = false", False),
        ("a.b=wound-chart", "wound-chart"),
        ("a.b=[1, 2]", [1, 2]),
        ("a.b=2d6+3", "2d6+3"),
        ("a.b=x=y", "x=y"),
        ("a.b=1\nc=2", "1\nc=2"),
    ],
)
def test_a_setting_is_toml_or_else_text(setting, value):
    assert parse_setting(setting) == ("a.b", value)


def test_settings_change_resolved_content_with_the_same_errors(base):
    settings = {"Weapons.M16.magazine": "30", "rules.preset": "Core", "rules.modules.suppression": False}
    changed = with_settings(base, settings)
    assert changed == load_content(settings=settings)
    assert (changed.weapons["m16"].magazine, changed.rules.preset) == (30, "core")
    assert changed.rules.modules == {"suppression": False}
    wrong = {"weapons.m16.magazine": 0, "rules.modules.supression": True, "weapons.m14.ammunition": "x", "": 1}
    assert len(problems(with_settings, base, wrong)) == 4
    assert problems(with_settings, base, wrong) == problems(load_content, settings=wrong)
    assert "KEY=VALUE" in message(parse_setting, "magazine")
