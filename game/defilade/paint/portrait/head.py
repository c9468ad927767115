"""The form of a head and neck, and the light on skin."""

from dataclasses import replace

import numpy as np

from defilade.jit import Floats
from defilade.paint.canvas import Canvas, bell, curve, mirrored, swell
from defilade.paint.pixels import ease, tint
from defilade.paint.portrait import features
from defilade.paint.portrait.likeness import Likeness


def neck_width(man: Likeness) -> float:
    return man.jaw * 0.5 + man.dice.between("neck", 0.15, 0.21)


def paint_neck(canvas: Canvas, man: Likeness) -> None:
    neck = canvas.part(-0.8 + 0.3j, 0.8 + 2j)
    half = neck_width(man) + 0.5 * (neck.y - 0.9).clip(0, 1) ** 2
    across = np.abs(neck.x) / half
    middle = neck.x - man.turn * 0.6
    height = 0.4 * swell(across) + 0.03 * neck.spot(complex(man.turn * 0.6, man.chin + 0.17), 0.08, 0.1)
    height += 0.022 * bell(np.abs(middle) - (1.62 - neck.y) * 0.48, 0.09)  # the cords that meet at the breastbone
    light, turned = neck.facing(height)
    under_chin = man.chin + 0.2 + 0.2 * middle - 1.3 * (middle - 0.1).clip(-1, 0) ** 2
    light = light.clip(0, 1) * (0.08 + 0.72 * ease(neck.y - under_chin, -0.16, 0.1))
    neck.paint(_flesh(tint(man.skin), light, turned * 0.8), neck.inside((across - 1) * half) * (neck.y > 0.3))


def paint_head(canvas: Canvas, man: Likeness, shade: Floats | None, scarred: bool) -> Canvas:
    """`shade` is the depth of each pixel below a brim. Returns the canvas as bent to the turn of his face."""
    _ears(canvas, man)
    reach = _skull(canvas, man)
    forward = (1 - (canvas.x / (man.width + 0.04)) ** 2).clip(0, 1)
    bent = replace(canvas, x=canvas.x - man.turn * forward)
    skin = bent.layer(man.skin)
    nose = skin.moved(0j)
    nose.x[:] -= man.turn * 0.4 * curve(skin.y, [0j, man.nose - 0.06 + 1.3j, man.nose + 0.06, 2]) * bell(skin.x, 0.3)

    height = 0.3 * swell(reach, 4) + 0.4 * swell(np.abs(canvas.x) / (man.width + 0.1), 2.2)
    height += _bones(skin, man) + _nose(nose, man) + _muzzle(skin, man)
    light, turned = canvas.facing(height)
    light = ease(light, -0.15, 1.1) * (1 - _hollows(nose, man))
    light += 0.018 * np.sin(light * 19)  # gathers the tones into planes, as a painter would
    light *= 1 - 0.3 * ease(reach, 0.86, 1.02) * ease(canvas.y, 0.3, 0.8)
    if shade is not None:
        light *= 0.34 + 0.66 * ease(shade - 0.07 * canvas.x, 0.06, 0.3)

    features.complexion(skin, man, scarred)
    features.nostrils(nose, man)
    features.mouth(skin, man)
    features.brows(skin, man)
    sheen = tint((1, 0.92, 0.84)) * (90 - man.skin[0] / 3.4) * (0.3 * light**2 + 0.8 * (light + 0.01) ** 8)
    skin.image[:] = _flesh(skin.image, light, turned) + sheen
    features.eyes(skin, man)
    canvas.paint(skin.image, canvas.inside((reach - 1) * 0.75))
    return bent


def _flesh(colour: Floats, light: Floats, turned: Floats) -> Floats:
    """Skin reddens as it turns from the light, where cloth would go grey."""
    gain = tint((0.33, 0.3, 0.31)) + light * (tint((0.84, 0.66, 0.52)) + light * tint((-0.17, 0.03, 0.12)))
    return np.asarray(colour * gain + tint((62, 76, 92)) * (turned - 0.62).clip(0, 1) * 1.5)


def _skull(canvas: Canvas, man: Likeness) -> Floats:
    dice, width = man.dice, man.width
    point = dice.between("point", 0.14, 0.27)
    corner = man.chin * dice.between("corner", 0.66, 0.8)
    temple = width * dice.between("temple", 0.95, 1.02)
    right = [
        0.3 - 0.98j,
        temple - 0.68j,
        temple - 0.2j,
        width + 0.02 + 0.14j,
        (width + man.jaw) / 2 + 0.01 - 0.025 * man.lean + 0.45j,
    ]
    right += [complex(man.jaw, corner), complex(point, man.chin + 0.01)]
    # The chin is nearer than the ears, so it swings with the face.
    return canvas.reach([p + man.turn * 0.85 * max(0, p.imag / man.chin) ** 2.5 for p in mirrored(right)], 0.05j)


