"""One plant, built leaf by leaf. Each leaf takes its tone from the sun. Lengths are in tiles."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import ArrayLike

from defilade.jit import Floats
from defilade.paint.kernels import draw_leaves
from defilade.paint.patch import Patch
from defilade.paint.pixels import SUN, Points, ease, silhouette, to_sprite
from defilade.terrain.look import Ramp

Random = np.random.RandomState
VARIANTS = 6  # a handful, stamped many times, reads as endless variety
REACH = 1.25  # of a sprite, in radii
WIND = 0.87 - 0.5j


@lru_cache(maxsize=160)
def species(
    form: str, ramps: tuple[Ramp, ...], radius: float, ppt: int
) -> tuple[list[pygame.Surface], list[pygame.Surface]]:
    """Sprites, and a shadow for each."""
    count = max(VARIANTS, len(ramps)) * (2 if radius < 1 else 1)
    sprites = [_sprite(form, ramps[seed % len(ramps)], radius, ppt, seed) for seed in range(count)]
    return sprites, [silhouette(sprite, max(1, round(ppt * radius / 30))) for sprite in sprites]


def _sprite(form: str, ramp: Ramp, radius: float, ppt: int, seed: int) -> pygame.Surface:
    fine = math.ceil(12 / ppt)
    half, scale = (math.ceil(radius * ppt * REACH) + 1) * fine, ppt * fine
    if form == "boulder":
        tone, alpha = _boulder(Random(seed), radius, Patch(pygame.Rect(-half, -half, 2 * half, 2 * half), scale), seed)
        canvas = np.concatenate([_shades(ramp, tone) * alpha, alpha[None]])
    else:
        leaves = _leaves(form, radius, seed)
        table = np.column_stack([leaves[:, :2] * scale + half, leaves[:, 2:5] * scale, _shades(ramp, leaves[:, 5]).T])
        canvas = np.zeros((4, 2 * half, 2 * half), np.float32)
        draw_leaves(np.ascontiguousarray(table), canvas)
    if fine > 1:
        canvas = canvas.reshape(4, 2 * half // fine, fine, -1, fine).mean(axis=(2, 4))
    return to_sprite(canvas[:3] / np.maximum(canvas[3], 1e-4), canvas[3])


def _shades(ramp: Ramp, tone: Floats) -> Floats:
    return np.array([np.interp(tone, (0, 0.5, 1), channel) for channel in zip(*ramp, strict=True)])


@lru_cache(maxsize=400)
def _leaves(form: str, radius: float, seed: int) -> Floats:
    """[leaf, root x, root y, reach x, reach y, width or tone], in the order that they are painted."""
    return np.concatenate(FORMS[form](Random(seed), radius))


def _table(root: ArrayLike, reach: ArrayLike, width: ArrayLike, tone: ArrayLike) -> Floats:
    root, reach = np.asarray(root), np.asarray(reach)
    table = np.empty((*np.broadcast(root, reach, width, tone).shape, 6))
    for index, column in enumerate((root.real, root.imag, reach.real, reach.imag, width, tone)):
        table[..., index] = column
    return table.reshape(-1, 6)


def _spin(rng: Random, count: int) -> Points:
    return np.asarray(np.exp(1j * rng.uniform(0, math.tau, count)))


def _tuft(rng: Random, radius: float) -> list[Floats]:
    """Dark blades first, all leaning with the wind."""
    count = int(5 + radius * radius * 52)
    tone = 0.25 - radius * 0.3 + np.arange(count) / count * (0.4 + radius * 0.3) + rng.random_sample(count) * 0.22
    reach = (
        _spin(rng, count) * rng.uniform(0.3, 0.7, count) * (1 - 0.3 * min(1, radius))
        + WIND * (0.35 + 0.25 * min(1, radius))
    ) * radius
    return [
        _table(
            (_spin(rng, count) * rng.random_sample(count) * min(0.45, radius * 0.55) - WIND * 0.3) * radius,
            reach,
            0.05 + radius * 0.018,
            tone,
        )
    ]


def _crown(rng: Random, radius: float) -> list[Floats]:
    """Lobes from the rim inwards, so that higher ones cover lower ones."""
    count, layers = int(7 + radius * radius * 7), []
    for lobe in range(count):
        out, size = math.sqrt(1 - lobe / count), rng.uniform(0.7, 1.2) * min(radius * 0.42, 0.16 + radius * 0.15)
        hub = complex(np.exp(2.4j * lobe + 1j * radius)) * out * radius * rng.uniform(0.58, 0.84)
        tone = 0.5 + 0.3 * (hub / radius / SUN).real - 0.16 * out + rng.uniform(-0.05, 0.08)
        layers.append(_table(hub - SUN * size * 0.15 - size, 2 * size + 0j, size * 1.8, tone - 0.3))
        leaves, leaf = int(16 + size * size * 170), min(0.09, radius * 0.16)
        at = _spin(rng, leaves) * np.sqrt(rng.random_sample(leaves))
        tones = tone + 0.26 * (at / SUN).real + 0.16 * (1 - np.abs(at)) + rng.uniform(-0.07, 0.1, leaves)
        reach = at + _spin(rng, leaves) * 0.9
        layers.append(_table(hub + at * size * 0.85, reach / np.abs(reach) * leaf * 2.1, leaf * 1.3, tones))
    return layers


def _palm(rng: Random, radius: float) -> list[Floats]:
    """Curved ribs that carry leaflets."""
    ribs, layers, turn = 13 if radius > 1 else 8, [], rng.uniform(0, math.tau)
    t = np.linspace(0.08, 1, int(6 + radius * 5))
    taper = radius * (0.025 + 0.17 * np.sin(t * t * 1.6 + t * 1.2))
    for rib in range(ribs):
        way = complex(np.exp(1j * (rib * 2.4 + rng.random_sample() * 0.25 + turn)))
        bend, tone = rng.uniform(-0.35, 0.35), 0.26 + 0.4 * rib / ribs + 0.17 * (way / SUN).real
        at, ahead = way * radius * (1 - 0.3 * rib / ribs) * t * np.exp(1j * bend * t), way * np.exp(2j * bend * t)
        for side in (-1j, 1j):
            reach = ahead * np.exp(side * (1.15 - 0.6 * t))
            layers.append(_table(at, reach * taper, 0.05 + radius * 0.008, tone + 0.2 * (reach / SUN).real))
        layers.append(_table(at - ahead * radius * 0.08, ahead * radius * 0.18, 0.02 + radius * 0.008, tone + 0.3))
    return layers


def _bamboo(rng: Random, radius: float) -> list[Floats]:
    """Pale jointed canes that arch downwind out of a clump, each ending in a feathery plume of narrow leaves."""
    canes, layers = int(4 + radius * 5), []
    t = np.linspace(0, 1, 4 + int(radius * 3))
    for cane in range(canes):
        root = complex(_spin(rng, 1)[0]) * radius * rng.uniform(0.1, 0.38) - WIND * radius * 0.35
        way = WIND * complex(np.exp(1j * rng.uniform(-1.7, 1.7))) * radius * rng.uniform(0.62, 0.9)
        joints = root + way * t + WIND * t * t * radius * 0.22
        tone, length = 0.2 + 0.42 * cane / canes + 0.1 * (way / radius / SUN).real, np.diff(joints)
        twigs, ahead = int(5 + radius * radius * 6), length[-1] / abs(length[-1])
        along, side = np.linspace(0.42, 1, twigs)[:, None], rng.uniform(-1, 1, (twigs, 1))
        at = np.interp(along, t, joints) + ahead * 1j * side * radius * 0.5 * (1.1 - along)
        point = ahead * np.exp(1j * (side * 1.1 + np.array([-0.65, 0, 0.65]) + rng.uniform(-0.2, 0.2, (twigs, 3))))
        tones = tone + 0.3 * (along - 0.7) + 0.14 * (point / SUN).real + rng.uniform(-0.1, 0.12, (twigs, 1))
        layers += [
            _table(at + point * 0.02 - SUN * 0.03, point * 0.27, 0.075, tones * 0.3),
            _table(at + point * 0.02, point * 0.27, 0.058, tones),
            _table(joints[:-2] - length[:-1] * 0.4 - SUN * 0.03, length[:-1] * 1.8, 0.1 - 0.07 * t[:-2], 0.0),
            _table(joints[:-1] - length * 0.35, length * 1.7, 0.07 - 0.06 * t[:-1], 0.68 + tone * 0.5),
            _table(joints[1:-2] - way / abs(way) * 0.05j, way / abs(way) * 0.1j, 0.03, 0.2),
        ]
    return layers


def _boulder(rng: Random, radius: float, patch: Patch, seed: int) -> tuple[Floats, Floats]:
    """The tone and alpha of a stone cut by steep planes round its sides and gentle ones on top."""
    points = (patch.xs + 1j * patch.ys[:, None]) / radius
    sides = np.exp(1j * (np.arange(7) + rng.uniform(0, 0.7, 7) + seed) * math.tau / 7)
    slopes = np.concatenate([sides * rng.uniform(1.2, 2, 7), _spin(rng, 4) * rng.uniform(0.15, 0.6, 4)])
    tops = np.concatenate([np.abs(slopes[:7]) * rng.uniform(0.82, 1, 7), rng.uniform(0.6, 0.75, 4)])
    planes = tops[:, None, None] - (points * slopes.conj()[:, None, None]).real
    planes += patch.noise(radius * 0.3, seed) * 0.025
    height = planes.min(axis=0)
    facing = np.tanh((slopes / SUN).real)[planes.argmin(axis=0)]
    tone = 0.32 + 0.36 * facing + 0.42 * height + patch.noise(0.05, seed + 1) * 0.035 + patch.noise(0.2, seed) * 0.04
    return tone - 0.2 * ease(height, 0.16, 0), ease(height, 0, 2 / (radius * patch.ppt))


FORMS: dict[str, Callable[[Random, float], list[Floats]]] = {
    "tuft": _tuft,
    "crown": _crown,
    "palm": _palm,
    "bamboo": _bamboo,
}
