"""Small operations on whole tile layers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from defilade.content.tiled.cells import Gids, paste
from defilade.content.tiled.reading import Layer, TiledMap


def is_elevation(layer: Layer) -> bool:
    return layer.name.strip().lower() == "elevation"


def shift(tiled: TiledMap, layer: Layer) -> tuple[int, int]:
    """A layer's offset, to the nearest tile."""
    return round(layer.offset[0] / tiled.tile_size[0]), round(layer.offset[1] / tiled.tile_size[1])


def shifted(grid: Gids, across: int, down: int) -> Gids:
    result = np.zeros_like(grid)
    paste(result, grid, across, down)
    return result


def on_grid(tiled: TiledMap, layer: Layer) -> Gids:
    """A tile layer's gids, in the cells where they are seen."""
    assert layer.gids is not None
    return shifted(layer.gids, *shift(tiled, layer))


def looked_up(gids: Gids, value: Callable[[int], float]) -> NDArray[Any]:
    """`value` is asked once for each different gid."""
    distinct = np.unique(gids)
    return np.array([value(gid) for gid in distinct.tolist()])[np.searchsorted(distinct, gids)]
