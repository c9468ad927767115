"""The scene of the README's pictures: the real game, with `hamlet` begun at the stream.

One team fires from the dike while the other smokes the bridge and runs for it. The dice do the rest.
"""

import os
import time
from collections.abc import Iterator

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import Point
from defilade.sim.interface import orders
from defilade.sim.interface.views import View
from defilade.ui.app.window import Window
from defilade.ui.draw.pen import Pen
from defilade.ui.routing import SceneRouter
from tools.benchmarks.played import Led, Played

CENTRE, ZOOM = (162.0, 110.0), 16
POSTS = {"blue": [(125.5, 107), (127, 115), (126.5, 123), (126.5, 132), (133, 94), (126, 92), (119, 91), (112, 89)]}
POSTS["red"] = [(163.5, 103), (163.5, 115), (187.5, 131), (171, 109), (179, 124.5)]
SMOKE = (158.0, 96.0), (158.0, 86.0)
FAR_BANK = (156, 88), (157, 95), (160, 91), (155, 99)
OPEN_FIRE, THROW, CROSS = 84, 24, 88  # ticks
SETTINGS = {
    "units.us-gun-team.men": ["us-sergeant", "us-gunner", "us-sniper", "us-rifleman"],
    "units.us-rifle-team.men": ["us-corporal", "us-rifleman", "us-rifleman", "us-medic"],
    "scenarios.hamlet.wind": [0.15, -0.3],
    "scenarios.hamlet.blue.units": [
        {"unit": "us-gun-team", "name": "Alpha", "at": [125, 119]},
        {"unit": "us-rifle-team", "name": "Bravo", "at": [126, 91]},
    ],
    "scenarios.hamlet.red.units": [
        {"unit": role, "at": list(post)}
        for role, post in zip(
            ("vc-rifleman", "vc-guerrilla", "vc-gunner", "vc-rifleman", "vc-guerrilla"), POSTS["red"], strict=True
        )
    ],
}


class Plan:
    def orders(self, view: View) -> Iterator[orders.Order]:
        assert view.side
        ids = tuple(man.id for man in view.soldiers)
        if view.tick == 0:
            yield orders.StandingOrders(men=ids, fire="hold")
            for id_, post in zip(ids, POSTS[view.side], strict=True):
                facing = (170, 112) if view.side == "blue" else (126, 116)
                yield orders.Move(men=(id_,), to=post, pace="run", exact=True, facing=facing)
        elif view.tick == OPEN_FIRE:
            yield orders.StandingOrders(men=ids, fire="free")
            if view.side == "red":
                yield orders.Suppress(men=ids[1:3], at=(127, 126))
        elif view.side == "blue" and view.tick == THROW:
            yield from (orders.Throw(men=ids[4:5], explosive="smoke", at=at, queue=True) for at in SMOKE)
        elif view.side == "blue" and view.tick == CROSS:
            for id_, spot in zip(ids[4:], FAR_BANK, strict=True):
                yield orders.Move(men=(id_,), to=spot, pace="run", via=((144, 95), (154, 95)), exact=True)


def load() -> Setup:
    return load_setup("hamlet", load_content((), SETTINGS))


def start(setup: Setup, seed: int) -> Match:
    return Led.start(setup, seed, {"blue": Plan(), "red": Plan()})


class Stage:
    """A window on the battle, through blue's eyes."""

    def __init__(self, setup: Setup, seed: int, size: tuple[int, int]) -> None:
        self.match = start(setup, seed)
        self.window, self.screen = Window(size), pygame.Surface(size)
        self.battle = Played(SceneRouter(self.window), self.match)
        self.battle.playback.paused = False
        self.battle.camera.look(CENTRE, ZOOM)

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
