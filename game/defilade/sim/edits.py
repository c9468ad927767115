"""A playtester's changes to a battle, made between ticks. They are recorded like orders, so a replay stays true."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from defilade.content.catalogue import Content
from defilade.content.limits import MOST_SOLDIERS
from defilade.content.loading import with_settings
from defilade.errors import DefiladeError
from defilade.rules import chance
from defilade.rules.definition import Point, Side
from defilade.sim import muster, snapshots
from defilade.sim.components import Formation, Health, Member
from defilade.sim.kit import weigh
from defilade.sim.registry import new_world
from defilade.sim.systems import command
from defilade.sim.systems.casualties import drop_orders
from defilade.sim.systems.posture import interrupt, settle
from defilade.sim.world import World
from defilade.terrain.ground import Ground


@dataclass(frozen=True, kw_only=True)
class Place:
    """Add a man, as a unit of his own."""

    side: Side
    role: str
    at: Point
    facing: Point | None = None
    kind: Literal["place"] = "place"


@dataclass(frozen=True, kw_only=True)
class Shift:
    """Pick a man up and put him somewhere else."""

    man: int
    to: Point
    facing: Point | None = None
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True, kw_only=True)
class ChangeRules:
    """Settings as `--set` takes them. They apply from the next tick; a new body keeps each man's share of health."""

    settings: dict[str, Any] = field(default_factory=dict)
    kind: Literal["change-rules"] = "change-rules"


Edit = Place | Shift | ChangeRules


def apply(world: World, edit: Edit) -> World:
    """Returns the world to go on with. A refused edit raises DefiladeError and changes nothing."""
    if isinstance(edit, Shift):
        if not 0 <= edit.man < len(world.men):
            raise DefiladeError(f"There is no man {edit.man}.")
        man, place = world.men[edit.man], _room(world, edit.to, edit.man)
        drop_orders(world, man)
        man.move_to(place)
        man.stir(world.tick, fresh_rolls=True)
        man.duty.facing = edit.facing or man.duty.facing
        if man.fit:
            settle(world, man)
            interrupt(world, man)
        return world
    changed = _place(world, edit) if isinstance(edit, Place) else _change_rules(world, edit)
    changed.journal, changed.events = world.journal, world.events
    return changed


def _room(world: World, near: Point, mover: int = -1) -> Point:
    taken = [man.at for man in world.men if man.fit and man.id != mover]
    place = world.ground.best_spot(near, 1, near, taken, 1, 0) if world.ground.holds(*near) else None
    if place is None:
        raise DefiladeError("There is no room for a man there.")
    return place


def _place(world: World, edit: Place) -> World:
    if edit.role not in world.content.roles:
        raise DefiladeError(f"There is no role called {edit.role!r}. `defilade list roles` shows them.")
    if len(world.men) >= MOST_SOLDIERS:
        raise DefiladeError(f"A battle takes at most {MOST_SOLDIERS:,} soldiers.")
    number, at, kind = len(world.men), _room(world, edit.at), world.content.roles[edit.role].name
    unit = Formation(len(world.units), f"Extra {number}", edit.side, kind, 0, None, [number], number)
    facing = edit.facing or next(zone.centre for zone in world.setup.map.layout.zones if zone.side != edit.side)
    world.entities.add(unit)
    world.entities.add(
        *muster.soldier(
            world.setup, world.standing.seed, number, len(world.sides[edit.side]), unit, edit.role, at, facing
        )
    )
    world.standing.result = None
    grown = new_world(world.setup, world.ground, world.entities, world.standing)
    grown.seen[:number, :number], grown.cued[:number, :number] = world.seen, world.cued
    grown.minds[:number], grown.smoke, grown.lights = world.minds, world.smoke, world.lights
    weigh(grown, grown.men[number])
    settle(grown, grown.men[number])
    command.keep_in_touch(grown)
    return grown


def _change_rules(world: World, edit: ChangeRules) -> World:
    content, before = with_settings(world.setup.content, edit.settings), world.setup.content
    if content.rules.time != before.rules.time:
        raise DefiladeError("The length of a tick or a beat cannot change during a battle. Start again with it.")
    setup, ground = replace(world.setup, content=content), world.ground
    if any(content.terrain[name] != before.terrain[name] for name in setup.map.legend):
        ground = Ground(setup.map.shapes(content.terrain))
        if any(ground.pace(*man.at) <= 0 for man in world.men):
            raise DefiladeError("That would leave a man inside impassable terrain. Start again with it.")
    refit = partial(_change_body, content, world.standing.seed) if content.rules.body != before.rules.body else None
    changed = snapshots.restore(setup, ground, snapshots.take(world), refit)
    for man in changed.men:
        weigh(changed, man)
    return changed


def _change_body(content: Content, seed: int, member: Member, health: Health) -> Health:
    body, profile = content.rules.bodies.named(content.rules.body), member.profile
    first, second = (chance.roll(seed, 0, member.id, purpose) for purpose in ("body", "stamina"))
    vitals = body.fresh(profile.endurance, content.roles[profile.role].experience, (first, second))
    body.carry_over(vitals, health.vitals)
    return replace(health, vitals=vitals, bleeding=0.0)
