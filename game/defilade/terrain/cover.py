"""The cover in front of a place, and the best place to fight from."""

from math import sqrt

import numpy as np

from defilade.jit import Flags, Floats, inline_kernel, kernel
from defilade.terrain.cells import CELL, DENSITY, DEPTH, HEIGHT, LINTEL, PACE, PER_TILE, RESISTANCE, SILL, SOLID
from defilade.terrain.optics import TINY, Grid, footing, material_at, sight, surface

LOW_COVER = 0.25  # metres; less is no cover at all
_ARC, _LINE_OF_FIRE = 2.0, 25.0  # metres to either side of a man, and ahead of him, that he needs clear


@inline_kernel
def parapet(grid: Grid, x: float, y: float, ux: float, uy: float) -> tuple[float, float]:
    """The cover just in front of a place: its height above his feet, and its resistance. Walls give their sill."""
    cells, _, elevation, materials = grid
    feet, level, best, resistance = footing(grid, x, y), surface(elevation, x, y), 0.0, 0.0
    rise = (surface(elevation, x + ux * 2.7, y + uy * 2.7) - level) / 9
    for step in range(1, 10):
        here = material_at(cells, x + ux * step * 0.3, y + uy * step * 0.3)
        top = level + rise * step / 2 - materials[here, DEPTH] - feet
        if materials[here, SOLID] > 0:
            top += materials[here, SILL] if materials[here, LINTEL] > materials[here, SILL] else materials[here, HEIGHT]
        if top > best + 0.05:
            best, resistance = top, materials[here, RESISTANCE] if materials[here, SOLID] > 0 else 100.0
    return best, resistance


@inline_kernel
def any_cover(grid: Grid, bare: Flags, x: float, y: float, radius: float, ux: float, uy: float, tallest: float) -> bool:
    """Somewhere that near, there is cover that way which a man could fire over."""
    (cells, _, _, materials), span = grid, int(radius / CELL)
    for row in range(max(0, int(y / CELL) - span), min(cells.shape[0], int(y / CELL) + span + 1)):
        for column in range(max(0, int(x / CELL) - span), min(cells.shape[1], int(x / CELL) + span + 1)):
            near = (row - int(y / CELL)) ** 2 + (column - int(x / CELL)) ** 2 <= (radius / CELL) ** 2
            if not near or bare[row // PER_TILE, column // PER_TILE] or materials[cells[row, column], SOLID]:
                continue
            if LOW_COVER < parapet(grid, (column + 0.5) * CELL, (row + 0.5) * CELL, ux, uy)[0] <= tallest:
                return True
    return False


@inline_kernel
def _crowding(dx: float, dy: float, ux: float, uy: float, interval: float, apart: float) -> float:
    """What a friend so far off counts against a place, when both face along (ux, uy)."""
    metres = sqrt(dx * dx + dy * dy)
    if metres < 1:
        return 1e6
    in_line = apart > 0 and abs(dx * uy - dy * ux) < _ARC and metres < _LINE_OF_FIRE
    return 5 * max(0.0, 1 - metres / interval) + (6 + apart - metres) * (metres < apart) + 3.0 * in_line


@inline_kernel
def _flanked(grid: Grid, x: float, y: float, threats: Floats) -> float:
    """The share of the other threats that a place has no cover from."""
    bare = 0
    for threat in range(1, len(threats)):
        dx, dy = threats[threat, 0] - x, threats[threat, 1] - y
        length = max(sqrt(dx * dx + dy * dy), TINY)
        bare += parapet(grid, x, y, dx / length, dy / length)[0] <= LOW_COVER
    return bare / max(1, len(threats) - 1)


@kernel
def best_spot(
    grid: Grid, bare: Flags, x: float, y: float, radius: float, threats: Floats, taken: Floats, interval: float,
    apart: float, tallest: float, covered: bool, hidden: bool,
) -> tuple[float, float]:  # fmt: skip
    """The best place within `radius` to fight the `threats` from, facing the first, away from those `taken`.

    Cover that he can fire over is best, then growth that hides him; each metre that he has to go counts against it.
    `bare` marks the tiles that have no cover near them. With `covered`, no place without cover will do, and with
    `hidden`, none without growth. With any `apart`, he keeps that far from the others and out of their lines of fire.
    Returns NaN if there is nowhere to stand.
    """
    cells, _, _, materials = grid
    no_smoke = np.empty((0, 4))
    best, best_x, best_y, span = -1e9, np.nan, np.nan, int(radius / CELL)
    near, crowded, tx, ty = np.empty_like(taken), 0, threats[0, 0], threats[0, 1]
    reach = radius + (_LINE_OF_FIRE if apart else interval)
    for other in range(len(taken)):
        if abs(taken[other, 0] - x) < reach and abs(taken[other, 1] - y) < reach:
            near[crowded, 0], near[crowded, 1], crowded = taken[other, 0], taken[other, 1], crowded + 1
    length = max(sqrt((tx - x) ** 2 + (ty - y) ** 2), TINY)
    ux, uy, look = (tx - x) / length, (ty - y) / length, min(length * 0.7, 30.0)
    for ring in range(span + 1):  # outwards, so that the first good spot spares most of the work on the rest
        for dy in range(-ring, ring + 1):
            for dx in range(-ring, ring + 1, 1 if abs(dy) == ring else 2 * ring):
                column, row, away = int(x / CELL) + dx, int(y / CELL) + dy, sqrt(dx * dx + dy * dy) * CELL
                if away > radius or not (0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]):
                    continue
                hope = 0.0 if bare[row // PER_TILE, column // PER_TILE] else 6.0  # the most that cover could add
                between = ring > 1 and (dx | dy) & 1  # away from cover, a place in each metre is choice enough
                here = cells[row, column]
                if materials[here, PACE] <= 0 or materials[here, SOLID] > 0 or ((between or covered) and not hope):
                    continue
                px, py = (column + 0.5) * CELL, (row + 0.5) * CELL
                score = min(1.5, materials[here, DENSITY] * materials[here, HEIGHT] * 3) - away * 0.3
                score -= 3 * (materials[here, PACE] < 0.4) - 1.5 * (materials[here, DEPTH] > 0.5)
                score -= 20 * (hidden and materials[here, DENSITY] * min(materials[here, HEIGHT], 1.75) < 0.25)
                if score + hope <= best:
                    continue
                for other in range(crowded):
                    score -= _crowding(near[other, 0] - px, near[other, 1] - py, ux, uy, interval, apart)
                    if score + hope <= max(best, -1e5):
                        break
                if score + hope <= max(best, -1e5):
                    continue
                tall, resistance = parapet(grid, px, py, ux, uy) if hope else (0.0, 0.0)
                if LOW_COVER < tall <= tallest:
                    score += (4 + min(tall, 1.0)) * min(1.0, 0.4 + resistance / 20)
                    score -= 3 * _flanked(grid, px, py, threats)
                    score += parapet(grid, px, py, ux / 3, uy / 3)[0] > LOW_COVER  # right up against it
                elif covered or (between and best > -1e5):
                    continue
                if score <= best:
                    continue
                low, high, density, _, _ = sight(
                    grid, no_smoke, px, py, tallest, px + ux * look, py + uy * look, 1.75, 2.0
                )
                score -= 4 if low >= high else min(3.0, density)
                if score > best:
                    best, best_x, best_y = score, px, py
    return (best_x, best_y) if best > -1e5 else (np.nan, np.nan)
