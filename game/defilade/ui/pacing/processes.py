"""Starts the processes that work for the window."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection


class WorkerProcess:
    """`serve` runs in the new process. It sends one message when it is ready, and ends when the pipe does."""

    def __init__(self, name: str, serve: Callable[[Connection], None]) -> None:
        self._name, self._serve = name, serve
        self._stopped = False
        self._process: multiprocessing.process.BaseProcess | None = None
        self.pipe: Connection | None = None

    def start(self) -> None:
        """Returns once it is ready for work, which takes a second or two. If it cannot start, there is no `pipe`."""
        if self._stopped:
            return
        try:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_run, args=(self._serve, theirs), name=self._name, daemon=True)
            with theirs:
                process.start()
            self._process = process
            ours.recv()
        except (OSError, EOFError):
            return
        self.pipe = ours

    def stop(self) -> None:
        self._stopped = True
        if self._process:
            self._process.kill()
            self._process.join()


def lower_priority(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)


def _run(serve: Callable[[Connection], None], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal's Ctrl+C is for the window
    serve(pipe)
