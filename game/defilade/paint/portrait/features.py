"""Eyes, brows, lips and the marks on a face."""

from dataclasses import replace

import numpy as np

from defilade.paint.canvas import Canvas, bell, curve
from defilade.paint.pixels import ease, tint
from defilade.paint.portrait.likeness import Likeness

LASH = (26, 18, 17)


def complexion(skin: Canvas, man: Likeness, scarred: bool) -> None:
    dice, half = man.dice, skin.folded()
    flush = half.spot(0.38 + 0.28j, 0.22, 0.17) + skin.spot(complex(0, man.nose - 0.1), 0.13, 0.13)
    skin.glaze((1, 0.88, 0.87), flush * dice.between("flush", 0.4, 1))
    skin.glaze((0.7, 0.67, 0.72), half.spot(complex(man.eyes - 0.02, 0.085), 0.13, 0.05) * (0.12 + 0.7 * man.wear))

    growth = dice.between("beard", 0.25, 1)
    beard = ease(
        skin.y
        - curve(
            half.x,
            [man.nose * 1j + 0.02j, complex(0.18, man.nose + 0.03), complex(0.36, man.mouth), 0.55 + 0.36j, 0.7 + 0.1j],
        ),
        -0.05,
        0.1,
    )
    beard *= 1 - 0.7 * half.spot(complex(0.13, man.mouth + 0.1), 0.13, 0.07)
    pores = skin.noise(0.009, 0.013, 3)
    stubble = growth * (0.22 + 0.3 * dice.chance("unshaven", 0.2) + 0.62 * man.wear)
    skin.glaze(
        [0.46 + hair / 700 + cool for hair, cool in zip(man.hair, (0, 0.05, 0.11), strict=True)],
        beard * stubble * (0.85 + 0.3 * pores),
    )
    skin.image[:] *= 1 + 0.012 * pores
    if dice.chance("freckles", 0.14):
        freckles = ease(skin.noise(0.02, 0.02, dice.grain), 0.6, 1.4)
        skin.glaze((0.84, 0.76, 0.68), freckles * skin.spot(0.2j, 0.5, 0.16))
    if dice.chance("mole", 0.16):
        place = complex(
            dice.pick("mole side", (-1, 1)) * dice.between("mole x", 0.28, 0.45), dice.between("mole y", 0.2, 0.7)
        )
        skin.glaze((0.5, 0.42, 0.4), skin.spot(place, 0.016, 0.016))
    if (lined := 0.6 * man.lean + 0.5 * man.wear - 0.35) > 0:
        furrows = np.cos((skin.y + 0.12 * skin.x**2 + 0.008 * np.cos(skin.x * 14)) * 66).clip(0, 1) ** 2
        skin.glaze(
            (0.8, 0.74, 0.72),
            lined * (0.7 * furrows * skin.spot(-0.42j, 0.36, 0.12) + half.spot(0.04 - 0.19j, 0.013, 0.06)),
        )
    if man.wear:
        dirt = skin.moved(0j, -0.5).noise(0.26, 0.13, dice.grain) + 0.3 * skin.noise(0.04, 0.04, 5)
        skin.glaze((0.68, 0.68, 0.66), ease(dirt, -0.5, 2.2) * man.wear * (0.3 + 0.7 * ease(half.x, 0.1, 0.45)))
    if scarred:
        _scar(skin, man)


def _scar(skin: Canvas, man: Likeness) -> None:
    side = -1 if man.turn > -0.09 else 1  # on the cheek that shows best
    place = complex(side * man.dice.between("scar x", 0.35, 0.41), man.dice.between("scar y", 0.26, 0.42))
    scar = skin.part(place - 0.2 - 0.2j, place + 0.2 + 0.2j).moved(place, side * man.dice.between("scar", 0.2, 0.9))
    across, taper = scar.x + 0.9 * scar.y**2 + 0.003 * np.sin(scar.y * 70), ease(np.abs(scar.y), 0.17, 0.08)
    scar.glaze((0.8, 0.72, 0.72), bell(across - 0.012, 0.026) * taper)
    scar.paint(
        [0.8 * own + pale for own, pale in zip(man.skin, (58, 48, 54), strict=True)], scar.stroke(across, 0.017) * taper
    )


