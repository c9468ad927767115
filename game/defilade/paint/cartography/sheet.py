"""The map's own measure, and grids of any fineness laid over it.

A place is a complex number, from 0 at the top left to `ASPECT` + 1j. A picture of another shape stretches the land to
fit, so one province is the same in any window.
"""

import numpy as np

from defilade.jit import Floats
from defilade.paint.kernels import nearest, upsample
from defilade.paint.patch import GAUSS, lookup
from defilade.paint.pixels import Points

ASPECT = 1.3


def links(line: Points) -> Points:
    return np.stack([line[:-1], line[1:]], axis=1)


def sample(grid: Floats, places: Points) -> Floats:
    """What a grid that covers the map holds at each place."""
    return lookup(grid, places.real * (grid.shape[1] / ASPECT) + 1j * places.imag * grid.shape[0])


class Sheet:
    def __init__(self, width: int, height: int, seed: int) -> None:
        self.shape, self.seed = (height, width), seed % 9973
        self.x = ((np.arange(width, dtype=np.float32) + 0.5) * (ASPECT / width))[None, :]
        self.y = ((np.arange(height, dtype=np.float32) + 0.5) / height)[:, None]
        self.unit = float(np.sqrt(width * height)) / 800  # pixels in the width of a pen's line

    def pixels(self, places: Points) -> Points:
        return np.asarray(places.real * (self.shape[1] / ASPECT) + 1j * places.imag * self.shape[0])

    def field(self, grid: Floats, rows: slice = slice(None), columns: slice = slice(None)) -> Floats:
        """Another sheet's grid as a smooth surface on this one, or on a part of it."""
        return _smooth(grid, self.x[0, columns] * (grid.shape[1] / ASPECT), self.y[rows, 0] * grid.shape[0], wrap=False)

    def noise(self, size: float, kind: int) -> Floats:
        """Lumps mostly between −1 and 1."""
        xs, ys = (
            self.x[0] / size + (self.seed * 7 + kind * 91) % 256,
            self.y[:, 0] / size + (self.seed + kind * 37) % 251,
        )
        return _smooth(GAUSS, xs, ys, wrap=True)

    def rough(self, size: float, kind: int, octaves: int) -> Floats:
        """Lumps with ever smaller ones upon them."""
        total = self.noise(size, kind)
        for octave in range(1, octaves):
            total += self.noise(size / 2.1**octave, kind + 17 * octave) * 0.52**octave
        return total

    def away(self, place: complex) -> Floats:
        return np.asarray(np.sqrt((self.x - place.real) ** 2 + (self.y - place.imag) ** 2))

    def distance(self, pairs: Points, reach: float) -> Floats:
        """From the nearest of some links, up to `reach`."""
        scale = self.shape[0]
        squares = np.full(self.shape, (reach * scale) ** 2, np.float32)
        nearest(self.pixels(pairs.astype(complex)).view(np.float64), float(reach * scale), squares)
        return np.asarray(np.sqrt(squares) / scale)


def _smooth(grid: Floats, xs: Floats, ys: Floats, *, wrap: bool) -> Floats:
    out, taps = np.empty((len(ys), len(xs)), np.float32), (len(xs), 4)
    xs, ys = xs.astype(np.float64) - 0.5, ys.astype(np.float64) - 0.5
    upsample(
        np.ascontiguousarray(grid, np.float32), xs, ys, wrap, out, np.empty(taps, np.uint32), np.empty(taps, np.float32)
    )
    return out
