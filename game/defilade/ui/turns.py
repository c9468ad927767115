"""Gives a moving picture the first call on the interpreter, which it shares with the workers' threads.

A thread that wants Python's lock asks for it once it has waited for the switch interval. So that interval is short
whenever the window's thread may be the one who waits, and long while that thread holds the lock and draws.
"""

import contextlib
import gc
import os
import sys
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeVar

SHORT, EVEN, LONG = 0.0001, 0.001, 0.006  # seconds
OFTEN, SELDOM = 2000, 200_000  # new objects between collections

P = ParamSpec("P")
T = TypeVar("T")


def share_evenly() -> None:
    sys.setswitchinterval(EVEN)
    gc.set_threshold(OFTEN)


@contextlib.contextmanager
def claimed() -> Iterator[None]:
    """From here on, too, the window is quick to get the lock, and garbage waits: a collection would cost a frame."""
    gc.set_threshold(SELDOM)
    _claim()
    try:
        yield
    finally:
        sys.setswitchinterval(SHORT)


def aside(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """For work that lets go of the lock, such as scaling a picture. It would otherwise be long in getting it back."""
    if sys.getswitchinterval() < LONG / 2:
        return work(*arguments, **options)
    sys.setswitchinterval(SHORT)
    try:
        return work(*arguments, **options)
    finally:
        _claim()


def _claim() -> None:
    os.access(os.devnull, os.F_OK)  # lets go of the lock for an instant, so that whoever waits reads the interval anew
    sys.setswitchinterval(LONG)
