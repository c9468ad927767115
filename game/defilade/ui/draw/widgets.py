"""The small controls that the panels are made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import pygame

from defilade.rules.definition import Colour
from defilade.ui.draw.pen import Action, Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, CHOSEN, DIM, FAINT, FOE, FRIEND, HOVER, INK, RULE, TEXT
from defilade.ui.input import keys

T = TypeVar("T")

CHIP = 24
LONGEST = 400  # letters in a text box


class Chip(NamedTuple):
    label: str
    action: Action | None
    on: bool = False
    name: str = ""
    tip: str = ""


def keyed_width(pen: Pen, action: str, label: str) -> float:
    return _key_width(pen, action) + pen.measure(label, 12, True) + 22


def keyed(pen: Pen, action: str, label: str, box: Box, do: Action | None, *, on: bool = False, name: str = "") -> None:
    """A button that shows its key."""
    x, y, width, height = box
    hovered, key = pen.hot(name or action, box, do), _key_width(pen, action)
    pen.box(box, AMBER if on else HOVER if hovered and do else CARD)
    pen.box((x + 4, y + height / 2 - 9, key, 18), INK, 230)
    pen.text(keys.label(action), x + 4 + key / 2, y + height / 2, 10, TEXT if do else FAINT, True, "centre")
    pen.text(
        label, x + key + 11, y + height / 2, 12, INK if on else TEXT if do else FAINT, True, width=width - key - 13
    )


def _key_width(pen: Pen, action: str) -> float:
    return max(19, pen.measure(keys.label(action), 10, True) + 8)


def chips(
    pen: Pen, row: Iterable[Chip], x: float, y: float, width: float, colour: Colour = FRIEND, pad: int = 14
) -> tuple[float, str]:
    """Small buttons, wrapped. Returns the top of whatever comes next, and the tip of the one under the mouse."""
    tip, bottom = "", y
    for chip, (left, top, wide) in _laid(pen, row, width, pad):
        box, bottom = (x + left, y + top, wide, CHIP), y + top + CHIP + 6
        if pen.button(chip.label, box, chip.action, on=chip.on, size=12, colour=colour, name=chip.name):
            tip = chip.tip
    return bottom, tip


def chips_height(pen: Pen, row: Iterable[Chip], width: float, pad: int) -> float:
    return max((top for _, (_, top, _) in _laid(pen, row, width, pad)), default=0) + CHIP + 6


def _laid(pen: Pen, row: Iterable[Chip], width: float, pad: int) -> Iterator[tuple[Chip, tuple[float, float, float]]]:
    left = top = 0.0
    for chip in row:
        wide = min(width, pen.measure(chip.label, 12, True) + pad)
        if left + wide > width:
            left, top = 0, top + CHIP + 3
        yield chip, (left, top, wide)
        left += wide + 3


def caption(pen: Pen, words: str, x: float, y: float) -> float:
    """`y` is the top of a row of chips. Returns where they may start."""
    return pen.text(words.upper(), x, y + CHIP / 2, 11, DIM, True) + 10


class Scroller:
    """A list that moves a row at a time."""

    def __init__(self) -> None:
        self.first = 0
        self._more = False

    def scroll(self, rows: int) -> None:
        if rows < 0 or self._more:
            self.first = max(0, self.first + rows)

    def rows(self, pen: Pen, items: Sequence[T], height: Callable[[T], float], box: Box) -> Iterator[tuple[T, Box]]:
        """Each item in sight, with its place. What is drawn for it is clipped to the box."""
        x, top, width, room = box
        self.first = last = max(0, min(self.first, len(items) - 1))
        y, window, spots = top, pen.pixels((x, top, width, max(0, room))), len(pen.hotspots)
        pen.screen.set_clip(window)
        while last < len(items) and y < top + room:
            yield items[last], (x, y, width - 8, tall := height(items[last]))
            y += tall
            last += y <= top + room or last == self.first
        pen.screen.set_clip(None)
        pen.hotspots[spots:] = [
            spot._replace(area=spot.area.clip(window)) for spot in pen.hotspots[spots:] if window.colliderect(spot.area)
        ]
        self._more = last < len(items)
        if self.first or self._more:
            thumb = max(14, room * (last - self.first) / len(items))
            share = self.first / max(1, self.first + len(items) - last)
            pen.fill((x + width - 3, top, 3, room), CARD)
            pen.fill((x + width - 3, top + (room - thumb) * share, 3, thumb), DIM)


class TextBox:
    def __init__(self, text: str = "") -> None:
        self.text, self._cursor = text, len(text)
        self._whole = bool(text)  # all of it is selected, so that typing replaces it

    def key(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._replace(self._cursor, self._cursor, event.text)
        elif event.key == pygame.K_BACKSPACE:
            self._replace(max(0, self._cursor - 1), self._cursor)
        elif event.key == pygame.K_DELETE:
            self._replace(self._cursor, self._cursor + 1)
        elif keys.chord_of(event) == "ctrl+a":
            self._whole = True
        elif step := {"left": -1, "right": 1, "home": -LONGEST, "end": LONGEST}.get(keys.chord_of(event)):
            self._cursor, self._whole = max(0, min(len(self.text), self._cursor + step)), False

    def draw(
        self,
        pen: Pen,
        name: str,
        box: Box,
        click: Action | None,
        *,
        focused: bool,
        prompt: str = "",
        wrong: bool = False,
    ) -> None:
        x, y, width, height = box
        pen.hot(name, box, click)
        pen.box(box, INK, edge=FOE if wrong else FRIEND if focused else RULE)
        start = 0
        while focused and pen.measure(self.text[start : self._cursor]) > width - 26:
            start += 4
        shown = self.text[start:]
        if focused and self._whole:
            pen.fill((x + 6, y + 4, min(width - 12, pen.measure(shown) + 4), height - 8), CHOSEN)
        pen.text(shown or prompt, x + 8, y + height / 2, 13, TEXT if shown else FAINT, width=width - 12)
        if focused:
            pen.fill((x + 8 + pen.measure(self.text[start : self._cursor]), y + 5, 1, height - 10), AMBER)

    def _replace(self, start: int, end: int, text: str = "") -> None:
        if self._whole:
            start, end, self._whole = 0, len(self.text), False
        self.text = (self.text[:start] + text + self.text[end:])[:LONGEST]
        self._cursor = min(start + len(text), len(self.text))
