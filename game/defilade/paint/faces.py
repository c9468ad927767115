"""A soldier's portrait."""

from collections.abc import Sequence

import numpy as np
import pygame

from defilade.paint.canvas import Canvas
from defilade.paint.pixels import gradient, tint
from defilade.paint.portrait import clothes, features, hair, head
from defilade.paint.portrait.hats import HATS
from defilade.paint.portrait.likeness import likeness
from defilade.rules.definition import Colour
from defilade.rules.gear import Uniform

TOP = -1.4  # of the frame
LEAST = 96  # pixels: a smaller portrait is painted at this size and reduced, or its eyes would fall between pixels
BRUSHED = 140  # pixels, below which brush marks would not show


def face(
    seed: int,
    uniform: Uniform,
    headgear: str,
    complexions: Sequence[Colour],
    size: int,
    wear: float = 0.0,
    scarred: bool = False,
    faded: bool = False,
) -> pygame.Surface:
    """Head and shoulders, `size` pixels square, on a clear ground. One seed is one man, whatever he wears.

    `headgear` is "helmet", "pith", "boonie", "cap" or "fur"; any other word leaves him bareheaded. `wear`, from 0 to
    1, is how long he has been in the field. `faded` makes an old photograph of him.
    """
    man, pixels = likeness(seed, complexions or [uniform.skin], wear), max(size, LEAST)
    span = float(np.interp(size, (48, 160), (2.68, 3)))  # a small picture has no room for shoulders
    canvas = Canvas.blank((pixels, pixels), complex(-span / 2, TOP), span / pixels)
    posed = canvas.moved(0.7j, man.dice.between("tilt", -0.06, 0.06)).moved(-0.7j)
    hat = HATS[headgear](posed, man, uniform.headgear) if headgear in HATS else None

    if hat:
        hat.behind()
    clothes.paint_body(canvas, man, uniform.shirt, uniform.pack, muffled=headgear == "fur")
    bent = head.paint_head(posed, man, hat.canvas.y - hat.brim(hat.canvas.x) if hat else None, scarred)
    if man.moustached:
        hair.paint_moustache(bent, man)
    hair.paint_hair(posed, man, covered=hat is not None)
    if man.dice.chance("glasses", 0.13):
        features.glasses(bent, man)
    if hat:
        hat.over()

    if pixels >= BRUSHED:
        _brush(canvas)
    if faded:
        _fade(canvas)
    picture = canvas.sprite()
    return picture if size == pixels else pygame.transform.smoothscale(picture, (size, size))


def _brush(canvas: Canvas) -> None:
    """Drag the paint into strokes wherever that would spoil no edge."""
    size = len(canvas.x)
    rows, columns = np.indices(canvas.x.shape)
    for seed, turn in enumerate((-0.9, 0.5)):
        slanted = canvas.moved(0j, turn)
        across, down = (np.rint(1.4 * slanted.noise(0.16, 0.045, 2 * seed + n)) for n in (11, 12))
        step = 0.02 / canvas.pixel
        source = (rows + (down * step).astype(int)).clip(0, size - 1) * size + (
            columns + (across * step).astype(int)
        ).clip(0, size - 1)
        change = canvas.image.reshape(3, -1).take(source, 1) - canvas.image
        canvas.image[:] += change * (0.8 - np.abs(change).sum(0) / 90).clip(0, 1) * (canvas.alpha > 0.99)
        canvas.image[:] *= 1 + 0.006 * across * tint((1, 0.6, 0.2)) + 0.008 * slanted.noise(0.1, 0.008, seed)


def _fade(canvas: Canvas) -> None:
    grey = (canvas.image * tint((0.36, 0.52, 0.12))).sum(0) / np.maximum(canvas.alpha, 1e-3) / 215
    grey = (grey / (0.22 + 0.93 * max(0.5, float(np.quantile(grey, 0.98))))).clip(0, 1)  # exposed for his face
    grey = grey + 0.018 * canvas.noise(0.012, 0.012, 8) + 0.015 * canvas.noise(0.5, 0.5, 9)
    canvas.image[:] = gradient((22, 19, 18), (234, 220, 192), grey) * canvas.alpha
