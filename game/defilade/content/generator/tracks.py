"""Roads and footpaths, which take the easy way between places. A road bridges water; a footpath fords it."""

import numpy as np

from defilade.content.generator.grids import blur, rounded, steepness, tiles_along
from defilade.content.generator.kernels import distance_from, flood
from defilade.content.generator.sheet import Kind, Sheet, Site
from defilade.jit import Flags
from defilade.rules.definition import Point
from defilade.terrain.ground import distance

_ROAD, _PATH = 0.95, 0.62  # half widths


def lay_tracks(sheet: Sheet) -> None:
    network, prize = _Network(sheet), sheet.sites[0]
    width = _ROAD if sheet.country.road else _PATH
    heart = np.zeros(sheet.shape, np.bool_)
    heart[network.gate(prize)] = True
    for x, (_, y) in zip((0, sheet.length - 1), sheet.starts, strict=True):
        network.join((x, y + sheet.between(-0.2, 0.2) * min(sheet.breadth, 120)), heart, width)
    for site in sorted(sheet.sites, key=lambda site: distance(site.at, prize.at)):
        network.join(site.at, network.laid, width if site.place == "hamlet" else _PATH)
    for y in (0, sheet.breadth - 1):
        for part in range(parts := max(1, min(sheet.length, 4 * sheet.breadth) // 160)):
            if sheet.chance(0.7 * sheet.scale * sheet.scale):
                network.join(((part + sheet.between(0.2, 0.8)) * sheet.length / parts, y), network.laid, _PATH)
    sheet.to_track = distance_from(network.laid)


class _Network:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.heights = sheet, blur(sheet.heights, 4)
        self.laid: Flags = np.zeros(sheet.shape, np.bool_)
        rough = np.clip(sheet.noise(20 if sheet.country.road else 13, 2) + 0.6, 0, 2)
        self.cost = 1 + (1.6 if sheet.country.road else 3) * rough * rough + 2 * steepness(self.heights)
        self.cost += 14 * (sheet.to_water < 1) + 4 * (sheet.to_water < 4)
        self.cost += 4 * ((np.minimum(sheet.y, sheet.breadth - sheet.y) < 4) | (sheet.x < 3))
        self.cost += 4 * (sheet.x > sheet.length - 3)
        for site in sheet.sites:
            if site.place not in ("hamlet", "farm"):  # through tracks pass by a walled or dug-in place
                window, away = sheet.around(site.at, site.radius * 1.3)
                self.cost[window] += 10 * (away < site.radius * 1.3)

    def gate(self, site: Site) -> tuple[int, int]:
        """The row and column where the main road meets a place: the middle of a hamlet, or else to one side."""
        rows = [site.y + side * int(site.radius * 1.3 + 3) for side in (-1, 1) if site.place != "hamlet"]
        rows = [row for row in rows if 4 <= row < self.sheet.breadth - 4 and self.sheet.to_water[row, site.x] > 3]
        return min(rows, key=lambda row: float(self.cost[row, site.x]), default=site.y), site.x

    def join(self, start: Point, goals: Flags, radius: float) -> None:
        sheet = self.sheet
        x, y = min(max(int(start[0]), 0), sheet.length - 1), min(max(int(start[1]), 0), sheet.breadth - 1)
        if goals is self.laid and (sheet.to_water[y, x] < 3 or goals[y, x]):
            return
        path = flood(self.cost, self.heights, 5.0, x, y, goals)[1]
        curve = rounded(
            np.stack([path % sheet.length, path // sheet.length], axis=1) + 0.5, 24 if radius == _ROAD else 10
        )
        rows, columns = tiles_along(curve, radius, sheet.shape)
        wet = sheet.to_water[rows, columns] == 0
        self.laid[rows[~wet], columns[~wet]] = True
        if radius == _ROAD or sheet.country.canals:
            sheet.stamp(Kind.TRACK, (rows, columns))
            for row, column in zip(rows[wet].tolist(), columns[wet].tolist(), strict=True):
                self._scour(column, row)
            return
        sheet.stamp(Kind.TRACK, (rows[~wet], columns[~wet]))
        ford = tiles_along(curve, 2, sheet.shape)
        sheet.kinds[ford] = np.where(sheet.kinds[ford] == Kind.RIVER, Kind.STREAM, sheet.kinds[ford])

    def _scour(self, x: int, y: int) -> None:
        """Water on both sides is what makes a track a bridge, so a slanting crossing needs a wider pool."""
        window, away = self.sheet.around((x + 0.5, y + 0.5), 3)
        pool = (away < 2.3) & (self.sheet.to_water[window] < 1.5)
        self.sheet.put(Kind.STREAM, pool, window)
