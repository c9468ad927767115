"""How large each man's mark can be without touching his neighbour's."""

from functools import lru_cache

import numpy as np

from defilade.jit import Floats, Ints
from defilade.paint.pixels import Points

CIRCLE, DIAMOND, GAUGED_DIAMOND = range(3)  # a friend; a spotted enemy; an enemy whose suppression shows
DOT = 3  # pixels of radius, below which a mark is a plain dot
NEAR = 24.0  # metres beyond which a neighbour is not looked for. From so far that it matters, all marks are smaller


def gaps(start: Points, step: Points) -> Floats:
    """The metres from each man to the nearest other, at their closest during the tick."""
    if len(start) and start.imag.std() > start.real.std():  # a sweep along the front meets far fewer pairs
        start, step = start * 1j, step * 1j
    order = start.real.argsort()
    start, step = start[order], step[order]
    within = NEAR + 2 * np.abs(step).max(initial=0)
    counts = start.real.searchsorted(start.real + within) - np.arange(len(start)) - 1
    left = np.arange(len(start)).repeat(counts)
    right = left + 1 + np.arange(len(left)) - (counts.cumsum() - counts).repeat(counts)
    near = np.abs(start.imag[left] - start.imag[right]) < within
    left, right = left[near], right[near]
    apart, closing = start[right] - start[left], step[right] - step[left]
    when = (-(apart * closing.conj()).real / (np.abs(closing) ** 2 + 1e-9)).clip(0, 1)
    closest, found = np.abs(apart + closing * when), np.full(len(start), NEAR)
    np.minimum.at(found, order[left], closest)
    np.minimum.at(found, order[right], closest)
    return found


def sizes(room: Floats, shapes: Ints, full: int) -> tuple[Ints, Floats]:
    """The largest radius that fits each man's room, and the pixels that his mark then reaches from him."""
    radii, reaches = _ladder(full)
    rungs = ((reaches[shapes] <= room[:, None]).sum(axis=1) - 1).clip(0)
    return radii[rungs], reaches[shapes, rungs]


@lru_cache(32)
def _ladder(full: int) -> tuple[Ints, Floats]:
    """Few sizes, since each needs pictures of its own. The reaches are by shape and size."""
    radii = np.array(sorted({0, 1, 2, DOT, *(max(DOT, round(full * 0.85**rung)) for rung in range(16))}))
    root = np.sqrt(radii)
    reaches = np.array([radii + 1.55 * root + 1.5, radii * 1.3 + 0.3 * root + 1.5, radii * 1.3 + 1.9 * root + 2])
    return radii, np.where(radii < DOT, radii + 0.5, reaches)
