"""Holds the screen, and keeps it drawn, while the worker does something long."""

from collections.abc import Callable
from concurrent.futures import Future

from defilade.errors import DefiladeError
from defilade.ui.app.window import Scene, Window
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER


class Waiting(Scene):
    overlay = True
    frame_rate = 20  # which leaves the processor to the work

    def __init__(self, window: Window, words: str, work: Future[None], then: Callable[[], None]) -> None:
        super().__init__(window)
        self._words, self._work, self._then = words, work, then

    def update(self, seconds: float) -> None:
        if not self._work.done():
            return
        self.window.pop()
        try:
            self._work.result()
        except DefiladeError as error:
            self.window.complain(error)
        else:
            self._then()

    def draw(self, pen: Pen) -> None:
        pen.box((pen.width / 2 - 110, pen.height * 0.4 - 24, 220, 48), edge=AMBER)
        pen.text(self._words, pen.width / 2, pen.height * 0.4, 16, AMBER, True, "centre")
