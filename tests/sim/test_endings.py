"""How battles end. Blue starts in the west of a field 240 m long and red in the east, with a yard between them."""

from dataclasses import replace

import pytest

from defilade.battle import Match
from defilade.content.battlemap import Objective, Zone
from defilade.rules.definition import SIDES, enemy_of
from defilade.sim.interface import orders as o
from defilade.sim.interface.events import Fired, Reported
from field import BLIND, NO_HITS, PLAIN_SIGHT, TOUGH, Field, dummy, field, man, of, team

YARD, MEN = (120, 40), {"blue": range(10), "red": range(10, 20)}
PLACES = {"blue": 70, "red": 170}


def battle(*, losses=0.45, settings=BLIND, holder=None, fire="hold", on=("wounds",), goals=None, **scenario):
    soldier = man(fire=fire, explosives={"smoke": 1}, skills={"medicine": "legendary"})
    forces = {
        side: [team(name, x, y, *[soldier] * 5) for name, y in (("A", 20), ("B", 60))] for side, x in PLACES.items()
    }
    yard = Objective(name="Yard", side=holder, x=110, y=30, width=20, height=20)
    plain = field(
        **forces, size=(240, 80), objectives=[yard], settings=settings, on=on, scenario={"losses": losses} | scenario
    )
    setup = plain.sim.setup
    zones = tuple(Zone(side=side, x=x, y=0, width=20, height=80) for side, x in (("blue", 0), ("red", 220)))
    layout = setup.map.layout.model_copy(update={"zones": zones, "exits": zones})
    changed = {side: setup.scenario.force(side).model_copy(update=keys) for side, keys in (goals or {}).items()}
    setup = replace(setup, map=replace(setup.map, layout=layout), scenario=setup.scenario.model_copy(update=changed))
    return Field(setup, plain.ground, plain._placed, 0)


def result(fight, seconds=400):
    fight.until(lambda: fight.view().result, seconds)
    ended = fight.view().result
    blue, red = (fight.sim.tally(side).score for side in SIDES)
    assert (blue, red) == tuple(sum(getattr(line, side) for line in ended.scores) for side in SIDES)
    assert ended.winner == ("blue" if blue > red else "red" if red > blue else None)
    return ended


def kill(fight, *men):
    for number in men:
        fight.wound(number, "head", 200)


def spirit(fight, side):
    return fight.view(side).resolve.spirit


@pytest.mark.parametrize("side", SIDES)
class TestWill:
    def test_it_is_the_sum_of_named_terms_and_sudden_losses_pass(self, side):
        fight = battle()
        kill(fight, MEN[side][0])
        fight.run(4)
        shocked = fight.view(side).resolve
        assert [name for name, _ in shocked.terms] == ["Losses", "Sudden losses", "Leaders lost"]
        assert round(100 * shocked.will) == 100 + sum(value for _, value in shocked.terms)
        fight.run(100)
        assert shocked.will < fight.view(side).resolve.will < 1 == fight.view(enemy_of(side)).resolve.will

    def test_a_side_breaks_off_before_its_limit_and_the_battle_goes_on_until_it_has_left(self, side):
        fight = battle()
        kill(fight, *MEN[side][:3])
        fight.until(lambda: spirit(fight, side) == "withdrawing", 20)
        fight.run(2)
        assert not fight.view().result and result(fight).winner == enemy_of(side)
        gone = [fight[number] for number in MEN[side][3:]]
        assert {one.status for one in gone} == {"left"} and all((one.x < 120) == (side == "blue") for one in gone)

    def test_with_losses_of_one_it_fights_to_the_last_man(self, side):
        fight = battle(losses=1)
        kill(fight, *MEN[side][:9])
        fight.run(60)
        assert spirit(fight, side) == "wavering"
        kill(fight, MEN[side][9])
        assert result(fight, 2)[::3] == (enemy_of(side), "decisive")

    def test_a_forces_own_losses_come_first(self, side):
        fight = battle(losses=1, goals={side: {"losses": 0.1}})
        kill(fight, MEN[side][1], MEN[enemy_of(side)][1])
        assert result(fight).winner == enemy_of(side)

    def test_the_enemy_knows_of_it_only_what_he_can_tell(self, side):
        fight, enemy = battle(), enemy_of(side)
        fight.do(o.Withdraw(), side).run(10)
        assert fight.view(enemy).resolve.enemy == "steady"
        seen = battle(settings=PLAIN_SIGHT).do(o.Withdraw(), side)
        seen.until(lambda: seen.view(enemy).resolve.enemy == "withdrawing", 15)


