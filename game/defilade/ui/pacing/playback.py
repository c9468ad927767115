"""Turns a source of views, stepped in a worker, into smooth time."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from defilade.sim.interface.views import View
from defilade.ui.pacing.priority import lull

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
LEAD = 0.1  # seconds before it is needed that a tick is begun
EARLY = 0.05  # seconds before it is needed that it should be done, so that an idle task can get ready for it
RESERVE = 3  # ticks, at the most, that a slow battle is run further ahead
EASING = 0.05  # ticks a second by which that reserve shrinks again, since it delays orders

T = TypeVar("T")


class Playback:
    """Whatever touches the source runs on one worker, in the order that it was asked for."""

    def __init__(self, first: View, advance: Callable[[], View | None]) -> None:
        """`advance` gives the next tick's view, or None at the end."""
        self.before = self.view = first  # the screen shows a moment between these two
        self.now = float(first.tick)
        self.speed = 1.0
        self.paused = False
        self.ended = False  # the source has no more
        self._advance = advance
        self._reserve = 0.0
        self._ahead: deque[View] = deque()
        self._steps: deque[Future[View | None]] = deque()
        self._worker = ThreadPoolExecutor(1, "battle")

    @property
    def blend(self) -> float:
        return min(1.0, 1 - (self.view.tick - self.now))

    @property
    def coming(self) -> View | None:
        """The next view, if it is ready."""
        return self._ahead[0] if self._ahead else None

    @property
    def settled(self) -> bool:
        """The screen has caught up with the source."""
        return not self._steps and not self._ahead and self.now >= self.view.tick

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self._worker.submit(job)

    def call(self, job: Callable[[], T]) -> T:
        with lull():
            return self.submit(job).result()

    def revise(self, look: Callable[[], View]) -> None:
        """Something changed between ticks, such as an order: look at the latest tick again."""
        view = self.call(look)
        self._collect()
        if self._ahead:
            self._ahead[-1] = view
        else:
            self.view = view

    def jump(self, seek: Callable[[], View]) -> None:
        self.before = self.view = self.call(seek)
        self._steps.clear()
        self._ahead.clear()
        self.now, self.ended = float(self.view.tick), False

    def step(self) -> None:
        self.paused = True
        if not self.ended:
            self._steps.append(self.submit(self._advance))

    def shift(self, gears: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + gears))]

    def update(self, seconds: float) -> list[View]:
        """The views that came on screen. A pause plays out the ticks that are already simulated."""
        self._collect()
        rate = self.speed / self.view.setup.content.rules.time.tick
        head, goal = (self._ahead[-1] if self._ahead else self.view).tick, self.now + seconds * rate
        if self._steps and (late := goal + EARLY * rate - head) > 0 and not self.paused:
            self._reserve = min(RESERVE, self._reserve + min(late, seconds * rate))
        self._reserve = max(0.0, self._reserve - EASING * seconds)
        if not self.paused and not self.ended and not self._steps:
            lead = max(LEAD, seconds * 1.2) * rate  # enough for the next frame, however slow
            needed = math.ceil(goal + lead + self._reserve)
            self._steps.extend(self.submit(self._advance) for _ in range(needed - head))
        self.now = min(goal, head)
        shown = []
        while self.now > self.view.tick:
            self.before, self.view = self.view, self._ahead.popleft()
            shown.append(self.view)
        return shown

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _collect(self) -> None:
        while self._steps and self._steps[0].done():
            if view := self._steps.popleft().result():
                self._ahead.append(view)
            else:
                self.ended = True
