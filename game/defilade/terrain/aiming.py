"""How high a man has to hold himself to fire at a figure or a place, and what he then sees of it.

An eye is `brow` below the top of a head. `resting`, `knees` and `tallest` are heights of the firer's eye, and he never
tries his knees if that one is 0.
"""

from math import sqrt

import numpy as np

from defilade.jit import Floats, inline_kernel
from defilade.terrain.optics import Grid, footing, sight, surface, trace

CLEARANCE = 0.1  # metres that his eye clears an edge by
_SCREENED = 1.0  # density that makes a man try from his knees
_NEAR_THE_MARK = 8.0  # metres within which a wall is itself a fair mark for area fire
_OVER_ALL_GROWTH = 1e6  # metres
# The firer's height, the first four figures of `sight`, and the range. There is no line unless something shows.
Aimed = tuple[float, float, float, float, int, float]


@inline_kernel
def at_figure(
    grid: Grid, smoke: Floats, x0: float, y0: float, x1: float, y1: float, top: float, brow: float, resting: float,
    knees: float, tallest: float, peer: float,
) -> Aimed:  # fmt: skip
    """He rises until the two are eye to eye, so whoever can fire can be fired on."""
    metres = sqrt((x0 - x1) ** 2 + (y0 - y1) ** 2)
    z1, feet = footing(grid, x1, y1) + (top - brow), footing(grid, x0, y0)
    low, high, _, cover, _ = trace(
        grid, x1, y1, z1, x0, y0, feet, tallest, peer, 0.0, np.inf, _OVER_ALL_GROWTH, 0.0, 1e9
    )
    if high <= low:
        return 0.0, low, high, 0.0, cover, metres
    eye, limit = min(high, max(low + CLEARANCE if low > 0 else 0.0, resting)), high
    best = 0.0, 0.0, 0.0, np.inf, cover, metres
    while True:
        low, high, density, cover, _ = sight(grid, smoke, x0, y0, eye, x1, y1, top, peer)
        if density < best[3] - _SCREENED / 2:
            best = eye + brow, low, high, density, cover, metres
        if not (density > _SCREENED and eye < knees <= limit):
            return best
        eye = knees


@inline_kernel
def at_place(
    grid: Grid, smoke: Floats, x0: float, y0: float, x1: float, y1: float, kneeling: float, standing: float,
    brow: float, resting: float, knees: float, tallest: float, peer: float,
) -> Aimed:  # fmt: skip
    """For area fire. The bottom of what shows is the height to fire at: just over whatever covers the place."""
    metres, sunk = sqrt((x0 - x1) ** 2 + (y0 - y1) ** 2), max(0.0, surface(grid[2], x1, y1) - footing(grid, x1, y1))
    x, y, tall, short = x1, y1, sunk + kneeling + brow + CLEARANCE, metres <= 2 * _NEAR_THE_MARK
    while True:
        top, low, high, density, cover, _ = at_figure(
            grid, smoke, x0, y0, x, y, tall, brow, resting, knees, tallest, peer
        )
        if high > low:
            return top, max(low, sunk) + CLEARANCE, np.inf, density, cover, metres
        if short:
            return top, low, high, density, cover, metres
        x, y = x1 + (x0 - x1) / metres * _NEAR_THE_MARK, y1 + (y0 - y1) / metres * _NEAR_THE_MARK
        tall, short = standing, True
