"""The colour of the hour and the weather, laid on a picture that was painted by day."""

from typing import NamedTuple

import numpy as np
import pygame

Gain = tuple[float, float, float]


class Grade(NamedTuple):
    saturation: float = 1
    shadows: Gain = (1, 1, 1)
    highlights: Gain = (1, 1, 1)
    lift: Gain = (0, 0, 0)  # added to the shadows, as the sky's own light is


PLAIN = Grade()
GRADES = {
    "dusk": Grade(0.85, (0.86, 0.92, 1.2), (1.27, 1.1, 0.9), (12, 5, 22)),
    "night": Grade(0.42, (1.15, 1.2, 1.25), (1.3, 1.3, 1.3), (6, 12, 22)),
    "rain": Grade(0.8, (1.0, 1.08, 1.14), (1.06, 1.12, 1.18), (4, 10, 14)),
    "fog": Grade(0.88, (1.0, 1.04, 1.08), (1.02, 1.02, 1.04), (10, 14, 16)),
}


def graded(picture: pygame.Surface, grade: Grade) -> pygame.Surface:
    """In place."""
    if grade != PLAIN:
        pixels = pygame.surfarray.pixels3d(picture).T
        planes = pixels.astype(np.float32)
        grey = planes[0] * 0.3 + planes[1] * 0.59 + planes[2] * 0.11
        tone = ((grey - 45) / 95).clip(0, 1)
        for channel, (dark, bright, lift) in enumerate(zip(*grade[1:], strict=True)):
            plane = grey + (planes[channel] - grey) * grade.saturation
            pixels[channel] = (plane * (dark + (bright - dark) * tone) + lift * (1 - tone)).clip(0, 255)
    return picture
