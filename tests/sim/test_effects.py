"""The finer points of the modules, with the module on."""

from statistics import mean

import pytest

from defilade.content.battlemap import Placement
from defilade.sim.interface import orders as o
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from field import BLIND, NO_HITS, PLAIN_SIGHT, TOUGH, dummy, field, man, of, team

FAR = [dummy(115, 38)]
NO_PAIN = {"rules.bodies.stamina.extra": "40", "rules.bodies.stamina.pain": 100000}


def test_lying_flat_helps_against_a_grenade_and_so_do_a_trench_and_distance():
    def fragments(x, trench=False, stance="standing"):
        settings = TOUGH | BLIND | {"rules.grenades.scatter": 0, "explosives.frag.fuze": 0}
        start = field(
            blue=[dummy(12, 21, explosives={"frag": 1})], red=[dummy(x, 21, stance=stance)],
            patches=[("trench", 44, 0, 2, 40)] * trench, settings=settings, on=["grenades"],
        )  # fmt: skip
        throw = o.Throw(men=(0,), explosive="frag", at=(40, 21))
        return mean(len(of(Wounded, battle.do(throw).run(6), man=1)) for battle in start.seeds(15))

    assert fragments(45) > 1.5 * fragments(45, stance="prone") > 0
    assert fragments(45) > 2 * fragments(45, True, "kneeling")  # only his head is out
    assert fragments(70) == 0


def test_a_launcher_lands_its_round_by_the_target():
    battle = field(blue=[man(10, 20, weapon="m79")], red=[dummy(80, 20)], settings=PLAIN_SIGHT, on=["grenades"])
    assert 60 < battle.first(Exploded).at[0] < 100


def test_a_bunker_keeps_out_mortar_bombs_and_a_hut_does_not():
    def hits(building):
        settings = TOUGH | BLIND | {"rules.mortars.error": 0, "rules.mortars.spread": 1}
        battle = field(
            blue=[dummy(10, 20, radio=True)], red=[dummy(83, 21)], patches=[(building, 80, 18, 6, 6)],
            settings=settings, on=["mortars"], mortars=1,
        )  # fmt: skip
        return len(of(Wounded, battle.do(o.CallMortars(men=(0,), at=(82, 20))).run(90)))

    assert hits("hut") > hits("bunker") == 0


@pytest.mark.parametrize("giveaway", ["flare", "flash"])
def test_at_night_a_flare_or_a_muzzle_flash_shows_a_man(giveaway):
    battle = field(
        blue=[dummy(5, 20, explosives={"flare": 1})], red=[dummy(100, 20)], on=["conditions", "grenades"],
        scenario={"light": "night"}, settings={"rules.conditions.light.night.spotting": -30},
    )  # fmt: skip
    battle.run(20)
    assert not battle.spotted(1)
    orders = {"flare": o.Throw(men=(0,), explosive="flare", at=(100, 20)), "flash": o.Suppress(men=(1,), at=(50, 1))}
    battle.do(orders[giveaway]).until(lambda: battle.spotted(1), 40)


def test_wounds_matter_by_place():
    blue = [dummy(10, 5 + 10 * number) for number in range(4)]
    battle = field(blue=blue, red=FAR, settings=BLIND | NO_PAIN, on=["wounds"])
    crippling = battle.rules.wounds.crippling + 2
    for number, wound in enumerate([("left-upper-arm", 3), ("left-thigh", 3), ("left-thigh", crippling), ("head", 3)]):
        battle.wound(number, *wound)
        battle.do(o.Move(men=(number,), to=(90, 5 + 10 * number), pace="run"))
    battle.run(2.5)
    assert battle.terms(0, 4)["Wounds"] < 0
    assert battle[0].x > battle[1].x > battle[2].x
    assert (battle[2].pace, battle[3].doing) == ("crawl", "Stunned")


def test_unaided_a_downed_man_bleeds_to_death_and_a_medic_brings_him_back():
    def after(*helpers):
        settings = BLIND | {"rules.wounds.revive": "trivial", "rules.wounds.bleeding": 0.004}
        battle = field(blue=[man(10, 20), *helpers], red=FAR, settings=settings, on=["wounds", "traits"])
        battle.knock_down(0)
        battle.run(400)
        return battle[0].status

    assert after() == "dead"
    assert after(man(20, 20, traits=["medic"], skills={"medicine": "legendary"})) == "fit"


