"""Choose a save or a replay."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from defilade import folders
from defilade.ui import library
from defilade.ui.pen import Pen
from defilade.ui.scenes.lists import Scroll
from defilade.ui.theme import CARD, DIM, FAINT, HOVER, TEXT
from defilade.ui.window import Scene, Window

if TYPE_CHECKING:
    from defilade.ui.flow import Flow


class Files(Scene):
    overlay = True

    def __init__(
        self, window: Window, heading: str, folder: Path, entries: list[library.Entry], open_: Callable[[Path], None]
    ) -> None:
        super().__init__(window)
        self._heading, self._folder, self._entries, self._open = heading, folder, entries, open_
        self._scroll = Scroll()

    @classmethod
    def of_saves(cls, flow: "Flow") -> "Files":
        return cls(flow.window, "Saves", folders.saves(), library.saves(), flow.load)

    @classmethod
    def of_replays(cls, flow: "Flow") -> "Files":
        return cls(flow.window, "Replays", folders.replays(), library.replays(), flow.watch)

    def press(self, action: str) -> None:
        if action == "menu":
            self.window.pop()

    def point(self, event: pygame.Event) -> None:
        self._scroll.point(event)

    def draw(self, pen: Pen) -> None:
        pen.dim()
        width, height = 720, 560
        x, y = (pen.width - width) / 2, (pen.height - height) / 2
        pen.panel("files", (x, y, width, height), 255)
        x, width = x + 28, width - 56
        pen.text(self._heading, x, y + 38, 24, TEXT, True)
        if not self._entries:
            pen.text(f"No {self._heading.lower()} yet.", x, y + 96, 15, DIM)
        for entry, top in self._scroll.rows(pen, self._entries, (x, y + 72, width, 420), 42):
            hovered = pen.hot(entry.path.name, (x, top, width, 38), partial(self._open, entry.path))
            pen.box((x, top, width, 38), HOVER if hovered else CARD)
            pen.text(entry.path.stem, x + 14, top + 19, 14, TEXT, True, width=width - 180)
            pen.text(library.when(entry), x + width - 14, top + 19, 12, DIM, align="right")
        pen.text(str(self._folder), x, y + height - 36, 11, FAINT, width=width - 140)
        pen.button("Back", (x + width - 120, y + height - 54, 120, 36), self.window.pop)
