"""The bare map, ready to be asked about sight, cover and routes. It never changes, so both sides may share it."""

from collections.abc import Sequence
from itertools import chain
from math import floor, isnan, sqrt
from typing import NamedTuple

import numpy as np

from defilade.jit import Floats, UncheckedCall
from defilade.rules.definition import Point
from defilade.terrain import cover, optics, routes, sweeping, tiling
from defilade.terrain.cells import CELL, KIND, PACE, ROOF, SOLID, lay_out
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.shapes import Shapes

NO_SMOKE: Floats = np.empty((0, 4))
_NO_EXTRA: Floats = np.empty((0, 0), np.float32)
_PER_METRE = 1 / CELL
_FURTHEST = 1e6  # metres of open ground that a flood can go
_footing, _sight, _any_cover = (
    UncheckedCall(optics.footing),
    UncheckedCall(optics.sight),
    UncheckedCall(cover.any_cover),
)
_parapet, _best_spot, _fly = UncheckedCall(cover.parapet), UncheckedCall(cover.best_spot), UncheckedCall(optics.fly)
_walk_cost, _gate, _search = UncheckedCall(routes.walk_cost), UncheckedCall(routes.gate), UncheckedCall(routes.search)


class Sight(NamedTuple):
    low: float  # the part of the figure that shows, in metres above its feet
    high: float
    density: float
    cover: str  # the name of what cuts off the rest
    cover_at: float  # metres from the eye

    @property
    def exposed(self) -> float:
        """Metres of the figure that show."""
        return self.high - self.low if self.high > self.low else 0.0


class Box(NamedTuple):
    """Rows and columns of tiles. `bottom` and `right` are the first that are left out."""

    top: int
    left: int
    bottom: int
    right: int


def distance(a: Point, b: Point) -> float:
    """Not `math.dist` or `hypot`, whose last digit depends on the Python version."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def heading(start: Point, end: Point) -> Point:
    """A unit vector; east when the two are one place."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length) if length > 1e-9 else (1.0, 0.0)


def along(start: Point, way: Point, metres: float, aside: float = 0.0) -> Point:
    """So many metres along a heading, and so many to its right."""
    return start[0] + way[0] * metres - way[1] * aside, start[1] + way[1] * metres + way[0] * aside


def centre(points: Sequence[Point]) -> Point:
    x = y = 0.0
    for point in points:  # not `sum`, whose rounding depends on the Python version
        x, y = x + point[0], y + point[1]
    return x / len(points), y / len(points)


