"""A query that is answered in the worker, so that a frame never waits for it."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")


class Worker(Protocol):
    def submit(self, job: Callable[[], T]) -> Future[T]: ...


class BackgroundQuery(Generic[T]):
    def __init__(self, worker: Worker, pause: float = 0.0, share: float = 1.0) -> None:
        """`pause` is the least time between two askings, in seconds. It takes at most `share` of the worker's time."""
        self._worker, self._pause, self._share = worker, pause, share
        self._cost = 0.0
        self._pending: Future[T] | None = None
        self._asked: Any = None
        self._asked_at = 0.0
        self._answer: tuple[Hashable, T] | None = None

    def forget(self) -> None:
        self._pending = self._asked = self._answer = None

    def ask(self, subject: Hashable, version: Hashable, query: Callable[[], T]) -> T | None:
        """The latest answer on this subject. It may be that of an earlier version."""
        if self._pending and self._pending.done():
            self._answer, self._pending = (self._asked[0], self._pending.result()), None
        rested = time.monotonic() >= self._asked_at + max(self._pause, self._cost / self._share)
        if not self._pending and self._asked != (subject, version) and rested:
            self._asked, self._asked_at = (subject, version), time.monotonic()
            self._pending = self._worker.submit(partial(self._timed, query))
        return self._answer[1] if self._answer and self._answer[0] == subject else None

    def _timed(self, query: Callable[[], T]) -> T:
        began = time.monotonic()
        answer = query()
        self._cost = time.monotonic() - began
        return answer
