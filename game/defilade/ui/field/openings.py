"""Where roofs and canopy are lifted, sampled at the tiles' corners."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from defilade.jit import Bytes
from defilade.rules.definition import Point
from defilade.terrain.kinds import TILE
from defilade.terrain.shapes import Shapes
from defilade.ui.field.frame_state import FrameState, pairs

CLEARING = 3  # tiles of canopy lifted round a man
FADE = 0.07  # seconds for each of the four steps in which a roof lifts


class Openings:
    """Roofs and canopy fade over the men in sight, and over the place that the mouse points at."""

    def __init__(self, shapes: Shapes) -> None:
        self.grid: Bytes = np.zeros(np.add(shapes.kinds.shape, 1), np.uint8)  # 255 is lifted right off
        self._buildings = {tile: building for building in shapes.buildings for tile in building.tiles}
        leafy = np.array([
            terrain.shape != "building"
            and (terrain.height > 2.5 or any(plant.canopy for plant in terrain.look.plants or ()))
            for terrain in shapes.terrains
        ])[shapes.kinds]  # fmt: skip
        self._leafy = np.asarray(sliding_window_view(np.pad(leafy, 1), (3, 3)).any(axis=(2, 3)))  # or next to it
        self._roofed = np.zeros_like(self._leafy)
        for column, row in self._buildings:
            self._roofed[row, column] = True
        axis = np.arange(-CLEARING - 1, CLEARING + 1) + 0.5
        self._clearing = (((CLEARING + 0.3 - np.hypot(axis, axis[:, None])) * 0.8).clip(0, 1) * 215).astype(np.uint8)
        self._tiles: set[tuple[int, int]] = set()
        self._goal = self.grid
        self._wait = 0.0

    @property
    def due(self) -> bool:
        return self._wait <= 0

    def age(self, seconds: float) -> None:
        self._wait -= seconds

    def update(self, frame: FrameState, pointed: Point | None) -> None:
        self._wait = FADE
        men, (rows, columns) = frame.men, self._leafy.shape
        places = pairs(men.places[[row for row in frame.rows.tolist() if men.states[row].status != "dead"]])
        xs, ys = (places // TILE).clip(0, (columns - 1, rows - 1)).astype(int).T
        covered = self._leafy[ys, xs] | self._roofed[ys, xs]
        tiles = set(zip(xs[covered].tolist(), ys[covered].tolist(), strict=True))
        if pointed and _tile(pointed) in self._buildings:
            tiles.add(_tile(pointed))
        if tiles != self._tiles:
            self._tiles, self._goal = tiles, self._lifted(tiles)
        if self.grid is not self._goal:
            gap = self._goal.astype(np.int16) - self.grid
            self.grid = self._goal if np.abs(gap).max() <= 64 else (self.grid + gap.clip(-64, 64)).astype(np.uint8)

    def _lifted(self, tiles: set[tuple[int, int]]) -> Bytes:
        edge = CLEARING + 1
        grid = np.zeros(np.add(self.grid.shape, 2 * edge), np.uint8)
        for column, row in tiles:
            if building := self._buildings.get((column, row)):
                for x, y in building.tiles:  # and a tile more, for the eaves
                    grid[y + edge - 1 : y + edge + 3, x + edge - 1 : x + edge + 3] = 255
            else:
                patch = grid[row + 1 : row + 1 + 2 * edge, column + 1 : column + 1 + 2 * edge]
                np.maximum(patch, self._clearing, out=patch)
        return grid[edge:-edge, edge:-edge]


def _tile(place: Point) -> tuple[int, int]:
    return math.floor(place[0] / TILE), math.floor(place[1] / TILE)
