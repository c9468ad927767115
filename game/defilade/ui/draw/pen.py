"""Draws panels, text and buttons in layout units, and remembers where a click would land."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from defilade.rules.definition import Colour, Point
from defilade.ui.draw.theme import (
    CARD,
    CHOSEN,
    FAINT,
    FRIEND,
    HOVER,
    INK,
    PANEL,
    RULE,
    TEXT,
    lettering,
    width_of,
    wrapped,
)
from defilade.ui.input.input_state import AWAY
from defilade.ui.pacing.idle_tasks import Later, at_once

Box = tuple[float, float, float, float]  # left, top, width and height, in layout units
Align = Literal["left", "centre", "right"]
Run = tuple[str, int, Colour, bool]  # words, size, colour, bold
Action = Callable[[], object]

DESIGN = (1600, 900)  # in a larger window, everything is drawn larger
SMALLEST = (1280, 720)  # in pixels and in layout units: every screen fits this


class Hotspot(NamedTuple):
    name: str
    area: pygame.Rect
    action: Action | None  # None only keeps the mouse from what lies beneath


class Pen:
    """One frame's drawing. A layout unit is `scale` pixels."""

    def __init__(
        self, screen: pygame.Surface, mouse: Point = AWAY, ui_scale: float = 1, later: Later = at_once,
        density: float = 1,
    ) -> None:  # fmt: skip
        """`density` is the pixels in one of the desktop's points."""
        self.density = density
        self.screen, self.mouse, self.ui_scale, self.later = screen, mouse, ui_scale, later
        self.wanted_scale = ui_scale * max(density, min(screen.width / DESIGN[0], screen.height / DESIGN[1]))
        self.scale = min(self.wanted_scale, max(density, min(screen.width / SMALLEST[0], screen.height / SMALLEST[1])))
        self.width, self.height = screen.width / self.scale, screen.height / self.scale
        self.hotspots: list[Hotspot] = []

    def pixels(self, box: Box) -> pygame.Rect:
        """The edges are rounded, not the size, so that boxes that touch leave no pixel between them."""
        x, y, width, height = box
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        return pygame.Rect(left, top, round((x + width) * scale) - left, round((y + height) * scale) - top)

    def units(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def hot(self, name: str, box: Box, action: Action | None = None) -> bool:
        """Make a place clickable, and say whether the mouse is on it."""
        area = self.pixels(box)
        self.hotspots.append(Hotspot(name, area, action))
        return area.collidepoint(self.mouse)

    def under(self, pixel: Point) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.area.collidepoint(pixel)), None)

    def fill(self, box: Box, colour: Colour) -> None:
        area = self.pixels(box)
        self.screen.fill(colour, area.clip(self.screen.get_rect()))

    def box(self, box: Box, colour: Colour = PANEL, alpha: int = 255, edge: Colour | None = None) -> None:
        area = self.pixels(box)
        self.screen.blit(plate((max(0, area.w), max(0, area.h)), colour, alpha, edge, self.scale), area)

    def dim(self) -> None:
        """Push all that has been drawn into the background."""
        self.box((-4, -4, self.width + 8, self.height + 8), INK, 150)

    def panel(self, name: str, box: Box, alpha: int = 240) -> None:
        self.box(box, PANEL, alpha, RULE)
        self.hot(name, box)

    def stamp(self, image: pygame.Surface, x: float, y: float) -> None:
        self.screen.blit(image, (x * self.scale - image.width // 2, y * self.scale - image.height // 2))

    def measure(self, words: str, size: int = 13, bold: bool = False) -> float:
        return width_of(words, round(size * self.scale), bold) / self.scale

    def wrap(self, words: str, size: int, width: float, bold: bool = False) -> tuple[str, ...]:
        return wrapped(words, round(size * self.scale), bold, round(width * self.scale))

    def text(
        self, words: str, x: float, y: float, size: int = 13, colour: Colour = TEXT, bold: bool = False,
        align: Align = "left", width: float | None = None,
    ) -> float:  # fmt: skip
        """`y` is the middle of the line. Returns the far end: the left one, if it is aligned right."""
        scale = self.scale
        image = lettering(words, round(size * scale), colour, bold, None if width is None else round(width * scale))
        left = round(x * scale) - (0 if align == "left" else image.width if align == "right" else image.width // 2)
        self.screen.blit(image, (left, round(y * scale) - image.height // 2))
        return (left if align == "right" else left + image.width) / scale

    def whole(
        self, wordings: Sequence[str], x: float, y: float, width: float, size: int, colour: Colour, bold: bool = False
    ) -> float:
        """The first wording that fits, in type a little smaller if need be. The last gets as small as it must."""
        choices = [(words, each) for words in wordings for each in range(size, max(9, size - 3), -1)]
        choices += [(wordings[-1], each) for each in range(size, 5, -1)]
        words, size = next((it for it in choices if self.measure(*it, bold) <= width - 1), choices[-1])
        return self.text(words, x, y, size, colour, bold, width=width)

    def phrase(self, x: float, y: float, *runs: Run, width: float = 4000) -> float:
        end = x + width
        for words, size, colour, bold in runs:
            if words and end - x > 16:
                x = self.text(words, x, y, size, colour, bold, width=end - x) + 7
        return x

    def paragraph(self, words: str, x: float, y: float, width: float, size: int = 13, colour: Colour = TEXT) -> float:
        """Returns where a next line would go."""
        for line in self.wrap(words, size, width):
            self.text(line, x, y, size, colour, width=width)
            y += size * 1.45
        return y

    def excerpt(self, words: str, box: Box, size: int = 13, colour: Colour = TEXT) -> None:
        """As much of a paragraph as fits. The box starts at the middle of its first line."""
        (x, y, width, height), pitch = box, size * 1.4
        lines, room = self.wrap(words, size, width), int(height / pitch)
        for row, line in enumerate(lines[:room]):
            shown = " ".join(lines[row : row + 2]) if row == room - 1 else line  # too long, so it ends in an ellipsis
            self.text(shown, x, y + row * pitch, size, colour, width=width + 1)

    def gauge(self, x: float, y: float, width: float, share: float, colour: Colour, height: float = 6) -> None:
        area = self.pixels((x, y - height / 2, width, height))
        lit = max(round(min(share, 1) * 10), share > 0.01)
        self.screen.blit(_pips(max(2, area.w // 10), area.h, lit, colour), area)

    def row(self, name: str, box: Box, action: Action, chosen: bool = False) -> None:
        """The ground of one entry of a list."""
        hovered = self.hot(name, box, action)
        self.box(box, CHOSEN if chosen else HOVER if hovered else CARD, edge=FRIEND if chosen else None)

    def button(
        self, label: str, box: Box, action: Action | None, *, on: bool = False, size: int = 14,
        colour: Colour = FRIEND, name: str = "",
    ) -> bool:  # fmt: skip
        """With no action it is greyed."""
        hovered = self.hot(name or label, box, action)
        self.box(box, colour if on else HOVER if hovered and action else CARD)
        x, y, width, height = box
        ink = INK if on else TEXT if action else FAINT
        self.text(label, x + width / 2, y + height / 2, size, ink, True, "centre", width - 6)
        return hovered


@lru_cache(256)
def plate(size: tuple[int, int], colour: Colour, alpha: int, edge: Colour | None, scale: float) -> pygame.Surface:
    layer, radius = pygame.Surface(size, pygame.SRCALPHA), round(3 * scale)
    pygame.draw.rect(layer, (*colour, alpha), layer.get_rect(), border_radius=radius)
    if edge:
        pygame.draw.rect(layer, edge, layer.get_rect(), round(scale), border_radius=radius)
    return layer


@lru_cache(512)
def _pips(pitch: int, height: int, lit: int, colour: Colour) -> pygame.Surface:
    layer = pygame.Surface((pitch * 10, height), pygame.SRCALPHA)
    for pip in range(10):
        layer.fill(colour if pip < lit else RULE, (pip * pitch, 0, pitch - 1, height))
    return layer
