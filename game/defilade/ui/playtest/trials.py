"""Fights one moment with and without the changes to the rules, in processes that yield to the window's."""

from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection

from defilade.content.catalogue import Content
from defilade.jit.helpers import processors
from defilade.lab.moments import Moment, fight_on
from defilade.lab.results import Run
from defilade.ui.pacing import jobs
from defilade.ui.pacing.processes import WorkerProcess, lower_priority

_MOST_PROCESSES = 4


class Trial:
    """It starts at once. `pairs` grows as they end: each is a seed's battle without the changes, and with them."""

    def __init__(self, moment: Moment, original: Content, seeds: range) -> None:
        self.seeds, self.stopped = seeds, False
        self.pairs: list[tuple[Run, Run]] = []
        count = max(1, min(processors() - 1, _MOST_PROCESSES, len(seeds)))
        self._processes = [WorkerProcess("trial", _serve) for _ in range(count)]
        self._work = [
            jobs.start("trial", partial(self._collect, process, moment, original, seeds[index::count]))
            for index, process in enumerate(self._processes)
        ]

    @property
    def running(self) -> bool:
        return not self.stopped and not all(work.done() for work in self._work)

    def stop(self) -> None:
        self.stopped = self.stopped or self.running
        for process in self._processes:
            process.stop()

    def _collect(self, process: WorkerProcess, moment: Moment, original: Content, seeds: range) -> None:
        try:
            process.start()
            if process.pipe and not self.stopped:
                with process.pipe as pipe, suppress(OSError, EOFError):  # it was stopped, or it died
                    pipe.send((moment, original, seeds))
                    for _ in seeds:
                        self.pairs.append(pipe.recv())
        finally:
            process.stop()


def _serve(pipe: Connection) -> None:
    lower_priority(15)
    with suppress(OSError, EOFError):  # the window has gone
        pipe.send(None)
        moment, original, seeds = pipe.recv()
        for seed in seeds:
            pipe.send((fight_on(moment, original, seed), fight_on(moment, moment.setup.content, seed)))
