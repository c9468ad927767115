"""Where a helicopter can land. Everything here follows from the map alone."""

from math import sqrt

import numpy as np

from defilade.rules.definition import Point
from defilade.terrain.ground import COMPASS, Ground, along, heading
from defilade.terrain.kinds import TILE

MOST_ROOM = 30  # metres that are looked at
_WAYS = [
    *COMPASS,
    *(heading((0, 0), (a[0] + b[0], a[1] + b[1])) for a, b in zip(COMPASS, (*COMPASS[1:], COMPASS[0]), strict=True)),
]
_SKIDS = 4.0  # metres either way over which the slope is taken


def room(ground: Ground, at: Point, tallest: float) -> float:
    """Metres all round a place with nothing taller than that on them. 0 if it cannot be stood on."""
    if not (ground.holds(*at) and ground.can_stand(*at)) or ground.deep(*at) or ground.roof(*at):
        return 0.0
    shapes, span = ground.shapes, int(MOST_ROOM / TILE) + 1
    top, left = max(0, int(at[1] / TILE) - span), max(0, int(at[0] / TILE) - span)
    kinds = shapes.kinds[top : int(at[1] / TILE) + span + 1, left : int(at[0] / TILE) + span + 1]
    rows, columns = np.nonzero(np.array([terrain.height > tallest for terrain in shapes.terrains])[kinds])
    down, across = (rows + top + 0.5) * TILE - at[1], (columns + left + 0.5) * TILE - at[0]
    return min(float(MOST_ROOM), max(0.0, sqrt(float((down * down + across * across).min(initial=1e9))) - TILE / 2))


def slope(ground: Ground, at: Point) -> float:
    """The steepest gradient across it."""
    ends = [[ground.footing(*ground.clamp(along(at, way, side * _SKIDS))) for side in (-1, 1)] for way in COMPASS[:4]]
    return max(abs(far - near) for near, far in ends) / (2 * _SKIDS)


def clearings(ground: Ground, near: Point, within: float, tallest: float, least: float) -> list[tuple[Point, float]]:
    """Places with at least so much room, each with its room. They lie on rings round `near`, the nearest first."""
    rings = [within * step / 4 for step in range(1, 5)]
    places = [near, *(along(near, way, metres) for metres in rings for way in (_WAYS if metres > 30 else COMPASS))]
    inside = [
        place for place in places if ground.clamp(place, min(least, ground.width / 4, ground.height / 4)) == place
    ]
    return [(place, clear) for place in inside if (clear := room(ground, place, tallest)) >= least]
