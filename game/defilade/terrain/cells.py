"""Shapes laid out on a grid of half-metre cells, each holding a material."""

import numpy as np

from defilade.errors import DefiladeError
from defilade.jit import Bytes, Floats, kernel
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.shapes import Shapes, Wall

PER_TILE = 4
CELL = TILE / PER_TILE

# The columns of the table of materials. A solid with a LINTEL above its SILL has an opening between them.
HEIGHT, DENSITY, RESISTANCE, DEPTH, SOLID, SILL, LINTEL, PACE, KIND, ROOF = range(10)


def lay_out(shapes: Shapes) -> tuple[Bytes, Floats]:
    """The cells and their materials. Material n is terrain n; a building's wall and window come after those."""
    rows = [_material(kind, terrain) for kind, terrain in enumerate(shapes.terrains)]
    walls = {}
    for kind, terrain in enumerate(shapes.terrains):
        if terrain.shape == "building":
            walls[kind] = len(rows)
            rows += [_wall(kind, terrain, (0, 0)), _wall(kind, terrain, terrain.opening)]
    if len(rows) > 256:
        raise DefiladeError(f"The map uses {len(shapes.terrains)} kinds of terrain, too many for one map. Use fewer.")
    cells = np.ascontiguousarray(shapes.floor.repeat(PER_TILE, 0).repeat(PER_TILE, 1))
    for pit in shapes.pits:
        _stroke(cells, np.array([[pit.centre, pit.centre]]), pit.radius, pit.kind)
    for kind in sorted(shapes.lines, key=lambda kind: shapes.terrains[kind].height):
        _stroke(cells, shapes.lines[kind], shapes.terrains[kind].width / 2, kind)
    for kind, posts in shapes.posts.items():
        cells[(posts[:, 1] / CELL).astype(int), (posts[:, 0] / CELL).astype(int)] = kind
    for building in shapes.buildings:
        for tile in building.tiles:
            _block(cells, tile)[:] = building.kind
        for piece in building.walls:
            _edge(cells, piece)[:] = walls[building.kind] + (piece.opening == "slit")
        for piece in building.walls:
            if piece.opening in ("window", "door"):
                _edge(cells, piece)[1:-1] = building.kind if piece.opening == "door" else walls[building.kind] + 1
    return cells, np.array(rows, np.float64)


def _material(kind: int, terrain: Terrain) -> tuple[float, ...]:
    if terrain.shape == "building":  # its floor; ROOF is what falling shells must get through
        return 0, 0, 0, terrain.depth, 0, 0, 0, terrain.pace, kind, terrain.resistance + 1e-3
    return (
        terrain.height, terrain.density, terrain.resistance, terrain.depth, terrain.solid, 0, 0,
        terrain.pace, kind, 0,
    )  # fmt: skip


def _wall(kind: int, terrain: Terrain, opening: tuple[float, float]) -> tuple[float, ...]:
    return terrain.height, 0, terrain.resistance, 0, 1, *opening, 0, kind, terrain.resistance + 1e-3


def _block(cells: Bytes, tile: tuple[int, int]) -> Bytes:
    column, row = tile[0] * PER_TILE, tile[1] * PER_TILE
    return cells[row : row + PER_TILE, column : column + PER_TILE]


def _edge(cells: Bytes, wall: Wall) -> Bytes:
    block, (dx, dy) = _block(cells, wall.tile), wall.outward
    return block[:, -(dx > 0)] if dx else block[-(dy > 0), :]


@kernel
def _stroke(cells: Bytes, segments: Floats, radius: float, material: int) -> None:
    """Fill the cells within `radius` of each segment, and always those that it runs through, so no wall leaks."""
    rows, columns = cells.shape
    for index in range(len(segments)):
        ax, ay, bx, by = segments[index, 0, 0], segments[index, 0, 1], segments[index, 1, 0], segments[index, 1, 1]
        dx, dy = bx - ax, by - ay
        for row in range(max(0, int((min(ay, by) - radius) / CELL)), min(rows, int((max(ay, by) + radius) / CELL) + 1)):
            first, last = int((min(ax, bx) - radius) / CELL), int((max(ax, bx) + radius) / CELL)
            for column in range(max(0, first), min(columns, last + 1)):
                x, y = (column + 0.5) * CELL - ax, (row + 0.5) * CELL - ay
                along = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-12)))
                if (x - along * dx) ** 2 + (y - along * dy) ** 2 < radius * radius - 1e-9:
                    cells[row, column] = material
        last_row = min(max(int(ay / CELL), 0), rows - 1)
        for part in range(17):
            column = min(max(int((ax + dx * part / 16) / CELL), 0), columns - 1)
            row = min(max(int((ay + dy * part / 16) / CELL), 0), rows - 1)
            cells[row, column] = cells[last_row, column] = material  # cells that meet only at a corner would leak
            last_row = row
