"""Where battles are fought. Anything with the standard `Executor` interface will do."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_ON_WINDOWS = 61


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    if jobs <= 1:
        yield _Here()
        return
    others = set(multiprocessing.active_children())
    size = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
    # Not fork, which is unsafe beside the progress bar's thread and missing on Windows.
    with _Pool(size, multiprocessing.get_context("spawn"), _serve) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:  # nobody waits for a battle to end
                worker.terminate()
            raise


class _Here(Executor):
    """Does each job at once, in this process."""

    def submit(self, job: Callable[..., T], /, *args: Any, **named: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(job(*args, **named))
        return future


class _Pool(ProcessPoolExecutor):
    def submit(self, job: Callable[..., T], /, *args: Any, **named: Any) -> Future[T]:
        """A worker started here inherits the blocked signal, so Ctrl-C cannot catch it in the middle of its imports."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(job, *args, **named)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(job, *args, **named)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve() -> None:
    """A worker leaves Ctrl-C to the lab, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if lab := multiprocessing.parent_process():
        threading.Thread(target=_leave_after, args=(lab.join,), daemon=True).start()


def _leave_after(wait: Callable[[], None]) -> None:
    wait()
    os._exit(1)
