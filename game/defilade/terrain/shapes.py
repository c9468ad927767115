"""Tiles turned into shapes. The painter and the bullets both read these, so the picture cannot lie about cover."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from defilade.jit import Bytes, Flags, Floats
from defilade.rules.definition import Point
from defilade.terrain.kinds import TILE, Terrain

Tile = tuple[int, int]  # column, row
OUTWARD: tuple[Tile, ...] = ((0, 1), (1, 0), (-1, 0), (0, -1))  # in the order that doors are tried


@dataclass(frozen=True, slots=True)
class Wall:
    """One tile's length of a building's wall, 0.5 m thick, just inside the tile's `outward` edge.

    A window or a door takes the middle metre, and a slit all of it.
    """

    tile: Tile
    outward: Tile
    opening: Literal["none", "window", "slit", "door"]


@dataclass(frozen=True, slots=True)
class Building:
    kind: int
    tiles: tuple[Tile, ...]
    walls: tuple[Wall, ...]


@dataclass(frozen=True, slots=True)
class Pit:
    kind: int
    centre: Point
    radius: float


@dataclass(frozen=True, eq=False)
class Shapes:
    """Kinds index `terrains`. Grids are [row, column]; points are metres."""

    terrains: tuple[Terrain, ...]
    kinds: Bytes
    floor: Bytes  # the area terrain that lies under each tile's line, pit, post or building
    elevation: Floats  # at tile centres; the ground is bilinear between them
    lines: dict[int, Floats]  # for each line and ditch: [segment, end, x or y]
    pits: tuple[Pit, ...]
    posts: dict[int, Floats]  # [post, x or y]
    buildings: tuple[Building, ...]


def read_shapes(terrains: Sequence[Terrain], kinds: Bytes, elevation: Floats, open_ground: int) -> Shapes:
    """`open_ground` is the kind laid under a shape with no walkable area beside it."""

    def shaped(*shapes: str) -> list[int]:
        return [kind for kind, terrain in enumerate(terrains) if terrain.shape in shapes]

    doors = np.isin(kinds, shaped("door"))
    passable = np.array([terrain.pace > 0 and terrain.shape != "building" for terrain in terrains])[kinds]
    return Shapes(
        terrains=tuple(terrains),
        kinds=kinds,
        floor=_floor(terrains, kinds, open_ground),
        elevation=_soften(elevation),
        lines={
            kind: strands(kinds == kind, terrains[kind].smoothing, filled=terrains[kind].shape == "ditch")
            for kind in shaped("line", "ditch")
        },
        pits=tuple(pit for kind in shaped("pit") for group in islands(kinds == kind) for pit in _pits(kind, group)),
        posts={kind: np.argwhere(kinds == kind)[:, ::-1] * TILE + TILE * 0.625 for kind in shaped("post")},
        buildings=tuple(
            _building(kind, terrains[kind], group, doors, passable)
            for kind in shaped("building")
            for group in islands((kinds == kind) | doors)
            if any(kinds[row, column] == kind for column, row in group)
        ),
    )


def islands(mask: Flags) -> Iterator[list[Tile]]:
    """Each group of tiles that touch along an edge."""
    tiles = [(column, row) for row, column in np.argwhere(mask).tolist()]
    left = set(tiles)
    for first in tiles:
        if first in left:
            left.remove(first)
            group = [first]
            for column, row in group:
                found = [(column + dx, row + dy) for dx, dy in OUTWARD if (column + dx, row + dy) in left]
                left.difference_update(found)
                group += found
            yield sorted(group)


def strands(mask: Flags, passes: int, *, filled: bool = False) -> Floats:
    """Link neighbouring tiles, then relax the links so that staircases become curves.

    With `filled`, a solid block is linked across its diagonals too, so that no pillars are left in it.
    """
    tiles = np.argwhere(mask)
    index = np.full((mask.shape[0] + 2, mask.shape[1] + 2), -1, np.int32)
    index[1:-1, 1:-1][mask] = np.arange(len(tiles))

    def neighbour(dx: int, dy: int) -> np.ndarray:
        return index[tiles[:, 0] + 1 + dy, tiles[:, 1] + 1 + dx]

    pairs = []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        linked = neighbour(dx, dy) >= 0
        if dx and dy:
            across, down = neighbour(dx, 0) >= 0, neighbour(0, dy) >= 0
            linked &= ~(across | down) | (across & down & filled)
        pairs.append(np.stack([np.flatnonzero(linked), neighbour(dx, dy)[linked]], axis=1))
    links = np.concatenate(pairs)
    points = (tiles[:, ::-1] + 0.5) * TILE
    degree = np.bincount(links.ravel(), minlength=len(tiles))[:, None]
    for _ in range(passes):
        pull = np.zeros_like(points)
        np.add.at(pull, links.ravel(), (points[links[:, ::-1]] - points[links]).reshape(-1, 2))
        points += 0.5 * pull / np.maximum(degree, 1) * (degree > 1)
    stubs = points[degree[:, 0] == 0, None] + np.array([[-0.4, 0], [0.4, 0]]) * TILE
    return np.concatenate([points[links], stubs])


def _soften(elevation: Floats) -> Floats:
    """Heights are painted in whole steps; a hill has none."""
    grid = elevation.astype(np.float64)
    for _ in range(6):
        edged = np.pad(grid, ((1, 1), (0, 0)), "edge")
        grid = ((edged[:-2] + 2 * grid + edged[2:]) / 4).T
    return np.ascontiguousarray(grid, np.float32)


def _floor(terrains: Sequence[Terrain], kinds: Bytes, open_ground: int) -> Bytes:
    """Under a shape lies the lowest-growing walkable area next to it, so that a wall never hides in its own weeds."""
    ranked = sorted(
        (kind for kind, terrain in enumerate(terrains) if terrain.shape == "area" and terrain.pace > 0),
        key=lambda kind: (terrains[kind].deep, terrains[kind].height, kind),
    )
    rank = np.full(len(terrains), len(ranked))
    rank[ranked] = range(len(ranked))
    edged = np.pad(rank[kinds], 1, "edge")
    best = np.minimum.reduce([edged[:-2, 1:-1], edged[2:, 1:-1], edged[1:-1, :-2], edged[1:-1, 2:]])
    is_area = np.array([terrain.shape == "area" for terrain in terrains])[kinds]
    return np.where(is_area, kinds, np.array([*ranked, open_ground])[best]).astype(np.uint8)


def _pits(kind: int, group: list[Tile]) -> list[Pit]:
    """A round group of tiles is one hole; a straggle is a hole a tile."""
    x, y = sum(column for column, _ in group) / len(group), sum(row for _, row in group) / len(group)
    radius = math.sqrt(len(group) / math.pi) + 0.2
    if all((column - x) ** 2 + (row - y) ** 2 <= radius * radius for column, row in group):
        return [Pit(kind, ((x + 0.5) * TILE, (y + 0.5) * TILE), radius * TILE)]
    return [pit for tile in group for pit in _pits(kind, [tile])]


def _building(kind: int, terrain: Terrain, group: list[Tile], doors: Flags, passable: Flags) -> Building:
    inside = set(group)
    edges = [(tile, way) for way in OUTWARD for tile in group if (tile[0] + way[0], tile[1] + way[1]) not in inside]

    def leads_out(tile: Tile, way: Tile) -> bool:
        column, row = tile[0] + way[0], tile[1] + way[1]
        return 0 <= row < passable.shape[0] and 0 <= column < passable.shape[1] and bool(passable[row, column])

    ways_out = [edge for edge in edges if leads_out(*edge)]
    doorways = {tile: way for tile, way in reversed(ways_out) if doors[tile[1], tile[0]]}
    if ways_out and not doorways:
        side = [edge for edge in ways_out if edge[1] == ways_out[0][1]]
        doorways = dict([side[len(side) // 2]])

    def wall(tile: Tile, way: Tile) -> Wall:
        if doorways.get(tile) == way:
            return Wall(tile, way, "door")
        if terrain.slit:
            return Wall(tile, way, "slit")
        return Wall(tile, way, "window" if (tile[0] + tile[1]) % 2 else "none")

    return Building(kind, tuple(group), tuple(wall(*edge) for edge in edges))
