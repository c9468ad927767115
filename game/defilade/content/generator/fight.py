"""The zones and objectives: equally far apart on foot, hidden from each other, and always reachable."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from defilade.content.generator import places
from defilade.content.generator.grids import blur, grow
from defilade.content.generator.kernels import flood, next_in_sight
from defilade.content.generator.sheet import Kind, Sheet, Site, Window
from defilade.jit import Floats
from defilade.rules.definition import Point
from defilade.terrain.ground import distance
from defilade.terrain.kinds import TILE

_BARRED = 1e4  # the cost of a tile that nobody can cross: dearer than any way round
_FAIR = 0.04  # the difference in walking time, as a share, that is not worth mending
_SHORTEST_HIDDEN = 32  # tiles: on a shorter map, the thicket would be all that there is
_APART = 55  # tiles between objectives
_BUILT = (Kind.HUT, Kind.BUNKER, Kind.DOOR)


@dataclass(frozen=True, slots=True)
class Start:
    """A deployment zone. Its sides are odd, so that its middle is the middle of a tile."""

    x: int
    y: int
    half_depth: int
    half_width: int

    @property
    def window(self) -> Window:
        rows = slice(self.y - self.half_width, self.y + self.half_width + 1)
        return rows, slice(self.x - self.half_depth, self.x + self.half_depth + 1)

    def posts(self) -> list[Point]:
        """Places spread over it, right out to its edges."""
        across, down = (
            [middle + 0.5 + (half + 0.45) * step / steps for step in range(-steps, steps + 1)]
            for middle, half, steps in ((self.x, self.half_depth, 2), (self.y, self.half_width, 9))
        )
        return [(x, y) for x in across for y in down]


def arrange(sheet: Sheet) -> tuple[tuple[Start, Start], list[Site]]:
    prize, wanted = sheet.sites[0], sheet.starts
    for attempt in range(4):  # hiding the zones slows the way out of them, so they may have to move again
        starts = _fairest(sheet, _times(sheet, prize.x, prize.y), wanted)
        for start in starts:
            _clear(sheet, start)
        _screen(sheet, starts)
        times = _times(sheet, prize.x, prize.y)
        if _unfairness(*(float(times[start.y, start.x]) for start in starts)) < _FAIR * (0.6 + attempt / 3):
            break
        wanted = [(start.x, start.y) for start in starts]
    if len(objectives := [prize, *_further_objectives(sheet, starts)]) > 1:
        _screen(sheet, starts)
    goals: list[Start | Site] = [*starts, *objectives[1:]]
    for goal in goals:
        _open_a_way(sheet, prize, goal.x, goal.y)
    return starts, objectives


def _costs(sheet: Sheet) -> Floats:
    """Metres of open ground that each tile is worth. A line or a post slows a man only for its own width."""
    costs = []
    for kind, terrain in zip(Kind, sheet.terrains, strict=True):
        width = {"line": terrain.width * 1.3, "ditch": terrain.width, "post": 0.0}.get(terrain.shape, TILE)
        costs.append(_BARRED if kind in _BUILT or not terrain.pace else TILE + width * (1 / terrain.pace - 1))
    costs[Kind.DIKE] = (costs[Kind.DIKE] + costs[Kind.PADDY]) / 2  # nobody keeps to the top of it
    return np.array(costs)[sheet.kinds]


def _times(sheet: Sheet, x: int, y: int) -> Floats:
    return flood(_costs(sheet), blur(sheet.heights, 3), 1.0, x, y, np.zeros(sheet.shape, np.bool_))[0]


def _unfairness(first: float, second: float) -> float:
    return abs(first - second) / max(first, second)


def _fairest(sheet: Sheet, times: Floats, wanted: list[Point]) -> tuple[Start, Start]:
    """Of the places near each end, the pair that best joins equal times with good ground."""
    half_depth, half_width = min(6, max(1, sheet.length // 22)), min(13, max(6, sheet.breadth // 7))
    awkward = sheet.having(Kind.STREAM, Kind.PADDY, Kind.DIKE, Kind.BAMBOO, Kind.ROCK) + 2 * sheet.tended
    awkward += 8 * sheet.having(Kind.RIVER, *_BUILT)
    step = max(1, min(sheet.length, sheet.breadth) // 50)
    choices, faults, walks = [], [], []
    for east, (x, y) in enumerate(wanted):
        first = half_depth + (sheet.length > 40)
        insets = range(first, max(first + 2, sheet.length // 5), max(1, sheet.length // 100))
        starts = [
            Start(sheet.length - 1 - inset if east else inset, row, half_depth, half_width)
            for inset in insets
            for row in range(half_width + 1, sheet.breadth - half_width - 1, 2 * step)
        ]
        moved = np.array([2 * abs(s.x - x) / sheet.length + 1.2 * abs(s.y - y) / sheet.breadth for s in starts])
        ground = np.array([int(awkward[s.window].sum()) / awkward[s.window].size for s in starts])
        choices.append(starts)
        faults.append(moved + ground)
        walks.append(np.array([times[s.y, s.x] for s in starts]))
    unfair = np.abs(walks[0][:, None] - walks[1]) / np.maximum(walks[0][:, None], walks[1])
    fault = faults[0][:, None] + faults[1] + 20 * np.maximum(unfair, _FAIR / 3)
    fault += 100 * (np.maximum(walks[0][:, None], walks[1]) > _BARRED / 3)
    west, east = divmod(int(np.argmin(fault)), len(choices[1]))
    return choices[0][west], choices[1][east]


def _clear(sheet: Sheet, start: Start) -> None:
    kinds = sheet.kinds[start.window]
    kinds[kinds == Kind.ROCK] = Kind.GRASS
    kinds[kinds == Kind.RIVER] = Kind.STREAM
    if sheet.terrains[sheet.kinds[start.y, start.x]].shape in ("line", "post"):
        sheet.kinds[start.y, start.x] = Kind.GRASS


def _screen(sheet: Sheet, starts: tuple[Start, Start]) -> None:
    """Plant thickets until no line of sight is left between the zones."""
    if sheet.length < _SHORTEST_HIDDEN:
        return
    rays = np.array([(*a, *b) for a in starts[0].posts() for b in starts[1].posts()])
    tall, density = np.array([(each.height, each.density) for each in sheet.terrains]).T
    heights, opaque = blur(sheet.heights, 3), min(8.0, sheet.content.rules.spotting.opaque * 1.35)
    # What it costs the look of the map to plant on each tile: least beside other trees, and most in a field.
    harm = np.where(grow(sheet.having(Kind.JUNGLE, Kind.BAMBOO), 2), 0.0, 1.0) + 3 * sheet.tended
    harm += 5 * grow(sheet.having(Kind.PADDY, Kind.DIKE), 2) + 0.6 * sheet.noise(12, 1)
    harm += 20 * sheet.having(Kind.TRACK)
    soil = ~sheet.taken | sheet.having(Kind.PADDY, Kind.BRUSH)
    if sheet.length < 3 * _SHORTEST_HIDDEN:  # too short for the track to bend out of sight, so it may be overgrown
        soil |= sheet.having(Kind.TRACK)
    soil[sheet.around(sheet.sites[0].at, 3)[0]] = False
    for start in starts:
        soil[start.window] = False
    talls, densities, index = tall[sheet.kinds], density[sheet.kinds], 0
    while (index := next_in_sight(heights, talls, densities, opaque, rays, index)) >= 0:
        (x0, y0, x1, y1), shares = rays[index], np.arange(sheet.length) / sheet.length
        rows, columns = (y0 + (y1 - y0) * shares).astype(np.int64), (x0 + (x1 - x0) * shares).astype(np.int64)
        above = heights[rows[0], columns[0]] * (1 - shares) + heights[int(y1), int(x1)] * shares
        useful = soil[rows, columns] & (above - heights[rows, columns] < 3.5)
        useful &= sheet.kinds[rows, columns] != Kind.BAMBOO
        if not useful.any():
            index += 1
            continue
        cost = harm[rows, columns] + 5 * np.minimum(shares, 1 - shares) + 1.5 * (talls[rows, columns] > 3)
        best = int(np.argmin(np.where(useful, cost, _BARRED)))
        window, away = sheet.around((columns[best] + 0.5, rows[best] + 0.5), 4)
        thicket = soil[window] & (away < sheet.between(1.8, 3.2) * max(0.6, sheet.scale))
        for spared in {Kind.PADDY, Kind.TRACK} - {sheet.kinds[rows[best], columns[best]]}:
            thicket &= sheet.kinds[window] != spared
        sheet.kinds[window][thicket] = Kind.BAMBOO
        talls[window][thicket], densities[window][thicket] = tall[Kind.BAMBOO], density[Kind.BAMBOO]


def _further_objectives(sheet: Sheet, starts: tuple[Start, Start]) -> list[Site]:
    """On a large map, more places that both sides reach together. Where there are too few, outposts are built."""
    count = min(2 * int(sqrt(sheet.areas) / 1.8), 4, sheet.breadth // (2 * _APART) * 2)
    if not count:
        return []
    west, east = (_times(sheet, start.x, start.y) for start in starts)
    unfair = np.abs(west - east) / np.maximum(west, east)
    chosen = sheet.sites[:1]
    for site in sorted(sheet.sites[1:], key=lambda site: float(west[site.y, site.x])):
        apart = all(distance(site.at, other.at) > _APART for other in chosen)
        fair = unfair[site.y, site.x] < _FAIR and west[site.y, site.x] < 1.25 * west[chosen[0].y, chosen[0].x]
        if apart and fair and len(chosen) <= count and site.place != "farm":
            chosen.append(site)
    crowded = blur(grow(sheet.taken | sheet.tended, 7).astype(np.float64), 8)
    fault = 30 * np.maximum(unfair, _FAIR / 2) + 2 * crowded + 10 * sheet.taken + west / west[chosen[0].y, chosen[0].x]
    fault += 100 * (np.minimum(sheet.y, sheet.breadth - sheet.y) < 14)
    while len(chosen) <= count:
        for site in chosen:
            window, away = sheet.around(site.at, _APART)
            fault[window] += 100 * (away < _APART)
        y, x = divmod(int(np.argmin(fault)), sheet.length)
        chosen.append(site := Site("outpost", x, y, 10))
        window, away = sheet.around(site.at, 16)
        sheet.put(Kind.GRASS, away < 13 + 3 * sheet.noise(8, 2, away.shape), window, take=False)
        places.build(sheet, site)
    return chosen[1:]


def _open_a_way(sheet: Sheet, prize: Site, x: int, y: int) -> None:
    """If the best way from the main objective crosses deep water or rocks, make it a ford or a gap."""
    goal, costs = np.zeros(sheet.shape, np.bool_), _costs(sheet)
    goal[y, x] = True
    costs[sheet.having(*_BUILT)] *= 100
    path = flood(costs, sheet.heights, 0.0, prize.x, prize.y, goal)[1]
    way = np.zeros(sheet.shape, np.bool_)
    way.flat[path] = True
    barred = grow(way) & (costs == _BARRED)
    wadeable = sheet.terrains[Kind.STREAM].pace > 0
    rows, columns = np.divmod(path, sheet.length)
    squeezed = np.minimum(costs[rows[1:], columns[:-1]], costs[rows[:-1], columns[1:]])
    if max(costs[way].max(), squeezed.max(initial=0)) >= _BARRED:
        sheet.kinds[barred] = np.where((sheet.to_water[barred] == 0) & wadeable, Kind.STREAM, Kind.TRACK)