class TestWithdrawal:
    def test_a_rearguard_fires_and_smoke_is_thrown_and_then_the_rearguard_follows(self):
        fight = battle(settings=PLAIN_SIGHT | {"rules.shot.still": -90, "rules.shot.stray": 0}, on=["grenades"])
        fight.run(3)
        events = fight.do(o.Withdraw()).run(25)
        stayed = [one.id for one in fight.view("blue").soldiers if isinstance(one.order, o.Suppress)]
        assert len(stayed) == 2 and set(stayed) <= {shot.shooter for shot in of(Fired, events)}
        assert len(of(Reported, events, what="throws-smoke")) >= 2
        assert result(fight).winner == "red" and {fight[number].status for number in stayed} == {"left"}

    def test_the_wounded_are_carried_out_and_those_under_the_enemys_guns_are_taken(self):
        fight = battle(settings=PLAIN_SIGHT, losses=1)
        fight.do(o.Move(men=(9,), to=(150, 60), pace="run", exact=True)).run(30)
        for number in (2, 9):
            fight.knock_down(number)
        fight.do(o.Withdraw())
        result(fight)
        assert (fight[2].status, fight[2].evacuated) == ("left", True)
        assert (fight[9].status, fight[9].left_behind) == ("surrendered", True)
        assert fight.sim.tally("blue")[1:4] == (2, 0, 1)

    def test_a_bearer_from_another_team_leaves_with_the_man_whom_he_carries(self):
        fight = battle(losses=1)
        fight.do(o.Move(men=(0,), to=(70, 56), pace="run", exact=True)).run(20)
        fight.knock_down(0)
        fight.do(o.Withdraw())
        world = fight.sim._world
        for number, out in ((0, (1.0, 5.0)), (9, (1.0, 75.0))):
            world.units[world.men[number].member.unit].way_out = out
        fight.until(lambda: any(fight[number].doing.startswith("Carrying") for number in range(5, 10)), 60)
        result(fight, 150)
        assert fight[0].evacuated and fight[0].y < 35

    def test_a_rearguard_with_nowhere_to_fire_from_goes_with_the_rest(self):
        blue = [man(160, 40, fire="hold"), man(80, 40, fire="hold"), man(56, 40, fire="hold")]
        # The one man beyond the bank is too near the enemy to be of the rearguard.
        bank = {"size": (240, 80), "height": lambda x, _: 6 * (100 < x < 108)}
        fight = field(blue=blue, red=[dummy(170, 40)], settings=PLAIN_SIGHT | TOUGH, **bank)
        fight.run(3)
        assert fight.do(o.Withdraw()).first(Reported, 5, what="has-no-position", man=1)
        fight.until(lambda: isinstance(fight[1].order, o.FallBack), 15)

    def test_the_smoke_is_thrown_by_men_who_are_not_pinned(self):
        blue = [team("A", 70, 20, *[man(fire="hold", explosives={"smoke": 1})] * 5)]
        fight = field(blue=blue, red=[dummy(170, 20)], size=(240, 80), settings=PLAIN_SIGHT, on=["grenades"])
        fight.run(3)
        for number in (0, 1):
            fight.sim._world.men[number].nerve.fear = "pinned"
        soldiers = fight.do(o.Withdraw()).view("blue").soldiers
        throwers = {one.id for one in soldiers if any(isinstance(it, o.Throw) for it in (one.order, *one.later))}
        assert len(throwers) == 2 and not throwers & {0, 1}

    @pytest.mark.parametrize(
        ("goal", "fire", "follows"), [("take", "hold", True), ("exit", "hold", False), ("take", "return", False)]
    )
    def test_the_ai_pursues_unless_it_is_passing_through_or_has_let_them_go(self, goal, fire, follows):
        fight = battle(settings=PLAIN_SIGHT | TOUGH, goals={"red": {"goal": goal}})
        fight.run(3)
        fight.do(o.StandingOrders(men=MEN["red"], fire=fire)).do(o.Withdraw())
        fight.until(lambda: fight.view("red").resolve.enemy == "withdrawing", 30)
        match = Match(fight.sim, {"blue": None, "red": "regular"})
        for _ in range(120):
            match.step()
        assert any(task.role == "pursue" for task in match.bots["red"].plan.tasks.values()) == follows

    def test_it_can_be_steered_but_not_back_into_the_fight(self):
        fight = battle().do(o.Withdraw())
        assert (
            fight.order(o.Move(men=(0,), to=YARD))
            == fight.order(o.Assault(men=(0,), to=(5, 5)))
            == ["We are pulling out"]
        )
        assert fight.order(o.Move(men=(0,), to=(40, 10))) == [] and fight.order(o.Withdraw()) != []
        result(fight)

    def test_a_side_whose_men_have_broken_routs_and_leaves_its_wounded(self):
        fight = battle(on=["will", "wounds"], settings=BLIND | {"rules.will.loss": 100, "rules.will.rally": 1000})
        fight.knock_down(1)
        kill(fight, 6)
        fight.until(lambda: spirit(fight, "blue") == "routed", 30)
        assert result(fight).winner == "red" and fight[1].left_behind

    @pytest.mark.parametrize("order", [o.Ceasefire(), o.Withdraw()])
    def test_the_winner_may_let_them_go(self, order):
        fight = battle().do(o.Withdraw())
        fight.run(2)
        assert result(fight.do(order, "red"), 2).winner == "red"
        assert {fight[number].status for number in MEN["blue"]} == {"left"}

    def test_a_save_on_every_tick_of_it_gives_the_same_battle(self):
        hashes = []
        for saving in (False, True):
            fight = battle(settings=PLAIN_SIGHT, on=["wounds", "grenades"])
            fight.knock_down(2)
            fight.do(o.Withdraw())
            for _ in range(160):
                fight.sim.step()
                if saving:
                    fight.sim = type(fight.sim).restore(fight.sim.setup, fight.sim.snapshot(), fight.ground)
            hashes.append(fight.sim.hash())
        assert hashes[0] == hashes[1]


