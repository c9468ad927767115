"""Soldiers, seen from above."""

import math

import pygame

from defilade.paint.kit import HAIR, SHIFT, darker, hat_parts, weapon_parts
from defilade.paint.pixels import trimmed
from defilade.paint.poses import POSES, Limb, Pose, moved
from defilade.paint.sculpt import Part, Spot, cast_shadow, sculpt
from defilade.rules.gear import Uniform, Weapon

HEADINGS = 32
FRAMES: dict[str, int] = {pose: len(frames) for pose, frames in POSES.items()}
BOOT = (48, 42, 36)


def soldier(uniform: Uniform, weapon: Weapon | None, pose: str, frame: int, heading: int, scale: int) -> pygame.Surface:
    """Centred on the man. `heading` 0 is east and 8 is south; `scale` is pixels a metre of figure."""
    parts = _parts(uniform, weapon, POSES[pose][frame % FRAMES[pose]])
    if pose == "dead":  # dull, so that the eye finds the living
        parts = [part._replace(colour=[c * 0.6 + sum(part.colour) * 0.08 for c in part.colour]) for part in parts]
    return sculpt(parts, scale, heading * math.tau / HEADINGS, outline=min(scale / 14, 0.55 + scale / 70))


def shadow(uniform: Uniform, weapon: Weapon | None, pose: str, frame: int, heading: int, scale: int) -> pygame.Surface:
    """Centred on the man. The taller his stance, the longer it is: the quickest cue from above."""
    parts = _parts(uniform, weapon, POSES[pose][frame % FRAMES[pose]])
    return cast_shadow(parts, scale, heading * math.tau / HEADINGS, opacity=120)


def sunlit(uniform: Uniform, weapon: Weapon | None, pose: str, frame: int, heading: int, scale: int) -> pygame.Surface:
    """A soldier on his shadow."""
    layers = [make(uniform, weapon, pose, frame, heading, scale) for make in (shadow, soldier)]
    image = pygame.Surface(max(layer.size for layer in layers), pygame.SRCALPHA)
    for layer in layers:
        image.blit(layer, layer.get_rect(center=image.get_rect().center))
    return trimmed(image)


def muzzle(weapon: Weapon | None, pose: str) -> complex:
    """In metres of figure: x forward, y to his right."""
    joints = POSES[pose][0]
    return complex(*_rear(joints, weapon)[:2]) + joints.aim * (weapon.length if weapon else 0)


def _rear(pose: Pose, weapon: Weapon | None) -> Spot:
    shift = pose.aim * SHIFT.get(weapon.family, 0) if weapon and any(pose.grips) else 0j
    return moved(pose.butt, shift.real, shift.imag)


def _arms(pose: Pose, weapon: Weapon | None) -> list[Limb]:
    """Hands that hold the weapon go to wherever its grips are."""
    grips = (0.5, 0.5) if weapon and weapon.family == "pistol" else (0.46, 0.24) if weapon else (0.26, 0.2)
    arms = []
    for (shoulder, elbow, hand), holds, along, side in zip(pose.arms, pose.grips, grips, (-1, 1), strict=True):
        if holds:
            offset = pose.aim * complex(along, side * 0.035 if weapon else side * 0.14 - 0.14)
            grip = moved(pose.butt, offset.real, offset.imag, -0.04)
            elbow, hand = moved(elbow, (grip[0] - hand[0]) / 2, (grip[1] - hand[1]) / 2), grip
        arms.append((shoulder, elbow, hand))
    return arms


def _parts(uniform: Uniform, weapon: Weapon | None, pose: Pose) -> list[Part]:
    (left, *_), (right, *_) = pose.arms
    parts = [Part(moved(left, y=0.05), moved(right, y=-0.05), 0.14, uniform.shirt)]
    for (shoulder, elbow, hand), (hip, knee, ankle) in zip(_arms(pose, weapon), pose.legs, strict=True):
        toe = moved(ankle, 0.13 if knee[2] > 0.3 else -0.14, ankle[1] * 0.15)
        parts += [
            Part(shoulder, elbow, 0.082, uniform.shirt),
            Part(elbow, hand, 0.056, uniform.skin, mottle=0),
            Part(moved(shoulder, y=-shoulder[1] * 0.6), hip, 0.135, uniform.shirt),
            Part(hip, knee, 0.108, uniform.trousers),
            Part(knee, ankle, 0.088, uniform.trousers),
            Part(ankle, toe, 0.068, BOOT),
        ]
    pack, head = pose.pack, pose.head
    parts += [
        Part(moved(pack, y=-0.06), moved(pack, y=0.06), 0.125, uniform.pack, 0.8),
        Part(moved(pack, -0.13, -0.15, 0.03), moved(pack, -0.13, 0.15, 0.03), 0.055, darker(uniform.trousers, 0.9)),
        *(Part(moved(pack, -0.17, y, 0.13), moved(pack, 0.1, y, 0.13), 0.013, BOOT) for y in (-0.07, 0.07)),
    ]
    if pose.bareheaded or uniform.hat == "none":
        parts += [
            Part(moved(head, 0.03), moved(head, 0.03), 0.115, uniform.skin),
            Part(moved(head, z=0.03), moved(head, -0.01, z=0.03), 0.115, HAIR),
        ]
    parts += hat_parts(uniform, moved(head, 0.26, 0.38, -0.1) if pose.bareheaded else head)
    return parts + (weapon_parts(weapon, _rear(pose, weapon), pose.aim) if weapon else [])
