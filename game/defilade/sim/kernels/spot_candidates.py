"""Which of the enemy a man checks for when he looks round."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from defilade.jit import Floats, Ints, Records, inline_kernel, kernel

_ID, _X, _Y, _WEIGHT, _KEY = range(5)
_BATCH = 32  # keys that are tested at once


@kernel
def sought(men: Records, side: int) -> tuple[Floats, int]:
    """A side's men who are still to be looked for, a column each, and how many they are."""
    pool, count = np.empty((5, len(men) + _BATCH)), 0
    for index in range(len(men)):
        man = men[index]
        if man.side == side and man.sought:
            pool[_ID, count], pool[_X, count], pool[_Y, count] = index, man.x, man.y
            pool[_WEIGHT, count] = 0.1 if man.flash > 0 else 1.0 if man.fit else 25.0  # of his distance
            count += 1
    pool[_KEY, count : count + _BATCH] = np.inf
    return pool, count


@inline_kernel
def _before(keys: Floats, column: int, other: int) -> bool:
    return bool((keys[column] < keys[other]) | ((keys[column] == keys[other]) & (column < other)))


@inline_kernel
def _settle(nearest: Ints, keys: Floats, place: int, column: int) -> None:
    """Put a column in order among those before `place`, in place of the one there."""
    while place > 0 and _before(keys, column, nearest[place - 1]):
        nearest[place], place = nearest[place - 1], place - 1
    nearest[place] = column


@inline_kernel
def shortlist(man: Any, turn: int, pool: Floats, enemies: int, nearest: Ints, chosen: Ints) -> int:
    """Fill `chosen` with his target, those firing and the nearest, then the rest in rotation. Returns how many.

    `nearest` has two thirds as many columns of the pool, all different: any will do, and the last man's are quickest.
    """
    most, first = len(chosen), len(nearest)
    if enemies <= most:
        for column in range(enemies):
            chosen[column] = int(pool[_ID, column])
        return enemies
    ids, xs, ys, weights, keys = pool[_ID], pool[_X], pool[_Y], pool[_WEIGHT], pool[_KEY]
    x, y, target = man.x, man.y, float(man.target)
    for column in range(enemies):
        keys[column] = ((xs[column] - x) ** 2 + (ys[column] - y) ** 2) * weights[column] * (ids[column] != target)
    for place in range(1, first):
        _settle(nearest, keys, place, nearest[place])
    for start in range(0, enemies if first else 0, _BATCH):
        batch, bound, bits = keys[start:], keys[nearest[first - 1]], 0
        for index in range(_BATCH):
            bits |= (batch[index] <= bound) << index
        for column in nearest if bits else nearest[:0]:  # those are listed already
            bits &= ~((0 <= column - start < _BATCH) << ((column - start) % _BATCH))
        while bits:
            column, bits = start + trailing_zeros(bits), bits & (bits - 1)
            if _before(keys, column, nearest[first - 1]):
                _settle(nearest, keys, first - 1, column)
    count = first
    for place in range(first):
        chosen[place] = int(ids[nearest[place]])
    column = turn * (most - first) % enemies
    for _ in range(most - first):
        chosen[count], listed = int(ids[column]), False
        for place in range(first):
            listed |= nearest[place] == column
        count, column = count + (not listed), column + 1 if column + 1 < enemies else 0
    return count
