"""What a side knows of the dangers on the field, and the routes that keep clear of them."""

from itertools import pairwise

import numpy as np

from defilade.content.battlemap import Area
from defilade.jit import Floats
from defilade.rules.definition import Point, Side, enemy_of
from defilade.sim.state.world import World
from defilade.terrain.ground import distance, off_line
from defilade.terrain.kinds import TILE

Hazard = tuple[Point, float]  # a centre and a radius
_SAME_POST = 15.0  # metres within which two enemies are one threat
_FORBIDDING = 60.0  # added to each metre inside a hazard
_PLAINLY = 3.0  # the threat map fades with range, but a man who is seen from far off has still been seen
_LIKELY = 3  # posts that it supposes on each piece of the enemy's ground


def known_enemies(world: World, side: Side, near: Point, most: int) -> list[Point]:
    """Where the nearest groups of the enemy were last known to be."""
    known = sorted(
        (distance(near, (contact.x, contact.y)), contact.x, contact.y)
        for enemy in world.sides[enemy_of(side)]
        if (contact := enemy.sighting.contact) and contact.status == "fit" and world.tick - contact.tick < world.fade
    )
    posts: list[Point] = []
    for _, x, y in known:
        if len(posts) < most and all(distance((x, y), post) > _SAME_POST for post in posts):
            posts.append((x, y))
    return posts


def exposure(world: World, side: Side, near: Point) -> Floats:
    """By tile, 0 to 1: how plainly known and likely enemies see it."""
    posts, survey = known_enemies(world, side, near, 4), world.survey
    held = [it for it, holder in zip(world.objectives, world.state.believed[side], strict=True) if holder != side]
    areas: list[Area] = [it for it in held if world.ground.holds(*it.centre)]
    areas += [zone for zone in world.setup.map.layout.zones if zone.side != side][: not areas]
    for area in sorted(areas, key=lambda it: distance(near, it.centre))[:2]:
        posts += survey.likely_posts(area, _LIKELY + 2 * (not posts))
    plainly: Floats = np.minimum(survey.danger(posts) * np.float32(_PLAINLY), np.float32(1))
    return plainly


def hazards(world: World, side: Side) -> list[Hazard]:
    return [hazard for find in world.hooks.hazards for hazard in find(world, side)]


def inside(point: Point, circles: list[Hazard]) -> bool:
    return any(distance(point, at) < radius for at, radius in circles)


def crosses(path: list[Point], circles: list[Hazard]) -> bool:
    return any(off_line(at, start, end) < radius for at, radius in circles for start, end in pairwise(path))


def tolls(world: World, circles: list[Hazard]) -> Floats | None:
    """By tile, what they add to each metre of a route."""
    if not circles:
        return None
    grid = np.zeros(world.ground.elevation.shape, np.float32)
    for (x, y), radius in circles:
        top, left = (max(0, int((it - radius) / TILE) - 1) for it in (y, x))
        part = grid[top : int((y + radius) / TILE) + 2, left : int((x + radius) / TILE) + 2]
        down, over = (np.arange(count) + 0.5 for count in part.shape)
        dy, dx = (down[:, None] + top) * TILE - y, (over + left) * TILE - x
        part += _FORBIDDING * (dx * dx + dy * dy < (radius + TILE * 0.75) * (radius + TILE * 0.75))
    return grid


def safe_route(world: World, side: Side, start: Point, goal: Point) -> list[Point]:
    """Empty if there is none."""
    route, circles = world.ground.route(start, goal) or [], hazards(world, side)
    return world.ground.route(start, goal, tolls(world, circles)) or [] if crosses([start, *route], circles) else route
