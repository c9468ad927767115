"""The compiled sums of the AI: over the tiles of the map, and over the enemies that it knows of."""

from math import sqrt

import numpy as np

from defilade.terrain.compiled import Floats, Ints, kernel, lean
from defilade.terrain.kinds import TILE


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


@lean
def close_in(metres: Floats, x: float, y: float) -> None:
    """Lower each tile's figure to its distance from a place."""
    for row in range(metres.shape[0]):
        line, dy = metres[row], np.float32((row + 0.5) * TILE - y)
        for column in range(len(line)):
            dx = np.float32((column + 0.5) * TILE - x)
            line[column] = min(line[column], np.sqrt(dx * dx + dy * dy))


@lean
def threaten(danger: Floats, seen: Floats, x: float, y: float) -> None:
    """Add the threat from a post that sees these tiles. It fades with range."""
    for row in range(danger.shape[0]):
        line, sights, dy = danger[row], seen[row], np.float32((row + 0.5) * TILE - y)
        for column in range(len(line)):
            dx = np.float32((column + 0.5) * TILE - x)
            near = np.float32(1.15) - np.sqrt(dx * dx + dy * dy) / np.float32(160)
            line[column] += sights[column] * min(max(near, np.float32(0.1)), np.float32(1)) * np.float32(0.6)


@lean
def within(places: Floats, x: float, y: float, metres: float, found: Ints) -> int:
    """Which rows of x and y are that near. Returns how many."""
    count = 0
    for index in range(len(places)):
        if sqrt((places[index, 0] - x) ** 2 + (places[index, 1] - y) ** 2) <= metres:
            found[count], count = index, count + 1
    return count


@lean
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
    within(places, 0.0, 0.0, 1.0, np.zeros(1, np.int64))
    nearest(places, 0.0, 0.0)
