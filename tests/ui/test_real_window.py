"""The real window on a real X server, worked with the mouse and the keys."""

import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

PATIENCE = 60  # seconds, for a loaded machine
COMPILING = 600  # a first start


class Player:
    def __init__(self, game, environment, state):
        self.game, self._environment, self._state = game, environment, state

    def until(self, condition, patience=PATIENCE):
        deadline, state = time.monotonic() + patience, None
        while time.monotonic() < deadline:
            assert self.game.poll() is None, "the game has ended"
            state = json.loads(self._state.read_text()) if self._state.exists() else None
            if state and condition(state):
                return state
            time.sleep(0.02)
        pytest.fail(f"gave up waiting; the screen shows {state}")

    def on(self, scene, patience=PATIENCE):
        return self.until(lambda state: state["scene"] == scene and state["buttons"], patience)

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self._environment, check=True, capture_output=True, text=True).stdout

    def click(self, pixel, button=1):
        self.do("mousemove", *map(round, pixel), "click", button)

    def press(self, name):
        self.click(self.until(lambda state: name in state["buttons"])["buttons"][name])

    def start(self):
        self.press("Scenarios")
        if "range" not in self.on("Scenarios")["buttons"]:
            self.press("page down")
        self.press("range")
        self.on("Briefing")
        self.press("Start")
        return self.on("Battle", COMPILING)

    def pause(self):
        self.until(lambda state: not state["still"])  # or the screen from before it ran would pass for this pause
        self.do("key", "space")
        return self.until(lambda state: state["still"])


@pytest.fixture
def player(display, range_mod, tmp_path):
    environment = os.environ | {"DISPLAY": display, "DEFILADE_HOME": str(tmp_path), "SDL_VIDEODRIVER": "x11"}
    state = tmp_path / "screen.json"
    command = [sys.executable, Path(__file__).with_name("probe.py"), range_mod, state]
    with subprocess.Popen(command, env=environment) as game:
        try:
            player = Player(game, environment, state)
            player.on("Title", COMPILING)
            # With no window manager, nothing else gives the window the keyboard.
            window = player.do("mousemove", 700, 200, "getmouselocation").rpartition(":")[2].strip()
            player.do("windowfocus", "--sync", window)
            yield player
        finally:
            game.kill()


def test_a_player_starts_selects_fires_saves_moves_loads_wins_and_watches_the_replay(player, tmp_path):
    state = player.start()
    assert (state["tick"], state["still"], state["selected"]) == (0, True, [])

    # A box round everybody, and a standing order, so that any shot from here on is one that was ordered.
    xs, ys = zip(*(man["pixel"] for man in state["men"]), strict=True)
    player.do("mousemove", round(min(xs)) - 25, round(min(ys)) - 25, "mousedown", 1)
    player.do("mousemove", round(max(xs)) + 25, round(max(ys)) + 25, "mouseup", 1)
    player.until(lambda state: len(state["selected"]) == 6)
    player.do("key", "y")
    player.until(lambda state: all(man["fire"] == "hold" for man in state["men"]))
    player.do("key", "period")
    player.until(lambda state: state["tick"] == 1 and state["still"])
    player.do("key", "space")
    player.until(lambda state: state["foes"])
    state = player.pause()
    assert not any(man["fired"] for man in state["men"])

    player.click(state["men"][1]["pixel"])
    player.until(lambda state: state["selected"] == [1])
    player.click(state["foes"][0], 3)
    assert player.until(lambda state: state["men"][1]["order"] == "fire")["tick"] == state["tick"]
    player.do("key", "space")
    player.until(lambda state: state["men"][1]["fired"])
    saved = player.pause()
    assert [bool(man["fired"]) for man in saved["men"]] == [False, True, False, False, False, False]

    player.do("key", "F5")
    player.until(lambda _: list(tmp_path.glob("saves/*.save")))
    player.do("key", "2")
    player.until(lambda state: state["selected"] == [3, 4, 5])
    x, y = saved["men"][3]["pixel"]
    player.click((x, y - 100), 3)
    player.do("key", "space")
    player.until(lambda state: math.dist(state["men"][3]["at"], saved["men"][3]["at"]) > 2)

    player.do("key", "F9")
    state = player.until(lambda state: state.get("tick") == saved["tick"] and state["buttons"])
    assert [(m["at"], m["fired"], m["order"]) for m in state["men"]] == [
        (m["at"], m["fired"], m["order"]) for m in saved["men"]
    ]

    player.click(state["foes"][0], 4)  # the wheel
    state = player.until(lambda now: now["zoom"] > state["zoom"] and now["still"])
    player.do("key", "End")
    state = player.until(lambda now: now["zoom"] < state["zoom"] and now["still"])
    player.press("team 2")
    player.press("run")
    player.click(state["flag"])
    player.until(lambda state: state["men"][3]["order"] == "move")
    player.press("8×")
    debrief = player.on("Debrief")
    assert debrief["winner"] == "blue"
    assert debrief["rounds"] >= saved["men"][1]["fired"]
    assert len(list(tmp_path.glob("replays/*.replay"))) == 1

    player.press("Watch the replay")
    assert len(player.on("ReplayScene")["men"]) == 7
    player.press("red")
    player.until(lambda state: state["side"] == "red" and len(state["men"]) == 1 and state["tick"] > 2)
    player.do("key", "Escape")
    player.press("Fight again")
    assert player.on("Battle")["tick"] == 0

    player.do("key", "Escape")
    player.press("Quit the game")
    assert player.game.wait(PATIENCE) == 0
    assert len(list(tmp_path.glob("saves/*autosave.save"))) == 1


def test_a_playtester_fights_rewinds_changes_rules_plays_on_exports_the_mod_and_loads_it(player, tmp_path):
    before = player.start()
    player.press("begin")
    player.until(lambda state: any(man["fired"] for man in state["men"]))
    player.pause()

    player.do("key", "F8")
    player.press("body wound-chart")
    player.until(lambda state: state["body"] == "wound-chart")
    player.press("To the start")
    state = player.until(lambda state: state.get("tick") == 0 and state["buttons"])
    assert [(man["at"], man["fired"]) for man in state["men"]] == [(man["at"], 0) for man in before["men"]]
    assert state["body"] == "wound-chart" != before["body"]

    player.press("Numbers")
    player.until(lambda state: "search" in state["buttons"])
    player.do("type", "m16 magazine")
    player.until(
        lambda state: "weapons.m16.magazine" in state["buttons"] and "weapons.m14.magazine" not in state["buttons"]
    )
    player.do("key", "Return", "type", "37")
    player.do("key", "Return")
    player.until(lambda state: state["magazine"] == 37)
    player.do("key", "space")
    player.until(lambda state: any(man["fired"] for man in state["men"]))
    player.pause()

    player.press("Changes")
    player.press("Export as a mod")
    player.until(lambda _: (tmp_path / "mods" / "my-rules" / "mod.toml").exists())
    player.do("key", "Escape")
    player.press("Quit to title")
    player.press("Mods")
    player.press("my-rules: on")
    player.until(
        lambda _: (tmp_path / "settings.json").exists() and "my-rules" in (tmp_path / "settings.json").read_text()
    )
    player.do("key", "Escape")
    state = player.start()
    assert (state["tick"], state["body"], state["magazine"]) == (0, "wound-chart", 37)
