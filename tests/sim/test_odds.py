"""What the player is shown is what happens."""

from math import sqrt

import pytest

from defilade.sim.interface.events import Fired, Wounded
from defilade.sim.interface.orders import Fire, Patrol, StandingOrders
from field import PLAIN_SIGHT, TOUGH, dummy, field, man, of

RANGE = PLAIN_SIGHT | TOUGH | {f"weapons.{gun}.magazine": 5000 for gun in ("m16", "m21", "m60")}
WALL = [("wall", 68, 0, 2, 40)]
LIMBS = ("upper-arm", "lower-arm", "thigh", "lower-leg")
CASES = {
    "in the open": {"blue": [man(10, 21)], "red": [dummy(50, 21)]},
    "in bursts": {"blue": [man(10, 21, level="unskilled")], "red": [dummy(30, 21)]},
    "lying down": {"blue": [man(10, 21)], "red": [dummy(70, 21, stance="prone")]},
    "over a wall": {"blue": [man(10, 21)], "red": [dummy(70.3, 21)], "patches": WALL, "on": ["penetration"]},
    "through a scope": {"blue": [man(5, 21, weapon="m21", level="expert")], "red": [dummy(290, 21)], "size": (300, 40)},
    "by a machine gun": {"blue": [man(10, 21, weapon="m60")], "red": [dummy(90, 21)], "on": ["strength"]},
    "at night": {"blue": [man(10, 21)], "red": [dummy(50, 21)], "on": ["conditions"], "scenario": {"light": "night"}},
}


def assert_fair(fired):
    expected = sum(shot.chance for shot in fired)
    error = sqrt(sum(shot.chance * (1 - shot.chance) for shot in fired))
    assert expected > 30
    assert abs(sum(shot.hit for shot in fired) - expected) < 4 * error


@pytest.mark.parametrize("case", CASES)
def test_each_shot_has_the_odds_that_were_shown_and_hits_that_often(case):
    battle = field(**CASES[case], settings=RANGE)
    fired, wounds = [], []
    battle.until(lambda: battle[0].action == "aim")
    while len(fired) < 400:
        shown = battle.sim.queries("blue").odds(0, 1)
        events = battle.sim.step()
        if rounds := of(Fired, events):
            assert rounds[0].chance == shown.odds.hit
        assert all(wound.part in shown.showing for wound in of(Wounded, events, how="aimed"))
        fired, wounds = fired + rounds, wounds + of(Wounded, events, how="aimed")
        assert battle.tick < 20_000 and not battle.sim.result
    assert_fair(fired)
    assert len(wounds) == sum(shot.hit for shot in fired)


def test_shots_at_a_walking_man_hit_as_often_as_their_odds():
    battle = field(blue=[man(10, 20)], red=[dummy(60, 4)], settings=RANGE | {"rules.initiative.close": 1})
    battle.do(Patrol(men=(1,), to=(60, 36))).do(StandingOrders(men=(0,), shots="snap"))
    assert_fair(of(Fired, battle.run(900)))


def test_criticals_come_as_often_as_shown():
    settings = PLAIN_SIGHT | {"rules.bodies.stamina.extra": "500", "rules.initiative.danger": 0}
    settings |= {f"rules.damage.parts.{side}-{limb}.vital": True for side in ("left", "right") for limb in LIMBS}
    start = field(blue=[man(10, 20, level="expert")], red=[dummy(50, 20)], settings=settings)
    start.run(2)
    shown, count = start.odds(0, 1).odds.critical, 150
    felled = sum(bool(battle.first(Fired)) and battle[1].status != "fit" for battle in start.seeds(count))
    assert abs(felled - shown * count) < 4 * sqrt(count * shown * (1 - shown))


@pytest.mark.parametrize("case", CASES)
def test_the_terms_on_the_card_add_up_to_the_odds(case):
    battle = field(**CASES[case], settings=RANGE)
    battle.run(1)
    odds = battle.odds(0, 1).odds
    margin = sum(term.value for term in odds.terms)
    assert all(term.name for term in odds.terms)
    assert (odds.hit > 0.5 + 1e-9) == (margin > -0.5)


def test_asking_changes_nothing():
    start = field(blue=[man(10, 21)], red=[man(70.3, 21)], patches=WALL, preset="full", settings=TOUGH)
    quiet, asked = start.again(1), start.again(1)
    for _ in zip(quiet.ticks(30), asked.ticks(30), strict=True):
        queries = asked.sim.queries("blue")
        queries.odds(0, 1), queries.found_at(0), queries.preview(Patrol(men=(0,), to=(30, 30))), asked.view("red")
    assert asked.sim.hash() == quiet.sim.hash()


def test_a_shot_that_cannot_be_taken_says_why():
    battle = field(
        blue=[dummy(10, 5, weapon="m1911"), dummy(60, 35)], red=[dummy(100, 35)], patches=[("hut", 76, 30, 2, 10)],
        settings=PLAIN_SIGHT | {"terrain.hut.opening": [0, 0]},
    )  # fmt: skip
    battle.run(2)
    assert (battle.odds(0, 2).why, battle.odds(1, 2).why) == ("Out of range", "No line of fire: hut")
    assert battle.order(Fire(men=(0, 1), target=2)) == ["Out of range"]  # the other will look for a position
