"""Pictures as arrays, and the one sun that lights them. An image is [channel, row, column], from 0 to 255."""

import cmath
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from defilade.terrain.compiled import Bytes, Flags, Floats

Points = NDArray[np.complexfloating[Any, Any]]  # x + yj
Rgb = Sequence[float]

SUN = cmath.rect(1, math.radians(225))  # towards the sun: the top left of the screen
SHADE = (14, 26, 44)
SHADOW_LENGTH = 0.5  # for each unit of height


def ease(value: Floats, low: float, high: float) -> Floats:
    """0 at `low`, rising smoothly to 1 at `high`, which may be the smaller."""
    share = value - low
    share *= 1 / (high - low)
    share.clip(0, 1, out=share)
    return share * share * (3 - 2 * share)


def tint(colour: Rgb) -> Floats:
    """A colour shaped to broadcast against an image."""
    return np.asarray(colour, np.float32).reshape(3, 1, 1)


def mix(image: Floats, colour: Rgb | Floats, amount: Floats | Flags) -> None:
    for plane, target in zip(image, colour, strict=True):
        change = target - plane
        change *= amount
        plane += change


def from_bgra(pixels: Bytes) -> pygame.Surface:
    """This is the byte order that SDL blits fastest, so nothing needs `convert()`, which needs a display."""
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "BGRA")


def to_sprite(image: Floats, alpha: Floats) -> pygame.Surface:
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    for index, plane in enumerate((image[2], image[1], image[0], alpha * 255)):
        pixels[..., index] = plane.clip(0, 255)
    return from_bgra(pixels)


def to_picture(image: Floats) -> pygame.Surface:
    picture = pygame.Surface((image.shape[2], image.shape[1]), 0, 32)
    for plane, values in zip(pygame.surfarray.pixels3d(picture).T, image, strict=True):
        plane[:] = values.clip(0, 255)
    return picture


def silhouette(sprite: pygame.Surface, blur: int = 0, opacity: int = 255) -> pygame.Surface:
    """The sprite's shape, in the colour of shade."""
    flat = pygame.Surface(sprite.size, pygame.SRCALPHA, 32)
    flat.fill(SHADE)
    alpha = pygame.surfarray.pixels_alpha(pygame.transform.box_blur(sprite, blur) if blur else sprite)
    pygame.surfarray.pixels_alpha(flat)[:] = alpha.astype(np.uint16) * opacity // 255
    return flat
