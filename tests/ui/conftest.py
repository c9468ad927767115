"""A small, harmless battle on open ground, so that these tests hold however the rules and the AI are tuned."""

import os
import shutil
import subprocess
import time
from dataclasses import replace

import pygame
import pytest

from defilade import folders
from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.ui.app.window import Window
from defilade.ui.routing import SceneRouter
from defilade.ui.scenes.battle import Battle

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="48" height="32" tilewidth="32" tileheight="32">
 <layer id="1" name="terrain" width="48" height="32"><data encoding="csv">{cells}</data></layer>
 <objectgroup id="2" name="fight">
  <object id="1" name="Flag" type="objective" x="256" y="640" width="256" height="256"/>
 </objectgroup>
</map>
"""
SCENARIO = """
[rules]
modules = { suppression = false, command = false, melee = false, fatigue = false }
check = { outstanding = 1000 }
bodies = { stamina = { extra = "1000" } }
winning = { hold = 2 }
will = { base = 100, loss = 0, wound = 0 }
subduing = { presence = 0 }
wounds = { crippling = 1000 }

[roles.sentry]
extends = "vc-rifleman"
skills = { fieldcraft = "unskilled" }

[roles.pioneer]
extends = "us-corporal"
radio = true
explosives = { frag = 2, smoke = 2, flare = 2, claymore = 1, stakes = 1 }

[units.patrol]
name = "Patrol"
men = ["pioneer", "us-rifleman", "us-rifleman"]

[scenarios.range]
name = "The range"
map = "range.tmx"
defender = "red"

[scenarios.range.blue]
faction = "us"
mission = "Take the flag"
mortars = 1
units = [{ unit = "patrol", at = [24, 20], facing = [44, 20] }, { unit = "patrol", at = [10, 24], facing = [44, 20] }]

[scenarios.range.red]
faction = "vc"
units = [{ unit = "sentry", name = "Sentry", at = [42, 20], facing = [24, 20] }]
script = [
    { order = { kind = "standing", unit = "Sentry", fire = "hold" } },
    { order = { kind = "halt", unit = "Sentry" } },
    { order = { kind = "stance", unit = "Sentry", stance = "standing" } },
]
"""


@pytest.fixture(scope="session")
def range_mod(tmp_path_factory):
    folder = tmp_path_factory.mktemp("range")
    (folder / "mod.toml").write_text('name = "Range"\nversion = "1"\nformat = 1\n')
    (folder / "range.toml").write_text(SCENARIO)
    (folder / "range.tmx").write_text(MAP.format(cells=",".join("0" * (48 * 32))))
    return folder


class Game:
    """The whole window on SDL's dummy driver, worked by the events that a mouse and a keyboard send."""

    def __init__(self, mod):
        self.mod, self.window = mod, Window((1280, 720))
        self.router = SceneRouter(self.window, load_content([mod]))

    @property
    def scene(self):
        return self.window.scenes[-1]

    @property
    def view(self):
        return self.scene.playback.view

    def fight(self, settings=None, *, side="blue", ticks=0, soldiers=None):
        setup = load_setup("range", load_content([self.mod], settings))
        match = Match.start(setup, 1, {side: None} if side else {}, soldiers=soldiers, record=True)
        for _ in range(ticks):
            match.step()
        self.window.show(Battle(self.router, match))
        self.frame()
        return match

    def frame(self, seconds=0.0):
        self.window.frame(seconds)

    def show(self, **changes):
        """Puts on screen what would be slow or chancy to bring about. Nobody is in mid-stride."""
        playback = self.scene.playback
        playback.before = playback.view = replace(self.view, **changes)
        self.scene.notice(self.view)
        self.frame()

    def until(self, condition, seconds=0.1):
        deadline = time.monotonic() + 300  # a first run compiles the kernels
        while not condition():
            assert time.monotonic() < deadline
            assert self.window.scenes, "the window has closed"
            self.frame(seconds)
            time.sleep(0.01)

    def send(self, kind, **details):
        self.window.handle(pygame.Event(kind, **details))

    def key(self, chord, *, hold=False):
        prefix, _, name = chord.rpartition("+")
        mod = {"": 0, "ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}[prefix]
        for kind in (pygame.KEYDOWN,) if hold else (pygame.KEYDOWN, pygame.KEYUP):
            self.send(kind, key=pygame.key.key_code(name), mod=mod)
        self.frame()

    def click(self, pixel, button=1, *, drag_to=None):
        self.send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.send(pygame.MOUSEMOTION, pos=drag_to or pixel, rel=(0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=drag_to or pixel, button=button)
        self.frame()

    def press(self, name):
        self.click(next(spot for spot in self.window.pen.hotspots if spot.name == name).area.center)

    def pixel(self, x, y):
        return self.scene.camera.pixel(x, y)


@pytest.fixture
def headless(tmp_path_factory, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("DEFILADE_HOME", str(tmp_path))
    monkeypatch.setattr(folders, "cache", lambda: tmp_path_factory.getbasetemp() / "cache")  # paint the ground once


@pytest.fixture
def game(headless, range_mod):
    game = Game(range_mod)
    yield game
    game.window.close()


@pytest.fixture
def display():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        pytest.skip(f"needs {' and '.join(missing)}")
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        try:
            with os.fdopen(read) as pipe:
                number = pipe.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()
