"""The rules panel's page on which any value is found and edited."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from defilade.content import tunables
from defilade.content.catalogue import Content
from defilade.content.loading import parse_setting
from defilade.content.tunables import Tunable
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, HOVER, TEXT
from defilade.ui.draw.widgets import Scroller, TextBox
from defilade.ui.hosting.live import Live
from defilade.ui.input import keys
from defilade.ui.playtest.dead_values import DeadValues

ROW = 40


class Numbers:
    def __init__(self, live: Live, change: Callable[[dict[str, Any]], str], dead: DeadValues) -> None:
        """`change` makes one, or says why it cannot."""
        self._live, self._change, self._dead = live, change, dead
        self.search, self.list = TextBox(), Scroller()
        self.searching = False  # the search box has the keys
        self.editing: tuple[Tunable, TextBox] | None = None
        self.error = ""
        self._tunables: tuple[Content | None, list[Tunable]] = None, []
        self._found: tuple[object, list[Tunable]] = None, []

    def blur(self) -> None:
        self.searching, self.editing, self.error = False, None, ""

    def find(self, text: str | None = None) -> None:
        self.blur()
        self.searching = True
        if text is not None:
            self.search, self.list.first = TextBox(text), 0

    def key(self, event: pygame.Event) -> None:
        chord = keys.chord_of(event) if event.type == pygame.KEYDOWN else ""
        if chord == "escape":
            self.blur()
        elif self.editing and chord == "return":
            tunable, box = self.editing
            self.error = (
                self._change(dict([parse_setting(f"{tunable.key}={box.text}")])) if box.text != tunable.text else ""
            )
            self.editing = self.editing if self.error else None
        elif self.editing:
            self.editing[1].key(event)
        elif chord == "return" and self.search.text and (found := self._matching()):
            self._edit(found[min(self.list.first, len(found) - 1)])
        else:
            self.search.key(event)
            self.list.first = 0

    def draw(self, pen: Pen, box: Box) -> None:
        x, y, width, height = box
        prompt = "Find a number, such as m60 rate"
        self.search.draw(pen, "search", (x, y, width - 56, 26), self.find, focused=self.searching, prompt=prompt)
        pen.button("Clear", (x + width - 52, y, 52, 26), partial(self.find, "") if self.search.text else None, size=12)
        area, found = (x, y + 32, width, height - 32), self._matching()
        if not found:
            pen.text("Nothing has all of those words.", x, y + 46, 13, DIM)
        elif self.search.text.strip():
            for tunable, place in self.list.rows(pen, found, partial(self._height, pen, width - 24), area):
                self._draw_tunable(pen, tunable, place, width - 24)
        else:
            sections = list({tunable.section: tunable.title for tunable in found}.items())
            for (section, title), (left, top, wide, _) in self.list.rows(pen, sections, lambda _: 24, area):
                hovered = pen.hot(section, (left, top, wide, 22), partial(self.find, f"{section}."))
                pen.box((left, top, wide, 22), HOVER if hovered else CARD)
                pen.phrase(left + 8, top + 11, (section, 12, TEXT, True), (title, 12, DIM, False), width=wide - 14)

    def _matching(self) -> list[Tunable]:
        content = self._live.content
        if self._tunables[0] is not content:
            self._tunables, self._found = (content, tunables.tunables_of(content)), (None, [])
        if self._found[0] != self.search.text:
            self._found = self.search.text, tunables.found(self._tunables[1], self.search.text)
        return self._found[1]

    def _edit(self, tunable: Tunable) -> None:
        self.searching, self.editing, self.error = False, (tunable, TextBox(tunable.text)), ""
        self.list.first = next((index for index, other in enumerate(self._matching()) if other.key == tunable.key), 0)

    def _notes(self, pen: Pen, width: float, tunable: Tunable) -> list[tuple[str, bool]]:
        """The lines under the box of the value being edited, and whether each is of an error."""
        choices = f" One of {', '.join(tunable.choices)}." * bool(tunable.choices)
        advice = f"{tunable.description}{choices} Enter applies it; Esc cancels."
        return [
            (line, wrong) for text, wrong in ((self.error, True), (advice, False)) for line in pen.wrap(text, 12, width)
        ]

    def _height(self, pen: Pen, width: float, tunable: Tunable) -> float:
        return (
            62 + 16 * len(self._notes(pen, width, tunable))
            if self.editing and self.editing[0].key == tunable.key
            else ROW + self._dead.height(pen, tunable.key, width)
        )

    def _draw_tunable(self, pen: Pen, tunable: Tunable, box: Box, text_width: float) -> None:
        x, y, width, height = box
        colour = AMBER if tunable.key in self._live.changed else TEXT
        if self.editing and self.editing[0].key == tunable.key:
            pen.box((x, y, width, height - 3), CARD)
            pen.text(tunable.key, x + 8, y + 12, 12, colour, True, width=width - 16)
            self.editing[1].draw(
                pen, "value", (x + 8, y + 24, width - 16, 26), None, focused=True, wrong=bool(self.error)
            )
            for row, (line, wrong) in enumerate(self._notes(pen, width - 16, tunable)):
                pen.text(line, x + 8, y + 62 + 16 * row, 12, FOE if wrong else DIM)
            return
        hovered = pen.hot(tunable.key, (x, y, width, height - 3), partial(self._edit, tunable))
        pen.box((x, y, width, height - 3), HOVER if hovered else CARD)
        end = pen.text(tunable.key, x + 8, y + 11, 12, colour, width=width - 70)
        pen.text(tunable.text or "none", x + width - 8, y + 11, 13, colour, True, "right", x + width - end - 20)
        pen.text(tunable.description, x + 8, y + 27, 11, DIM, width=width - 16)
        self._dead.draw(pen, tunable.key, x + 8, y + 43, text_width)
