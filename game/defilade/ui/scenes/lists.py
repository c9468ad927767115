"""A list that scrolls."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import pygame

from defilade.ui.pen import Box, Pen
from defilade.ui.theme import CARD, DIM

T = TypeVar("T")


class Scroll:
    def __init__(self) -> None:
        self.first = 0

    def point(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._move(-event.y)

    def rows(self, pen: Pen, items: Sequence[T], box: Box, pitch: float) -> list[tuple[T, float]]:
        """The items that fit, each with its top. A bar at the right turns the pages, if there are more."""
        x, y, width, height = box
        count = max(1, int(height / pitch))
        first = max(0, min(self.first, len(items) - count))
        if len(items) > count:
            self.first = first
            top, length = height * first / len(items), height * count / len(items)
            pen.fill((x + width + 6, y, 5, height), CARD)
            pen.fill((x + width + 6, y + top, 5, max(4, length)), DIM)
            pen.hot("page up", (x + width, y, 18, top), partial(self._move, -count))
            pen.hot("page down", (x + width, y + top + length, 18, height - top - length), partial(self._move, count))
        return [(item, y + row * pitch) for row, item in enumerate(items[first : first + count])]

    def _move(self, rows: int) -> None:
        self.first = max(0, self.first + rows)
