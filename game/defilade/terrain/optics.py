"""Lines through the terrain: sight and bullets.

`grid` is (cells, tiles, elevation, materials), where `tiles` is a `tiling.skyline`: a line crosses a plain tile in one
step and a mixed one cell by cell. `smoke` has rows of x, y, radius and density.
"""

from math import sqrt

import numpy as np

from defilade.jit import Bytes, Floats, Records, inline_kernel
from defilade.terrain.cells import CELL, DENSITY, DEPTH, HEIGHT, LINTEL, PACE, RESISTANCE, ROOF, SILL, SOLID
from defilade.terrain.kinds import TILE

Grid = tuple[Bytes, Records, Floats, Floats]
NOTHING, GROUND = -1, -2  # in place of a material
TINY = 1e-6
# Men stand on round numbers, and a line exactly through the corner of two cells would pass between them.
SKEW = 7e-4
INDOORS = 16.0  # metres from a man under a roof within which a wall is taken to be his own building's


@inline_kernel
def _index(value: float, count: int) -> int:
    """Clamped in this order, the compiler can tell that it is not negative, and spares every lookup a test."""
    return max(min(int(value), count - 1), 0)


@inline_kernel
def surface(elevation: Floats, x: float, y: float) -> float:
    """The ground before anything is cut into it."""
    rows, columns = elevation.shape
    u, v = x / TILE - 0.5, y / TILE - 0.5
    left, right, top, bottom = _index(u, columns), _index(u + 1, columns), _index(v, rows), _index(v + 1, rows)
    upper = elevation[top, left] + (elevation[top, right] - elevation[top, left]) * (u - left)
    lower = elevation[bottom, left] + (elevation[bottom, right] - elevation[bottom, left]) * (u - left)
    return float(upper + (lower - upper) * (v - top))


@inline_kernel
def material_at(cells: Bytes, x: float, y: float) -> int:
    return int(cells[_index(y / CELL, cells.shape[0]), _index(x / CELL, cells.shape[1])])


@inline_kernel
def footing(grid: Grid, x: float, y: float) -> float:
    """The height of a man's feet: down in a trench, or up on the wall that he is climbing."""
    cells, _, elevation, materials = grid
    here = material_at(cells, x, y)
    on_top = materials[here, SOLID] > 0 and materials[here, PACE] > 0 and materials[here, HEIGHT] < 2
    return float(surface(elevation, x, y) - materials[here, DEPTH] + (materials[here, HEIGHT] if on_top else 0.0))


@inline_kernel
def metres_per(part: float) -> float:
    """Metres along a heading for each metre along one axis."""
    return 1 / part if abs(part) > 1e-9 else 1e15


@inline_kernel
def _to_edge(place: float, per: float, size: float) -> float:
    """Metres along a heading (given by `metres_per`) to the next line of a grid, on one axis."""
    return float((size * (np.floor(place * (1 / size)) + (per > 0)) - place) * per)


@inline_kernel
def stretch(cells: Bytes, tiles: Records, x: float, y: float, per_x: float, per_y: float) -> tuple[int, float]:
    """The material at a point, and how far it runs along a heading."""
    here = int(tiles[_index(y / TILE, tiles.shape[0]), _index(x / TILE, tiles.shape[1])].material)
    if here >= 0:
        return here, min(_to_edge(x, per_x, TILE), _to_edge(y, per_y, TILE)) + TINY
    return material_at(cells, x, y), min(_to_edge(x, per_x, CELL), _to_edge(y, per_y, CELL)) + TINY


