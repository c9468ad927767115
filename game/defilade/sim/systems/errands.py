"""Carrying out the orders that are a job of work, and finishing whatever a man has been busy with."""

from collections.abc import Callable

from defilade.rules.definition import Point
from defilade.sim import orders
from defilade.sim.components import Assignment, Task
from defilade.sim.man import Man
from defilade.sim.systems import first_aid, grenades, mortars, subduing, traps, weapons
from defilade.sim.systems.movement import approach, go
from defilade.sim.systems.posture import begin, face, get_down
from defilade.sim.systems.teamwork import time_share
from defilade.sim.world import World

_ARMS_LENGTH = 1.6
# What ends each task, and the order that it completes. An ending that returns False has to be tried again.
_ENDINGS: dict[Task, tuple[Callable[[World, Man], bool | None], type | None]] = {
    "reload": (weapons.reloaded, None),
    "clear": (weapons.cleared, None),
    "draw": (weapons.drawn, None),
    "bandage": (first_aid.bandaged, None),
    "scavenge": (weapons.scavenged, orders.Scavenge),
    "throw": (grenades.thrown, orders.Throw),
    "set": (traps.laid, orders.SetTrap),
    "disarm": (traps.disarmed, orders.Disarm),
    "call": (mortars.called, orders.CallMortars),
    "demand": (subduing.demanded, orders.DemandSurrender),
}


def finish(world: World, man: Man) -> None:
    (ending, completes), man.activity.task = _ENDINGS[man.activity.task], ""
    if ending(world, man) is not False and type(man.order) is completes:
        man.set_job(None)


def run(world: World, man: Man, job: Assignment) -> bool:
    """Returns False if the order is not an errand, or is over."""
    order, rules, activity = job.order, world.rules, man.activity
    arrived: bool | None = None
    match order:
        case orders.Throw():
            reach = grenades.reach(world, man, order.explosive)
            if arrived := approach(world, man, order.at, reach, "Closing to throw"):
                grenades.wind_up(world, man, order.explosive, order.at)
        case orders.Aid() if first_aid.needs(man, patient := world.men[order.patient]):
            if arrived := approach(world, man, patient.at, _ARMS_LENGTH, f"Going to help {patient.profile.name}"):
                first_aid.bandage(world, man, patient)
        case orders.Drag() if (patient := world.men[order.patient]).health.status == "down":
            arrived = _drag(world, man, job, patient, order.to)
        case orders.Scavenge():
            if arrived := approach(world, man, world.men[order.body].at, _ARMS_LENGTH, "Going for ammunition"):
                begin(world, man, "scavenge", "work", "Searching", rules.handling.scavenge * man.talent.scavenging)
                activity.other = order.body
        case orders.SetTrap():
            if arrived := approach(world, man, order.at, _ARMS_LENGTH, "Going to set a trap"):
                begin(world, man, "set", "work", "Setting a trap", rules.traps.set * time_share(world, man))
                face(world, man, order.facing or man.duty.facing)
                activity.item, activity.at = order.explosive, order.at
        case orders.Disarm() if trap := traps.found_near(world, man.side, order.at):
            if arrived := approach(world, man, trap.at, _ARMS_LENGTH, "Going to disarm a trap", "sneak"):
                begin(world, man, "disarm", "work", "Disarming a trap", rules.traps.set * time_share(world, man))
                activity.at = trap.at
        case orders.CallMortars():
            begin(world, man, "call", "work", "Calling mortars", rules.mortars.call)
            arrived, activity.at = True, order.at
        case orders.DemandSurrender():
            begin(world, man, "demand", "idle", "Demanding surrender", rules.subduing.ticks)
            arrived, activity.other = True, order.target
    if activity.action == "work" and activity.task:
        get_down(world, man)
    if arrived is None:
        man.set_job(None)
        man.duty.carrying = None
    return arrived is not None


def _drag(world: World, man: Man, job: Assignment, patient: Man, to: Point) -> bool | None:
    duty = man.duty
    if duty.carrying is None:
        patient.health.helper = man.id
        arrived = approach(world, man, patient.at, _ARMS_LENGTH, f"Going to move {patient.profile.name}")
        if not arrived:
            return arrived
        goal = world.ground.reachable(man.at, to)
        duty.carrying, job.route = patient.id, (world.ground.route(man.at, goal) if goal else None) or []
    if not job.route:
        return None
    low = world.under_fire(man)
    go(world, man, "sneak" if low else "walk", f"{'Dragging' if low else 'Carrying'} {patient.profile.name}")
    return False
