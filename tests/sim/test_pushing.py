"""A man who pushes pays for one more die."""

import pytest

from defilade import Battle
from defilade.rules.dice import distribution
from defilade.sim.interface.events import Fired, Reported
from defilade.sim.interface.orders import Push, Throw
from defilade.sim.simulation import Simulation
from field import PLAIN_SIGHT, TOUGH, dummy, field, man, of

STEADY = PLAIN_SIGHT | {
    "rules.will.recovery": 0,
    "rules.will.wound": 0,
    "rules.damage.least": 0,
    "ammunition.556.damage": "-20",
}


def duel(settings=STEADY, **keys):
    return field(
        blue=[man(10, 20, **keys)], red=[dummy(110, 20)], on=["pushing", "will", "grenades"], settings=settings
    )


def test_the_card_has_the_exact_odds_of_the_extra_die_and_shots_are_rolled_on_them():
    battle = duel(STEADY | TOUGH | {"rules.pushing.will": 0}).do(Push(men=(0,)))
    battle.first(Fired)
    odds = battle.odds(0, 1).odds
    assert dict(odds.terms)["Pushing: 1d6"] == 3.5
    table = distribution("3d10+1d8+1d6", "6d6")  # careful aim makes 100 m trivial
    assert odds.hit == pytest.approx(table.at_least(round(table.mean - sum(value for _, value in odds.terms))))
    shots = of(Fired, battle.run(600))
    assert {shot.chance for shot in shots} == {odds.hit} and len(shots) > 100
    assert sum(shot.hit for shot in shots) / len(shots) == pytest.approx(odds.hit, abs=0.1)


def test_he_pays_in_will_until_he_would_break_then_in_stamina_and_then_stops():
    battle = duel().do(Push(men=(0,)))
    will, rules = battle[0].will, battle.rules
    battle.first(Fired)
    assert 100 * (will - battle[0].will) == pytest.approx(rules.pushing.will) and dict(battle[0].gauges)["STA"] == 1
    battle.until(lambda: dict(battle[0].gauges)["STA"] < 1, 600)
    assert 0 <= 100 * battle[0].will - rules.will.broken + 1e-9 < rules.pushing.will and battle[0].morale == "shaken"
    assert battle[0].pushing and battle[0].badges[0].effect.endswith("stamina")
    assert battle.first(Reported, 600, what="is-spent")
    assert not battle[0].pushing and dict(battle[0].gauges) == {"HP": 1, "STA": 0}


def test_other_checks_cost_him_too_until_he_is_told_to_ease_off():
    battle = duel(fire="hold", explosives={"smoke": 2}).do(Push(men=(0,)))
    wills = [battle[0].will]
    for _ in range(2):
        battle.do(Throw(men=(0,), explosive="smoke", at=(25, 20))).first(Reported, news="threw")
        wills.append(battle.do(Push(men=(0,), on=False))[0].will)
    assert wills[0] > wills[1] == wills[2]


def test_it_is_kept_in_a_save():
    battle = duel().do(Push(men=(0,)))
    assert [it.pushing for it in Simulation.restore(battle.sim.setup, battle.sim.snapshot()).view(None).soldiers] == [
        True,
        False,
    ]


def test_the_ai_pushes_in_a_whole_battle_and_eases_off():
    battle, pushed, eased = Battle.start("hamlet", seed=1, ai={"blue": "veteran"}), set(), set()
    while not battle.result:
        battle.step()
        for soldier in battle.view().soldiers if battle.tick % 8 == 0 else ():
            pushed |= {soldier.id} if soldier.pushing else set()
            eased |= pushed & {soldier.id} if soldier.status == "fit" and not soldier.pushing else set()
    assert pushed and eased
