"""Cells summed up by the tile, so that kernels can pass quickly over ground with nothing in it."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from defilade.terrain.cells import DEPTH, PER_TILE, SOLID
from defilade.terrain.compiled import Bytes, Flags, Floats, Ints

MIXED = -1


def plain(cells: Bytes) -> Ints:
    """Each tile's material, or MIXED if its cells differ."""
    first, *rest = _parts(cells)
    same = reduce(np.logical_and, (part == first for part in rest))
    return np.ascontiguousarray(np.where(same, first.astype(np.int16), np.int16(MIXED)))


def bare(cells: Bytes, materials: Floats, elevation: Floats) -> Flags:
    """The tiles with nothing built or dug within two tiles, and too little slope to lie behind."""
    rough = (materials[:, SOLID] > 0) | (materials[:, DEPTH] != 0)
    rise = _highest_near(elevation, 3) + _highest_near(-elevation, 3)
    return np.ascontiguousarray(~_highest_near(reduce(np.logical_or, _parts(rough[cells])), 2) & (rise <= 0.5))


def _parts(cells: NDArray[Any]) -> list[NDArray[Any]]:
    """For each place in a tile, the grid of the cells in that place."""
    return [cells[dy::PER_TILE, dx::PER_TILE] for dy in range(PER_TILE) for dx in range(PER_TILE)]


def _highest_near(grid: NDArray[Any], reach: int) -> NDArray[Any]:
    for _ in ("down", "across"):
        edged = np.pad(grid, ((reach, reach), (0, 0)), "edge")
        grid = reduce(np.maximum, (edged[shift : shift + len(grid)] for shift in range(2 * reach + 1))).T
    return grid
