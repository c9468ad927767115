"""Walking: which tiles join, and the cheapest way between two of them."""

from math import sqrt

import numpy as np

from defilade.jit import Bytes, Floats, Ints, inline_kernel, kernel
from defilade.terrain.cells import CELL, PACE, PER_TILE
from defilade.terrain.kinds import TILE

BLOCKED = 1e9
WAYS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
_BITS = 11  # for a row or a column
_MASK = (1 << _BITS) - 1


@inline_kernel
def walk_cost(cells: Bytes, materials: Floats, extra: Floats, x0: float, y0: float, x1: float, y1: float) -> float:
    """A straight walk, in metres of open ground, or BLOCKED. `extra` adds to each metre of a tile, unless empty."""
    length = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
    steps = int(length / (CELL / 2)) + 1
    total, last_row, last_column = 0.0, int(y0 / CELL), int(x0 / CELL)
    dx, dy = (x1 - x0) / steps, (y1 - y0) / steps
    for step in range(1, steps + 1):
        x, y = x1 - dx * (steps - step), y1 - dy * (steps - step)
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


@inline_kernel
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
                    cost = walk_cost(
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


@inline_kernel
def gate(cells: Bytes, materials: Floats, costs: Floats, x: float, y: float) -> int:
    """The nearest tile whose centre he can walk straight to from here, as row × columns + column, or −1."""
    rows, columns, _ = costs.shape
    if (
        not (0 <= x < columns * TILE and 0 <= y < rows * TILE)
        or materials[cells[int(y / CELL), int(x / CELL)], PACE] <= 0
    ):
        return -1
    best, best_cost, nothing = -1, BLOCKED, costs[:0, :, 0]
    for row in range(max(0, int(y / TILE) - 1), min(rows, int(y / TILE) + 2)):
        for column in range(max(0, int(x / TILE) - 1), min(columns, int(x / TILE) + 2)):
            if (middle(column) - x) ** 2 + (middle(row) - y) ** 2 < best_cost * best_cost:
                cost = walk_cost(cells, materials, nothing, x, y, middle(column), middle(row))
                if cost < best_cost:
                    best, best_cost = row * columns + column, cost
    return best


@inline_kernel
def _push(heap: Ints, size: int, item: int) -> None:
    while size and heap[(size - 1) >> 1] > item:
        heap[size], size = heap[(size - 1) >> 1], (size - 1) >> 1
    heap[size] = item


@inline_kernel
def _pop(heap: Ints, size: int) -> int:
    """`size` is what is left afterwards."""
    least, item, hole = heap[0], heap[size], 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += heap[child + 1] < heap[child]
        if heap[child] >= item:
            break
        heap[hole], hole = heap[child], child
    heap[hole] = item
    return int(least)


@kernel
def search(
    cells: Bytes, materials: Floats, costs: Floats, extra: Floats, start: int, goal: int,
    x0: float, y0: float, x1: float, y1: float,
) -> Floats:  # fmt: skip
    """A* between two tiles of one region, pulled straight wherever that costs no more. The start is left out."""
    rows, columns, _ = costs.shape
    spent, came = np.empty((rows, columns), np.float32), np.zeros((rows, columns), np.int8)
    # An entry of the frontier is its estimate, its row and its column in one number.
    frontier, size = np.empty(8 * rows * columns + 2, np.int64), 1
    (first_row, first_column), (last_row, last_column) = divmod(start, columns), divmod(goal, columns)
    spent[first_row, first_column], frontier[0] = 0.0, first_row << _BITS | first_column
    while size:
        size -= 1
        entry = _pop(frontier, size)
        row, column = entry >> _BITS & _MASK, entry & _MASK
        if row == last_row and column == last_column:
            break
        if came[row, column] < 0:
            continue
        came[row, column] -= 16  # it is 0 until reached, then 8 + the way in, and negative once done
        for way in range(8):
            cost = np.float64(costs[row, column, way])
            if cost < BLOCKED / 2:
                to_row, to_column = row + WAYS[way, 1], column + WAYS[way, 0]
                cost += spent[row, column]
                cost += extra[to_row, to_column] * (2.83 if way > 3 else 2.0) if len(extra) else 0.0
                if came[to_row, to_column] == 0 or (came[to_row, to_column] > 0 and cost < spent[to_row, to_column]):
                    spent[to_row, to_column], came[to_row, to_column] = cost, 8 + way
                    left = sqrt(float((last_column - to_column) ** 2 + (last_row - to_row) ** 2)) * TILE
                    _push(frontier, size, (int((cost + left * 1.15) * 1024) << _BITS | to_row) << _BITS | to_column)
                    size += 1
    points, row, column = [(x1, y1)], last_row, last_column
    while row != first_row or column != first_column:
        points.append((middle(column), middle(row)))
        way = came[row, column] % 8
        row, column = row - WAYS[way, 1], column - WAYS[way, 0]
    points += [(middle(first_column), middle(first_row)), (x0, y0)]
    points.reverse()
    return _pulled_straight(cells, materials, extra, points)


@kernel
def _pulled_straight(cells: Bytes, materials: Floats, extra: Floats, points: list[tuple[float, float]]) -> Floats:
    route, count, anchor = np.empty((len(points), 2)), 0, 0
    legs = [walk_cost(cells, materials, extra, *points[leg], *points[leg + 1]) for leg in range(len(points) - 1)]
    while anchor < len(points) - 1:
        reached, along = min(len(points) - 1, anchor + 15), legs[anchor]
        for leg in range(anchor + 1, reached):
            along += min(legs[leg], 50.0)
        while (
            reached > anchor + 1
            and walk_cost(cells, materials, extra, *points[anchor], *points[reached]) > along * 1.03
        ):
            reached -= 1
            along -= min(legs[reached], 50.0)
        route[count, 0], route[count, 1] = points[reached]
        count, anchor = count + 1, reached
    return route[:count]


@kernel
def flood(
    costs: Floats, extra: Floats, top: int, left: int, bottom: int, right: int, row: int, column: int, most: float
) -> Floats:
    """The cost of walking from one tile to each other in a box, or BLOCKED past `most`.

    The frontier is a list for each whole metre. No step costs less than one, so their order within it cannot matter.
    Its loops count what they keep instead of branching, which the processor could only guess at.
    """
    columns, limit = costs.shape[1], np.float32(most)
    steps, offsets = costs[top:bottom].reshape(-1, 8), np.empty(8, np.int64)
    for way in range(8):
        offsets[way] = WAYS[way, 1] * columns + WAYS[way, 0]
    edge, size = columns + 1, (bottom - top) * columns  # outside the box all costs nothing, so is never improved on
    spent, tolls = np.zeros(size + 2 * edge, np.float32), np.zeros(size + 2 * edge, np.float32)
    boxed = np.empty((bottom - top, right - left), np.float32)
    for down in range(bottom - top):
        line, charged = spent[edge + down * columns + left :], tolls[edge + down * columns :]
        for across in range(right - left):
            line[across] = limit
        for across in range(columns if len(extra) else 0):
            charged[across] = extra[top + down, across]
    heads, done = np.full(int(most) + 2, -1, np.int32), np.zeros(len(spent), np.bool_)
    entries, count = np.empty((8 * boxed.size + 1, 2), np.int32), 1  # a tile, and the next entry of its list
    due, bettered = np.empty(boxed.size + 1, np.uint32), np.empty(8 * boxed.size + 1, np.uint32)
    start = edge + (row - top) * columns + column
    spent[start], heads[0], entries[0, 0], entries[0, 1] = 0.0, 0, start, -1
    for metre in range(len(heads) - 1):
        while heads[metre] >= 0:
            entry, tiles, better, heads[metre] = heads[metre], 0, 0, -1
            while entry >= 0:
                tile, entry = entries[np.uint32(entry), 0], entries[np.uint32(entry), 1]
                due[tiles], tiles, done[np.uint32(tile)] = tile, tiles + (not done[np.uint32(tile)]), True
            for tile in due[:tiles]:
                so_far = spent[tile]
                for way in range(8):
                    to = np.uint32(tile + offsets[way])
                    cost = so_far + steps[np.uint32(tile - edge), way] + tolls[to] * np.float32(2.83 if way > 3 else 2)
                    was = spent[to]
                    bettered[np.uint32(better)], better, spent[to] = to, better + (cost < was), min(cost, was)
            for to in bettered[:better]:
                list_of = np.uint32(spent[to])
                entries[count, 0], entries[count, 1] = to, heads[list_of]
                heads[list_of], count = count, count + 1
    for down in range(bottom - top):
        line = spent[edge + down * columns + left :]
        for across in range(right - left):
            boxed[down, across] = line[across] if line[across] < limit else np.float32(BLOCKED)
    return boxed
