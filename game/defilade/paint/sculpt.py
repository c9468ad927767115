"""Soldiers and small props, built of capsules. Each heading is lit afresh, so highlights always face the sun."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.kernels import draw_capsules, resolve
from defilade.paint.pixels import SHADOW_LENGTH, SUN, Rgb, from_bgra, silhouette

Spot = tuple[float, float, float]  # forward, right, up


class Part(NamedTuple):
    a: Spot
    b: Spot
    radius: float
    colour: Rgb
    squareness: float = 0  # of its ends: 0 is round and 1 is square
    mottle: float = 0.05


def sculpt(parts: Sequence[Part], scale: float, heading: float = 0, outline: float = 0) -> pygame.Surface:
    """Centred on the origin, at `scale` pixels a unit. `heading` is in radians and `outline` in pixels."""
    return _render(_placed(parts, scale, heading), scale, outline)


def cast_shadow(parts: Sequence[Part], scale: float, heading: float, opacity: int) -> pygame.Surface:
    """What the parts throw on level ground, centred on the origin."""
    table = _placed(parts, scale, heading)
    for end in (0, 3):
        table[:, end : end + 2] -= np.outer(table[:, end + 2], (SUN.real, SUN.imag)) * SHADOW_LENGTH * 1.3
    blur = round(scale / 24)
    return silhouette(_render(table, scale, 0.4, fine=1 if blur else 2, margin=blur), blur, opacity)


def _placed(parts: Sequence[Part], scale: float, heading: float) -> Floats:
    table = np.array([(*p.a, *p.b, p.radius, *p.colour, p.squareness, p.mottle) for p in parts], np.float64)
    cos, sin = math.cos(heading), math.sin(heading)
    xs, ys = table[:, 0:4:3].copy(), table[:, 1:5:3].copy()
    table[:, 0:4:3], table[:, 1:5:3] = xs * cos - ys * sin, xs * sin + ys * cos
    table[:, :7] *= scale
    return table


def _render(table: Floats, scale: float, outline: float, fine: int = 0, margin: int = 0) -> pygame.Surface:
    fine = fine or (2 if scale >= 32 else 3 if scale >= 10 else 5)
    reach = np.abs(table[:, (0, 1, 3, 4)]).max(axis=1) + table[:, 6] * (1 + 0.42 * table[:, 10])
    half = math.ceil(reach.max() + outline) + 1 + margin
    table[:, (0, 1, 3, 4)] += half
    table[:, :7] *= fine
    shape = (2 * half * fine, 2 * half * fine)
    depth, colour, inked = np.full(shape, -1e4, np.float32), np.zeros((*shape, 3), np.float32), np.zeros(shape, bool)
    draw_capsules(table, float(outline * fine), depth, colour, inked)
    pixels = np.zeros((2 * half, 2 * half, 4), np.uint8)
    resolve(depth, colour, inked, max(1, round(0.026 * scale * fine)), pixels)
    return from_bgra(pixels)
