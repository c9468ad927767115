"""The settings screen. Each change takes effect, and is stored, at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pygame

from defilade.ui.app import settings
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import DIM, FRIEND, RULE, TEXT
from defilade.ui.input import keys
from defilade.ui.scenes.bindings import Bindings
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.page import Page, caption, choice, sheet
from defilade.ui.scenes.router import Router
from defilade.ui.sound import Volumes

TABS = ("General", "Keys")
SCALES = {scale: f"{scale:.0%}" for scale in (0.8, 0.9, 1.0, 1.1, 1.25)}
SIZES = ((1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))
AUTOSAVES = {0: "Off", 30: "30 s", 60: "1 min", 120: "2 min", 300: "5 min"}
VOLUMES = {"master": "Master", "effects": "Battle", "ambience": "Ambience"}
SWITCH = {False: "Off", True: "On"}
INDENT = 170


class Options(Page):
    heading = "Settings"

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self.tab = TABS[0]
        self._bindings = Bindings(self.window, self.scroll())
        self._sliding: tuple[str, pygame.Rect] | None = None  # a volume, and its track

    def key(self, event: pygame.Event) -> bool:
        return self._bindings.key(event)

    def point(self, event: pygame.Event) -> None:
        if self._sliding and event.type == pygame.MOUSEMOTION:
            self._slide(*self._sliding)
        elif self._sliding and event.type == pygame.MOUSEBUTTONUP:
            self._sliding = None
            self.window.change()
            now = self.window.settings
            self.window.sound.volumes = Volumes(now.master, now.effects, now.ambience)
            self.window.sound.cue("contact")
        super().point(event)

    def draw_body(self, pen: Pen, box: Box) -> None:
        self.tabs(pen, box, TABS, self.tab, self._turn_to)
        what = "keys" if self.tab == "Keys" else "display, sound and battle settings"
        words = f"All the {what} go back to what the game came with."
        confirm = partial(Confirm, self.window, "Restore the defaults?", words, "Restore", self._restore)
        self.offer(pen, "Defaults", lambda: self.window.push(confirm()))
        if self.tab == "Keys":
            self.footnote(pen, box, "Click an action, then press its new key, alone or with Ctrl or Shift.")
            self._bindings.draw(pen, sheet(pen, box))
        else:
            self.footnote(pen, box, f"Changes are kept at once, in {settings.path()}")
            x, y, width, height = sheet(pen, box)
            self._draw_general(pen, (x + (width - 820) / 2, y, 820, height))

    def _draw_general(self, pen: Pen, box: Box) -> None:
        window, now, (x, y, width, height) = self.window, self.window.settings, box
        pitch = min(52, (height - 140) / 10)

        def heading(words: str) -> None:
            nonlocal y
            caption(pen, words, x, y + 10)
            pen.fill((x, y + 23, width, 1), RULE)
            y += 34

        def row() -> Box:
            nonlocal y
            y += pitch
            return x, y - pitch, width, min(36, pitch - 6)

        def setting(label: str, key: str, options: Mapping[Any, str]) -> None:
            choice(pen, label, row(), options, getattr(now, key), lambda value: window.change(**{key: value}), INDENT)

        heading("Display")
        setting("Screen", "fullscreen", {False: "In a window", True: f"Full screen ({keys.label('full-screen')})"})
        desktop = pygame.display.get_desktop_sizes()[0]
        sizes = {size: f"{size[0]}×{size[1]}" for size in SIZES if size[0] <= desktop[0] and size[1] <= desktop[1]}
        current = None if now.fullscreen else pen.screen.size
        choice(pen, "Window size", row(), sizes or {SIZES[0]: "1280×720"}, current, self._resize, INDENT)
        setting("UI scale", "ui_scale", SCALES)
        if pen.scale < pen.wanted_scale:
            pen.text("This window has no room for a larger scale.", x + INDENT, y + 2, 12, DIM)
        y += 12
        heading("Sound")
        for key, label in VOLUMES.items():
            self._draw_slider(pen, key, label, row())
        y += 6
        heading("Battle")
        setting("Pause on contact", "pause_on_contact", SWITCH)
        setting("Pause on a casualty", "pause_on_casualty", SWITCH)
        setting("Blasts shake the view", "shake", SWITCH)
        setting("Autosave every", "autosave_seconds", AUTOSAVES)
        pen.text("Quitting always saves the battle.", x + INDENT, y + 2, 12, DIM)

    def _draw_slider(self, pen: Pen, key: str, label: str, box: Box) -> None:
        x, y, width, height = box
        share, middle, length = getattr(self.window.settings, key), y + height / 2, width - INDENT - 74
        pen.text(label, x, middle, 14, DIM)
        track = pen.pixels((x + INDENT + 8, middle - 3, length, 6))
        hovered = pen.hot(label, (x + INDENT, y, length + 16, height), partial(self._slide, key, track))
        pen.screen.fill(RULE, track)
        pen.fill((x + INDENT + 8, middle - 3, length * share, 6), FRIEND)
        pen.box((x + INDENT + 2 + length * share, middle - 11, 12, 22), TEXT if hovered else FRIEND)
        pen.text(f"{share:.0%}", x + width, middle, 14, TEXT, True, "right")

    def _slide(self, key: str, track: pygame.Rect) -> None:
        """It is stored, and a sample is played, when the button comes up."""
        self._sliding, share = (key, track), (self.input_state.mouse[0] - track.x) / track.w
        setattr(self.window.settings, key, max(0, min(20, round(share * 20))) / 20)

    def _resize(self, size: tuple[int, int]) -> None:
        self.window.change(fullscreen=False, window=size)
        self.window.resize(size)

    def _turn_to(self, tab: str) -> None:
        self.tab, self._bindings.waiting = tab, None

    def _restore(self) -> None:
        defaults = settings.Settings().model_dump(exclude={"keys", "mods", "window"})
        self.window.change(**({"keys": {}} if self.tab == "Keys" else defaults))
