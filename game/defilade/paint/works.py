"""Walls, fences, wire and bridges, laid piece by piece along the lines that bullets meet. Lengths are in tiles."""

import cmath
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame

from defilade.paint.patch import Patch, dice
from defilade.paint.pixels import SHADOW_LENGTH, SUN, Rgb, silhouette
from defilade.paint.sculpt import Part, sculpt
from defilade.paint.survey import Survey
from defilade.terrain.kinds import TILE

FACINGS = 24  # in half a turn
WOOD = (150, 128, 96)


class Piece(NamedTuple):
    course: int  # lower courses are laid first
    at: complex
    angle: float
    material: str
    colour: tuple[float, ...]
    size: float
    height: float  # for its shadow


def build_works(picture: pygame.Surface, patch: Patch, survey: Survey) -> None:
    centres = np.array([plank.centre for plank in survey.planks], complex)
    planks = [survey.planks[index] for index in np.flatnonzero(patch.holds(centres, 5)).tolist()]
    deck = (Piece(0, p.centre, p.upright * math.pi / 2, "plank", WOOD, round(p.length * 8) / 8, 0.6) for p in planks)
    place(picture, patch, deck)
    for kind, links in survey.lines.items():
        terrain = survey.terrains[kind]
        if terrain.shape == "line" and terrain.look.material != "earth":
            width, height = terrain.width / TILE, min(terrain.height, 4) / TILE
            pieces = (
                piece
                for a, b in links[patch.holds(links[:, 0], 2 + width + height)].tolist()
                for piece in along(a, b, terrain.look.material, terrain.look.colour, width, height)
            )
            place(picture, patch, pieces)


def along(a: complex, b: complex, material: str, colour: Rgb, width: float, height: float) -> Iterator[Piece]:
    """The pieces of one straight stretch."""
    step, size, sides = 0.25 if material == "coils" else 0.5, width / 2, [0.0]
    if material in ("bags", "stones") and width > 0.3:  # two rows, and a third on top, over the joint
        step, size, sides = min(0.62, width * 1.15), width * 0.33, [-0.2 * width, 0.2 * width, 0.0]
    elif material in ("bags", "stones"):
        step, material = width * 1.7, material if abs(b - a) > width * 1.5 else "stub"
    count, angle = max(1, round(abs(b - a) / step)), cmath.phase(b - a)
    for course, side in enumerate(sides):
        shift = 0.5 if len(sides) == 1 else 0.25 + course / 4
        for index in range(count):
            at = a + (b - a) * (index + shift) / count + cmath.rect(side, angle) * 1j
            yield Piece(course, at, angle, material, tuple(colour), size, height)


def place(picture: pygame.Surface, patch: Patch, unsorted: Iterable[Piece]) -> None:
    pieces = sorted(unsorted, key=lambda piece: piece.course)
    if not pieces:
        return
    points, heights = np.array([piece.at for piece in pieces]), np.array([piece.height for piece in pieces])
    images = [
        _prop(p.material, p.colour, p.size, round(p.angle / math.pi * FACINGS) % FACINGS, int(roll * 3), patch.ppt)
        for p, roll in zip(pieces, dice(points).tolist(), strict=True)
    ]
    picks = (np.arange(len(pieces)) + 0.5) / len(pieces)
    shadows = pygame.Surface(picture.size, pygame.SRCALPHA, 32)
    for share in (0.6,) if pieces[0].material == "coils" else (0.2, 0.6, 1):
        patch.stamp(
            shadows, [shadow for _, shadow in images], points - SUN * heights * SHADOW_LENGTH * 1.3 * share, picks
        )
    shadows.set_alpha(130)
    picture.blit(shadows, (0, 0))
    patch.stamp(picture, [sprite for sprite, _ in images], points, picks)


@lru_cache(maxsize=2048)
def _prop(
    material: str, colour: tuple[float, ...], size: float, facing: int, variant: int, ppt: int
) -> tuple[pygame.Surface, pygame.Surface]:
    """A piece and its shadow, in one of three tones."""
    colour = tuple(channel * (0.86 + variant * 0.11) for channel in colour)
    skew = (variant - 1) * {"stones": 0.2, "bags": 0.08, "coils": 0.12}.get(material, 0.015)
    outline = 0 if material == "coils" else min(0.4, ppt / 90)
    sprite = sculpt(_parts(material, colour, size, ppt), ppt, facing * math.pi / FACINGS + skew, outline)
    return sprite, silhouette(sprite, min(1, ppt // 12))


def _parts(material: str, colour: Rgb, size: float, ppt: int) -> list[Part]:
    """`size` is half a piece's width, or the length of a plank."""

    def bar(half: float, radius: float, squareness: float, y: float = 0, z: float = 0) -> Part:
        return Part((-half, y, z), (half, y, z), radius, colour, squareness, 0.07)

    match material:
        case "bags":
            return [bar(size * 0.85, size, 0.55)]
        case "stones":
            return [bar(size * 0.75, size, 0.85)]
        case "stub":
            return [bar(0, size, 0.7)]
        case "plank":
            return [bar(size / 2 - 0.08, 0.125, 0.95)]
        case "stakes":  # canes stand between two rails
            canes = [Part((x, 0, 0.2), (x, 0, 0.2), size * 0.56, colour) for x in (-0.195, -0.065, 0.065, 0.195)]
            hollows = [Part((c.a[0], 0, 0.4), (c.a[0], 0, 0.4), size * 0.22, (70, 54, 34)) for c in canes]
            return [bar(0.27, size * 0.28, 0.5, side * size * 0.7) for side in (-1, 1)] + canes + hollows
        case "coils":
            gauge = max(0.011, 0.26 / ppt)
            ring = [cmath.rect(1, step * math.tau / 14) for step in range(15)]
            loop = [(p.real * 0.2 + p.imag * 0.07, p.imag * size, p.real) for p in ring]
            barbs = [
                Part((x - 0.03, y - 0.02, z), (x + 0.03, y + 0.02, z), gauge, (84, 70, 60)) for x, y, z in loop[::3]
            ]
            return [Part(a, b, gauge, colour) for a, b in pairwise(loop)] + barbs
        case _:  # timber
            return [bar(0.3 - size / 4, size / 2, 0.9, side * size / 2) for side in (-1, 1)]
