"""The part of the map in which one choice of ground is made."""

from typing import Protocol

import numpy as np

from defilade.content.battlemap import Area
from defilade.jit import Floats
from defilade.rules.definition import Point
from defilade.survey import kernels
from defilade.terrain.ground import Box
from defilade.terrain.kinds import TILE


class Grids(Protocol):
    """Those of the whole map, by tile."""

    cover: Floats
    growth: Floats
    dug: Floats
    bad: Floats


class Patch:
    """Its grids are float32, by tile, and cover its `box` alone. `score` is how well each tile suits the purpose."""

    def __init__(self, survey: Grids, box: Box) -> None:
        self.box, self.corner = box, (box.left * TILE, box.top * TILE)
        self.cover, self.growth, self.dug, self.bad = map(
            self.of, (survey.cover, survey.growth, survey.dug, survey.bad)
        )
        self.xs = ((np.arange(box.left, box.right) + 0.5) * TILE).astype(np.float32)[None, :]
        self.ys = ((np.arange(box.top, box.bottom) + 0.5) * TILE).astype(np.float32)[:, None]
        self.score: Floats = np.zeros_like(self.cover)
        self.marks: list[Point] = []  # what the purpose needs a line of fire to

    def of(self, grid: Floats) -> Floats:
        """Its part of a grid of the whole map. The two may share memory."""
        return np.ascontiguousarray(grid[self.box.top : self.box.bottom, self.box.left : self.box.right])

    def local(self, point: Point) -> Point:
        """Metres from its corner."""
        return point[0] - self.corner[0], point[1] - self.corner[1]

    def metres_from(self, point: Point) -> Floats:
        return self.metres_from_nearest([point], np.inf)

    def metres_from_nearest(self, points: list[Point], most: float) -> Floats:
        metres = np.full_like(self.cover, most)
        for point in points:
            kernels.close_in(metres, *self.local(point))
        return metres

    def inside(self, area: Area, margin: float) -> Floats:
        across = (self.xs - np.float32(area.centre[0])) / np.float32(max(area.width / 2 * margin, TILE))
        down = (self.ys - np.float32(area.centre[1])) / np.float32(max(area.height / 2 * margin, TILE))
        within = across * across + down * down <= 1 if area.round else (np.abs(across) <= 1) & (np.abs(down) <= 1)
        return within.astype(np.float32)

    def best(
        self, score: Floats, count: int, apart: float, near: Point | None = None, within: float = 0
    ) -> list[Point]:
        """The best tiles' centres, `apart` metres from each other; if `near` is given, only those `within` of it."""
        top, left = self.box.top, self.box.left
        if near:
            (column, row), span = (int(metres / TILE) for metres in self.local(near)), int(within / TILE)
            down, across = max(0, row - span), max(0, column - span)
            score, top, left = score[down : row + span + 1, across : column + span + 1], top + down, left + across
        score, span, places = score.copy(), max(0, int(apart / TILE) - 1), []
        for _ in range(count):
            row, column = divmod(int(score.argmax()), score.shape[1])
            places.append(((left + column + 0.5) * TILE, (top + row + 0.5) * TILE))
            score[max(0, row - span) : row + span + 1, max(0, column - span) : column + span + 1] -= 1000
        return places
