"""The lesson on screen, and the marks that point at where to do it."""

import math
import re
from collections.abc import Callable

import pygame

from defilade.rules.definition import Point
from defilade.ui.draw import dashes, marks
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, GOOD, INK, PANEL, RULE, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.layout import TOP
from defilade.ui.input import keys
from defilade.ui.tutorial.attempt import Ring
from defilade.ui.tutorial.lessons import LESSONS

WIDTH, MARGIN, LINE = 560, 16, 23
SIZE = 15
SOFT = (196, 198, 184)

Word = tuple[str, bool, float]  # its letters, whether it is a key, and its place along the line


def draw_card(pen: Pen, number: int, nudge: str, *, passed: bool, skip: Callable[[], None] | None) -> pygame.Rect:
    lesson = LESSONS[number]
    blocks = [(_set(pen, text), colour) for text, colour in ((lesson.rule, SOFT), (lesson.task, TEXT), (nudge, AMBER))]
    x, y = (pen.width - WIDTH) / 2 + 30, TOP + 12
    box = (x, y, WIDTH, 50 + LINE * sum(len(lines) for lines, _ in blocks))
    pen.box(box, PANEL, 244, GOOD if passed else RULE)
    pen.hot("lesson", box)
    pitch = (WIDTH - 2 * MARGIN) / len(LESSONS)
    for index in range(len(LESSONS)):
        colour = GOOD if index < number + passed else AMBER if index == number else RULE
        pen.fill((x + MARGIN + index * pitch, y + 8, pitch - 3, 3), colour)
    count = "Done" if passed else f"{number + 1} of {len(LESSONS)}"
    pen.phrase(x + MARGIN, y + 28, (lesson.title, 17, GOOD if passed else AMBER, True), (count, 12, DIM, False))
    if skip:
        pen.button("Skip", (x + WIDTH - MARGIN - 50, y + 17, 50, 22), skip, size=12)
    y += 53
    for lines, colour in blocks:
        for line in lines:
            for letters, key, along in line:
                if key:
                    pen.box((x + MARGIN + along, y - 9, _width(pen, letters, key), 19), TEXT)
                    pen.text(letters, x + MARGIN + along + 6, y, 12, INK, True)
                else:
                    pen.text(letters, x + MARGIN + along, y, SIZE, colour)
            y += LINE
    return pen.pixels(box)


def point_at_ground(screen: pygame.Surface, frame: FrameState, ring: Ring, seconds: float) -> None:
    """Off the screen, an arrow shows the way."""
    camera, scale = frame.camera, frame.scale
    at, radius = camera.pixel(*ring.at), max(ring.radius * camera.ppm, frame.radius * 2)
    bob = (3 + 3 * math.sin(seconds * 5)) * scale
    if camera.shows(at):
        dashes.ring(screen, at, radius, GOOD, 3 * scale, 9 * scale)
        _arrow(screen, (at[0], at[1] + radius + 20 * scale + bob), (0, -1), scale)
    else:
        border = camera.area.inflate(-220 * scale, -220 * scale)
        way = pygame.Vector2(at) - border.center
        tip = border.center + way / max(abs(way.x) / max(1, border.w), abs(way.y) / max(1, border.h)) / 2
        tip += way.normalize() * bob
        _arrow(screen, (tip.x, tip.y), (way.x, way.y), scale * 1.4)


def point_at_button(pen: Pen, name: str, seconds: float) -> None:
    for spot in pen.hotspots:
        if spot.name == name:
            grow = round((5 + 3 * math.sin(seconds * 5)) * pen.scale)
            pygame.draw.rect(
                pen.screen, GOOD, spot.area.inflate(grow, grow), round(2 * pen.scale), round(4 * pen.scale)
            )


def _arrow(screen: pygame.Surface, at: Point, way: Point, scale: float) -> None:
    marks.stamp(screen, marks.arrow(round(14 * scale), GOOD, marks.turn_of(*way)), at)


def _width(pen: Pen, letters: str, key: bool) -> float:
    return pen.measure(letters, 12, True) + 12 if key else pen.measure(letters, SIZE)


def _set(pen: Pen, text: str) -> list[list[Word]]:
    """Words and key caps, broken into lines."""
    lines: list[list[Word]] = []
    along = math.inf
    for space, action, word in re.findall(r"( ?)(?:\{([^}]+)\}|([^ {]+))", text):
        letters, along = keys.label(action) if action else word, along + (4.5 if space else 1)
        width = _width(pen, letters, bool(action))
        if not lines or (space and along + width > WIDTH - 2 * MARGIN - 4):
            lines.append([])
            along = 0
        lines[-1].append((letters, bool(action), along))
        along += width
    return lines
