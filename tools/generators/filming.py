"""The battle in the README's pictures: `hamlet` as it ships, with the `regular` AI leading both sides."""

import os
import time
from collections.abc import Iterator
from typing import NamedTuple

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES, Point
from defilade.sim.interface.events import Fired
from defilade.sim.interface.views import View
from defilade.ui.app.window import Window
from defilade.ui.draw.pen import Pen
from defilade.ui.routing import SceneRouter
from tools.benchmarks.played import Led, Played

SEEDS = range(6)
LONGEST = 1200  # ticks of each battle that are searched
REACH = (80, 36)  # metres from the middle of the screen that show at the opening zoom, clear of the panels


class Moment(NamedTuple):
    liveliness: float
    seed: int
    tick: int
    centre: Point


def start(seed: int) -> Match:
    return Led.start(load_setup("hamlet", load_content()), seed, dict.fromkeys(SIDES, "regular"))


def moments(seed: int) -> Iterator[Moment]:
    """One for each tick."""
    match = start(seed)
    while match.tick < LONGEST and not match.result:
        match.step()
        liveliness, centre = _judge(match.view("blue"))
        yield Moment(liveliness, seed, match.tick, centre)


def _judge(view: View) -> tuple[float, Point]:
    """How much of a firefight one screen can show, and the middle of that screen."""
    own = [(man.x, man.y) for man in view.soldiers if man.status == "fit"]
    foes = [(foe.x, foe.y) for foe in view.contacts if foe.state == "spotted" and foe.status == "fit"]
    if not (own and foes):
        return 0, (0, 0)
    x, y = ((min(values) + max(values)) / 2 for values in zip(*own, *foes, strict=True))
    friends, enemies = (sum(abs(a - x) < REACH[0] and abs(b - y) < REACH[1] for a, b in men) for men in (own, foes))
    firing = {event.shooter for event in view.events if isinstance(event, Fired)}
    return friends + 2 * min(4, enemies) + min(4, len(firing)), (x, y)


class Filming:
    """A window on the battle, through blue's eyes and at the zoom that it opens with."""

    def __init__(self, moment: Moment, size: tuple[int, int]) -> None:
        self.match = start(moment.seed)
        self.window, self.screen = Window(size), pygame.Surface(size)
        self.battle = Played(SceneRouter(self.window), self.match)
        self.battle.playback.paused = False
        self.battle.camera.look(moment.centre)

    def play_to(self, frame: float) -> None:
        """In ticks."""
        playback, tick = self.battle.playback, self.match.setup.content.rules.time.tick
        while playback.now < frame - 0.01 and not playback.ended:
            self.battle.update(min(1, frame - playback.now) * tick)
            playback.call(lambda: None)

    def photograph(self, mouse: Point = (-1.0, -1.0), frames: int = 8) -> pygame.Surface:
        """Time stands still until all is painted, lit and answered, for this many frames running."""
        battle, image_cache, calm = self.battle, self.window.image_cache, 0
        while calm < frames:
            battle.field.openings.age(1)
            battle.draw(Pen(self.screen, mouse))
            image_cache.end_frame()
            battle.playback.call(lambda: None)
            calm = calm + 1 if battle.field.terrain.readiness == 1 and not image_cache.urgent else 0
            time.sleep(0 if calm >= frames else 0.05)
        return self.screen

    def close(self) -> None:
        self.battle.close()
        self.window.close()
