"""A team moves and fights as a body."""

from itertools import combinations, pairwise

import pytest

from defilade import Battle, load_content
from defilade.content.battlemap import Objective, Placement
from defilade.sim.interface import orders as o
from defilade.sim.interface.events import Fired, Reported
from defilade.terrain.ground import centre, distance, off_line
from field import BLIND, NO_HITS, PLAIN_SIGHT, TOUGH, dummy, field, man, of, team

FIVE, WIDE = tuple(range(5)), (240, 120)
HARMLESS = PLAIN_SIGHT | TOUGH


def five(*more, red=None, settings=BLIND, **keys):
    blue = [team("Alpha", 20, 60, *[man()] * 5), *more]
    return field(blue=blue, red=red or [dummy(236, 116)], settings=settings, size=WIDE, **keys)


def places(battle, men=FIVE):
    soldiers = battle.view().soldiers
    return [(soldiers[number].x, soldiers[number].y) for number in men]


def nearest(points):
    return min(distance(a, b) for a, b in combinations(points, 2))


def extent(points, axis):
    return max(point[axis] for point in points) - min(point[axis] for point in points)


def arrived(battle):
    return not any(one.order or one.later for one in battle.view("blue").soldiers)


class TestFormations:
    @pytest.mark.parametrize(
        ("keys", "fixed", "shape", "interval"),
        [
            ({}, None, "wedge", 9),
            ({"ground": "jungle"}, None, "file", 6.5),
            ({"patches": [("track", 0, 58, 240, 4)]}, None, "file", 9),
            ({"scenario": {"light": "night"}, "on": ["conditions"]}, None, "file", 6.5),
            ({}, "file", "file", 9),
            ({"ground": "jungle"}, "line", "line", 6.5),
        ],
    )
    def test_it_suits_its_formation_and_interval_to_the_ground_unless_told(self, keys, fixed, shape, interval):
        battle = five(**keys).do(o.Move(unit="Alpha", to=(210, 60), formation=fixed))
        battle.until(lambda: centre(places(battle))[0] > 110, 300)
        now = places(battle)
        deep, wide = {"wedge": (1.42, 2.84), "file": (4, 0), "line": (0, 4)}[shape]
        assert (extent(now, 0), extent(now, 1)) == pytest.approx((deep * interval, wide * interval), abs=5)
        assert nearest(now) > 0.65 * interval and battle.view("blue").units[0].formation == shape
        assert shape == "line" or max(now) == now[0]  # the leader has the point

    def test_it_goes_at_the_pace_of_its_slowest_man(self):
        blue = [team("Alpha", 20, 60, man(), man(traits=["scout"]), man(strength=3, weapon="m60"))]
        battle = field(blue=blue, red=[dummy(236, 116)], settings=BLIND, size=WIDE, on=["traits"])
        battle.do(o.Move(unit="Alpha", to=(220, 60), formation="line")).run(100)
        assert 60 < battle[2].x < 130 and extent(places(battle, range(3)), 0) < 8

    @pytest.mark.parametrize("pace", ["walk", "run"])
    @pytest.mark.parametrize(
        "gap",
        [[("river", 100, 0, 12, 120), ("track", 100, 58, 12, 4)], [("rock", 100, 0, 2, 58), ("rock", 100, 60, 2, 60)]],
        ids=["bridge", "door"],
    )
    def test_two_teams_go_through_a_gap_one_by_one_and_open_out_again(self, gap, pace):
        battle = five(team("Bravo", 20, 25, *[man()] * 5), patches=gap)
        battle.do(o.Move(men=range(10), to=(210, 60), pace=pace))
        for _ in battle.ticks(330 if pace == "walk" else 140):
            assert sum(distance(at, (101, 59)) < 4 for at in places(battle, range(10))) <= 3
        assert arrived(battle) and nearest(places(battle, range(10))) > 5

    def test_teams_sent_to_one_place_keep_their_own_frontage(self):
        battle = five(team("Bravo", 20, 35, *[man()] * 5), team("Charlie", 20, 85, *[man()] * 5))
        battle.do(o.Move(men=range(15), to=(210, 60)))
        for done in (lambda: battle[0].x > 120, lambda: arrived(battle)):
            battle.until(done, 200)
            bravo, alpha, charlie = ([y for _, y in places(battle, range(first, first + 5))] for first in (5, 0, 10))
            assert max(bravo) < min(alpha) and max(alpha) < min(charlie)
            assert nearest(places(battle, range(15))) > 4

    def test_a_patrol_turns_together(self):
        battle = five().do(o.Patrol(unit="Alpha", to=(90, 60)))
        spreads = [extent(places(battle), 0) for _ in battle.ticks(300)]
        assert max(spreads) < 25 and all(isinstance(battle[n].order, o.Patrol) for n in FIVE)

    @pytest.mark.parametrize("name", ["hamlet", "firebase", "ridge", "ford", "trail"])
    def test_nobody_deploys_in_a_heap_or_a_parade_line_and_defenders_are_in_their_works(self, name):
        view = Battle.start(name, seed=3).view()
        for side in ("blue", "red"):
            points = [(one.x, one.y) for one in view.soldiers if one.side == side]
            assert nearest(points) > 2 and min(extent(points, 0), extent(points, 1)) > 8
        if name in ("hamlet", "firebase", "ridge"):
            dug = [one for one in view.soldiers if one.side == view.setup.scenario.defender]
            assert sum(view.ground.parapet((one.x, one.y), one.facing) > 0.25 for one in dug) > 0.7 * len(dug)


