"""A man's joints in every frame of every pose. Metres: x forward, y to his right, z up."""

import cmath
import math
from dataclasses import dataclass, replace

from defilade.paint.sculpt import Spot

Limb = tuple[Spot, Spot, Spot]  # shoulder, elbow, hand; or hip, knee, ankle


@dataclass(frozen=True, slots=True)
class Pose:
    head: Spot
    pack: Spot
    arms: tuple[Limb, Limb]  # left, right
    legs: tuple[Limb, Limb]
    butt: Spot  # of a rifle
    aim: complex = 1  # the way that it points, seen from above; shorter when it is tilted
    grips: tuple[bool, bool] = (True, True)  # which hands are on it
    bareheaded: bool = False


def moved(spot: Spot, x: float = 0, y: float = 0, z: float = 0) -> Spot:
    return spot[0] + x, spot[1] + y, spot[2] + z


def _upper(pose: Pose, x: float = 0, y: float = 0, z: float = 0, twist: float = 0) -> Pose:
    """Turn and move all that is above the waist."""
    turn = cmath.rect(1, twist)

    def put(spot: Spot) -> Spot:
        flat = complex(spot[0], spot[1]) * turn
        return flat.real + x, flat.imag + y, spot[2] + z

    left, right = ((put(shoulder), put(elbow), put(hand)) for shoulder, elbow, hand in pose.arms)
    return replace(
        pose, head=put(pose.head), pack=put(pose.pack), butt=put(pose.butt), arms=(left, right), aim=pose.aim * turn
    )


def _reach(pose: Pose, side: int, elbow: Spot, hand: Spot) -> Pose:
    """Take a hand off the weapon. The elbow and hand are given from the shoulder."""
    shoulder = pose.arms[side][0]
    arm = (shoulder, moved(shoulder, *elbow), moved(shoulder, *hand))
    if side:
        return replace(pose, arms=(pose.arms[0], arm), grips=(pose.grips[0], False))
    return replace(pose, arms=(arm, pose.arms[1]), grips=(False, pose.grips[1]))


def _between(a: Pose, b: Pose, share: float) -> Pose:
    def spot(p: Spot, q: Spot) -> Spot:
        return moved(p, *((end - start) * share for start, end in zip(p, q, strict=True)))

    def limbs(p: tuple[Limb, Limb], q: tuple[Limb, Limb]) -> tuple[Limb, Limb]:
        left, right = ((spot(m[0], n[0]), spot(m[1], n[1]), spot(m[2], n[2])) for m, n in zip(p, q, strict=True))
        return left, right

    joints = spot(a.head, b.head), spot(a.pack, b.pack), limbs(a.arms, b.arms), limbs(a.legs, b.legs)
    return Pose(*joints, spot(a.butt, b.butt), a.aim + (b.aim - a.aim) * share, b.grips)


