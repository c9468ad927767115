"""Keyboard layouts and text input, in a real window on a real X server."""

import runpy
import shutil
import subprocess
import sys
import time

import pygame
import pytest

from defilade.ui.app.window import Scene, Window
from defilade.ui.input import keys
from defilade.ui.input.keyboard import US, Layout
from defilade.ui.scenes.bindings import Bindings
from defilade.ui.scenes.dialogs import Ask
from defilade.ui.scenes.lists import Scroll

# X's numbers for keys, which go by place. xdotool presses these whatever the layout.
TYPING = [*range(10, 22), *range(24, 36), *range(38, 50), *range(51, 62)]
Q, W, Y, V, A, EQUALS, RIGHT_BRACKET, BACKSLASH, EXTRA, CTRL, SHIFT, F12 = (
    24,
    25,
    29,
    55,
    38,
    21,
    35,
    51,
    94,
    37,
    50,
    96,
)
LAYOUTS = {  # some actions, each with its key and what is engraved there
    "us": {"move": (Q, "Q"), "faster": (EQUALS, "=")},
    "ru": {"move": (Q, "Й"), "skip-on": (RIGHT_BRACKET, "Ъ"), "step": (61, ".")},
    "de": {"smoke": (Y, "Z"), "faster": (RIGHT_BRACKET, "+"), "skip-back": (34, "Ü"), "next-page": (48, "Ä")},
    "fr": {"move": (A, "Q"), "team-1": (10, "1"), "next-page": (49, "²")},
    "us(dvorak)": {"move": (53, "Q"), "step-back": (W, ",")},
    "cz": {"team-2": (11, "2")},
    "th": {"fire": (A, "ฟ")},
}


class Listener(Scene):
    def __init__(self, window):
        super().__init__(window)
        self.actions, self.typed, self.done = [], "", False
        self.bindings = Bindings(window, Scroll())

    def key(self, event):
        self.typed += getattr(event, "text", "")
        return self.bindings.key(event)

    def press(self, action):
        self.actions.append(action)

    def draw(self, pen):
        pass


class Keyboard:
    def __init__(self, window):
        self.window, self.scene, self._ended = window, Listener(window), False
        window.show(self.scene)
        handle = window.handle

        def watching(event):
            self._ended |= event.type == pygame.KEYUP and event.key == pygame.K_F12
            handle(event)

        window.handle = watching

    def switch(self, layout):
        self.do()  # X gives xdotool's keyboard a layout of its own at its first key
        subprocess.run(["setxkbmap", layout], check=True)
        self.do()

    def do(self, *words):
        """The actions that it set off. F12 is bound to nothing, and marks the end."""
        self.scene.actions, self._ended = [], False
        subprocess.run(["xdotool", *map(str, (*words, "key", F12))], check=True)
        deadline = time.monotonic() + 60
        while not self._ended:
            assert time.monotonic() < deadline
            self.window.frame(0)
            time.sleep(0.002)
        return self.scene.actions

    def press(self, *chords):
        return self.do("key", "--delay", 1, *chords)


@pytest.fixture
def keyboard(display, headless, monkeypatch):
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")
    pygame.display.quit()
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    window = Window((1280, 720))
    try:
        keyboard = Keyboard(window)
        window.frame(0)
        subprocess.run(["xdotool", "mousemove", "700", "200"], check=True)
        window._frame.focus()
        yield keyboard
    finally:
        window.close()
        keys.use_layout(Layout(US))
        keys.rebind({})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_action_has_a_key_that_is_shown_as_engraved_and_any_key_can_be_bound(keyboard, layout):
    keyboard.switch(layout)
    typed = {action for action, chord in keys.DEFAULTS.items() if len(keys.split(chord)[1]) == 1}
    chords = [f"{prefix}{key}" for prefix in ("", f"{CTRL}+", f"{SHIFT}+") for key in TYPING]
    assert set(keyboard.press(*chords)) == typed
    assert not any("Accent" in keys.label(action) for action in typed)
    for action, (key, engraved) in LAYOUTS[layout].items():
        assert (keyboard.press(key), keys.label(action)) == ([action], engraved)

    names = set()
    for key in (*TYPING, EXTRA):
        keyboard.scene.bindings.waiting = "pause"
        keyboard.press(key)
        if keyboard.window.scenes[-1] is not keyboard.scene:
            keyboard.window.frame(0)
            next(spot for spot in keyboard.window.pen.hotspots if spot.name == "Swap").action()
        assert keyboard.press(key) == ["pause"]
        names.add(keyboard.window.settings.keys["pause"])
    assert len(names) == len(TYPING) + 1


def test_a_held_key_works_in_russian_and_is_let_go_after_a_change_of_layout(keyboard):
    keyboard.switch("ru")
    keyboard.do("keydown", V)
    assert keyboard.window.input_state.hold("view-from")
    keyboard.switch("us(dvorak)")
    keyboard.do("keyup", V)
    assert not keyboard.window.input_state.hold("view-from")


def test_stored_keys_stay_on_the_keys_that_bear_their_signs(keyboard):
    keyboard.window.change(keys={"pause": "z", "rewind": "#", "centre": "<", "contours": "="})
    keyboard.switch("de")
    assert keyboard.press(Y, BACKSLASH, EXTRA, RIGHT_BRACKET) == ["pause", "rewind", "centre", "contours"]


def test_text_input_is_on_only_in_a_text_field(keyboard):
    keyboard.switch("us")
    assert (keyboard.press(Q), keyboard.scene.typed) == (["move"], "")
    keyboard.window.push(ask := Ask(keyboard.window, "Name", "", "Save", str))
    keyboard.window.frame(0)
    keyboard.press(Q)
    assert ask.text == "q"
    keyboard.window.pop()
    keyboard.window.frame(0)
    assert (keyboard.press(Q), keyboard.scene.typed) == (["move"], "")


def test_no_default_is_a_key_that_macos_keeps(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    defaults = list(runpy.run_path(keys.__file__)["DEFAULTS"].values())
    owned = {f"ctrl+{name}" for name in (*"hmqw`,", "tab", "space", "left", "right", "up", "down")} | {"f11"}
    assert not owned.intersection(defaults)
    assert len(set(defaults)) == len(defaults)


def test_the_rules_panel_asks_for_text_input_only_while_a_box_has_the_keys(game):
    game.fight()
    game.key("f8")
    assert not game.scene.typing
    game.press("Numbers")
    assert game.scene.typing
    game.key("escape")
    assert not game.scene.typing
