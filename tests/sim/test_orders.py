"""Each order does what it says, or is refused with a reason; and what men do without one."""

from itertools import combinations, pairwise

import pytest

from defilade.content.battlemap import Placement
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.sim.interface import orders as o
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from defilade.sim.simulation import Simulation
from defilade.sim.systems.casualties import go_off_field
from defilade.terrain.ground import distance, heading
from field import BLIND, NO_HITS, PLAIN_SIGHT, TOUGH, base, dummy, field, man, of, team

FAR, FIVE = [dummy(115, 38)], tuple(range(5))
SEEN = PLAIN_SIGHT | TOUGH
WALL = [("wall", 40, 0, 2, 40)]


def alone(*blue, settings=None, **keys):
    return field(blue=blue or [man(10, 20)], red=FAR, settings=BLIND | (settings or {}), **keys)


def five(**keys):
    return alone(team("Alpha", 20, 20, *[man()] * 5), **keys)


def squad(**keys):
    return alone(team("Squad", 10, 20, team("Alpha", 0, 0, man(), man()), team("Bravo", 0, 0, man(), man())), **keys)


def settle(battle):
    battle.until(lambda: not any(one.order or one.later for one in battle.view("blue").soldiers), 200)


def off_path(place, path):
    def gap(a, b):
        way = heading(a, b)
        far = min(distance(a, b), max(0, (place[0] - a[0]) * way[0] + (place[1] - a[1]) * way[1]))
        return distance(place, (a[0] + way[0] * far, a[1] + way[1] * far))

    return min(gap(a, b) for a, b in pairwise(path))


