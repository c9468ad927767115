"""Shoulders, a collar, and what a man wears round his neck."""

import numpy as np

from defilade.jit import Floats
from defilade.paint.canvas import Canvas, bell, curve, noise
from defilade.paint.pixels import Rgb, ease, tint
from defilade.paint.portrait.head import neck_width, paint_neck
from defilade.paint.portrait.likeness import Likeness

SHADOW = (0.45, 0.46, 0.5)


def dyed(colour: Rgb) -> Floats:
    """A uniform's colours are bright so as to read on the field. From close by, cloth is duller."""
    grey = sum(colour) / 3
    return np.asarray(
        (0.66 * tint(colour) + 0.34 * grey * tint((1.06, 1, 0.9))) * (0.9 - 0.3 * bell(np.asarray(grey - 170), 55)),
        np.float32,
    )


def paint_body(canvas: Canvas, man: Likeness, shirt: Rgb, webbing: Rgb, muffled: bool) -> None:
    dice, neck = man.dice, neck_width(man)
    body = canvas.part(-2 + 0.6j, 2 + 2j)
    front = body.moved(complex(man.turn * 0.5, 0))
    half = front.folded()
    mottle = body.noise(0.3, 0.2, dice.grain)
    cloth = dyed(shirt) * (1 + (0.03 + 0.05 * man.wear) * mottle + 0.035 * body.noise(0.012, 0.012))

    slope = dice.between("shoulders", 1.18, 1.3)
    below = body.y - curve(
        np.abs(body.x),
        [
            0.8j,
            neck + 0.88j,
            complex(0.9, slope - 0.1),
            complex(1.45, slope + 0.03),
            complex(1.7, slope + 0.2),
            1.8 + 1.9j,
        ],
    )
    folds = noise(half.x * 5 + half.y * 3.2 + 0.4 * mottle, body.y * 1.3 + body.x, dice.grain)
    height = 0.34 * np.sqrt(below.clip(0, 2) + 0.02) - 0.14 * body.x**2 + 0.03 * folds
    trunk = body.inside(below * -0.8 + 0.006 * folds)
    body.paint(body.lit(cloth * 0.92, height), trunk)
    if dice.chance("webbing", 0.6):
        strap = np.abs(half.x - 1 + 0.2 * (half.y - 1.2)) - 0.11
        body.glaze(SHADOW, body.inside(strap - 0.02, 0.06) * 0.8)
        woven = (0.5 * dyed(webbing) + 0.4 * cloth) * (1 - 0.25 * body.stroke(strap + 0.03, 0.012))
        body.paint(body.lit(woven, height - 0.022 * folds), body.inside(strap) * body.inside(-below - 0.02))
    body.paint(cloth * 0.4, body.inside(body.oval(1.02j, neck + 0.1, 0.25)))  # the inside of the collar

    # The neck is painted apart, and shows only where the shirt is open.
    vee = dice.between("open collar", 1.45, 1.75)
    opening = half.x - curve(
        half.y, [0.5 + 0.7j, complex(0.92, neck + 0.04), complex(1.18, neck - 0.06), complex(vee, 0), 2.2 - 0.3j]
    )
    bare = canvas.layer((0, 0, 0))
    bare.alpha[:] = 0
    paint_neck(bare, man)
    shown = bare.alpha.copy()
    shown[-len(body.x) :] *= body.inside(opening)
    canvas.paint(bare.image / np.maximum(bare.alpha, 1e-3), shown)
    if dice.chance("undershirt", 0.5):
        hem = 1.4 - 1.1 * half.x**2 - half.y
        body.paint(cloth * (0.55 + 0.12 * body.stroke(hem + 0.025, 0.05)), body.inside(np.maximum(hem, opening)))
    body.glaze(SHADOW, bell(opening, 0.07) * ease(half.y, 0.9, 1.1) * 0.7)

    spread = dice.between("collar", 0, 0.12)
    wing = half.polygon(
        [neck + 0.02 + 0.84j, neck + 0.2 + 0.98j, complex(neck + 0.24 + spread, 1.5 - spread), complex(0, vee - 0.25)]
    )
    wing = np.maximum(wing, -opening) + 0.006 * mottle
    body.glaze(SHADOW, body.inside(wing - 0.025, 0.09) * ease(opening, 0, 0.05) * ease(half.y, 0.95, 1.25))
    rise = 0.07 * ease(opening, -0.02, 0.16) - 0.25 * body.x**2 + 0.2 * body.y + 0.012 * folds
    body.paint(body.lit(cloth * (1.06 - 0.2 * body.stroke(wing + 0.035, 0.01)), rise), body.inside(wing))
    if muffled or dice.chance("scarf", 0.16):
        _scarf(front, man, dyed(dice.pick("scarf colour", (shirt, webbing))))
    body.glaze(SHADOW, 0.6 * body.spot(0.55 + 1.25j, 0.5, 0.3) + 0.4 * ease(body.y, 1.35, 1.8))


def _scarf(body: Canvas, man: Likeness, colour: Floats) -> None:
    across = body.x / (neck_width(man) + 0.2)
    down = body.y - 1.29 + 0.3 * across**2 + 0.03 * across
    edge = np.maximum(np.abs(down) - 0.16 + 0.03 * across**2, (np.abs(across) - 1) * 0.5 + 2 * down**2)
    folds = noise(across * 1.3, down * 15 + across * 2.5, man.dice.grain)
    if man.dice.chance("checked", 0.25):
        checks = np.tanh(3 * np.sin(across * 22 + folds)) + np.tanh(3 * np.sin(down * 80 + 2 * folds))
        colour = (0.5 * colour + 56) * (1 + 0.24 * checks * min(1, 0.025 / body.pixel))
    body.glaze(SHADOW, body.inside(edge - 0.02, 0.1))
    height = 0.09 * ease(edge, 0.03, -0.14) - 0.2 * across**2 + 0.02 * folds
    body.paint(body.lit(colour * 1.1, height), body.inside(edge + 0.012 * folds))
