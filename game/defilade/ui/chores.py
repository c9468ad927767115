"""Work that the picture can do without for a frame or two. It is done when a frame ends with time to spare."""

import time
from collections.abc import Callable, Hashable

Job = Callable[[], object]
Later = Callable[[Hashable, Job, int], object]  # with the frames that it can wait

SPARE = 0.008  # seconds into a frame, after which no chore is begun unless it is overdue
FULL, GRACE = 0.011, 10  # after so many seconds, it has to be overdue by so many frames
LOST, HOPELESS = 1 / 60, 3  # when frames take so long so many times running, chores get half as long again


def at_once(key: Hashable, job: Job, patience: int) -> None:
    job()


class Chores:
    """Each frame asks again for what it still wants done, and the rest is forgotten."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock, self._frame, self._late = clock, 0, 0
        self._asked: dict[Hashable, tuple[int, Job]] = {}
        self._due: dict[Hashable, int] = {}

    def add(self, key: Hashable, job: Job, patience: int) -> None:
        self._asked[key] = min(self._frame + patience, self._due.get(key, self._frame + patience)), job

    def do(self, began: float) -> None:
        """A machine on which every frame is full must still catch up, so there one is done once it is overdue."""
        asked, self._asked, self._due = self._asked, {}, {}
        taken = self._clock() - began
        self._late = self._late + 1 if taken > LOST else 0
        until, first = began + (taken * 1.5 if self._late > HOPELESS else SPARE), True
        grace = GRACE if taken > FULL else 0
        for key, (due, job) in sorted(asked.items(), key=lambda item: item[1][0]):
            if self._clock() < until or (first and due + grace <= self._frame):
                job()
            else:
                self._due[key] = due
            first = False
        self._frame += 1
