"""Roads and footpaths, which take the easy way between places. A road bridges water; a footpath fords it."""

import numpy as np

from defilade.content.generator.grids import blur, rounded, steepness, tiles_along
from defilade.content.generator.kernels import distance_from, flood
from defilade.content.generator.sheet import Kind, Sheet
from defilade.rules.definition import Point
from defilade.terrain.compiled import Flags
from defilade.terrain.ground import distance

_ROAD, _PATH = 0.95, 0.62  # half widths


def lay_tracks(sheet: Sheet) -> None:
    network, prize = _Network(sheet), sheet.sites[0]
    width = _ROAD if sheet.country.road else _PATH
    heart = np.zeros(sheet.shape, np.bool_)
    heart[prize.y, prize.x] = True
    for x, (_, y) in zip((0, sheet.length - 1), sheet.starts, strict=True):
        network.join((x, y + sheet.between(-0.2, 0.2) * min(sheet.breadth, 120)), heart, width)
    for site in sorted(sheet.sites[1:], key=lambda site: distance(site.at, prize.at)):
        network.join(site.at, network.laid, width if site.place in ("hamlet", "outpost") else _PATH)
    for y in (0, sheet.breadth - 1):
        for part in range(parts := max(1, min(sheet.length, 4 * sheet.breadth) // 160)):
            if sheet.chance(0.7 * sheet.scale * sheet.scale):
                network.join(((part + sheet.between(0.2, 0.8)) * sheet.length / parts, y), network.laid, _PATH)
    sheet.to_track = distance_from(network.laid)


class _Network:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.heights = sheet, blur(sheet.heights, 4)
        self.laid: Flags = np.zeros(sheet.shape, np.bool_)
        rough = np.clip(sheet.noise(20, 2) + 0.6, 0, 2)
        self.cost = 1 + 1.6 * rough * rough + 2 * steepness(self.heights)
        self.cost += 14 * (sheet.to_water < 1) + 4 * (sheet.to_water < 4)
        self.cost += 4 * ((np.minimum(sheet.y, sheet.breadth - sheet.y) < 4) | (sheet.x < 3))
        self.cost += 4 * (sheet.x > sheet.length - 3)

    def join(self, start: Point, goals: Flags, radius: float) -> None:
        sheet = self.sheet
        x, y = min(max(int(start[0]), 0), sheet.length - 1), min(max(int(start[1]), 0), sheet.breadth - 1)
        if sheet.to_water[y, x] < 3 and goals is self.laid:
            return
        path = flood(self.cost, self.heights, 5.0, x, y, goals)[1]
        curve = rounded(np.stack([path % sheet.length, path // sheet.length], axis=1) + 0.5, 24)
        rows, columns = tiles_along(curve, radius, sheet.shape)
        wet = sheet.to_water[rows, columns] == 0
        self.laid[rows[~wet], columns[~wet]] = True
        if radius == _ROAD or sheet.country.canals:
            sheet.stamp(Kind.TRACK, (rows, columns))
            return
        sheet.stamp(Kind.TRACK, (rows[~wet], columns[~wet]))
        ford = tiles_along(curve, 2, sheet.shape)
        sheet.kinds[ford] = np.where(sheet.kinds[ford] == Kind.RIVER, Kind.STREAM, sheet.kinds[ford])
