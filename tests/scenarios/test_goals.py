"""Each goal can be won and lost. Blue has it, on a strip with its exit at the west end and a yard in the middle."""

from dataclasses import replace

import pytest

from defilade.battle import Match
from defilade.content.battlemap import Objective, Zone
from defilade.sim.interface.orders import Drag, Move, StandingOrders
from field import PLAIN_SIGHT, TOUGH, Field, field, man

EXIT, YARD, FAR = (5, 20), (60, 20), (110, 20)


def mission(goal, blue, red, *, enemy="take", holder=None, stranded=None, minutes=3, share=0.5, losses=2, more=None):
    """Everybody holds his fire. `stranded` is the number of a blue man."""
    blue, red = ([man(*at, fire="hold") for at in places] for places in (blue, red))
    yard = Objective(name="Yard", side=holder, x=50, y=10, width=20, height=20)
    settings = (
        PLAIN_SIGHT | {"rules.winning.hold": 10, "rules.winning.found": 8, "rules.winning.allowance": 0} | (more or {})
    )
    plain = field(
        blue=blue,
        red=red,
        objectives=[yard],
        settings=settings,
        on=["wounds"],
        scenario={"minutes": minutes, "losses": losses},
    )
    setup = plain.sim.setup
    units = tuple(
        unit.model_copy(update={"stranded": number == stranded})
        for number, unit in enumerate(setup.scenario.blue.units)
    )
    forces = {
        "blue": setup.scenario.blue.model_copy(update={"goal": goal, "share": share, "units": units}),
        "red": setup.scenario.red.model_copy(update={"goal": enemy}),
    }
    layout = setup.map.layout.model_copy(update={"exits": (Zone(side="blue", x=0, y=0, width=10, height=40),)})
    setup = replace(setup, scenario=setup.scenario.model_copy(update=forces), map=replace(setup.map, layout=layout))
    men = blue + red
    if stranded is None:
        return Field(setup, plain.ground, men, 0)
    battle = Field(setup, plain.ground, [], 0)  # he would refuse the standing orders that a Field gives
    for number in set(range(len(men))) - {stranded}:
        battle.do(StandingOrders(men=(number,), fire="hold"))
    return battle


def send(battle, number, to):
    battle.do(Move(men=(number,), to=to, pace="run", exact=True))


def outcome(battle):
    """The winner, and whether it was decided before the time limit."""
    battle.until(lambda: battle.view().result, 200)
    view = battle.view()
    return view.result.winner, view.tick < view.time_limit


def test_take_is_won_by_holding_the_objective():
    battle = mission("take", [(30, 20)], [FAR], enemy="hold", holder="red")
    send(battle, 0, YARD)
    assert outcome(battle) == ("blue", True)


def test_take_is_lost_by_never_getting_there():
    assert outcome(mission("take", [(30, 20)], [FAR], enemy="hold", holder="red", minutes=0.5)) == ("red", False)


def test_hold_is_won_at_the_time_limit_even_with_an_enemy_on_the_objective():
    battle = mission("hold", [(53, 13)], [(90, 27)], holder="blue", minutes=0.5)
    send(battle, 1, (67, 27))
    assert outcome(battle) == ("blue", False)


def test_hold_is_lost_with_the_objective():
    battle = mission("hold", [(20, 20)], [(90, 20)], holder="blue")
    send(battle, 1, YARD)
    assert outcome(battle) == ("red", True)


@pytest.mark.parametrize(("goal", "winner"), [("hold", "red"), ("survive", "blue")])
def test_ground_lost_in_the_last_seconds_beats_hold_but_not_survive(goal, winner):
    assert outcome(mission(goal, [(20, 20)], [YARD], holder="blue", minutes=0.1)) == (winner, False)


def test_survive_is_lost_by_losses():
    battle = mission("survive", [(20, 20)], [FAR], holder="blue", losses=0.6)
    battle.knock_down(0)
    assert outcome(battle) == ("red", True)


def test_exit_is_won_when_its_share_is_out_and_those_men_are_no_casualties():
    battle = mission("exit", [(20, 8), (20, 16), (20, 24), (20, 32)], [FAR], holder="red")
    send(battle, 0, EXIT)
    battle.run(15)
    assert (battle.view().result, battle.view("blue").progress) == (None, "1 of 2 men out")
    send(battle, 1, EXIT)
    assert outcome(battle) == ("blue", True)
    assert battle.sim.tally("blue").casualties == 0


def test_exit_is_lost_as_soon_as_too_few_are_left():
    battle = mission("exit", [(20, 10), (20, 30)], [FAR], holder="red", share=1)
    battle.knock_down(0)
    assert outcome(battle) == ("red", True)


def test_exit_is_lost_at_the_time_limit_and_the_enemy_cannot_use_it():
    battle = mission("exit", [(30, 5)], [(30, 35)], holder="red", minutes=0.5)
    send(battle, 1, EXIT)
    assert outcome(battle) == ("red", False)
    assert battle[1].status == "fit"


def rescue(**keys):
    """Man 0 searches, man 1 is stranded in the yard, and man 2 hunts him."""
    return mission("rescue", [(20, 20), YARD], [FAR], enemy="capture", stranded=1, **keys)


def found(battle):
    send(battle, 0, (56, 20))
    battle.until(lambda: battle.view("blue").progress.startswith("Found"))
    return battle.do(StandingOrders(men=(1,), fire="hold"))


def test_a_stranded_man_takes_no_orders_until_he_is_found():
    battle = rescue()
    assert battle.order(Move(men=(1,), to=EXIT), "blue")
    assert found(battle).order(Move(men=(1,), to=EXIT), "blue") == []


def test_rescue_is_won_when_he_reaches_the_exit():
    battle = found(rescue())
    send(battle, 1, EXIT)
    assert outcome(battle) == ("blue", True)


def test_rescue_is_won_when_he_is_carried_there():
    battle = found(rescue())
    battle.knock_down(1)
    battle.do(Drag(men=(0,), patient=1, to=EXIT))
    assert outcome(battle) == ("blue", True)


def test_rescue_is_lost_when_he_is_killed_and_so_is_capture():
    battle = found(rescue())
    battle.wound(1, "head", 200)
    assert outcome(battle)[1] and battle.view().result.scores[0] == ("The mission", 0, 0)


def test_rescue_is_lost_when_the_searchers_leave_without_him():
    battle = rescue(minutes=0.5)
    send(battle, 0, EXIT)
    assert outcome(battle) == ("red", False)


def test_capture_is_won_by_reaching_him_first():
    battle = rescue()
    send(battle, 2, (64, 20))
    assert outcome(battle) == ("red", True)
    assert battle[1].status == "surrendered"


def test_he_is_not_captured_while_a_friend_is_beside_him():
    battle = found(rescue(more=TOUGH))  # so close, they shoot whatever their orders
    send(battle, 2, (66, 20))
    battle.run(25)
    assert (battle[1].status, battle.view().result) == ("fit", None)


@pytest.mark.parametrize(
    ("start", "winner"),
    [
        (lambda: mission("exit", [(100, 10), (100, 30)], [FAR], holder="red", share=1), "blue"),
        (rescue, "blue"),
        (rescue, "red"),
    ],
    ids=["exit", "rescue", "capture"],
)
def test_the_ai_does_it_when_nobody_stops_it(start, winner):
    battle = start()
    match = Match(battle.sim, {"blue": None, "red": None, winner: "regular"})
    while not match.result:
        match.step()
    assert (match.result.winner, match.tick < match.view(None).time_limit) == (winner, True)
