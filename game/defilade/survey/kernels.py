"""The compiled sums of the AI: over the tiles of the map, and over the enemies that it knows of."""

from math import sqrt

import numpy as np

from defilade.jit import Floats, Ints, inline_kernel, kernel
from defilade.terrain.kinds import TILE

SIGHT = 170.0  # metres out to which it weighs fields of fire


@inline_kernel
def _around(place: float, tiles: int) -> range:
    """The rows or columns that can be in sight from about there."""
    return range(max(0, int((place - SIGHT) / TILE) - 6), min(tiles, int((place + SIGHT) / TILE) + 7))


@kernel
def blur(grid: Floats) -> Floats:
    """Each tile becomes the mean of the nine around it."""
    rows, columns = grid.shape
    blurred, sums = np.empty_like(grid), np.empty(columns + 2, grid.dtype)
    for row in range(rows):
        above, here, below = grid[max(row - 1, 0)], grid[row], grid[min(row + 1, rows - 1)]
        for column in range(columns):
            sums[column + 1] = above[column] + here[column] + below[column]
        sums[0], sums[columns + 1] = sums[1], sums[columns]
        for column in range(columns):
            blurred[row, column] = (sums[column] + sums[column + 1] + sums[column + 2]) / np.float32(9)
    return blurred


@kernel
def close_in(metres: Floats, x: float, y: float) -> None:
    """Lower each tile's figure to its distance from a place."""
    across = np.empty(metres.shape[1], np.float32)
    for column in range(len(across)):
        gap = np.float32((column + 0.5) * TILE - x)
        across[column] = gap * gap
    for row in range(metres.shape[0]):
        line, down = metres[row], np.float32(((row + 0.5) * TILE - y) ** 2)
        for column in range(len(line)):
            far = np.sqrt(across[column] + down)
            line[column] = far if far < line[column] else line[column]


@kernel
def threaten(danger: Floats, seen: Floats, x: float, y: float) -> None:
    """Add the threat from a post that sees these tiles. It fades with range."""
    for row in _around(y, danger.shape[0]):
        for column in _around(x, danger.shape[1]):
            if seen[row, column]:
                metres = sqrt(((column + 0.5) * TILE - x) ** 2 + ((row + 0.5) * TILE - y) ** 2)
                danger[row, column] += seen[row, column] * min(max(1.15 - metres / 160, 0.1), 1.0) * 0.6


@kernel
def waylay(field: Floats, seen: Floats, arrival: Floats, x: float, y: float, due: float, least: float) -> None:
    """Add the worth of each tile for catching an enemy who is `due` at a place, given the seconds to get to each."""
    for row in _around(y, field.shape[0]):
        for column in _around(x, field.shape[1]):
            if seen[row, column]:
                metres = sqrt(((column + 0.5) * TILE - x) ** 2 + ((row + 0.5) * TILE - y) ** 2)
                in_time = min(max((due - arrival[row, column] + 2) / 5, least), 1.0)
                field[row, column] += seen[row, column] * in_time * min(max(1.4 - metres / 110, 0.2), 1.0)


@kernel
def shun(score: Floats, posts: Floats, x: float, y: float) -> None:
    """Mark down the ground round other teams' posts, on a grid whose corner is at (x, y)."""
    for post in range(len(posts)):
        row, column = int((posts[post, 1] - y) // TILE), int((posts[post, 0] - x) // TILE)
        for down in range(max(0, row - 12), min(score.shape[0], row + 13)):
            for across in range(max(0, column - 12), min(score.shape[1], column + 13)):
                score[down, across] -= max(0.0, 5 - sqrt((down - row) ** 2 + (across - column) ** 2) / 3)


@inline_kernel
def within(places: Floats, x: float, y: float, metres: float, found: Ints) -> int:
    """Which rows of x and y are that near. Returns how many."""
    count = 0
    for index in range(len(places)):
        if sqrt((places[index, 0] - x) ** 2 + (places[index, 1] - y) ** 2) <= metres:
            found[count], count = index, count + 1
    return count


@inline_kernel
def nearest(places: Floats, x: float, y: float) -> int:
    best, least = 0, np.inf
    for index in range(len(places)):
        gap = (places[index, 0] - x) ** 2 + (places[index, 1] - y) ** 2
        if gap < least:
            best, least = index, gap
    return best


def warm_up() -> None:
    """Compile them all, or load them from the cache."""
    grid, places = np.zeros((1, 1), np.float32), np.zeros((1, 2))
    close_in(blur(grid), 0.0, 0.0)
    threaten(grid, grid, 0.0, 0.0)
    waylay(grid, grid, grid, 0.0, 0.0, 0.0, 0.0)
    shun(grid, places, 0.0, 0.0)
    within(places, 0.0, 0.0, 1.0, np.zeros(1, np.int64))
    nearest(places, 0.0, 0.0)
