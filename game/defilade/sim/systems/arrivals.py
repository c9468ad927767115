"""Men who join a battle that has begun."""

from collections.abc import Sequence
from math import sqrt

from defilade.content.limits import MOST_SOLDIERS
from defilade.errors import DefiladeError
from defilade.rules.definition import Point
from defilade.sim.state import muster
from defilade.sim.state.actors import Man
from defilade.sim.state.components import UnitState
from defilade.sim.state.kit import weigh
from defilade.sim.state.world import World
from defilade.sim.systems import command
from defilade.sim.systems.posture import settle
from defilade.terrain.ground import distance


def places_for(world: World, count: int, near: Point, mover: int = -1) -> list[Point]:
    """The first is within a step of the place, and the rest an interval apart around it."""
    interval, places = world.rules.reflexes.interval, list[Point]()
    taken = [man.at for man in world.men.values() if man.fit and man.id != mover]
    for _ in range(count):
        radius, gap = (interval * sqrt(len(places)), interval) if places else (1, 1)
        around = [at for at in taken if distance(at, near) < radius + 2 * gap]
        place = (
            world.ground.best_spot(near, radius, near, around + places, gap, 0) if world.ground.holds(*near) else None
        )
        if place is None:
            raise DefiladeError("There is no room for a man there.")
        places.append(place)
    return places


def check_room(world: World, count: int) -> None:
    if len(world.actors) + count > MOST_SOLDIERS:
        raise DefiladeError(f"A battle takes at most {MOST_SOLDIERS:,} soldiers.")


def join(world: World, unit: UnitState, roles: Sequence[str], places: Sequence[Point], facing: Point) -> list[Man]:
    first, nth = len(world.actors), len(world.sides[unit.side])
    numbers = range(first, first + len(roles))
    unit.men += numbers
    world.add_actors(
        [
            muster.soldier(world.setup, world.state.seed, first + index, nth + index, unit, role, place, facing)
            for index, (role, place) in enumerate(zip(roles, places, strict=True))
        ]
    )
    men = [world.men[number] for number in numbers]
    for man in men:
        weigh(world, man)
        settle(world, man)
    command.keep_in_touch(world)
    return men
