"""Smooth-edged symbols, drawn large once, shrunk and kept. Sizes are pixels, and points are x + yj."""

import math
from cmath import rect
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.draw_list import DrawList
from defilade.paint.pixels import trimmed
from defilade.rules.definition import Colour, Point
from defilade.ui.draw.pen import plate
from defilade.ui.draw.stencils import Canvas, Stencil, arc
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, INK, RULE, TEXT, lettering
from defilade.ui.pacing.priority import aside

TURNS = 72  # headings at which a turned symbol is kept


def turn_of(x: float, y: float) -> int:
    return round(math.atan2(y, x) / math.tau * TURNS) % TURNS


def stamp(screen: Canvas, image: pygame.Surface, at: Point, alpha: float = 255) -> None:
    corner = round(at[0]) - image.width // 2, round(at[1]) - image.height // 2
    if alpha >= 255:
        screen.blit(image, corner)
    elif alpha >= 1 and isinstance(screen, DrawList):
        screen.put(image, (*corner, *image.size), alpha)
    elif alpha >= 1:
        faint = image.subsurface(image.get_rect())  # it shares the pixels, but has an alpha of its own
        faint.set_alpha(int(alpha))
        screen.blit(faint, corner)


def _outline(friend: bool, radius: float) -> list[complex]:
    return arc(radius) if friend else arc(radius * 1.3, count=4)


@lru_cache(512)
def base(friend: bool, radius: int, selected: bool = False, alpha: int = 255) -> pygame.Surface:
    """Friends stand on a circle and foes on a white-edged diamond, because colour alone is lost on some eyes."""
    stencil, shape = Stencil(radius * 1.3 + 4), _outline(friend, radius)
    stencil.fill(shape, (96, 176, 244) if friend else (255, 104, 64), alpha)
    width = math.sqrt(radius) * (0.66 if selected else 0.41)
    stencil.stroke(shape, (255, 255, 255) if selected else FRIEND if friend else TEXT, width)
    return trimmed(stencil.done())


@lru_cache(512)
def gauge(friend: bool, radius: int, twentieths: int, width: float) -> pygame.Surface:
    """Suppression creeps clockwise round the outside of his base."""
    stencil = Stencil(radius * 1.3 + width)
    points = arc(radius, -math.pi / 2, math.tau * 0.75, 40)[: twentieths * 2 + 1]
    if not friend:
        points = [point * radius * 1.3 / (abs(point.real) + abs(point.imag)) for point in points]
    stencil.stroke(points, AMBER, width)
    return stencil.done()


@lru_cache(64)
def ghost(radius: int) -> pygame.Surface:
    stencil, shape = Stencil(radius * 1.3 + 2), _outline(False, radius)
    stencil.fill(shape, INK, 140)
    for a, b in pairwise(shape):
        stencil.stroke((a + (b - a) * 0.68, b), FOE, math.sqrt(radius) * 0.45)
        stencil.stroke((a, a + (b - a) * 0.32), FOE, math.sqrt(radius) * 0.45)
    return trimmed(stencil.done())


@lru_cache(64)
def heard(radius: int, ripples: int) -> pygame.Surface:
    stencil = Stencil(radius * 3)
    stencil.stroke(arc(radius, count=4), AMBER, 1)
    stencil.fill(arc(radius, count=4), AMBER)
    for ripple in range(ripples):
        for side in (1, -1):
            stencil.stroke(
                arc(side * radius * (1.5 + 0.6 * ripple), -0.6, 0.6, 10), AMBER, radius / 6, 255 - 70 * ripple
            )
    image = stencil.done()
    stamp(image, lettering("?", round(radius * 1.15), INK, True), image.get_rect().center)
    return trimmed(image)


@lru_cache(256)
def disc(radius: int, colour: Colour, label: str = "") -> pygame.Surface:
    stencil = Stencil(radius + 2)
    stencil.fill(arc(radius + 1.2), INK, 150)
    stencil.fill(arc(radius), colour)
    image = stencil.done()
    stamp(image, lettering(label, round(radius * 1.35), INK, True), image.get_rect().center)
    return image


@lru_cache(256)
def ring(radius: int, colour: Colour, width: float, alpha: int = 0) -> pygame.Surface:
    stencil = Stencil(radius + width)
    stencil.fill(arc(radius), colour, alpha)
    stencil.stroke(arc(radius), colour, width)
    return stencil.done()


@lru_cache(64)
def cross(radius: int, colour: Colour, upright: bool = False) -> pygame.Surface:
    stencil, arm = Stencil(radius * 1.3), radius * (1 if upright else rect(1, math.pi / 4))
    stencil.stroke((arm, -arm, 0, arm * 1j, -arm * 1j), colour, radius * (0.6 if upright else 0.36))
    return stencil.done()


@lru_cache(16)
def flag(radius: int, colour: Colour) -> pygame.Surface:
    stencil = Stencil(radius * 1.3)
    stencil.fill(arc(radius * 1.25), INK, 190)
    stencil.fill([point * radius for point in (-0.4 - 0.8j, 0.85 - 0.3j, -0.4 + 0.2j)], colour)
    stencil.stroke([point * radius for point in (-0.4 - 0.8j, -0.4 + 0.8j)], colour, radius * 0.14)
    return stencil.done()


