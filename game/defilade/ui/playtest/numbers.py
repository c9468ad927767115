"""The rules panel's page on which any value is found and edited."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from defilade.content import tunables
from defilade.content.catalogue import Content
from defilade.content.loading import parse_setting
from defilade.content.tunables import Knob
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, HOVER, TEXT
from defilade.ui.draw.widgets import Scroller, TextBox
from defilade.ui.hosting.live import Live
from defilade.ui.input import keys

ROW = 40


class Numbers:
    def __init__(self, live: Live, change: Callable[[dict[str, Any]], str]) -> None:
        """`change` makes one, or says why it cannot."""
        self._live, self._change = live, change
        self.search, self.list = TextBox(), Scroller()
        self.searching = False  # the search box has the keys
        self.editing: tuple[Knob, TextBox] | None = None
        self.error = ""
        self._knobs: tuple[Content | None, list[Knob]] = None, []
        self._found: tuple[object, list[Knob]] = None, []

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
            knob, box = self.editing
            self.error = self._change(dict([parse_setting(f"{knob.key}={box.text}")])) if box.text != knob.text else ""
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
            for knob, place in self.list.rows(pen, found, partial(self._height, pen, width - 24), area):
                self._draw_knob(pen, knob, place)
        else:
            sections = list({knob.section: knob.title for knob in found}.items())
            for (section, title), (left, top, wide, _) in self.list.rows(pen, sections, lambda _: 24, area):
                hovered = pen.hot(section, (left, top, wide, 22), partial(self.find, f"{section}."))
                pen.box((left, top, wide, 22), HOVER if hovered else CARD)
                pen.phrase(left + 8, top + 11, (section, 12, TEXT, True), (title, 12, DIM, False), width=wide - 14)

    def _matching(self) -> list[Knob]:
        content = self._live.content
        if self._knobs[0] is not content:
            self._knobs, self._found = (content, tunables.knobs_of(content)), (None, [])
        if self._found[0] != self.search.text:
            self._found = self.search.text, tunables.found(self._knobs[1], self.search.text)
        return self._found[1]

    def _edit(self, knob: Knob) -> None:
        self.searching, self.editing, self.error = False, (knob, TextBox(knob.text)), ""
        self.list.first = next((index for index, other in enumerate(self._matching()) if other.key == knob.key), 0)

    def _notes(self, pen: Pen, width: float, knob: Knob) -> list[tuple[str, bool]]:
        """The lines under the box of the value being edited, and whether each is of an error."""
        choices = f" One of {', '.join(knob.choices)}." * bool(knob.choices)
        advice = f"{knob.description}{choices} Enter applies it; Esc cancels."
        return [
            (line, wrong) for text, wrong in ((self.error, True), (advice, False)) for line in pen.wrap(text, 12, width)
        ]

    def _height(self, pen: Pen, width: float, knob: Knob) -> float:
        return 62 + 16 * len(self._notes(pen, width, knob)) if self.editing and self.editing[0].key == knob.key else ROW

    def _draw_knob(self, pen: Pen, knob: Knob, box: Box) -> None:
        x, y, width, height = box
        colour = AMBER if knob.key in self._live.changed else TEXT
        if self.editing and self.editing[0].key == knob.key:
            pen.box((x, y, width, height - 3), CARD)
            pen.text(knob.key, x + 8, y + 12, 12, colour, True, width=width - 16)
            self.editing[1].draw(
                pen, "value", (x + 8, y + 24, width - 16, 26), None, focused=True, wrong=bool(self.error)
            )
            for row, (line, wrong) in enumerate(self._notes(pen, width - 16, knob)):
                pen.text(line, x + 8, y + 62 + 16 * row, 12, FOE if wrong else DIM)
            return
        hovered = pen.hot(knob.key, (x, y, width, height - 3), partial(self._edit, knob))
        pen.box((x, y, width, height - 3), HOVER if hovered else CARD)
        end = pen.text(knob.key, x + 8, y + 11, 12, colour, width=width - 70)
        pen.text(knob.text or "none", x + width - 8, y + 11, 13, colour, True, "right", x + width - end - 20)
        pen.text(knob.description, x + 8, y + 27, 11, DIM, width=width - 16)
