"""Cells summed up by the tile, so that kernels can pass quickly over ground with nothing in it."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from defilade.terrain.cells import DEPTH, PER_TILE, SOLID
from defilade.terrain.compiled import Bytes, Flags, Floats, Ints

MIXED = -1
EXPANSE = 256  # added to a tile's material for each ring of tiles round it that is the same, on the same slope
_RINGS = 4
_EVEN = 0.04  # metres that an expanse may stray from one slope


def plain(cells: Bytes) -> Ints:
    """Each tile's material, or MIXED if its cells differ."""
    first, *rest = _parts(cells)
    same = reduce(np.logical_and, (part == first for part in rest))
    return np.ascontiguousarray(np.where(same, first.astype(np.int16), np.int16(MIXED)))


def summarise(tiles: Ints, materials: Floats, elevation: Floats) -> Ints:
    """`plain` tiles, with their expanses."""
    edged = np.pad(elevation, 1, "edge")
    bends = (edged[:-2, 1:-1] + edged[2:, 1:-1], edged[1:-1, :-2] + edged[1:-1, 2:])
    bend = _highest_near(np.maximum(*(np.abs(both - 2 * elevation) for both in bends)), 1)
    most, least, summary = tiles, -tiles, tiles.copy()
    even = (tiles != MIXED) & (materials[tiles, SOLID] == 0)
    for ring in range(1, _RINGS + 1):
        most, least, bend = (_highest_near(grid, 1) for grid in (most, least, bend))
        even &= (most == -least) & (bend * ring * ring / 2 <= _EVEN)
        summary[even] += EXPANSE
    return summary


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
