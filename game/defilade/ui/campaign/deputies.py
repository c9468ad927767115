"""Has the missions of one stage that the player does not lead fought in the background."""

import contextlib
import copy
import threading
from collections.abc import Callable
from functools import partial

from defilade.campaign.tour import Tour
from defilade.ui.campaign import deputy
from defilade.ui.campaign.deputy import Ending, Job
from defilade.ui.pacing import jobs, priority, warming
from defilade.ui.pacing.processes import WorkerProcess


class Deputies:
    """A process takes them first to last. A thread takes them last to first, if it dies or if the player is waiting.

    A battle comes out the same wherever it is fought, so it does no harm if both take the last one.
    """

    def __init__(self) -> None:
        self.endings: dict[int, Ending | Exception] = {}  # by offer
        self.seconds: dict[int, float] = {}  # how far each has come
        self.process = WorkerProcess("deputies", deputy.serve)
        self._jobs: dict[int, Job] = {}
        self._change = threading.Condition()
        self._stopped = self._helping = False

    def has(self, offer: int) -> bool:
        return offer in self._jobs

    def add(self, tour: Tour, offer: int, save: bytes | None) -> None:
        fixed = {id(tour.content): tour.content, id(tour.maps): tour.maps}
        with self._change:
            if not self._jobs:
                jobs.start("deputies", self._feed_process)
            self._jobs[offer] = Job(copy.deepcopy(tour, fixed), offer, save)
            self._change.notify_all()

    def hurry(self) -> None:
        """There is no battle on screen to be held up."""
        with self._change:
            if not self._helping:
                self._helping = True
                jobs.start("deputy", self._fight_here)

    def stop(self) -> None:
        with self._change:
            self._stopped = True
            self._change.notify_all()
        self.process.stop()

    def _next(self, pick: Callable[[list[int]], int]) -> Job | None:
        """Waits for one. None once they are stopped."""
        with self._change:
            while not self._stopped:
                if left := [offer for offer in self._jobs if offer not in self.endings]:
                    return self._jobs[pick(left)]
                self._change.wait()
        return None

    def _feed_process(self) -> None:
        try:
            warming.warm()  # so that it need not compile kernels of its own
            self.process.start()
            with contextlib.suppress(OSError, EOFError):
                while (pipe := self.process.pipe) and (job := self._next(min)):
                    pipe.send(job)
                    while isinstance(news := pipe.recv(), float):
                        self._note(job.offer, news)
                    self.endings.setdefault(job.offer, news)
        finally:
            self.process.stop()
            self.hurry()

    def _fight_here(self) -> None:
        while job := self._next(max):
            try:
                ending: Ending | Exception | None = deputy.fight(job, partial(self._go_on, job.offer))
            except Exception as error:  # raised again in the window's thread
                ending = error
            if ending is not None:
                self.endings.setdefault(job.offer, ending)

    def _go_on(self, offer: int, seconds: float) -> bool:
        self._note(offer, seconds)
        priority.await_lull()
        return not (self._stopped or offer in self.endings)

    def _note(self, offer: int, seconds: float) -> None:
        self.seconds[offer] = max(seconds, self.seconds.get(offer, 0))
