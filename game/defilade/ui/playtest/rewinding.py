"""Going back in a battle, to try the same moment again under the rules as they are now."""

from functools import partial

from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.records.timeline import Mark
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, RULE
from defilade.ui.draw.widgets import Chip, chips, keyed, keyed_width
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hosting.live import Live
from defilade.ui.hud.dock import Tool
from defilade.ui.input import keys
from defilade.ui.pacing.background_query import BackgroundQuery
from defilade.ui.playtest import timeline
from defilade.ui.playtest.waiting import Waiting
from defilade.ui.viewer import Viewer

HEIGHT = 88
STEP = 10.0  # seconds
RUN_UP = 5.0  # seconds before a marked event that going back to it starts
MARKED_EVERY = 20  # ticks


class Rewinding(Tool):
    def __init__(self, scene: Viewer, live: Live) -> None:
        self._scene, self._live = scene, live
        self.last_tick: int | None = None  # the tick that it last went back to
        self._timeline = timeline.Timeline(scene.input_state, self.go, self._visit)
        self._past: BackgroundQuery[tuple[int, tuple[Mark, ...]]] = BackgroundQuery(live, 2.0)

    def press(self, action: str) -> bool:
        """A stray key must not cost a player his battle, so the first time needs the panel."""
        if action == "rewind" and self.last_tick is None and not self._scene.dock.open:
            self._scene.window.notify(f"To rewind, open the rules panel with {keys.label('rules')}.")
        elif action == "rewind":
            self.again()
        return action == "rewind"

    def update(self, seconds: float) -> None:
        self._timeline.update()

    def again(self) -> None:
        if self.last_tick is None:
            self._back(STEP)
        else:
            self.go(self.last_tick)

    def go(self, tick: int) -> None:
        window, self._scene.playback.paused = self._scene.window, True
        window.push(Waiting(window, "Rewinding…", self._live.submit(partial(self._live.rewind, tick)), self._arrive))

    def _arrive(self) -> None:
        self._live.rewound()
        scene, kept = self._scene, len(self._live.changed)
        view = scene.playback.view
        self.last_tick = view.tick
        self._past.forget()
        scene.jumped()
        changes = f", with {kept} change{'s' * (kept > 1)} kept" * bool(kept)
        scene.window.notify(f"Back at {words.clock(view.setup, view.tick)}{changes}.", AMBER)

    def draw_controls(self, pen: Pen, frame: FrameState, x: float, y: float, width: float) -> None:
        view = frame.view
        version = view.tick // MARKED_EVERY, self._live.revision
        first, marks = self._past.ask(None, version, partial(self._live.ask, _past)) or (0, ())
        known = [mark for mark in marks if mark.tick <= view.tick and (not view.side or mark.side in (None, view.side))]
        pen.fill((x, y + 2, width, 1), RULE)
        pen.phrase(x, y + 15, ("REWIND", 11, AMBER, True), ("Changes to the rules are kept.", 12, DIM, False))
        self._timeline.draw(pen, frame, known, (first, view.tick), (x + 6, y + 23, width - 12))
        label = (
            f"Back {STEP:g} s" if self.last_tick is None else f"Again from {words.clock(view.setup, self.last_tick)}"
        )
        wide = keyed_width(pen, "rewind", label)
        keyed(pen, "rewind", label, (x, y + 63, wide, 24), self.again)
        steps = (
            (3 * STEP,) if self.last_tick is None else (STEP, 3 * STEP)
        )  # at first, the key's own button takes a step
        row = [Chip(f"−{seconds:g} s", partial(self._back, seconds)) for seconds in steps]
        chips(pen, [*row, Chip("To the start", partial(self.go, 0))], x + wide + 3, y + 63, width - wide, pad=10)

    def _back(self, seconds: float) -> None:
        view = self._scene.playback.view
        self.go(view.tick - view.setup.content.rules.ticks(seconds))

    def _visit(self, mark: Mark) -> None:
        self.go(mark.tick - self._scene.playback.view.setup.content.rules.ticks(RUN_UP) * (mark.kind != "rules"))


def _past(match: Match) -> tuple[int, tuple[Mark, ...]]:
    try:
        replay = match.replay()
        return replay.first_tick, replay.marks
    except DefiladeError:  # going back will say why
        return 0, ()
