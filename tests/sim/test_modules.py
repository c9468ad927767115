"""Each module has its effect in a battle when it is on, and none when it is off."""

from typing import get_args

import pytest

from defilade.battle import Match
from defilade.content.setups import load_setup
from defilade.rules.ruleset import Module, Preset
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from defilade.sim.interface.orders import CallHelicopter, CallMortars, DemandSurrender, Move, Push, Suppress, Throw
from field import BLIND, NO_HITS, PLAIN_SIGHT, SURE_SHOT, TOUGH, content, dummy, field, man, of, team

FAR = [dummy(110, 20)]


def suppression(**on):
    battle = field(blue=[man(10, 20, weapon="m60")], red=[dummy(50, 20)], settings=NO_HITS | BLIND, **on)
    battle.do(Suppress(men=(0,), at=(50, 20)))
    return bool(battle.first(Reported, news="pinned"))


def will(**on):
    battle = field(blue=[dummy(10, 20), dummy(10, 24)], red=FAR, settings={"rules.will.loss": 100}, **on)
    battle.knock_down(1)
    return battle[0].morale == "broken"


def fatigue(**on):
    battle = field(blue=[dummy(5, 20)], red=FAR, **on).do(Move(men=(0,), to=(90, 20), pace="run"))
    battle.run(1)
    start = battle[0].x
    battle.run(8)
    middle = battle[0].x
    battle.run(8)
    return battle[0].fatigue > 0 or battle[0].x - middle < middle - start - 0.01


def wounds(**on):
    battle = field(blue=[dummy(10, 20)], red=FAR, **on)
    battle.knock_down(0)
    health = battle[0].gauges[0][1]
    battle.run(10)
    return battle[0].gauges[0][1] < health or battle[0].bleeding


def armour(**on):
    battle = field(blue=[dummy(10, 20), dummy(10, 30, armour=["flakvest"])], red=FAR, **on)
    battle.wound(0, "chest", 8), battle.wound(1, "chest", 8)
    bare, vested = (wound.damage for wound in of(Wounded, battle.view().events))
    return vested < bare


def penetration(**on):
    settings = PLAIN_SIGHT | TOUGH
    battle = field(
        blue=[man(10, 21)], red=[dummy(50.3, 21)], patches=[("fence", 48, 0, 2, 40)], settings=settings, **on
    )
    return bool(battle.first(Wounded, 200, how="through cover"))


def personality(**on):
    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=TOUGH | {"weapons.m16.jam": 0.5}, **on)
    return bool(battle.first(Reported, news="jam"))


def strength(**on):
    battle = field(blue=[man(10, 20, weapon="m14", strength=4)], red=FAR, **on)
    return "Too weak for it" in battle.terms(0, 1)


def teamwork(**on):
    def reloading(*crew):
        settings = TOUGH | {"weapons.m60.magazine": 2, "rules.teamwork.reach": 10}
        battle = field(
            blue=[team("Gun", 10, 20, man(weapon="m60"), *crew)], red=[dummy(60, 20)], settings=settings, **on
        )
        battle.until(lambda: battle[0].action == "reload")
        began = battle.tick
        battle.until(lambda: battle[0].rounds)
        return battle.tick - began

    return reloading(dummy()) < reloading()


def grenades(**on):
    battle = field(blue=[dummy(10, 20, explosives={"frag": 1})], red=FAR, **on)
    battle.order(Throw(men=(0,), explosive="frag", at=(38, 20)))
    return bool(battle.first(Exploded, 15))


def melee(**on):
    return bool(field(blue=[man(20, 20)], red=[man(21, 20)], settings=TOUGH, **on).first(Wounded, how="melee"))


def command(**on):
    battle = field(blue=[dummy(5, 20), dummy(95, 20)], red=FAR, **on)
    battle.do(Move(men=(1,), to=(80, 20), pace="run"))
    return battle[1].order is None


