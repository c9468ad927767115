"""Workers on a Dask cluster. They need the same release of the game, and none of its mods or maps."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from defilade.errors import DefiladeError
from defilade.lab.workers import WorkerDied, Workers
from defilade.records.archive import release

T = TypeVar("T")

CONNECTING, WAITING = 10.0, 60.0  # seconds of patience with a scheduler, and with one that has no workers
_CHATTY = ("distributed", "distributed.client")  # they log tracebacks of failures that the lab puts into words


@contextmanager
def cluster(scheduler: str, most: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise DefiladeError(
            "--scheduler needs Dask, which is not installed. Install the game with its `dask` extra, "
            'as in pip install ".[dask]", or use --jobs on this machine.'
        ) from None
    if not scheduler.strip():  # Dask would start a cluster of its own
        raise DefiladeError("--scheduler: expected a scheduler's address, such as tcp://127.0.0.1:8786, found none.")
    try:
        client = Client(scheduler.strip(), timeout=CONNECTING, set_as_default=False)
    except Exception as error:  # each of Dask's transports has errors of its own
        raise DefiladeError(
            f"--scheduler: no Dask scheduler answers at {scheduler} ({error}). "
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from None
    logs = {log: log.level for log in map(logging.getLogger, _CHATTY)}
    for log in logs:
        log.setLevel(logging.CRITICAL)
    try:
        yield _Cluster(client, scheduler, most)
    finally:
        with suppress(OSError):  # a scheduler that has gone must not cost the finished battles
            client.close(timeout=CONNECTING)
        for log, level in logs.items():
            log.setLevel(level)


class _Cluster(Workers):
    def __init__(self, client: Any, address: str, most: int | None) -> None:
        self._client, self._address, self._most = client, address, most
        self._executor = client.get_executor(pure=False)
        self._checked: set[str] = set()

    def room(self) -> int:
        """A job for each thread and no more: Dask blames a worker's death on every job that it holds."""
        deadline = time.monotonic() + WAITING
        with self._talking():
            while not (threads := self._client.nthreads()):
                if time.monotonic() > deadline:
                    raise DefiladeError(
                        f"{self._address} has no workers. Start one with `dask worker {self._address}`."
                    )
                time.sleep(0.2)
            self._check(threads.keys() - self._checked)
        return min(total := int(sum(threads.values())), self._most or total)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        with self._talking():
            future: Future[T] = self._executor.submit(job)
        return future

    def result(self, future: Future[T]) -> T:
        from distributed import KilledWorker

        with self._talking():
            try:
                return future.result()
            except KilledWorker:  # Dask has already tried it on other workers
                raise WorkerDied from None

    def _check(self, workers: set[str]) -> None:
        """Another release would fight other battles."""
        answers = self._client.run(release, workers=list(workers), on_error="return") if workers else {}
        for worker, answer in answers.items():
            if isinstance(answer, str | ImportError) and answer != release():
                raise DefiladeError(
                    f"The worker at {worker} does not have release {release()} of Defilade ({answer}). "
                    "Install that on the scheduler and on every worker."
                )
        self._checked |= workers

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (DefiladeError, WorkerDied):
            raise
        except Exception as error:
            raise DefiladeError(
                f"The cluster at {self._address} has failed ({type(error).__name__}: {error!s:.300}). Check that "
                f"its scheduler is running, and that it and every worker have release {release()} of Defilade."
            ) from None
