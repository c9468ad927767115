"""Which ground a side can see."""

from collections.abc import Iterable

import numpy as np

from defilade.jit import Floats
from defilade.rules.definition import Point
from defilade.rules.ruleset import Rules
from defilade.terrain.ground import Ground

_REACH = 400.0  # metres
_APART = 6.0  # metres; men closer together than this see much the same ground
_MOST = 24  # men whose sight is swept


def seen_by(men: Iterable[tuple[Point, float]], ground: Ground, rules: Rules, haze: float, smoke: Floats) -> Floats:
    """By tile, 0 to 1: how clearly men of these places and heights would see a kneeling man there."""
    grid, spotting = np.zeros(ground.shapes.kinds.shape, np.float32), rules.spotting
    tallest = {(int(at[0] / _APART), int(at[1] / _APART)): (at, top) for at, top in sorted(men, key=lambda man: man[1])}
    for at, top in list(tallest.values())[:: len(tallest) // _MOST + 1]:
        ground.sweep(
            grid, at, top - rules.soldiers.eye, rules.soldiers.height["kneeling"], reach=_REACH,
            opaque=spotting.opaque, peer=spotting.peer, haze=haze, smoke=smoke,
        )  # fmt: skip
    return grid
