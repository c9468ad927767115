"""A world as plain data, and back. Whatever is not here is derived from what is."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from pydantic import TypeAdapter

from defilade.content.catalogue import Setup
from defilade.sim import components as parts
from defilade.sim.entities import Entities
from defilade.sim.registry import new_world
from defilade.sim.systems.blasts import drift
from defilade.sim.world import World
from defilade.terrain.ground import Ground

_GRIDS = {"seen": "seen", "cued": "cued", "in_mind": "minds"}  # as stored, and in the world


@dataclass(slots=True)
class _State:
    standing: parts.Standing
    men: list[
        tuple[
            parts.Member, parts.Pose, parts.Health, parts.Kit, parts.Nerve, parts.Duty, parts.Activity, parts.Aim,
            parts.Sighting,
        ]
    ]  # fmt: skip
    units: list[parts.Formation]
    missiles: list[parts.Missile]
    clouds: list[parts.Cloud]
    traps: list[parts.Trap]


@dataclass(frozen=True, slots=True)
class Snapshot:
    state: bytes  # JSON
    grids: dict[str, bytes]  # little-endian integers, a row for each man


@cache
def _adapter() -> TypeAdapter[_State]:
    return TypeAdapter(_State)


def take(world: World) -> Snapshot:
    things = world.entities.all
    men = [
        (man.member, man.pose, man.health, man.kit, man.nerve, man.duty, man.activity, man.aim, man.sighting)
        for man in world.men
    ]
    state = _State(world.standing, men, world.units, things(parts.Missile), things(parts.Cloud), things(parts.Trap))
    grids = {name: getattr(world, field) for name, field in _GRIDS.items()}
    packed = {name: grid.astype(grid.dtype.newbyteorder("<"), copy=False).tobytes() for name, grid in grids.items()}
    return Snapshot(_adapter().dump_json(state), packed)


def restore(
    setup: Setup,
    ground: Ground,
    snapshot: Snapshot,
    refit: Callable[[parts.Member, parts.Health], parts.Health] | None = None,
) -> World:
    """Raises ValueError or LookupError if it is damaged. `refit` has each man before the rules read him."""
    state, entities = _adapter().validate_json(snapshot.state), Entities()
    for man in state.men:
        entities.add(*man[:2], refit(man[0], man[2]) if refit else man[2], *man[3:])
    for thing in (*state.units, *state.missiles, *state.clouds, *state.traps):
        entities.add(thing)
    world = new_world(setup, ground, entities, state.standing)
    for name, field in _GRIDS.items():
        grid = getattr(world, field)
        grid[:] = np.frombuffer(snapshot.grids[name], grid.dtype.newbyteorder("<")).reshape(grid.shape)
    drift(world)
    return world


def digest(world: World) -> str:
    """Covers the state of the battle, and nothing of the files that it came from."""
    snapshot = take(world)
    return hashlib.sha256(snapshot.state + b"".join(snapshot.grids.values())).hexdigest()[:32]
