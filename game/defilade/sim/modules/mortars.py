"""Fire called by radio."""

from collections.abc import Iterator

from defilade.rules.check import DIFFICULTIES
from defilade.rules.definition import Point, Side
from defilade.sim.interface.orders import CallMortars, Refusal
from defilade.sim.interface.views import Thing
from defilade.sim.orders.choosing import nearest
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Missile
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Refused, Task
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check, attempt
from defilade.sim.systems.posture import begin
from defilade.sim.systems.tasks import errand
from defilade.terrain.ground import along

_CALLING = Check("calling mortars", "signals")
_CALLS = Message("calls-mortars", "mortars", "{man} calls mortars: ranging round in {amount} s")


def _shell(world: World, side: Side) -> str | None:
    return world.content.factions[world.forces[side].faction].mortar


def _caller(world: World, men: list[Man], order: CallMortars, _: list[Refusal]) -> list[Man]:
    side = men[0].side
    jobs = [job for man in world.sides[side] for job in (man.duty.job, *man.duty.later) if job]
    calling = sum(isinstance(job.order, CallMortars) for job in jobs)
    if _shell(world, side) is None:
        raise Refused("This army has no mortars to call")
    if world.state.mortars[side] <= calling:
        raise Refused("No mortar missions are left")
    return nearest(men, order.at, lambda man: man.profile.radio, "None of them has a radio")[:1]


def _call(world: World, man: Man, order: CallMortars) -> bool:
    begin(world, man, _CALL, "Calling mortars", world.rules.mortars.call)
    man.activity.at = order.at
    return True


def _called(world: World, man: Man) -> None:
    """A ranging round, then the barrage. The caller's margin sets how far out they are."""
    rules, check, place, explosive = world.rules.mortars, world.rules.check, man.activity.at, _shell(world, man.side)
    if explosive is None or world.state.mortars[man.side] <= 0:
        return
    world.state.mortars[man.side] -= 1
    difficulty = DIFFICULTIES.index(rules.difficulty)
    margin = attempt(world, man, _CALLING, difficulty)
    error = rules.error * max(0, check.outstanding - margin) / max(1, check.outstanding)
    out = world.scatter(man, "mortar error")
    rounds = [(rules.delay, along(place, out, 2 * error))] + [
        (
            rules.delay + rules.adjust + index * rules.interval,
            along(along(place, out, error), world.scatter(man, "mortar spread", index), rules.spread),
        )
        for index in range(rules.rounds)
    ]
    for delay, end in rounds:
        lands = world.tick + delay
        end = world.ground.clamp(end)
        world.entities.add(
            Missile(world.new_id(man.side), man.side, man.id, explosive, place, end, world.tick, lands, lands, True)
        )
    world.report(_CALLS, man, amount=round(rules.delay * world.rules.time.tick))


def _barrages(world: World, side: Side | None) -> Iterator[Thing]:
    called = set()
    for shell in world.entities.all(Missile):
        if shell.falling and side in (None, shell.side) and shell.start not in called:
            called.add(shell.start)  # a shell's start is the place that was called for
            yield Thing(shell.id, "mortars", shell.side, *shell.start, world.rules.mortars.spread)


def _beaten_zones(world: World, side: Side) -> list[tuple[Point, float]]:
    """Of its own shells."""
    return (
        [((it.x, it.y), it.radius + world.rules.mortars.error) for it in _barrages(world, side)]
        if world.entities.all(Missile)
        else []
    )


def _missions_left(world: World, side: Side) -> dict[str, int]:
    has_mortars = _shell(world, side) is not None
    return {"mortars": world.state.mortars[side] if has_mortars else 0, "has_mortars": has_mortars}


_CALL = Task("call", "work", _called)
MODULE = Module(
    switches=("mortars",),
    hooks=Hooks(view_fields=[_missions_left]),
    always=Hooks(things=[_barrages], hazards=[_beaten_zones]),
    orders=[
        OrderRule(
            order=CallMortars, modules=("mortars",), choose=_caller, run=errand(_call), ends_with=_CALL, brief=True
        )
    ],
    tasks=[_CALL],
)
