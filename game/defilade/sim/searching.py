"""Kernels that search the table of men: who is near a place, a line or a radio.

`places` repeats the men's x, y and side as three rows, in whole batches. A search tests a batch at once, which the
processor can do several men at a time, and goes through it man by man only if somebody in it will do.
A `side` of −1 is both. Each search fills `found`, and returns how many it found.
"""

from math import sqrt

from defilade.terrain.compiled import Floats, Ints, Records, lean
from defilade.terrain.optics import Grid, footing

BATCH = 32  # men


@lean
def within(places: Floats, x: float, y: float, radius: float, side: int, found: Ints) -> int:
    count = 0
    for first in range(0, places.shape[1], BATCH):
        xs, ys, sides, near = places[0, first:], places[1, first:], places[2, first:], 0
        for man in range(BATCH):
            near += ((xs[man] - x) ** 2 + (ys[man] - y) ** 2 <= radius * radius) & (sides[man] != 1 - side)
        for man in range(BATCH if near else 0):
            found[count] = first + man  # and kept only if he counts, which spares a branch
            count += ((xs[man] - x) ** 2 + (ys[man] - y) ** 2 <= radius * radius) & (sides[man] != 1 - side)
    return count


@lean
def fallen(men: Records, places: Floats, x: float, y: float, radius: float, side: int, found: Ints) -> int:
    count = 0
    for place in range(within(places, x, y, radius, side, found)):
        found[count], count = found[place], count + (not men[found[place]].fit)
    return count


@lean
def passed(
    men: Records, places: Floats, shooter: int, z: float, ux: float, uy: float, climb: float, length: float,
    radius: float, side: int, found: Ints, gaps: Floats,
) -> int:  # fmt: skip
    count, x, y = 0, places[0, shooter], places[1, shooter]
    for first in range(0, places.shape[1], BATCH):
        xs, ys, sides, near = places[0, first:], places[1, first:], places[2, first:], 0
        for man in range(BATCH):
            dx, dy = xs[man] - x, ys[man] - y
            near += (abs(dx * uy - dy * ux) < radius) & (dx * ux + dy * uy > 0.3) & (sides[man] != 1 - side)
        for man in range(BATCH if near else 0):
            aside, along = (xs[man] - x) * uy - (ys[man] - y) * ux, (xs[man] - x) * ux + (ys[man] - y) * uy
            if (abs(aside) < radius) & (along > 0.3) & (sides[man] != 1 - side) and men[first + man].fit:
                height = z + climb * min(along, length) - men[first + man].z
                clear, short = max(0.0, height - men[first + man].top, -height), max(0.0, along - length)
                found[count], gaps[count] = first + man, sqrt(aside * aside + clear * clear + short * short)
                count += gaps[count] < radius
    return count


@lean
def in_the_way(
    men: Records, places: Floats, rules: Records, grid: Grid, shooter: int, x0: float, y0: float, top: float,
    x1: float, y1: float, height: float, room: float, spread: float, found: Ints, gaps: Floats,
) -> int:  # fmt: skip
    man, z, length = men[shooter], footing(grid, x0, y0) + top - rules[0].eye, sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
    ux, uy = ((x1 - x0) / length, (y1 - y0) / length) if length > 1e-9 else (1.0, 0.0)
    climb = (footing(grid, x1, y1) + height - z) / max(length, 0.5)
    for place in range(passed(men, places, shooter, z, ux, uy, climb, length, 4 * room, man.side, found, gaps)):
        friend = men[found[place]]
        metres = sqrt((friend.x - man.x) ** 2 + (friend.y - man.y) ** 2)
        if gaps[place] < room + metres * spread:
            return int(found[place])
    return -1


@lean
def renetted(men: Records, rules: Records, radios: Ints, found: Ints) -> int:
    """Whose `netted` is out of date. `radios` has rows of a man and a carrier, with each man's rows together."""
    count, netted = 0, False
    for row in range(len(radios)):
        man, carrier = men[radios[row, 0]], men[radios[row, 1]]
        netted |= carrier.fit > 0 and (man.x - carrier.x) ** 2 + (man.y - carrier.y) ** 2 <= rules[0].voice ** 2
        if row + 1 == len(radios) or radios[row + 1, 0] != radios[row, 0]:
            found[count], count, netted = radios[row, 0], count + (netted != man.netted), False
    return count


@lean
def sighted(men: Records, x: float, y: float, reach: float, side: int, since: int, places: Floats) -> int:
    count = 0
    for index in range(len(men)):
        man = men[index]
        if abs(man.kx - x) + abs(man.ky - y) <= reach and man.side == side and man.known >= since:
            places[0, count], places[1, count], count = man.kx, man.ky, count + 1
    return count
