"""Ribbons, medals, marks of rank, and the wall that remembers the dead."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.canvas import Canvas, bell, rounded, swell
from defilade.paint.patch import Patch
from defilade.paint.pixels import Rgb, ease, tint, to_picture
from defilade.rules.definition import Colour

GOLD, SILVER, FELT = (226, 186, 88), (208, 214, 220), (38, 46, 36)
SHADOW = (0.4, 0.4, 0.44)


def _painted(width: int, height: int, paint: Callable[[Canvas], None]) -> pygame.Surface:
    """The canvas is one unit high, with its origin in the middle. A small picture is painted larger and reduced."""
    width, height = max(1, width), max(1, height)
    fine = min(3, math.ceil(320 / height))
    canvas = Canvas.blank((width * fine, height * fine), complex(-width / height, -1) / 2, 1 / (height * fine))
    paint(canvas)
    return pygame.transform.smoothscale(canvas.sprite(), (width, height))


def _silk(canvas: Canvas, stripes: Sequence[Colour], half: float) -> Floats:
    """Ribbed cloth. The stripes run from its edge to its middle, where the last is shared by both halves."""
    colours = np.array(stripes or [SILVER], np.float32).T
    count = colours.shape[1]
    stripe = ((1 - np.abs(canvas.x) / half) * (count - 0.5)).astype(int).clip(0, count - 1)
    rib = half / 22
    ribs = np.sin(canvas.y * (2 * np.pi / rib)) * min(1, max(0, rib / canvas.pixel / 2 - 1))
    watered = canvas.noise(half * 0.16, half * 0.7, 1) + canvas.noise(half * 0.012, half * 0.3, 2)
    return np.asarray((colours[:, stripe] * 0.92 + 8) * (1 + 0.09 * ribs + 0.028 * watered))


def _struck(canvas: Canvas, metal: Rgb, height: Floats) -> Floats:
    light = canvas.facing(height)[0] - 0.16 * (canvas.x + canvas.y) + 0.012 * canvas.noise(0.02, 0.02, 3)
    return np.asarray(tint(metal) * (0.3 + 0.78 * ease(light, 0.1, 1.05)) + 70 * ease(light, 0.82, 1.1))


def ribbon(stripes: Sequence[Colour], width: int) -> pygame.Surface:
    """A service ribbon, 0.3 as high as it is wide. Its stripes are of one width, given from the edge to the middle."""
    height = max(1, round(width * 0.3))
    half = max(1, width) / height / 2

    def paint(canvas: Canvas) -> None:
        down, out = np.abs(canvas.y), np.abs(canvas.x) - half
        turning = 1.04 - 0.2 * canvas.y + 0.14 * bell(canvas.y + 0.26, 0.14) - 0.36 * ease(down, 0.34, 0.54)
        edge = np.hypot((out + 0.08).clip(0), (down - 0.42).clip(0)) - 0.08
        canvas.paint(_silk(canvas, stripes, half) * turning * (1 - 0.3 * ease(out, -0.14, 0.04)), canvas.inside(edge))

    return _painted(width, height, paint)


def medal(stripes: Sequence[Colour], shape: str, metal: Colour, height: int) -> pygame.Surface:
    """Hanging from its ribbon, half as wide as it is high. A "star", "heart" or "cross"; any other word is a disc."""

    def paint(canvas: Canvas) -> None:
        ring = canvas.oval(0.015j, 0.032, 0.036)
        canvas.paint(_struck(canvas, metal, 0.008 * bell(ring, 0.009)), canvas.stroke(ring, 0.014))
        edge, relief, enamel = SHAPES.get(shape, _disc)(canvas.moved(0.265j))
        canvas.paint(_struck(canvas.moved(0.265j), metal, relief), canvas.inside(edge))
        if enamel is not None:
            colour = stripes[-1] if stripes else metal
            canvas.paint(canvas.lit(tint(colour) * 0.9, relief, 60), enamel)
        canvas.glaze(SHADOW, canvas.stroke(edge + 0.002, 0.006) * 0.6)

        half = canvas.folded()
        drape = half.polygon([-0.2 - 0.49j, 0.185 - 0.49j, 0.185 - 0.13j, 0.04 + 0j, -0.2 + 0j])
        folds = (
            1.02
            - 0.5 * canvas.x
            + 0.12 * np.cos(canvas.x * 9 / (0.14 - canvas.y).clip(0.1) + 1) * ease(canvas.y, -0.42, 0)
        )
        folds *= (
            1
            - 0.3 * ease(drape, -0.022, 0.004)
            + 0.12 * bell(canvas.y + 0.455, 0.016)
            - 0.16 * bell(canvas.y + 0.42, 0.012)
        )
        canvas.paint(_silk(canvas, stripes, 0.185) * folds, canvas.inside(drape))

    return _painted(height // 2, height, paint)


Pendant = tuple[Floats, Floats, Floats | None]  # the distance from its edge, its relief, and where it is enamelled


def _wedge(canvas: Canvas, count: int) -> tuple[Floats, Floats]:
    """How far each pixel lies along, and to the side of, the nearest of some spokes. The first points up."""
    step = 2 * np.pi / count
    angle, far = (np.arctan2(canvas.x, -canvas.y) + step / 2) % step - step / 2, np.hypot(canvas.x, canvas.y)
    return far * np.cos(angle), np.abs(far * np.sin(angle))


def _star_edge(canvas: Canvas, radius: float) -> Floats:
    along, aside = _wedge(canvas, 5)
    return np.asarray((along - radius) * 0.36 + aside * 0.93)


def _star(canvas: Canvas) -> Pendant:
    edge, small = _star_edge(canvas, 0.245), _star_edge(canvas, 0.058)
    boss = canvas.oval(0j, 0.066, 0.066)
    relief = np.where(boss < 0, 0.05 - 0.9 * small.clip(None, 0), np.minimum(-0.75 * edge, 0.055))
    return edge, relief + 0.006 * bell(boss, 0.007), None


def _cross(canvas: Canvas) -> Pendant:
    along, aside = _wedge(canvas, 4)
    arms = np.maximum(along - 0.228 + 0.45 * aside, aside - 0.046 - 0.04 * along)
    wreath = np.abs(canvas.oval(0j, 0.135, 0.135)) - 0.021
    boss = canvas.oval(0j, 0.062, 0.062)
    relief = np.where(arms < 0, 0.014 + 0.011 * ease(arms, 0.002, -0.014) - 0.3 * arms, _leaves(canvas, wreath))
    relief = np.where(boss < 0, 0.045 - 0.8 * _star_edge(canvas, 0.054).clip(None, 0), relief)
    return np.minimum(arms, wreath), relief + 0.006 * bell(boss, 0.007), None


def _leaves(canvas: Canvas, band: Floats) -> Floats:
    """The relief of a wreath, from the distance to the band that it fills."""
    leaves = np.abs(np.sin(np.arctan2(np.abs(canvas.x), canvas.y) * 11 - band * 120))
    return np.asarray(ease(band, 0.003, -0.012) * (0.004 + 0.007 * leaves))


def _heart(canvas: Canvas) -> Pendant:
    half = canvas.folded()
    side = rounded(
        [-0.15j, 0.06 - 0.225j, 0.19 - 0.215j, 0.235 - 0.06j, 0.15 + 0.1j, 0.04 + 0.18j, 0.228j], 3, closed=False
    )
    within = np.hypot(half.x, half.y) < np.interp(np.arctan2(half.y, half.x), np.angle(side), np.abs(side))
    edge = half.line(side.tolist()) * np.where(within, -1, 1)
    star = _star_edge(canvas.moved(-0.015j), 0.095)
    relief = (
        0.013 * bell(edge + 0.016, 0.013)
        + 0.035 * swell(np.hypot(canvas.x, canvas.y) / 0.25)
        - 0.8 * star.clip(None, 0)
    )
    hanger = canvas.oval(-0.185j, 0.026, 0.045)
    return np.minimum(edge, hanger), relief, canvas.inside(np.maximum(edge + 0.034, -star))


def _disc(canvas: Canvas) -> Pendant:
    edge = canvas.oval(0j, 0.218, 0.218)
    rays = 0.0012 * np.cos(np.arctan2(canvas.x, canvas.y) * 30) * ease(edge, -0.08, -0.1)
    star = _star_edge(canvas, 0.112)
    relief = 0.01 * bell(edge + 0.011, 0.01) + _leaves(canvas, np.abs(edge + 0.056) - 0.024)
    return edge, relief + np.where(star < 0, -0.75 * star, rays), None


SHAPES: dict[str, Callable[[Canvas], Pendant]] = {"star": _star, "heart": _heart, "cross": _cross}


def rank_mark(chevrons: int, bars: int, size: int) -> pygame.Surface:
    """A square, clear for a private. The fourth and fifth chevrons are arcs. Bars take the place of chevrons."""
    if bars > 0:
        return _painted(size, size, lambda canvas: _bars(canvas, min(bars, 3)))
    return _painted(size, size, lambda canvas: _chevrons(canvas, min(chevrons, 5)))


def _chevrons(canvas: Canvas, count: int) -> None:
    if count <= 0:
        return
    points, arcs = min(count, 3), max(0, count - 3)
    pitch, wide = (0.138, 0.34) if arcs else (0.19, 0.4)
    thick, out = pitch * 0.33, np.abs(canvas.x)
    drop = wide * 0.75
    tall = drop + (points - 1) * pitch + (0.2 + (arcs - 1) * pitch if arcs else 0)
    down = canvas.y + tall / 2
    slope = down - drop * (1.25 * out / wide - 0.25 * (out / wide) ** 2)
    stripes = [np.abs(slope - n * pitch) - thick for n in range(points)]
    under = down - drop - (points - 1) * pitch - 0.2 * (1 - (out / wide) ** 2)
    stripes += [np.abs(under - n * pitch) - thick * 0.9 for n in range(arcs)]
    edge = np.maximum(np.min(stripes, axis=0) * 0.85, out - wide)
    backing = np.minimum(edge - 0.035, np.maximum(np.maximum(-slope, under), out - wide) if arcs else 1)
    canvas.paint(tint(FELT) * (1 + 0.1 * canvas.noise(0.012, 0.012)), canvas.inside(backing))
    thread = tint(GOLD) * (1.05 + 0.07 * canvas.noise(0.008, 0.08))
    canvas.paint(canvas.lit(thread, 0.016 * ease(edge, 0.01, -0.04), 30), canvas.inside(edge))


def _bars(canvas: Canvas, count: int) -> None:
    pitch = 0.31 if count == 3 else 0.38
    reach = pitch * (count - 1) / 2
    ties = np.maximum(np.abs(np.abs(canvas.y) - 0.27) - 0.02, np.abs(canvas.x) - reach)
    canvas.paint(tint(SILVER) * 0.5, canvas.inside(ties))
    for n in range(count):
        bar = canvas.moved(complex(n * pitch - reach, 0))
        edge = np.maximum(np.abs(bar.x) - pitch * 0.34, np.abs(bar.y) - 0.38)
        canvas.paint(FELT, canvas.inside(edge - 0.022))
        canvas.paint(_struck(bar, SILVER, 0.8 * (-edge).clip(0, 0.04)), canvas.inside(edge))


def memorial_wall(size: tuple[int, int]) -> pygame.Surface:
    """Panels of polished black granite, with a little daylight on them."""
    width, height = max(1, size[0]), max(1, size[1])
    patch = Patch(pygame.Rect(0, 0, width, height), height)
    x, y = (patch.xs - width / height / 2).astype(np.float32), patch.ys.astype(np.float32)[:, None]
    panel = x / 0.3 + 0.5
    joint = (panel - np.rint(panel)) * 0.3 * height  # in pixels
    stone = patch.noise(0.22, 1) * 0.7 + patch.noise(0.03, 2, stretch=0.3) * 0.3 + patch.noise(0.0016, 3) * 0.9
    stone += 17 * bell(x + 0.2, 0.75) * bell(y - 0.1, 0.7) + 3.5 * bell(x + 0.45 * y - 0.05, 0.14) * (1 - y)
    stone += 17 + 1.1 * np.sin(np.floor(panel) * 2.4) - 4 * y
    stone += (patch.grain() - 2.3).clip(0) * 10  # flecks of mica
    stone *= 1 - 0.55 * bell(joint, 1.1) + 0.22 * bell(joint - 2, 1)
    return to_picture(tint((0.94, 1.02, 1.05)) * stone)
