"""What the war has left: camps, outposts, trenches and craters."""

import numpy as np

from defilade.content.generator.grids import grow, tiles_along
from defilade.content.generator.hamlets import building, dot, scatter_huts, tend
from defilade.content.generator.sheet import Kind, Sheet, Site, Window
from defilade.jit import Floats, Ints
from defilade.rules.definition import Point
from defilade.terrain.ground import along, heading

_COVER = (Kind.HUT, Kind.BUNKER, Kind.DOOR, Kind.WALL, Kind.SANDBAGS, Kind.TRENCH, Kind.CRATER, Kind.ROCK)
_SOFT = (Kind.GRASS, Kind.EARTH, Kind.MUD, Kind.ELEPHANT_GRASS, Kind.BRUSH, Kind.JUNGLE, Kind.PADDY, Kind.PALM)


def camp(sheet: Sheet, site: Site) -> None:
    """A few huts in a clearing, with fighting trenches round them."""
    tend(sheet, site)
    _perimeter(sheet, site, site.radius * 0.68, (Kind.TRENCH,), gap=(5, 9))
    _bunkers(sheet, site, sheet.whole(0, 1))
    scatter_huts(sheet, site, sheet.whole(2, 4))
    dot(sheet, site, Kind.BRUSH, 5, 1.4)
    dot(sheet, site, Kind.PALM, 3)


def hilltop(sheet: Sheet, site: Site) -> None:
    tend(sheet, site)
    _bunkers(sheet, site, sheet.whole(0, 2))
    _perimeter(sheet, site, site.radius * 0.66, (Kind.TRENCH, Kind.TRENCH, Kind.SANDBAGS), gap=(2, 5))
    _foxholes(sheet, site, sheet.whole(2, 4))
    _scuff(sheet, site.at, site.radius * 0.7)
    dot(sheet, site, Kind.ROCK, sheet.whole(2, 5), 0.9)
    for _ in range(sheet.whole(1, 4)):
        crater(sheet, sheet.near(site.at, 3, site.radius * 1.4))


def outpost(sheet: Sheet, site: Site) -> None:
    """Bunkers inside sandbags and trenches, and what is left of the wire."""
    tend(sheet, site)
    _bunkers(sheet, site, sheet.whole(1, 2))
    _perimeter(sheet, site, site.radius * 0.74, (Kind.SANDBAGS, Kind.SANDBAGS, Kind.TRENCH), gap=(1, 4))
    if site.radius > 6:
        scatter_huts(sheet, Site(site.place, site.x, site.y, site.radius * 0.6), 1)
        _perimeter(sheet, site, site.radius * 1.25, (Kind.WIRE,), gap=(5, 10))
    _scuff(sheet, site.at, site.radius * 0.85)
    for _ in range(sheet.whole(2, 7)):
        crater(sheet, sheet.near(site.at, site.radius * 0.8, site.radius * 2))


def fortify(sheet: Sheet, site: Site) -> None:
    """An objective must be worth holding, so one that came out bare gets sandbags until it is not."""
    reach = min(6.5, sheet.length / 5)
    window, away = sheet.around(site.at, reach)
    for _ in range(40):
        if np.isin(sheet.kinds[window][away < reach], _COVER).sum() >= reach * 3.6:
            return
        first = sheet.whole(0, 48)
        arc = sheet.ring(site.at, sheet.between(0.45, 0.95) * reach, 0.1)[first : first + 12]
        if not grow(sheet.kinds[window] == Kind.SANDBAGS)[_inside(arc, window, away.shape)].any():
            sheet.draw(Kind.SANDBAGS, arc)


def _inside(curve: Floats, window: Window, shape: tuple[int, int]) -> tuple[Ints, Ints]:
    return tiles_along(curve - (window[1].start, window[0].start), 0, shape)


def _foxholes(sheet: Sheet, site: Site, count: int) -> None:
    """Short slits, down the slope from the main position."""
    for _ in range(count):
        at = sheet.near(site.at, site.radius, site.radius * 1.3)
        way = heading(site.at, at)
        sheet.draw(Kind.TRENCH, np.array([along(at, way, 0, -1.6), along(at, way, 0, 1.6)]))


