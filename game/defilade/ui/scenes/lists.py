"""A list that scrolls."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

import pygame

from defilade.rules.definition import Colour
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import CARD, DIM, TEXT

T = TypeVar("T")


class Block(NamedTuple):
    """A paragraph. An empty one is a gap."""

    words: str
    colour: Colour = TEXT
    bold: bool = False
    size: int = 14


class Scroll:
    def __init__(self) -> None:
        self.first = 0
        self.area = pygame.Rect()  # where it was last drawn
        self._notch = 1  # rows for one click of the wheel

    def point(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._move(-event.y * self._notch)

    def rows(self, pen: Pen, items: Sequence[T], box: Box, pitch: float) -> list[tuple[T, float]]:
        """The items that fit, each with its top. A bar at the right turns the pages, if there are more."""
        y, count = box[1], max(1, int(box[3] / pitch))
        first = self._settle(pen, box, len(items), count)
        return [(item, y + row * pitch) for row, item in enumerate(items[first : first + count])]

    def prose(self, pen: Pen, blocks: Sequence[Block], box: Box) -> None:
        x, y, width, height = box
        lines = [
            (line, block, block.size * (1.45 if line else 0.65))
            for block in blocks
            for line in pen.wrap(block.words, block.size, width, block.bold) or ("",)
        ]
        last_page = sum(total <= height for total in accumulate(pitch for _, _, pitch in reversed(lines)))
        for line, block, pitch in lines[self._settle(pen, box, len(lines), max(1, last_page)) :]:
            if y + pitch > box[1] + height + 0.01:
                break
            pen.text(line, x, y + pitch / 2, block.size, block.colour, block.bold, width=width + 1)
            y += pitch

    def _settle(self, pen: Pen, box: Box, total: int, count: int) -> int:
        """Draws the bar, and returns the first row."""
        x, y, width, height = box
        self.area, first = pen.pixels(box), max(0, min(self.first, total - count))
        if total > count:
            self.first, self._notch = first, 1 + min(2, count // 10)
            top, length = height * first / total, height * count / total
            pen.fill((x + width + 6, y, 5, height), CARD)
            pen.fill((x + width + 6, y + top, 5, max(4, length)), DIM)
            pen.hot("page up", (x + width, y, 18, top), partial(self._move, -count))
            pen.hot("page down", (x + width, y + top + length, 18, height - top - length), partial(self._move, count))
        return first

    def _move(self, rows: int) -> None:
        self.first = max(0, self.first + rows)
