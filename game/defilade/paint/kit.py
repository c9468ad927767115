"""Weapons and hats, as parts of a figure. Metres."""

from defilade.paint.pixels import Rgb
from defilade.paint.poses import moved
from defilade.paint.sculpt import Part, Spot
from defilade.rules.gear import Uniform, Weapon

STEEL, RECEIVER, BRASS, GLASS = (34, 35, 38), (92, 96, 102), (226, 184, 78), (150, 200, 220)
HAIR, WARHEAD = (48, 40, 34), (96, 110, 66)
# How far ahead of a rifle's butt its own rear end is held.
SHIFT = {"pistol": 0.5, "rocket": -0.35}


def darker(colour: Rgb, share: float) -> Rgb:
    return [channel * share for channel in colour]


def weapon_parts(weapon: Weapon, rear: Spot, aim: complex) -> list[Part]:
    length, stock = weapon.length, weapon.colour

    def at(along: float, right: float = 0, up: float = 0) -> Spot:
        offset = aim * complex(along * length, right)
        return moved(rear, offset.real, offset.imag, up)

    barrel = Part(at(0), at(1), 0.022, STEEL)
    receiver = Part(at(0.28, up=0.02), at(0.48, up=0.02), 0.042, RECEIVER, 0.8)
    match weapon.family:
        case "pistol":
            parts = [
                Part(at(0), at(0.3), 0.036, stock, 0.6),
                Part(at(0.1, up=0.06), at(1, up=0.06), 0.03, RECEIVER, 0.8),
            ]
        case "machine-gun":
            parts = [
                Part(at(0), at(1), 0.03, STEEL),
                Part(at(0), at(0.66), 0.052, stock),
                receiver._replace(radius=0.06),
            ]
            if not weapon.tripod:
                parts += [Part(at(0.84), at(0.92, side * 0.13, -0.1), 0.016, STEEL) for side in (-1, 1)]
            parts.append(Part(at(0.42, 0.07), at(0.46, 0.28, -0.03), 0.04, BRASS, 0.8, 0.3))
        case "submachine-gun":
            parts = [
                Part(at(0), at(0.45), 0.042, stock),
                Part(at(0.4, up=0.02), at(1, up=0.02), 0.034, RECEIVER, 0.6, 0.5),
            ]
            parts.append(Part(at(0.55, -0.08), at(0.55, 0.08), 0.036, STEEL, 0.9))
        case "shotgun":
            parts = [barrel._replace(radius=0.03), Part(at(0), at(0.3), 0.044, stock), receiver]
            parts.append(Part(at(0.6), at(0.76), 0.052, stock, 0.7, 0.3))
        case "launcher":
            parts = [
                Part(at(0), at(0.5), 0.052, stock),
                Part(at(0.48, up=0.01), at(0.94, up=0.01), 0.058, darker(RECEIVER, 0.7), 0.9),
            ]
        case "rocket":
            parts = [
                Part(at(0, up=0.1), at(0.95, up=0.1), 0.036, STEEL),
                Part(at(0.2, up=0.1), at(0.55, up=0.1), 0.052, stock, 0.8),
            ]
            parts.append(Part(at(0.82, up=0.1), at(0.9, up=0.1), 0.072, WARHEAD))
        case "mortar":  # a base plate, a steep tube and two legs
            parts = [
                Part(at(0.45, -0.06, -0.1), at(0.45, 0.06, -0.1), 0.13, darker(stock, 0.7)),
                Part(at(0.45), at(1, up=0.4), 0.062, stock, 0.8),
                Part(at(1, up=0.44), at(1, up=0.44), 0.042, STEEL),
            ]
            parts += [Part(at(0.85, up=0.25), at(0.9, side * 0.24, -0.1), 0.02, STEEL) for side in (-1, 1)]
        case _:
            parts = [barrel, Part(at(0), at(0.7), 0.041, stock), receiver]
    if weapon.tripod:
        feet = ((0.85, 0.0), (0.3, -0.36), (0.3, 0.36))
        parts += [Part(at(0.52, up=-0.04), at(along, right, -0.16), 0.024, WARHEAD) for along, right in feet]
    if weapon.launcher:
        parts.append(Part(at(0.52, 0.04, -0.02), at(0.86, 0.04, -0.02), 0.046, darker(RECEIVER, 0.7), 0.9))
    if weapon.scope > 1:
        parts += [
            Part(at(0.26, up=0.08), at(0.52, up=0.08), 0.036, STEEL, 0.8),
            Part(at(0.55, up=0.1), at(0.55, up=0.1), 0.036, GLASS),
        ]
    return parts


def hat_parts(uniform: Uniform, head: Spot) -> list[Part]:
    colour = uniform.headgear

    def disc(radius: float, top: float, shade: Rgb, long: float = 0, mottle: float = 0.02) -> Part:
        return Part(moved(head, -long, z=top - radius), moved(head, long, z=top - radius), radius, shade, 0, mottle)

    match uniform.hat:
        case "helmet":
            return [disc(0.178, 0.12, darker(colour, 0.8), 0.012), disc(0.152, 0.25, colour, mottle=0.2)]
        case "conical":  # rings of plaited leaf, up to a point
            return [
                disc(0.255 - 0.055 * ring, 0.2 + 0.035 * ring, darker(colour, 0.88 + 0.04 * ring)) for ring in range(5)
            ]
        case "pith":
            return [
                disc(0.185, 0.13, darker(colour, 0.85), 0.045),
                disc(0.125, 0.25, colour, 0.015),
                disc(0.03, 0.3, darker(colour, 0.7)),
            ]
        case "boonie":
            return [
                disc(0.205, 0.14, darker(colour, 0.9), mottle=0.3),
                disc(0.135, 0.2, darker(colour, 0.5)),
                disc(0.112, 0.28, colour, mottle=0.2),
            ]
        case _:
            return []
