"""A value that cannot matter is named, with its line and the reason, before any battle."""

import pytest

from content.samples import write_mod
from defilade.content.checking import check
from defilade.content.forewarning import about_settings, load_battle
from defilade.content.loading import load_content
from defilade.content.menu import in_order
from defilade.content.problems import nearest
from defilade.lab.batch import variants_of

FIELD = '[scenarios.field]\nextends = "hamlet"\nevents = []\n'
# The last line of each is the mistake.
MISTAKES = {
    "no terrain has this `backdrop`": "[uniforms.fatigues]\ncamouflage = { gren = 9 }",
    'Did you mean "leaves"': '[terrain.hedge]\nname = "Hedge"\nbackdrop = "leafs"',
    "never drawn on a line": '[terrain.hedge]\nname = "Hedge"\nshape = "line"\n[[terrain.hedge.look.plants]]',
    "only with surface": "[terrain.grass]\nlook.crops = [{ gap = 2 }]",
    "not below its top": "[terrain.hut]\nopening = [1.5, 1]",
    "above the roof": "[terrain.hut]\nopening = [8, 9]",
    "only a building": "[terrain.wall]\nopening = [0.2, 0.4]",
    "never lays": '[terrain.hedge]\nname = "Hedge"\nreplaces = "hedge"',
    "cut in two": '[terrain.rock]\nreplaces = "jungle"',
    "fires no bursts": '[weapons.semi]\nextends = "sks"\nrate = 5',
    "neither throw nor set": "[roles.us-rifleman]\nexplosives = { 40mm = 3 }",
    'Did you mean "firearms.rifle"': '[roles.us-rifleman]\nskills = { "firearms.rifel" = "expert" }',
    "the `traits` of a role": "[traits]\norphan = { name = 'Orphan' }",
    "the `backgrounds` of a faction": "[backgrounds]\norphan = { name = 'Orphan' }",
    "has no `mortar`": f'[factions.heer]\nextends = "us"\nmortar = ""\n{FIELD}blue.faction = "heer"\nblue.mortars = 3',
    "has a radio": f'{FIELD}blue.units = [{{ unit = "us-rifleman" }}]\nblue.mortars = 3',
    'the body is "stamina"': "[rules.bodies.hit_points]\noverkill = 1",
    "`dead` (18) is above": '[rules]\nbody = "wound-chart"\nbodies.wound_chart.dead = 18',
    "`luck` is not in the preset": "[rules.luck]\npoints = 9",
    "`personality` is switched off": "[rules.modules]\npersonality = false\n[weapons.m16]\nsights = 3",
    'the preset is "full"': '[rules.presets]\ncore = ["will"]',
    "`freed` (90) is above": "[rules.suppression]\nfreed = 90",
    "is above `pinned` (30)": "[rules.suppression]\npinned = 30",
}


@pytest.mark.parametrize("told", MISTAKES)
def test_check_and_a_battle_both_name_it_on_its_line(tmp_path, told):
    toml = MISTAKES[told]
    mod = write_mod(tmp_path / "mod", toml)
    report = check(mod)
    (warning,) = [it for it in report.warnings if told in it.message]
    assert (report.errors, warning.line) == ((), toml.count("\n") + 1)
    assert warning.file.endswith("data.toml")
    assert str(warning) in load_battle("field" if FIELD in toml else "hamlet", [mod], {}).warnings


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"weapons.rpg2.spare": 1}, "that weapon is not in it"),
        ({"scenarios.hamlet.minutes": 3}, "Set scenarios.long-shot.minutes"),
        ({"rules.winning.minutes": 3, "scenarios.long-shot.minutes": 9}, "its own time limit"),
        ({"rules.winning.losses": 0.2, "scenarios.long-shot.losses": 0.3}, "own `losses`"),
        ({"rules.conditions.weather.rain.hearing": 1, "scenarios.long-shot.weather": "fog"}, 'its weather is "fog"'),
        ({"rules.missions.raid.enemy": 1}, "only a quick battle"),
        ({"rules.mortars.rounds": 1, "scenarios.long-shot.events": []}, "neither side has a mortar mission"),
    ],
)
def test_a_setting_that_this_battle_does_not_use(settings, told):
    (warning,) = load_battle("long-shot", [], settings).warnings
    assert warning.startswith(f"--set: {next(iter(settings))}: it does nothing in") and told in warning
    assert [str(it) for it in check("long-shot", [], settings).warnings] == [warning]


def test_a_setting_counts_if_an_heir_is_in_the_battle_and_does_not_set_it_itself(tmp_path):
    heir = '[weapons.heir]\nextends = "rpg2"\nspare = 2\n[roles.us-rifleman]\nweapon = "heir"\n'
    sides = 'blue.units = [{ unit = "us-rifleman" }]\nblue.mortars = 0\nred.units = [{ unit = "vc-rifleman" }]'
    mod = write_mod(tmp_path / "mod", heir + FIELD + sides)
    told = [len(load_battle("field", [mod], {f"weapons.rpg2.{key}": 3}).warnings) for key in ("reload", "spare")]
    assert told == [0, 1]


def test_what_an_event_brings_counts_as_in_the_battle(tmp_path):
    events = """
        [roles.caller]
        extends = "us-rifleman"
        radio = true
        [traits.brave]
        name = "Brave"
        [scenarios.field]
        extends = "long-shot"
        [[scenarios.field.events]]
        when = { seconds = { least = 60 } }
        do = [
            { kind = "arrive", side = "blue", unit = "caller", men = [{ traits = ["brave"] }] },
            { kind = "conditions", weather = "fog" },
            { kind = "support", side = "blue", mortars = 1 },
        ]
    """
    settings = {"roles.caller.experience": 1, "rules.conditions.weather.fog.hearing": 2, "rules.mortars.rounds": 2}
    assert load_battle("field", [write_mod(tmp_path / "mod", events)], settings).warnings == ()


def test_a_scenario_file_that_overrides_a_setting_says_so(tmp_path):
    (file := tmp_path / "field.toml").write_text(f"{FIELD}[weapons.m16]\nmagazine = 5\n[rules.luck]\npoints = 1")
    first, second = load_battle(file, [], {"weapons.m16.magazine": 30}).warnings
    assert "weapons.m16.magazine" in first and "field.toml sets it too" in first
    assert "field.toml:7: rules.luck.points" in second


def test_the_lab_and_a_resumed_save_are_warned_too():
    assert all("`luck`" in it.setup.warnings[0] for it in variants_of("hamlet", [], {}, {"rules.luck.points": [1, 2]}))
    (warning,) = about_settings(load_battle("hamlet", [], {}), {"rules.luck.points": 1, "weapons.m16.magazine": 9})
    assert "`luck`" in warning.message


def test_what_comes_with_the_game_and_settings_that_matter_get_no_warning():
    for name in in_order(load_content(["modern"])):
        assert load_battle(name, ["modern"], {"rules.shot.still": 4}).warnings == ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bolt-action", "bolt"), ("pump action", "pump"), ("lever-action", None), ("duble-action", "double-action"),
        ("double_action", "double-action"), ("double", "double-action"), ("selfloading", "self-loading"),
        ("heavy-machine-gun", "machine-gun"), ("sniper-rifle", "rifle"), ("flame-gun", None),
    ],
)  # fmt: skip
def test_a_shared_word_does_not_make_a_name_the_one_that_was_meant(typed, meant):
    names = ["self-loading", "double-action", "bolt", "pump", "rifle", "machine-gun", "submachine-gun"]
    assert nearest(typed, names) == meant
