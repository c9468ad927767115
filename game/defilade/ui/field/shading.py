"""Lays light, mist and openings, which are known at the tiles' corners, on a painted picture."""

from functools import lru_cache

import numpy as np
import pygame

from defilade.rules.definition import Colour
from defilade.terrain.compiled import Bytes


def shaded(picture: pygame.Surface, light: Bytes, mist: Colour) -> pygame.Surface:
    """In place."""
    corners = np.full(light.shape, 255, np.uint8)
    if light[..., :3].min() < 255:
        corners[..., :3] = light[..., 2::-1]
        picture.blit(_spread(corners, picture.size), special_flags=pygame.BLEND_RGB_MULT)
    if light[..., 3].min() < 255:
        corners[..., :3], corners[..., 3] = mist[::-1], 255 - light[..., 3]
        picture.blit(_spread(corners, picture.size))
    return picture


def masked(picture: pygame.Surface, alpha: Bytes) -> pygame.Surface:
    """Good until the next call of either."""
    corners = np.zeros((*alpha.shape, 4), np.uint8)
    corners[..., 3] = alpha
    layer = _spread(corners, picture.size)
    layer.blit(picture, special_flags=pygame.BLEND_RGB_ADD)
    return layer


def _spread(corners: Bytes, size: tuple[int, int]) -> pygame.Surface:
    """Smooth scaling puts the first and last samples on the edges, so neighbouring chunks join without a seam."""
    small = pygame.image.frombytes(corners.tobytes(), (corners.shape[1], corners.shape[0]), "BGRA")
    return pygame.transform.smoothscale(small, size, _scratch(size))


@lru_cache(8)
def _scratch(size: tuple[int, int]) -> pygame.Surface:
    """Fresh memory costs more than filling it does."""
    return pygame.Surface(size, pygame.SRCALPHA)