class Ground:
    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self.cells, self.materials = lay_out(shapes)
        rows, columns = shapes.kinds.shape
        self.width, self.height = columns * TILE, rows * TILE
        self.elevation, tiles = np.ascontiguousarray(shapes.elevation, np.float64), tiling.plain(self.cells)
        skyline = tiling.skyline(self.cells, tiles, self.materials, self.elevation)
        self.grid: optics.Grid = (self.cells, skyline, self.elevation, self.materials)
        self._costs = routes.link(self.cells, tiles, self.materials, self.elevation)
        self._bare = tiling.bare(self.cells, self.materials, self.elevation)
        # Plain lists and memoryviews, because Python reads them several times faster than arrays.
        self._cells, self._columns = self.cells.ravel().data, int(self.cells.shape[1])
        self._regions = routes.regions(self._costs).ravel().data
        self._rows: list[list[float]] = self.materials.tolist()
        self._terrains = [shapes.terrains[int(row[KIND])] for row in self._rows]
        self.covers = [*(terrain.name for terrain in self._terrains), "Ground", ""]  # GROUND and NOTHING count back
        self._deeps = [terrain.deep for terrain in self._terrains]
        self._paces = [row[PACE] for row in self._rows]
        self._stands = [row[PACE] > 0 and not row[SOLID] for row in self._rows]

    def __reduce__(self) -> tuple[type["Ground"], tuple[Shapes]]:
        return Ground, (self.shapes,)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def clamp(self, point: Point, margin: float = 1.0) -> Point:
        x, y = point
        if margin <= x <= self.width - margin and margin <= y <= self.height - margin:
            return x, y
        return min(max(x, margin), self.width - margin), min(max(y, margin), self.height - margin)

    def material(self, x: float, y: float) -> int:
        """The place must be on the map."""
        return self._cells[floor(y * _PER_METRE) * self._columns + floor(x * _PER_METRE)]

    def kind(self, x: float, y: float) -> int:
        """An index into the map's legend."""
        return int(self._rows[self.material(x, y)][KIND])

    def terrain(self, x: float, y: float) -> Terrain:
        return self._terrains[self.material(x, y)]

    def deep(self, x: float, y: float) -> bool:
        """Too deep to lie down in."""
        return self._deeps[self.material(x, y)]

    def pace(self, x: float, y: float) -> float:
        """0 where nobody can go."""
        return self._paces[self.material(x, y)] if 0.0 <= x < self.width and 0.0 <= y < self.height else 0.0

    def roof(self, x: float, y: float) -> float:
        """The resistance overhead; 0 outdoors."""
        return self._rows[self.material(x, y)][ROOF] if self.holds(x, y) else 0.0

    def can_stand(self, x: float, y: float) -> bool:
        """Men climb over low walls, but do not stop on them."""
        return 0.0 <= x < self.width and 0.0 <= y < self.height and self._stands[self.material(x, y)]

    def footing(self, x: float, y: float) -> float:
        return _footing.call(self.grid, x, y)

    def sight(
        self, start: Point, eye: float, end: Point, height: float, smoke: Floats = NO_SMOKE, peer: float = 0.0
    ) -> Sight:
        """What an eye sees of a figure. Both heights are above the footing; `peer` metres of growth are free."""
        low, high, density, material, at = _sight.call(
            self.grid, smoke, start[0], start[1], eye, end[0], end[1], height, peer
        )
        return tuple.__new__(Sight, (low, high, density, self.covers[material], at))

    def fly(self, at: Point, z: float, way: Point, climb: float, reach: float, power: float) -> tuple[float, float]:
        """A bullet from height `z`, until it has lost `power`. Returns how far it got, and what it lost."""
        return _fly.call(self.grid, at[0], at[1], z, way[0], way[1], climb, reach, power)

    def sweep(
        self, seen: Floats, start: Point, eye: float, height: float, *, reach: float, opaque: float,
        peer: float = 0.0, haze: float = 0.0, smoke: Floats = NO_SMOKE, forks: int = 0,
    ) -> None:  # fmt: skip
        """Raise each tile of `seen` (float32, [row, column]) to how clearly, 0 to 1, the eye sees a figure on it."""
        x, y = self.clamp(start, 0.01)
        numbers = (float(number) for number in (x, y, eye, height, reach, haze, opaque, peer))
        sweeping.sweep(self.grid, smoke, *numbers, forks, seen)  # type: ignore[call-arg, arg-type]

    def parapet(self, at: Point, way: Point) -> float:
        """The height above his feet of the cover just in front of a man who faces this way."""
        return _parapet.call(self.grid, at[0], at[1], way[0], way[1])[0]

    def any_cover(self, near: Point, radius: float, way: Point, eye: float) -> bool:
        """`best_spot` may find a covered place to face that way from. This is much the quicker to say no."""
        return _any_cover.call(self.grid, self._bare, near[0], near[1], radius, way[0], way[1], eye)

    def best_spot(
        self, near: Point, radius: float, threat: Point, taken: Sequence[Point], interval: float, eye: float, *,
        covered: bool = False, hidden: bool = False, apart: float = 0.0, others: Sequence[Point] = (),
    ) -> Point | None:  # fmt: skip
        """The best place to fight from, for a man whose eye is `eye` high as he stands.

        `others` are further threats.
        """
        threats, friends = (
            np.fromiter(chain.from_iterable(it), np.float64).reshape(-1, 2) for it in ((threat, *others), taken)
        )
        x, y = _best_spot.call(
            self.grid, self._bare, *near, radius, threats, friends, interval, apart, eye, covered, hidden
        )
        return None if isnan(x) else (x, y)

    def walk_cost(self, start: Point, end: Point) -> float | None:
        """The cost of walking straight, in metres of open ground, or None if something is in the way."""
        cost = _walk_cost.call(self.cells, self.materials, _NO_EXTRA, start[0], start[1], end[0], end[1])
        return cost if cost < routes.BLOCKED else None

    def connected(self, a: Point, b: Point) -> bool:
        first, second = self._gate(a), self._gate(b)
        return first >= 0 and second >= 0 and self._regions[first] == self._regions[second]

    def reachable(self, start: Point, goal: Point, within: float = 24.0) -> Point | None:
        """The goal, or else a place near it that a man at `start` can get to and stand on."""
        goal = self.clamp(goal, 0.3)
        for ring in range(int(within) + 1):
            for way in COMPASS if ring else COMPASS[:1]:
                place = along(goal, way, ring)
                if self.can_stand(*place) and self.connected(start, place):
                    return place
        return None

    def route(self, start: Point, goal: Point, danger: Floats | None = None) -> list[Point] | None:
        """The places to walk through, ending at the goal. `danger`, by tile, adds to each metre's cost."""
        first, last = self._gate(start), self._gate(goal)
        if first < 0 or last < 0 or self._regions[first] != self._regions[last]:
            return None
        found = _search.call(self.cells, self.materials, self._costs, self._extra(danger), first, last, *start, *goal)
        return list(map(tuple, found.tolist()))

    def flood(self, start: Point, most: float, danger: Floats | None = None, box: Box | None = None) -> Floats:
        """By tile, the cost of the best route from a place. Tiles past `most`, or cut off, cost a billion.

        With a `box`, the routes keep inside it, and the result covers it alone.
        """
        box, first = box or Box(0, 0, *self.elevation.shape), self._gate(start)
        row, column = divmod(first, self.elevation.shape[1])
        if not (box.top <= row < box.bottom and box.left <= column < box.right):
            return np.full((box.bottom - box.top, box.right - box.left), routes.BLOCKED, np.float32)
        return routes.flood(self._costs, self._extra(danger), *box, row, column, float(min(most, _FURTHEST)))

    def _gate(self, at: Point) -> int:
        return _gate.call(self.cells, self.materials, self._costs, at[0], at[1])

    def _extra(self, danger: Floats | None) -> Floats:
        if danger is None:
            return _NO_EXTRA
        if danger.shape != self.elevation.shape or not danger.min() >= 0:
            raise ValueError("`danger` needs a number for each tile, and none below 0")
        return np.ascontiguousarray(danger, np.float32)


COMPASS = [heading((0, 0), (x, y)) for x in range(-2, 3) for y in range(-2, 3) if max(abs(x), abs(y)) == 2]


def off_line(point: Point, start: Point, end: Point) -> float:
    """Metres from a point to the nearest of the line between two others."""
    way = heading(start, end)
    ahead = (point[0] - start[0]) * way[0] + (point[1] - start[1]) * way[1]
    return distance(point, along(start, way, min(max(ahead, 0.0), distance(start, end))))


def across(point: Point, way: Point) -> float:
    """Metres to the right of a line through the origin. It sorts places from left to right."""
    return point[1] * way[0] - point[0] * way[1]


def bearing(start: Point, end: Point) -> str:
    """The nearest of eight points of the compass."""
    x, y = heading(start, end)
    names = ("north" * (y < -0.38) + "south" * (y > 0.38), "west" * (x < -0.38) + "east" * (x > 0.38))
    return "-".join(filter(None, names))
