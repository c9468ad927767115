"""Where each team and each man of it ends up, when several are sent to one place."""

from collections.abc import Callable
from itertools import pairwise
from math import sqrt

from defilade.rules.definition import Point
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World
from defilade.terrain.ground import Ground, across, along, centre, distance, heading

FAR = 200.0  # metres to the place that a man faces when only its direction matters
Fits = Callable[[Point], bool]


def gap(world: World) -> float:
    """Metres between men on line."""
    return min(world.rules.teams.closed, world.rules.reflexes.interval)


def team_offsets(world: World, teams: list[list[Point]], way: Point) -> list[Point]:
    """For teams whose men start at those places: metres ahead and to the right.

    They keep their order, so none cross.
    """
    middles, spacing = [centre(places) for places in teams], gap(world)
    abreast = max(world.rules.teams.abreast, int(sqrt(2 * len(teams))))
    rows = -(-len(teams) // abreast)
    abreast, offsets = -(-len(teams) // rows), [(0.0, 0.0)] * len(teams)
    foremost = sorted(range(len(teams)), key=lambda team: -(middles[team][0] * way[0] + middles[team][1] * way[1]))
    for row in range(rows):
        line = sorted(foremost[row * abreast : (row + 1) * abreast], key=lambda team: across(middles[team], way))
        edge = -spacing * sum(len(teams[team]) for team in line) / 2
        for team in line:
            width = spacing * len(teams[team])
            offsets[team], edge = (-row * 4 * spacing, edge + width / 2), edge + width
    return offsets


def pulled_in(ground: Ground, place: Point, goal: Point, fits: Fits) -> Point:
    """The place; or the nearest towards the goal that fits, and is not cut off from it by a river or the like."""
    metres, way = distance(goal, place), heading(goal, place)
    while metres > 1:
        place = along(goal, way, metres)
        if ground.holds(*place) and fits(place) and ground.can_stand(*place) and _handy(ground, goal, place):
            return place
        metres -= max(2.0, metres / 8)
    return goal


def _handy(ground: Ground, start: Point, end: Point) -> bool:
    if ground.walk_cost(start, end) is not None:
        return True
    length, here = 0.0, start
    for point in ground.route(start, end) or [(1e6, 1e6)]:
        length, here = length + distance(here, point), point
    return length < 1.5 * distance(start, end) + 12


def on_line(world: World, men: list[Man], starts: dict[int, Point], middle: Point, way: Point) -> dict[int, Point]:
    """Each man's place in a line across that heading. A crewed weapon has a man close beside it, to load or to spot."""
    ranked, offsets = sorted(men, key=lambda man: (across(starts[man.id], way), man.id)), [0.0]
    paired = False
    for left, right in pairwise(ranked):
        paired = not paired and (needs_a_mate(left) or (needs_a_mate(right) and right is ranked[-1]))
        offsets.append(offsets[-1] + (min(gap(world), world.rules.teamwork.reach * 0.85) if paired else gap(world)))
    return {
        man.id: along(middle, way, 0, offset - offsets[-1] / 2) for man, offset in zip(ranked, offsets, strict=True)
    }


def needs_a_mate(man: Man) -> bool:
    return bool(man.weapon.crew or man.weapon.scope > 1)


def in_a_ring(men: list[Man], starts: dict[int, Point], middle: Point, way: Point, interval: float) -> dict[int, Point]:
    ranked, places = sorted(men, key=lambda man: (across(starts[man.id], way), man.id)), {}
    for index, man in enumerate(ranked):
        turn = 8 * index / len(men)  # round a square, which needs no trigonometry
        edge = turn % 2 - 1
        out = heading((0, 0), ((1, edge), (-edge, 1), (-1, -edge), (edge, -1))[int(turn // 2)])
        places[man.id] = along(middle, out, max(interval, len(men) * interval / 6))
    return places
