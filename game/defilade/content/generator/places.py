"""Where people live and dig in: choosing the sites, and what is built on each."""

from collections.abc import Callable

import numpy as np

from defilade.content.generator import hamlets, works
from defilade.content.generator.countries import Place, Span
from defilade.content.generator.sheet import Sheet, Site
from defilade.terrain.ground import distance

_RADIUS: dict[Place, Span] = {
    "hamlet": (15, 19), "farm": (7, 9), "pagoda": (10.5, 12.5),
    "camp": (10, 13), "hilltop": (9, 11), "outpost": (10, 12),
}  # fmt: skip
_BUILDERS: dict[Place, Callable[[Sheet, Site], None]] = {
    "hamlet": hamlets.hamlet, "farm": hamlets.farm, "pagoda": hamlets.pagoda,
    "camp": works.camp, "hilltop": works.hilltop, "outpost": works.outpost,
}  # fmt: skip


def choose_sites(sheet: Sheet) -> None:
    prize = _prize(sheet)
    sheet.sites.append(prize)
    lean = sheet.between(-0.25, 0.25) * min(sheet.breadth, sheet.length)
    for x, side in ((min(10, sheet.length / 8), -1), (sheet.length - min(10, sheet.length / 8), 1)):
        rows = [sheet.breadth / 2 + side * lean + sheet.between(-0.14, 0.14) * sheet.breadth for _ in range(6)]
        sheet.starts.append((x, max(rows, key=lambda y: min(16.0, sheet.to_water[int(y), int(x)]))))
    for _ in range(sheet.count(sheet.country.settled)):
        _add_site(sheet, sheet.pick(sheet.country.places))


def build(sheet: Sheet, site: Site) -> None:
    sheet.taken[site.y, site.x] = True  # men are sent to the very middle, so nothing may stand there
    _BUILDERS[site.place](sheet, site)
    if site.place != "farm":
        works.fortify(sheet, site)


def _prize(sheet: Sheet) -> Site:
    """Near the middle of the map: on the highest ground, or else a little way from the water."""
    place = sheet.pick(sheet.country.prizes)
    radius = sheet.between(*_RADIUS[place]) * min(1.0, max(0.45, sheet.scale * 1.5))
    across = np.abs(sheet.x - sheet.length / 2) / min(sheet.length, 160)
    down = np.abs(sheet.y - sheet.breadth / 2) / min(sheet.breadth, 160)
    score = -400 * across * across - 60 * down * down - 1.2 * np.maximum(0.0, min(radius + 1, 14) - sheet.to_water)
    score += 0.35 * sheet.heights if place == "hilltop" else -0.15 * sheet.heights
    score += 0.8 * sheet.noise(30, 1) - 100 * (sheet.to_water < 2)
    if sheet.country.river:
        score -= 0.3 * np.minimum(sheet.to_water, 40)
    y, x = divmod(int(np.argmax(score)), sheet.length)
    return Site(place, x, y, radius)


def _add_site(sheet: Sheet, place: Place) -> None:
    radius = sheet.between(*_RADIUS[place]) * 0.85
    tries = [
        Site(place, int(x), int(y), radius)
        for x, y in (sheet.anywhere() for _ in range(24))
        if min(x, y, sheet.length - x, sheet.breadth - y) > radius * 0.7
        and sheet.to_water[int(y), int(x)] > radius * 0.8
        and all(distance((x, y), start) > radius + 24 for start in sheet.starts)
        and sheet.clear_of_sites((x, y), radius + 12)
    ]
    if tries:
        sign = 1 if place == "hilltop" else -1
        sheet.sites.append(max(tries[:5], key=lambda site: sign * float(sheet.heights[site.y, site.x])))
