"""Pictures as arrays, and the one sun that lights them. An image is [channel, row, column], from 0 to 255."""

import cmath
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from defilade.jit import Bytes, Flags, Floats
from defilade.paint.kernels import blend, smoothstep, wash

Points = NDArray[np.complexfloating[Any, Any]]  # x + yj
Rgb = Sequence[float]

SUN = cmath.rect(1, math.radians(225))  # towards the sun: the top left of the screen
SHADE = (14, 26, 44)
OPAQUE = (0xFF0000, 0xFF00, 0xFF, 0)  # the masks of a picture with no alpha
CLEAR = (*OPAQUE[:3], 0xFF000000)  # and of one with it
SHADOW_LENGTH = 0.5  # for each unit of height


def ease(value: Floats, low: float, high: float) -> Floats:
    """0 at `low`, rising smoothly to 1 at `high`, which may be the smaller."""
    out = np.empty(value.shape, np.float32)
    smoothstep(_flat(value), np.float32(low), np.float32(1 / (high - low)), out.ravel())
    return out


def _flat(values: Floats | Flags) -> Floats:
    return np.ascontiguousarray(values, np.float32).ravel()


def tint(colour: Rgb) -> Floats:
    """A colour shaped to broadcast against an image."""
    return np.asarray(colour, np.float32).reshape(3, 1, 1)


def mix(image: Floats, colour: Rgb | Floats, amount: Floats | Flags, shade: Floats | None = None) -> None:
    """Move an image towards a colour or another image. `shade` multiplies a colour, pixel by pixel."""
    shares = _flat(amount)
    assert image.shape[1:] == amount.shape, "the kernels do not check their bounds"
    for plane, target in zip(image, colour, strict=True):
        values = _flat(plane)
        if shade is not None:
            blend(values, _flat(shade), np.float32(target), shares)
        elif isinstance(target, np.ndarray):
            blend(values, _flat(target), np.float32(1), shares)
        else:
            wash(values, np.float32(target), shares)
        if not np.may_share_memory(values, plane):
            plane[:] = values.reshape(plane.shape)


def gradient(low: Rgb, high: Rgb, share: Floats) -> Floats:
    """An image that runs from one colour to another as `share` runs from 0 to 1."""
    image = (tint(high) - tint(low)) * share
    image += tint(low)
    return image


def from_bgra(pixels: Bytes) -> pygame.Surface:
    """This is the byte order that SDL blits fastest, so nothing needs `convert()`, which needs a display."""
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "BGRA")


def to_sprite(image: Floats, alpha: Floats) -> pygame.Surface:
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    for index, plane in enumerate((image[2], image[1], image[0], alpha * 255)):
        pixels[..., index] = plane.clip(0, 255)
    return from_bgra(pixels)


def to_picture(image: Floats) -> pygame.Surface:
    picture = pygame.Surface((image.shape[2], image.shape[1]), 0, 32, OPAQUE)
    red, green, blue = image.clip(0, 255).astype(np.int32)
    pygame.surfarray.pixels2d(picture).T[:] = red << 16 | green << 8 | blue
    return picture


def trimmed(sprite: pygame.Surface) -> pygame.Surface:
    """Without its clear margin, which costs as much to draw as the rest. Its centre stays where it was."""
    used = sprite.get_bounding_rect()
    across, down = min(used.left, sprite.width - used.right), min(used.top, sprite.height - used.bottom)
    return sprite.subsurface(sprite.get_rect().inflate(-2 * across, -2 * down)).copy()


def silhouette(sprite: pygame.Surface, blur: int = 0, opacity: int = 255) -> pygame.Surface:
    """The sprite's shape, in the colour of shade."""
    flat = pygame.Surface(sprite.size, pygame.SRCALPHA, 32)
    flat.fill(SHADE)
    alpha = pygame.surfarray.pixels_alpha(pygame.transform.box_blur(sprite, blur) if blur else sprite)
    pygame.surfarray.pixels_alpha(flat)[:] = alpha.astype(np.uint16) * opacity // 255
    return flat