def nostrils(nose: Canvas, man: Likeness) -> None:
    half = nose.part(complex(-0.25, man.nose - 0.18), complex(0.25, man.nose + 0.06)).folded()
    hole = half.moved(complex(man.nostrils * 0.5, man.nose - 0.024), -0.2).oval(0j, man.nostrils * 0.27, 0.016)
    half.glaze((0.36, 0.26, 0.25), half.inside(hole, 0.016))
    wing = half.oval(complex(man.nostrils - 0.062, man.nose - 0.06), 0.066, 0.06)
    half.glaze((0.74, 0.64, 0.62), bell(wing, 0.014) * ease(half.x, man.nostrils - 0.06, man.nostrils - 0.01))


def mouth(skin: Canvas, man: Likeness) -> None:
    dice = man.dice
    lips = skin.part(complex(-0.36, man.mouth - 0.15), complex(0.36, man.mouth + 0.16)).moved(man.mouth * 1j)
    along, full = lips.x / man.lips, dice.between("full", 0.8, 1.5)
    smile = dice.between("smile", -0.008, 0.03) - 0.016 * man.wear
    down = lips.y + smile * along**2 + dice.between("wry", -0.01, 0.01) * along
    parting = down - 0.008 * bell(along, 0.2) + 0.005 * bell(np.abs(along) - 0.38, 0.2)
    body = 1 - along**2
    upper = lips.inside(-down - full * (0.052 * body - 0.013 * bell(along, 0.15)), 0.012) * lips.inside(parting)
    lower = lips.inside(down - full * 0.074 * (1 - np.abs(along * 1.08) ** 2.6), 0.02) * lips.inside(-parting)
    lips.glaze((0.72, 0.58, 0.61), upper)
    lips.glaze((0.95, 0.8, 0.83), lower)
    lips.image[:] += 22 * lips.spot(complex(-0.03, 0.038 * full), 0.07, 0.014)
    lips.glaze((0.3, 0.22, 0.22), lips.stroke(parting, 0.017) * ease(np.abs(along), 1.12, 0.92))
    lips.glaze((0.72, 0.64, 0.62), lips.folded().spot(complex(man.lips, -smile), 0.03, 0.028))


def brows(skin: Canvas, man: Likeness) -> None:
    dice = man.dice
    brow = skin.part(-0.6 - 0.34j, 0.6 - 0.02j)
    lift = dice.between("lift", -0.018, 0.018) * np.sign(brow.x)
    brow = brow.folded()
    start = dice.between("brow gap", 0.06, 0.12)
    along = (brow.x - start) / (man.eyes + 0.2 - start)
    slant = dice.between("slant", -0.035, 0.03) + 0.02 * man.wear
    middle = -dice.between("brow", 0.12, 0.175) + slant * (along - 0.5) + lift * along * 0.6
    middle = middle - dice.between("arch", 0.015, 0.05) * curve(
        along, [-0.2 - 0.6j, 0.3 + 0.6j, 0.7 + 1.1j, 1.1 - 0.8j]
    )
    thick = dice.between("thick", 0.02, 0.046) * (1 - 0.72 * along.clip(0, 1) ** 2.5)
    hairs = brow.moved(0j, -0.5).noise(0.05, 0.008, 2)
    cover = brow.inside(np.abs(brow.y - middle) - thick + 0.005 * hairs, 0.018)
    cover *= ease(along, -0.1, 0.14) * ease(along, 1.08, 0.85) * (0.88 + 0.1 * hairs).clip(0, 1)
    brow.paint([0.55 * hair + 12 for hair in man.hair], cover)


