"""Rolls. Each is a hash of what it is for, not the next draw of a stream, so one extra roll shifts no other."""

from functools import lru_cache
from math import sqrt
from zlib import crc32

STRIDES = (0xD1B54A32D192ED03, 0x8CB92BA72F3D8DD7, 0xA0761D6478BD642F, 0xE7037ED1A0B428DB)
_MASK = (1 << 64) - 1
_UNIT = 2.0**-53


def roll(seed: int, tick: int, man: int, purpose: str, target: int = 0, index: int = 0) -> float:
    """Uniform in [0, 1). `sim/kernels/rng.py` has the same sum, compiled."""
    value = key(seed, purpose) + tick * STRIDES[0] + man * STRIDES[1] + target * STRIDES[2] + index * STRIDES[3]
    return (_mix(value & _MASK) >> 11) * _UNIT


def die(sides: int, roll: float) -> int:
    return 1 + int(roll * sides)


def disc(across: float, along: float) -> tuple[float, float]:
    """Two rolls as a point in the unit disc, with no trigonometry, which differs between machines."""
    x, y = 2 * across - 1, 2 * along - 1
    return x * sqrt(1 - y * y / 2), y * sqrt(1 - x * x / 2)


@lru_cache(maxsize=4096)
def key(seed: int, purpose: str) -> int:
    return _mix(_mix(seed & _MASK) ^ crc32(purpose.encode()))


def _mix(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31
