"""What the screens round the battle have in common: a heading, a body, and buttons along the foot."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import pygame

from defilade.ui.app.window import Scene
from defilade.ui.draw.pen import Action, Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, PANEL, RULE, TEXT
from defilade.ui.scenes.lists import Scroll
from defilade.ui.scenes.router import Router

T = TypeVar("T")

WIDEST = 1500
HEAD, FOOT = 88, 76
CORNER = 310  # kept free at the right of the heading


class Page(Scene):
    frame_rate = 30
    heading = ""
    subheading = ""
    back_label = "Back"

    def __init__(self, router: Router) -> None:
        super().__init__(router.window)
        self.router = router
        self._scrolls: list[Scroll] = []
        self._main: Action | None = None  # what Enter does
        self._free = 0.0  # the right end of the foot's room for buttons

    def scroll(self) -> Scroll:
        """A list that the wheel moves while the mouse is on it."""
        self._scrolls.append(Scroll())
        return self._scrolls[-1]

    def back(self) -> None:
        self.window.pop()

    def press(self, action: str) -> None:
        if action == "menu":
            self.back()
        elif action == "begin" and self._main:
            self._main()

    def point(self, event: pygame.Event) -> None:
        shown = [scroll for scroll in self._scrolls if scroll.area]
        for scroll in [scroll for scroll in shown if scroll.area.collidepoint(self.input_state.mouse)] or shown[:1]:
            scroll.point(event)

    def draw(self, pen: Pen) -> None:
        self.router.scenery.draw_dim(pen)
        width = min(pen.width - 64, WIDEST)
        x, self._main = (pen.width - width) / 2, None
        self._free = x + width
        for scroll in self._scrolls:
            scroll.area = pygame.Rect()
        self.draw_heading(pen, x, width)
        pen.button(self.back_label, (x, pen.height - 58, 140, 40), self.back, size=15)
        self.draw_body(pen, (x, HEAD, width, pen.height - HEAD - FOOT))

    def draw_heading(self, pen: Pen, x: float, width: float) -> None:
        end = pen.text(self.heading, x, 46, 30, TEXT, True, width=width * 0.55)
        pen.text(self.subheading, end + 16, 52, 15, DIM, width=x + width - end - CORNER)

    def draw_body(self, pen: Pen, box: Box) -> None:
        raise NotImplementedError

    def offer(self, pen: Pen, label: str, action: Action | None, *, main: bool = False) -> None:
        """A button at the foot, to the left of those offered before it."""
        width = max(200 if main else 140, pen.measure(label, 15, True) + 44)
        self._free -= width + 8
        box = (self._free + 8, pen.height - 58, width, 40)
        pen.button(label, box, action, on=main and bool(action), size=15, colour=AMBER)
        if main:
            self._main = action

    def footnote(self, pen: Pen, box: Box, words: str) -> None:
        """Between Back and the buttons offered so far."""
        lines = pen.wrap(words, 12, room := self._free - box[0] - 170)[:3]
        for row, line in enumerate(lines):
            pen.text(line, box[0] + 158, pen.height - 38 + 17 * (row - (len(lines) - 1) / 2), 12, DIM, width=room)

    def tabs(self, pen: Pen, box: Box, names: tuple[str, ...], current: str, choose: Callable[[str], object]) -> None:
        """At the right of the heading."""
        for slot, name in enumerate(reversed(names), 1):
            at = (box[0] + box[2] - slot * 134 + 4, 30, 130, 36)
            pen.button(name, at, partial(choose, name), on=name == current)


def sheet(pen: Pen, box: Box, margin: float = 22) -> Box:
    """Draws a panel, and returns the room inside it."""
    pen.box(box, PANEL, 238, RULE)
    return box[0] + margin, box[1] + margin, box[2] - 2 * margin, box[3] - 2 * margin


def caption(pen: Pen, words: str, x: float, y: float, width: float | None = None) -> None:
    pen.text(words.upper(), x, y, 11, AMBER, True, width=width)


def choice(
    pen: Pen, label: str, box: Box, options: Mapping[T, str], current: object, choose: Callable[[T], object],
    indent: float = 96,
) -> None:  # fmt: skip
    """A label, and a button for each option."""
    x, y, width, height = box
    pen.text(label, x, y + height / 2, 14, DIM, width=indent - 6)
    slot = (width - indent + 4) / len(options)
    for index, (option, words) in enumerate(options.items()):
        at = (x + indent + index * slot, y, slot - 4, height)
        pen.button(words, at, partial(choose, option), on=option == current, size=13, name=f"{label}: {words}")


def stepper(pen: Pen, name: str, box: Box, words: str, less: Action | None, more: Action | None) -> None:
    x, y, width, height = box
    pen.button("−", (x, y, height, height), less, size=16, name=f"{name}: less")
    pen.text(words, x + width / 2, y + height / 2, 14, TEXT, True, "centre", width - 2 * height - 4)
    pen.button("+", (x + width - height, y, height, height), more, size=16, name=f"{name}: more")
