"""Small questions, asked over another screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from defilade.ui.app.window import Scene, Window
from defilade.ui.draw.pen import Action, Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, INK, TEXT
from defilade.ui.scenes.lists import Scroll


class Dialog(Scene):
    overlay = True
    frame_rate = 30

    def __init__(self, window: Window, heading: str) -> None:
        super().__init__(window)
        self._heading = heading

    def press(self, action: str) -> None:
        if action == "menu":
            self.window.pop()

    def answer(self, action: Action) -> None:
        self.window.pop()
        action()

    def frame(self, pen: Pen, width: float, height: float, cancel: Action | None = None) -> Box:
        """Draws all but the middle, which is `height` high, and returns that."""
        pen.dim()
        x, y = (pen.width - width) / 2, (pen.height - height - 136) / 2
        pen.panel("dialog", (x - 24, y, width + 48, height + 136), 255)
        pen.text(self._heading, x, y + 34, 20, TEXT, True, width=width)
        pen.button("Cancel", (x, y + height + 80, 120, 36), cancel or self.window.pop)
        return x, y + 64, width, height


class Option(NamedTuple):
    label: str
    detail: str
    choose: Action
    chosen: bool = False


class Picker(Dialog):
    def __init__(self, window: Window, heading: str, options: Sequence[Option]) -> None:
        super().__init__(window, heading)
        self._options, self._scroll = options, Scroll()
        self._scroll.first = max(0, next((row for row, option in enumerate(options) if option.chosen), 0) - 6)

    def point(self, event: pygame.Event) -> None:
        self._scroll.point(event)

    def draw(self, pen: Pen) -> None:
        box = x, _, width, _ = self.frame(pen, 560, 38 * min(13, len(self._options)))
        for option, y in self._scroll.rows(pen, self._options, box, 38):
            pen.row(option.label, (x, y, width, 35), partial(self.answer, option.choose), option.chosen)
            end = pen.text(option.detail, x + width - 12, y + 17, 12, DIM, align="right", width=width * 0.6)
            pen.text(option.label, x + 12, y + 17, 14, TEXT, True, width=end - x - 24)


class Confirm(Dialog):
    def __init__(self, window: Window, heading: str, words: str, verb: str, action: Action) -> None:
        super().__init__(window, heading)
        self._words, self._verb, self._action = words, verb, action

    def draw(self, pen: Pen) -> None:
        x, y, width, height = self.frame(pen, 480, 21 * len(pen.wrap(self._words, 14, 480)))
        pen.paragraph(self._words, x, y + 8, width, 14, DIM)
        button = (x + width - 140, y + height + 16, 140, 36)
        pen.button(self._verb, button, partial(self.answer, self._action), on=True, colour=FOE)


class Ask(Dialog):
    """For a line of text. The suggestion starts selected, so that typing replaces it."""

    def __init__(self, window: Window, heading: str, text: str, verb: str, take: Callable[[str], object]) -> None:
        super().__init__(window, heading)
        self.text, self._verb, self._take, self._selected = text, verb, take, True

    @property
    def typing(self) -> bool:
        return True

    def key(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self.text, self._selected = (("" if self._selected else self.text) + event.text)[:60], False
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.text, self._selected = "" if self._selected else self.text[:-1], False
        elif event.key in (pygame.K_RIGHT, pygame.K_END):
            self._selected = False
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.text.strip():
            self._finish()
        elif event.key == pygame.K_ESCAPE:
            self.window.pop()
        return True

    def draw(self, pen: Pen) -> None:
        box = x, y, width, height = self.frame(pen, 560, 40)
        pen.box(box, INK, edge=FRIEND)
        length = min(pen.measure(self.text, 15), width - 24)
        if self._selected:
            pen.fill((x + 11, y + 9, length + 2, 22), FRIEND)
        pen.text(self.text, x + 12, y + 20, 15, INK if self._selected else TEXT, width=width - 24)
        pen.fill((x + 13 + length, y + 9, 2, 22), TEXT)
        finish = self._finish if self.text.strip() else None
        pen.button(self._verb, (x + width - 140, y + height + 16, 140, 36), finish, on=bool(finish), colour=AMBER)

    def _finish(self) -> None:
        self.answer(partial(self._take, self.text.strip()))
