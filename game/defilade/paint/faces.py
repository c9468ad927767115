"""A soldier's portrait."""

from collections.abc import Sequence

import pygame

from defilade.rules.definition import Colour
from defilade.rules.gear import Uniform


def face(
    seed: int,
    uniform: Uniform,
    headgear: str,
    complexions: Sequence[Colour],
    size: int,
    wear: float = 0.0,
    scarred: bool = False,
    faded: bool = False,
) -> pygame.Surface:
    """Head and shoulders, `size` pixels square, on a clear ground."""
    picture, unit = pygame.Surface((size, size), pygame.SRCALPHA), size / 10
    skin = complexions[seed % len(complexions)] if complexions else uniform.skin
    pygame.draw.ellipse(picture, uniform.shirt, (0, 7.5 * unit, size, 6 * unit))
    pygame.draw.ellipse(picture, skin, (2.9 * unit, 2 * unit, 4.2 * unit, 6 * unit))
    if headgear != "bare":
        pygame.draw.ellipse(picture, uniform.headgear, (2.2 * unit, unit, 5.6 * unit, 3 * unit))
    return pygame.transform.grayscale(picture) if faded else picture
