"""Rice paddies: a warped patchwork of plots on the level ground by the water, each inside its dikes."""

import numpy as np

from defilade.content.generator.grids import blur, grow, highest, without_slivers
from defilade.content.generator.sheet import Kind, Sheet
from defilade.jit import Flags, Ints

_SMALLEST_PLOT = 24  # tiles


def lay_paddies(sheet: Sheet) -> None:
    level = ~grow(blur(sheet.heights, 1) != sheet.heights) & (sheet.heights <= 1) & (sheet.to_water < 70)
    fit = level & ~grow(sheet.taken, 2) & ~grow(sheet.tended)
    dry = np.zeros(sheet.shape, np.bool_)
    for x, y in sheet.starts:  # dry ground to deploy on, and room for the trees that hide it
        dry |= (np.abs(sheet.x - x) < 14 * sheet.scale) & (np.abs(sheet.y - y) < 19 * sheet.scale)
    score = sheet.noise(45, 2) - np.minimum(sheet.to_water, 70) / 45
    wanted = highest(score, fit & ~dry, sheet.between(*sheet.country.paddy))
    plots = _patchwork(sheet)
    count = int(plots.max()) + 1
    whole, usable, chosen = (
        np.bincount(tiles.ravel(), minlength=count) for tiles in (plots, plots[fit], plots[wanted])
    )
    sown = (chosen * 2 > usable) & (usable * 3 > whole) & (usable >= _SMALLEST_PLOT)
    sown &= np.bincount(plots[dry], minlength=count) * 4 < whole
    paddy = without_slivers(sown[plots] & fit, 2)
    plots = np.where(paddy, plots, -1)
    paddy &= _worth_farming(plots, count)[plots]
    plots = np.where(paddy, plots, -1)
    edged = np.pad(plots, ((0, 1), (0, 1)), "edge")
    sheet.put(Kind.DIKE, (plots != edged[1:, :-1]) | (plots != edged[:-1, 1:]))
    sheet.put(Kind.PADDY, paddy)


def _worth_farming(plots: Ints, count: int) -> Flags:
    """For each plot: it is more than a strip, and it has a neighbour. Tiles in no plot are −1."""
    inner = np.zeros(plots.shape, np.bool_)
    inner[2:-2, 2:-2] = np.logical_and.reduce(
        [plots[2:-2, 2:-2] == np.roll(plots, step, axis)[2:-2, 2:-2] for step in (-2, 2) for axis in (0, 1)]
    )
    broad = np.bincount(plots[inner & (plots >= 0)], minlength=count) >= 5
    joined = np.zeros(count, np.bool_)
    for one, other in ((plots[1:], plots[:-1]), (plots[:, 1:], plots[:, :-1])):
        shared = (one != other) & (one >= 0) & (other >= 0) & broad[one] & broad[other]
        joined[one[shared]] = joined[other[shared]] = True
    return joined


def _patchwork(sheet: Sheet) -> Ints:
    """A number for each plot. Strips of uneven width are each cut across in their own places."""
    ux, uy = sheet.pick(((1.0, 0.0), (0.96, 0.28), (0.96, -0.28), (0.8, 0.6), (0.99, 0.14), (0.92, -0.39)))
    x, y = sheet.x + 4 * sheet.noise(60, 1), sheet.y + 4 * sheet.noise(60, 1)
    across, down = x * ux + y * uy, y * ux - x * uy
    if sheet.chance(0.5):
        across, down = down, across
    across, down = (across - across.min()).astype(np.int64), (down - down.min()).astype(np.int64)
    strips = _cuts(sheet, int(across.max()), 9, 14)[across]
    length = int(down.max())
    cuts = [_cuts(sheet, length, 9, 18)]
    for _ in range(int(strips.max())):
        cuts.append(cuts[-1] if sheet.chance(0.45) else _cuts(sheet, length, 9, 18))
    return np.asarray(strips * (length // 4 + 2) + np.array(cuts)[strips, down])


def _cuts(sheet: Sheet, last: int, least: int, most: int) -> Ints:
    """The piece that each of 0 to `last` falls in."""
    sizes = sheet.rng.wholes(least, most, last // least + 3)
    return np.repeat(np.arange(len(sizes)), sizes)[sheet.whole(0, least) :][: last + 1]