def broken(*, red, x=60, **settings):
    """The second man of a team, broken by a wound."""
    settings = TOUGH | PLAIN_SIGHT | {"rules.will.wound": 100} | settings
    battle = field(blue=[team("Alpha", x, 20, dummy(presence=18), dummy())], red=red, settings=settings, on=["will"])
    battle.wound(1, "chest", 1)
    assert battle.order(o.Hide(men=(1,))) == ["Broken: he needs a leader to rally him"]
    return battle


def test_a_broken_man_flees_or_surrenders_when_cornered_or_is_rallied():
    assert broken(red=FAR, x=20, **{"rules.suppression.near": 0}).first(Reported, news="fled").man == 1
    assert broken(red=[dummy(69, 22)]).first(Reported, 5, news="surrendered").man == 1
    assert broken(red=FAR, **{"rules.suppression.near": 60}).first(Reported, news="rallied").man == 1


def test_neither_side_has_the_better_of_an_even_fight_hand_to_hand():
    start = field(blue=[man(20, 20, blade="bayonet")], red=[man(21, 20, blade="bayonet")], on=["melee"])
    fallen = []
    for battle in start.seeds(100):
        battle.until(lambda: any(one.status != "fit" for one in battle.view().soldiers))  # noqa: B023
        fallen += [one.side for one in battle.view().soldiers if one.status != "fit"]
    assert 0.3 < fallen.count("blue") / len(fallen) < 0.7


def test_a_miss_flies_on_and_can_hit_a_friend():
    settings = TOUGH | NO_HITS | {"rules.shot.stray": 1, "rules.reflexes.spread": 0}
    battle = field(blue=[man(10, 20), dummy(70, 20)], red=FAR, settings=settings)
    assert battle.do(o.Suppress(men=(0,), at=(50, 20))).first(Wounded, 120).man == 1


def test_he_drops_behind_his_cover_to_reload():
    settings = PLAIN_SIGHT | TOUGH | {"weapons.m16.magazine": 2}
    battle = field(blue=[man(39.8, 21)], red=[dummy(100, 21)], patches=[("wall", 40, 0, 2, 40)], settings=settings)
    battle.until(lambda: battle[0].action == "reload")
    assert battle.odds(1, 0).why == "No line of fire: stone wall"
    assert battle[0].doing.startswith("Reloading, ")


def test_halted_on_a_wall_he_does_not_stay_on_top_of_it():
    battle = field(blue=[man(30, 21)], red=FAR, patches=[("wall", 40, 0, 2, 40)], settings=BLIND)
    battle.do(o.Move(men=(0,), to=(80, 21))).until(lambda: not battle.ground.can_stand(*battle.at(0)))
    battle.do(o.Halt(men=(0,))).run(20)
    assert battle.ground.can_stand(*battle.at(0))
    assert abs(battle[0].x - 41) < 3


def test_aid_that_cannot_reach_its_patient_says_so():
    battle = field(blue=[man(10, 20), man(70, 20)], red=FAR, patches=[("river", 40, 0, 4, 40)], on=["wounds"])
    battle.knock_down(1)
    assert battle.order(o.Aid(men=(0,), patient=1)) or battle.first(Reported, 5, news="refused")


def test_a_side_is_not_told_when_an_unseen_enemy_steps_on_its_stakes():
    traps = [Placement(side="blue", id="stakes", at=(100, 39))]
    battle = field(blue=[man(5, 5)], red=FAR, traps=traps, settings=BLIND | TOUGH, on=["grenades"])
    before = battle.view("blue").things
    assert battle.do(o.Move(men=(1,), to=(80, 39), pace="run", exact=True)).first(Wounded)
    assert battle.view("blue").things == before


def test_a_man_goes_to_ground_when_the_man_ahead_of_him_is_fired_on():
    settings = BLIND | NO_HITS | {"rules.reflexes.spread": 0}
    battle = field(blue=[team("Alpha", 20, 20, *[man()] * 5)], red=[dummy(110, 12)], settings=settings)
    battle.do(o.Move(unit="Alpha", to=(90, 20))).do(o.Suppress(men=(5,), at=(24, 12))).first(Fired)
    battle.run(4)
    assert any(battle[number].threat for number in range(5))
    assert [battle[number].pace for number in range(5)] == [None] * 5
