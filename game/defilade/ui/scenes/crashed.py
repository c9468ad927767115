"""Tells the player of a crash, and where his battle and the report are."""

from defilade.ui.app.crashes import Crash
from defilade.ui.app.window import Scene
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, PANEL, TEXT
from defilade.ui.scenes.router import Router


class Crashed(Scene):
    """It draws nothing but words, since anything else may be what failed."""

    frame_rate = 20

    def __init__(self, router: Router, crash: Crash) -> None:
        super().__init__(router.window)
        self._router, self.crash = router, crash

    def draw(self, pen: Pen) -> None:
        pen.screen.fill(PANEL)
        x, y = pen.width / 2 - 380, pen.height / 2 - 170
        pen.text("Defilade has met a fault of its own", x, y, 28, TEXT, True)
        y += 50
        for words, colour in ((self.crash.saved, TEXT), (self.crash.reported, DIM), (self.crash.cause, FOE)):
            y = pen.paragraph(words, x, y, 760, 15, colour) + 12
        pen.button("Title", (x, y + 12, 200, 40), self._router.title, on=True, size=15, colour=AMBER)
        pen.button("Quit", (x + 208, y + 12, 140, 40), self.window.quit, size=15)
