"""Helicopters seen from above, built from their data. `scale` is pixels a metre, and the mast is the centre."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from defilade.paint.kit import darker
from defilade.paint.patch import Patch
from defilade.paint.pixels import Points, ease, mix, tint, to_sprite, trimmed
from defilade.paint.sculpt import Part, sculpt
from defilade.rules.aircraft import Aircraft
from defilade.rules.definition import Colour

PHASES = 16  # of a rotor in half a turn
RIPPLES = 10  # frames of the wash
LENGTH = 12.7  # metres of the model, which is stretched to a machine's own
GLASS, STEEL, SOOT = (88, 126, 146), (38, 40, 40), (34, 31, 29)
WHITE, RED, YELLOW = (236, 234, 224), (204, 36, 34), (226, 190, 70)


class Look(NamedTuple):
    length: float
    colour: Colour
    cabin: bool  # with open doors
    guns: bool
    pods: bool
    cross: bool
    wrecked: bool = False


def look_of(machine: Aircraft, *, ambulance: bool, wrecked: bool = False) -> Look:
    armed, pods = bool(machine.gun), bool(machine.rocket)
    return Look(
        machine.length, machine.colour, machine.seats > 0, armed, pods, ambulance and not (armed or pods), wrecked
    )


def body(look: Look, scale: float, heading: float) -> pygame.Surface:
    """Lit for that heading, in radians."""
    parts = [*_cabin(look), *_stores(look), *_tail(look)]
    if look.wrecked:
        parts = _wrecked(parts)
    scale *= look.length / LENGTH
    return trimmed(sculpt(parts, scale, heading, outline=min(1.1, 0.4 + scale / 30)))


def _faded(colour: Colour) -> Colour:
    """Paler and warmer than its paint, or it would be lost against the trees."""
    red, green, blue = colour
    return min(255, round(red * 1.3 + 16)), min(255, round(green * 1.2 + 14)), min(255, round(blue * 1.2 + 14))


def _slab(start: float, end: float, y: float, z: float, radius: float, colour: Colour) -> Part:
    return Part((start, y, z), (end, y, z), radius, colour, 1, 0.02)


def _cabin(look: Look) -> list[Part]:
    paint = _faded(look.colour)
    parts = [
        Part((2.9, 0, 0.9), (3.35, 0, 0.8), 0.95, darker(paint, 0.55)),  # the nose is dark, against glare
        Part((-1.2, 0, 1.3), (-2.5, 0, 1.4), 0.85, paint),
        Part((-0.2, 0, 2.2), (-2.0, 0, 2.1), 0.56, darker(paint, 0.88), 0.4),  # the engine
        Part((-2.3, 0, 2.3), (-2.85, 0, 2.4), 0.3, STEEL, 0.8),
        Part((-3.1, 0, 1.82), (-4.2, 0, 1.8), 0.24, darker(paint, 0.6), mottle=0.2),  # its soot on the boom
        Part((2.2, 0, 2.02), (3.05, 0, 1.8), 0.07, paint),
        Part((0, 0, 2.7), (0, 0, 2.9), 0.24, STEEL),
        *(Part((x, -0.36, 2.68), (x, 0.36, 2.68), 0.05, STEEL) for x in (-0.8, -1.05, -1.3)),
    ]
    for side in (-1, 1):
        parts += [
            Part((1.75, side * 0.42, 1.3), (-0.9, side * 0.42, 1.3), 0.92, paint, 0.35),
            Part((2.3, side * 0.36, 1.25), (2.62, side * 0.3, 1.15), 0.74, GLASS, 0.2, 0),
            _slab(1.65, 1.85, side * 0.5, 2.02, 0.27, (70, 142, 112)),  # a roof window
            Part((2.5, side * 1.62, 0.1), (-1.3, side * 1.62, 0.1), 0.08, STEEL),  # a skid
            *(Part((x, side * 1.0, 0.5), (x, side * 1.62, 0.15), 0.07, STEEL) for x in (1.7, -0.7)),
        ]
        if look.cabin:
            parts.append(_slab(-0.4, 0.9, side * 1.2, 1.75, 0.15, (20, 22, 20)))
    if look.cross:
        parts += [
            _slab(0.85, 0.95, 0, 2.3, 0.7, WHITE),
            _slab(0.5, 1.3, 0, 3.0, 0.17, RED),
            Part((0.9, -0.4, 3.0), (0.9, 0.4, 3.0), 0.17, RED, 1, 0),
        ]
    return parts


def _stores(look: Look) -> list[Part]:
    parts = []
    for side in (-1, 1):
        if look.pods:
            parts += [
                Part((0.1, side * 1.2, 0.9), (0.1, side * 2.4, 0.9), 0.15, darker(look.colour, 0.8)),
                _slab(-0.6, 0.9, side * 1.95, 0.9, 0.3, (112, 116, 92)),
                _slab(1.15, 1.2, side * 1.95, 0.95, 0.2, YELLOW),
            ]
        if look.guns and not look.cabin:
            parts.append(Part((-0.1, side * 2.5, 1.0), (1.9, side * 2.5, 1.0), 0.09, STEEL))
        elif look.guns:
            parts += [
                Part((-0.35, side * 1.4, 1.5), (0.1, side * 2.5, 1.4), 0.07, STEEL),
                Part((-0.4, side * 1.36, 1.9), (-0.4, side * 1.36, 1.9), 0.22, (132, 138, 104)),  # the gunner's helmet
            ]
    return parts


def _tail(look: Look) -> list[Part]:
    paint = _faded(look.colour)
    stations = [(-2.6 - 0.14 * step, 0.56 - 0.009 * step) for step in range(37)]
    return [
        *(Part((x, 0, 1.45), (x - 0.7, 0, 1.45), radius, paint) for x, radius in stations),
        *(Part((x, -1.35, 1.4), (x, 1.35, 1.4), 0.19, paint, 0.9) for x in (-5.5, -5.72)),
        _slab(-6.75, -6.8, 0, 1.56, 0.29, WHITE if look.cross else YELLOW),
        Part((-7.6, 0, 1.6), (-8.5, 0, 2.8), 0.15, darker(paint, 0.9)),
        Part((-8.4, 0, 2.8), (-8.4, -0.36, 2.8), 0.08, STEEL),
        Part((-7.5, -0.38, 2.8), (-9.3, -0.38, 2.8), 0.04, (150, 150, 142)),
    ]


def _wrecked(parts: list[Part]) -> list[Part]:
    """Burnt forward of the boom, which has broken off, with its blades bent and still."""
    broken = []
    for part in parts:
        behind = max(part.a[0], part.b[0]) < -3.9
        burnt = 0.3 if behind else 0.8
        colour = [own + (soot - own) * burnt for own, soot in zip(part.colour, SOOT, strict=True)]
        if behind:
            a, b = ((complex(x + 3.9, y) * (0.82 + 0.57j) - 5.0 - 0.5j, z) for x, y, z in (part.a, part.b))
            part = part._replace(a=(a[0].real, a[0].imag, a[1]), b=(b[0].real, b[0].imag, b[1]))
        broken.append(part._replace(colour=colour, mottle=0.3))
    blades = (((0, 0, 3), (2.2, -3.2, 2)), ((2.2, -3.2, 2), (5.0, -4.2, 0.2)), ((0, 0, 3), (-1.4, 2.2, 2)))
    pieces = (((-0.5, 4.4, 0), (2.8, 5.6, 0)), ((4.9, 1.6, 0), (5.3, 2.1, 0)), ((-3.6, 2.6, 0), (-3.1, 3.2, 0)))
    return broken + [Part(a, b, 0.22, (62, 62, 58), 1, 0.2) for a, b in (*blades, *pieces)]


@lru_cache(8)
def _square(detail: int) -> tuple[Patch, Points]:
    patch = Patch(pygame.Rect(-detail // 2, -detail // 2, detail, detail), detail // 2)
    return patch, (patch.xs + 1j * patch.ys[:, None]).astype(np.complex64)


@lru_cache(256)
def rotor(phase: int, detail: int, shine: Colour) -> pygame.Surface:
    """Two blades that turn anticlockwise, each with its blur behind it. `shine` is the light on their tips."""
    _, point = _square(detail)
    out, behind = np.abs(point), (np.angle(point) + phase * math.pi / PHASES) % math.pi
    across = np.minimum(behind, math.pi - behind) * out
    blade = ease(across, 0.03 + 1.5 / detail, 0.018) * (0.92 - 0.3 * out)
    blur = np.exp(-behind * 2.2) * 0.42 * ease(out, 0.05, 0.4)
    tips = ease(np.abs(out - 0.965), 0.026, 0.01)
    image = tint((26, 28, 28)) * np.ones(point.shape, np.float32)
    mix(image, shine, np.maximum(tips, ease(np.abs(behind - 1.9), 0.9, 0) * 0.55))
    alpha = np.maximum(blade, blur + 0.07 + tips * 0.14)
    return to_sprite(image, alpha * ease(out, 0.995, 0.98 - 1 / detail))


@lru_cache(128)
def wash(frame: int, colour: Colour, *, wet: bool) -> pygame.Surface:
    """Waves that run outward: rings on water, and on land the pale backs of flattened grass."""
    patch, point = _square(192)
    out, angle = np.abs(point), np.angle(point)
    wave = np.sin((out * (7 if wet else 3.5) - frame / RIPPLES + patch.noise(0.22, 5) * 0.13) * math.tau)
    spokes = np.random.RandomState(3).rand(220)
    streaks = np.interp(angle + out * 0.3, np.linspace(0, math.tau, 220), spokes, period=math.tau)
    grain = (streaks - 0.5 + patch.noise(0.035, 6) * 0.2).astype(np.float32)
    tone = wave * 0.62 + grain * 0.7 if wet else wave * 0.34 + grain * 1.15 + 0.22
    image = tint(darker(colour, 0.2)) * np.ones(point.shape, np.float32)
    mix(image, colour, tone > 0)
    strength = np.where(tone > 0, tone * 0.72, -tone * 0.45).clip(0, 1)
    return to_sprite(image, strength * ease(out, 1, 0.55) * ease(out, 0.08, 0.34))
