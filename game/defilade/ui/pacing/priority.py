"""Gives a moving picture the first call on a core, and on the interpreter, which it shares with the workers' threads.

A thread that wants Python's lock asks for it once it has waited for the switch interval. So that interval is short
whenever the window's thread may be the one who waits, and long while that thread holds the lock and draws.
"""

import contextlib
import gc
import itertools
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeVar

SHORT, EVEN, LONG = 0.0001, 0.001, 0.012  # seconds
SLOW_FRAME = 0.03  # seconds. It is the frames that are nearly late that a worker must not break into
OFTEN, SELDOM = 2000, 1_000_000  # new objects between collections
RECOUNT = 20  # frames between looks for new workers

P = ParamSpec("P")
T = TypeVar("T")

_lull = threading.Event()
_lull.set()
_frames = itertools.count()
_moved: set[int | None] = set()  # threads and processes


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


@contextlib.contextmanager
def framing() -> Iterator[None]:
    """While the window works on a frame."""
    _lull.clear()
    try:
        yield
    finally:
        _lull.set()


@contextlib.contextmanager
def lull() -> Iterator[None]:
    """While the window needs no Python, in the midst of a frame: it is in a kernel, or waiting for a worker."""
    busy = not _lull.is_set()
    _lull.set()
    try:
        yield
    finally:
        if busy and threading.current_thread() is threading.main_thread():
            _lull.clear()


def await_lull() -> None:
    """For a worker, between short stretches of Python."""
    _lull.wait(SLOW_FRAME)


def aside(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """For work that lets go of the lock, such as scaling a picture. It would otherwise be long in getting it back."""
    if sys.getswitchinterval() < LONG / 2:
        return work(*arguments, **options)
    sys.setswitchinterval(SHORT)
    try:
        return work(*arguments, **options)
    finally:
        _claim()


def clear_a_core() -> None:
    """Keep the other threads and processes off one. Linux lets a worker that shares a frame's core finish its slice."""
    if sys.platform != "linux" or next(_frames) % RECOUNT or len(os.sched_getaffinity(0)) < 2:
        return
    threads = {thread.native_id for thread in threading.enumerate() if thread is not threading.current_thread()}
    workers = threads | {process.pid for process in multiprocessing.active_children()}
    for worker in filter(None, workers - _moved):
        with contextlib.suppress(OSError):  # it has just ended
            os.sched_setaffinity(worker, sorted(os.sched_getaffinity(0))[1:])
    _moved.clear()
    _moved.update(workers)


def _claim() -> None:
    os.access(os.devnull, os.F_OK)  # lets go of the lock for an instant, so that whoever waits reads the interval anew
    sys.setswitchinterval(LONG)
