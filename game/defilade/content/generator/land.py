"""Water and hills. The water is drawn first and the land rises from it, so streams always lie in the low ground."""

from math import sqrt

import numpy as np

from defilade.content.generator.grids import blur, divided, ease, grow, lengths, rounded, tiles_along
from defilade.content.generator.kernels import distance_from
from defilade.content.generator.sheet import Kind, Sheet
from defilade.jit import Floats
from defilade.terrain.ground import along, heading

_HIGHEST = 30  # metres: the base tileset's last step
_FORD_EVERY = 42  # tiles of river


def run_water(sheet: Sheet) -> None:
    if sheet.country.river:
        _river(sheet)
    else:
        count = int(sheet.between(*sheet.country.streams) * sqrt(sheet.areas) + 0.3)
        if count:
            _stream(sheet, _across(sheet), sheet.between(1.3, 2.0))
    branches = sheet.count(sheet.country.streams) - (not sheet.country.river)
    for _ in range(min(branches, int(3 * sqrt(sheet.areas)))):
        _branch(sheet)
    sheet.to_water = distance_from(sheet.taken)


def _across(sheet: Sheet) -> Floats:
    """From edge to edge, either between the sides or along their way, and to one side of the middle."""
    side = sheet.pick((-1, 1)) * sheet.between(0.12, 0.25)
    first, last = (0.5 + side + lean for lean in (sheet.between(-0.25, 0.25), sheet.between(-0.25, 0.25)))
    if sheet.chance(0.5):
        ends = (-8.0, first * sheet.breadth), (sheet.length + 8.0, last * sheet.breadth)
    else:
        first, last = 0.5 + (first - 0.5) * 0.7, 0.5 + (last - 0.5) * 0.7
        ends = (first * sheet.length, -8.0), (last * sheet.length, sheet.breadth + 8.0)
    return _meander(sheet, sheet.wander(*ends, sheet.between(24, 36), sheet.between(12, 20) * sheet.scale))


def _stream(sheet: Sheet, curve: Floats, radius: float) -> None:
    """It widens here and there into pools."""
    sheet.draw(Kind.STREAM, curve, max(1.0, radius * sheet.scale))
    for start in range(0, len(curve) - 8, 8):
        if sheet.chance(0.25):
            sheet.draw(Kind.STREAM, curve[start : start + 8], max(1.0, (radius + 0.55) * sheet.scale))


def _meander(sheet: Sheet, curve: Floats) -> Floats:
    """Small bends within the large ones."""
    turns = curve[::4].copy()
    ways = turns[2:] - turns[:-2]
    swings = (sheet.rng.shares(len(ways)) * 1.2 - 0.2) * (np.arange(len(ways)) % 2 - 0.5) * 0.62
    turns[1:-1] += ways[:, ::-1] * (-1, 1) * swings[:, None]
    return rounded(divided(np.concatenate([turns, curve[-1:]]), 8), 14)


def _branch(sheet: Sheet) -> None:
    """A stream or canal that comes in from the edge, through the driest ground, and ends where it meets water."""
    if not sheet.taken.any():
        return
    wet = np.argwhere(sheet.taken)[:, ::-1] + 0.5
    tries = [sheet.anywhere() for _ in range(5)]
    gaps = [lengths(wet - at) for at in tries]
    best = int(np.argmax([gap.min() for gap in gaps]))
    mouth = wet[np.argmin(gaps[best])].tolist()
    way = heading(mouth, sheet.near(tries[best], 0, float(gaps[best].min()) * 0.5))
    source = along(mouth, way, sheet.length + sheet.breadth)
    if sheet.country.canals:
        curve = divided(sheet.wander(mouth, source, 60, 4), 4)
    else:
        curve = _meander(sheet, sheet.wander(mouth, source, sheet.between(18, 28), 11))
    off = np.flatnonzero(((curve < -4) | (curve > (sheet.length + 4, sheet.breadth + 4))).any(axis=1))
    curve = curve[: off[0] + 1]
    tiles = np.clip(curve.astype(np.int64), 0, (sheet.length - 1, sheet.breadth - 1))
    met = np.flatnonzero(sheet.taken[tiles[:, 1], tiles[:, 0]] & (lengths(curve - mouth) > 15))
    _stream(sheet, curve[: met[0] + 1] if len(met) else curve, sheet.between(1.0, 1.4))


def _river(sheet: Sheet) -> None:
    """Deep water between the sides, with shallow margins, and fords so that the bridge is never the only way."""
    middle, lean = sheet.length / 2 + sheet.pick((-8, 8)) * sheet.scale, sheet.between(-0.2, 0.2)
    lean *= min(sheet.length, sheet.breadth)
    ends = (middle - lean, -10.0), (middle + lean, sheet.breadth + 10.0)
    curve = sheet.wander(*ends, sheet.between(30, 44), sheet.between(18, 28) * sheet.scale)
    line = np.zeros(sheet.shape, np.bool_)
    line[tiles_along(curve, 0, sheet.shape)] = True
    away, half = distance_from(line), sheet.between(3.6, 5) * sheet.scale
    count = max(2, round(sheet.breadth / _FORD_EVERY))
    shallow = np.zeros(sheet.shape)
    for ford in range(count):
        row = (ford + sheet.between(0.3, 0.7)) * sheet.breadth / count
        shallow += ease(1.4 - np.abs(sheet.y - row) / 5)
    edge = half + sheet.noise(18, 2) * 0.8 * sheet.scale
    sheet.put(Kind.RIVER, away < edge - 0.7 - shallow * (half + 1))
    sheet.put(Kind.STREAM, away < np.maximum(1.0, edge + shallow * sheet.scale))


def raise_hills(sheet: Sheet) -> None:
    relief = sheet.between(*sheet.country.relief) * sheet.scale
    size = sheet.between(60, 85)
    crests = sheet.noise(size * 1.3, 1)
    ridges = 1 - np.sqrt(crests * crests + 0.02) * 1.6
    hills = np.maximum(0.0, 0.32 + 0.3 * ridges + 0.42 * sheet.noise(size * 0.7, 3))
    plain = sheet.between(*sheet.country.plain) * sheet.scale * (1 + 0.5 * sheet.noise(50, 2))
    sheet.heights = blur(relief * hills * ease((sheet.to_water - 2 - plain) / (12 + relief * 1.3)), 4)


def settle(sheet: Sheet) -> None:
    """Raise the knolls that hilltop sites stand on, level the ground under every site, and cut it all into steps."""
    for site in sheet.sites:
        window, away = sheet.around(site.at, site.radius * 4)
        heights, bank = sheet.heights[window], ease((sheet.to_water[window] - 2) / 14)
        if site.place == "hilltop":
            away_roughly = away * (1 + 0.25 * sheet.noise(22, 2, away.shape))
            heights += sheet.between(4, 7) * sheet.scale * ease(1.15 - away_roughly / (site.radius * 2.8)) * bank
        level = np.round(sheet.heights[site.y, site.x])
        share = ease(2 - away / site.radius) * ease((sheet.to_water[window] - 2) / 6)
        heights += (level - heights) * share * (0.6 if site.place == "hilltop" else 0.9)
    sheet.heights = np.clip(np.floor(sheet.heights + 0.5), 0, _HIGHEST)
    sheet.heights[grow(sheet.to_water == 0, 2)] = 0
