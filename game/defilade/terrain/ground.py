"""The bare map, ready to be asked about sight, cover and routes. It never changes, so both sides may share it."""

from collections.abc import Sequence
from math import isnan, sqrt
from typing import NamedTuple

import numpy as np

from defilade.rules.definition import Point
from defilade.terrain import optics, routes
from defilade.terrain.cells import CELL, KIND, PACE, PER_TILE, ROOF, SOLID, lay_out
from defilade.terrain.compiled import Floats
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.shapes import Shapes

NO_SMOKE: Floats = np.empty((0, 4))
_NO_EXTRA: Floats = np.empty((0, 0), np.float32)


class Sight(NamedTuple):
    low: float  # the part of the figure that shows, in metres above its feet
    high: float
    density: float
    cover: str  # the name of what cuts off the rest
    cover_at: float  # metres from the eye

    @property
    def exposed(self) -> float:
        """Metres of the figure that show."""
        return max(0.0, self.high - self.low)


def distance(a: Point, b: Point) -> float:
    """Not `math.dist` or `hypot`, whose last digit depends on the Python version."""
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def heading(start: Point, end: Point) -> Point:
    """A unit vector; east when the two are one place."""
    length = distance(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length > 1e-9 else (1.0, 0.0)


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
        corner = self.cells[::PER_TILE, ::PER_TILE]
        plain = np.logical_and.reduce(
            [self.cells[dy::PER_TILE, dx::PER_TILE] == corner for dy in range(PER_TILE) for dx in range(PER_TILE)]
        )
        tiles = np.where(plain, corner.astype(np.int16), np.int16(optics.MIXED))
        self.grid: optics.Grid = (self.cells, tiles, shapes.elevation, self.materials)
        self._costs = routes.link(self.cells, tiles, self.materials, shapes.elevation)
        self._regions = routes.regions(self._costs).ravel()
        # Plain lists and a memoryview, because Python reads them several times faster than arrays.
        self._cells = self.cells.data
        self._rows: list[list[float]] = self.materials.tolist()
        self._terrains = [shapes.terrains[int(row[KIND])] for row in self._rows]

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def clamp(self, point: Point, margin: float = 1.0) -> Point:
        return min(max(point[0], margin), self.width - margin), min(max(point[1], margin), self.height - margin)

    def material(self, x: float, y: float) -> int:
        """The place must be on the map."""
        return self._cells[int(y / CELL), int(x / CELL)]

    def kind(self, x: float, y: float) -> int:
        """An index into the map's legend."""
        return int(self._rows[self.material(x, y)][KIND])

    def terrain(self, x: float, y: float) -> Terrain:
        return self._terrains[self.material(x, y)]

    def pace(self, x: float, y: float) -> float:
        """0 where nobody can go."""
        if 0 <= x < self.width and 0 <= y < self.height:  # spelt out, since each man asks this every tick
            return self._rows[self._cells[int(y / CELL), int(x / CELL)]][PACE]
        return 0.0

    def roof(self, x: float, y: float) -> float:
        """The resistance overhead; 0 outdoors."""
        return self._rows[self.material(x, y)][ROOF] if self.holds(x, y) else 0.0

    def can_stand(self, x: float, y: float) -> bool:
        """Men climb over low walls, but do not stop on them."""
        return self.pace(x, y) > 0 and not self._rows[self.material(x, y)][SOLID]

    def footing(self, x: float, y: float) -> float:
        return optics.footing(self.grid, x, y)

    def level(self, x: float, y: float) -> float:
        """Elevation, ignoring whatever is dug or built."""
        return optics.surface(self.shapes.elevation, x, y)

    def sight(
        self, start: Point, eye: float, end: Point, height: float, smoke: Floats = NO_SMOKE, peer: float = 0.0
    ) -> Sight:
        """What an eye sees of a figure. Both heights are above the footing; `peer` metres of growth are free."""
        low, high, density, cover, at = optics.sight(
            self.grid, smoke, float(start[0]), float(start[1]), float(eye),
            float(end[0]), float(end[1]), float(height), float(peer),
        )  # fmt: skip
        name = self._terrains[cover].name if cover >= 0 else "Ground" if cover == optics.GROUND else ""
        return Sight(low, high, density, name, at)

    def sweep(
        self, seen: Floats, start: Point, eye: float, height: float, *, reach: float, opaque: float,
        peer: float = 0.0, haze: float = 0.0, smoke: Floats = NO_SMOKE,
    ) -> None:  # fmt: skip
        """Raise each tile of `seen` (float32, [row, column]) to how clearly, 0 to 1, the eye sees a figure on it."""
        x, y = self.clamp(start, 0.01)
        numbers = (float(number) for number in (x, y, eye, height, reach, haze, opaque, peer))
        optics.sweep(self.grid, smoke, *numbers, seen)  # type: ignore[call-arg, arg-type]

    def parapet(self, at: Point, way: Point) -> float:
        """The height above his feet of the cover just in front of a man who faces this way."""
        return optics.parapet(self.grid, float(at[0]), float(at[1]), float(way[0]), float(way[1]))[0]

    def best_spot(
        self, near: Point, radius: float, threat: Point, taken: Sequence[Point], interval: float, eye: float
    ) -> Point | None:
        """The best place to fight from, for a man whose eye is `eye` high when he stands."""
        others = np.array(taken, np.float64).reshape(-1, 2)
        x, y = optics.best_spot(
            self.grid, float(near[0]), float(near[1]), float(radius), float(threat[0]), float(threat[1]),
            others, float(interval), float(eye),
        )  # fmt: skip
        return None if isnan(x) else (x, y)

    def toil(self, start: Point, end: Point) -> float | None:
        """The cost of walking straight, in metres of open ground, or None if something is in the way."""
        cost = routes.toil(self.cells, self.materials, _NO_EXTRA, *_floats(start, end))
        return cost if cost < routes.BLOCKED else None

    def connected(self, a: Point, b: Point) -> bool:
        first, second = self._gate(a), self._gate(b)
        return first >= 0 and second >= 0 and bool(self._regions[first] == self._regions[second])

    def reachable(self, start: Point, goal: Point, within: float = 24.0) -> Point | None:
        """The goal, or else a place near it that a man at `start` can get to and stand on."""
        goal = self.clamp(goal, 0.3)
        for ring in range(int(within) + 1):
            for way in _COMPASS if ring else _COMPASS[:1]:
                place = along(goal, way, ring)
                if self.can_stand(*place) and self.connected(start, place):
                    return place
        return None

    def route(self, start: Point, goal: Point, danger: Floats | None = None) -> list[Point] | None:
        """The places to walk through, ending at the goal. `danger` (float32, by tile) adds to each metre's cost."""
        first, last = self._gate(start), self._gate(goal)
        if first < 0 or last < 0 or self._regions[first] != self._regions[last]:
            return None
        extra = _NO_EXTRA if danger is None else danger
        found = routes.search(self.cells, self.materials, self._costs, extra, first, last, *_floats(start, goal))
        return [(x, y) for x, y in found.tolist()]

    def flood(self, start: Point, most: float, danger: Floats | None = None) -> Floats:
        """By tile, the cost of the best route from a place. Tiles past `most`, or cut off, cost a billion."""
        first = self._gate(start)
        if first < 0:
            return np.full(self.shapes.kinds.shape, routes.BLOCKED, np.float32)
        return routes.flood(self._costs, _NO_EXTRA if danger is None else danger, first, float(most))

    def _gate(self, at: Point) -> int:
        return routes.gate(self.cells, self.materials, self._costs, float(at[0]), float(at[1]))


def _floats(start: Point, end: Point) -> tuple[float, float, float, float]:
    """A whole number would have a kernel compiled all over again."""
    return float(start[0]), float(start[1]), float(end[0]), float(end[1])


_COMPASS = [heading((0, 0), (x, y)) for x in range(-2, 3) for y in range(-2, 3) if max(abs(x), abs(y)) == 2]
