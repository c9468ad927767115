"""Work that the picture can do without for a frame or two. It is done when a frame ends with time to spare."""

import time
from collections.abc import Callable, Hashable

Job = Callable[[], object]
Later = Callable[[Hashable, Job, int], object]  # with the frames that it can wait

SPARE = 0.008  # seconds into a frame, after which only overdue chores are begun
OVERTIME = 0.0015  # seconds for those
FULL, GRACE = 0.0115, 3  # in a frame that has taken so long, they wait so many times longer
LOST, HOPELESS = 1 / 60, 3  # when frames take so long so many times running, chores get half as long again


def at_once(key: Hashable, job: Job, patience: int) -> None:
    job()


class Chores:
    """Each frame asks again for what it still wants done, and the rest is forgotten."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock, self._late = clock, 0
        self._asked: dict[Hashable, tuple[float, Job]] = {}  # with how pressing it is: at 1 it is overdue
        self._waited: dict[Hashable, int] = {}

    def add(self, key: Hashable, job: Job, patience: int) -> None:
        self._asked[key] = (self._waited.get(key, 0) + 1) / (patience + 1), job

    def do(self, began: float) -> None:
        """The most pressing first."""
        asked, waited, self._asked, self._waited = self._asked, self._waited, {}, {}
        taken = self._clock() - began
        self._late = self._late + 1 if taken > LOST else 0
        spare, overdue = taken * 1.5 if self._late > HOPELESS else SPARE, GRACE if taken > FULL else 1
        for key, (pressure, job) in sorted(asked.items(), key=lambda item: -item[1][0]):
            now = self._clock() - began
            if now < spare or (pressure >= overdue and now < taken + OVERTIME):
                job()
            else:
                self._waited[key] = waited.get(key, 0) + 1
