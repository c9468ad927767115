"""A finished battle, played back through either side's eyes or with nothing hidden."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from defilade.ai.levels import default_level
from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.jit import Floats
from defilade.records.replay import Replay
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.sim.fog import seen_by
from defilade.sim.interface.views import View
from defilade.ui.draw import words
from defilade.ui.draw.theme import AMBER
from defilade.ui.hud.layout import ORDERS
from defilade.ui.pacing.playback import Playback
from defilade.ui.playtest.insight import Resimulation
from defilade.ui.playtest.inspector import Inspector
from defilade.ui.playtest.plans import Plans
from defilade.ui.playtest.transport import FOOTER, Transport
from defilade.ui.scenes.router import Router
from defilade.ui.viewer import Viewer


def read_replay(path: Path) -> tuple[Replay, Side]:
    """With the side that the player led, if he led one."""
    replay = Replay.open(path)
    with replay.archive.reading():
        seated = replay.checkpoint(0).commanders
    return replay, next((side for side in SIDES if seated[side].kind == "player"), "blue")


class ReplayScene(Viewer):
    heading = "REPLAY"
    exit_label = "Leave"
    panel_width = ORDERS
    footer = FOOTER

    def __init__(self, router: Router, replay: Replay, tick: int | None = None, friend: Side = "blue") -> None:
        """`friend` has the cards and the blue bases while nothing is hidden."""
        self._router, self._replay = router, replay
        self._cursor: tuple[int, Side | None] = (replay.within(tick or 0), None)  # the worker's
        super().__init__(router.window, Playback(replay.view(*self._cursor), self._advance), friend)
        self._insight = Resimulation(replay)
        self.dock.panels = [Plans(self._insight, str), Inspector(self._insight, str, self._insight.reach_back)]
        self.dock.tools = [Transport(self, replay, self._seek, self.take_command)]

    def close(self) -> None:
        self._insight.close()
        super().close()

    def seen(self, view: View) -> Floats | None:
        """A replay has no battle to ask, so this is worked out from where the side's men stood."""
        if view.side is None:
            return None
        rules = view.setup.content.rules
        clouds = [
            (t.x, t.y, t.radius, t.share * rules.grenades.smoke_density) for t in view.things if t.kind == "smoke"
        ]
        haze = rules.conditions.weather[view.setup.scenario.weather if rules.on.conditions else "clear"].density
        men = [((man.x, man.y), rules.soldiers.height[man.stance]) for man in view.soldiers if man.status == "fit"]
        return seen_by(men, view.ground, rules, haze, np.array(clouds, np.float64).reshape(-1, 4))

    def act(self, action: str) -> None:
        if action != "menu":
            super().act(action)
        elif len(self.window.scenes) > 1:
            self.window.pop()
        else:
            self._router.title()

    def update(self, seconds: float) -> None:
        try:
            super().update(seconds)
        except DefiladeError as error:  # a damaged stretch; the rest may still play
            self.playback.paused = True
            self.window.complain(error)

    def take_command(self, side: Side) -> None:
        """The other side keeps its AI. If it had none, it gets the scenario's."""
        replay, view, router, other = self._replay, self.playback.view, self._router, enemy_of(side)
        if view.result:
            self.window.notify("The battle is over here. Go back a little, and take command there.")
            return

        def resume() -> Match:
            with replay.archive.reading():
                seated = replay.checkpoint(replay.reel_at(view.tick)).commanders[other]
            level = seated.name if seated.kind == "ai" else default_level(view.setup, other)
            match = Match.from_replay(replay, view.tick, {side: None, other: level})
            if match.tick != view.tick:
                time = words.clock(view.setup, match.tick)
                self.window.notify(f"This release fights the battle differently, so it resumes at {time}.", AMBER)
            return match

        self.playback.paused, router.source = True, replace(router.source, battle=None)
        router.fight(resume)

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
