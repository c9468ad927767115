"""Kernels that search the table of men: who is near a place, a line or a radio.

`places` repeats the men's x, y and side as three rows, in whole batches. A search tests a batch at once, which the
processor can do several men at a time, and goes through it man by man only if somebody in it will do. A fourth row has
where a search begins and ends: for both sides, for blue and for red.
A `side` of −1 is both. Each search fills `found`, and returns how many it found.
"""

from math import sqrt
from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from defilade.jit import Floats, Ints, Records, inline_kernel
from defilade.terrain.optics import Grid, footing

BATCH = 32  # men


@inline_kernel
def _batches(places: Floats, side: int) -> range:
    """Where each batch that may have men of that side begins."""
    return range(int(places[3, 2 * side + 2]), int(places[3, 2 * side + 3]), BATCH)


@inline_kernel
def within(places: Floats, x: float, y: float, radius: float, side: int, found: Ints) -> int:
    count = 0
    for first in _batches(places, side):
        xs, ys, sides, near = places[0, first:], places[1, first:], places[2, first:], 0
        for man in range(BATCH):
            near += ((xs[man] - x) ** 2 + (ys[man] - y) ** 2 <= radius * radius) & (sides[man] != 1 - side)
        for man in range(BATCH if near else 0):
            found[count] = first + man  # and kept only if he counts, which spares a branch
            count += ((xs[man] - x) ** 2 + (ys[man] - y) ** 2 <= radius * radius) & (sides[man] != 1 - side)
    return count


@inline_kernel
def fallen(men: Records, places: Floats, x: float, y: float, radius: float, side: int, found: Ints) -> int:
    count = 0
    for place in range(within(places, x, y, radius, side, found)):
        found[count], count = found[place], count + (not men[found[place]].fit)
    return count


@inline_kernel
def _beside(places: Floats, first: int, x: float, y: float, ux: float, uy: float, radius: float, side: int) -> int:
    """A bit for each man of a batch who is ahead of a place, and within `radius` of a line from it."""
    xs, ys, sides, bits = places[0, first:], places[1, first:], places[2, first:], 0
    for man in range(BATCH):
        dx, dy = xs[man] - x, ys[man] - y
        bits |= ((abs(dx * uy - dy * ux) < radius) & (dx * ux + dy * uy > 0.3) & (sides[man] != 1 - side)) << man
    return bits


@inline_kernel
def _gap(man: Any, x: float, y: float, z: float, ux: float, uy: float, climb: float, length: float) -> float:
    """By how much a line misses him."""
    aside, along = (man.x - x) * uy - (man.y - y) * ux, (man.x - x) * ux + (man.y - y) * uy
    height = z + climb * min(along, length) - man.z
    clear, short = max(0.0, height - man.top, -height), max(0.0, along - length)
    return sqrt(aside * aside + clear * clear + short * short)


@inline_kernel
def passed(
    men: Records, places: Floats, shooter: int, z: float, ux: float, uy: float, climb: float, length: float,
    radius: float, found: Ints, gaps: Floats,
) -> int:  # fmt: skip
    count, x, y = 0, places[0, shooter], places[1, shooter]
    for first in _batches(places, -1):
        bits = _beside(places, first, x, y, ux, uy, radius, -1)
        while bits:
            number, bits = first + trailing_zeros(bits), bits & (bits - 1)
            found[count], gaps[count] = number, _gap(men[number], x, y, z, ux, uy, climb, length)
            count += (gaps[count] < radius) & (men[number].alive > 0)
    return count


@inline_kernel
def in_the_way(
    men: Records, places: Floats, grid: Grid, shooter: int, x0: float, y0: float, top: float, brow: float,
    x1: float, y1: float, height: float, room: float, spread: float,
) -> int:  # fmt: skip
    man, z, length = men[shooter], footing(grid, x0, y0) + top - brow, sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
    ux, uy = ((x1 - x0) / length, (y1 - y0) / length) if length > 1e-9 else (1.0, 0.0)
    climb = (footing(grid, x1, y1) + height - z) / max(length, 0.5)
    for first in _batches(places, man.side):
        bits = _beside(places, first, x0, y0, ux, uy, 4 * room, man.side)
        while bits:
            number, bits = first + trailing_zeros(bits), bits & (bits - 1)
            friend = men[number]
            metres = sqrt((friend.x - x0) ** 2 + (friend.y - y0) ** 2)
            needed = min(room + metres * spread, 4 * room)
            if friend.fit and number != shooter and _gap(friend, x0, y0, z, ux, uy, climb, length) < needed:
                return int(number)
    return -1


@inline_kernel
def renetted(men: Records, rules: Records, radios: Ints, found: Ints) -> int:
    """Whose `netted` is out of date. `radios` has rows of a man and a carrier, with each man's rows together."""
    count, netted = 0, False
    for row in range(len(radios)):
        man, carrier = men[radios[row, 0]], men[radios[row, 1]]
        netted |= carrier.fit > 0 and (man.x - carrier.x) ** 2 + (man.y - carrier.y) ** 2 <= rules[0].voice ** 2
        if row + 1 == len(radios) or radios[row + 1, 0] != radios[row, 0]:
            found[count], count, netted = radios[row, 0], count + (netted != man.netted), False
    return count


@inline_kernel
def sighted(men: Records, x: float, y: float, reach: float, side: int, since: int, places: Floats) -> int:
    count = 0
    for index in range(len(men)):
        man = men[index]
        if abs(man.kx - x) + abs(man.ky - y) <= reach and man.side == side and man.known >= since:
            places[0, count], places[1, count], count = man.kx, man.ky, count + 1
    return count