class TestMoving:
    @pytest.mark.parametrize(("pace", "speed"), [("crawl", 0.4), ("sneak", 0.9), ("walk", 1.4), ("run", 3.7)])
    def test_he_moves_at_the_pace_ordered(self, pace, speed):
        battle = alone(settings={f"rules.movement.pace.{pace}": speed}).do(o.Move(men=(0,), to=(100, 20), pace=pace))
        battle.run(2)
        start = battle.at(0)
        battle.run(10)
        assert distance(start, battle.at(0)) == pytest.approx(10 * speed, rel=0.02)

    def test_each_man_walks_the_path_that_was_previewed_and_they_never_stack(self):
        battle = five(patches=[("river", 40, 0, 4, 30), ("hut", 60, 16, 6, 6), ("wall", 90, 0, 2, 40)])
        order = o.Move(unit="Alpha", to=(87, 12), facing=(200, 12))
        previews = battle.sim.queries("blue").preview(order)
        paths = {preview.man: [battle.at(preview.man), *preview.route] for preview in previews}
        for _ in battle.do(order).ticks(100):
            places = [(one.x, one.y) for one in battle.view("blue").soldiers]
            assert all(off_path(places[number], paths[number]) < 1.5 for number in FIVE)
            assert min(distance(a, b) for a, b in combinations(places, 2)) > 0.2
        assert all(distance(battle.at(number), paths[number][-1]) < 0.8 for number in FIVE)
        assert all(preview.cover > 0.5 and preview.cover_name == "Stone wall" for preview in previews)

    @pytest.mark.parametrize("pace", ["crawl", "sneak", "walk"])
    @pytest.mark.parametrize("spacing", [0.7, 0.85, 0.98])
    def test_he_squeezes_between_two_men_who_stand_too_close_to_pass(self, pace, spacing):
        pair = man(20.25, 19.75, halted=True), man(20.25, 20.75, halted=True)
        battle = alone(man(18.25, 20.25), *pair, settings={"rules.soldiers.spacing": spacing})
        assert distance(battle.at(1), battle.at(2)) == 1
        battle.do(o.Move(men=(0,), to=(24, 20.3), pace=pace, exact=True)).run(15)
        assert battle.at(0)[0] > 21

    def test_he_goes_by_his_waypoints_stops_on_an_exact_place_and_faces_as_told(self):
        battle = alone(patches=WALL).do(o.Move(men=(0,), to=(37, 20), via=((20, 35),), exact=True, facing=(37, 0)))
        battle.until(lambda: distance(battle.at(0), (20, 35)) < 1)
        settle(battle)
        assert distance(battle.at(0), (37, 20)) < 0.1
        assert battle[0].facing[1] < -0.99

    def test_halt_means_halt_even_under_fire_beside_cover(self):
        battle = field(blue=[man(30, 21)], red=[dummy(100, 21)], patches=WALL, settings=SEEN, preset="full")
        battle.do(o.Move(men=(0,), to=(80, 21), pace="run")).do(o.Move(men=(0,), to=(5, 5), queue=True))
        battle.until(lambda: battle[0].x > 36)
        here = battle.do(o.Halt(men=(0,))).do(o.StandingOrders(men=(1,), fire="free")).at(0)
        assert of(Fired, battle.run(30), shooter=1)
        assert (battle.at(0), battle[0].order, battle[0].later) == (here, None, ())

    @pytest.mark.parametrize(("pace", "stops"), [("walk", True), ("sneak", True), ("run", False)])
    def test_they_go_to_ground_on_contact_unless_told_to_run(self, pace, stops):
        battle = field(blue=[man(10, 20)], red=[man(100, 20)], settings=SEEN | {"rules.spotting.floor": 0})
        battle.do(o.Move(men=(0,), to=(60, 20), pace=pace)).run(25)
        assert (battle[0].x < 20, battle[0].stance == "prone" or not stops) == (stops, True)

    def test_an_assault_closes_and_fights(self):
        battle = field(blue=[man(10, 20)], red=[dummy(100, 20)], settings=PLAIN_SIGHT)
        shot = battle.do(o.Assault(men=(0,), to=(100, 20))).first(Fired)
        assert distance(shot.start, battle.at(1)) <= battle.rules.reflexes.assault
        battle.until(lambda: battle[1].status != "fit" and battle[0].x > 93)

    def test_falling_back_they_face_the_way_that_they_came(self):
        battle = alone(man(60, 20)).do(o.FallBack(men=(0,), to=(20, 20)))
        settle(battle)
        assert battle[0].x < 26 and battle[0].facing[0] > 0.9

    def test_a_pinned_man_will_not_advance_but_crawls_back(self):
        battle = alone(man(60, 20), on=["suppression"], settings=TOUGH | {"rules.suppression.wound": 100})
        battle.wound(0, "chest", 1)
        battle.do(o.Move(men=(0,), to=(90, 20), pace="run")).run(3)
        assert (battle[0].pace, battle[0].doing) == (None, "Pinned: will not advance")
        battle.do(o.FallBack(men=(0,), to=(20, 20))).run(1)
        assert battle[0].pace == "crawl"

    def test_in_a_bound_one_runs_while_the_other_covers(self):
        battle = alone(man(10, 18), man(10, 22)).do(o.Bound(men=(0, 1), to=(100, 20)))
        running = [(battle[0].pace == "run", battle[1].pace == "run") for _ in battle.ticks(30)]
        assert min(running.count((True, False)), running.count((False, True))) > 5 * running.count((True, True))
        settle(battle)
        assert min(battle[0].x, battle[1].x) > 93

    def test_a_patrol_goes_there_and_back_again_and_again(self):
        battle = alone().do(o.Patrol(men=(0,), to=(30, 20)))
        for _ in range(2):
            battle.until(lambda: battle[0].x > 28), battle.until(lambda: battle[0].x < 12)
        assert isinstance(battle[0].order, o.Patrol)

    def test_followers_keep_in_file(self):
        battle = alone(man(14, 20), man(10, 20), man(6, 20))
        battle.do(o.Follow(men=(1, 2), leader=0)).do(o.Move(men=(0,), to=(80, 20))).run(60)
        assert battle[0].x > battle[1].x > battle[2].x > 60

    def test_formations(self):
        def formed(shape):
            battle = five().do(o.Form(unit="Alpha", shape=shape, facing=(20, -500)))
            settle(battle)
            men = battle.view("blue").soldiers
            return men, min(distance((a.x, a.y), (b.x, b.y)) for a, b in combinations(men, 2))

        (line, close), (ring, _), (_, apart) = map(formed, ("line", "perimeter", "scatter"))
        assert max(one.y for one in line) - min(one.y for one in line) < 3 and apart > 1.5 * close
        assert all((one.x - 20) * one.facing[0] + (one.y - 20) * one.facing[1] > 0 for one in ring)

    @pytest.mark.parametrize("stance", ["standing", "kneeling", "prone"])
    def test_he_keeps_the_stance_ordered(self, stance):
        battle = alone().do(o.TakeStance(men=(0,), stance=stance))
        battle.run(5)
        assert battle[0].stance == stance


