"""Cells summed up by the tile, so that kernels can pass quickly over ground with nothing in it."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from defilade.jit import Bytes, Flags, Floats, Ints, Records
from defilade.terrain.cells import DENSITY, DEPTH, HEIGHT, PER_TILE, ROOF, SOLID

MIXED = -1
_SPARE = 0.002  # metres; more than a float32 can lose
_UNBOUNDED = 1e9  # metres


def plain(cells: Bytes) -> Ints:
    """Each tile's material, or MIXED if its cells differ."""
    first, *rest = _parts(cells)
    same = reduce(np.logical_and, (part == first for part in rest))
    return np.ascontiguousarray(np.where(same, first.astype(np.int16), np.int16(MIXED)))


def skyline(cells: Bytes, tiles: Ints, materials: Floats, elevation: Floats) -> Records:
    """Each tile's `material`, as in `tiles`, and the elevations that all its `hard` things and `growth` lie under.

    `thicket` is an elevation that its growth reaches everywhere.
    """
    floor, solid = -materials[:, DEPTH], materials[:, SOLID] > 0
    hard = floor + np.where(solid, materials[:, HEIGHT], 0)
    hard[solid & (materials[:, ROOF] > 0)] = _UNBOUNDED  # from indoors, nobody sees over a wall
    growth = np.where(materials[:, DENSITY] > 0, floor + materials[:, HEIGHT], -_UNBOUNDED)
    summed = np.empty(tiles.shape, [("material", "i4"), ("hard", "f4"), ("growth", "f4"), ("thicket", "f4")])
    summed["material"], ground = tiles, _summits(elevation)
    thickets = np.append(np.where(solid, -_UNBOUNDED, growth), -_UNBOUNDED)  # the last is for MIXED
    summed["thicket"] = thickets[tiles] - _summits(-elevation) - _SPARE
    for name, tops in (("hard", hard), ("growth", growth)):
        summed[name] = ground + _SPARE + reduce(np.maximum, map(tops.astype(np.float32).__getitem__, _parts(cells)))
    return summed


def bare(cells: Bytes, materials: Floats, elevation: Floats) -> Flags:
    """The tiles with nothing built or dug within two tiles, and too little slope to lie behind."""
    rough = (materials[:, SOLID] > 0) | (materials[:, DEPTH] != 0)
    rise = _highest_near(elevation, 3) + _highest_near(-elevation, 3)
    return np.ascontiguousarray(~_highest_near(reduce(np.logical_or, _parts(rough[cells])), 2) & (rise <= 0.5))


def _parts(cells: NDArray[Any]) -> list[NDArray[Any]]:
    """For each place in a tile, the grid of the cells in that place."""
    return [cells[dy::PER_TILE, dx::PER_TILE] for dy in range(PER_TILE) for dx in range(PER_TILE)]


def _summits(elevation: Floats) -> Floats:
    """The ground slopes evenly between centres, so a tile is highest at its centre, an edge's middle or a corner."""
    edged = np.pad(elevation, 1, "reflect", reflect_type="odd")
    edged = np.maximum(edged, np.pad(elevation, 1, "edge"))
    rows = [(edged[1:-1] + edged[shift : shift + len(elevation)]).T / 2 for shift in range(3)]
    return reduce(
        np.maximum, ((row[1:-1] + row[shift : shift + len(row) - 2]).T / 2 for row in rows for shift in range(3))
    )


def _highest_near(grid: NDArray[Any], reach: int) -> NDArray[Any]:
    for _ in ("down", "across"):
        edged = np.pad(grid, ((reach, reach), (0, 0)), "edge")
        grid = reduce(np.maximum, (edged[shift : shift + len(grid)] for shift in range(2 * reach + 1))).T
    return grid
