"""Smoke, fire and light. `size` is a sprite's width in pixels. Sprites are cached and shared: copy before changing."""

import cmath
import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.patch import Patch
from defilade.paint.pixels import SUN, Points, ease, mix, tint, to_picture, to_sprite
from defilade.rules.definition import Colour

FIREBALL_FRAMES = 10
PUFFS = 6  # variants
DETAIL = 128  # pixels across the originals, which are scaled to each size
HEAT = ((52, 46, 42), (120, 50, 26), (238, 112, 32), (255, 204, 96), (255, 255, 236))  # from soot to white heat


def warm_up() -> None:
    """Make the originals that do not depend on the light, and so reach every kernel that an effect needs."""
    for frame in range(FIREBALL_FRAMES):
        _fireball(frame)
    for variant in range(3):
        _flash(variant, 0)
    for variant in range(4):
        _scorch(variant)
        _crater(variant)
    _shock()


def prepare_puffs(colours: Iterable[Colour]) -> None:
    for colour in colours:
        for variant in range(PUFFS):
            _puff(variant, colour)


@cache
def _square() -> tuple[Patch, Points]:
    """From −1 to 1 each way."""
    patch = Patch(pygame.Rect(-DETAIL // 2, -DETAIL // 2, DETAIL, DETAIL), DETAIL // 2)
    return patch, patch.xs + 1j * patch.ys[:, None]


def _sized(original: pygame.Surface, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(original, (max(1, size), max(1, size)))


def _billows(patch: Patch, seed: int) -> tuple[Floats, Floats]:
    """Lumps, and the light on them."""
    lumps = patch.noise(0.26, seed) * 0.1 + patch.noise(0.09, seed + 1) * 0.035
    return lumps, np.roll(lumps, (-4, -4), (0, 1)) - lumps


@lru_cache(maxsize=1024)
def puff(variant: int, colour: Colour, size: int) -> pygame.Surface:
    """A ball of smoke or dust, lit from the sun's side."""
    return _sized(_puff(variant, colour), size)


@lru_cache(maxsize=128)
def _puff(variant: int, colour: Colour) -> pygame.Surface:
    patch, point = _square()
    lumps, relief = _billows(patch, variant)
    light = 0.9 + 0.2 * (point / SUN).real + 0.45 * relief
    return to_sprite(tint(colour) * light, ease(np.abs(point) - lumps, 0.85, 0.35) * ease(np.abs(point), 1, 0.8))


@lru_cache(maxsize=512)
def muzzle_flash(variant: int, heading: int, size: int) -> pygame.Surface:
    """Centred on the muzzle, and reaching `size` ÷ 2 ahead. `heading` is 0 to 31, as for a soldier."""
    return _sized(_flash(variant, heading % 32), size)


@lru_cache(maxsize=128)
def _flash(variant: int, heading: int) -> pygame.Surface:
    if heading:
        turned = pygame.transform.rotozoom(_flash(variant, 0), -heading * 360 / 32, 1)
        return turned.subsurface(pygame.Rect(0, 0, DETAIL, DETAIL).move_to(center=turned.get_rect().center))
    _, point = _square()
    rng, heat = np.random.RandomState(variant % 256), np.full(point.shape, -1.0)
    for angle, length, width in ((0, 0.98, 0.15), (-1.05, 0.42, 0.08), (1.05, 0.42, 0.08)):
        tongue = point * cmath.rect(1, -angle * rng.uniform(0.75, 1.2))
        along = tongue.real / (length * rng.uniform(0.75, 1))
        heat = np.maximum(heat, np.minimum(along * 4 + 0.3, (1 - along) * 1.25) - np.abs(tongue.imag) / width)
    image = tint((255, 170, 64)) * np.ones(point.shape)
    mix(image, (255, 255, 236), ease(heat, 0.1, 0.6))
    return to_sprite(image, np.maximum(ease(heat, -0.1, 0.15), ease(np.abs(point - 0.2), 0.75, 0) ** 2 * 0.55))


@lru_cache(maxsize=128)
def fireball(frame: int, size: int) -> pygame.Surface:
    """A burst that swells, cools to soot and thins away over `FIREBALL_FRAMES` frames."""
    return _sized(_fireball(min(max(frame, 0), FIREBALL_FRAMES - 1)), size)


@lru_cache(maxsize=FIREBALL_FRAMES)
def _fireball(frame: int) -> pygame.Surface:
    patch, point = _square()
    age = frame / (FIREBALL_FRAMES - 1)
    lumps, relief = _billows(patch, 3)
    spikes = np.sin(np.angle(point) * 9) * np.sin(np.angle(point) * 4 + 1) * 0.3 * (1 - age) ** 3
    out = np.abs(point) / (0.4 + 0.48 * math.sqrt(age)) * (1 + spikes) - lumps * 0.8
    heat = 1.45 - 1.5 * age - out * (0.85 - 0.5 * age) + lumps * 0.8
    image = np.array([np.interp(heat, np.linspace(0, 1, len(HEAT)), channel) for channel in zip(*HEAT, strict=True)])
    image *= 1 + (age * 0.7 + 0.3 * (point / SUN).real + 1.6 * relief) * ease(heat, 0.4, 0)
    return to_sprite(image, ease(out, 1.05, 0.75 - 0.4 * age) * ease(np.abs(point), 1, 0.85) * (1 - 0.8 * age**3))


@lru_cache(maxsize=64)
def scorch(variant: int, size: int) -> pygame.Surface:
    """A flat burn. It has no lip or hollow, since it is not cover."""
    return _sized(_scorch(variant), size)


@lru_cache(maxsize=8)
def _scorch(variant: int) -> pygame.Surface:
    patch, point = _square()
    angle = np.angle(point)
    rays = np.sin(angle * 7 + variant) * 0.12 + np.sin(angle * 17 + variant * 3) * 0.1 + np.sin(angle * 29) * 0.06
    out = np.abs(point) * (1 + rays) + patch.noise(0.05, variant) * 0.06 + patch.noise(0.2, variant + 1) * 0.05
    image = tint((58, 46, 34)) * np.ones(point.shape)
    mix(image, (22, 20, 20), ease(out, 0.55, 0.1))
    return to_sprite(image, ease(out, 0.9, 0.1) * ease(np.abs(point), 1, 0.8) * 0.8)


@lru_cache(maxsize=64)
def crater(variant: int, size: int) -> pygame.Surface:
    """A shallow scoop in a splash of thrown earth. It is far smaller than a man, since it is not cover."""
    return _sized(_crater(variant), size)


@lru_cache(maxsize=8)
def _crater(variant: int) -> pygame.Surface:
    patch, point = _square()
    angle, grit = np.angle(point), patch.noise(0.025, variant + 2)
    out = np.abs(point) + patch.noise(0.12, variant) * 0.022
    rays = np.sin(angle * 9 + variant) * 0.12 + np.sin(angle * 19 + variant * 3) * 0.11 + np.sin(angle * 31) * 0.07
    image = tint((104, 82, 56)) * (1 + grit * 0.13)
    mix(image, (40, 33, 28), ease(out * (1 + rays * 2), 0.68, 0.25) * 0.75)
    mix(image, (132, 106, 74), ease(np.abs(out - 0.28), 0.09, 0.02) * 0.85)
    mix(image, (44, 35, 28), ease(out, 0.26, 0.14))
    slope = ease(np.abs(out - 0.33), 0.08, 0) * 0.45 - ease(np.abs(out - 0.18), 0.12, 0) * 0.8
    image *= 1 + slope * (point / SUN).real / np.maximum(np.abs(point), 0.01)
    return to_sprite(image, ease(out * (1 + rays) + grit * 0.09, 0.9, 0.38) * ease(np.abs(point), 1, 0.85))


@lru_cache(maxsize=32)
def shock(size: int) -> pygame.Surface:
    """The pale ring that runs out from a heavy blast."""
    return _sized(_shock(), size)


@cache
def _shock() -> pygame.Surface:
    _, point = _square()
    out = np.abs(point)
    return to_sprite(tint((255, 244, 220)) * np.ones(point.shape), ease(out, 0.6, 0.95) ** 2 * ease(out, 1, 0.93) * 0.7)


@lru_cache(maxsize=64)
def glow(colour: Colour, size: int) -> pygame.Surface:
    """Light that fades to black at its rim: blit it with `pygame.BLEND_RGB_ADD`."""
    return _sized(_glow(colour), size)


@lru_cache(maxsize=16)
def _glow(colour: Colour) -> pygame.Surface:
    _, point = _square()
    return to_picture(tint(colour) * (1 - np.abs(point) ** 2).clip(0, 1) ** 3)
