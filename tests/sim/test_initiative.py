"""What men do unbidden, and what they never do."""

import pytest

from defilade.sim.interface import orders as o
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from defilade.terrain.ground import distance
from field import BLIND, NO_HITS, PLAIN_SIGHT, TOUGH, dummy, field, man, of, terrain

FAR, SEEN = [dummy(118, 38)], PLAIN_SIGHT | TOUGH
MEDIC = {"traits": ["medic"], "skills": {"medicine": "legendary"}}


class TestFiring:
    def test_under_fire_from_a_man_whom_he_cannot_see_he_fires_at_the_place(self):
        battle = field(blue=[man(10, 20)], red=[dummy(90, 20)], settings=BLIND | TOUGH)
        shot = battle.do(o.Suppress(men=(1,), at=(10, 20))).first(Fired, shooter=0)
        assert shot.target is None and shot.end[0] > 50

    @pytest.mark.parametrize(("weapon", "fires"), [("m60", True), ("m16", False)])
    def test_a_machine_gun_is_never_silent_for_want_of_odds(self, weapon, fires):
        battle = field(
            blue=[man(10, 20, weapon=weapon)], red=[dummy(110, 20)], settings=SEEN | {"rules.shot.still": -90}
        )
        assert bool(battle.first(Fired, 20)) == fires

    @pytest.mark.parametrize("order", [o.Fire(men=(0,), target=2), o.Suppress(men=(0,), at=(60, 21))])
    @pytest.mark.parametrize("obstacle", [("palm", 12, 20, 2, 2), ("hut", 13, 18, 6, 6)])
    def test_told_to_fire_he_finds_a_position(self, order, obstacle):
        blue = [man(11, 21, fire="hold", stance="prone"), dummy(11, 38)]
        battle = field(blue=blue, red=[dummy(60, 21)], patches=[obstacle], settings=SEEN)
        battle.run(2)
        assert battle.do(order).first(Fired, 20, shooter=0) and distance(battle.at(0), (11, 21)) > 1

    def test_with_no_position_he_says_so_once_and_keeps_the_order(self):
        battle = field(blue=[man(10, 20)], red=FAR, height=lambda x, y: 8 * (40 < x < 50), settings=BLIND)
        events = battle.do(o.Suppress(men=(0,), at=(100, 20))).run(40)
        assert len(of(Reported, events, what="has-no-position")) == 1
        assert isinstance(battle[0].order, o.Suppress) and battle[0].doing.startswith("No line of fire")

    @pytest.mark.parametrize("step", [(4, 0), (3, 3), (2, 0)])
    def test_every_man_of_a_file_finds_room_to_fire(self, step):
        blue = [man(10 + n * step[0], 10 + n * step[1]) for n in range(4)]
        battle = field(blue=blue, red=[dummy(70, 10 + 60 * step[1] / step[0])], settings=SEEN, size=(120, 90))
        assert {shot.shooter for shot in of(Fired, battle.run(40))} == {0, 1, 2, 3}

    @pytest.mark.parametrize(("fire", "stays_down"), [("hold", True), ("free", False)])
    def test_told_to_stay_down_and_hold_his_fire_he_stays_down(self, fire, stays_down):
        blue, wall = [man(19.6, 21, stance="prone", fire=fire, halted=True)], [("wall", 20, 10, 2, 20)]
        battle = field(blue=blue, red=[dummy(60, 21)], patches=wall, settings=SEEN)
        battle.run(3)
        assert (battle.odds(1, 0).odds is None) == stays_down