def _bones(skin: Canvas, man: Likeness) -> Floats:
    half, dice = skin.folded(), man.dice
    height = dice.between("ridge", 0.015, 0.04) * half.spot(0.24 - 0.19j, 0.28, 0.1)
    height -= dice.between("socket", 0.035, 0.07) * half.spot(complex(man.eyes - 0.04, -0.02), 0.19, 0.115)
    height += 0.035 * half.spot(complex(man.eyes, 0), 0.11, 0.075)
    height += dice.between("cheek", 0.025, 0.05) * half.spot(complex(man.width * 0.68, 0.22), 0.2, 0.16)
    height -= (0.035 * man.lean + 0.02 * man.wear - 0.003) * half.spot(complex(man.width * 0.72, 0.54), 0.15, 0.2)
    height += dice.between("jut", 0.035, 0.06) * half.spot(complex(0, man.chin - 0.14), 0.21, 0.11)
    if dice.chance("cleft", 0.2):
        height -= 0.01 * half.spot(complex(0, man.chin - 0.11), 0.03, 0.07)
    # The cheek overhangs a fold that runs from the nostril past the mouth.
    down = (half.y - man.nose + 0.1).clip(0, 1)
    beyond = half.x - man.nostrils - 0.01 - down * (0.72 - 0.72 * down)
    fold = ease(beyond, -0.03, 0.06) * bell(beyond, 0.16) * bell(half.y - man.nose - 0.06, 0.16)
    return np.asarray(height + (0.005 + 0.01 * man.lean) * fold)


def _nose(nose: Canvas, man: Likeness) -> Floats:
    dice, tip = man.dice, man.nose - 0.075
    bridge, ball = dice.between("bridge", 0.045, 0.1), man.nostrils * 0.3 + dice.between("ball", 0.025, 0.045)
    rise = curve(
        nose.y + 3 * np.minimum(nose.x**2, 0.012) * ease(nose.y, tip - 0.1, tip),  # the tip hangs below the wings
        [
            -0.25,
            -0.06 + 0.02j,
            complex(tip * 0.45, bridge),
            tip - 0.02 + 0.112j,
            man.nose - 0.02 + 0.075j,
            man.nose + 0.015,
            man.nose + 0.06,
        ],
    )
    height = rise * bell(nose.x, 0.082 + (ball - 0.048) * ease(nose.y, 0, tip))
    height += 0.024 * nose.spot((tip - 0.01) * 1j, ball, 0.07)
    wing = nose.folded().oval(complex(man.nostrils - 0.062, man.nose - 0.06), 0.066, 0.062)
    return np.asarray(height + 0.036 * ease(wing, 0.02, -0.055))


def _muzzle(skin: Canvas, man: Likeness) -> Floats:
    height = 0.05 * skin.spot(complex(0, man.mouth - 0.03), 0.27, 0.17)
    height += 0.017 * skin.spot(complex(0, man.mouth + 0.055), man.lips * 0.7, 0.04)
    height += 0.01 * skin.spot(complex(0, man.mouth - 0.055), man.lips * 0.7, 0.035)
    height -= 0.014 * skin.spot(complex(0, man.mouth + 0.145), 0.15, 0.05)
    return np.asarray(height - 0.007 * skin.spot(complex(0, man.mouth - 0.11), 0.03, 0.06))


def _hollows(nose: Canvas, man: Likeness) -> Floats:
    """Shadows that slope alone does not give."""
    shadow = 0.45 * nose.spot(complex(0.06, man.nose + 0.025), man.nostrils, 0.05)
    shadow += 0.3 * nose.spot(complex(man.nostrils, man.nose - 0.1), 0.075, 0.15)
    shadow += 0.34 * nose.folded().spot(complex(man.eyes - 0.09, -0.05), 0.14, 0.085)
    shadow += 0.3 * nose.spot(complex(0.02, man.mouth + 0.125), 0.14, 0.035)
    return np.asarray((shadow + 0.16 * ease(nose.y, 0.2, 1.1)).clip(0, 0.85))


def _ears(canvas: Canvas, man: Likeness) -> None:
    out, long = man.dice.between("ear", -0.04, 0.025), man.dice.between("lobe", 0.18, 0.225)
    for side in (-1, 1):
        centre = complex(side * (man.width + out) - man.turn * 0.35, 0.16)
        ear = canvas.part(centre - 0.2 - 0.26j, centre + 0.2 + 0.26j).moved(centre, side * (0.22 + 2.4 * out))
        edge = ear.oval(0j, 0.105, long)
        light = 0.6 - 0.24 * side - 0.5 * ear.y
        light *= 1 - 0.5 * bell(edge + 0.032, 0.013) * ease(ear.y, 0.12, 0) - 0.8 * ear.spot(0.03j, 0.045, 0.07)
        colour = _flesh(tint(man.skin) * tint((1, 0.92, 0.9)), light, np.zeros_like(light))
        ear.paint(colour, ear.inside(edge))
