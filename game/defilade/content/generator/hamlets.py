"""Hamlets, farms and pagodas."""

import numpy as np

from defilade.content.generator.sheet import Kind, Sheet, Site
from defilade.rules.definition import Point

Box = tuple[int, int, int, int]  # left, top, width, height
_HUTS = ((4, 3), (5, 3), (5, 3), (6, 4), (5, 4), (3, 3), (6, 3))


def hamlet(sheet: Sheet, site: Site) -> None:
    """Huts along the track, inside a broken hedge of bamboo."""
    tend(sheet, site)
    huts = scatter_huts(sheet, site, int(site.radius * site.radius / 36) + 1)
    for hut in huts:
        if sheet.chance(0.6):
            _garden(sheet, hut, sheet.pick((Kind.FENCE, Kind.WALL)))
    edge = sheet.ring(site.at, site.radius + 1, 0.12)
    start = 0
    while start < len(edge) - 4:
        end = start + sheet.whole(5, 11)
        kind = sheet.pick((Kind.BAMBOO, Kind.BAMBOO, Kind.BAMBOO, Kind.BAMBOO, Kind.BRUSH, Kind.FENCE))
        sheet.draw(kind, edge[start:end], sheet.between(1.2, 1.7) if kind in (Kind.BAMBOO, Kind.BRUSH) else 0)
        start = end + sheet.whole(2, 5)
    dot(sheet, site, Kind.PALM, int(site.radius * 1.5))
    dot(sheet, site, Kind.BRUSH, int(site.radius / 3), 1.3)


def farm(sheet: Sheet, site: Site) -> None:
    tend(sheet, site)
    for hut in scatter_huts(sheet, site, sheet.whole(1, 3))[:1]:
        _garden(sheet, hut, Kind.FENCE)
    sheet.draw(Kind.BAMBOO, sheet.ring(site.at, site.radius, 0.15)[: sheet.whole(12, 28)], 1.3)
    dot(sheet, site, Kind.PALM, sheet.whole(4, 9))


def pagoda(sheet: Sheet, site: Site) -> None:
    """A hall and its outbuildings in a walled court, among trees."""
    tend(sheet, site)
    wide, deep = int(site.radius * 0.8), int(site.radius * 0.66)
    left, top, right, bottom = site.at[0] - wide, site.at[1] - deep, site.at[0] + wide, site.at[1] + deep
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    for start, end in zip(np.array(corners[:-1]), np.array(corners[1:]), strict=True):
        breach = sheet.between(0.25, 0.55)
        sheet.draw(Kind.WALL, np.array([start, start + (end - start) * breach]))
        sheet.draw(Kind.WALL, np.array([start + (end - start) * (breach + 0.2), end]))
    sizes = [(7, 4)] * 40 + [(4, 3)] * 25 + [(3, 3)] * 15
    built = 0
    for size in sizes:
        at = sheet.between(left + 2, right - 2), sheet.between(top + 2, bottom - 2)
        if built < (1 if size[0] > 4 else 3):
            built += building(sheet, Kind.HUT, at, size, site.at) is not None
    window, _ = sheet.around(site.at, site.radius)
    court = (np.abs(sheet.x - site.at[0])[:, window[1]] < wide) & (np.abs(sheet.y - site.at[1])[window[0]] < deep)
    sheet.put(Kind.EARTH, court, window, take=False)
    dot(sheet, site, Kind.PALM, int(site.radius))
    for _ in range(4):
        window, away = sheet.around(sheet.near(site.at, site.radius + 1, site.radius + 4), 3)
        sheet.put(sheet.pick((Kind.BAMBOO, Kind.JUNGLE)), away < sheet.between(1.8, 3), window)


def tend(sheet: Sheet, site: Site) -> None:
    window, away = sheet.around(site.at, site.radius * 1.4)
    sheet.tended[window] |= away < site.radius * (1.05 + 0.2 * sheet.noise(9, 2, away.shape))


def dot(sheet: Sheet, site: Site, kind: Kind, count: int, radius: float = 0.6) -> None:
    for _ in range(count):
        window, away = sheet.around(sheet.near(site.at, site.radius * 0.3, site.radius * 1.1), radius)
        sheet.put(kind, away < radius, window)


def scatter_huts(sheet: Sheet, site: Site, count: int) -> list[Box]:
    """The first are tried close to the middle and the track, and later ones further out."""
    huts: list[Box] = []
    for attempt in range(tries := 40 * count):
        at = sheet.near(site.at, 2, max(4, site.radius * min(0.82, 0.4 + attempt / tries)))
        if sheet.holds(at) and sheet.to_track[int(at[1]), int(at[0])] < 5 + 16 * attempt / tries:
            size = sheet.pick(_HUTS) if site.radius > 8 else sheet.pick(((4, 3), (3, 3)))
            if hut := building(sheet, Kind.HUT, at, size, site.at):
                huts.append(hut)
        if len(huts) == count:
            break
    return huts


def building(sheet: Sheet, kind: Kind, at: Point, size: tuple[int, int], facing: Point) -> Box | None:
    """If there is room for it and for a way all round it. Its long side and its door face the given place."""
    dx, dy = facing[0] - at[0], facing[1] - at[1]
    upright = abs(dx) > 1.5 * abs(dy)
    width, height = size[::-1] if upright else size
    left, top = int(at[0] - width / 2), int(at[1] - height / 2)
    plot = slice(top - 1, top + height + 1), slice(left - 1, left + width + 1)
    if not (sheet.holds((left - 1, top - 1)) and sheet.holds((left + width, top + height))) or sheet.taken[plot].any():
        return None
    sheet.stamp(Kind.EARTH, plot)
    sheet.kinds[top : top + height, left : left + width] = kind
    if upright:
        sheet.kinds[top + height // 2, left + (width - 1) * (dx > 0)] = Kind.DOOR
    else:
        sheet.kinds[top + (height - 1) * (dy > 0), left + width // 2] = Kind.DOOR
    return left, top, width, height


def _garden(sheet: Sheet, hut: Box, kind: Kind) -> None:
    """Two or three sides of a plot, so that it never shuts anyone in. Of a few tries, the least broken is built."""
    plots = []
    for _ in range(4):
        left, top = hut[0] - sheet.whole(2, 3), hut[1] - sheet.whole(2, 3)
        right, bottom = hut[0] + hut[2] + sheet.whole(1, 3), hut[1] + hut[3] + sheet.whole(1, 3)
        edge = [(x, top) for x in range(left, right)] + [(right, y) for y in range(top, bottom)]
        edge += [(x, bottom) for x in range(right, left, -1)] + [(left, y) for y in range(bottom, top, -1)]
        run = []
        for x, y in (edge * 2)[sheet.whole(0, len(edge) - 1) :][: len(edge) * 2 // 5]:
            if not sheet.holds((x, y)) or sheet.taken[y, x]:
                break
            run.append((x + 0.5, y + 0.5))
        plots.append(run)
    if len(best := max(plots, key=len)) >= 4:
        sheet.draw(kind, np.array(best))
