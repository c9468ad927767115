"""Shows progress while a battle or a replay is read, the rules are compiled and the ground is painted."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from defilade.errors import DefiladeError
from defilade.ui.app.window import Scene, Window
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, PANEL, RULE, TEXT
from defilade.ui.input import keys
from defilade.ui.pacing import jobs, warming
from defilade.ui.pacing.idle_tasks import Job, at_once
from defilade.ui.viewer import Viewer

T = TypeVar("T")

PATIENCE = 20  # seconds of painting, after which the rest is done in play
IDLE = 100  # frames. An idle task that can wait so long is left for the battle's spare time
COMPILING = 0.9  # of the bar, on a first start
TIPS = (
    "Grass and bamboo hide a man, but stop nothing. Dikes, walls and trenches stop bullets, from one side.",
    "A pinned man seldom fires back. Suppress with one team, and move with the other.",
    "Hold {view-from} to see what can be seen from the place under the mouse.",
    "{pause} pauses the battle, and orders work while it is paused.",
    "Point at an enemy to see the odds of the shot, term by term.",
)


class Loading(Scene, Generic[T]):
    frame_rate = 20  # which leaves the processor to the work

    def __init__(
        self, window: Window, read: Callable[[], T], show: Callable[[T], Viewer], *, alone: bool = False
    ) -> None:
        """With `alone`, the new scene replaces all others. An error goes to the scene beneath, or else is raised."""
        super().__init__(window)
        self._show, self._alone = show, alone
        self.stage, self.progress = "Mustering", 0.0
        self._seconds = self._painting = 0.0
        self._compiled = 0.0  # the part of the bar that was the compiler's
        self._viewer: Viewer | None = None
        self._fresh = True  # building the viewer and first drawing it are both slow, so they get a frame each
        self._loaded = jobs.start("loading", lambda: _read_and_warm(read))

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._viewer:
            self._painting, self._fresh = self._painting + seconds, False
            terrain = self._viewer.field.terrain
            self.progress = max(self.progress, self._compiled + (1 - self._compiled) * terrain.readiness)
            if terrain.readiness == 1 or self._painting > PATIENCE:
                viewer, self._viewer = self._viewer, None
                self.window.pop()
                (self.window.show if self._alone else self.window.push)(viewer)
        elif self._loaded.done():
            try:
                self._viewer, self.stage = self._show(self._loaded.result()), "Painting the ground"
            except DefiladeError as error:
                self.window.pop()
                if not self.window.scenes:
                    raise
                self.window.complain(error)
        elif (kernels := warming.progress()).compiling:
            self.stage, self._compiled = "Compiling sight, bullets and routes", COMPILING * kernels.share
            self.progress = self._compiled

    def draw(self, pen: Pen) -> None:
        if self._viewer and not self._fresh:  # unseen, so that it asks the image cache for all that it needs
            self._viewer.draw(Pen(pen.screen, ui_scale=pen.ui_scale, later=_unless_idle))
        pen.screen.fill(PANEL)
        x, y = pen.width / 2, pen.height / 2
        pen.text("D E F I L A D E", x, y - 70, 44, TEXT, True, "centre")
        pen.fill((x - 220, y - 6, 440, 4), RULE)
        pen.fill((x - 220, y - 6, 440 * self.progress, 4), AMBER)
        pen.text(self.stage, x - 220, y + 18, 14, TEXT)
        pen.text(f"{self.progress:.0%}", x + 220, y + 18, 13, DIM, align="right")
        if self._compiled:
            pen.text(
                "The first start compiles the game for this computer. Later ones are quick.", x - 220, y + 42, 12, DIM
            )
        tip = TIPS[int(self._seconds / 7) % len(TIPS)].format_map({name: keys.label(name) for name in keys.DEFAULTS})
        pen.text(tip, x, pen.height - 70, 15, DIM, align="centre")

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()


def _unless_idle(key: Hashable, job: Job, patience: int) -> None:
    if patience < IDLE:
        at_once(key, job, patience)


def _read_and_warm(read: Callable[[], T]) -> T:
    loaded = read()
    warming.warm()
    return loaded
