"""Where water and roads run."""

import heapq

import numpy as np

from defilade.jit import Flags, Floats
from defilade.paint.canvas import rounded
from defilade.paint.cartography.sheet import ASPECT, sample
from defilade.paint.pixels import Points

STEP = 0.022  # between the turns of a way


def easiest(cost: Floats, start: complex, end: complex, stray: float) -> Points:
    """The cheapest way that always makes headway, and keeps within `stray` of the straight line."""
    length = max(abs(end - start), 1e-6)
    offsets = np.linspace(-stray, stray, 41)
    places = np.linspace(start, end, 3 + int(length / STEP))[:, None] + offsets * 1j * (end - start) / length
    costs = sample(cost, places) + 9 * ((np.abs(places.imag - 0.5) > 0.48) | (places.real < 0.01))
    strides = np.hypot(offsets - offsets[:, None], STEP) / STEP
    total, choices = np.where(np.arange(41) == 20, 0, np.inf), []
    for row in costs[1:]:
        ways = total + strides * row[:, None] + 0.25 * strides**2
        total = ways.min(axis=1)
        choices.append(ways.argmin(axis=1))
    picks = [20]
    for choice in reversed(choices):
        picks.append(choice[picks[-1]])
    return rounded(places[np.arange(len(places)), picks[::-1]], 2, closed=False)


def meandering(line: Points, centres: Points, phase: float) -> Points:
    """A river swings wider as it nears the sea, and keeps clear of the districts' centres."""
    line = rounded(line, 1, closed=False)
    heading = np.gradient(line)
    run = np.cumsum(np.abs(heading))
    swing = np.sin(run * 52 + 1.7 * np.sin(run * 19 + phase) + phase) * (0.006 + 0.012 * run / run[-1])
    line = line + swing * 1j * heading / (np.abs(heading) + 1e-9)
    for centre in centres:
        gap = np.abs(line - centre) + 1e-9
        line = line + (line - centre) / gap * (0.026 - gap).clip(0)
    return rounded(line[::2], 1, closed=False)


def drainage(height: Floats, outlets: Flags, jitter: Points) -> tuple[Points, Floats]:
    """A link from each cell to the one that it drains into, and how many cells drain through it."""
    rows, columns = height.shape
    stride = columns + 2
    levels, done = np.pad(height, 1).ravel().tolist(), np.pad(outlets, 1, constant_values=True).ravel().tolist()
    queue = [(-9.0, cell) for cell in np.flatnonzero(np.pad(outlets, 1)).tolist()]
    below, order = list(range(len(levels))), []
    while queue:  # flood the land from its outlets, so that no hollow traps a stream
        _, cell = heapq.heappop(queue)
        for step in (-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1):
            if not done[beside := cell + step]:
                done[beside], below[beside] = True, cell
                order.append(beside)
                heapq.heappush(queue, (levels[beside], beside))
    flow, above = [1] * len(levels), list(range(len(levels)))
    for cell in reversed(order):
        flow[below[cell]] += flow[cell]
    for cell in sorted(order, key=flow.__getitem__):
        above[below[cell]] = cell  # the largest comes last
    y, x = np.divmod(np.arange(len(levels)), stride)
    places = (x - 0.5) * ASPECT / columns + 1j * (y - 0.5) / rows + np.pad(jitter, 1).ravel()
    cells, down = np.array(order, int), np.array(below)
    places[cells] = (0.5 * places + 0.25 * (places[down] + places[above]))[cells]
    return np.stack([places[cells], places[down[cells]]], axis=1), np.array(flow, np.float32)[cells]


def neighbours(centres: Points) -> list[tuple[int, int]]:
    """The pairs with no third centre nearer to both. They join every district to the rest."""
    gaps = np.abs(centres - centres[:, None])
    detours = np.maximum(gaps[:, None], gaps[None]).min(axis=2)
    return [(a, b) for a, b in np.argwhere(gaps <= detours * 1.04).tolist() if a < b]