class TestCeasefire:
    def test_it_needs_both_sides_and_an_offer_lapses(self):
        fight = battle().do(o.Ceasefire())
        assert fight.view("red").resolve.ceasefire == "blue"
        assert fight.first(Reported, 40, what="ceasefire-lapses") and not fight.view("red").resolve.ceasefire
        fight.do(o.Ceasefire(), "red").run(5)
        assert not fight.view().result and result(fight.do(o.Ceasefire()), 2)[::3] == (None, "")

    def test_the_wounded_are_not_taken_and_the_defender_keeps_his_ground(self):
        fight = battle(holder="red", defender="red")
        fight.knock_down(0)
        assert result(fight.do(o.Ceasefire()).do(o.Ceasefire(), "red"), 2).winner == "red" and fight[0].status == "down"

    @pytest.mark.parametrize(("defender", "accepts"), [("red", True), ("blue", False)])
    def test_the_ai_accepts_one_only_when_it_suits(self, defender, accepts):
        match = Match(battle(holder=defender, defender=defender).sim, {"blue": None, "red": "veteran"})
        match.order("blue", o.Ceasefire())
        for _ in range(40):
            match.step()
        assert bool(match.result) == accepts


@pytest.mark.parametrize("side", SIDES)
class TestGround:
    def taken(self, side, **keys):
        return battle(**keys).do(o.Move(men=MEN[side][:1], to=YARD, pace="run", exact=True))

    def test_the_enemy_has_time_to_walk_there_and_fight_before_he_concedes(self, side):
        fight, winning = self.taken(side), battle().rules.winning
        fight.until(lambda: spirit(fight, enemy_of(side)) == "withdrawing", 400)
        assert fight.tick / 4 == pytest.approx(110 / 1.4 + winning.allowance, abs=5)
        assert result(fight).winner == side

    def test_it_is_not_won_while_he_is_firing_on_it(self, side):
        fight = self.taken(side, settings=NO_HITS | {"rules.winning.allowance": 0, "weapons.m16.spare": 99})
        fight.do(o.Suppress(men=MEN[enemy_of(side)][:1], at=YARD)).run(200)
        assert spirit(fight, enemy_of(side)) == "steady"
        assert result(fight.do(o.Halt(men=MEN[enemy_of(side)][:1]))).winner == side

    def test_nor_while_he_is_on_his_way(self, side):
        fight = self.taken(side, settings=BLIND | {"rules.winning.allowance": 0, "rules.winning.hold": 5})
        fight.do(o.Move(men=MEN[enemy_of(side)][:1], to=(120, 5), pace="crawl")).run(100)
        assert (fight.view(side).countdown, spirit(fight, enemy_of(side))) == ((side, 0), "steady")


