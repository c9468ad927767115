"""Draws in sequence from a seed, for what is made in one go, such as a map.

numpy promises that a seed always gives PCG64 the same bits, but not what `Generator` makes of them. These are the
draws that `default_rng` made in numpy 2.4, worked out from the bits.
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.random import PCG64  # noqa: TID251
from numpy.typing import NDArray

_UNIT = 2.0**-53
_HALF = 1 << 32


class Stream:
    def __init__(self, seed: int | Sequence[int]) -> None:
        self._bits = PCG64(seed)
        self._spare: NDArray[np.uint32] = np.empty(0, np.uint32)  # a whole number takes only half of 64 bits

    def share(self) -> float:
        """Uniform in [0, 1)."""
        return (self._bits.random_raw() >> 11) * _UNIT

    def shares(self, *shape: int) -> NDArray[np.float64]:
        return (self._bits.random_raw(shape) >> 11).astype(np.float64) * _UNIT

    def whole(self, low: int, high: int) -> int:
        return int(self.wholes(low, high))

    def wholes(self, low: int, high: int, *shape: int) -> NDArray[np.int64]:
        """Both ends included. By Lemire's method, which drops the draws that would favour some numbers."""
        span, count = int(high - low) + 1, prod(shape)
        if not 0 < span <= _HALF:
            raise ValueError(f"Cannot draw a whole number from {low} to {high}.")
        if span == 1:
            return np.full(shape, low, np.int64)
        kept = np.empty(0, np.uint64)
        while len(kept) < count:
            scaled = self._halves(count - len(kept)).astype(np.uint64) * span
            kept = np.concatenate([kept, scaled[scaled % _HALF >= _HALF % span] // _HALF])
        return (kept.astype(np.int64) + low).reshape(shape)

    def _halves(self, count: int) -> NDArray[np.uint32]:
        bits = self._bits.random_raw((count - len(self._spare) + 1) // 2)
        halves = np.concatenate([self._spare, bits.astype("<u8").view("<u4")])  # the low half first, on any machine
        self._spare = halves[count:]
        return halves[:count]
