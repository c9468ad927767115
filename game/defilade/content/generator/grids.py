"""Small operations on grids ([row, column]) and curves ([point, x or y], in tiles)."""

import numpy as np

from defilade.jit import Flags, Floats, Ints


def grow(mask: Flags, tiles: int = 1) -> Flags:
    """By squares and crosses in turn, which keeps shapes round."""
    for step in range(tiles):
        edged = np.pad(mask, 1, "edge")
        wide = edged[:, :-2] | edged[:, 1:-1] | edged[:, 2:]
        mask = wide[1:-1] | (edged[:-2, 1:-1] | edged[2:, 1:-1] if step % 2 else wide[:-2] | wide[2:])
    return mask


def without_slivers(mask: Flags, tiles: int = 1) -> Flags:
    return grow(~grow(~mask, tiles), tiles)


def blur(grid: Floats, passes: int) -> Floats:
    for _ in range(2 * passes):
        edged = np.pad(grid, ((1, 1), (0, 0)), "edge")
        grid = ((edged[:-2] + 2 * grid + edged[2:]) / 4).T
    return np.ascontiguousarray(grid)


def ease(grid: Floats) -> Floats:
    """0 below 0, 1 above 1, and an S between."""
    part = np.clip(grid, 0.0, 1.0)
    return part * part * (3 - 2 * part)


def steepness(heights: Floats) -> Floats:
    """Metres of rise in a tile."""
    down, across = np.gradient(heights)
    return np.asarray(np.sqrt(down * down + across * across))


def highest(score: Floats, among: Flags, share: float) -> Flags:
    """The given share of the marked tiles, best first."""
    values = score[among]
    if (count := min(int(len(values) * share), len(values))) <= 0:
        return np.zeros_like(among)
    return np.asarray(among & (score >= np.partition(values, -count)[-count]))


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(vectors[..., 0] * vectors[..., 0] + vectors[..., 1] * vectors[..., 1]))


def rounded(curve: Floats, passes: int) -> Floats:
    """Each point is drawn towards its neighbours. The ends stay."""
    curve = curve.astype(np.float64)
    for _ in range(passes):
        curve[1:-1] = (curve[:-2] + 2 * curve[1:-1] + curve[2:]) / 4
    return curve


def divided(curve: Floats, parts: int) -> Floats:
    shares = (np.arange(parts) / parts)[None, :, None]
    between = curve[:-1, None] + (curve[1:] - curve[:-1])[:, None] * shares
    return np.concatenate([between.reshape(-1, 2), curve[-1:]])


def tiles_along(curve: Floats, radius: float, shape: tuple[int, int]) -> tuple[Ints, Ints]:
    """Rows and columns of the tiles whose middles are within `radius` of a curve. With 0, a line one tile thin."""
    points = divided(curve, int(lengths(np.diff(curve, axis=0)).max(initial=0) * 3) + 1)
    tiles: Ints = np.floor(points).astype(np.int64)
    if radius:
        reach = range(-int(radius) - 1, int(radius) + 2)
        around = tiles[:, None] + np.array([(x, y) for x in reach for y in reach])
        tiles = around[lengths(around + 0.5 - points[:, None]) <= radius]
    else:
        tiles = _without_corners(tiles)
    tiles = tiles[(tiles >= 0).all(axis=1) & (tiles[:, 0] < shape[1]) & (tiles[:, 1] < shape[0])]
    return tiles[:, 1], tiles[:, 0]


def _without_corners(tiles: Ints) -> Ints:
    kept: list[list[int]] = []
    for x, y in tiles.tolist():
        if len(kept) > 1 and max(abs(x - kept[-2][0]), abs(y - kept[-2][1])) <= 1:
            kept.pop()
        if not kept or kept[-1] != [x, y]:
            kept.append([x, y])
    return np.array(kept)