class TestRoutes:
    BEND = (
        ("elephant-grass", 10, 40, 30, 70),
        ("elephant-grass", 10, 90, 200, 20),
        ("elephant-grass", 180, 40, 30, 70),
    )

    @pytest.mark.parametrize("queued", [False, True])
    def test_waypoints_in_concealment_keep_them_inside_it(self, queued):
        battle = five(patches=self.BEND)
        if queued:
            battle.do(o.Move(unit="Alpha", to=(25, 100))).do(o.Move(unit="Alpha", to=(195, 55), queue=True))
        else:
            battle.do(o.Move(unit="Alpha", via=[(25, 100)], to=(195, 55)))
        for _ in battle.ticks(420):
            assert {battle.ground.terrain(*at).name for at in places(battle)} == {"Elephant grass"}
        assert arrived(battle)

    @pytest.mark.parametrize("seed", [1, 2, 3])
    def test_waypoints_in_the_southern_grass_of_hamlet_keep_them_inside_it(self, seed):
        alpha = [{"unit": "us-rifle-team", "name": "Alpha", "at": [62, 202]}]
        content = load_content(settings={"scenarios.hamlet.blue.units": alpha, **BLIND})
        battle = Battle.start("hamlet", content, seed=seed, ai={"blue": None, "red": None})
        battle.order("blue", o.Move(unit="Alpha", via=[(85, 214), (110, 188)], to=(134, 200)))
        for _ in range(1200):
            battle.step()
            view = battle.view("blue")
            assert {view.ground.terrain(one.x, one.y).name for one in view.soldiers} == {"Elephant grass"}
        assert all(distance((one.x, one.y), (134, 200)) < 20 and not one.order for one in view.soldiers)

    def test_a_covered_route_avoids_what_the_enemy_can_see_and_the_preview_shows_the_rest(self):
        held = [Objective(x=190, y=40, width=30, height=30, side="red")]
        battle = five(patches=[("brush", 0, 0, 30, 120), ("jungle", 0, 84, 200, 36)], objectives=held)

        def exposed(**keys):
            previews = battle.sim.queries("blue").preview(o.Move(unit="Alpha", to=(185, 70), **keys))
            return sum(distance(a, b) for one in previews for part in one.exposed for a, b in pairwise(part))

        assert 0 < exposed(route="covered") < exposed() / 3 and exposed(pace="sneak") == exposed(route="covered")

    @pytest.mark.parametrize("found_first", [True, False])
    def test_they_go_round_a_trap_that_has_been_found(self, found_first):
        scout = dummy(100, 64, skills={"fieldcraft": "legendary"}, perception=18)
        traps, settings = [Placement(side="red", id="tripwire", at=(100, 60))], {"rules.traps.find": "trivial"}
        battle = five(scout, traps=traps, on=["grenades"], settings=BLIND | settings)
        if found_first:
            battle.first(Reported, what="finds-trap")
        battle.do(o.Move(unit="Alpha", to=(200, 60), pace="run", formation="file"))
        assert not battle.first(Reported, 90, what="sets-off-trap") and arrived(battle)


class TestContact:
    def walk_into_fire(self, **keys):
        gunner = man(170, 60, weapon="m60", fire="hold", halted=True)
        battle = five(red=[gunner], settings=PLAIN_SIGHT | NO_HITS | {"rules.teams.contact": 0}, **keys)
        battle.do(o.Move(unit="Alpha", to=(150, 60), formation="file")).run(40)
        battle.do(o.Suppress(men=(5,), at=battle.at(0))).until(lambda: battle.view("blue").units[0].state == "contact")
        return battle

    def test_a_file_comes_on_line_and_every_man_returns_fire_with_a_clear_arc(self):
        battle = self.walk_into_fire()
        assert extent(places(battle), 1) < 3
        fired = {shot.shooter for shot in of(Fired, battle.run(25), side="blue")}
        now = places(battle)
        assert fired == set(FIVE) and extent(now, 1) > 18 and nearest(now) > 3.5
        assert all(off_line(other, at, (170, 60)) > 1 for at in now for other in now if other != at)

    def test_they_go_on_by_bounds_if_it_lasts_and_walk_on_when_it_stops(self):
        battle = self.walk_into_fire()
        battle.until(lambda: battle.view("blue").units[0].state == "bounding", 45)
        battle.do(o.Halt(men=(5,))).until(lambda: battle.view("blue").units[0].state == "moving", 30)
        battle.until(lambda: arrived(battle), 200)


