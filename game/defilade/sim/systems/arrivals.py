"""Men who join a battle that has begun."""

from collections.abc import Sequence
from math import sqrt

from defilade.content.forces import Person
from defilade.content.limits import MOST_SOLDIERS
from defilade.content.scenario import Deployment
from defilade.errors import DefiladeError
from defilade.rules.definition import Point, Side, enemy_of
from defilade.sim.state import muster
from defilade.sim.state.actors import Man
from defilade.sim.state.components import UnitState
from defilade.sim.state.deployment import zone_of
from defilade.sim.state.kit import weigh
from defilade.sim.state.persons import personalised
from defilade.sim.state.world import World
from defilade.sim.systems import command
from defilade.sim.systems.posture import settle
from defilade.terrain.ground import across, distance, heading


def places_for(
    world: World, count: int, near: Point, mover: int = -1, interval: float = 0, *, insist: bool = False
) -> list[Point]:
    """The first is within a step of the place, and the rest an interval apart around it.

    With `insist`, those who find no room crowd on to the place itself, and step apart from there.
    """
    interval, places = interval or world.rules.reflexes.interval, list[Point]()
    taken = [man.at for man in world.men.values() if man.fit and man.id != mover]
    for _ in range(count):
        radius, gap = (interval * sqrt(len(places)), interval) if places else (1, 1)
        around = [at for at in taken if distance(at, near) < radius + 2 * gap]
        place = (
            world.ground.best_spot(near, radius, near, around + places, gap, 0) if world.ground.holds(*near) else None
        )
        if place is None and not insist:
            raise DefiladeError("There is no room for a man there.")
        places.append(place or near)
    return places


def check_room(world: World, count: int) -> None:
    if len(world.actors) + count > MOST_SOLDIERS:
        raise DefiladeError(f"A battle takes at most {MOST_SOLDIERS:,} soldiers.")


def bring(world: World, side: Side, deployment: Deployment, interval: float = 0) -> list[Man]:
    """A whole unit, with those under it. Raises DefiladeError, and changes nothing, if there is no room."""
    groups = muster.organise(world.content, side, deployment, world.units)
    count, at = sum(len(group.roles) for group in groups), deployment.at or zone_of(world.setup, side).centre
    check_room(world, count)
    facing = deployment.facing or zone_of(world.setup, enemy_of(side)).centre
    way, middle = heading(at, facing), world.ground.best_spot(at, 12, at, [], 1, 0) or at
    places, first, men = (
        sorted(places_for(world, count, middle, -1, interval, insist=True), key=lambda it: across(it, way)),
        len(world.actors),
        list[Man](),
    )
    for group in groups:  # each is led by its first man, or by the first of those under it
        group.unit.leader, first = first, first + len(group.roles)
    for group in reversed(groups):
        group.unit.rank = max((it.unit.rank + 1 for it in groups if it.unit.parent == group.unit.id), default=0)
    for group in groups:
        world.add_unit(group.unit)
    for group in (group for group in groups if group.roles):
        own = slice(len(men), len(men) + len(group.roles))
        men += _join(world, group.unit, group.roles, places[own], facing, deployment.men[own])
    command.keep_in_touch(world)
    return men


def join(world: World, unit: UnitState, roles: Sequence[str], places: Sequence[Point], facing: Point) -> list[Man]:
    men = _join(world, unit, roles, places, facing)
    command.keep_in_touch(world)
    return men


def _join(
    world: World,
    unit: UnitState,
    roles: Sequence[str],
    places: Sequence[Point],
    facing: Point,
    persons: Sequence[Person] = (),
) -> list[Man]:
    first, nth, seed = len(world.actors), len(world.sides[unit.side]), world.state.seed
    numbers = range(first, first + len(roles))
    unit.men += numbers
    world.add_actors(
        [
            personalised(
                muster.soldier(world.setup, seed, first + index, nth + index, unit, role, place, facing),
                persons[index] if index < len(persons) else None,
                world.content,
                seed,
            )
            for index, (role, place) in enumerate(zip(roles, places, strict=True))
        ]
    )
    men = [world.men[number] for number in numbers]
    for man in men:
        weigh(world, man)
        settle(world, man)
        for hook in world.hooks.on_muster:
            hook(world, man)
    return men
