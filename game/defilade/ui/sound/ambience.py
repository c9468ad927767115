"""The jungle, as a stereo loop. Every layer is periodic in the loop's length, so there is no seam."""

import numpy as np
from numpy.random import Generator

from defilade.rules.conditions import Light, Weather
from defilade.ui.sound.waves import RATE, Wave, band, levelled, noise, tone

SAMPLES = 5 << 17  # about 20 s
PEAK = 0.09
# Cicadas, crickets, bird calls and frog calls.
_LIFE: dict[Light, tuple[float, float, int, int]] = {
    "day": (1.0, 0.0, 13, 0),
    "dusk": (0.6, 0.6, 5, 12),
    "night": (0.0, 1.0, 0, 30),
}
_LIVELY: dict[Weather, float] = {"clear": 1.0, "fog": 0.45, "rain": 0.25}
_DRIPS: dict[Weather, int] = {"clear": 0, "fog": 30, "rain": 420}


def ambience(light: Light, weather: Weather) -> Wave:
    rng, time = np.random.default_rng(68), np.arange(SAMPLES) / RATE
    (cicadas, crickets, birds, frogs), lively = _LIFE[light], _LIVELY[weather]

    def swell(cycles: int) -> Wave:
        turn = np.arange(SAMPLES, dtype=np.float32) * np.float32(2 * np.pi * cycles / SAMPLES)
        return np.asarray(0.5 + 0.5 * np.sin(turn + np.float32(rng.uniform(0, 7))))

    def wide(low: float, high: float) -> Wave:
        wave = noise(rng, time, low, high).astype(np.float32)
        return np.stack([wave, np.roll(wave, SAMPLES // 3)])

    loop = wide(70, 520) * (0.12 + 0.12 * swell(2) + 0.08 * swell(5))  # wind
    if cicadas:  # a narrow band of noise about 4.7 kHz, which rasps and comes in waves
        loop += (
            wide(30, 350)
            * (swell(96_000) * 3 - 1.5)
            * [swell(n) ** 2 * (0.4 + swell(n * 170 + 600)) for n in (2, 3)]
            * cicadas
            * lively
            / 5
        )
    if crickets:
        trills = [swell(pitch) * 2 - 1 for pitch in (82_000, 93_000)]
        chirps = [swell(n) ** 6 * swell(n * 14) ** 2 * (0.4 + swell(n // 20)) for n in (47, 61)]
        loop += np.multiply(trills, chirps) * crickets * lively * 0.55
    if weather == "rain":
        loop += wide(600, 5500) * (0.7 + 0.2 * swell(3))
    for call, count in ((_bird, round(birds * lively)), (_frog, frogs), (_drip, _DRIPS[weather])):
        for _ in range(count):
            wave, right = call(rng) * rng.uniform(0.3, 1), rng.uniform(0.1, 0.9)
            loop[:, (rng.integers(SAMPLES) + np.arange(len(wave))) % SAMPLES] += np.outer([1 - right, right], wave)
    if weather == "fog":
        loop = np.stack([band(ear, 20, 3000) for ear in loop])
    return np.ascontiguousarray(levelled(loop, PEAK * (1 if weather == "rain" else 0.5)).T)


def _bird(rng: Generator) -> Wave:
    along = np.linspace(0, 1, int(rng.uniform(0.07, 0.22) * RATE))
    hertz = rng.uniform(1100, 3000) * (1 + rng.uniform(-0.3, 0.4) * along + 0.05 * np.sin(along * rng.uniform(3, 20)))
    drift, rest = rng.uniform(0.95, 1.03), np.zeros(int(rng.uniform(0.03, 0.14) * RATE))
    notes = [tone(hertz * drift**note) * np.sin(np.pi * along) ** 2 for note in range(rng.integers(2, 7))]
    return np.concatenate([part for note in notes for part in (note, rest)]) * 1.8


def _frog(rng: Generator) -> Wave:
    along = np.linspace(0, 1, int(rng.uniform(0.15, 0.35) * RATE))
    hertz = rng.uniform(320, 700) * (1 + 0.12 * along)
    rasp = np.sin(np.pi * along * rng.integers(5, 11)) ** 4
    return np.asarray((tone(hertz) + 0.6 * tone(hertz * 2) + 0.3 * tone(hertz * 3)) * rasp * np.sin(np.pi * along))


def _drip(rng: Generator) -> Wave:
    along = np.linspace(0, 1, RATE // 40)
    return np.asarray(tone(rng.uniform(900, 3200) * (1 + 0.4 * along)) * np.exp(-6 * along) * 2)
