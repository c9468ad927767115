"""A mod that changes a scenario's map or forces is not broken by the events and lifts written for the old ones."""

import pytest

from content.samples import saved, tmx, write_mod
from defilade.content.checking import check
from defilade.content.loading import load_content, with_settings
from defilade.content.setups import load_setup
from defilade.sim.scripts import script_mistakes
from defilade.sim.simulation import Simulation

WITH_EVENTS = ["hamlet", "trail", "firebase", "ridge", "downed-pilot", "ford", "long-shot", "hot-lz"]
STORY = """
[scenarios.story]
extends = "hamlet"
blue.units = [{ unit = "us-squad", name = "First", men = [{ name = "Hale" }] }]
events = [{ %s }]
[scenarios.sequel]
extends = "story"
blue.units = [{ unit = "us-rifle-team", %s }]
"""
ABOUT_HALE = 'when = { man = "Hale", status = "down" }, do = [{ kind = "say", text = "Medic!" }]'
TO_FIRST = 'do = [{ kind = "order", side = "blue", order = { kind = "hide", unit = "First" } }]'


def with_small_map(tmp_path, data):
    mod = write_mod(tmp_path / "a", data)
    saved(mod, tmx(width=32, height=32))
    return mod


@pytest.mark.parametrize("name", WITH_EVENTS)
@pytest.mark.parametrize("heir", [True, False], ids=["heir", "patch"])
def test_a_shipped_scenario_starts_on_another_map(tmp_path, name, heir):
    data = f'[scenarios.mine]\nextends = "{name}"' if heir else f"[scenarios.{name}]"
    content = load_content([with_small_map(tmp_path, f'{data}\nmap = "map.tmx"')])
    setup = load_setup("mine" if heir else name, content)
    assert not setup.scenario.events
    assert bool(content.scenarios[name].events) == heir
    Simulation.start(setup, 0)


def test_another_faction_has_none_of_the_old_ones_helicopters():
    scenario = with_settings(load_content(), {"scenarios.hot-lz.blue.faction": "vc"}).scenarios["hot-lz"]
    assert (scenario.events, scenario.blue.lifts, scenario.blue.helicopters) == ((), (), {})
    assert not scenario.blue.wingman
    scenario = load_content((), {"scenarios.hot-lz.red.faction": "vc"}).scenarios["hot-lz"]
    assert (len(scenario.blue.lifts), scenario.blue.wingman) == (2, True)


@pytest.mark.parametrize(
    "change", [{"light": "night"}, {"blue.faction": "us"}, {"blue.units": [{"unit": "us-platoon"}]}], ids=str
)
def test_events_that_still_fit_are_kept(change):
    content = load_content((), {f"scenarios.downed-pilot.{key}": value for key, value in change.items()})
    assert len(content.scenarios["downed-pilot"].events) == 2


@pytest.mark.parametrize(
    ("event", "unit", "kept"),
    [
        (ABOUT_HALE, 'name = "First"', False),
        (ABOUT_HALE, 'men = [{ name = "hale" }]', True),
        (TO_FIRST, 'name = "Second"', False),
        (TO_FIRST, 'name = "first"', True),
    ],
)
def test_events_go_with_the_man_or_the_unit_that_they_name(tmp_path, event, unit, kept):
    setup = load_setup("sequel", load_content([write_mod(tmp_path / "a", STORY % (event, unit))]))
    assert bool(setup.scenario.events) == kept
    Simulation.start(setup, 0)


def test_a_mods_own_events_stay_whichever_of_its_files_gives_the_map(tmp_path):
    mod = with_small_map(tmp_path, 'scenarios.hamlet.events = [{ do = [{ kind = "say", text = "Mine" }] }]')
    saved(mod, 'scenarios.hamlet.map = "map.tmx"', "later.toml")
    assert [event.do[0].text for event in load_content([mod]).scenarios["hamlet"].events] == ["Mine"]


def test_a_wrong_event_is_blamed_on_its_own_line_though_there_is_a_script(tmp_path):
    data = """[scenarios.hamlet]
red.script = [{ order = { kind = "hide", unit = "Squad" } }]
events = [{ do = [{ kind = "say", text = "Here", at = [9000, 9000] }] }]
"""
    (error,) = check(write_mod(tmp_path / "a", data), lints=[script_mistakes]).errors
    assert (error.line, error.message.partition(":")[0]) == (3, "scenarios.hamlet.events[0].do[0]")
