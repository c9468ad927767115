"""What symbols are drawn with and on. Sizes are pixels, and points are x + yj."""

import math
from cmath import phase, rect
from collections.abc import Sequence
from itertools import pairwise

import pygame

from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour
from defilade.ui.draw.theme import INK
from defilade.ui.pacing.priority import aside

FINE = 3  # samples across a pixel


class Stencil:
    """A square picture with its origin at the centre."""

    def __init__(self, radius: float, tint: Colour = INK) -> None:
        self._half = math.ceil(radius) + 3
        self._layer = pygame.Surface((self._half * 2 * FINE,) * 2, pygame.SRCALPHA)
        self._layer.fill((*tint, 0))

    def fill(self, points: Sequence[complex], colour: Colour, alpha: int = 255) -> None:
        corners = [((p.real + self._half) * FINE, (p.imag + self._half) * FINE) for p in points]
        pygame.draw.polygon(self._layer, (*colour, alpha), corners)

    def stroke(self, points: Sequence[complex], colour: Colour, width: float, alpha: int = 255) -> None:
        """A dark halo keeps it legible on any ground."""
        for shade, across, opacity in (
            (INK, width + min(2.2, width * 1.2), alpha * 2 // 5),
            (colour, width + 0.3, alpha),
        ):
            for a, b in pairwise(points):
                way = rect(across / 2 - 0.5 / FINE, phase(b - a))
                a, b, side = a - way * 0.3, b + way * 0.3, way * 1j
                self.fill((a + side, b + side, b - side, a - side), shade, opacity)

    def done(self) -> pygame.Surface:
        return aside(pygame.transform.smoothscale, self._layer, (self._half * 2,) * 2)


Canvas = pygame.Surface | DrawList


def arc(radius: float, start: float = 0, end: float = math.tau, count: int = 48) -> list[complex]:
    return [rect(radius, start + (end - start) * step / count) for step in range(count + 1)]
