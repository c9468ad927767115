"""Takes saved mod, scenario and map files into the battle on screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from defilade.content import tunables
from defilade.content.catalogue import Setup
from defilade.content.problems import Problem
from defilade.content.watching import Broken, Reloaded, Watcher
from defilade.errors import DefiladeError
from defilade.sim.scripts import script_mistakes
from defilade.ui.app.source import Source
from defilade.ui.app.window import Window
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, GOOD, TEXT
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hosting.live import Live
from defilade.ui.hud.dock import Tool
from defilade.ui.hud.layout import TOP

WIDTH = 620
LISTED = 3


class Reloading(Tool):
    def __init__(
        self, window: Window, live: Live, source: Source, restart: Callable[[Setup, dict[str, Any]], None]
    ) -> None:
        """`restart` takes the new setup, and the changes that were made by hand."""
        self._window, self._live, self._restart = window, live, restart
        setup = live.facts.setup
        loaded = setup if source.battle is not None else setup.content
        self._watch = partial(Watcher, loaded, source.mods, source.settings, source.battle, [script_mistakes])
        self._watcher: Watcher | None = None  # it begins by reading everything again, so not behind the loading screen
        self._files = setup.content  # as they were when last taken into the battle
        self.watching = False
        self.problems: tuple[Problem, ...] = ()
        self.offer: tuple[str, Setup] | None = None  # why, and what to restart with

    def press(self, action: str) -> bool:
        if action == "restart" and self.offer:
            self._accept()
        return action == "restart"

    def update(self, seconds: float) -> None:
        self._watcher = self._watcher or self._watch()
        if not self._watcher.ready.is_set():
            return
        news, first, self.watching = self._watcher.poll(), not self.watching, True
        if isinstance(news, Broken):
            self.problems = news.problems
        elif news and first:  # a save or an outfitted force may differ from the files, and nobody has just saved one
            self._files = news.content
        elif news:
            self._take(news)
        if failure := self._watcher.failure:
            self._watcher.failure = None
            self._window.notify(failure, AMBER)

    def draw(self, pen: Pen, frame: FrameState) -> None:
        right = frame.camera.area.right / pen.scale
        width = min(WIDTH, right - 24)
        x, y = (right - width) / 2, TOP + 132
        if self.problems:
            self._draw_problems(pen, x, y, width)
        elif self.offer:
            lines = pen.wrap(self.offer[0], 13, width - 28)[:4]
            box = x, y, width, 58 + 19 * len(lines)
            pen.box(box, edge=AMBER)
            pen.hot("reloaded", box)
            for row, line in enumerate(lines):
                pen.text(line, x + 14, y + 20 + 19 * row, 13, AMBER)
            label, y = "Restart on the same seed", y + box[3] - 38
            wide = keyed_width(pen, "restart", label)
            keyed(pen, "restart", label, (x + 14, y, wide, 28), self._accept)
            pen.button("Not now", (x + 20 + wide, y, 80, 28), self._dismiss, size=12)

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()

    def _take(self, news: Reloaded) -> None:
        settings, self.problems = tunables.difference(self._files, news.content), ()
        why = {"map": "The map has changed.", "forces": "The scenario or its forces have changed."}.get(news.change)
        if settings and not why:
            try:
                self._live.reload(settings)
            except DefiladeError as error:
                why = str(error)
            else:
                self._files = news.content
                listed = [tunables.brief(key, value) for key, value in settings.items()]
                more = f" and {len(listed) - LISTED} more" * (len(listed) > LISTED)
                self._window.notify(f"Reloaded: {', '.join(listed[:LISTED])}{more}", GOOD)
        elif not why:
            self._window.notify("Reloaded.", GOOD)
        if news.setup and (why := why or (self.offer and self.offer[0])):
            self.offer = why, news.setup
        elif why:
            self._window.notify(f"{why} It takes effect in a new battle.", AMBER)

    def _accept(self) -> None:
        assert self.offer
        self._restart(self.offer[1], self._live.changed)

    def _dismiss(self) -> None:
        if self.problems:
            self.problems = ()
        else:
            self.offer = None

    def _draw_problems(self, pen: Pen, x: float, y: float, width: float) -> None:
        lines = []
        for problem in self.problems[:LISTED]:
            place = problem.file + f", line {problem.line}" * bool(problem.line)
            while pen.measure(place, 13, True) > width - 28:  # the end of a path says most
                place = "…" + place[4:]
            lines += [(place, AMBER), *((line, TEXT) for line in pen.wrap(problem.message, 13, width - 28)[:3])]
        if len(self.problems) > LISTED:
            lines.append((f"And {len(self.problems) - LISTED} more. `defilade check` lists them all.", DIM))
        box = x, y, width, 50 + 19 * len(lines)
        pen.box(box, edge=FOE)
        pen.hot("reloaded", box)
        heading = ("Not reloaded.", 14, FOE, True), ("The battle keeps the last good content.", 13, DIM, False)
        pen.phrase(x + 14, y + 21, *heading, width=width - 90)
        pen.button("Hide", (x + width - 62, y + 9, 52, 24), self._dismiss, size=12)
        for row, (line, colour) in enumerate(lines):
            pen.text(line, x + 14, y + 48 + 19 * row, 13, colour, colour == AMBER)
