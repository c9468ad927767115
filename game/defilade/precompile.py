"""Compiles a battle's kernels into the cache, for a process that is compiling them too. `jit/helpers.py` runs it.

That process takes them as a battle comes to them, so this one begins with those that come late and take long.
"""

import gc
import os
import sys
import threading
from collections.abc import Callable
from functools import cache

import numpy as np

from defilade import battle
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.jit import helpers
from defilade.rules.definition import Point
from defilade.sim.simulation import Simulation
from defilade.survey import kernels
from defilade.terrain.ground import Ground


@cache
def _setup() -> Setup:
    content = load_content()
    return load_setup(next(iter(content.scenarios)), content)


class _AnyPlaceWillDo(Ground):
    """Lets men muster while the other process is still compiling the search for their places."""

    def best_spot(self, near: Point, *_: object, **__: object) -> Point:
        return near


@cache
def _ground() -> Ground:
    return _AnyPlaceWillDo(_setup().map.shapes(_setup().content.terrain))


def _tick() -> None:
    Simulation.start(_setup(), 0, ground=_ground()).step()


def _shots() -> None:
    Simulation.start(_setup(), 0, ground=_ground()).warm_up()


def _route() -> None:
    place = _setup().map.layout.objectives[0].centre
    _ground().route(place, place)


def _sweep() -> None:
    _ground().sweep(np.zeros(_ground().elevation.shape, np.float32), (1, 1), 1, 1, reach=1, opaque=1)


STEPS: tuple[Callable[[], None], ...] = (_tick, _shots, _route, _sweep, kernels.warm_up)


def _end_with_parent() -> None:
    os.read(0, 1)  # nothing is sent, so it returns when the pipe is closed
    os._exit(0)


def main(number: int, count: int) -> None:
    helpers.allowed = False
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # the compiler keeps most of what it makes, and this process is soon over
    for step in STEPS[number::count]:
        step()
    battle.warm_up()
    os._exit(0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
