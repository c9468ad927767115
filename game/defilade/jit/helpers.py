"""Starts the processes that compile a battle's kernels on the other cores. `precompile.py` is what they run."""

import atexit
import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache

MOST = 4  # more would only wait for the longest kernel
allowed = True  # but not in a helper


@cache
def start() -> None:
    """Not with multiprocessing, which would run the user's script again in each."""
    if not allowed or multiprocessing.parent_process() or not sys.executable or getattr(sys, "frozen", False):
        return  # a worker's fellows have the other cores, and a frozen program cannot run a module
    count = min(processors() - 1, MOST)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    with suppress(OSError):  # whatever they leave undone is compiled here when it is needed
        for number in range(count):
            helper = subprocess.Popen(
                [sys.executable, "-P", "-m", "defilade.precompile", str(number), str(count)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            atexit.register(_stop, helper)


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _stop(helper: subprocess.Popen[bytes]) -> None:
    with helper:
        helper.kill()