class TestBounds:
    def rushes(self, battle, men, seconds):
        """Each man's, as (first tick, last tick, where it ended)."""
        found, began = [], {}
        for _ in battle.ticks(seconds):
            for one in (one for one in battle.view("blue").soldiers if one.id in men):
                if one.pace:
                    began.setdefault(one.id, battle.tick)
                elif one.id in began:
                    found.append((one.id, began.pop(one.id), battle.tick, (one.x, one.y)))
        return found

    def test_halves_of_a_team_take_turns_in_short_rushes_that_end_in_cover(self):
        battle = five(patches=[("dike", x, 0, 2, 120) for x in range(34, 200, 14)])
        rushes = self.rushes(battle.do(o.Bound(unit="Alpha", to=(200, 60))), FIVE, 70)
        seconds = sorted((last - first) / 4 for _, first, last, _ in rushes)
        assert 3 <= seconds[len(seconds) // 2] <= 5 and len(rushes) > 15
        assert sum(battle.ground.parapet(at, (1, 0)) > 0.25 for *_, at in rushes) > 0.7 * len(rushes)
        for tick in range(battle.tick):
            assert sum(first <= tick < last for _, first, last, _ in rushes) <= 3

    def test_a_man_who_has_left_his_route_bounds_round_what_now_lies_across_it(self):
        rock = [("rock", 24, 20, 30, 30)]
        battle = field(blue=[man(20, 60)], red=[dummy(236, 116)], settings=BLIND, size=WIDE, patches=rock)
        battle.do(o.Bound(men=(0,), to=(100, 60)))
        strayed = battle.sim._world.men[0]
        strayed.move_to((20.0, 30.0))
        strayed.duty.job.route[:] = [(100.0, 60.0)]
        events = battle.until(lambda: arrived(battle), 120)
        assert not of(Reported, events, what="finds-no-way") and distance(battle.at(0), (100, 60)) < 5

    def test_teams_of_a_squad_take_turns_and_one_moves_only_when_the_other_has_fired(self):
        battle = five(team("Bravo", 20, 25, *[man()] * 5), red=[dummy(200, 45)], settings=HARMLESS)
        battle.do(o.Bound(men=range(10), to=(150, 45)))
        turns, fired = [], set()
        for events in battle.ticks(60):
            fired |= {shot.shooter // 5 for shot in of(Fired, events, side="blue")}
            moving = {one.id // 5 for one in battle.view("blue").soldiers if one.doing == "Bounding"}
            assert len(moving) < 2
            if moving and turns[-1:] != [*moving]:
                assert not turns or turns[-1] in fired
                turns, fired = [*turns, *moving], set()
        assert len(turns) > 4


class TestBonuses:
    def test_three_men_on_one_target(self):
        battle = five(red=[dummy(100, 60)], settings=HARMLESS, on=["teamwork"])
        assert "Team's fire" not in battle.terms(0, 5)
        battle.run(8)
        assert battle.terms(0, 5)["Team's fire"] == battle.rules.teamwork.together

    def test_a_march_in_file(self):
        def reached(**keys):
            battle = five(**keys).do(o.Move(unit="Alpha", to=(220, 60), formation="file"))
            battle.run(80)
            return battle[0].x, [badge.name for badge in battle[0].badges]

        (helped, badges), (plain, none) = reached(on=["teamwork"]), reached()
        assert helped > plain + 5 and (badges, none) == (["In file"], [])

    def test_a_broken_man_makes_for_the_rally_point_and_is_rallied_there(self):
        settings = BLIND | TOUGH | {"rules.will.wound": 100, "rules.suppression.near": 5, "rules.will.rally": 8}
        battle = five(settings=settings, on=["teamwork", "will"]).do(o.Move(unit="Alpha", to=(150, 60), pace="run"))
        battle.until(lambda: arrived(battle))
        battle.sim.keep_journal()
        battle.wound(4, "chest", 1)
        assert battle.first(Reported, 90, what="is-rallied")
        assert distance(battle.at(4), battle.view("blue").units[0].rally) <= 5
        assert "Rally point" in dict([it for it in battle.sim.keep_journal().of(4) if it.title == "Rally"][-1].terms)
