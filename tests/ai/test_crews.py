"""Weapon mechanisms and minefields in whole battles, with the AI on both sides."""

from functools import cache

import pytest

from defilade.battle import Match
from defilade.content.battlemap import Layout, Objective, Placement, Zone
from defilade.content.catalogue import Setup
from defilade.content.loading import with_settings
from defilade.content.outfit import Outfit
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.sim.interface.events import Exploded, Fired, Reported
from defilade.terrain.ground import distance
from field import base, battle_map, of


def setup(blue=("us-squad",), red=("vc-squad",), settings=None, traps=()):
    """Blue attacks a trench across open ground."""

    def force(units):
        return Force(faction=units[0][:2], units=tuple(Deployment(unit=unit) for unit in units))

    layout = Layout(
        zones=(Zone(side="blue", x=4, y=30, width=20, height=60), Zone(side="red", x=200, y=30, width=70, height=60)),
        objectives=(Objective(x=200, y=45, width=30, height=30, side="red"),),
        traps=traps,
    )
    patches = [("trench", 210, 40, 2, 40), ("jungle", 0, 0, 26, 120), ("dike", 90, 10, 2, 100)]
    land = battle_map(size=(280, 120), ground="grass", patches=patches, layout=layout)
    scenario = Scenario(name="Test", map="", blue=force(blue), red=force(red), defender="red", minutes=8)
    return Setup(with_settings(base(), settings or {}), scenario, land)


def fought(setup, seed=0):
    match, events, doings = Match.start(setup, seed), [], []
    while match.result is None:
        events += match.step()
        if match.view(None).tick % 4 == 0:
            doings += [(man.weapon, man.doing) for man in match.view(None).soldiers]
    return match, events, doings


@cache
def with_crews():
    return fought(setup(("us-squad", "us-squad", "us-mortar-team"), ("vc-squad", "vc-hmg-team", "vc-mortar-team")))


@pytest.mark.parametrize("weapon", ["m2-mortar", "type31-mortar"])
def test_a_mortar_stays_back_and_shells_the_enemy(weapon):
    _, events, _ = with_crews()
    shots = of(Fired, events, weapon=weapon)
    assert len(shots) >= 3
    assert all(shot.start[0] < 40 or shot.start[0] > 195 for shot in shots)
    assert all(distance(shot.start, shot.end) >= 70 for shot in shots)
    assert len(of(Exploded, events, explosive="60mm")) >= 3


def test_a_tripod_gun_is_sited_and_left_set_up():
    shots = of(Fired, with_crews()[1], weapon="dshk")
    assert len(shots) >= 8
    assert all(distance(shot.start, shots[0].start) < 2 for shot in shots)


def test_an_attacker_brings_his_tripod_gun_up_to_fire():
    _, events, _ = fought(setup(("vc-squad", "vc-squad", "vc-hmg-team"), ("us-squad",)))
    assert len(of(Fired, events, weapon="dshk")) > 20


def test_a_side_with_nothing_but_a_crew_is_still_given_a_part_in_the_attack():
    match = Match.start(setup(("us-mortar-team",)))
    for _ in range(40):
        match.step()
    assert len(match.bots["blue"].plan.tasks) == 1


def test_launchers_are_fired_and_barrels_changed():
    settings = {"weapons.ak47.launcher": "m79", "weapons.m60.barrel_change": 30, "weapons.rpd.barrel_change": 30}
    _, events, doings = fought(setup(settings=settings))
    assert of(Fired, events, side="red", weapon="m79")
    assert any(doing.startswith("Changing the barrel") for _, doing in doings)


@cache
def plain():
    return fought(setup())[0].hash()


@pytest.mark.parametrize("change", [{"pellets": 4}, {"clip": "loose"}, {"cycle": "2 s"}], ids=str)
def test_a_mechanism_changes_a_battle(change):
    settings = {f"weapons.{name}.{key}": value for name in ("m16", "ak47") for key, value in change.items()}
    assert fought(setup(settings=settings))[0].hash() != plain()


def test_the_attacker_meets_a_minefield_one_mine_at_a_time():
    mines = tuple(Placement(side="red", id="tripwire", at=(x, y)) for x in (40, 46, 52) for y in range(2, 120, 4))
    match, events, _ = fought(setup(traps=mines))
    met = of(Reported, events, side="blue", news="trap")
    known = [thing for thing in match.view("blue").things if thing.kind == "trap" and thing.side == "red"]
    assert met
    assert len(known) <= len(met) < len(mines)


@pytest.mark.parametrize(("side", "weapons"), [("blue", {"m2-mortar"}), ("red", {"type31-mortar", "dshk"})])
def test_each_side_can_buy_its_own_crew_weapons(side, weapons):
    assert {name for name in Outfit(setup(), side).weapons if base().weapons[name].mounted} == weapons
