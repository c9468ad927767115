"""Reading the ground. Everything here follows from the map alone, so it is cached and never saved."""

from functools import lru_cache, partial
from weakref import WeakKeyDictionary, proxy

import numpy as np

from defilade.content.battlemap import Area
from defilade.jit import Floats, as_memoryview
from defilade.rules.definition import Point
from defilade.rules.ruleset import Rules
from defilade.survey import kernels
from defilade.survey.clearings import clearings
from defilade.survey.patch import Patch
from defilade.terrain.ground import Box, Ground, distance
from defilade.terrain.kinds import TILE

_ABOUT = 6.0  # metres
_CONCEALING = 0.75  # of `growth`
_MARGIN = 90.0  # metres out of its way that a team might go
_FORKS = 1  # of the rays of a sweep. That saves a third of its time; two would read mirrored ground unevenly
_surveys: WeakKeyDictionary[Ground, dict[tuple[float, ...], "Survey"]] = WeakKeyDictionary()


def survey_of(ground: Ground, rules: Rules) -> "Survey":
    key = (rules.soldiers.height["standing"], rules.spotting.opaque, rules.spotting.peer)
    known = _surveys.setdefault(ground, {})
    if key not in known:
        known[key] = Survey(proxy(ground), *key)
    return known[key]


def tile_of(point: Point, grid: Floats) -> tuple[int, int]:
    """Row and column."""
    rows, columns = grid.shape
    return min(rows - 1, max(0, int(point[1] / TILE))), min(columns - 1, max(0, int(point[0] / TILE)))


class Survey:
    """Its grids are float32, by tile."""

    def __init__(self, ground: Ground, standing: float, opaque: float, peer: float) -> None:
        self._ground, self._standing, self._opaque, self._peer = ground, standing, opaque, peer
        terrains, kinds = ground.shapes.terrains, ground.shapes.kinds

        def grid(values: list[float]) -> Floats:
            return np.array(values, np.float32)[kinds]

        stout = [min(1.0, 0.3 + t.resistance / 20) for t in terrains]
        walls = grid(
            [
                s * (t.solid and t.shape != "building" and t.height < standing)
                for t, s in zip(terrains, stout, strict=True)
            ]
        )
        holes = grid(
            [s if t.shape == "building" else float(t.depth > 0.5) for t, s in zip(terrains, stout, strict=True)]
        )
        self.cover: Floats = np.maximum(holes, np.minimum(1, kernels.blur(walls) * 3) * np.float32(0.8))
        self.growth = grid([min(1.0, t.density * min(t.height, standing) * 3) for t in terrains])
        self.open: Floats = (self.growth < _CONCEALING).astype(np.float32)  # 0 where growth hides a man
        self.unhidden: Floats = np.maximum(self.open, kernels.blur(self.open))  # and a little along its edges
        self._open = as_memoryview(self.open)
        self.dug = grid([float(t.depth >= 1) for t in terrains])
        self.bad = grid([float(t.pace <= 0 or t.deep) for t in terrains])
        self.whole = Patch(self, Box(0, 0, *kinds.shape))
        weak = proxy(self)  # a cycle would keep these grids in memory long after their map has gone
        self._sweeps = lru_cache(max(8, 4_000_000 // kinds.size))(partial(Survey._sweep, weak))
        self._dangers = lru_cache(8)(partial(Survey._danger, weak))
        self.flood = lru_cache(4)(partial(Survey._flood, weak))
        self.likely_posts = lru_cache(32)(partial(Survey._likely_posts, weak))
        self.way = lru_cache(32)(partial(Survey._way, weak))
        self.clearings = lru_cache(16)(partial(clearings, ground))

    def conceals(self, point: Point) -> bool:
        return self._ground.holds(*point) and not self._open[int(point[1] / TILE), int(point[0] / TILE)]

    def around(self, *points: Point, beyond: float = 0.0) -> Patch:
        """The ground that is worth looking over for a team at one of these places with business at another."""
        (xs, ys), margin = zip(*points, strict=True), _MARGIN + beyond
        top, left = tile_of((min(xs) - margin, min(ys) - margin), self.cover)
        bottom, right = tile_of((max(xs) + margin, max(ys) + margin), self.cover)
        return Patch(self, Box(top, left, bottom + 1, right + 1))

    def seen_from(self, point: Point) -> Floats:
        """0 to 1: how plainly a man there and a man on each tile can see each other."""
        return self._sweeps(*tile_of(point, self.cover))

    def seen_from_about(self, point: Point) -> Floats:
        """From open ground within a few metres of it, which has more often been swept already."""
        # The lattice is laid from the map's middle, so that it favours neither end.
        middle = self._ground.width / 2, self._ground.height / 2
        x, y = (mid + round((at - mid) / _ABOUT) * _ABOUT for at, mid in zip(point, middle, strict=True))
        row, column = tile_of((x, y), self.cover)
        return (
            self.seen_from(point)
            if self.bad[row, column] or self.cover[row, column] == 1
            else self._sweeps(row, column)
        )

    def danger(self, posts: list[Point]) -> Floats:
        """The grid is shared, so leave it as it is."""
        return self._dangers(tuple([tile_of(post, self.cover) for post in posts]))

    def _likely_posts(self, area: Area, count: int) -> tuple[Point, ...]:
        """Where a defender of the area would put his men."""
        reach = (area.width + area.height) / 4
        patch = self.around(area.centre, beyond=reach)
        score = patch.cover + patch.growth / 3 - patch.bad - patch.metres_from(area.centre) / np.float32(3 * reach + 30)
        return tuple(patch.best(score, count, reach))

    def _way(self, start: Point, goal: Point, step: float) -> list[tuple[Point, float]]:
        """Places about `step` apart on the plain route, each with the cost of getting that far."""
        ground = self._ground
        here = ground.best_spot(ground.clamp(start), 10, goal, [], 1, 1)
        end = ground.reachable(here, goal) if here else None
        route = ground.route(here, end) if here and end else None
        if not here or not route:
            return [(goal, distance(start, goal))]
        places, spent, since = [], 0.0, 0.0
        for point in route:
            length, cost = distance(here, point), ground.walk_cost(here, point) or 0.0
            parts = int(length / TILE) + 1
            for part in range(1, parts + 1):
                since += length / parts
                if since >= step:
                    at = (here[0] + (point[0] - here[0]) * part / parts, here[1] + (point[1] - here[1]) * part / parts)
                    places.append((at, spent + cost * part / parts))
                    since = 0.0
            here, spent = point, spent + cost
        return [*places, (here, spent)]

    def _flood(self, point: Point, most: float, box: Box) -> Floats:
        """By the plain routes. The grid is shared, so leave it as it is."""
        return self._ground.flood(point, most, box=box)

    def _danger(self, tiles: tuple[tuple[int, int], ...]) -> Floats:
        total = np.zeros_like(self.cover)
        for row, column in tiles:
            kernels.threaten(total, self._sweeps(row, column), (column + 0.5) * TILE, (row + 0.5) * TILE)
        return np.minimum(total, 1, out=total)

    def _sweep(self, row: int, column: int) -> Floats:
        seen, at = np.zeros_like(self.cover), ((column + 0.5) * TILE, (row + 0.5) * TILE)
        tall, opaque = self._standing * 0.85, self._opaque * 0.6
        self._ground.sweep(seen, at, tall, tall, reach=kernels.SIGHT, opaque=opaque, peer=self._peer, forks=_FORKS)
        seen *= np.float32(1.5)
        return np.minimum(seen, 1, out=seen)
