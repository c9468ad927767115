"""Walking: which tiles join, and the cheapest way between two of them."""

import heapq
from math import sqrt

import numpy as np

from defilade.terrain.cells import CELL, PACE, PER_TILE
from defilade.terrain.compiled import Bytes, Floats, Ints, kernel, lean
from defilade.terrain.kinds import TILE

BLOCKED = 1e9
WAYS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])


@lean
def toil(cells: Bytes, materials: Floats, extra: Floats, x0: float, y0: float, x1: float, y1: float) -> float:
    """A straight walk, in metres of open ground, or BLOCKED. `extra` adds to each metre of a tile, unless empty."""
    length = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
    steps = int(length / (CELL / 2)) + 1
    total, last_row, last_column = 0.0, int(y0 / CELL), int(x0 / CELL)
    for step in range(1, steps + 1):
        x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
        row, column = int(y / CELL), int(x / CELL)
        if x < 0 or y < 0 or row >= cells.shape[0] or column >= cells.shape[1]:
            return BLOCKED
        pace = materials[cells[row, column], PACE]
        if pace <= 0:
            return BLOCKED
        diagonal = row != last_row and column != last_column  # no cutting a corner, however finely
        if diagonal and min(materials[cells[row, last_column], PACE], materials[cells[last_row, column], PACE]) <= 0:
            return BLOCKED
        total += 1 / pace + (extra[row // PER_TILE, column // PER_TILE] if len(extra) else 0.0)
        last_row, last_column = row, column
    return total * length / steps


@lean
def middle(tile: int) -> float:
    """Just off a tile's centre, which is the corner of four cells."""
    return (tile + 0.5) * TILE - 0.05


@kernel
def link(cells: Bytes, tiles: Ints, materials: Floats, elevation: Floats) -> Floats:
    """[row, column, way]: the cost of the step to each neighbour."""
    rows, columns = tiles.shape
    costs, nothing = np.full((rows, columns, 8), BLOCKED, np.float32), np.empty((0, 0), np.float32)
    for row in range(rows):
        for column in range(columns):
            if materials[cells[row * PER_TILE + 1, column * PER_TILE + 1], PACE] <= 0:
                continue
            for way in (0, 1, 4, 5):
                to_column, to_row = column + WAYS[way, 0], row + WAYS[way, 1]
                if not (0 <= to_row < rows and 0 <= to_column < columns):
                    continue
                here = tiles[row, column]
                if here >= 0 and here == tiles[to_row, to_column] == tiles[row, to_column] == tiles[to_row, column]:
                    cost = (TILE * sqrt(2.0) if way > 3 else TILE) / materials[here, PACE]
                else:
                    cost = toil(
                        cells, materials, nothing, middle(column), middle(row), middle(to_column), middle(to_row)
                    )
                cost += abs(elevation[to_row, to_column] - elevation[row, column])
                costs[row, column, way] = costs[to_row, to_column, way + 2] = cost
    return costs


@kernel
def regions(costs: Floats) -> Ints:
    """A number for each tile, equal for tiles that a man can walk between."""
    rows, columns, _ = costs.shape
    labels, stack = np.zeros((rows, columns), np.int32), np.zeros(rows * columns, np.int32)
    for first in range(rows * columns):
        if labels[first // columns, first % columns] == 0:
            labels[first // columns, first % columns], stack[0], count = first + 1, first, 1
            while count:
                count -= 1
                row, column = stack[count] // columns, stack[count] % columns
                for way in range(8):
                    to_row, to_column = row + WAYS[way, 1], column + WAYS[way, 0]
                    if costs[row, column, way] < BLOCKED / 2 and labels[to_row, to_column] == 0:
                        labels[to_row, to_column], stack[count] = first + 1, to_row * columns + to_column
                        count += 1
    return labels


@kernel
def gate(cells: Bytes, materials: Floats, costs: Floats, x: float, y: float) -> int:
    """The nearest tile whose centre he can walk straight to from here, as row × columns + column, or −1."""
    rows, columns, _ = costs.shape
    if (
        not (0 <= x < columns * TILE and 0 <= y < rows * TILE)
        or materials[cells[int(y / CELL), int(x / CELL)], PACE] <= 0
    ):
        return -1
    best, best_cost, nothing = -1, BLOCKED, np.empty((0, 0), np.float32)
    for row in range(max(0, int(y / TILE) - 1), min(rows, int(y / TILE) + 2)):
        for column in range(max(0, int(x / TILE) - 1), min(columns, int(x / TILE) + 2)):
            if (middle(column) - x) ** 2 + (middle(row) - y) ** 2 < best_cost * best_cost:
                cost = toil(cells, materials, nothing, x, y, middle(column), middle(row))
                if cost < best_cost:
                    best, best_cost = row * columns + column, cost
    return best


@kernel
def search(
    cells: Bytes, materials: Floats, costs: Floats, extra: Floats, start: int, goal: int,
    x0: float, y0: float, x1: float, y1: float,
) -> Floats:  # fmt: skip
    """A* between two tiles of one region, pulled straight wherever that costs no more. The start is left out."""
    rows, columns, _ = costs.shape
    spent, came = np.zeros(rows * columns, np.float32), np.zeros(rows * columns, np.int8)  # zeroed pages cost nothing
    spent[start] = 1.0
    frontier = [(0.0, np.int64(start))]
    while frontier:
        tile = heapq.heappop(frontier)[1]
        if tile == goal:
            break
        if came[tile] < 0:
            continue
        came[tile] -= 8  # negative marks it as done
        row, column = tile // columns, tile % columns
        for way in range(8):
            cost = np.float64(costs[row, column, way])
            if cost < BLOCKED / 2:
                to_row, to_column = row + WAYS[way, 1], column + WAYS[way, 0]
                to = to_row * columns + to_column
                cost += spent[tile] + (extra[to_row, to_column] * (2.83 if way > 3 else 2.0) if len(extra) else 0.0)
                if came[to] >= 0 and (spent[to] == 0 or cost < spent[to]):
                    spent[to], came[to] = cost, way
                    left = sqrt(float((goal % columns - to_column) ** 2 + (goal // columns - to_row) ** 2)) * TILE
                    heapq.heappush(frontier, (cost + left * 1.15, np.int64(to)))
    points, tile = [(x1, y1)], np.int64(goal)
    while tile != start:
        points.append((middle(tile % columns), middle(tile // columns)))
        way = came[tile] % 8
        tile -= WAYS[way, 1] * columns + WAYS[way, 0]
    points += [(middle(start % columns), middle(start // columns)), (x0, y0)]
    points.reverse()
    route, count, anchor = np.empty((len(points), 2)), 0, 0
    while anchor < len(points) - 1:
        (ax, ay), reached, along = points[anchor], anchor + 1, 0.0
        for ahead in range(anchor + 1, min(len(points), anchor + 16)):
            (bx, by), (px, py) = points[ahead], points[ahead - 1]
            along += min(toil(cells, materials, extra, px, py, bx, by), 50.0 if ahead > anchor + 1 else BLOCKED)
            if toil(cells, materials, extra, ax, ay, bx, by) <= along * 1.03:
                reached = ahead
        route[count, 0], route[count, 1] = points[reached]
        count, anchor = count + 1, reached
    return route[:count]


@kernel
def flood(costs: Floats, extra: Floats, start: int, most: float) -> Floats:
    """The cost of walking from one tile to each other, or BLOCKED past `most`."""
    rows, columns, _ = costs.shape
    spent = np.full((rows, columns), BLOCKED, np.float32)
    spent[start // columns, start % columns] = 0.0
    frontier = [(np.float32(0.0), np.int32(start))]
    while frontier:
        so_far, tile = heapq.heappop(frontier)
        row, column = tile // columns, tile % columns
        for way in range(8 if so_far <= spent[row, column] else 0):
            if costs[row, column, way] < BLOCKED / 2:
                to_row, to_column = row + WAYS[way, 1], column + WAYS[way, 0]
                toll = extra[to_row, to_column] * (2.83 if way > 3 else 2.0) if len(extra) else 0.0
                cost = np.float32(so_far + costs[row, column, way] + toll)
                if cost < min(most, spent[to_row, to_column]):
                    spent[to_row, to_column] = cost
                    heapq.heappush(frontier, (cost, np.int32(to_row * columns + to_column)))
    return spent