class TestTheDying:
    def casualty(self, *friends, red=FAR, settings=BLIND, **keys):
        battle = field(blue=[dummy(40, 20), *friends], red=red, on=["wounds", "traits"], settings=settings, **keys)
        battle.knock_down(0)
        return battle

    def helpers(self, battle):
        return [one.id for one in battle.view("blue").soldiers if getattr(one.order, "patient", None) == 0]

    def test_one_helper_goes_and_it_is_the_medic_even_if_he_has_a_target(self):
        battle = self.casualty(
            man(35, 20), man(40, 28), man(20, 20, **MEDIC), red=[dummy(110, 20)], settings=PLAIN_SIGHT | NO_HITS
        )
        assert {tuple(self.helpers(battle)) for _ in battle.ticks(12)} == {(), (3,)}

    def test_he_goes_back_to_his_place_or_on_with_his_route(self):
        battle = self.casualty(man(20, 30, skills={"medicine": "legendary"}))
        battle.until(lambda: not battle[0].bleeding)
        battle.until(lambda: distance(battle.at(1), (20, 30)) < 1)
        battle = field(blue=[dummy(40, 20), man(10, 30, **MEDIC)], red=FAR, on=["wounds"], settings=BLIND)
        battle.do(o.Move(men=(1,), to=(100, 30), exact=True)).run(5)
        battle.knock_down(0)
        battle.until(lambda: not battle[0].bleeding)
        battle.until(lambda: distance(battle.at(1), (100, 30)) < 1)

    def test_under_fire_a_friend_drags_him_to_cover_first(self):
        settings = BLIND | {"rules.shot.stray": 0, "rules.wounds.urgent": 300}
        battle = field(
            blue=[dummy(40, 20), man(33, 28, fire="hold", skills={"medicine": "legendary"})],
            red=[dummy(110, 20, weapon="m60")], on=["wounds"], settings=settings, patches=[("wall", 34, 22, 2, 10)],
        )  # fmt: skip
        battle.do(o.Suppress(men=(2,), at=(40, 20))).until(lambda: battle[0].threat)
        battle.knock_down(0)
        battle.until(lambda: not battle[0].bleeding)
        assert battle.ground.parapet(battle.at(0), (1, 0)) > 0.25

    def test_a_man_who_is_sent_takes_over_from_one_who_went_unbidden(self):
        battle = self.casualty(man(20, 20), man(100, 5))
        battle.until(lambda: self.helpers(battle) == [1])
        battle.do(o.Drag(men=(2,), patient=0, to=(10, 10))).run(1)
        assert self.helpers(battle) == [2]

    def test_two_men_never_drag_one(self):
        battle = self.casualty(dummy(36, 20), dummy(44, 20))
        battle.do(o.Drag(men=(1,), patient=0, to=(5, 20))).run(6)
        events = battle.do(o.Drag(men=(2,), patient=0, to=(80, 20))).run(2)
        assert self.helpers(battle) == [2] and of(Reported, events, what="gives-up", man=1)

    def test_an_order_to_leave_is_not_overridden(self):
        battle = self.casualty(man(45, 20))
        battle.do(o.Move(men=(1,), to=(115, 5), pace="run"))
        assert not any(self.helpers(battle) for _ in battle.ticks(11))

    def test_a_man_who_is_down_can_be_hurt_and_nobody_throws_at_him_unbidden(self):
        thrower = man(15, 20, halted=True, explosives={"frag": 2}, skills={"throwing": "legendary"})
        settings = PLAIN_SIGHT | {
            "rules.grenades.scatter": 0,
            "weapons.m16.magazine": 1,
            "weapons.m16.spare": 0,
            "rules.shot.still": -90,
        }
        battle = field(
            blue=[dummy(38, 24), thrower],
            red=[dummy(42.4, 20)],
            patches=[("wall", 40, 14, 2, 8)],
            on=["grenades"],
            settings=settings,
        )
        battle.knock_down(0)
        assert not battle.first(Exploded, 30)
        assert battle.do(o.Throw(men=(1,), explosive="frag", at=battle.at(0))).first(Wounded, 15, man=0, cause="frag")


