"""Which of the enemy a man checks for when he looks round."""

from typing import Any

import numpy as np

from defilade.terrain.compiled import Floats, Ints, Records, kernel, lean

_ID, _X, _Y, _WEIGHT, _KEY, _NEAR = range(6)


@kernel
def sought(men: Records, side: int) -> tuple[Floats, int]:
    """A side's men who are still to be looked for, a column each, and how many they are."""
    pool, count = np.empty((6, len(men) + 1)), 0
    for index in range(len(men)):
        man = men[index]
        if man.side == side and man.sought:
            pool[_ID, count], pool[_X, count], pool[_Y, count] = index, man.x, man.y
            pool[_WEIGHT, count] = 0.1 if man.flash > 0 else 1.0 if man.fit else 25.0  # of his distance
            count += 1
    return pool, count


@lean
def shortlist(man: Any, turn: int, pool: Floats, enemies: int, nearest: Ints, chosen: Ints) -> int:
    """Fill `chosen` with his target, those firing and the nearest, then the rest in rotation. Returns how many.

    `nearest` has two thirds as many columns of the pool, all different: any will do, and the last man's are quickest.
    """
    most, first = len(chosen), len(nearest)
    if enemies <= most:
        for column in range(enemies):
            chosen[column] = int(pool[_ID, column])
        return enemies
    ids, xs, ys, weights, keys, near = pool[_ID], pool[_X], pool[_Y], pool[_WEIGHT], pool[_KEY], pool[_NEAR]
    x, y, target = man.x, man.y, float(man.target)
    for column in range(enemies):
        keys[column] = ((xs[column] - x) ** 2 + (ys[column] - y) ** 2) * weights[column] * (ids[column] != target)
    bound, found, count = 0.0, np.uint32(0), 0
    for column in nearest:
        bound = max(bound, keys[column])
    for column in range(enemies):
        near[found] = column  # and kept only if he is near enough, which spares a branch
        found = np.uint32(found + (keys[column] <= bound))
    for index in range(found if first else 0):
        column = int(near[index])
        if count < first or keys[column] < keys[nearest[first - 1]]:
            place = min(count, first - 1)
            while place > 0 and keys[nearest[place - 1]] > keys[column]:
                nearest[place], place = nearest[place - 1], place - 1
            nearest[place], count = column, min(count + 1, first)
    for place in range(first):
        chosen[place] = int(ids[nearest[place]])
    column = turn * (most - first) % enemies
    for _ in range(most - first):
        chosen[count], listed = int(ids[column]), False
        for place in range(first):
            listed |= nearest[place] == column
        count, column = count + (not listed), column + 1 if column + 1 < enemies else 0
    return count