# From above, a standing man is short and wide, a kneeling man trails one leg, and a prone man is long.
STANDING = Pose(
    head=(0.03, 0, 1.62),
    pack=(-0.24, -0.02, 1.3),
    arms=(
        ((0.03, -0.26, 1.4), (0.27, -0.24, 1.28), (0.5, 0.1, 1.42)),
        ((-0.06, 0.26, 1.4), (0.08, 0.4, 1.3), (0.28, 0.17, 1.42)),
    ),
    legs=(
        ((0, -0.1, 0.9), (0.08, -0.13, 0.5), (0.1, -0.14, 0.1)),
        ((-0.05, 0.1, 0.9), (-0.08, 0.14, 0.5), (-0.12, 0.17, 0.1)),
    ),
    butt=(0.04, 0.14, 1.46),
)
KNEELING = Pose(
    head=(0.14, 0, 1.08),
    pack=(-0.15, -0.02, 0.85),
    arms=(
        ((0.12, -0.21, 0.88), (0.37, -0.14, 0.76), (0.6, 0.1, 0.9)),
        ((0.04, 0.22, 0.88), (0.18, 0.32, 0.78), (0.37, 0.17, 0.9)),
    ),
    legs=(
        ((-0.24, -0.12, 0.4), (0.26, -0.42, 0.5), (0.2, -0.44, 0.1)),
        ((-0.28, 0.1, 0.4), (-0.22, 0.42, 0.1), (-0.7, 0.26, 0.14)),
    ),
    butt=(0.14, 0.14, 0.94),
)
PRONE = Pose(
    head=(0.36, 0, 0.36),
    pack=(-0.08, 0, 0.32),
    arms=(
        ((0.2, -0.21, 0.2), (0.47, -0.3, 0.08), (0.72, 0.1, 0.22)),
        ((0.15, 0.22, 0.2), (0.34, 0.39, 0.08), (0.54, 0.17, 0.22)),
    ),
    legs=(
        ((-0.34, -0.1, 0.12), (-0.68, -0.17, 0.1), (-1.0, -0.26, 0.1)),
        ((-0.34, 0.1, 0.12), (-0.6, 0.32, 0.1), (-0.94, 0.28, 0.1)),
    ),
    butt=(0.3, 0.14, 0.26),
)
CARRYING = Pose(
    head=(0.04, 0, 1.62),
    pack=(-0.24, 0, 1.3),
    arms=(
        ((0, -0.26, 1.4), (0.16, -0.34, 1.15), (0.4, -0.16, 1.2)),
        ((0, 0.26, 1.4), (0.0, 0.38, 1.15), (0.24, 0.16, 1.2)),
    ),
    legs=STANDING.legs,
    butt=(0.1, 0.32, 1.2),
    aim=cmath.rect(0.95, -0.95),
)
DOWN = Pose(  # curled on his side
    head=(0.42, 0.12, 0.2),
    pack=(-0.02, -0.2, 0.16),
    arms=(
        ((0.2, -0.08, 0.32), (0.02, 0.16, 0.36), (-0.14, 0.2, 0.3)),
        ((0.22, 0.14, 0.12), (0.3, 0.42, 0.08), (0.54, 0.44, 0.06)),
    ),
    legs=(
        ((-0.32, -0.08, 0.24), (-0.42, 0.32, 0.24), (-0.78, 0.2, 0.2)),
        ((-0.32, 0.02, 0.12), (-0.62, 0.2, 0.1), (-0.96, 0.0, 0.08)),
    ),
    butt=(-0.25, 0.72, 0.03),
    aim=cmath.rect(1, -0.1),
    grips=(False, False),
)
DEAD = Pose(
    head=(0.46, 0.04, 0.16),
    pack=(-0.06, -0.02, 0.24),
    arms=(
        ((0.22, -0.2, 0.12), (0.42, -0.44, 0.08), (0.7, -0.44, 0.06)),
        ((0.2, 0.21, 0.12), (0, 0.4, 0.08), (-0.27, 0.42, 0.06)),
    ),
    legs=(
        ((-0.32, -0.1, 0.12), (-0.68, -0.12, 0.1), (-1.04, -0.2, 0.08)),
        ((-0.32, 0.1, 0.12), (-0.64, 0.28, 0.1), (-0.98, 0.16, 0.08)),
    ),
    butt=(-0.3, -0.52, 0.03),
    aim=cmath.rect(1, -0.35),
    grips=(False, False),
    bareheaded=True,
)
COWERING = Pose(
    head=(0.3, 0, 0.26),
    pack=(-0.1, 0, 0.38),
    arms=(
        ((0.14, -0.2, 0.24), (0.44, -0.32, 0.3), (0.36, -0.07, 0.52)),
        ((0.14, 0.2, 0.24), (0.44, 0.32, 0.3), (0.36, 0.07, 0.52)),
    ),
    legs=(
        ((-0.36, -0.1, 0.2), (-0.26, -0.32, 0.1), (-0.62, -0.15, 0.1)),
        ((-0.36, 0.1, 0.2), (-0.26, 0.32, 0.1), (-0.62, 0.15, 0.1)),
    ),
    butt=(-0.2, 0.52, 0.03),
    grips=(False, False),
)


def _cycle(count: int) -> list[float]:
    return [math.tau * frame / count for frame in range(count)]


def _stride(top: Pose, phase: float, step: float, hips: float, sway: float) -> Pose:
    def leg(side: int) -> Limb:
        swing, lift = side * math.sin(phase), max(0, side * math.cos(phase))
        knee = (swing * step * 0.6 + lift * 0.14 + (0.9 - hips) * 0.4, side * (0.13 + (0.9 - hips) * 0.3), hips * 0.55)
        return (-0.06, side * 0.1, hips), knee, (swing * step - 0.08, side * 0.13, 0.1 + lift * 0.15)

    return replace(_upper(top, y=0.02 * math.cos(phase), twist=sway * math.sin(phase)), legs=(leg(-1), leg(1)))


def _crawl(phase: float) -> Pose:
    """Each elbow pulls as the opposite knee pushes, with the weapon across his forearms."""

    def arm(side: int) -> Limb:
        pull = side * math.sin(phase)
        shoulder = (0.18 + 0.04 * pull, side * 0.21, 0.2)
        return shoulder, (0.42 + 0.14 * pull, side * 0.36, 0.08), (0.66 + 0.1 * pull, side * 0.16, 0.14)

    def leg(side: int) -> Limb:
        bent = (1 - side * math.sin(phase)) / 2
        knee = (-0.7 + 0.28 * bent, side * (0.13 + 0.3 * bent), 0.1)
        return (
            (-0.34, side * 0.1 + 0.03 * math.sin(phase), 0.12),
            knee,
            (-1.04 + 0.3 * bent, side * (0.16 + 0.14 * bent), 0.1),
        )

    aim = cmath.rect(1, -math.pi / 2 - 0.35 * math.sin(phase))
    butt = 0.66 - aim * 0.42
    return Pose(
        (0.38, 0.025 * math.cos(phase), 0.3),
        PRONE.pack,
        (arm(-1), arm(1)),
        (leg(-1), leg(1)),
        (butt.real, butt.imag, 0.16),
        aim,
    )


