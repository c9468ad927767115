"""The generator's compiled loops. Grids are [row, column], and places are in tiles."""

import heapq
from math import floor, sqrt

import numpy as np

from defilade.jit import Flags, Floats, Ints, kernel
from defilade.terrain.kinds import TILE

FAR = 1e9
_EYE = 1.9  # metres: a standing man, and a little to spare


@kernel
def add_noise(grid: Floats, slopes: Floats, ux: float, uy: float, weight: float) -> None:
    """One octave of gradient noise. (ux, uy) is a tile's step on the lattice `slopes`, which wraps round."""
    size = len(slopes)
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            x, y = column * ux - row * uy + slopes[0, 0, 0], column * uy + row * ux + slopes[0, 0, 1]
            left, top = floor(x), floor(y)
            x, y, total = x - left, y - top, 0.0
            across, down = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
            for dy in range(2):
                for dx in range(2):
                    i, j = (top + dy) % size, (left + dx) % size
                    share = (across if dx else 1 - across) * (down if dy else 1 - down)
                    total += share * (slopes[i, j, 0] * (x - dx) + slopes[i, j, 1] * (y - dy))
            grid[row, column] += weight * total


@kernel
def distance_from(mask: Flags) -> Floats:
    """Tiles to the nearest marked one, to within a few percent; FAR if there is none."""
    rows, columns = mask.shape
    away = np.where(mask, 0.0, FAR)
    for way in (1, -1):
        for index in range(rows * columns):
            at = index if way > 0 else rows * columns - 1 - index
            row, column = at // columns, at % columns
            for dx, dy in ((-1, 0), (-1, -1), (0, -1), (1, -1), (-2, -1), (2, -1), (-1, -2), (1, -2)):
                x, y = column + dx * way, row + dy * way
                if 0 <= x < columns and 0 <= y < rows:
                    away[row, column] = min(away[row, column], away[y, x] + sqrt(dx * dx + dy * dy))
    return away


@kernel
def flood(cost: Floats, heights: Floats, climb: float, x: int, y: int, goals: Flags) -> tuple[Floats, Ints]:
    """Walk outwards until a goal is met. Returns 1 + the cost of each tile reached, and the tiles back from the goal.

    A diagonal step brushes the cheaper of the two tiles beside it, so that it never slips between two obstacles.
    """
    rows, columns = cost.shape
    spent, came = np.zeros((rows, columns)), np.zeros((rows, columns), np.int32)
    spent[y, x] = 1.0
    first = last = y * columns + x
    frontier = [(1.0, first)]
    while frontier:
        so_far, tile = heapq.heappop(frontier)
        row, column = tile // columns, tile % columns
        if so_far > spent[row, column]:
            continue
        if goals[row, column]:
            last = tile
            break
        for to_row in range(max(0, row - 1), min(rows, row + 2)):
            for to_column in range(max(0, column - 1), min(columns, column + 2)):
                step = (cost[row, column] + cost[to_row, to_column]) / 2
                if to_row != row and to_column != column:
                    corner = min(cost[row, to_column], cost[to_row, column])
                    step = (step + 0.4 * max(0.0, corner - step)) * sqrt(2.0)
                total = so_far + step + climb * abs(heights[to_row, to_column] - heights[row, column])
                if spent[to_row, to_column] == 0 or total < spent[to_row, to_column]:
                    spent[to_row, to_column], came[to_row, to_column] = total, tile
                    heapq.heappush(frontier, (total, to_row * columns + to_column))
    path = [last]
    while path[-1] != first:
        path.append(came[path[-1] // columns, path[-1] % columns])
    return spent, np.array(path)


@kernel
def next_in_sight(heights: Floats, tall: Floats, density: Floats, opaque: float, rays: Floats, first: int) -> int:
    """The next ray (x, y, x, y) along which two standing men might see each other, or −1. It errs towards sight."""
    for index in range(first, len(rays)):
        x0, y0, x1, y1 = rays[index, 0], rays[index, 1], rays[index, 2], rays[index, 3]
        z0, z1 = heights[int(y0), int(x0)] + _EYE, heights[int(y1), int(x1)] + _EYE
        length = sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
        steps, screened = int(2 * length) + 1, 0.0
        for step in range(3, steps - 2):
            row, column = int(y0 + (y1 - y0) * step / steps), int(x0 + (x1 - x0) * step / steps)
            above = z0 + (z1 - z0) * step / steps - heights[row, column]
            if above < tall[row, column]:
                screened += opaque if above < -0.7 else density[row, column] * TILE * length / steps
                if screened >= opaque:
                    break
        if screened < opaque:
            return index
    return -1
