"""Headgear. Each kind is painted in two goes: what lies behind the head, and what lies over it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from defilade.jit import Floats
from defilade.paint.canvas import Canvas, bell, curve, mirrored, noise, swell
from defilade.paint.pixels import Rgb, ease, tint
from defilade.paint.portrait.clothes import SHADOW, dyed
from defilade.paint.portrait.likeness import Dice, Likeness

LEATHER = (84, 58, 38)


class Hat:
    """Measured as if on a head of the usual width."""

    def __init__(self, canvas: Canvas, man: Likeness, colour: Rgb) -> None:
        dice = self.dice = man.dice
        seat = complex(man.turn * 0.15, dice.between("hat seat", -0.06, 0.03))
        tilted = canvas.moved(seat - 0.4j, dice.between("hat tilt", -0.1, 0.1)).moved(0.4j)
        self.canvas = replace(tilted, x=tilted.x * (0.66 / man.width) ** 0.8)
        self.front = man.turn  # where its middle appears
        self.colour = (
            dyed(colour)
            * dice.between("hat fading", 0.86, 1.1)
            * (1 + tint((1, 0, 0.4)) * dice.between("hat dust", -0.03, 0.09))
        )

    def behind(self) -> None:
        pass

    def brim(self, x: Floats) -> Floats:
        """How far down it comes."""
        raise NotImplementedError

    def over(self) -> None:
        raise NotImplementedError

    def cloth(self, hat: Canvas) -> Floats:
        return np.asarray(
            self.colour * (1 + 0.045 * hat.noise(0.2, 0.14, self.dice.grain) + 0.035 * hat.noise(0.012, 0.012))
        )


class Helmet(Hat):
    def behind(self) -> None:
        hat = self.canvas.part(-1 - 0.5j, 1 + 1.3j)
        hat.paint(self.colour * 0.2, hat.inside(hat.oval(-0.02j, 0.9, 0.3)))
        if self.dice.chance("chinstrap", 0.3):
            strap = hat.folded().line([0.8 + 0.1j, 0.76 + 0.45j, 0.77 + 0.72j])
            hat.paint(self.colour * (0.62 - 0.2 * hat.x), hat.stroke(strap, 0.08))

    def brim(self, x: Floats) -> Floats:
        return curve(
            np.abs(x - self.front * (1 - x * x).clip(0, 1)),
            [-0.37j, 0.36 - 0.36j, 0.62 - 0.27j, 0.74 + 0.03j, 0.86 + 0.1j, 1 + 0.08j],
        )

    def over(self) -> None:
        hat, dice = self.canvas.part(-1.05 - 1.4j, 1.05 + 0.2j), self.dice
        reach = hat.reach(
            mirrored([0.36 - 1.26j, 0.8 - 0.95j, 0.9 - 0.4j, 0.9 - 0.1j, 1.02 + 0.16j, 0.5 + 0.5j]), -0.35j
        )
        above, cloth = self.brim(hat.x) - hat.y, self.cloth(hat)
        height = 0.8 * swell(reach) + 0.035 * bell(above - 0.02, 0.07)
        if covered := dice.chance("helmet cover", 0.75):
            leaves = noise(hat.x * 6 + 3 * hat.y + height * 2, hat.y * 8 - height * 5, dice.grain) + 0.3 * hat.noise(
                0.05, 0.05
            )
            cloth = cloth * (
                1
                - tint((0.27, 0.19, 0.24)) * ease(leaves, 0.25, 0.4)
                + tint((0.14, -0.03, -0.04)) * ease(leaves, -0.6, -0.75)
            )
            height += 0.007 * hat.noise(0.09, 0.3, 7)
        shell = hat.inside(np.maximum((reach - 1) * 0.9, -above))
        hat.paint(hat.lit(cloth * (1 if covered else 0.8), height, 6 if covered else 26), shell)
        hat.glaze(SHADOW, hat.stroke(above - 0.008, 0.03) * shell * 0.7)
        if dice.chance("helmet band", 0.8):
            band = hat.y + 0.64 - 0.24 * hat.x**2 - 0.1 * hat.x**4
            _keepsake(hat, dice)
            hat.glaze(SHADOW, bell(band - 0.04, 0.04) * shell * 0.7)
            hat.paint(hat.lit(self.colour * 0.6, height), hat.inside(np.abs(band) - 0.042) * shell)


def _keepsake(hat: Canvas, dice: Dice) -> None:
    """Cigarettes, a bottle of repellent or a playing card, tucked into the band."""
    if dice.chance("no keepsake", 0.4):
        return
    side = dice.pick("keepsake side", (-1, 1))
    place, kind = (
        complex(side * dice.between("keepsake x", 0.36, 0.56), -0.71),
        dice.pick("keepsake", ("packet", "bottle", "card")),
    )
    thing = hat.part(place - 0.3 - 0.3j, place + 0.3 + 0.3j).moved(place, -side * 0.2)
    half = thing.folded()
    edge = np.maximum(half.x - (0.062 if kind == "bottle" else 0.1), np.abs(thing.y) - 0.15)
    if kind == "bottle":
        edge = np.minimum(edge, np.maximum(half.x - 0.032, np.abs(thing.y + 0.17) - 0.055))
    thing.glaze(SHADOW, thing.inside(edge - 0.015, 0.06))
    thing.paint(tint((206, 198, 174)) * (0.86 - 0.14 * side - 1.2 * thing.x), thing.inside(edge))
    if kind == "packet":
        thing.glaze((0.8, 0.3, 0.27), thing.inside(np.maximum(edge, thing.y + 0.07 - 0.6 * half.x)))
    elif kind == "card":
        thing.glaze((0.8, 0.25, 0.25), thing.inside(half.x + 0.7 * np.abs(thing.y + 0.06) - 0.04))


class Pith(Hat):
    def behind(self) -> None:
        hat = self.canvas.part(-1.2 - 0.5j, 1.2 + 0.3j)
        hat.paint(self.colour * (0.14 + 0.2 * hat.x**2), hat.inside(hat.oval(-0.12j, 1.08, 0.25)))

    def brim(self, x: Floats) -> Floats:
        return curve(np.abs(x - self.front * (1 - x * x).clip(0, 1)), [-0.33j, 0.4 - 0.33j, 0.85 - 0.24j, 1.15 - 0.08j])

    def over(self) -> None:
        hat, dice = self.canvas.part(-1.2 - 1.45j, 1.2 + 0j), self.dice
        cloth, above = self.cloth(hat), self.brim(hat.x) - hat.y
        flare = hat.inside(np.maximum(-above, (np.abs(hat.x) - 0.76 - (hat.y + 0.58) * 0.78) * 0.75)) * (hat.y > -0.66)
        hat.paint(hat.lit(cloth, 0.55 * hat.y - 0.3 * hat.x**2), flare)
        hat.glaze(SHADOW, hat.stroke(above - 0.04, 0.014) * flare * 0.7)
        hat.paint(hat.lit(self.colour * 0.3, 0.4 * hat.y), hat.stroke(above, 0.02) * flare)
        knob = hat.oval(-1.25j, 0.12, 0.065)
        hat.paint(self.colour * (0.8 - 2.4 * hat.x).clip(0.4, 1.1), hat.inside(knob))
        reach = hat.reach(mirrored([0.3 - 1.25j, 0.68 - 1.02j, 0.8 - 0.55j, 0.76 - 0.1j]), -0.55j)
        foot = -0.55 + 0.1 * hat.x**2 - hat.y
        dome, height = hat.inside(np.maximum((reach - 1) * 0.75, -foot)), 0.65 * swell(reach)
        round_it = (
            np.arcsin((hat.x / (0.8 * np.sqrt((1 - ((hat.y + 0.5) / 0.79) ** 2).clip(0.02, 1)))).clip(-1, 1))
            - self.front
        )
        cloth = cloth * (1 - 0.2 * hat.stroke(np.sin(round_it * 3 + np.pi / 2) * 0.2, 0.014))
        if dice.chance("net", 0.35):
            mesh = np.minimum(np.abs(np.sin(round_it * 7 + hat.y * 12)), np.abs(np.sin(round_it * 7 - hat.y * 12)))
            cloth = cloth * (1 - 0.38 * hat.stroke(mesh * 0.06, 0.016))
        hat.glaze(SHADOW, bell(foot, 0.05) * flare * 0.7)
        hat.paint(hat.lit(cloth, height, 12), dome)
        band = self.colour * 0.62 if dice.chance("cloth band", 0.5) else tint(LEATHER)
        hat.paint(hat.lit(band, height, 14), hat.inside(foot - 0.085) * dome)
        if dice.chance("badge", 0.6):
            _badge(hat, complex(self.front, -0.8))


def _badge(hat: Canvas, place: complex) -> None:
    badge = hat.part(place - 0.15 - 0.15j, place + 0.15 + 0.15j).moved(place)
    edge = badge.oval(0j, 0.085, 0.085)
    badge.glaze(SHADOW, badge.inside(edge - 0.015, 0.04))
    badge.paint(badge.lit((164, 134, 70), 0.012 * np.cos(edge * 110), 40), badge.inside(edge))


class Boonie(Hat):
    def behind(self) -> None:
        hat = self.canvas.part(-1.2 - 0.6j, 1.2 + 1.2j)
        edge = hat.oval(-0.17j, 1.03, 0.27) + 0.015 * np.sin(hat.x * 9 + self.dice.grain % 7)
        hat.paint(
            self.colour * (0.14 + 0.22 * hat.x**2), hat.inside(edge) * hat.inside(self.brim(hat.x) - hat.y - 0.03)
        )

    def brim(self, x: Floats) -> Floats:
        dice = self.dice
        waves = 0.035 * np.sin(x * dice.between("waves", 4, 7) + dice.between("wave", 0, 7)) + 0.012 * np.sin(x * 13)
        return np.asarray(-0.36 + dice.between("flop", 0.08, 0.26) * x * x + waves)

    def over(self) -> None:
        hat = self.canvas.part(-1.2 - 1.3j, 1.2 + 0.1j)
        cloth, edge = self.cloth(hat), self.brim(hat.x)
        above, foot = edge - hat.y, -0.58 + 0.08 * hat.x**2 - hat.y
        slope = hat.y - (-0.62 + (edge + 0.58) * ((np.abs(hat.x) - 0.68) / 0.42).clip(0, 2))
        flare = hat.inside(np.maximum(np.maximum(-above, -slope * 0.8), np.abs(hat.x) - 1.12))
        stitched = cloth * (1 - 0.07 * np.cos(above * 130) * min(1, 0.012 / hat.pixel) + 0.16 * bell(above, 0.03))
        hat.paint(hat.lit(stitched, 0.45 * hat.y - 0.15 * hat.x**2 - 1.3 * edge * ease(foot, 0, -0.3) * 0.6), flare)
        creases = hat.moved(0j, 0.4).noise(0.16, 0.3, self.dice.grain)
        reach = hat.reach(mirrored([0.3 - 1.14j, 0.64 - 1.12j, 0.72 - 0.8j, 0.78 - 0.3j]), -0.6j) + 0.018 * creases
        height = 0.2 * swell(reach, 5) - 0.5 * hat.x**2 + 0.028 * creases * ease(foot, 0.1, 0.3)
        crown = hat.inside(np.maximum((reach - 1) * 0.6, -foot))
        hat.glaze(SHADOW, bell(foot, 0.06) * flare * 0.8)
        loops = ease(np.abs(np.sin(np.arcsin((hat.x / 0.8).clip(-1, 1)) * 6 - self.front * 6)), 0.25, 0)
        cloth = cloth * (
            1 - hat.inside(np.abs(foot - 0.11) - 0.055) * (0.17 + 0.3 * loops) - 0.3 * hat.stroke(foot - 0.055, 0.016)
        )
        hat.paint(hat.lit(cloth * (1 - 0.2 * hat.stroke(foot - 0.46, 0.016)), height), crown)


class Cap(Hat):
    def brim(self, x: Floats) -> Floats:
        return curve(
            np.abs(x - self.front * 1.5 * (1 - 2 * x * x).clip(0, 1)),
            [-0.33j, 0.3 - 0.32j, 0.58 - 0.24j, 0.66 - 0.32j, 0.8 - 0.3j],
        )

    def over(self) -> None:
        hat = self.canvas.part(-0.9 - 1.3j, 0.9 - 0.1j)
        cloth, above = self.cloth(hat), self.brim(hat.x) - hat.y
        creases, top = hat.moved(0j, -0.3).noise(0.17, 0.36, self.dice.grain), self.dice.between("cap top", 0.66, 0.76)
        reach = (
            hat.reach(mirrored([0.3 - 1.12j, top - 1.08j, top + 0.02 - 0.85j, 0.72 - 0.4j, 0.7 + 0j]), -0.6j)
            + 0.014 * creases
        )
        foot = -0.52 + 0.42 * (hat.x - self.front) ** 2 - hat.y
        height = 0.2 * swell(reach, 5) - 0.55 * hat.x**2 + 0.026 * creases * ease(foot, 0.1, 0.3)
        crown = hat.inside(np.maximum((reach - 1) * 0.6, -above))
        seams = hat.stroke(hat.y + 0.68 - 0.2 * hat.x**2, 0.016) + hat.stroke(hat.y + 1.02 - 0.1 * hat.x**2, 0.016)
        hat.paint(hat.lit(cloth * (1 - 0.25 * seams), height), crown)
        hat.glaze(SHADOW, bell(foot, 0.035) * crown)
        peak = cloth * (0.92 - 0.45 * hat.inside(above - 0.03))
        hat.paint(hat.lit(peak, 0.7 * hat.y - 0.5 * hat.x**2), hat.inside(foot) * crown)
        if self.dice.chance("badge", 0.4):
            _badge(hat, complex(self.front, -0.82))


class Fur(Hat):
    def brim(self, x: Floats) -> Floats:
        return np.asarray(-0.36 + 0.16 * x * x)

    def over(self) -> None:
        hat, dice = self.canvas.part(-1.05 - 1.4j, 1.05 + 0.8j), self.dice
        tufts = 0.7 * hat.noise(0.06, 0.08, dice.grain) + 0.8 * hat.noise(0.014, 0.045)
        reach = hat.reach(mirrored([0.36 - 1.24j, 0.76 - 1j, 0.78 - 0.3j, 0.3 - 0.4j]), -0.7j)
        hat.paint(hat.lit(self.colour * 0.85, 0.5 * swell(reach)), hat.inside((reach - 1) * 0.6))
        fur = (0.4 * self.colour + 0.6 * tint(dice.pick("fur", ((120, 98, 74), (126, 122, 116), (82, 66, 54))))) * (
            1 + 0.13 * tufts
        )
        low = 0.68j if dice.chance("flaps down", 0.5) else -0.08j
        flaps = hat.folded().reach(
            [0.6 - 1.05j, 0.92 - 0.95j, 0.95 - 0.3j, 0.86 + low, 0.6 + low, 0.6 - 0.3j], 0.75 - 0.4j
        )
        front = hat.reach(
            [p + self.front * 0.7 for p in mirrored([0.3 - 1.05j, 0.66 - 1.02j, 0.72 - 0.26j, 0.35 - 0.36j])], -0.68j
        )
        for piece, thick in ((flaps, 0.18), (front, 0.35)):
            edge = (piece - 1) * thick + 0.014 * tufts
            hat.glaze(SHADOW, hat.inside(edge - 0.02, 0.08) * 0.8)
            hat.paint(
                hat.lit(fur, 0.5 * thick * swell(piece, 3) - 0.2 * hat.x**2 + 0.003 * tufts), hat.inside(edge, 0.02)
            )
        if dice.chance("badge", 0.4):
            _badge(hat, complex(self.front, -0.7))


HATS: dict[str, Callable[[Canvas, Likeness, Rgb], Hat]] = {
    "helmet": Helmet,
    "pith": Pith,
    "boonie": Boonie,
    "cap": Cap,
    "fur": Fur,
}
