"""A replay's controls: its timeline, the steps along it, whose eyes it is seen through, and taking command."""

from collections.abc import Callable
from functools import partial

from defilade.records.replay import Replay
from defilade.records.timeline import Mark
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.views import View
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import DIM, PANEL, RULE, TEXT
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.dock import Tool
from defilade.ui.hud.layout import BOTTOM, ORDERS
from defilade.ui.input import keys
from defilade.ui.input.commands import after
from defilade.ui.playtest.timeline import Timeline, draw_legend
from defilade.ui.viewer import Viewer

FOOTER = 72
SKIP = 10.0  # seconds
RUN_UP = 2.0  # seconds before a marked event that a visit to it starts
EYES: tuple[Side | None, ...] = (*SIDES, None)
STEPS = {
    "previous-mark": "Event before", "skip-back": "−10 s", "step-back": "−1 tick",
    "step": "+1 tick", "skip-on": "+10 s", "next-mark": "Next event",
}  # fmt: skip


class Transport(Tool):
    def __init__(
        self, scene: Viewer, replay: Replay, seek: Callable[[int, Side | None], None], command: Callable[[Side], None]
    ) -> None:
        self._scene, self._replay, self._seek, self._command = scene, replay, seek, command
        self._marks = replay.marks
        self._timeline = Timeline(scene.input_state, self._go, self._visit)

    @property
    def _view(self) -> View:
        return self._scene.playback.view

    def press(self, action: str) -> bool:
        view = self._view
        if action == "eyes":
            self._seek(view.tick, after(EYES, view.side))
        elif action == "begin":
            self._command(self._own_side())
        elif action == "step-back":
            self._scene.playback.paused = True
            self._go(view.tick - 1)
        elif action in ("skip-back", "skip-on"):
            self._go(view.tick + view.setup.content.rules.ticks(SKIP) * (1 if action == "skip-on" else -1))
        elif action not in ("previous-mark", "next-mark"):
            return False
        elif mark := self._neighbour(action):
            self._visit(mark)
        return True

    def update(self, seconds: float) -> None:
        self._timeline.update()

    def draw(self, pen: Pen, frame: FrameState) -> None:
        replay, view, top = self._replay, frame.view, pen.height - BOTTOM - FOOTER
        pen.fill((0, top, pen.width, FOOTER), PANEL)
        pen.fill((0, top, pen.width, 1), RULE)
        pen.hot("dock", (0, top, pen.width, FOOTER))
        self._timeline.draw(
            pen, frame, self._marks, (replay.first_tick, replay.last_tick), (18, top + 4, pen.width - 36)
        )
        y = top + 42
        pen.button("From the start", (10, y, 104, 25), partial(self._go, replay.first_tick), size=12)
        x = 118.0
        for action, label in STEPS.items():
            able = not action.endswith("mark") or self._neighbour(action)
            width = keyed_width(pen, action, label)
            keyed(pen, action, label, (x, y, width, 25), partial(self._scene.press, action) if able else None)
            x += width + 4
        ended = "The end, " * (view.tick >= replay.last_tick)
        time = f"{ended}{words.clock(view.setup, view.tick)} of {words.clock(view.setup, replay.last_tick)}"
        draw_legend(pen, x + 12, y + 13, pen.text(time, pen.width - 12, y + 13, 13, TEXT, align="right") - 8)
        self._draw_sides(pen, view)

    def _draw_sides(self, pen: Pen, view: View) -> None:
        x, y = pen.width - ORDERS + 4, pen.height - BOTTOM
        pen.fill((x, y + 4, ORDERS, BOTTOM), PANEL)
        pen.text("SEEN BY", x, y + 14, 12, DIM, True)
        pen.text(f"Key {keys.label('eyes')} changes it", x + 306, y + 14, 12, DIM, align="right")
        for slot, side in enumerate(EYES):
            label, box = words.short_army(view.setup, side) if side else "All", (x + slot * 103, y + 25, 100, 32)
            pen.button(
                label, box, partial(self._seek, view.tick, side), on=side == view.side, size=12, name=side or "all"
            )
        pen.text("TAKE COMMAND HERE, AND PLAY ON", x, y + 84, 12, DIM, True)
        for slot, side in enumerate(SIDES):
            label, box = f"As {words.short_army(view.setup, side)}", (x + slot * 155, y + 96, 151, 36)
            take = None if view.result else partial(self._command, side)
            if side == self._own_side():
                keyed(pen, "begin", label, box, take, name=f"command {side}")
            else:
                pen.button(label, box, take, size=12, name=f"command {side}")

    def _own_side(self) -> Side:
        return self._view.side or self._scene.friend

    def _go(self, tick: int) -> None:
        self._seek(self._replay.within(tick), self._view.side)

    def _start_of(self, mark: Mark) -> int:
        """Paused, it stops on the event itself, where the inspector has its rolls."""
        run_up = 0 if self._scene.playback.paused else self._view.setup.content.rules.ticks(RUN_UP)
        return self._replay.within(mark.tick - run_up)

    def _neighbour(self, action: str) -> Mark | None:
        if action == "next-mark":
            return next((mark for mark in self._marks if self._start_of(mark) > self._view.tick), None)
        return next((mark for mark in reversed(self._marks) if mark.tick < self._view.tick), None)

    def _visit(self, mark: Mark) -> None:
        scene = self._scene
        self._go(self._start_of(mark))
        if mark.at:
            scene.camera.look(mark.at)
        if any(man.id == mark.man for man in self._view.soldiers) and mark.man is not None:
            scene.selection.choose([mark.man])
        scene.window.notify(f"{words.clock(self._view.setup, mark.tick)}  {mark.text}")
