"""Tracers, and the few sizes that growing effects come in."""

import math
from functools import lru_cache

import numpy as np
import pygame

from defilade.rules.definition import Colour

DUST: Colour = (232, 208, 164)
SPRAY: Colour = (214, 232, 236)
TRACERS: dict[str, Colour] = {"blue": (255, 150, 70), "red": (176, 240, 140)}


def rough(size: float) -> int:
    """One of a few sizes, so that growing puffs share sprites."""
    return _rough(int(size))


@lru_cache(1024)
def _rough(size: int) -> int:
    return round(1.09 ** round(math.log(max(size + 0.5, 2), 1.09)))


@lru_cache(2048)
def tracer(colour: Colour, length: int, degrees: int) -> pygame.Surface:
    return pygame.transform.rotozoom(_streak(colour, length), -degrees, 0.5)


@lru_cache(128)
def _streak(colour: Colour, length: int) -> pygame.Surface:
    along, across = np.linspace(0, 1, length * 2)[:, None], np.abs(np.linspace(-1, 1, 14 + length // 5))
    core = np.exp(-((across * 3.6) ** 2)) * along**0.7 * ((1 - along) * 14).clip(0, 1)
    image = pygame.Surface(core.shape, pygame.SRCALPHA)
    heat = (core**3)[..., None]
    pygame.surfarray.pixels3d(image)[:] = np.array(colour) * (1 - heat) + np.array((255, 255, 240)) * heat
    halo = (1 - across) ** 2 * along**2 * ((1 - along) * 10).clip(0, 1)
    pygame.surfarray.pixels_alpha(image)[:] = (core * 330 + halo * 90).clip(0, 255)
    return image
