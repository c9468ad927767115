"""Gets the kernels ready before a battle needs them, and says how far that has come."""

import dis
import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from numba.core.dispatcher import Dispatcher

from defilade.battle import warm_up
from defilade.paint import draw_list, effects

_turn = threading.Lock()
_done = threading.Event()


class Progress(NamedTuple):
    share: float
    compiling: bool  # as against reading what an earlier start compiled


def warm() -> None:
    """A second caller waits for the first."""
    with _turn:
        if not _done.is_set():
            with _no_full_collections():
                effects.warm_up()  # the window's own thread draws these, and must never wait for the compiler
                draw_list.warm_up()
                warm_up()
            if progress().compiling:
                gc.freeze()  # the compiler keeps so much that a collection would stop the window for half a second
            _done.set()


@contextmanager
def _no_full_collections() -> Iterator[None]:
    usual = gc.get_threshold()[2]
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*gc.get_threshold()[:2], usual)


def progress() -> Progress:
    """Each kernel counts for the length of its code, which is roughly what compiling it costs."""
    if _done.is_set():
        return Progress(1, False)
    kernels = _kernels()
    done = {part for kernel in kernels if kernel.overloads for part in _with_callees(kernel)}
    ready = sum(size for kernel, size in kernels.items() if kernel in done)
    return Progress(ready / sum(kernels.values()), any(kernel.stats.cache_misses for kernel in kernels))


@cache
def _with_callees(kernel: Dispatcher) -> frozenset[Dispatcher]:
    """A kernel's code includes that of the kernels that it calls."""
    names = {step.argval for step in dis.get_instructions(kernel.py_func) if step.opname == "LOAD_GLOBAL"}
    named = map(kernel.py_func.__globals__.get, names - {kernel.py_func.__name__})
    return frozenset({kernel}).union(*(_with_callees(it) for it in named if isinstance(it, Dispatcher)))


@cache
def _kernels() -> dict[Dispatcher, int]:
    """All but the map generator's, which no battle waits for."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("defilade.")]
    found = {value for module in modules for value in vars(module).copy().values() if isinstance(value, Dispatcher)}
    return {
        kernel: len(kernel.py_func.__code__.co_code)
        for kernel in found
        if not kernel.py_func.__module__.startswith("defilade.content.generator")
    }
