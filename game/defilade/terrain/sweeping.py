"""All the ground that can be seen from one place."""

from math import sqrt

import numpy as np

from defilade.jit import Floats, kernel
from defilade.terrain.cells import CELL, DENSITY, DEPTH, HEIGHT, LINTEL, ROOF, SILL, SOLID
from defilade.terrain.kinds import TILE
from defilade.terrain.optics import INDOORS, SKEW, Grid, footing, material_at, metres_per, stretch, surface

_CLOSE = 0.7  # share of the reach within which the rays are less than a tile apart


@kernel
def sweep(
    grid: Grid, smoke: Floats, x0: float, y0: float, eye: float, height: float, reach: float, haze: float,
    opaque: float, peer: float, forks: int, seen: Floats,
) -> None:  # fmt: skip
    """Raise each tile of `seen` to how clearly (0 to 1) this eye would see a figure `height` tall on it.

    Near the eye, many rays cross each tile. With `forks`, fewer set out, and each forks in two so many times, before
    they are a tile apart. That is quicker, and gives shadows coarser edges.
    """
    (cells, tiles, elevation, materials), x0 = grid, x0 + SKEW
    z0, rays = footing(grid, x0, y0) + eye, max(8, int(reach / TILE * 1.5))
    inside = materials[material_at(cells, x0, y0), ROOF] > 0
    starts = np.zeros((forks + 1, 4))  # how the last ray stood at each fork, the furthest first, and then at the eye
    starts[forks, 1], starts[forks, 2] = -1e9, 1e9
    for ray in range(4 * rays):
        turn = 2 * (ray % rays) / rays - 1  # round the edge of a square, which needs no trigonometry
        ux, uy = ((1.0, turn), (-turn, 1.0), (-1.0, -turn), (turn, -1.0))[ray // rays]
        norm, fork = sqrt(ux * ux + uy * uy), 0
        ux, uy = ux / norm, uy / norm
        while fork < forks and not ray >> fork & 1:
            fork += 1
        near, floor, ceiling, density = starts[fork, 0], starts[fork, 1], starts[fork, 2], starts[fork, 3]
        for leg in range(fork, -1, -1):
            while near < (_CLOSE * reach / (1 << leg) if leg else reach) and density < opaque and floor < ceiling:
                x, y = x0 + ux * near, y0 + uy * near
                if not (0 <= x < cells.shape[1] * CELL and 0 <= y < cells.shape[0] * CELL):
                    break
                here, run = stretch(cells, tiles, x, y, metres_per(ux), metres_per(uy))
                middle = max(near + run / 2, 0.1)
                top = surface(elevation, x + ux * run / 2, y + uy * run / 2) - z0 - materials[here, DEPTH]
                if top + height > floor * middle and top < ceiling * middle:
                    row, column = int(y / TILE), int(x / TILE)
                    seen[row, column] = max(seen[row, column], 1 - density / opaque)
                tall = materials[here, HEIGHT]
                if materials[here, SOLID] > 0 and near > 0.2:
                    if inside and near < INDOORS and materials[here, ROOF] > 0:
                        tall, ceiling = materials[here, SILL], min(ceiling, (top + materials[here, LINTEL]) / middle)
                    top += tall
                elif near > peer and tall > height / 2 and top + tall > floor * middle:
                    density += materials[here, DENSITY] * run * min(1.0, tall / height) ** 2
                floor, density = max(floor, top / middle), density + haze * run
                for cloud in range(len(smoke)):
                    if (smoke[cloud, 0] - x) ** 2 + (smoke[cloud, 1] - y) ** 2 < smoke[cloud, 2] ** 2:
                        density += smoke[cloud, 3] * run
                near += run
            if leg:
                starts[leg - 1, 0], starts[leg - 1, 1] = near, floor
                starts[leg - 1, 2], starts[leg - 1, 3] = ceiling, density