def _aiming(pose: Pose) -> list[Pose]:
    kicked = _upper(pose, -0.04)
    return [pose, replace(kicked, butt=moved(kicked.butt, -0.05))]


def _reloading(pose: Pose) -> list[Pose]:
    """The left hand goes from the weapon to his belt, and back."""
    lowered = replace(pose, butt=moved(pose.butt, 0.02, 0.12, -0.08), aim=cmath.rect(0.9, -0.5))
    hands = (
        ((0.22, -0.04), (0.38, 0.26)),
        ((0.12, -0.16), (0.32, -0.04)),
        ((-0.12, -0.2), (0.06, -0.12)),
        ((0.16, -0.14), (0.36, 0.08)),
    )
    return [_reach(lowered, 0, (*elbow, -0.1), (*hand, -0.04)) for elbow, hand in hands]


def _throwing() -> list[Pose]:
    slung = _reach(
        replace(KNEELING, butt=(-0.1, -0.36, 0.6), aim=cmath.rect(0.9, -0.2)),
        0,
        (0.1, -0.14, -0.14),
        (0.2, -0.18, -0.22),
    )
    swings = (
        (0.3, (-0.14, 0.18, 0), (-0.3, 0.16, 0.1)),
        (0.6, (-0.26, 0.1, 0.1), (-0.54, 0.04, 0.2)),
        (0.0, (0.06, 0.14, 0.25), (0.16, 0.1, 0.55)),
        (-0.45, (0.3, 0.02, 0.15), (0.6, -0.04, 0.25)),
    )
    return [_reach(_upper(slung, twist=twist), 1, elbow, hand) for twist, elbow, hand in swings]


def _aiding(phase: float) -> Pose:
    bent = replace(_upper(KNEELING, 0.1, z=-0.22), butt=(-0.4, -0.66, 0.03))
    wind = cmath.rect(0.08, phase)
    bent = _reach(bent, 0, (0.22, -0.06, -0.2), (0.46 - wind.real / 2, 0.12, -0.4))
    return _reach(bent, 1, (0.24, 0.08, -0.2), (0.52 + wind.real, -0.08 + wind.imag, -0.35))


def _lunge(reach: float) -> Pose:
    thrust = replace(STANDING, butt=moved(STANDING.butt, reach * 0.22, 0.04, -0.2))
    return _stride(_upper(thrust, reach * 0.16, z=-0.1, twist=-0.12 * reach), -math.pi / 2, 0.3 + 0.15 * reach, 0.8, 0)


def _surrendering(phase: float) -> Pose:
    wave = 0.03 * math.cos(phase)
    upright = replace(_upper(KNEELING, -0.12, z=0.1), butt=(0.62, 0.45, 0.03), aim=cmath.rect(1, -1.4))
    left, right = (((-0.1, side * 0.1, 0.5), (0.02, side * 0.17, 0.1), (-0.46, side * 0.15, 0.12)) for side in (-1, 1))
    upright = _reach(replace(upright, legs=(left, right)), 0, (0, -0.24, 0.12), (0.14, -0.36 - wave, 0.5))
    return _reach(upright, 1, (0.06, 0.24, 0.12), (0.22, 0.36 + wave, 0.5))


_STOOPED = _upper(replace(STANDING, aim=cmath.rect(1, -0.25)), 0.16, z=-0.38)
_CHARGING = _upper(replace(CARRYING, aim=cmath.rect(0.95, -0.7)), 0.16, z=-0.08)
POSES: dict[str, list[Pose]] = {
    "standing": _aiming(STANDING),
    "kneeling": _aiming(KNEELING),
    "prone": _aiming(PRONE),
    "walk": [_stride(CARRYING, phase, 0.44, 0.9, 0.07) for phase in _cycle(8)],
    "sneak": [_stride(_STOOPED, phase, 0.4, 0.62, 0.04) for phase in _cycle(8)],
    "run": [_stride(_CHARGING, phase, 0.68, 0.84, 0.2) for phase in _cycle(8)],
    "crawl": [_crawl(phase) for phase in _cycle(8)],
    "reload-standing": _reloading(STANDING),
    "reload-kneeling": _reloading(KNEELING),
    "reload-prone": _reloading(PRONE),
    "throw": _throwing(),
    "aid": [_aiding(phase) for phase in _cycle(4)],
    "melee": [_lunge(reach) for reach in (0, -0.6, 1.4, 0.7)],
    "cower": [COWERING, _upper(COWERING, -0.025, twist=0.04)],
    "surrender": [_surrendering(phase) for phase in _cycle(2)],
    "fall": [_between(STANDING, DOWN, share) for share in (0.15, 0.4, 0.7, 0.92)],
    "down": [DOWN, _reach(DOWN, 1, (0.1, 0.26, -0.04), (0.36, 0.22, 0.02))],
    "dead": [DEAD],
}
