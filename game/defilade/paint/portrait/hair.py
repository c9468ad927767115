"""Hair and moustaches."""

import numpy as np

from defilade.jit import Floats
from defilade.paint.canvas import Canvas, curve, mirrored, noise, swell
from defilade.paint.pixels import ease, tint
from defilade.paint.portrait.likeness import Likeness

SHORT = ("cropped", "curled", "crew")
LONG = ("parted", "parted", "swept", "fringe")


def paint_hair(canvas: Canvas, man: Likeness, covered: bool) -> None:
    dice, width = man.dice, man.width
    cut = "cropped" if covered else dice.pick("cut", SHORT if man.moustached or man.skin[0] < 165 else SHORT + LONG)
    hair = canvas.part(-0.9 - 1.3j, 0.9 + 0.25j)
    side = dice.pick("parting", (-1, 1))
    across = (hair.x - man.turn * (1 - (hair.x / (width + 0.04)) ** 2).clip(0, 1)) / width
    strands = _strands(hair, man, cut, side)

    bulk = {"cropped": 0.01, "crew": 0.04}.get(cut, dice.between("bulk", 0.06, 0.13) + 0.03 * man.wear)
    top, shoulder = (-1.03j, -0.84j) if cut == "crew" else ((-1 - bulk) * 1j, (-0.68 - bulk * 0.8) * 1j)
    outline = mirrored(
        [0.32 + top, width + bulk * 0.6 + shoulder, width + 0.015 + bulk * 0.6 - 0.28j, width + 0.1j, 0.5 + 0.5j]
    )
    if cut in ("parted", "swept"):
        outline = [p - 0.07j * (p.imag < -0.7 and p.real * side < 0) for p in outline]
    reach = hair.reach(outline, -0.2j) + 0.009 * strands

    brow, receding = -dice.between("hairline", 0.56, 0.68), dice.between("receding", -0.04, 0.1) * (0.4 + man.lean)
    burn = dice.between("sideburn", 0.02, 0.2)
    line = curve(
        np.abs(across),
        [
            brow * 1j,
            complex(0.35, brow),
            complex(0.72, brow - receding),
            0.8 - 0.36j,
            0.9 - 0.22j,
            complex(0.91, burn),
            complex(0.97, burn),
            1.06 - 0.08j,
        ],
    )
    if cut == "parted":
        line = np.maximum(line, curve(across * side, [-1.2 - 0.2j, -0.7 - 0.44j, 0.1 - 0.54j, 0.55 - 0.72j, 1 - 1j]))
    elif cut == "fringe":
        line = np.maximum(line, -0.42 + 0.05 * side * across + 0.035 * strands)
    short = cut in SHORT
    cover = hair.inside(hair.y - line + 0.014 * strands, 0.1 if short else 0.025) * hair.inside((reach - 1) * 0.8, 0.01)
    cover *= 1 - (0.5 if short else 0.2) * ease(hair.y, -0.7, 0.1) * ease(reach, 1, 0.93)
    hair.glaze((0.68, 0.6, 0.58), ease(hair.y - line, 0.1, -0.02) * (0.3 if short else 0.9) * (hair.y < -0.1))
    height = 0.6 * swell(reach, 2.5) + 0.06 * ease(hair.y - line, 0.02, -0.2) + 0.004 * strands
    sheen = 8 if short else 30
    hair.paint(
        hair.lit(tint(man.hair) * (1 + 0.18 * strands), height, sheen), cover * (0.92 if cut == "cropped" else 1)
    )


def _strands(hair: Canvas, man: Likeness, cut: str, side: int) -> Floats:
    grain = man.dice.grain
    if cut == "curled":
        return 0.8 * hair.noise(0.025, 0.025, grain)
    if cut in ("cropped", "crew"):
        return 0.6 * hair.noise(0.009, 0.028, grain)
    root = {"parted": complex(side * 0.4, -0.86), "swept": complex(side * 0.25, 0.1), "fringe": -1.25j}[cut]
    x, y = hair.x - root.real, hair.y - root.imag
    far = np.sqrt(x * x + y * y)
    angle = np.arctan2(x, -y) if cut == "swept" else np.arctan2(x, y) + 0.7 * far * np.tanh(x * 6) * (cut == "parted")
    fine = noise(angle * 42, far * 4, grain) * min(1, 0.014 / hair.pixel)
    return np.asarray(0.8 * noise(angle * 11, far * 2.2, grain + 1) + 0.7 * fine)


def paint_moustache(face: Canvas, man: Likeness) -> None:
    dice = man.dice
    lip = face.part(complex(-0.4, man.nose - 0.02), complex(0.4, man.mouth + 0.16)).folded()
    along = lip.x / (man.lips + dice.between("whiskers", 0.03, 0.06))
    hairs = 0.7 * lip.moved(0j, -0.45).noise(0.008, 0.06, 4)
    bottom = man.mouth - 0.038 + dice.between("droop", 0.02, 0.06) * along**3
    depth = dice.between("bushy", 0.06, 0.1) * (1 - 0.6 * along**4)
    cover = lip.inside(np.maximum(lip.y - bottom, bottom - depth - lip.y) + 0.008 * hairs, 0.02)
    cover *= ease(along, 1.1, 0.92) * (0.66 + 0.22 * ease(along, 0, 0.16))
    lip.paint(tint(man.hair) * (0.85 + 0.2 * hairs), cover)