class TestFiring:
    def test_a_fire_order_concentrates_fire_and_overrides_hiding(self):
        battle = field(blue=[man(10, 10), man(10, 30)], red=[dummy(40, 20), dummy(80, 5)], settings=SEEN)
        assert not of(Fired, battle.do(o.Hide(men=(0, 1))).run(15))
        assert (battle[0].stance, battle[0].doing) == ("prone", "Hiding")
        fired = of(Fired, battle.do(o.Fire(men=(0, 1), target=3)).run(15))
        assert {(shot.shooter, shot.target) for shot in fired} == {(0, 3), (1, 3)}

    def test_watching_an_arc_he_fires_sooner(self):
        def first(toward):
            settings = SEEN | {"rules.initiative.base": 40, "rules.initiative.danger": 0}
            battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=settings)
            return battle.do(o.Watch(men=(0,), toward=toward)).first(Fired).tick

        assert first((50, 20)) + 8 < first((10, 0))

    def test_an_ambush_lies_low_until_the_enemy_is_close_and_then_all_fire_at_once(self):
        battle = field(blue=[man(10, 16), man(4, 26)], red=[dummy(80, 20)], settings=SEEN)
        battle.do(o.Ambush(men=(0, 1), toward=(80, 20), within=25)).run(5)
        assert battle[0].stance == "prone"
        battle.do(o.Move(men=(2,), to=(20, 20), pace="run")).first(Fired)
        assert 18 < distance(battle.at(0), battle.at(2)) <= 25
        assert battle[1].fired or battle.first(Fired, 1, shooter=1)

    @pytest.mark.parametrize(("policy", "fires"), [("hold", False), ("return", True)])
    def test_standing_orders_say_whether_he_returns_fire(self, policy, fires):
        battle = field(blue=[man(10, 20, fire=policy)], red=[dummy(50, 20)], settings=SEEN)
        assert not of(Fired, battle.run(15)) and battle[0].doing.startswith("Holding fire")
        assert bool(battle.do(o.StandingOrders(men=(1,), fire="free")).first(Fired, 30, shooter=0)) == fires

    def test_shot_at_in_the_open_he_takes_cover_and_returns_fire_by_himself(self):
        battle = field(blue=[man(36.5, 21)], red=[man(100, 21)], patches=WALL, settings=SEEN)
        battle.until(lambda: battle[0].x > 38.5)
        assert battle.first(Fired, shooter=0)
        assert battle.odds(1, 0).exposed < 0.3

    @pytest.mark.parametrize("cover", ["wall", "dike", "sandbags", "trench", "crater"])
    def test_there_is_no_one_way_fire(self, cover):
        x = 41 if cover in ("trench", "crater") else 39.8
        battle = field(blue=[man(x, 21)], red=[dummy(100, 21)], patches=[(cover, 40, 0, 2, 40)], settings=SEEN)
        exposed = [battle.odds(1, 0).exposed for events in battle.ticks(30) if of(Fired, events)]
        assert exposed and 0 < min(exposed) <= max(exposed) < 0.4

    def test_he_shifts_a_step_to_clear_a_friend(self):
        battle = field(blue=[man(10, 20), dummy(14, 20)], red=[dummy(60, 20)], settings=SEEN)
        assert abs(battle.first(Fired, 30).start[1] - battle[1].y) > 0.5

    def test_halted_behind_a_friend_he_says_so_and_fires_soon_after_he_has_gone(self):
        battle = field(blue=[man(10, 20, halted=True), dummy(14, 20)], red=[dummy(60, 20)], settings=SEEN)
        assert not of(Fired, battle.run(20))
        assert battle[0].doing == f"Holding fire: {battle[1].profile.name} is in the way"
        battle.do(o.Move(men=(1,), to=(14, 35), pace="run", exact=True))
        assert battle.first(Fired, 10, shooter=0)

    def test_on_his_feet_he_fires_over_a_friend_who_is_lying_down(self):
        blue = [man(10, 20, halted=True, stance="standing"), dummy(12, 20, stance="prone")]
        assert field(blue=blue, red=[dummy(60, 20)], settings=SEEN).first(Fired, 10, shooter=0)

    @pytest.mark.parametrize("seed", range(4))
    def test_fire_from_behind_turns_him_round_at_once_however_long_he_has_been_under_fire(self, seed):
        red = [man(110, 20, halted=True, fire="hold"), man(10, 30, halted=True, fire="hold")]
        settings = BLIND | TOUGH | {"rules.shot.area": 0, "rules.reflexes.spread": 0}
        battle = field(blue=[man(60, 20, halted=True, stance="standing")], red=red, settings=settings, seed=seed)
        battle.do(o.Suppress(men=(1,), at=(60, 20))).run(15 + seed)
        assert battle[0].facing[0] > 0.9
        battle.do(o.Suppress(men=(2,), at=(60, 20))).until(lambda: battle[0].threat[0] < 0)
        battle.run(0.25)
        assert battle[0].facing[0] < 0

    def test_a_walking_team_goes_to_ground_with_the_man_who_is_shot_at(self):
        blue, red = [team("A", 20, 20, man(), man())], [man(110, 5, halted=True, fire="hold")]
        battle = field(blue=blue, red=red, settings=BLIND | TOUGH | {"rules.shot.area": 0, "rules.reflexes.spread": 0})
        for number, y in enumerate((5, 20)):
            battle.do(o.Move(men=(number,), to=(20, y), pace="run", exact=True)).run(10)
        for number, y in enumerate((5, 20)):
            battle.do(o.Move(men=(number,), to=(80, y)))
        battle.do(o.Suppress(men=(2,), at=(20, 5))).until(lambda: battle[0].threat is not None)
        battle.run(0.25)
        assert (battle[1].threat, battle[1].pace) == (None, None)

    def test_out_of_rounds_he_says_so(self):
        settings = NO_HITS | {"weapons.m16.magazine": 2, "weapons.m16.spare": 1}
        battle = alone(settings=settings).do(o.Suppress(men=(0,), at=(60, 20)))
        assert len(of(Fired, battle.run(40))) == 4
        assert battle.order(o.Suppress(men=(0,), at=(60, 20))) == [battle[0].doing] == ["Out of ammunition"]


