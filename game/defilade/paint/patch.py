"""A rectangle of the world's pixels, and ways to sample tile-sized data into it.

Lengths are in tiles and points are complex numbers. Every random choice is keyed to a place in the world, so
patches painted apart, in any order, join without seams.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray

from defilade.jit import Flags, Floats, Ints
from defilade.paint.kernels import nearest, upsample
from defilade.paint.pixels import Points, ease

Box = tuple[slice, slice]  # rows, columns
Value = TypeVar("Value", bound=np.generic)

GAUSS = np.random.RandomState(1968).standard_normal((256, 256)).astype(np.float32)
DICE = np.random.RandomState(31).random_sample((4, 256, 256))


def lookup(grid: NDArray[Value], points: Points) -> NDArray[Value]:
    """The cell under each point. The grid's rim goes on for ever."""
    return grid[_clamp(points.imag, grid.shape[0]), _clamp(points.real, grid.shape[1])]


def _clamp(places: Floats | Ints, count: int) -> Ints:
    return np.minimum(np.maximum(places, 0), count - 1).astype(int)


def dice(points: Points) -> Floats:
    """A number from 0 to 1 that belongs to each point."""
    return np.asarray(DICE[0, (points.imag * 23).astype(int) % 256, (points.real * 19).astype(int) % 256])


class Patch:
    def __init__(self, area: pygame.Rect, ppt: int) -> None:
        self.area, self.ppt, self.shape = area, ppt, (area.h, area.w)
        self.xs = (np.arange(area.left, area.right) + 0.5) / ppt
        self.ys = (np.arange(area.top, area.bottom) + 0.5) / ppt

    def field(self, grid: Floats) -> Floats:
        """A grid with one value a tile, as a smooth surface."""
        return self._upsample(grid, self.xs, self.ys, wrap=False)

    def noise(self, size: float, seed: int, stretch: float = 1) -> Floats:
        """Lumps `size` tiles across, mostly between −2 and 2. They fade when smaller than a pixel."""
        lumps = self._upsample(GAUSS, self.xs / (size * stretch) + seed * 91, self.ys / size + seed * 37, wrap=True)
        lumps *= 2 * min(1, size * self.ppt)
        return lumps

    def grain(self) -> Floats:
        """Noise with one value a pixel."""
        area = self.area
        return GAUSS[np.arange(area.top, area.bottom) % 256][:, np.arange(area.left, area.right) % 256]

    def within(self, distance: Floats, limit: float, blur: float = 0) -> Floats:
        """1 where `distance` is under the limit, with an edge at least a pixel soft."""
        blur = max(blur, 0.7 / self.ppt)
        return ease(distance, limit + blur, limit - blur)

    def tiles(self, grid: NDArray[Value], margin: float) -> NDArray[Value]:
        """The part of a grid that lies in or near the patch."""
        top, bottom = (min(max(0, int(y)), grid.shape[0] - 1) for y in (self.ys[0] - margin, self.ys[-1] + margin))
        left, right = (min(max(0, int(x)), grid.shape[1] - 1) for x in (self.xs[0] - margin, self.xs[-1] + margin))
        return grid[top : bottom + 1, left : right + 1]

    def box(self, low: complex, high: complex) -> Box:
        rows, columns = self.ys.searchsorted((low.imag, high.imag)), self.xs.searchsorted((low.real, high.real))
        return slice(*rows.tolist()), slice(*columns.tolist())

    def holds(self, points: Points, margin: float) -> Flags:
        across = (points.real > self.xs[0] - margin) & (points.real < self.xs[-1] + margin)
        return np.asarray(across & (points.imag > self.ys[0] - margin) & (points.imag < self.ys[-1] + margin))

    def distance(self, links: Points, reach: float) -> Floats | None:
        """From each pixel to the nearest link, up to `reach`. None when there is no link near."""
        links = links[self.holds(links[:, 0], reach + 1.5)]
        if not len(links):
            return None
        squares = np.full(self.shape, (reach * self.ppt) ** 2, np.float32)
        nearest((links * self.ppt - complex(*self.area.topleft)).view(np.float64), float(reach * self.ppt), squares)
        return np.sqrt(squares) / np.float32(self.ppt)

    def scatter(self, step: complex, seed: int, margin: float, stray: float) -> tuple[Points, Floats, Floats]:
        """Points that stray from the middles of a lattice's cells, with two dice for each."""
        columns = np.arange((self.xs[0] - margin) // step.real, (self.xs[-1] + margin) / step.real).astype(int)
        rows = np.arange((self.ys[0] - margin) // step.imag, (self.ys[-1] + margin) / step.imag).astype(int)[:, None]
        dx, dy, chance, pick = DICE.take((rows[:, 0] + seed * 53) % 256, 1).take((columns + seed * 29) % 256, 2)
        xs, ys = columns + 0.5 + (dx - 0.5) * stray, rows + 0.5 + (dy - 0.5) * stray
        return (xs * step.real + 1j * ys * step.imag).ravel(), chance.ravel(), pick.ravel()

    def pixels(self, points: Points) -> tuple[Ints, Ints]:
        """The nearest pixel corner. The odd half keeps rounding errors from tipping a tie either way."""
        xs, ys = np.floor(points.real * self.ppt + 0.5001), np.floor(points.imag * self.ppt + 0.5001)
        return xs.astype(int) - self.area.x, ys.astype(int) - self.area.y

    def at(self, image: NDArray[Any], points: Points) -> NDArray[Any]:
        xs, ys = self.pixels(points)
        return np.asarray(image[_clamp(ys, self.area.h), _clamp(xs, self.area.w)])

    def stamp(self, target: pygame.Surface, sprites: Sequence[pygame.Surface], points: Points, picks: Floats) -> None:
        """Centre on each point the square sprite that its pick, from 0 to 1, chooses."""
        xs, ys = self.pixels(points)
        chosen = (picks * len(sprites)).astype(int)
        half = np.array([sprite.width // 2 for sprite in sprites])[chosen]
        corners = zip((xs - half).tolist(), (ys - half).tolist(), strict=True)
        target.fblits(zip([sprites[index] for index in chosen.tolist()], corners, strict=True))

    def _upsample(self, grid: Floats, xs: Floats, ys: Floats, *, wrap: bool) -> Floats:
        out, taps = np.empty(self.shape, np.float32), (len(xs), 4)
        grid = np.ascontiguousarray(grid, np.float32)
        upsample(grid, xs - 0.5, ys - 0.5, wrap, out, np.empty(taps, np.uint32), np.empty(taps, np.float32))
        return out
