"""A guard stays beside his ward, and takes some of the hits on him."""

from defilade import Battle
from defilade.sim.interface.events import Reported, Wounded
from defilade.sim.interface.orders import Fire, Guard, Move
from defilade.terrain.ground import distance
from field import BLIND, PLAIN_SIGHT, SURE_SHOT, TOUGH, dummy, field, man, of


def test_he_goes_to_his_ward_and_keeps_up_with_him():
    battle = field(blue=[man(10, 10), man(20, 30), man(5, 5)], red=[dummy(115, 20)], settings=BLIND)
    battle.do(Guard(men=(0, 2), ward=1)).run(15)
    assert distance(battle.at(0), battle.at(1)) <= battle.rules.guard.reach and battle[2].order is None
    assert battle[0].doing.startswith("Guarding") and [badge.icon for badge in battle[0].badges] == ["shield"]
    battle.do(Move(men=(1,), to=(70, 10), exact=True))
    assert max(distance(battle.at(0), battle.at(1)) for _ in battle.ticks(50)) < 3 * battle.rules.guard.reach
    assert battle[1].x > 65 and distance(battle.at(0), battle.at(1)) <= battle.rules.guard.reach


def test_he_takes_about_the_share_of_hits_that_the_rules_give():
    settings = PLAIN_SIGHT | SURE_SHOT | TOUGH | {"rules.guard.chance": 0.3, "weapons.m16.magazine": 500}
    battle = field(blue=[dummy(18, 22), dummy(20, 20)], red=[man(60, 20, fire="hold")], settings=settings)
    battle.do(Guard(men=(0,), ward=1)).run(5)
    events = battle.do(Fire(men=(2,), target=1)).run(240)
    hits, taken = of(Wounded, events, how="aimed"), of(Wounded, events, how="aimed", man=0)
    assert len(hits) > 100 and 0.2 < len(taken) / len(hits) < 0.4
    assert len(of(Reported, events, what="shields", man=0, other=1)) == len(taken)


def test_two_who_guard_each_other_do_not_pass_a_hit_back():
    battle = field(
        blue=[dummy(20, 21), dummy(20, 20)], red=[dummy(115, 20)], settings=BLIND | {"rules.guard.chance": 1}
    )
    battle.do(Guard(men=(0,), ward=1)).do(Guard(men=(1,), ward=0)).run(2)
    battle.wound(1, "left-thigh", 4)
    assert battle[0].gauges != battle[1].gauges and all(share == 1 for _, share in battle[1].gauges)


def test_he_says_so_when_his_ward_dies_and_will_not_guard_the_dead_or_the_enemy():
    battle = field(
        blue=[dummy(10, 20), dummy(20, 20)], red=[dummy(115, 20)], settings=BLIND | {"rules.guard.chance": 0}
    )
    battle.do(Guard(men=(0,), ward=1)).run(8)
    battle.wound(1, "head", 99)
    assert battle.first(Reported, 5, what="stops-guarding") and battle[0].order is None
    assert battle.order(Guard(men=(0,), ward=1)) == ["He is dead"]
    assert battle.order(Guard(men=(0,), ward=2)) == ["He is not one of yours"]
    assert battle.order(Guard(men=(0,), ward=0)) == ["He cannot guard himself"]


def test_the_ai_guards_the_man_that_it_has_rescued():
    def guarded(seed):
        battle = Battle.start("downed-pilot", seed=seed)
        while not battle.result:
            battle.step()
            men = battle.view().soldiers if battle.tick % 20 == 0 else ()
            if any(isinstance(it.order, Guard) and men[it.order.ward].profile.role == "us-pilot" for it in men):
                return True
        return False

    assert any(map(guarded, range(4)))