@inline_kernel
def sight(
    grid: Grid, smoke: Floats, x0: float, y0: float, eye: float, x1: float, y1: float, height: float, peer: float
) -> tuple[float, float, float, int, float]:
    """What an eye, `eye` above its own footing, sees of a figure `height` tall.

    Returns the bottom and top of the part that shows, above the figure's feet (nothing shows unless top > bottom),
    the density between them, what cuts off the rest, and how far from the eye that is.
    """
    z0, feet = footing(grid, x0, y0) + eye, footing(grid, x1, y1)
    low, high, density, cover, at = trace(grid, x0, y0, z0, x1, y1, feet, height, peer, 0.0, 1e9, 0.0, 0.0, 1e9)
    if overstated(low, high, density):
        density = trace(grid, x0, y0, z0, x1, y1, feet, height, peer, 0.0, 1e9, low, 0.0, 1e9)[2]
    return low, high, density + smoke_between(smoke, x0, y0, x1, y1), cover, at


@inline_kernel
def overstated(low: float, high: float, density: float) -> bool:
    """Growth that screens only what is hidden does not count, which takes a second ray to tell."""
    return 0.1 < low < high and density > 0.1


@inline_kernel
def smoke_between(smoke: Floats, x0: float, y0: float, x1: float, y1: float) -> float:
    length, density = max(sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2), TINY), 0.0
    for cloud in range(len(smoke)):
        cx, cy, radius = smoke[cloud, 0] - x0, smoke[cloud, 1] - y0, smoke[cloud, 2]
        along = (cx * (x1 - x0) + cy * (y1 - y0)) / length
        inside = radius * radius - (cx * cx + cy * cy - along * along)
        if inside > 0:
            density += smoke[cloud, 3] * max(0.0, min(length, along + sqrt(inside)) - max(0.0, along - sqrt(inside)))
    return density


@inline_kernel
def trace(
    grid: Grid, x0: float, y0: float, z0: float, x1: float, y1: float, feet: float, height: float, peer: float,
    least: float, enough: float, floor: float, skip: float, most: float,
) -> tuple[float, float, float, int, float]:  # fmt: skip
    """As `sight`, with no smoke, counting growth above `floor`, and looking only from `skip` metres to `most`.

    `z0` and `feet` are elevations. It stops once no more than `least` metres of him show, or once the density is sure
    to pass `enough`. In that second case the density is infinite, and the last figure is where the growth that did it
    began.
    """
    cells, tiles, elevation, materials = grid
    length = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
    if length < CELL:
        return 0.0, height, 0.0, NOTHING, 0.0
    x0, x1 = x0 + SKEW, x1 + SKEW
    ux, uy = (x1 - x0) / length, (y1 - y0) / length
    per_x, per_y = metres_per(ux), metres_per(uy)
    rise, end, home = z0 - feet, length - 0.2, material_at(cells, x1, y1)
    low, high, density, cover, cover_at = 0.0, height, 0.0, NOTHING, 0.0
    sure = 0.0  # the density that screens all of him, and so counts whatever the `floor`
    began, edge = 0.0, skip
    # The slopes of the lowest lines that anything hard, and any growth, has to reach, and of the line to his head.
    to_low, to_floor, to_head = -rise / length, (floor - rise) / length, (height - rise) / length
    column, row = int(np.floor((x0 + ux * skip) / TILE)), int(np.floor((y0 + uy * skip) / TILE))
    across, down = skip + _to_edge(x0 + ux * skip, per_x, TILE), skip + _to_edge(y0 + uy * skip, per_y, TILE)
    east, south = 1 if per_x > 0 else -1, 1 if per_y > 0 else -1
    while edge < min(end, most):
        tile, sideways = tiles[_index(row, tiles.shape[0]), _index(column, tiles.shape[1])], across < down
        near, edge = edge, min(across, down, end)
        column, row = (column + east, row) if sideways else (column, row + south)
        across, down = (across + TILE * abs(per_x), down) if sideways else (across, down + TILE * abs(per_y))
        below = tile.hard - z0 < min(to_low * near, to_low * edge)
        if (below & (tile.growth - z0 < min(to_floor * near, to_floor * edge))) or 0 < skip == near:
            continue  # a part of a tile is left out too, so that every step is one that the whole ray would take
        if below and tile.thicket - z0 > max(to_head * near, to_head * edge):  # it screens all of him
            thick = materials[tile.material, DENSITY] * (edge - max(near, peer))
            if edge > peer and near + 2 * TINY < edge:
                began, density, sure = near if sure < enough / 16 else began, density + thick, sure + thick
                if sure > enough:
                    return low, high, np.inf, NOTHING, began
            continue
        while near + 2 * TINY < edge:
            here, far = int(tile.material), edge
            if here < 0:
                x, y = x0 + ux * (near + TINY), y0 + uy * (near + TINY)
                here = material_at(cells, x, y)
                far = min(near + TINY + min(_to_edge(x, per_x, CELL), _to_edge(y, per_y, CELL)), edge)
            middle, tall, blocker = (near + far) / 2, materials[here, HEIGHT], GROUND
            top = surface(elevation, x0 + ux * middle, y0 + uy * middle) - z0 - materials[here, DEPTH]
            if materials[here, SOLID] > 0 and far > 0.2:
                blocker = here
                if materials[here, ROOF] > 0 and (
                    (near < INDOORS and materials[material_at(cells, x0, y0), ROOF] > 0)
                    or (length - far < INDOORS and materials[home, ROOF] > 0)
                ):  # under its roof, the only way past a wall is its opening
                    tall, lintel = materials[here, SILL], top + materials[here, LINTEL]
                    high = min(high, rise + lintel * length / (far if lintel > 0 else max(near, 0.1)))
                    if high - low <= least:
                        return low, max(low, high), density, here, near
                top += tall
            elif materials[here, DENSITY] > 0 and far > peer:
                screened = ((rise - floor) * middle + (top + tall) * length) / ((height - floor) * middle)
                thick = materials[here, DENSITY] * (far - max(near, peer))
                began = near if sure < enough / 16 else began
                density, sure = density + thick * min(max(screened, 0.0), 1.0), sure + thick * (screened >= 1)
                if sure > enough:
                    return low, high, np.inf, NOTHING, began
            # An edge hides most where it is nearest the eye if it is above it, and furthest if below.
            at = max(near, 0.1) if top > 0 else far
            if top > to_low * at:
                before = material_at(cells, x0 + ux * (near - TINY), y0 + uy * (near - TINY))
                at = middle if tile.material >= 0 and materials[here, DEPTH] == materials[before, DEPTH] else at
                if top > to_low * at:
                    to_low, cover, cover_at = top / at, blocker, near
                    low = rise + to_low * length
                    if high - low <= least:
                        most = 0.0
                        break
            near = far
    if cover == GROUND and materials[home, DEPTH] > 0 and length - cover_at < 8:
        cover = home
    return low, high, density, cover if low > 0.02 else NOTHING, cover_at


