"""The scenarios that come with the game. Their balance is measured by tools/benchmarks/scenarios.py."""

from functools import cache
from typing import get_args

import pytest

from defilade.battle import Match
from defilade.content.checking import check
from defilade.content.events import Goal
from defilade.content.setups import load_setup
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES
from defilade.sim.interface.events import Fired
from defilade.sim.simulation import ground_of
from field import base

SCENARIOS = ("hamlet", "trail", "firebase", "ridge", "downed-pilot", "ford", "long-shot", "hot-lz")
each = pytest.mark.parametrize("name", SCENARIOS)


@cache
def prepared(name):
    setup = load_setup(name, base())
    return setup, ground_of(setup)


def started(name):
    setup, ground = prepared(name)
    return Match.start(setup, 0, ground=ground)


@each
def test_it_checks_clean(name):
    report = check(name)
    assert (list(report.errors), list(report.warnings)) == ([], [])


@each
def test_it_briefs_both_sides(name):
    scenario = base().scenarios[name]
    assert scenario.place
    assert 100 < len(scenario.description) <= 400
    assert all(0 < len(scenario.force(side).mission) <= 50 for side in SIDES)


@each
def test_it_starts_with_a_platoon_or_less_a_side_and_time_to_give_orders(name):
    match = started(name)
    before = [(man.x, man.y) for man in match.view(None).soldiers]
    events = [event for _ in range(20) for event in match.step()]
    assert all(2 <= match.tally(side).soldiers <= 36 for side in SIDES)
    assert not any(isinstance(event, Fired) for event in events)
    assert [(man.x, man.y) for man in match.view(None).soldiers] != before
    assert match.result is None


@each
def test_a_side_that_has_to_leave_has_an_exit(name):
    setup, _ = prepared(name)
    leaving = {side for side in SIDES if setup.scenario.force(side).goal in ("exit", "rescue")}
    assert {zone.side for zone in setup.map.layout.exits} == leaving


def test_between_them_they_use_every_goal_light_and_weather_and_no_map_twice():
    scenarios = [base().scenarios[name] for name in SCENARIOS]
    goals = {scenario.force(side).goal for scenario in scenarios for side in SIDES}
    assert goals == set(get_args(Goal)) - {"patrol", "raid"}  # those are quick battles
    assert {scenario.light for scenario in scenarios} == set(get_args(Light))
    assert {scenario.weather for scenario in scenarios} == set(get_args(Weather))
    assert len({scenario.map for scenario in scenarios}) == len(scenarios)


def test_between_them_they_carry_every_weapon_and_trap():
    content = base()
    roles = [content.roles[man.profile.role] for name in SCENARIOS for man in started(name).view(None).soldiers]
    bought = {name for name, weapon in content.weapons.items() if weapon.mounted}  # when outfitting
    assert {weapon for role in roles for weapon in (role.weapon, role.sidearm) if weapon} | bought == set(
        content.weapons
    )
    carried = {name for role in roles for name, count in role.explosives.items() if count}
    assert carried == {name for name, explosive in content.explosives.items() if explosive.use != "shell"}
