"""Gives the frame the first call on the interpreter, which it shares with the battle's and the painter's threads.

A thread that wants Python's lock asks for it once it has waited for the switch interval. So that interval is short
whenever the window's thread may be the one who waits, and long while that thread holds the lock and draws.
"""

import contextlib
import gc
import os
import sys
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeVar

SHORT, LONG = 0.0002, 0.006  # seconds

P = ParamSpec("P")
T = TypeVar("T")


def share() -> None:
    sys.setswitchinterval(SHORT)


@contextlib.contextmanager
def claimed() -> Iterator[None]:
    _claim()
    try:
        yield
    finally:
        share()


def aside(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """For work that lets go of the lock, such as scaling a picture. It would otherwise be long in getting it back."""
    if sys.getswitchinterval() < LONG / 2:
        return work(*arguments, **options)
    share()
    try:
        return work(*arguments, **options)
    finally:
        _claim()


def rest_the_collector() -> None:
    """A full collection walks all that is loaded, which takes several frames. So do one now, and leave all that out."""
    gc.unfreeze()  # or the last battle would never be freed
    gc.collect()
    gc.freeze()
    gc.set_threshold(1500, 1, 5000)  # small young generations, since collecting one stops every thread


def _claim() -> None:
    os.access(os.devnull, os.F_OK)  # lets go of the lock for an instant, so that whoever waits reads the interval anew
    sys.setswitchinterval(LONG)
