"""The map's colours: heights, forest, rice and sea, under shaded relief."""

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.cartography.land import Land
from defilade.paint.cartography.sheet import Sheet, links
from defilade.paint.patch import DICE
from defilade.paint.pixels import SUN, ease, gradient, mix, tint, to_picture

FIELDS = np.array(
    [(192, 206, 140), (212, 212, 146), (180, 200, 140), (222, 214, 152), (186, 208, 176), (200, 208, 142)], np.float32
)


def tints(land: Land, sheet: Sheet) -> pygame.Surface:
    height, shore = sheet.field(land.height), sheet.field(land.shore)
    patches, crowns = sheet.rough(0.035, 11, 4), sheet.noise(0.0028, 12)
    image = gradient((220, 212, 160), (204, 184, 128), ease(height, 0.08, 0.6))
    mix(image, (228, 212, 168), ease(height, 0.6, 1.2))
    mix(image, (184, 194, 130), ease(patches, -0.5, 0.7) * 0.5)
    mix(image, (176, 142, 104), sheet.field(land.shelled) * ease(patches, 0.5, -0.6) * 0.6)

    rice = ease(sheet.field(land.paddy - 0.4) - 0.3 * patches - 3.5 * (height - 0.1 * shore), -0.02, 0.06)
    mix(image, _paddies(sheet), rice)
    wooded = (
        sheet.field(land.jungle)
        + 0.42 * patches
        + 0.09 * crowns
        - 0.5 * rice
        + 0.3 * ease(height, 0.1, 0.3)
        - 0.4 * ease(height, 0.5, 1.1)
    )
    groves = land.sheet.distance(np.stack([land.hamlets] * 2, axis=1), 0.03)
    forest = np.maximum(
        ease(wooded, 0.52, 0.64), 0.6 * ease(sheet.field(groves) - 0.007 * patches + 0.004 * crowns, 0.015, 0.011)
    )
    mix(image, gradient((138, 170, 108), (100, 148, 102), ease(wooded, 0.55, 1.4)), forest * 0.92)
    banks = sheet.field(land.sheet.distance(links(land.river), 0.03))
    mix(image, (132, 162, 112), ease(banks + 0.006 * patches, 0.018, 0.004) * 0.6)

    crags = np.abs(sheet.noise(0.016, 13)) + 0.45 * np.abs(sheet.noise(0.008, 18))  # creases, for sharp spurs
    relief = height - 0.055 * crags * ease(height, 0.08, 0.5) + 0.0042 * forest * (crowns + 0.6)
    down, across = np.gradient(relief)
    facing = np.tanh(across * (-SUN.real * sheet.shape[1] * 0.075) + down * (-SUN.imag * sheet.shape[0] * 0.097))
    mix(image, (250, 238, 184), facing.clip(0, 1) * 0.5)
    mix(image, (36, 62, 76), (-facing).clip(0, 1) * 0.6)

    mix(image, (230, 216, 170), ease(shore + 0.005 * patches, 0.012, 0.006))
    sea = gradient((182, 210, 200), (112, 158, 170), np.sqrt((-shore * 6).clip(0, 1)))
    mix(image, sea, ease(shore, 0.001, -0.001))
    image *= _ageing(land.sheet, sheet)
    return to_picture(image)


def _paddies(sheet: Sheet) -> Floats:
    """A patchwork of fields, in rows that bend."""
    across = (sheet.x + 0.3 * sheet.y + 0.02 * sheet.noise(0.08, 14)) / 0.0135 + 20
    down = (sheet.y - 0.3 * sheet.x + 0.02 * sheet.noise(0.08, 15)) / 0.0095 + 60
    rows = down.astype(np.int32)
    across += DICE[0, 0].astype(np.float32).take(rows, mode="wrap")
    columns = across.astype(np.int32)
    crops = FIELDS.T[:, (DICE[1].ravel() * len(FIELDS)).astype(int)].take(rows * 256 + columns, 1, mode="wrap")
    dykes = np.maximum(ease(np.abs(across - np.rint(across)), 0.11, 0), ease(np.abs(down - np.rint(down)), 0.15, 0))
    mix(crops, (120, 142, 104), dykes * 0.45)
    return np.asarray(crops)


def _ageing(coarse: Sheet, sheet: Sheet) -> Floats:
    """Paper browns at its edges, and wears along its folds."""
    rim = np.minimum(np.minimum(coarse.x, coarse.x[:, ::-1]), np.minimum(coarse.y, coarse.y[::-1]))
    age = sheet.field(0.8 * ease(rim, 0.13, -0.04) + 0.14 * coarse.rough(0.12, 16, 4) + 0.1)
    for offset in (sheet.x - sheet.x.mean(), sheet.y - 0.5):
        age += 0.2 * np.tanh(offset * 900) / (1 + np.abs(offset) * 70)
    return np.asarray(1 - tint((0.1, 0.14, 0.22)) * age)
