"""Mortars, tripods, hot barrels, pellets, clips, cycle times and launchers on rifles."""

from collections import Counter
from itertools import pairwise

import pytest

from defilade.sim.interface.events import Exploded, Fired, Wounded
from defilade.sim.interface.orders import Fire, Move, Suppress
from defilade.sim.simulation import Simulation
from defilade.terrain.ground import distance
from field import NO_HITS, PLAIN_SIGHT, SURE_SHOT, TOUGH, dummy, field, man, of

UNHURT = PLAIN_SIGHT | TOUGH
LAUNCHER = {"weapons.m16.launcher": "m79", "weapons.m79.spare": 2}


def badges(battle, number=0):
    return [badge.name for badge in battle[number].badges]


def mortar(*friends, patches=(), **keys):
    """Rock stands between the tube and the mark."""
    gunner = man(10, 20, weapon="m2-mortar", skills={"launchers": "skilled"}, fire="hold")
    land = {"size": (260, 60), "patches": [("rock", 30, 0, 4, 60), *patches]}
    keys = {"on": ["grenades"], "settings": UNHURT} | keys
    return field(blue=[gunner, *friends], red=[dummy(200, 20)], **land, **keys)


def test_a_mortar_sets_up_and_its_round_comes_over_the_rock_after_its_time_of_flight():
    battle = mortar().do(Suppress(men=(0,), at=(200, 20)))
    weapon, shot = battle.sim.setup.content.weapons["m2-mortar"], battle.first(Fired)
    assert shot.tick >= weapon.setup + battle.rules.indirect.lay
    assert [thing.kind for thing in battle.view("blue").things] == ["mortars"]
    assert not battle.view("red").things
    burst = battle.first(Exploded)
    assert burst.tick - shot.tick == weapon.flight
    assert distance(burst.at, (200, 20)) < 50
    assert of(Wounded, battle.run(90), man=1)


def test_a_mortar_does_not_fire_too_close_near_friends_or_from_under_a_roof():
    assert mortar().order(Suppress(men=(0,), at=(50, 20))) == ["Too close for his weapon"]
    for battle, why in ((mortar(dummy(190, 20)), "friends"), (mortar(patches=[("hut", 0, 6, 28, 30)]), "roof")):
        assert not of(Fired, battle.do(Suppress(men=(0,), at=(200, 20))).run(40))
        assert why in battle[0].doing


def test_a_mortar_rolls_the_odds_that_are_shown_and_they_rise_as_it_is_corrected():
    battle = mortar(dummy(100, 40))
    battle.until(lambda: battle.spotted(2))
    journal, shown = battle.sim.keep_journal(), []
    battle.do(Fire(men=(0,), target=2))
    for _ in range(300):
        before = battle.odds(0, 2).odds.hit
        if of(Fired, battle.sim.step(), shooter=0):
            shown.append(before)
    rolled = [entry.chance for entry in journal.of(0) if entry.title == "Launch"]
    assert len(shown) > 5
    assert sorted(rolled) == shown
    assert shown[-1] > shown[0]
    assert "Corrected" in battle.terms(0, 2)


def tripod(**keys):
    settings = UNHURT | NO_HITS | {"weapons.m60.tripod": True, "weapons.m60.setup": "10 s"}
    return field(blue=[man(10, 20, weapon="m60", **keys)], red=[dummy(100, 20)], settings=settings)


def test_a_tripod_is_set_up_before_it_fires_and_packed_before_it_moves():
    battle = tripod().do(Suppress(men=(0,), at=(100, 20)))
    assert badges(battle) == ["Packed"]
    assert battle.odds(0, 1).notes == ("Has to set up first: about 10 s",)
    assert battle.terms(0, 1)["Tripod"] == battle.rules.handling.tripod
    assert battle.first(Fired).tick > 40
    assert badges(battle) == ["Set up"]
    start = battle.at(0)
    battle.do(Move(men=(0,), to=(40, 20))).run(4.5)
    assert (battle.at(0), battle[0].doing[:7]) == (start, "Packing")
    battle.run(4)
    assert battle.at(0) != start
    assert badges(battle) == ["Packed"]


def test_a_gunner_with_nothing_to_do_sets_up():
    battle = tripod(fire="hold")
    battle.run(11)
    assert badges(battle) == ["Set up"]


def test_a_friend_who_masks_a_gun_that_is_set_up_steps_aside():
    blue = [man(10, 20, weapon="dshk"), man(20, 20, fire="hold", stance="standing")]
    battle = field(blue=blue, red=[dummy(100, 20)], settings=UNHURT, scenario={"defender": "blue"})
    start = battle.at(0)
    assert battle.first(Fired, 12, shooter=0)  # sooner than he could have set up
    assert battle.at(0) == start
    assert abs(battle.at(1)[1] - 20) > 2


