"""A finished battle, played back through either side's eyes or with nothing hidden."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.rules.definition import SIDES, Side
from defilade.sim.views import View
from defilade.terrain.compiled import Floats
from defilade.ui import words
from defilade.ui.bench.insight import Reenactment
from defilade.ui.bench.plans import Plans
from defilade.ui.field.moment import Moment
from defilade.ui.hud.layout import BOTTOM, ORDERS
from defilade.ui.pen import Pen
from defilade.ui.playback import Playback
from defilade.ui.scenes.viewer import Viewer
from defilade.ui.theme import AMBER, DIM, RULE

if TYPE_CHECKING:
    from defilade.ui.flow import Flow


class Rerun(Viewer):
    heading = "REPLAY"
    exit_label = "Leave"
    panel_width = ORDERS

    def __init__(self, flow: "Flow", replay: Replay) -> None:
        self._flow, self._replay = flow, replay
        self._cursor: tuple[int, Side | None] = (replay.first_tick, None)  # the worker's
        super().__init__(flow.window, Playback(replay.view(*self._cursor), self._advance), "blue")
        self._insight = Reenactment(replay)
        self.dock.panels = [Plans(self._insight, str)]

    def close(self) -> None:
        self._insight.close()
        super().close()

    def seen(self, view: View) -> Floats | None:
        """A replay has no battle to ask, so this is worked out from where the side's men stood."""
        if view.side is None:
            return None
        rules, ground = view.setup.content.rules, view.ground
        seen = np.zeros(ground.shapes.kinds.shape, np.float32)
        clouds = [
            (t.x, t.y, t.radius, t.share * rules.grenades.smoke_density) for t in view.things if t.kind == "smoke"
        ]
        haze = rules.conditions.weather[view.setup.scenario.weather].density * rules.on.conditions
        height = rules.soldiers.height
        men = [man for man in view.soldiers if man.status == "fit"]
        for man in men[:: 1 + len(men) // 40]:
            ground.sweep(
                seen, (man.x, man.y), height[man.stance] - rules.soldiers.eye, height["standing"],
                reach=ground.width + ground.height, opaque=rules.spotting.opaque, peer=rules.spotting.peer, haze=haze,
                smoke=np.array(clouds, np.float64).reshape(-1, 4),
            )  # fmt: skip
        return seen

    def act(self, action: str) -> None:
        if action != "menu":
            super().act(action)
        elif len(self.window.scenes) > 1:
            self.window.pop()
        else:
            self._flow.title()

    def update(self, seconds: float) -> None:
        try:
            super().update(seconds)
        except DefiladeError as error:  # a damaged stretch; the rest may still play
            self.playback.paused = True
            self.window.complain(error)

    def draw_panels(self, pen: Pen, moment: Moment) -> None:
        replay, view = self._replay, moment.view
        x, y, width = pen.width - ORDERS + 4, pen.height - BOTTOM, ORDERS - 16
        pen.text("SEEN BY", x, y + 14, 12, DIM, True)
        for slot, side in enumerate((*SIDES, None)):
            label, box = words.short_army(view.setup, side) if side else "All", (x + slot * 103, y + 25, 100, 32)
            pen.button(
                label, box, partial(self._seek, view.tick, side), on=side == view.side, size=12, name=side or "all"
            )
        length = max(1, replay.last_tick - replay.first_tick)

        def scrub() -> None:
            share = (pen.units(self.hands.mouse)[0] - x) / width
            self._seek(replay.first_tick + round(max(0, min(1, share)) * length), view.side)

        pen.hot("timeline", (x, y + 68, width, 28), scrub)
        pen.fill((x, y + 79, width, 6), RULE)
        pen.fill((x, y + 79, width * (view.tick - replay.first_tick) / length, 6), AMBER)
        pen.button("From the start", (x, y + 108, 130, 32), partial(self._seek, replay.first_tick, view.side), size=12)
        ended = "The end, " * (view.tick >= replay.last_tick)
        time = f"{ended}{words.clock(view.setup, view.tick)} of {words.clock(view.setup, replay.last_tick)}"
        pen.text(time, x + width, y + 124, 13, DIM, align="right")

    def _advance(self) -> View | None:
        tick, side = self._cursor
        return self._view(tick + 1, side) if tick < self._replay.last_tick else None

    def _view(self, tick: int, side: Side | None) -> View:
        view = self._replay.view(tick, side)
        self._cursor = tick, side
        return view

    def _seek(self, tick: int, side: Side | None) -> None:
        try:
            self.playback.jump(partial(self._view, tick, side))
        except DefiladeError as error:
            self.window.complain(error)
            return
        self.jumped()
