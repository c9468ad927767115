"""The call by radio, and the sorties that it starts."""

from defilade.content.scenario import LEAVING
from defilade.rules.aircraft import AirMission
from defilade.rules.definition import SIDES, Point, Side
from defilade.sim.endings import missions
from defilade.sim.interface.orders import CallHelicopter, Refusal
from defilade.sim.modules.aircraft import loading, piloting, sorties
from defilade.sim.orders.choosing import nearest
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Sortie
from defilade.sim.state.deployment import zone_of
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Refused, Task
from defilade.sim.state.world import World
from defilade.sim.systems import arrivals
from defilade.sim.systems.command import give_up
from defilade.sim.systems.posture import begin
from defilade.sim.systems.tasks import errand
from defilade.terrain.ground import along, distance, heading

_CALLS = Message("calls-helicopter", "radio", "{man} calls a {detail}: it will be here in {amount} s")
_WALK_IN = Message("walk-in", "radio", "More men have come up on foot")
_RUN = 30.0  # metres either way of a gun run's mark, when it is given no line
_ON_FOOT = 45  # beats between the units that walk in


def _caller(world: World, men: list[Man], order: CallHelicopter, _: list[Refusal]) -> list[Man]:
    side = men[0].side
    jobs = [job for man in world.sides[side] for job in (man.duty.job, *man.duty.later) if job]
    calling = sum([isinstance(job.order, CallHelicopter) and job.order.mission == order.mission for job in jobs])
    if order.mission not in sorties.missions_of(world, side) or not sorties.aircraft_for(world, side, order.mission):
        raise Refused(f"Your side has no helicopters for a {order.mission}")
    if sorties.left(world, side, order.mission) <= calling:
        raise Refused(f"No {order.mission} is left")
    if order.mission == "lift-in" and world.leaving(side):
        raise Refused("We are pulling out")
    if why := piloting.unfit(world, side, order.at, order.mission):
        raise Refused(why)
    return nearest(men, order.at, lambda man: man.profile.radio, "None of them has a radio")[:1]


def _call(world: World, man: Man, order: CallHelicopter) -> bool:
    begin(world, man, CALL, f"Calling a {order.mission}", world.rules.aircraft.call)
    return True


def _called(world: World, man: Man) -> None:
    order = man.order
    if not isinstance(order, CallHelicopter):
        return
    if sorties.left(world, man.side, order.mission):
        launch(world, man, order.mission, order.at, order.toward)
    else:
        give_up(world, man, f"no {order.mission} is left")


def launch(world: World, caller: Man, mission: AirMission, at: Point, toward: Point | None = None) -> None:
    side, state, rules = caller.side, world.state.sides[caller.side], world.rules
    if mission == "gun-run" and (toward is None or distance(at, toward) < 1):
        at, toward = (along(at, heading(caller.at, at), 0, aside) for aside in (-_RUN, _RUN))
    at = piloting.clear_of_wrecks(world, side, world.ground.clamp(at), mission)
    due = world.tick + rules.ticks(rules.aircraft.delay)
    name, home = sorties.aircraft_for(world, side, mission) or "", _home(world, side, at)
    sortie = Sortie(world.new_id(side), side, mission, name, caller.id, at, world.ground.clamp(toward or at), home, due)
    if mission == "lift-in":
        sortie.lifts = sorties.loads(world, side)[0]
        sortie.weight = sorties.weight_of(world, sorties.men_in(world, side, sortie.lifts))
        state.lifted += sortie.lifts
    state.flown[mission] = state.flown.get(mission, 0) + 1
    world.state.sorties.append(sortie)
    if mission != "gun-run" and piloting.escorted(world, side):
        gunship = sorties.aircraft_for(world, side, "gun-run") or ""
        world.state.sorties.append(
            Sortie(
                world.new_id(side),
                side,
                "cover",
                gunship,
                caller.id,
                at,
                at,
                home,
                due - 3 * world.beat,
                leader=sortie.id,
            )
        )
    loading.gather_wounded(world, sortie)
    world.report(_CALLS, caller, detail=mission, amount=round(rules.aircraft.delay), at=at)


def _home(world: World, side: Side, at: Point) -> Point:
    """It comes in over its own side's ground."""
    own, enemy = (zone_of(world.setup, each).centre for each in (side, SIDES[side == "blue"]))
    return world.ground.clamp(along(at, heading(enemy, own), world.ground.width + world.ground.height))


def fetching(world: World, side: Side) -> bool:
    """A helicopter is to take its men from their exit, and there is somewhere for it to land."""
    coming = any(
        it.side == side and it.mission == "lift-out" and not it.done and it.phase != "wreck"
        for it in world.state.sorties
    )
    return coming or (sorties.left(world, side, "lift-out") > 0 and _pickup(world, side) is not None)


def call_to_the_exit(world: World) -> None:
    """The pilots have been waiting for them, and need no order."""
    for side in (
        side for side in SIDES if world.forces[side].goal in LEAVING and sorties.left(world, side, "lift-out")
    ):
        if missions.unvisited(world, side) or any(
            it.side == side and it.mission == "lift-out" and it.phase != "wreck" for it in world.state.sorties
        ):
            continue
        there = [
            man
            for man in missions.leavers(world, side)
            if man.health.status in ("fit", "down") and missions.at_exit(world, man)
        ]
        if there and (at := _pickup(world, side)):
            launch(world, there[0], "lift-out", at)


def _pickup(world: World, side: Side) -> Point | None:
    name, tallest = sorties.aircraft_for(world, side, "lift-out") or "", world.rules.aircraft.tallest
    for zone in (zone for zone in world.setup.map.layout.exits if zone.side == side):
        within = min(zone.width, zone.height) / 2 - 1
        found = world.survey.clearings(zone.centre, within, tallest, world.content.aircraft[name].rotor)
        if found:
            return max(found, key=lambda it: it[1])[0]
    return None


def count_the_awaited(world: World) -> None:
    """With no helicopter to bring them, they walk in."""
    for side in (side for side in SIDES if world.forces[side].lifts):
        state, waiting = world.state.sides[side], sorties.waiting(world, side)
        grounded = not (world.on.aircraft and sorties.aircraft_for(world, side, "lift-in"))
        if waiting and grounded and not world.leaving(side) and world.tick // world.beat % _ON_FOOT == 1:
            state.lifted.append(waiting[0])
            men = arrivals.bring(world, side, world.forces[side].lifts[waiting.pop(0)])
            world.announce(_WALK_IN, side, men[0].at)
        aloft = [index for sortie in world.state.sorties if sortie.side == side for index in sortie.lifts]
        state.awaited = sorties.men_in(world, side, waiting + aloft)


CALL = Task("call-helicopter", "work", _called)
RULE = OrderRule(
    order=CallHelicopter, modules=("aircraft",), choose=_caller, run=errand(_call), ends_with=CALL, brief=True
)