def eyes(skin: Canvas, man: Likeness) -> None:
    """Painted after the light, so that they stay clear under a brim."""
    dice = man.dice
    both = skin.part(-0.52 - 0.15j, 0.52 + 0.16j)
    side = np.sign(both.x)
    eye = replace(both, x=both.x - side * man.eyes)
    half = dice.between("eye", 0.112, 0.132)
    along = eye.x * side / half  # from the nose outwards
    down = eye.y + dice.between("cant", -0.003, 0.016) * along
    body, gap = 1 - along**2, dice.between("open", 0.037, 0.055) * (1 - 0.16 * man.wear)
    top, bottom = -gap * body * (1 - 0.22 * along.clip(-1, 1)), 0.034 * body * (1 + 0.25 * along.clip(-1, 1))
    within = ease(np.abs(along), 1.3, 0.9)

    crease = down - top * 0.85 + dice.between("lid", 0.014, 0.042)
    eye.glaze((0.62, 0.54, 0.53), bell(crease, max(0.012, eye.pixel / 2)) * within * dice.between("crease", 0.4, 1))
    bag = bell(down - bottom - 0.045, 0.015) * within
    eye.glaze((0.78, 0.72, 0.73), bag * (0.2 + 0.3 * man.lean + 0.5 * man.wear))

    white = 0.72 + sum(man.skin) / 2400
    ball = eye.layer((208 * white, (196 - 12 * man.wear) * white, (184 - 12 * man.wear) * white))
    ball.glaze((0.66, 0.52, 0.5), (along**2).clip(0, 1))
    gaze = complex(-man.turn * 0.13, -0.009)  # back at the viewer
    iris = eye.oval(gaze, 0.055, 0.055)
    glow = 0.5 + 0.8 * ease(iris, 0, -0.018) * ease(eye.y, -0.04, 0.03)
    ball.paint(tint(man.iris) * glow, eye.inside(iris))
    ball.paint((12, 10, 10), eye.inside(iris + 0.032))
    ball.glaze((0.5, 0.47, 0.48), ease(down - top, 0.036, 0))
    ball.image[:] *= 0.9 - 0.11 * side
    ball.paint((250, 248, 240), 0.9 * eye.spot(gaze - 0.018 - 0.008j, 0.012, 0.011) * min(1, 0.022 / eye.pixel))
    eye.paint(ball.image, eye.inside(np.maximum(top - down, down - bottom)))
    eye.glaze((0.7, 0.6, 0.58), eye.stroke(down - bottom - 0.002, 0.01) * within)
    eye.paint(LASH, eye.stroke(down - top + 0.003, 0.016) * ease(along, -1.15, -0.6) * ease(along, 1.22, 0.95))


def glasses(face: Canvas, man: Likeness) -> None:
    heavy = man.dice.chance("heavy frames", 0.6)
    half = face.part(-0.75 - 0.25j, 0.75 + 0.3j).folded()
    across, down, power = man.eyes - 0.07, (0.125 if heavy else 0.155), (3.2 if heavy else 2.1)
    reach = (np.abs((half.x - man.eyes - 0.015) / across) ** power + np.abs((half.y - 0.02) / down) ** power) ** (
        1 / power
    )
    lens = (reach - 1) * 0.15
    half.glaze((0.74, 0.7, 0.7), bell(lens - 0.02, 0.025) * ease(half.y, 0.05, 0.15))
    half.paint((200, 214, 220), half.inside(lens) * (0.04 + 0.1 * ease(half.y, 0.04, -0.14)))
    bars = np.minimum(
        half.line([-0.045j, 0.08 - 0.03j]), half.line([complex(man.eyes + across + 0.02, -0.04), man.width - 0.02j])
    )
    frame = half.stroke(np.minimum(np.abs(lens), bars), 0.03 if heavy else 0.016)
    if heavy:
        frame = np.maximum(frame, half.stroke(lens, 0.046) * ease(half.y, 0, -0.06))
    half.paint((30, 26, 26) if heavy else (72, 60, 42), frame)
