"""Lays light, mist and openings, which are known at the tiles' corners, on a painted picture."""

import numpy as np
import pygame

from defilade.jit import Bytes
from defilade.paint.compositing import MULTIPLY
from defilade.paint.draw_list import DrawList, spread
from defilade.paint.pixels import from_bgra
from defilade.rules.definition import Colour


def shade(draw_list: DrawList, light: Bytes, mist: Colour) -> None:
    """Over the whole of its clip."""
    corners = np.full(light.shape, 255, np.uint8)
    if light[..., :3].min() < 255:
        corners[..., :3] = light[..., 2::-1]
        draw_list.put(from_bgra(corners), draw_list.get_clip(), how=MULTIPLY, smooth=True)
    if light[..., 3].min() < 255:
        corners[..., :3], corners[..., 3] = mist[::-1], 255 - light[..., 3]
        draw_list.put(from_bgra(corners), draw_list.get_clip(), smooth=True)


def masked(picture: pygame.Surface, alpha: Bytes) -> pygame.Surface:
    corners = np.zeros((*alpha.shape, 4), np.uint8)
    corners[..., 3] = alpha
    layer = spread(from_bgra(corners), picture.size)
    layer.blit(picture, special_flags=pygame.BLEND_RGB_ADD)
    return layer