def gun(weapon, metres=90, on=(), settings=None, **keys):
    settings = UNHURT | (settings or NO_HITS) | {f"weapons.{weapon}.{key}": value for key, value in keys.items()}
    return field(blue=[man(10, 20, weapon=weapon)], red=[dummy(10 + metres, 20)], settings=settings, on=on)


def suppressing(*arguments, **keys):
    return gun(*arguments, **keys).do(Suppress(men=(0,), at=(45, 5)))


def test_a_barrel_grows_hot_and_is_changed():
    battle = suppressing("m60", barrel_change=40)
    battle.until(lambda: "Hot barrel" in badges(battle))
    assert battle.terms(0, 1)["Hot barrel"] == battle.rules.handling.hot_shot
    battle.until(lambda: battle[0].doing.startswith("Changing the barrel"))
    assert 40 <= battle[0].fired <= 48
    assert not of(Fired, battle.run(7.5))
    assert battle.first(Fired)
    assert not badges(battle)


@pytest.mark.parametrize(("rate", "rounds"), [("600 rpm", [2, 3, 2, 1]), ("1200 rpm", [5, 3]), (2, [2, 2, 2, 2])])
def test_a_burst_keeps_its_rate(rate, rounds):
    ticks = Counter(shot.tick for shot in of(Fired, suppressing("m60", rate=rate).run(10)))
    assert list(ticks.values())[: len(rounds)] == rounds


@pytest.mark.parametrize(("metres", "pellets"), [(18, 9), (45, 2)])
def test_fewer_pellets_strike_further_off(metres, pellets):
    battle = gun("shotgun", metres, settings=SURE_SHOT, pellets=9)
    assert battle.odds(0, 1).notes == (f"A hit puts {pellets} of 9 pellets in him",)
    assert ("Spread of pellets" in battle.terms(0, 1)) == (pellets < 9)
    assert len(of(Wounded, battle.until(lambda: battle[0].fired))) == pellets


@pytest.mark.parametrize(("clip", "loaded"), [(None, 10), ("en-bloc", 10), ("stripper", 5), ("loose", 1)])
def test_a_clip_takes_its_share_of_the_time_to_reload(clip, loaded):
    battle = suppressing("sks", clip=clip, reload=40)
    battle.until(lambda: battle[0].action == "reload")
    began = battle.tick
    battle.until(lambda: battle[0].rounds)
    assert (battle[0].rounds, battle.tick - began) == (loaded, 4 * loaded)


@pytest.mark.parametrize(("clip", "rounds"), [(None, 10), ("en-bloc", 2), ("stripper", 7), ("loose", 10)])
def test_in_a_lull_he_loads_what_fits(clip, rounds):
    battle = suppressing("sks", clip=clip)
    battle.until(lambda: battle[0].rounds == 2)
    battle.do(Move(men=(0,), to=battle.at(0), exact=True)).run(30)
    assert battle[0].rounds == rounds


def test_a_weapon_has_a_cycle_time_of_its_own():
    def gap(cycle):
        shots = of(Fired, suppressing("mosin", on=["personality"], cycle=cycle).run(20))
        return min(after.tick - before.tick for before, after in pairwise(shots))

    assert gap("3 s") - gap(0) == 12


def test_a_launcher_on_a_rifle_is_fired_between_bullets_at_the_odds_shown_until_it_is_empty():
    battle = field(blue=[man(10, 20, fire="hold")], red=[dummy(100, 20)], on=["grenades"], settings=UNHURT | LAUNCHER)
    battle.until(lambda: battle.spotted(1))
    journal = battle.sim.keep_journal()
    battle.do(Fire(men=(0,), target=1)).until(lambda: battle[0].doing.startswith("Aiming his M79"))
    shown = battle.odds(0, 1).odds.hit
    events = battle.run(3)
    assert [entry.chance for entry in journal.of(0) if entry.title == "Launch"] == [shown]
    assert battle[0].badges[0].effect == "2 left"
    weapons = [shot.weapon for shot in of(Fired, events + battle.run(90))]
    assert weapons.count("m79") == 3
    assert weapons[:2] == ["m79", "m16"]
    assert not badges(battle)


def test_a_save_on_every_tick_changes_nothing():
    blue = [man(10, 20, weapon="m2-mortar"), man(100, 10, weapon="dshk"), man(100, 50)]
    keys = {"size": (260, 60), "preset": "full", "settings": UNHURT | LAUNCHER}
    battle = field(blue=blue, red=[dummy(200, 20), dummy(203, 20)], **keys)
    copy, used = Simulation.restore(battle.sim.setup, battle.sim.snapshot(), battle.ground), set()
    for events in battle.ticks(45):
        used |= {shot.weapon for shot in of(Fired, events)}
        copy.step()
        copy = Simulation.restore(copy.setup, copy.snapshot(), battle.ground)
    assert used == {"m2-mortar", "dshk", "m16", "m79"}
    assert copy.hash() == battle.sim.hash()
