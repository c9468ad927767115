"""Dashed lines and rings, in pixels."""

import math
from cmath import rect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from defilade.rules.definition import Colour, Point
from defilade.ui.draw.marks import TURNS, turn_of
from defilade.ui.draw.stencils import Canvas, Stencil, arc

KEPT_RING = 500  # pixels of radius; a larger ring is mostly off the screen, so only what shows is laid out

_Placed = tuple[pygame.Surface, Point]


@lru_cache(2048)
def _dash(colour: Colour, length: float, width: float, turn: int, alpha: int) -> pygame.Surface:
    stencil, way = Stencil(length / 2 + width), rect(length / 2, turn * math.tau / TURNS)
    stencil.stroke((-way, way), colour, width, alpha)
    return stencil.done()


def line(
    screen: Canvas, points: Sequence[Point], colour: Colour, width: float, dash: float = 8, alpha: int = 255
) -> None:
    """Counted back from the end, so that a route's dashes stay put while a man walks along it."""
    screen.fblits(_laid(points, screen.get_clip().inflate(40, 40), colour, width, dash, alpha))


def ring(
    screen: Canvas, centre: Point, radii: float | Point, colour: Colour, width: float, dash: float,
    alpha: int = 255,
) -> None:  # fmt: skip
    """A circle, or with two radii an ellipse."""
    across, down = (round(radius) for radius in (radii if isinstance(radii, tuple) else (radii, radii)))
    if max(across, down) > KEPT_RING:
        line(screen, _circle(centre, across, down), colour, width, dash, alpha)
    else:
        x, y = centre
        screen.fblits(
            [(image, (x + dx, y + dy)) for image, (dx, dy) in _ring(across, down, colour, width, dash, alpha)]
        )


@lru_cache(64)
def _ring(across: int, down: int, colour: Colour, width: float, dash: float, alpha: int) -> list[_Placed]:
    whole = pygame.Rect().inflate(2 * across + 4, 2 * down + 4)
    return _laid(_circle((0, 0), across, down), whole, colour, width, dash, alpha)


def _circle(centre: Point, across: float, down: float) -> list[Point]:
    points = arc(1, count=max(16, min(64, int(across / 3))))
    return [(centre[0] + p.real * across, centre[1] + p.imag * down) for p in points]


def _laid(
    points: Sequence[Point], window: pygame.Rect, colour: Colour, width: float, dash: float, alpha: int
) -> list[_Placed]:
    pitch, ahead, laid = dash * 2, dash / 2, []
    for (ax, ay), (bx, by) in pairwise(reversed(points)):
        length = math.hypot(bx - ax, by - ay)
        if length > ahead and (ends := window.clipline(ax, ay, bx, by)):
            near, far = sorted([math.dist(end, (ax, ay)) for end in ends])
            image = _dash(colour, dash, width, turn_of(bx - ax, by - ay) % (TURNS // 2), alpha)
            x, y = ax - image.width / 2 + 0.5, ay - image.height / 2 + 0.5
            dx, dy = (bx - ax) / length, (by - ay) / length
            steps = range(max(0, int((near - ahead) / pitch)), math.ceil((min(far + 2, length) - ahead) / pitch))
            laid += [(image, (x + dx * (ahead + i * pitch), y + dy * (ahead + i * pitch))) for i in steps]
        ahead = (ahead - length) % pitch
    return laid
