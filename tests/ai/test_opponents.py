"""The AI, in whole battles on small generated country."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from defilade.ai.levels import opponent
from defilade.battle import Match
from defilade.content.battlemap import Layout, Objective, Zone
from defilade.content.catalogue import Setup
from defilade.content.generator import generate
from defilade.content.loading import with_settings
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.content.setups import load_setup
from defilade.sim.interface import orders
from defilade.sim.interface.edits import Shift
from defilade.sim.simulation import Simulation, ground_of
from defilade.survey.survey import survey_of
from defilade.terrain.ground import centre, distance
from field import base, battle_map

LEVELS = ("green", "regular", "veteran")


def forces(blue=("us-squad",), red=("vc-squad",), mortars=0, **keys):
    def force(units):
        return Force(faction=units[0][:2], units=tuple(Deployment(unit=unit) for unit in units), mortars=mortars)

    return Scenario(name="Test", map="", blue=force(blue), red=force(red), **keys)


@cache
def meeting(number):
    return Setup(base(), forces(), generate(96, 72, number, base()))


def dug_in(patches=(), **keys):
    """Red holds a trench across open grass, with long grass down one side."""
    layout = Layout(
        zones=(Zone(side="blue", x=4, y=50, width=16, height=60), Zone(side="red", x=150, y=50, width=50, height=60)),
        objectives=(Objective(x=160, y=65, width=30, height=30, side="red"),),
    )
    patches = [("trench", 170, 66, 2, 28), ("jungle", 0, 0, 30, 160), ("elephant-grass", 30, 0, 190, 30), *patches]
    land = battle_map(size=(220, 160), ground="grass", patches=patches, layout=layout)
    return Setup(base(), forces(("us-squad", "us-rifle-team"), defender="red", **keys), land)


def given(setup, seed, ai, ticks=2400):
    """Every order that the levels give in a battle, by side."""
    match, told = Match.start(setup, seed, ai), {"blue": [], "red": []}

    def overheard(side, decide):
        def orders(view):
            decided = list(decide(view))
            told[side] += decided
            return decided

        return orders

    for side, bot in match.bots.items():
        bot.orders = overheard(side, bot.orders)
    while not match.result and match.tick < ticks:
        match.step()
    return match, told


@pytest.mark.parametrize("level", LEVELS)
def test_moving_an_unseen_unheard_enemy_changes_none_of_the_orders(level):
    setup = dug_in([("bamboo", 190, 120, 30, 40)], mortars=1)
    setup = Setup(setup.content, forces(("us-squad",), ("vc-squad", "vc-sniper"), defender="red"), setup.map)
    ground, runs = ground_of(setup), []
    for hideout in ((205, 150), (214, 136)):
        battle, bot, told = Simulation.start(setup, 1, ground=ground), opponent(level, setup, "blue", 1), []
        sniper = battle.view("red").soldiers[-1].id
        battle.edit(Shift(man=sniper, to=hideout))
        battle.order("red", orders.Hide(men=(sniper,)))
        while battle.tick < 480 and not battle.result:
            view = battle.view("blue")
            assert sniper not in [contact.id for contact in view.contacts]
            for order in list(bot.orders(view)) if battle.tick % (4 * bot.beats) == 0 else ():
                told.append((battle.tick, order))
                battle.order("blue", order)
            battle.step()
        runs.append(told)
    assert len({tick for tick, _ in runs[0]}) > 1
    assert runs[0] == runs[1]


def test_moving_a_seen_enemy_does_change_them():
    setup, runs = dug_in(), []
    for place in ((60, 60), (60, 120)):
        match = Match.start(setup, 1, {"blue": "regular", "red": None})
        match.edit(Shift(man=match.view("red").soldiers[-1].id, to=place))
        for _ in range(160):
            match.step()
        runs.append([man.order for man in match.view("blue").soldiers])
    assert runs[0] != runs[1]


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_takes_an_objective_that_nobody_contests(level):
    match, _ = given(meeting(1), 0, {"blue": level, "red": "hold"})
    assert match.result.winner == "blue"


def test_its_memory_is_all_that_it_needs_to_go_on():
    setup, hashes = dug_in(mortars=1), []
    for forgetful in (False, True):
        match = Match.start(setup, 2)
        for _ in range(500):
            for side, bot in list(match.bots.items()) if forgetful else ():
                match.hand_over(side, "regular")
                match.bots[side].recall(json.loads(json.dumps(bot.memory())))
            match.step()
        hashes.append(match.hash())
    assert hashes[0] == hashes[1]


def test_it_fixes_with_one_team_and_flanks_by_the_covered_side_with_another():
    match = Match.start(dug_in(), 0, {"blue": "veteran", "red": "hold"})
    match.step()
    tasks = match.bots["blue"].plan.tasks.values()
    assert {"fix", "flank"} == {task.role for task in tasks}
    assert any(task.place[0] > 110 and task.place[1] < 36 for task in tasks if task.role == "flank")


def test_it_uses_what_a_player_can():
    used = set()
    for seed in range(4):
        _, told = given(dug_in(mortars=1, light="night" if seed == 0 else "day"), seed, {})
        used |= {getattr(order, "explosive", order.kind) for order in told["blue"] + told["red"]}
    assert used >= {"deploy", "ambush", "suppress", "call-mortars", "flare", "tripwire", "stakes"}


def test_it_screens_open_ground_with_smoke_and_then_assaults():
    setup = dug_in([("wall", 154, 50, 2, 60), ("dike", 110, 40, 2, 80)])
    blind = with_settings(
        setup.content, {"rules.check.success": 900}
    )  # nobody is seen or hit, so the plan runs its course
    kinds = [
        getattr(order, "explosive", order.kind)
        for order in given(replace(setup, content=blind), 0, {"red": "hold"}, 1600)[1]["blue"]
    ]
    assault = min(kinds.index(kind) for kind in ("assault", "bound") if kind in kinds)
    assert "suppress" in kinds[:assault]
    assert "smoke" in kinds[:assault]


def test_doctrine_sets_how_long_a_defender_holds_his_fire():
    def within(faction):
        setup = dug_in()
        setup = Setup(setup.content, forces(red=(f"{faction}-squad",), defender="red"), setup.map)
        return {order.within for order in given(setup, 0, {}, 1)[1]["red"] if order.kind == "ambush"}

    assert max(within("vc")) < min(within("us"))


def test_its_plan_varies_with_the_seed():
    def plan(seed):
        match = Match.start(dug_in(), seed)
        match.step()
        return tuple(task.place for task in match.bots["blue"].plan.tasks.values())

    assert len({plan(seed) for seed in range(5)}) > 1


def test_ground_that_is_the_same_from_either_end_is_read_the_same():
    setup = load_setup("drill-mirror", base())
    ground, dice = ground_of(setup), Random(1)
    survey = survey_of(ground, setup.content.rules)
    for x, y in ((dice.uniform(60, 220), dice.uniform(40, 140)) for _ in range(20)):
        ours, theirs = survey.seen_from_about((x, y)), survey.seen_from_about((ground.width - x, ground.height - y))
        assert abs(ours - theirs[::-1, ::-1]).sum() < 0.04 * ours.sum()


def test_a_patch_of_the_map_finds_the_same_ground_as_the_whole():
    setup = Setup(base(), forces(), generate(240, 200, 3, base()))
    ground, dice = ground_of(setup), Random(1)
    survey = survey_of(ground, setup.content.rules)
    for at in ((dice.uniform(0, 480), dice.uniform(0, 400)) for _ in range(10)):
        patches = survey.around(at), survey.whole
        scores = [patch.cover + patch.of(survey.seen_from(at)) - patch.metres_from(at) / 20 for patch in patches]
        assert scores[0].size < scores[1].size / 4
        for near in ((), (at, 9)):
            assert patches[0].best(scores[0], 3, 4, *near) == patches[1].best(scores[1], 3, 4, *near)


def test_on_such_ground_each_side_has_the_same_teams_nearest_the_objective():
    setup = load_setup("drill-mirror", base())
    ground, middle, nearest = ground_of(setup), setup.map.layout.objectives[0].centre, set()
    for seed in range(16):
        for side in ("blue", "red"):
            view = Simulation.start(setup, seed, ground=ground).view(side)
            teams = {unit.name: [man for man in view.soldiers if man.id in unit.men] for unit in view.units if unit.men}
            places = {name: centre([(man.x, man.y) for man in men]) for name, men in teams.items()}
            nearest.add((side, min(places, key=lambda name: distance(places[name], middle))))
    assert {name for side, name in nearest if side == "blue"} == {name for side, name in nearest if side == "red"}


def test_a_large_force_assaults_in_waves_so_that_no_tick_finds_all_its_routes():
    match = Match.start(dug_in(), 1, {"blue": "regular", "red": None}, soldiers=300)
    match.step()
    plan = match.bots["blue"].plan
    plan.tasks.clear()
    plan.begin("assault", match.tick)
    going = set()
    for _ in range(48):
        match.step()
        going.add(sum(task.role == "assault" for task in plan.tasks.values()))
    assert sorted(going)[1] <= 20 < max(going)
