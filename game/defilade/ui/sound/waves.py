"""The few operations that every sound is built from."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

RATE = 32_000  # samples a second
Wave = NDArray[np.floating]


def clock(seconds: float) -> Wave:
    """The time of each sample. Its length is rounded up to one that transforms quickly."""
    return np.arange(-(-int(seconds * RATE) // 2048) * 2048) / RATE


def band(wave: Wave, low: float, high: float) -> Wave:
    """What lies between two frequencies. The wave is treated as a loop."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-3
    return np.fft.irfft(np.fft.rfft(wave) / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4)), len(wave))


def noise(rng: Generator, time: Wave, low: float, high: float) -> Wave:
    """Its RMS is 1, and it loops without a seam."""
    wave = band(rng.standard_normal(len(time)), low, high)
    return np.asarray(wave / wave.std())


def strike(time: Wave, decay: float, attack: float = 0.0003, at: float = 0.0) -> Wave:
    """An envelope that rises at `at` and dies away. All are seconds."""
    since = np.maximum(time - at, 0)
    return np.asarray(-np.expm1(-since / attack) * np.exp(-np.minimum(since / decay, 40)))


def tone(hertz: Wave) -> Wave:
    """A sine whose frequency is given for each sample."""
    return np.asarray(np.sin(np.cumsum(hertz) * (2 * np.pi / RATE)))


def delayed(wave: Wave, seconds: float) -> Wave:
    return np.concatenate([np.zeros(int(seconds * RATE)), wave])[: len(wave)]


def levelled(wave: Wave, peak: float = 1.0) -> Wave:
    return (wave * (peak / max(float(np.abs(wave).max()), 1e-9))).astype(np.float32)


def finished(wave: Wave, peak: float = 1.0) -> Wave:
    """Levelled, and faded at both ends so that it cannot click."""
    index = np.arange(len(wave))
    return levelled(wave * np.minimum(1, index / 4) * np.minimum(1, index[::-1] / (len(wave) * 0.25)), peak)