def dig_old_lines(sheet: Sheet) -> None:
    for _ in range(sheet.count(sheet.country.trench_lines)):
        tries = (sheet.anywhere() for _ in range(8))
        at = next((at for at in tries if abs(at[0] / sheet.length - 0.5) < 0.3 and sheet.clear_of_sites(at, 16)), None)
        if at is None:
            continue
        way, half = sheet.way(), sheet.between(8, 16)
        line = sheet.wander(along(at, way, -half), along(at, way, half), 4, 3.5)
        if sheet.chance(0.4):
            building(sheet, Kind.BUNKER, along(at, way, half + 3), (3, 3), at)
        sheet.draw(Kind.TRENCH, line)
        sheet.draw(Kind.EARTH, line, 1.6)
        if sheet.chance(0.5):
            sheet.draw(Kind.WIRE, sheet.wander(along(at, way, -half, 7), along(at, way, half * 0.6, 7), 9, 2))


def shell(sheet: Sheet) -> None:
    """Shells fall in clusters, and bombs in sticks."""
    left = sheet.count(sheet.country.craters)
    while left > 0:
        at, way, count, stick = sheet.anywhere(), sheet.way(), min(left, sheet.whole(2, 8)), sheet.chance(0.3)
        if sheet.chance(0.5):
            at = sheet.near(sheet.pick([*sheet.sites, sheet.sites[0]]).at, 10, 35)
        for number in range(count):
            crater(sheet, sheet.near(along(at, way, 7 * number), 0, 2) if stick else sheet.near(at, 1, 13), stick)
        left -= count


def crater(sheet: Sheet, at: Point, bomb: bool = False) -> None:
    """A round hole, and the ground that it has stripped."""
    radius = sheet.pick((1.5, 1.5, 2.3) if bomb else (0.5, 0.8, 0.8, 1.5))
    offset = 0.0 if radius == 0.8 else 0.5  # four tiles round a corner, or an odd number round a middle
    at = int(at[0]) + offset, int(at[1]) + offset
    if not (sheet.holds((at[0] - 3, at[1] - 3)) and sheet.holds((at[0] + 3, at[1] + 3))):
        return
    window, away = sheet.around(at, radius + 4)
    kinds = sheet.kinds[window]
    if not np.isin(kinds[away < radius + 1.2], _SOFT).all():
        return
    blast = away < radius + 1.3 + sheet.rng.shares(*away.shape) * radius
    sheet.put(Kind.BRUSH, (away < radius + 3.5) & (kinds == Kind.JUNGLE), window, take=False)
    kinds[blast & (kinds == Kind.PADDY) & (away < radius + 1.2)] = Kind.MUD
    sheet.put(Kind.EARTH, blast, window, take=False)
    kinds[away < radius], sheet.taken[window][away < radius] = Kind.CRATER, True


def _perimeter(sheet: Sheet, site: Site, radius: float, kinds: tuple[Kind, ...], gap: tuple[int, int]) -> None:
    """Lengths of work all the way round, so that the place serves whichever side gets there first."""
    edge, start = sheet.ring(site.at, radius, 0.18), 0
    while start < len(edge) - 8:
        end = min(start + sheet.whole(10, 18), len(edge) - 3)
        sheet.draw(sheet.pick(kinds), edge[start:end])
        start = end + sheet.whole(*gap)


def _bunkers(sheet: Sheet, site: Site, count: int) -> None:
    for _ in range(20 * count):
        if count and building(sheet, Kind.BUNKER, sheet.near(site.at, 3, site.radius * 0.55), (3, 3), site.at):
            count -= 1


def _scuff(sheet: Sheet, at: Point, radius: float) -> None:
    window, away = sheet.around(at, radius * 1.5)
    sheet.put(Kind.EARTH, away < radius * (1 + 0.5 * sheet.noise(6, 2, away.shape)), window, take=False)