class TestErrands:
    def test_the_nearest_man_who_has_one_closes_and_throws_and_smoke_hides(self):
        smoke = {"explosives": {"smoke": 1}, "skills": {"throwing": "legendary"}}
        battle = alone(man(5, 20, **smoke), man(15, 20, **smoke), man(25, 30), on=["grenades"])
        burst = battle.do(o.Throw(men=(0, 1, 2), explosive="smoke", at=(70, 20))).first(Exploded)
        assert distance(burst.at, (70, 20)) < 6 and [battle[n].explosives["smoke"] for n in (0, 1)] == [1, 0]
        battle.run(10)
        sight = battle.sim.queries("blue").sight_line((40, 20), "standing", (100, 20))
        assert sight.density > battle.rules.spotting.opaque

    def test_a_casualty_is_dragged_and_then_bandaged(self):
        battle = alone(
            dummy(10, 20, skills={"medicine": "expert"}),
            dummy(40, 20),
            on=["wounds"],
            settings={"rules.wounds.bleeding": 1e-4},
        )
        battle.knock_down(1)
        battle.do(o.Drag(men=(0,), patient=1, to=(25, 30))).do(o.Aid(men=(0,), patient=1, queue=True))
        settle(battle)
        assert distance(battle.at(1), (25, 30)) < 2 and not battle[1].bleeding

    @pytest.mark.parametrize(("weapon", "magazines"), [("m16", 2), ("ak47", 1)])
    def test_he_takes_a_fallen_mans_rounds_if_they_fit_and_otherwise_his_weapon(self, weapon, magazines):
        battle = alone(man(10, 20), man(20, 20, weapon=weapon))
        rounds = battle[1].rounds + battle[1].spare
        battle.knock_down(1)
        settle(battle.do(o.Scavenge(men=(0,), body=1)))
        assert (battle[0].weapon, battle[0].rounds + battle[0].spare) == (weapon, magazines * rounds)

    def test_a_trap_is_set_and_catches_a_running_enemy(self):
        battle = alone(man(10, 38, explosives={"stakes": 1}, skills={"traps": "expert"}), on=["grenades"])
        settle(battle.do(o.SetTrap(men=(0,), explosive="stakes", at=(40, 39))))
        battle.do(o.Move(men=(1,), to=(5, 39), pace="run", exact=True))
        assert battle.first(Wounded, cause="stakes").part.endswith("lower-leg")

    def test_a_trap_that_has_been_found_can_be_disarmed(self):
        traps, skills = (
            [Placement(side="red", id="tripwire", at=(14, 20))],
            {"traps": "legendary", "fieldcraft": "legendary"},
        )
        battle = alone(
            man(10, 20, skills=skills), traps=traps, on=["grenades"], settings={"rules.traps.find": "trivial"}
        )
        assert battle.order(o.Disarm(men=(0,), at=(14, 20))) == ["No trap has been found there"]
        battle.first(Reported, news="trap")
        settle(battle.do(o.Disarm(men=(0,), at=(14, 20))))
        assert not battle.view().things and not battle[0].wounds

    @pytest.mark.parametrize(
        "order",
        [
            o.Halt(), o.Halt(men=(2,)), o.Halt(men=(-1,)), o.Halt(unit="Nobody"), o.Halt(men=(1,)), o.Go(code="A"),
            o.Move(men=(0,), to=(110, 20)), o.Follow(men=(0,), leader=0), o.Suppress(men=(0,), at=(-5, 5)),
            o.Throw(men=(0,), explosive="frag", at=(30, 20)), o.Throw(men=(0,), explosive="m16", at=(30, 20)),
            o.Aid(men=(0,), patient=0), o.Drag(men=(0,), patient=1, to=(5, 5)), o.Scavenge(men=(0,), body=2),
            o.CallMortars(men=(0,), at=(90, 20)), o.DemandSurrender(men=(0,), target=2),
        ],
        ids=lambda order: order.kind,
    )  # fmt: skip
    def test_an_order_that_cannot_be_obeyed_is_refused_with_a_reason(self, order):
        battle = alone(man(10, 20), man(10, 30), patches=[("river", 50, 0, 4, 40)], preset="full", mortars=1)
        battle.wound(1, "head", 99)
        (reason,) = battle.order(order, "blue")
        assert len(reason) > 8 and battle[0].order is None

    @pytest.mark.parametrize("far", [float("nan"), float("inf"), 1e300])
    def test_a_place_that_is_no_place_is_refused(self, far):
        try:
            refused = alone().order(o.Watch(men=(0,), toward=(far, 0)))
        except DefiladeError as error:
            refused = str(error)
        assert refused