@inline_kernel
def fly(
    grid: Grid, x0: float, y0: float, z0: float, ux: float, uy: float, climb: float, reach: float, power: float
) -> tuple[float, float]:
    """A bullet, until it has lost `power`; with none, the first solid stops it. Returns its reach and what it lost."""
    cells, tiles, elevation, materials = grid
    x0, near, lost, last_solid = x0 + SKEW, 0.4, 0.0, -9.0
    while near < reach:
        x, y = x0 + ux * near, y0 + uy * near
        if not (0 <= x < cells.shape[1] * CELL and 0 <= y < cells.shape[0] * CELL):
            return near, lost
        here, run = stretch(cells, tiles, x, y, metres_per(ux), metres_per(uy))
        run = min(run, reach - near + TINY)
        above = z0 + climb * (near + run / 2) - surface(elevation, x + ux * run / 2, y + uy * run / 2)
        above += materials[here, DEPTH]
        if above < 0:
            return near, 1e9
        if above < materials[here, HEIGHT] and not materials[here, SILL] < above < materials[here, LINTEL]:
            if materials[here, SOLID] == 0:
                lost += materials[here, RESISTANCE] * run * (power > 0)
            elif near - last_solid > 1.5:  # one wall is several cells
                lost, last_solid = lost + materials[here, RESISTANCE], near
            if lost > 0 and lost >= power:
                return near, lost
        near += run
    return reach, lost
