"""Voices mixed into one stereo wave, which is held under whatever is still sounding."""

import math
from collections.abc import Sequence

import numpy as np

from defilade.ui.sound.hearing import Voice
from defilade.ui.sound.waves import RATE, Wave

CEILING = 0.76  # the rest of full scale is for the ambience and a cue
BLOCK = 1024  # samples: the device's buffer, and so the doubt about when a wave starts


def mix(voices: Sequence[tuple[Voice, Wave]]) -> Wave:
    """Left and right, in a whole number of blocks."""
    length = max(int(voice.delay * RATE) + len(wave) for voice, wave in voices)
    ears = np.zeros((2, -(-length // BLOCK) * BLOCK), np.float32)
    for voice, wave in voices:
        start, angle = int(voice.delay * RATE), (voice.pan + 1) * math.pi / 4
        for ear, share in zip(ears, (math.cos(angle), math.sin(angle)), strict=True):
            ear[start : start + len(wave)] += wave * np.float32(voice.gain * share)
    return ears


class Limiter:
    """SDL adds its channels and clips the sum. This keeps account of their peaks, so that it never has to."""

    def __init__(self) -> None:
        self._load: Wave = np.zeros(0)  # for each block to come
        self._block = 0

    def fit(self, ears: Wave, now: float, taken: float = 0) -> Wave:
        """`taken` is the part of the ceiling that something else is using."""
        block = int(now * RATE / BLOCK)
        peaks = np.abs(ears).reshape(2, -1, BLOCK).max(axis=(0, 2)) + 1e-6
        load = self._load[block - self._block :]
        load = np.pad(load, (0, max(0, len(peaks) - len(load))))
        # Taking only part of the room leaves some for the next wave.
        room = np.maximum(CEILING - taken - load[: len(peaks)], 1e-6) * 0.8
        gains = room * np.tanh(peaks / room) / peaks
        edges = np.minimum(np.r_[gains[0], gains], np.r_[gains, gains[-1]]).astype(np.float32)
        ramps = edges[:-1, None] + np.diff(edges)[:, None] * np.linspace(0, 1, BLOCK, dtype=np.float32)
        used = np.pad(peaks * np.maximum(edges[:-1], edges[1:]), 1)
        load[: len(peaks)] += np.maximum.reduce([used[:-2], used[1:-1], used[2:]])
        self._load, self._block = load, block
        return np.asarray(ears * ramps.ravel())
