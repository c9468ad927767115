"""What a side knows of the helicopters: its own, and of the enemy's what it has seen or heard."""

from collections.abc import Iterator

from defilade.rules.definition import Side
from defilade.sim.interface.views import FlightState, Thing
from defilade.sim.modules.aircraft import sorties
from defilade.sim.state.components import Sortie
from defilade.sim.state.world import World
from defilade.sim.systems.spotting import seeming_place
from defilade.terrain.ground import distance

_STATES: dict[str, FlightState] = {
    "final": "landing",
    "ground": "ground",
    "run": "attacking",
    "falling": "falling",
    "wreck": "wreck",
}
_UNSEEN = -(2**41)  # the ids of the enemy's are made from this, since its own would count his other things


def things(world: World, side: Side | None) -> Iterator[Thing]:
    for sortie in world.state.sorties:
        yield from _own(world, sortie) if side in (None, sortie.side) else _enemys(world, sortie, side or "blue")


def missions_left(world: World, side: Side) -> dict[str, object]:
    kinds = sorties.missions_of(world, side)
    return {"helicopters": tuple((mission, sorties.left(world, side, mission)) for mission in kinds)} if kinds else {}


def _own(world: World, sortie: Sortie) -> Iterator[Thing]:
    machine, seconds = sorties.machine_of(world, sortie), max(0, sortie.due - world.tick) * world.rules.time.tick
    called, running = sortie.phase == "called", sortie.mission == "gun-run"
    if sortie.mission != "cover" and sortie.phase not in ("home", "falling", "wreck"):
        line = (sortie.toward[0] - sortie.at[0], sortie.toward[1] - sortie.at[1])  # a gun run's, at its whole length
        radius = world.rules.aircraft.swath if running else machine.rotor
        yield Thing(
            -sortie.id, "landing-zone", sortie.side, *sortie.at, radius, heading=line, aircraft=sortie.aircraft,
            mission=sortie.mission, state="called" if called else "flying", seconds=seconds * called,
        )  # fmt: skip
    if not called:
        yield _seen(world, sortie)._replace(mission=sortie.mission)
    elif seconds <= world.rules.aircraft.heard:
        yield _heard(sortie, sortie.id, sortie.home)._replace(aircraft=sortie.aircraft, mission=sortie.mission)


def _enemys(world: World, sortie: Sortie, side: Side) -> Iterator[Thing]:
    if sortie.phase == "called":
        if sortie.due - world.tick <= world.rules.ticks(world.rules.aircraft.heard) and sortie.mission != "cover":
            yield _heard(
                sortie, _UNSEEN - sortie.due, world.ground.clamp((round(sortie.home[0], -2), round(sortie.home[1], -2)))
            )
        return
    actor, contact = world.actors[sortie.actor], world.actors[sortie.actor].sighting.contact
    if world.spotted(actor) or (sortie.phase == "wreck" and contact is not None and contact.status != "fit"):
        yield _seen(world, sortie)._replace(id=_UNSEEN - actor.id)
    elif sortie.phase != "wreck":
        metres = min((distance(man.at, actor.at) for man in world.sides[side] if man.fit), default=0.0)
        yield _heard(sortie, _UNSEEN - actor.id, seeming_place(world, actor, max(metres, 60.0)))


def _heard(sortie: Sortie, number: int, at: tuple[float, float]) -> Thing:
    return Thing(number, "helicopter", sortie.side, *at, state="heard")


def _seen(world: World, sortie: Sortie) -> Thing:
    machine, actor = sorties.machine_of(world, sortie), world.actors[sortie.actor]
    sound = max(0.0, 1 - max(sortie.engine / machine.engine, sortie.tail / machine.tail))
    return Thing(
        sortie.id, "helicopter", sortie.side, *actor.at, machine.rotor, sound, (actor.pose.fx, actor.pose.fy),
        aircraft=sortie.aircraft, state=_STATES.get(sortie.phase, "flying"), height=sortie.height, actor=actor.id,
    )  # fmt: skip