def conditions(**on):
    battle = field(blue=[dummy(5, 20)], red=[dummy(110, 20)], scenario={"light": "night", "weather": "fog"}, **on)
    battle.run(40)
    return not battle.spotted(1)


def subduing(on=(), off=()):
    settings = PLAIN_SIGHT | {"rules.will.shaken": 100, "rules.subduing.demand": 10, "rules.will.die": 1}
    battle = field(blue=[dummy(10, 20)], red=[dummy(24, 20)], settings=settings, on=[*on, "will"], off=off)
    battle.wound(1, "left-thigh", 1)
    battle.run(2)
    battle.order(DemandSurrender(men=(0,), target=1))
    battle.run(10)
    return battle[1].status == "surrendered"


def adrenaline(**on):
    battle = field(blue=[dummy(10, 20)], red=FAR, settings=PLAIN_SIGHT, **on)
    battle.run(3)
    rushed = "Adrenaline" in battle.terms(0, 1)
    battle.run(battle.rules.adrenaline.seconds + 2)
    return rushed and "Adrenaline" not in battle.terms(0, 1)


def backgrounds(**on):
    def found_at(background):
        battle = field(blue=[dummy(10, 20)], red=FAR, ground="paddy", background=background, **on)
        return battle.sim.queries("blue").found_at(0)

    return found_at("farmer") < found_at("student")


def traits(**on):
    battle = field(blue=[dummy(5, 10), dummy(5, 30, traits=["scout"])], red=FAR, settings=BLIND, **on)
    battle.do(Move(men=(0,), to=(90, 10), exact=True)).do(Move(men=(1,), to=(90, 30), exact=True)).run(20)
    return battle[1].x > battle[0].x + 2


def tracks(**on):
    tracker = dummy(5, 20, skills={"fieldcraft.tracking": "legendary"})
    battle = field(blue=[tracker], red=[dummy(30, 20)], ground="mud", settings=BLIND, **on)
    battle.do(Move(men=(1,), to=(110, 20), pace="run")).do(Move(men=(0,), to=(80, 20)))
    news = battle.first(Reported, 80, news="tracks")
    return bool(news) and "east" in news.text


def mortars(**on):
    battle = field(blue=[dummy(10, 20, radio=True)], red=FAR, mortars=1, settings=SURE_SHOT, **on)
    battle.order(CallMortars(men=(0,), at=(90, 20)))
    return len(of(Exploded, battle.run(120))) == 1 + battle.rules.mortars.rounds


def pushing(**on):
    battle = field(blue=[dummy(10, 20)], red=FAR, **on)
    usual = battle.odds(0, 1).odds.hit
    battle.order(Push(men=(0,)))
    return battle.odds(0, 1).odds.hit > usual


def aircraft(**on):
    force = {"helicopters": {"gun-run": 1}}
    battle = field(blue=[dummy(10, 20, radio=True)], red=FAR, force=force, settings=BLIND, **on)
    battle.order(CallHelicopter(men=(0,), at=(90, 20), mission="gun-run"))
    return any(thing.kind == "helicopter" for _ in battle.ticks(90) for thing in battle.view("blue").things)


def luck(**on):
    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], **on)
    return bool(of(Reported, battle.until(lambda: battle[1].status != "fit"), news="luck"))


@pytest.mark.parametrize("module", get_args(Module))
def test_a_module_acts_when_it_is_on_and_not_when_it_is_off(module):
    acts = globals()[module]
    assert acts(on=[module])
    assert not acts(off=[module])


def test_a_switch_overrides_the_preset_either_way():
    assert not content(preset="full", off=["will"]).rules.on.will
    assert content(preset="core", on=["will"]).rules.on.will


@pytest.mark.parametrize("preset", get_args(Preset))
def test_each_preset_plays_the_hamlet_to_the_end(preset):
    match = Match.start(load_setup("hamlet", content(preset=preset)), 1, {"blue": "rush", "red": "hold"})
    events = [event for _ in range(match.view(None).time_limit) for event in match.step()]
    assert match.result
    assert of(Fired, events) and of(Wounded, events)
