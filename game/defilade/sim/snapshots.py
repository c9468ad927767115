"""A world as plain data, and back. Whatever is not here is derived from what is."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import GenericAlias
from typing import Any, NotRequired

import numpy as np
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from defilade.content.catalogue import Setup
from defilade.sim.combat.blasts import drift
from defilade.sim.registry import COMPONENTS, new_world
from defilade.sim.state.actors import Man
from defilade.sim.state.components import MAN, TABLES, BattleState, Member
from defilade.sim.state.entities import Entities
from defilade.sim.state.world import World
from defilade.terrain.ground import Ground

_GRIDS = {"seen": "seen", "cued": "cued", "in_mind": "minds"}  # as stored, and in the world
Parts = dict[type, Any]  # an actor's components, by kind


@dataclass(frozen=True, slots=True)
class Snapshot:
    state: bytes  # JSON
    grids: dict[str, bytes]  # little-endian integers, a row for each actor

    def reseeded(self, seed: int) -> "Snapshot":
        state = json.loads(self.state)
        state["standing"]["seed"] = seed
        return Snapshot(json.dumps(state).encode(), self.grids)


@cache
def _adapter() -> TypeAdapter[dict[str, Any]]:
    """`men` has a row for each man. Any other component of an actor is under its own name, by the actor's id."""
    tables = {name: GenericAlias(list, kind) for name, kind in TABLES.items()}
    others = {kind.__name__: NotRequired[GenericAlias(dict, (int, kind))] for kind in (*MAN, *COMPONENTS)}
    form = {"standing": BattleState, "men": GenericAlias(list, GenericAlias(tuple, MAN)), **tables, **others}
    return TypeAdapter(TypedDict("State", form))  # type: ignore[operator]


def take(world: World) -> Snapshot:
    men = [tuple(map(man.parts.__getitem__, MAN)) for man in world.men.values()]
    state: dict[str, Any] = {"standing": world.state, "men": men}
    state |= {name: world.entities.all(kind) for name, kind in TABLES.items()}
    for kind in (*MAN, *COMPONENTS):
        unchanged = kind() if kind in COMPONENTS else None
        actors = world.actors if unchanged else [actor for actor in world.actors if not isinstance(actor, Man)]
        if stored := {it.id: it.parts[kind] for it in actors if it.parts.get(kind, unchanged) != unchanged}:
            state[kind.__name__] = stored
    grids = {name: getattr(world, field) for name, field in _GRIDS.items()}
    packed = {name: grid.astype(grid.dtype.newbyteorder("<"), copy=False).tobytes() for name, grid in grids.items()}
    return Snapshot(_adapter().dump_json(state), packed)


def restore(setup: Setup, ground: Ground, snapshot: Snapshot, refit: Callable[[Parts], None] | None = None) -> World:
    """Raises ValueError or LookupError if it is damaged. `refit` has each actor before the rules read it."""
    state, entities = _adapter().validate_json(snapshot.state), Entities()
    actors: dict[int, Parts] = {row[MAN.index(Member)].id: dict(zip(MAN, row, strict=True)) for row in state["men"]}
    for kind in (*MAN, *COMPONENTS):
        for number, part in state.get(kind.__name__, {}).items():
            actors.setdefault(number, {})[kind] = part
    for parts in actors.values():
        if refit:
            refit(parts)
        entities.add(*parts.values())
    for name in TABLES:
        for thing in state[name]:
            entities.add(thing)
    world = new_world(setup, ground, entities, state["standing"])
    for name, field in _GRIDS.items():
        grid = getattr(world, field)
        grid[:] = np.frombuffer(snapshot.grids[name], grid.dtype.newbyteorder("<")).reshape(grid.shape)
    drift(world)
    return world


def digest(world: World) -> str:
    """Covers the state of the battle, and nothing of the files that it came from."""
    snapshot = take(world)
    return hashlib.sha256(snapshot.state + b"".join(snapshot.grids.values())).hexdigest()[:32]