class TestCommand:
    def test_men_deploy_inside_their_zone_and_only_before_the_battle(self):
        battle = Simulation.start(load_setup("hamlet", base()), 0)
        zone = next(zone for zone in battle.setup.map.layout.zones if zone.side == "blue")
        before, order = battle.view("blue").soldiers[0], o.Deploy(men=(0,), to=zone.centre)
        assert not battle.order("blue", order)
        after = battle.view("blue").soldiers[0]
        assert zone.holds(after.x, after.y) and (after.x, after.y) != (before.x, before.y)
        assert battle.order("blue", o.Deploy(men=(0,), to=(zone.x + zone.width + 9, zone.y)))
        battle.step()
        assert battle.order("blue", order)[0].reason == "The battle has begun"

    def test_queued_orders_run_in_turn(self):
        battle = alone().do(o.Move(men=(0,), to=(30, 35))).do(o.Move(men=(0,), to=(50, 5), queue=True))
        battle.do(o.Hide(men=(0,), queue=True)).until(lambda: distance(battle.at(0), (30, 35)) < 2)
        battle.until(lambda: battle[0].doing == "Hiding")
        assert distance(battle.at(0), (50, 5)) < 2

    def test_a_go_code_starts_several_teams_at_once(self):
        battle = (
            squad().do(o.Move(unit="Alpha", to=(60, 5), go_code="A")).do(o.Move(unit="Bravo", to=(60, 35), go_code="A"))
        )
        battle.run(5)
        assert {battle[n].doing for n in range(4)} == {"Waiting for go-code A"}
        battle.do(o.Go(code="A")).run(1.5)
        assert {battle[n].pace for n in range(4)} == {"walk"}

    def test_standing_orders_on_a_go_code_leave_his_job_alone(self):
        battle = alone().do(o.Watch(men=(0,), toward=(50, 5))).do(o.StandingOrders(men=(0,), fire="hold", go_code="B"))
        battle.do(o.Go(code="B")).run(2)
        assert (battle[0].fire, type(battle[0].order)) == ("hold", o.Watch)

    def test_a_seniors_order_flows_down_and_outranks_a_juniors_but_not_a_halt(self):
        battle = squad().do(o.Move(unit="Squad", to=(80, 20)))
        assert all(isinstance(battle[n].order, o.Move) for n in range(4))
        assert battle.order(o.Move(unit="Alpha", to=(5, 5))) == ["A senior's order comes first"] * 2
        assert battle.do(o.Halt(unit="Alpha"))[0].order is None

    def test_an_order_comes_at_once_by_voice_later_by_radio_and_last_by_runner(self):
        blue = [man(5, 20, radio=True), man(15, 20), man(95, 10, radio=True), man(95, 30)]
        battle = alone(*blue, on=["command"]).do(o.Hide(men=(1, 2, 3)))
        waits = [[battle[n].order is None for n in (1, 2, 3)] for _ in battle.ticks(20)]
        voice, radio, runner = map(sum, zip(*waits, strict=True))
        assert 0 == voice < radio < runner < len(waits)

    def test_a_fallen_leader_is_replaced_after_a_delay_by_the_man_with_most_presence(self):
        battle = alone(team("Alpha", 20, 20, man(), man(), man(presence=16)), on=["command"])
        battle.knock_down(0)
        assert battle.first(Reported, news="leader").tick >= battle.rules.command.succession
        assert battle.view("blue").units[0].leader == 2


class TestWinning:
    @pytest.mark.parametrize("defender", ["red", None])
    def test_at_the_time_limit_the_defender_wins_or_it_is_a_draw(self, defender):
        battle = alone(scenario={"minutes": 0.1, "defender": defender})
        battle.run(7)
        assert battle.sim.result.winner == defender


def test_a_man_shows_his_target_for_as_long_as_he_is_on_it():
    battle, engaged = field(blue=[man(10, 20, weapon="mosin")], red=[dummy(110, 20)], settings=SEEN), []
    for _ in battle.ticks(20):
        if battle[0].action in ("aim", "fire"):
            engaged.append(battle[0].target)
    assert len(engaged) > 40 and set(engaged) == {1}


def test_a_man_who_has_left_by_an_exit_refuses_an_order():
    battle = field(blue=[man(10, 20), man(10, 30)], red=[dummy(110, 20)])
    go_off_field(battle.sim._world, battle.sim._world.men[0], "left")
    assert battle.order(o.Move(men=(0,), to=(30, 20))) == ["He has left the field"]
