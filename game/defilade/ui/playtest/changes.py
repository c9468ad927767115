"""The rules panel's page that lists what has been changed, and exports it as a mod."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from defilade import folders
from defilade.content import tunables
from defilade.content.loading import parse_setting
from defilade.errors import DefiladeError
from defilade.lab.export import export_mod
from defilade.ui.app.source import Source
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, GOOD
from defilade.ui.draw.widgets import Scroller, TextBox
from defilade.ui.hosting.live import Live
from defilade.ui.input import keys
from defilade.ui.playtest.dead_values import DeadValues


class Changes:
    def __init__(self, live: Live, source: Source, change: Callable[[dict[str, Any]], str], dead: DeadValues) -> None:
        self._live, self._source, self._change, self._dead = live, source, change, dead
        self.list, self._name = Scroller(), TextBox("my-rules")
        self.naming = False  # the name's box has the keys
        self._news = "", GOOD

    def blur(self) -> None:
        self.naming, self._news = False, ("", GOOD)

    def key(self, event: pygame.Event) -> None:
        chord = keys.chord_of(event) if event.type == pygame.KEYDOWN else ""
        if chord == "escape":
            self.blur()
        elif chord == "return":
            self._export()
        else:
            self._name.key(event)

    def draw(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), changed = box, self._live.changed
        if not changed:
            pen.paragraph(
                "Nothing has been changed. What you change can be exported from here as a mod.",
                x,
                y + 12,
                width,
                13,
                DIM,
            )
            return
        lines = pen.wrap(self._news[0], 12, width)[:5]
        top = y + height - 32 - 16 * len(lines)
        area, wide = (x, y, width, top - y - 6), width - 24
        for key, place in self.list.rows(pen, list(changed), lambda it: 42 + self._dead.height(pen, it, wide), area):
            self._draw_change(pen, key, place)
            self._dead.draw(pen, key, place[0] + 8, place[1] + 44, wide)
        left = pen.text("Name", x, top + 13, 12, DIM) + 8
        focus = partial(setattr, self, "naming", True)
        self._name.draw(pen, "mod name", (left, top, x + width - left - 128, 26), focus, focused=self.naming)
        pen.button("Export as a mod", (x + width - 124, top, 124, 26), self._export, on=True, size=12, colour=AMBER)
        for row, line in enumerate(lines):
            pen.text(line, x, top + 38 + 16 * row, 12, self._news[1], width=width)

    def _draw_change(self, pen: Pen, key: str, box: Box) -> None:
        (x, y, width, height), live = box, self._live
        was, now = tunables.untouched(key, live.original, live.content), tunables.value_at(live.content, key)
        pen.box((x, y, width, height - 3), CARD)
        pen.text(key, x + 8, y + 12, 12, width=width - 70)
        end = pen.text(tunables.as_text(now) or "none", x + 8, y + 28, 12, AMBER, True, width=width / 2)
        pen.text(f"was {tunables.as_text(was) or 'none'}", end + 8, y + 28, 12, DIM, width=x + width - end - 70)
        if was is not None:
            pen.button(
                "Undo", (x + width - 54, y + 8, 48, 24), partial(self._undo, key, was), size=12, name=f"undo {key}"
            )

    def _undo(self, key: str, was: object) -> None:
        self._news = self._change(dict([parse_setting(f"{key}={tunables.as_toml(was)}")])), FOE

    def _export(self) -> None:
        name = re.sub(r"[^\w-]+", "-", self._name.text.lower()).strip("-")[:60]
        try:
            if not name or (folders.mods() / name).is_dir():
                raise DefiladeError(
                    f"There is already a mod called {name}. Give this one another name."
                    if name
                    else "Give the mod a name."
                )
            folder = export_mod(
                folders.mods() / name, name, self._live.changed, self._source.mods, self._source.settings
            )
        except (DefiladeError, OSError) as error:
            self.naming, self._news = True, (str(error), FOE)
        else:
            advice = f"Exported. Switch it on under Mods on the title screen, or use --mod {name}. It is in {folder}"
            self.naming, self._news = False, (advice, GOOD)
