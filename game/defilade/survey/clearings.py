"""Where a helicopter can land. Everything here follows from the map alone."""

from defilade.rules.definition import Point
from defilade.terrain.ground import COMPASS, Ground, along, heading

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
    for metres in range(0, MOST_ROOM, 2):
        for way in _WAYS:
            place = along(at, way, metres + 1)
            if ground.holds(*place) and ground.terrain(*place).height > tallest:
                return float(metres)
    return float(MOST_ROOM)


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
