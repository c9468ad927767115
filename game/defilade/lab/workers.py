"""Where battles are fought: in this process, or in others on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from defilade import stopping

T = TypeVar("T")


class WorkerDied(Exception):
    """In the middle of a job. Other jobs go on."""


class Workers:
    """Does each job at once, in this process."""

    def room(self) -> int:
        """How many jobs may be under way."""
        return 1

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(job())
        return future

    def result(self, future: Future[T]) -> T:
        return future.result()


@contextmanager
def local(jobs: int) -> Iterator[Workers]:
    if jobs <= 1:
        yield Workers()
        return
    others, processes = set(multiprocessing.active_children()), _Processes(jobs)
    try:
        yield processes
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:  # nobody waits for a battle to end
            worker.kill()
        raise
    finally:
        processes.close()


class _Processes(Workers):
    """A pool for each process: a pool fails all of its jobs when one worker dies, and could not say whose it was."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._idle: list[ProcessPoolExecutor] = []
        self._busy: dict[Future[Any], ProcessPoolExecutor] = {}

    def room(self) -> int:
        return self._jobs

    def submit(self, job: Callable[[], T]) -> Future[T]:
        # Not fork, which is unsafe beside the progress bar's thread and missing on Windows.
        context = multiprocessing.get_context("spawn")
        with _signals_blocked():  # the first pool starts multiprocessing's resource tracker
            pool = self._idle.pop() if self._idle else ProcessPoolExecutor(1, context, _serve)
        try:
            with _signals_blocked():
                future = pool.submit(job)
        except BrokenExecutor:  # it died between two jobs
            pool.shutdown()
            return self.submit(job)
        self._busy[future] = pool
        return future

    def result(self, future: Future[T]) -> T:
        self._idle.append(self._busy.pop(future))
        try:
            return future.result()
        except BrokenExecutor:
            self._idle.pop().shutdown()
            raise WorkerDied from None

    def close(self) -> None:
        for pool in (*self._idle, *self._busy.values()):
            pool.shutdown()


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """A process started here inherits that, so no signal to stop catches it in the middle of its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stopping.SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve() -> None:
    """A worker leaves the signals to stop to the lab, and does not outlive it."""
    for number in stopping.SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if lab := multiprocessing.parent_process():
        threading.Thread(target=_leave_after, args=(lab.join,), daemon=True).start()


def _leave_after(wait: Callable[[], None]) -> None:
    wait()
    os._exit(1)
