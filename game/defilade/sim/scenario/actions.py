"""What a scenario's events do. The content's model has seen to it that each action has the keys that it needs."""

from collections.abc import Callable

from defilade.content.events import Action, Kind
from defilade.content.scenario import Deployment
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES, Point, Side
from defilade.sim.endings import scoring
from defilade.sim.interface.events import Reported
from defilade.sim.interface.orders import order_from
from defilade.sim.orders.issuing import issue
from defilade.sim.state.deployment import zone_of
from defilade.sim.state.world import World
from defilade.sim.systems import arrivals


def _tell(world: World, side: Side, what: str, text: str, at: Point | None) -> None:
    world.emit(Reported(world.tick, side, "radio", text, at or zone_of(world.setup, side).centre, what=what), side)


def _arrive(world: World, action: Action) -> None:
    assert action.side and action.unit
    if world.leaving(action.side):
        return  # they would only have to turn round
    deployment = Deployment(
        unit=action.unit.lower(), name=action.name or "", at=action.at, facing=action.facing, men=action.men or ()
    )
    try:
        men = arrivals.bring(world, action.side, deployment)
    except DefiladeError as error:  # a playtester has filled the battle
        _tell(world, action.side, "cannot-arrive", f"Reinforcements are held up. {error}", action.at)
    else:
        _tell(
            world,
            action.side,
            "arrives",
            f"{len(men)} more {'man has' if len(men) == 1 else 'men have'} come up",
            men[0].at,
        )


def _say(world: World, action: Action) -> None:
    for side in (action.side,) if action.side else SIDES:
        _tell(world, side, "says", action.text or "", action.at)


def _order(world: World, action: Action) -> None:
    assert action.side
    order = order_from(action.order)
    issue(world, action.side, order)
    for duty in (man.duty for man in world.sides[action.side]):
        for job in (job for job in (duty.job, *duty.later) if job and job.order is order):
            job.scripted = True


def _goal(world: World, action: Action) -> None:
    assert action.side and action.goal
    changes, words = world.state.amendments, action.text or ""
    others = tuple(goal for goal in changes.goals if goal[0] != action.side)
    world.state.amendments = changes._replace(goals=(*others, (action.side, action.goal, words)))
    world.state.holding = None
    _tell(world, action.side, "new-goal", f"New orders: {words or action.goal}", None)


def _objective(world: World, action: Action) -> None:
    """It keeps the name that it has on the map, for other events to know it by."""
    state, names = world.state, [it.name.lower() for it in world.written.map.layout.objectives]
    index = names.index((action.name or "").lower())
    changes, old = state.amendments, world.objectives[index]
    _, name, centre = next((it for it in changes.objectives if it[0] == index), (index, old.name, old.centre))
    others = tuple(it for it in changes.objectives if it[0] != index)
    state.amendments = changes._replace(objectives=(*others, (index, action.text or name, action.at or centre)))
    if action.side or action.at:  # new ground belongs to nobody yet
        state.holding = None
        for holders in (state.holders, *state.believed.values()):
            holders[index] = action.side


def _conditions(world: World, action: Action) -> None:
    changes = world.state.amendments
    world.state.amendments = changes._replace(
        light=action.light or changes.light, weather=action.weather or changes.weather
    )


def _support(world: World, action: Action) -> None:
    assert action.side
    world.state.mortars[action.side] += action.mortars or 0
    granted = world.state.sides[action.side].granted
    for mission, count in (action.helicopters or {}).items():
        granted[mission] = granted.get(mission, 0) + count


def _flag(world: World, action: Action) -> None:
    name = (action.name or "").lower()
    if action.on is False:
        world.state.flags.pop(name, None)
    else:
        world.state.flags.setdefault(name, world.tick)


def _end(world: World, action: Action) -> None:
    world.state.accomplished = action.side
    world.state.result = scoring.leader(world), action.text or ""


ACTIONS: dict[Kind, Callable[[World, Action], None]] = {
    "arrive": _arrive, "say": _say, "order": _order, "goal": _goal, "objective": _objective, "conditions": _conditions,
    "support": _support, "flag": _flag, "end": _end,
}  # fmt: skip
