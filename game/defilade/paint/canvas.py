"""A small picture painted by formula, in units of its own, so that it is the same at any size.

Points are complex numbers, with y running down. A distance is negative inside its shape.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.patch import GAUSS
from defilade.paint.pixels import Points, Rgb, tint, to_sprite

LAMP = (-0.56, -0.46, 0.69)  # towards the light: top left, as on the field
_LUMPS = np.pad(GAUSS, (0, 1), "wrap").ravel()


def noise(x: Floats, y: Floats, seed: int = 0) -> Floats:
    """Lumps a unit across, mostly between −1.5 and 1.5."""
    left, top = np.floor(x), np.floor(y)
    s, t = x - left, y - top
    s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
    at = ((top.astype(np.int32) + seed * 37 % 256) & 255) * 257 + ((left.astype(np.int32) + seed * 91 % 251) & 255)
    a, b, c, d = _LUMPS.take(at), _LUMPS[1:].take(at), _LUMPS[257:].take(at), _LUMPS[258:].take(at)
    upper = a + (b - a) * s
    return np.asarray(upper + (c + (d - c) * s - upper) * t)


def bell(value: Floats, width: float | Floats) -> Floats:
    """1 at nought, and a third at `width`."""
    return _falling((value / width) ** 2)


def _falling(squares: Floats) -> Floats:
    return np.asarray(np.exp(-np.minimum(squares, 16)))  # smaller results would be denormal, which is slow


def rounded(points: Sequence[complex] | Points, passes: int = 3, closed: bool = True) -> Points:
    """A curve made by cutting the corners off a line again and again."""
    line = np.asarray(points, complex)
    for _ in range(passes):
        start, end = (line, np.concatenate([line[1:], line[:1]])) if closed else (line[:-1], line[1:])
        cut = np.empty(2 * len(start), complex)
        cut[::2], cut[1::2] = 0.75 * start + 0.25 * end, 0.25 * start + 0.75 * end
        line = cut if closed else np.concatenate([line[:1], cut, line[-1:]])
    return line


def mirrored(right: Sequence[complex]) -> list[complex]:
    """A whole outline from its right half."""
    return [*right, *(-point.conjugate() for point in reversed(right))]


def curve(value: Floats, points: Sequence[complex]) -> Floats:
    """The height at each value of a smooth line that runs from left to right."""
    line = rounded(points, 3, closed=False)
    return np.asarray(np.interp(value, line.real, line.imag), np.float32)


def swell(reach: Floats, flatness: float = 2) -> Floats:
    """The height of a cushion, from `Canvas.reach`."""
    return np.asarray(np.sqrt(1.04 - np.clip(reach, 0.01, 1) ** flatness))


@dataclass(frozen=True, slots=True)
class Canvas:
    image: Floats  # multiplied by alpha
    alpha: Floats
    x: Floats
    y: Floats
    pixel: float  # the width of one

    @staticmethod
    def blank(size: tuple[int, int], corner: complex, pixel: float) -> "Canvas":
        y, x = (np.indices(size[::-1], np.float32) + 0.5) * pixel
        return Canvas(np.zeros((3, *x.shape), np.float32), np.zeros_like(x), x + corner.real, y + corner.imag, pixel)

    def layer(self, colour: Rgb) -> "Canvas":
        """Another picture over the same ground, all of one colour."""
        alpha = np.ones_like(self.x)
        return replace(self, image=tint(colour) * alpha, alpha=alpha)

    def moved(self, origin: complex, turn: float = 0) -> "Canvas":
        """The same picture, measured from another origin along turned axes."""
        x, y, way = self.x - origin.real, self.y - origin.imag, cmath.rect(1, turn)
        if turn:
            x, y = x * way.real + y * way.imag, y * way.real - x * way.imag
        return replace(self, x=x, y=y)

    def folded(self) -> "Canvas":
        """The same picture, where whatever is painted on the right appears on the left too."""
        return replace(self, x=np.abs(self.x))

    def part(self, low: complex, high: complex) -> "Canvas":
        """Only the pixels round a box, which are quicker to paint."""
        held = (self.x > low.real) & (self.x < high.real) & (self.y > low.imag) & (self.y < high.imag)
        lines = (np.asarray(held.any(axis)) for axis in (1, 0))
        rows, columns = (slice(max(0, int(h.argmax()) - 2), len(h) - int(h[::-1].argmax()) + 2) for h in lines)
        box = rows, columns
        return Canvas(self.image[:, rows, columns], self.alpha[box], self.x[box], self.y[box], self.pixel)

    def inside(self, distance: Floats, blur: float = 0) -> Floats:
        return np.asarray((0.5 - distance / (self.pixel + blur)).clip(0, 1))

    def stroke(self, distance: Floats, width: float) -> Floats:
        """A line where the distance is nought. One thinner than a pixel is fainter instead."""
        drawn = max(width, self.pixel)
        return self.inside(np.abs(distance) - drawn / 2) * (width / drawn)

    def spot(self, centre: complex, across: float, down: float) -> Floats:
        return _falling(((self.x - centre.real) / across) ** 2 + ((self.y - centre.imag) / down) ** 2)

    def oval(self, centre: complex, across: float, down: float) -> Floats:
        """Roughly the distance from an ellipse."""
        reach = np.sqrt(((self.x - centre.real) / across) ** 2 + ((self.y - centre.imag) / down) ** 2)
        return np.asarray((reach - 1) * min(across, down))

    def polygon(self, corners: Sequence[complex]) -> Floats:
        """Roughly the distance from a convex shape whose corners run clockwise."""
        distance = np.full_like(self.x, -9)
        for a, b in pairwise([*corners, corners[0]]):
            way = (b - a) / abs(b - a)
            distance = np.maximum(distance, (self.x - a.real) * way.imag - (self.y - a.imag) * way.real)
        return distance

    def line(self, points: Sequence[complex]) -> Floats:
        """The distance from a line."""
        squares = np.full_like(self.x, 99)
        for a, b in pairwise(points):
            x, y, step = self.x - a.real, self.y - a.imag, b - a
            along = ((x * step.real + y * step.imag) / abs(step) ** 2).clip(0, 1)
            squares = np.minimum(squares, (x - along * step.real) ** 2 + (y - along * step.imag) ** 2)
        return np.sqrt(squares)

    def reach(self, outline: Sequence[complex], centre: complex) -> Floats:
        """0 at the centre and 1 on the rounded outline, all of which must be in sight of the centre."""
        rim = rounded(outline, 4) - centre
        x, y, angles = self.x - centre.real, self.y - centre.imag, np.angle(rim)
        radius = np.interp(np.arctan2(y, x), angles, np.abs(rim), period=2 * np.pi)
        return np.asarray(np.sqrt(x * x + y * y) / radius, np.float32)

    def noise(self, across: float, down: float, seed: int = 0) -> Floats:
        """Lumps of this size. They fade when smaller than a pixel."""
        return noise(self.x / across, self.y / down, seed) * min(1, min(across, down) / self.pixel)

    def facing(self, height: Floats) -> tuple[Floats, Floats]:
        """How squarely a surface faces the lamp, and how far it is turned to the right, each from −1 to 1."""
        down, across = np.gradient(height, self.pixel)
        length = np.sqrt(across * across + down * down + 1)
        return (LAMP[2] - across * LAMP[0] - down * LAMP[1]) / length, -across / length

    def lit(self, colour: Rgb | Floats, height: Floats, gloss: float = 0) -> Floats:
        """A surface under a warm lamp, with cool light from the other side to part it from a dark ground."""
        light, turned = self.facing(height)
        light = light.clip(0, 1)
        own = colour if isinstance(colour, np.ndarray) else tint(colour)
        image = own * (tint((0.36, 0.39, 0.43)) + tint((0.8, 0.75, 0.64)) * light)
        image += tint((34, 42, 50)) * (turned - 0.55).clip(0, 1) * 1.6
        return np.asarray(image + gloss * (light + 0.01) ** 12 if gloss else image)

    def paint(self, colour: Rgb | Floats, amount: Floats) -> None:
        self.image[:] += ((colour if isinstance(colour, np.ndarray) else tint(colour)) - self.image) * amount
        self.alpha[:] += (1 - self.alpha) * amount

    def glaze(self, gain: Rgb, amount: Floats) -> None:
        """Darken or colour what is already painted."""
        self.image[:] *= 1 + (tint(gain) - 1) * amount

    def sprite(self) -> pygame.Surface:
        return to_sprite(self.image / np.maximum(self.alpha, 1e-3), self.alpha)
