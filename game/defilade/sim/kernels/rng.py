"""Rolls, compiled: Python's own long multiplication costs four times as much."""

import numpy as np

from defilade.jit import UncheckedCall, inline_kernel
from defilade.rules import chance

_TICK, _MAN, _TARGET, _INDEX = map(np.uint64, chance.STRIDES)


@inline_kernel
def mixed(value: np.uint64) -> np.uint64:
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@inline_kernel
def uniform(value: np.uint64) -> float:
    return float(value >> np.uint64(11)) / 9007199254740992.0


@inline_kernel
def _roll(key: int, tick: int, man: int, target: int, index: int) -> float:
    value = np.uint64(key) + np.uint64(tick) * _TICK + np.uint64(man) * _MAN
    return uniform(mixed(value + np.uint64(target) * _TARGET + np.uint64(index) * _INDEX))


compiled_roll = UncheckedCall(_roll)


def signed_key(seed: int, purpose: str) -> int:
    """The `key` with which `_roll` gives what `chance.roll` does."""
    return (chance.key(seed, purpose) + 2**63) % 2**64 - 2**63
