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

SHORT, LONG = 0.0001, 0.006  # seconds
OFTEN, SELDOM = 2000, 200_000  # new objects between collections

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


def pace_the_collector(*, seldom: bool) -> None:
    """Any collection stops every thread, for most of a frame in a large battle, which makes little garbage anyway."""
    gc.set_threshold(SELDOM if seldom else OFTEN)


def _claim() -> None:
    os.access(os.devnull, os.F_OK)  # lets go of the lock for an instant, so that whoever waits reads the interval anew
    sys.setswitchinterval(LONG)
