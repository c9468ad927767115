"""Roofs, painted from each pixel's distance to the walls. Lengths are in tiles."""

from typing import NamedTuple

import numpy as np

from defilade.jit import Floats
from defilade.paint.patch import GAUSS, Patch
from defilade.paint.pixels import SHADE, SUN, Rgb, ease, mix, tint
from defilade.terrain.shapes import OUTWARD

EAVES = 0.12
FACING = np.array([(complex(*way) / SUN).real + 0.12 * way[0] for way in OUTWARD], np.float32)


class Slopes(NamedTuple):
    gaps: Floats  # [a way of OUTWARD, row, column]: the distance to the nearest wall that faces that way
    rise: Floats  # the distance in from the nearest wall; negative outside


def roof(style: str, colour: Rgb, patch: Patch, slopes: Slopes, seed: int) -> tuple[Floats, Floats]:
    """Its image and alpha."""
    return _logs(colour, patch, slopes) if style == "logs" else _hipped(style, colour, patch, slopes, seed)


def _hipped(style: str, colour: Rgb, patch: Patch, slopes: Slopes, seed: int) -> tuple[Floats, Floats]:
    gaps, rise, detail = slopes.gaps, slopes.rise + EAVES, min(1, patch.ppt / 16)
    nearest, side = gaps.min(axis=0), gaps.argmin(axis=0)
    weights = ease(gaps - nearest, 0.14, 0)  # hips are rounded
    facing = np.einsum("s,syx->yx", FACING, weights) / weights.sum(axis=0)
    lengthwise = np.where((side == 1) | (side == 2), patch.ys[:, None], patch.xs)
    if style == "thatch":
        strand = np.floor(lengthwise * min(patch.ppt, 36)).astype(int) % 256
        straw = GAUSS[strand, np.floor(rise * 1.6 + GAUSS[strand, 0] + seed).astype(int) % 256] * detail
        course = (rise * 1.9 + straw * 0.08 + 0.08 * np.sin(lengthwise * 3)) % 1
        texture = 0.07 * straw - 0.19 * course**2 + 0.035 * patch.noise(0.6, seed)
    else:
        straw = np.zeros_like(rise)
        each = GAUSS[np.floor(lengthwise * 5).astype(int) % 256, np.floor(rise * 4).astype(int) % 256]
        texture = (0.12 * np.sin(lengthwise * 10 * np.pi) - 0.2 * (rise * 4 % 1) ** 2 + 0.04 * each) * detail
    shade = tint(colour) * tint((1, 1 - 0.02 * (seed % 3), 1 + 0.05 * (seed % 2)))
    image = shade * (0.8 + 0.25 * facing + 0.05 * rise.clip(0, 2.5) + texture).astype(np.float32)
    mix(image, SHADE, ease(facing, 0.2, -0.4) * 0.12)
    for first, second in ((0, 3), (1, 2)):  # a bound ridge lies where opposite slopes meet
        off_ridge = np.maximum(gaps[first], gaps[second]) - nearest
        ties = (patch.xs if first == 0 else patch.ys[:, None]) * 2.2 % 1 < 0.18
        mix(image, SHADE, patch.within(off_ridge, 0.4, 0.15) * 0.25)
        mix(image, shade * (1 - 0.36 * detail * ties + 0.04 * straw), patch.within(off_ridge, 0.26))
    return image, patch.within(straw * 0.03 - rise, 0)


def _logs(colour: Rgb, patch: Patch, slopes: Slopes) -> tuple[Floats, Floats]:
    """Logs laid from wall to wall, under a mound of earth and turf."""
    rise, fine, grit = slopes.rise, patch.noise(0.4, 5), patch.noise(0.09, 6)
    log, across = np.divmod(patch.xs * 5, 1)
    each = GAUSS[0, log.astype(int) % 256]
    round_ = (0.62 + 0.45 * np.sin(across * np.pi) - 0.25 * (across - 0.5) - 0.9) * min(1, patch.ppt / 16) + 0.9
    image = tint(colour) * (round_ + 0.06 * each + 0.03 * grit).astype(np.float32)
    heap = rise + fine * 0.07 + grit * 0.025
    facing = np.einsum("s,syx->yx", FACING, ease(slopes.gaps, 1.1, 0.5))
    earth = tint((142, 122, 86)) * (1 + 0.03 * grit + 0.03 * patch.grain())
    mix(
        earth,
        tint((102, 112, 68)) * (1 + 0.05 * grit + 0.04 * patch.grain()),
        ease(heap + fine * 0.15 + grit * 0.08, 0.7, 1),
    )
    mix(image, SHADE, patch.within(-heap, -0.48, 0.08) * 0.4)
    mix(image, earth * (1 + 0.26 * facing), patch.within(-heap, -0.55))
    return image, patch.within(each.astype(np.float32) * 0.015 - rise, -0.2)