class TestNoTieFavoursASide:
    @pytest.mark.parametrize("goal", ["take", "survive", "hold", "exit"])
    def test_at_the_time_limit(self, goal):
        assert result(battle(minutes=0.1, goals={side: {"goal": goal} for side in SIDES})).winner is None

    def test_when_both_are_spent_at_once(self):
        fight = battle(defender="red")
        kill(fight, *range(5), *range(10, 15))
        assert result(fight).winner is None

    @pytest.mark.parametrize("first", SIDES)
    def test_when_both_withdraw_at_once(self, first):
        assert result(battle().do(o.Withdraw(), first).do(o.Withdraw(), enemy_of(first))).winner is None

    def test_when_both_get_through_at_once(self):
        fight = battle(goals={side: {"goal": "exit", "share": 0.1} for side in SIDES})
        for number, x in ((0, 10), (10, 230)):
            fight.sim._world.men[number].move_to((x, 40))
        assert result(fight).winner is None


class TestGrades:
    @pytest.mark.parametrize(("own", "enemy", "grade"), [(4, 0, "marginal"), (0, 4, "clear"), (0, 10, "decisive")])
    def test_losses_set_the_grade_and_never_the_winner(self, own, enemy, grade):
        fight = battle(losses=1)
        kill(fight, *MEN["blue"][:own], *MEN["red"][:enemy])
        assert result(fight.do(o.Withdraw(), "red"))[::3] == ("blue", grade)


@pytest.mark.parametrize("goal", ["patrol", "raid"])
class TestComingBack:
    def mission(self, goal):
        return battle(holder="red", defender="red", goals={"blue": {"goal": goal, "share": 0.2}})

    def test_the_exit_opens_once_the_objectives_are_seen_to(self, goal):
        fight = self.mission(goal).do(o.Move(men=(0, 1), to=(10, 40), pace="run"))
        fight.run(30)
        assert fight[0].status == "fit" and fight.view("blue").to_visit == (0,)
        fight.do(o.Move(men=(2,), to=YARD, pace="run", exact=True)).until(
            lambda: fight.view("blue").objectives[0].side == "blue"
        )
        fight.run(2)
        assert bool(fight.view("blue").to_visit) == (goal == "raid")
        assert result(fight).winner == "blue"

    def test_to_withdraw_before_then_is_to_fail(self, goal):
        assert result(self.mission(goal).do(o.Withdraw())).winner == "red"

    def test_the_ai_does_it(self, goal):
        match = Match(self.mission(goal).sim, {"blue": "regular", "red": None})
        while not match.result:
            match.step()
        assert match.result.winner == "blue" and goal in match.result.reason