# The icons that a badge can name: an outline in the unit square, and a colour.
ICONS: dict[str, tuple[tuple[complex, ...], Colour]] = {
    "bolt": ((0.35 - 1j, -0.6 + 0.2j, -0.05 + 0.2j, -0.35 + 1j, 0.6 - 0.25j, 0.05 - 0.25j), (255, 150, 190)),
    "shield": ((-0.8 - 0.9j, 0.8 - 0.9j, 0.8 + 0.15j, 1j, -0.8 + 0.15j), (150, 220, 255)),
    "chevron": ((-1j, 0.9 + 0.1j, 0.9 + 0.9j, -0.15j, -0.9 + 0.9j, -0.9 + 0.1j), (255, 214, 90)),
    "rule": ((-1j, 0.8, 1j, -0.8), (210, 200, 250)),
    "file": ((-0.25 - 1j, 0.25 - 1j, 0.25 + 1j, -0.25 + 1j), (190, 220, 170)),
    "tripod": ((-1j, 0.95 + 0.9j, 0.35 + 0.9j, 0.1j, -0.35 + 0.9j, -0.95 + 0.9j), (190, 220, 170)),
    "pack": ((-0.8 - 0.5j, 0.8 - 0.5j, 0.8 + 0.6j, -0.8 + 0.6j), (206, 186, 140)),
    "flame": ((0.1 - 1j, 0.75 + 0.3j, 0.4 + 0.95j, -0.4 + 0.95j, -0.75 + 0.2j, -0.2 - 0.1j), (255, 130, 70)),
    "round": ((-1j, 0.5 - 0.4j, 0.5 + 0.9j, -0.5 + 0.9j, -0.5 - 0.4j), (226, 184, 78)),
}


@lru_cache(64)
def icon(radius: int, name: str) -> pygame.Surface:
    stencil, (outline, colour) = Stencil(radius + 1), ICONS[name]
    shape = [point * radius for point in (*outline, outline[0])]
    stencil.stroke(shape, colour, 0.4)
    stencil.fill(shape, colour)
    return stencil.done()


@lru_cache(64)
def stance(radius: int, bars: int, colour: Colour) -> pygame.Surface:
    """How tall he is: one bar prone, two kneeling, three standing."""
    stencil = Stencil(radius * 1.4)
    stencil.fill([p * radius for p in (-0.85 - 1.1j, 0.85 - 1.1j, 0.85 + 1.1j, -0.85 + 1.1j)], INK, 215)
    for bar in range(3):
        y = 0.62j - 0.62j * bar
        corners = [(y + p) * radius for p in (-0.55 - 0.2j, 0.55 - 0.2j, 0.55 + 0.2j, -0.55 + 0.2j)]
        stencil.fill(corners, colour if bar < bars else RULE)
    return stencil.done()


@lru_cache(64)
def brackets(radius: int, colour: Colour) -> pygame.Surface:
    stencil = Stencil(radius + 2)
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corner = complex(x, y) * radius
        stencil.stroke((corner - x * radius * 0.38, corner, corner - y * radius * 0.38j), colour, radius**0.5 * 0.4)
    return stencil.done()


@lru_cache(1024)
def arrow(radius: int, colour: Colour, turn: int) -> pygame.Surface:
    stencil, way = Stencil(radius + 2), rect(radius, turn * math.tau / TURNS)
    shape = [point * way for point in (1, -0.6 + 0.75j, -0.2, -0.6 - 0.75j, 1)]
    stencil.stroke(shape, colour, 0.8)
    stencil.fill(shape, colour)
    return stencil.done()


@lru_cache(96)
def fan(radius: int, cosine: float, turn: int, colour: Colour) -> tuple[pygame.Surface, Point]:
    """A watched arc that fades with distance, and its top left corner as seen from the man."""
    return aside(_fan, radius, cosine, turn, colour)


def _fan(radius: int, cosine: float, turn: int, colour: Colour) -> tuple[pygame.Surface, Point]:
    way, half = turn * math.tau / TURNS, math.acos(cosine)
    rim = [0j, *arc(radius, way - half, way + half, 24)]
    left, top = (max(-radius, int(min(part)) - 3) for part in ([p.real for p in rim], [p.imag for p in rim]))
    right, bottom = (min(radius, int(max(part)) + 3) for part in ([p.real for p in rim], [p.imag for p in rim]))
    xs, ys = np.arange(left, right + 1, dtype=np.float32), np.arange(top, bottom + 1, dtype=np.float32)[:, None]
    ahead, across = xs * math.cos(way) + ys * math.sin(way), np.abs(ys * math.cos(way) - xs * math.sin(way))
    inside = ahead * math.sin(half) - across * cosine  # pixels from the nearer side
    alpha = (inside + 1).clip(0, 1) * 46 + (1.3 - np.abs(inside)).clip(0, 1) * 170
    image = pygame.Surface(alpha.shape[::-1], pygame.SRCALPHA)
    image.fill(colour)
    pygame.surfarray.pixels_alpha(image).T[:] = (
        alpha * _fading(radius)[top + radius :, left + radius :][: len(ys), : len(xs)]
    )
    return image, (left, top)


@lru_cache(8)
def _fading(radius: int) -> Floats:
    squares = np.linspace(-1, 1, 2 * radius + 1, dtype=np.float32) ** 2
    out = np.sqrt(squares + squares[:, None])
    return np.asarray(((1 - out) * 1.6).clip(0, 1) * (out * 12 - 0.8).clip(0, 1))


@lru_cache(512)
def tag(words: str, scale: float, colour: Colour = TEXT, solid: bool = False) -> pygame.Surface:
    letters = lettering(words, round(11 * scale), INK if solid else colour, True)
    size = letters.width + round(12 * scale), round(18 * scale)
    image = plate(size, colour if solid else INK, 230, None, scale).copy()
    stamp(image, letters, image.get_rect().center)
    return image
