"""Work that the picture can do without for a frame or two. It is done when a frame ends with time to spare."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

Job = Callable[[], bool | None]  # True if it has done only a part, and is to be called again
Later = Callable[[Hashable, Job, int], object]  # with the frames that it can wait

SPARE = 0.009  # seconds into a frame by which a task should be over, going by how long such have taken
FULL = 0.011  # the same for one that is overdue
GRACE = 4  # one that has waited so many times too long is done even if that makes the frame late
HEAVY = 0.0125  # seconds. For a frame that has taken so long already, it must have waited twice that
LOST, HOPELESS = 1 / 60, 12  # when frames take so long so many times running, tasks get half as long again


def at_once(key: Hashable, job: Job, patience: int) -> None:
    while job():
        pass


class Steps:
    """A task that is done a part at a time. It goes on with the work that it began, whatever it is offered later."""

    def __init__(self) -> None:
        self._work: Iterator[None] | None = None

    @property
    def begun(self) -> bool:
        return self._work is not None

    def take(self, work: Callable[[], Iterator[None]]) -> bool:
        self._work = self._work or work()
        for _ in self._work:
            return True
        self._work = None
        return False


class IdleTasks:
    """Each frame asks again for what it still wants done, and the rest is forgotten."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock, self._late = clock, 0
        self._asked: dict[Hashable, tuple[float, Job]] = {}  # with how pressing it is: at 1 it is overdue
        self._waited: dict[Hashable, int] = {}
        self._costs: defaultdict[str, float] = defaultdict(float)  # seconds, by the kind of task

    def add(self, key: Hashable, job: Job, patience: int) -> None:
        self._asked[key] = (self._waited.get(key, 0) + 1) / (patience + 1), job

    def do(self, began: float) -> None:
        """The most pressing first."""
        asked, waited, self._asked, self._waited = self._asked, self._waited, {}, {}
        taken = self._clock() - began
        self._late = self._late + 1 if taken > LOST else 0
        for rank, (key, (pressure, job)) in enumerate(sorted(asked.items(), key=lambda item: -item[1][0])):
            limit = taken * 1.5 if self._late > HOPELESS else FULL if pressure >= 1 else SPARE
            forced = rank == 0 and pressure >= GRACE * (2 if taken > HEAVY else 1)
            if not self._work(key, job, began + limit, forced=forced):
                self._waited[key] = waited.get(key, 0) + 1

    def _work(self, key: Hashable, job: Job, deadline: float, *, forced: bool) -> bool:
        """Says whether it is finished."""
        kind = type(key).__name__ + getattr(job, "func", job).__qualname__
        while (start := self._clock()) + self._costs[kind] < deadline or forced:
            more, forced, cost = job(), False, self._clock() - start
            self._costs[kind] = max(cost, (cost + self._costs[kind] * 3) / 4)
            if not more:
                return True
        self._costs[kind] *= 0.97  # one slow run must not bar it for good
        return False
