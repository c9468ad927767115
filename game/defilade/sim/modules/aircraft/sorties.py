"""What a side can still call, and what a sortie carries."""

from typing import get_args

from defilade.content.outfit import roles_in
from defilade.rules.aircraft import Aircraft, AirMission
from defilade.rules.definition import Side
from defilade.sim.state.components import Sortie
from defilade.sim.state.world import World

_KIT = 22.0  # kilograms, of a man who has not been mustered yet


def aircraft_for(world: World, side: Side, mission: AirMission) -> str | None:
    faction = world.content.factions[world.forces[side].faction]
    return faction.aircraft.get(mission) if faction.pilot else None


def machine_of(world: World, sortie: Sortie) -> Aircraft:
    return world.content.aircraft[sortie.aircraft]


def sortie_of(world: World, actor: int) -> Sortie | None:
    return next((sortie for sortie in world.state.sorties if sortie.actor == actor), None)


def waiting(world: World, side: Side) -> list[int]:
    """Those of its `lifts` that no helicopter has yet."""
    return [index for index in range(len(world.forces[side].lifts)) if index not in world.state.sides[side].lifted]


def men_in(world: World, side: Side, lifts: list[int]) -> int:
    return sum(len(roles_in(world.content, world.forces[side].lifts[index].unit)) for index in lifts)


def weight_of(world: World, men: int) -> float:
    return men * (world.rules.aircraft.body + _KIT)


def loads(world: World, side: Side) -> list[list[int]]:
    """The waiting units, as many to a helicopter as its seats and its lift allow."""
    name, found = aircraft_for(world, side, "lift-in"), list[list[int]]()
    for index in waiting(world, side) if name else ():
        machine, men = world.content.aircraft[name or ""], men_in(world, side, [*found[-1], index] if found else [])
        if found and men <= machine.seats and weight_of(world, men) <= machine.lift:
            found[-1].append(index)
        else:
            found.append([index])
    return found


def left(world: World, side: Side, mission: AirMission) -> int:
    state = world.state.sides[side]
    if mission == "lift-in":
        return len(loads(world, side))
    given = world.forces[side].helicopters.get(mission, 0) + state.granted.get(mission, 0)
    return max(0, given - state.flown.get(mission, 0)) if aircraft_for(world, side, mission) else 0


def missions_of(world: World, side: Side) -> list[AirMission]:
    """The kinds that it has, or has had."""
    force, granted = world.forces[side], world.state.sides[side].granted
    if not (force.helicopters or force.lifts or granted):
        return []
    had = {*force.helicopters, *granted} - {"lift-in"} | ({"lift-in"} if force.lifts else set())
    return [mission for mission in get_args(AirMission) if mission in had]