class TestDanger:
    @pytest.mark.parametrize("between", ["river", "rock", "hut"])
    def test_what_falls_short_does_not_come_back_to_his_feet(self, between):
        blue, settings = [dummy(9, 21, explosives={"frag": 1})], {"rules.grenades.scatter": 0.4}
        start = field(blue=blue, red=FAR, patches=[(between, 10, 0, 22, 40)], on=["grenades"], settings=settings)
        for battle in start.seeds(8):
            assert distance(battle.do(o.Throw(men=(0,), explosive="frag", at=(33, 21))).first(Exploded).at, (9, 21)) > 7

    @pytest.mark.parametrize("gunner", [(50, 50), (100, 5), (140, 90)])
    def test_a_broken_man_never_runs_towards_the_enemy(self, gunner):
        settings = TOUGH | {"rules.will.behind": 100, "rules.will.isolated": 50, "rules.will.cornered": 0}
        blue = [man(100, 50, fire="hold"), dummy(290, 5)]
        battle = field(blue=blue, red=[dummy(*gunner, weapon="m60")], size=(300, 100), on=["will"], settings=settings)
        battle.do(o.Suppress(men=(2,), at=(100, 50))).until(lambda: battle[0].morale == "broken")
        battle.do(o.Halt(men=(2,)))
        ranges = [distance(battle.at(0), gunner) for _ in battle.ticks(40)]
        assert min(ranges) > ranges[0] - 5 and max(ranges) > ranges[0] + 20

    @pytest.mark.parametrize("flip", [False, True])
    @pytest.mark.parametrize("start", [11, 13, 15, 15.5])
    def test_neither_sight_nor_bullets_pass_between_rocks_that_touch_at_a_corner(self, start, flip):
        ground = terrain(size=(40, 40), patches=[("rock", 2 * n, 2 * (n if flip else 19 - n), 2, 2) for n in range(20)])
        ends = [(at, 40 - at if flip else at) for at in (start, 40 - start)]
        for near, far in (ends, ends[::-1]):
            way = tuple((b - a) / distance(near, far) for a, b in zip(near, far, strict=True))
            assert not ground.sight(near, 0.3, far, 0.45).exposed
            assert ground.fly(near, 0.3, way, 0, 30, 10)[0] < distance(near, far)


class TestNoOrderLapsesQuietly:
    def test_a_lost_target(self):
        battle = field(
            blue=[man(10, 20, fire="hold")], red=[dummy(60, 20)], settings=SEEN, height=lambda x, y: 9 * (66 < x < 72)
        )
        battle.run(2)
        battle.do(o.Fire(men=(0,), target=1)).do(o.Move(men=(1,), to=(110, 20), pace="run"))
        assert battle.first(Reported, 120, what="gives-up").detail == "he has lost his target"

    def test_a_fallen_leader(self):
        battle = field(blue=[man(10, 20), man(30, 20)], red=FAR, settings=BLIND).do(o.Follow(men=(0,), leader=1))
        battle.knock_down(1)
        assert battle.first(Reported, 5, what="gives-up", man=0)

    def test_a_second_throw_with_one_grenade(self):
        battle = field(blue=[dummy(10, 20, explosives={"smoke": 1})], red=FAR, on=["grenades"])
        for _ in range(2):
            battle.do(o.Throw(men=(0,), explosive="smoke", at=(30, 20), queue=True))
        assert battle.first(Reported, 10, what="gives-up", man=0)

    def test_two_men_out_of_rounds_do_not_go_to_one_body(self):
        settings = BLIND | {"weapons.m16.magazine": 1, "weapons.m16.spare": 0}
        battle = field(blue=[man(10, 18), man(10, 24), dummy(25, 20, weapon="ak47")], red=FAR, settings=settings)
        battle.wound(2, "head", 99)
        battle.do(o.Suppress(men=(0, 1), at=(90, 5)))
        assert max(sum(isinstance(battle[n].order, o.Scavenge) for n in (0, 1)) for _ in battle.ticks(30)) == 1


def seconds_left(battle, number):
    return int(battle[number].doing.split()[-2])


def test_a_bandage_that_fails_still_slows_the_bleeding():
    settings = NO_HITS | {"rules.wounds.bleeding": 0.003}
    battle = field(blue=[dummy(10, 20), man(11, 20)], red=[dummy(110, 20)], on=["wounds"], settings=settings)
    battle.knock_down(0)
    before = seconds_left(battle, 0)
    battle.do(o.Aid(men=(1,), patient=0)).run(25)
    assert battle[0].bleeding and seconds_left(battle, 0) > 2 * before


def test_a_helper_who_is_pinned_beside_the_casualty_still_bandages_him():
    settings = {"rules.wounds.difficulty": "trivial", "rules.suppression.drain": 0, "rules.suppression.fade": 0}
    blue = [dummy(10, 20), man(11, 20, skills={"medicine": "legendary"})]
    battle = field(blue=blue, red=[dummy(110, 20)], on=["wounds", "suppression"], settings=settings | BLIND)
    battle.knock_down(0)
    battle.do(o.Aid(men=(1,), patient=0))
    helper = battle.sim._world.men[1]
    helper.set_suppression(100)
    helper.nerve.fear = "pinned"
    battle.until(lambda: not battle[0].bleeding, 60)
    assert battle[1].fear == "pinned"
