"""Work that the picture can do without for a frame or two. It is done when a frame ends with time to spare."""

import time
from collections.abc import Callable, Hashable

Job = Callable[[], object]
Later = Callable[[Hashable, Job, int], object]  # with the frames that it can wait

SPARE = 0.008  # seconds into a frame, after which no chore is begun unless it is overdue
LOST = 1 / 60  # a frame that has taken this long is late already


def at_once(key: Hashable, job: Job, patience: int) -> None:
    job()


class Chores:
    """Each frame asks again for what it still wants done, and the rest is forgotten."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock, self._frame = clock, 0
        self._asked: dict[Hashable, tuple[int, Job]] = {}
        self._due: dict[Hashable, int] = {}

    def add(self, key: Hashable, job: Job, patience: int) -> None:
        self._asked[key] = min(self._frame + patience, self._due.get(key, self._frame + patience)), job

    def do(self, began: float) -> None:
        """So that a slow machine still catches up, one that is overdue is always done, and a late frame does more."""
        asked, self._asked, self._due = self._asked, {}, {}
        taken = self._clock() - began
        until, first = began + (taken * 1.5 if taken > LOST else SPARE), True
        for key, (due, job) in sorted(asked.items(), key=lambda item: item[1][0]):
            if self._clock() < until or (first and due <= self._frame):
                job()
            else:
                self._due[key] = due
            first = False
        self._frame += 1
