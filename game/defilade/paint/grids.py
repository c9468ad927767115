"""Small operations on grids of tiles."""

import numpy as np

from defilade.jit import Flags, Floats, Ints

AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from north


def soften(grid: Flags | Floats, passes: int = 1) -> Floats:
    soft: Floats = grid.astype(np.float32)
    for _ in range(2 * passes):
        edged = np.pad(soft, ((1, 1), (0, 0)), "edge")
        soft = ((edged[:-2] + 2 * soft + edged[2:]) / 4).T
    return np.ascontiguousarray(soft)


def blob(mask: Flags) -> Floats:
    """Round off corners without losing features that are only one tile wide."""
    soft = soften(mask)
    return np.where(mask & (soft <= 0.5), 1.75 - 1.5 * soft, soft)


def neighbours(mask: Flags) -> list[Flags]:
    """The mask as seen one step away, in each direction of `AROUND`."""
    edged, (rows, columns) = np.pad(mask, 1, "edge"), mask.shape
    return [edged[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns] for dx, dy in AROUND]


def grow(mask: Flags, steps: int = 1) -> Flags:
    for _ in range(steps):
        mask = mask | np.logical_or.reduce(neighbours(mask))
    return mask


def spread(values: Ints, steps: int) -> Ints:
    """Fill cells that hold −1 from their neighbours."""
    for _ in range(steps):
        edged = np.pad(values, 1, "edge")
        for beside in (edged[:-2, 1:-1], edged[2:, 1:-1], edged[1:-1, :-2], edged[1:-1, 2:]):
            values = np.where(values < 0, beside, values)
    return values


def thin(mask: Flags, steps: int) -> Flags:
    """Peel strips down to their middle lines, keeping them joined (Guo and Hall's thinning)."""
    for step in range(2 * steps):
        ring = neighbours(mask)
        n, ne, e, se, s, sw, w, nw = ring[4:] + ring[:4] if step % 2 else ring
        crossings = np.sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)], axis=0)
        pairs = np.minimum(
            np.sum([nw | n, ne | e, se | s, sw | w], axis=0), np.sum([n | ne, e | se, s | sw, w | nw], axis=0)
        )
        mask = mask & ~((crossings == 1) & (pairs >= 2) & (pairs <= 3) & ~((s | sw | ~nw) & w))
    return mask
