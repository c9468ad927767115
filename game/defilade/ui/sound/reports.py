"""The sounds of a fight, close up: shots, near misses and whatever goes off."""

import io
from typing import NamedTuple

import numpy as np
import pygame
from numpy.random import Generator

from defilade.content.sound_files import read_recording
from defilade.errors import DefiladeError
from defilade.rules.gear import Family
from defilade.rules.sound import Report
from defilade.ui.sound.waves import RATE, Wave, band, clock, delayed, finished, noise, strike, tone

LONGEST = 3.0  # seconds of a recording that are played


class _Build(NamedTuple):
    crack: float  # level of the shock front
    bark: float  # hertz at the middle of the muzzle blast
    thump: float  # hertz
    weight: float  # level of the thump
    decay: float  # seconds, of the blast
    roll: float  # seconds, of the echo
    echo: float  # its level
    loudness: float


_BUILDS: dict[Family, _Build] = {
    "rifle": _Build(1.0, 950, 115, 0.9, 0.022, 0.27, 0.11, 0.85),
    "machine-gun": _Build(0.8, 600, 78, 1.4, 0.028, 0.30, 0.11, 0.95),
    "submachine-gun": _Build(0.55, 1250, 160, 0.7, 0.013, 0.16, 0.07, 0.6),
    "pistol": _Build(0.6, 1750, 215, 0.6, 0.010, 0.19, 0.07, 0.55),
    "shotgun": _Build(0.45, 480, 66, 1.3, 0.052, 0.33, 0.15, 1.0),
    "launcher": _Build(0.05, 300, 175, 3.2, 0.026, 0.12, 0.05, 0.55),
    "rocket": _Build(0.5, 380, 52, 1.3, 0.075, 0.40, 0.17, 1.0),
    "mortar": _Build(0.15, 240, 105, 3.0, 0.055, 0.30, 0.12, 0.9),
}


def shot(rng: Generator, family: Family, report: Report, action: str) -> Wave:
    build, pitch = _BUILDS[family], report.pitch * rng.uniform(0.96, 1.04)
    if report.file and (recording := _recording(report.file, pitch)) is not None:
        return finished(recording, build.loudness)
    time = clock(build.roll * 4.5)
    bark, decay = build.bark * pitch, build.decay / pitch**0.5
    crack = noise(rng, time, 2200 * pitch**0.5, 11_000) * strike(time, 0.0035, 0.00005) * 1.3
    blast = noise(rng, time, bark * 0.45, bark * 2) * strike(time, decay) * 0.75
    thump = tone(build.thump * pitch * (1 + 1.3 * np.exp(-time / 0.009))) * strike(time, decay, 0.0008)
    wave = np.tanh(crack * build.crack * report.crack + blast + thump * build.weight * report.body * 0.8)
    wave += _echo(rng, time, wave, bark, build.roll) * build.echo * report.tail
    if family == "rocket":  # the motor, going away
        wave += noise(rng, time, 900 * pitch, 4000 * pitch) * strike(time, 0.2, 0.05) * 0.3
    elif family == "mortar":  # the tube rings
        wave += tone(np.full(len(time), 410 * pitch)) * strike(time, 0.11, 0.004) * 0.12
    elif family != "launcher":
        for at in {"bolt": (0.42, 0.53, 0.74, 0.83), "pump": (0.36, 0.5)}.get(action, (0.038,)):
            wave += noise(rng, time, 2400, 3600) * strike(time, 0.007, at=at) * 0.06
    return finished(wave, build.loudness)


def near_miss(rng: Generator) -> Wave:
    """The N-shaped shock of a passing bullet, and the hiss of its wake."""
    time = clock(0.19)
    wave = noise(rng, time, 2500, 12_000) * strike(time, 0.004) * 0.5
    wave += tone(rng.uniform(2600, 3800) * np.exp(-time * 7)) * noise(rng, time, 1, 400) * strike(time, 0.04, 0.01) / 9
    width = int(rng.integers(9, 15))
    wave[5 : 5 + width] += np.linspace(1.5, -1.5, width)
    return finished(wave, 0.6)


def blast(rng: Generator, size: float) -> Wave:
    """A hand grenade's size is 1."""
    time = clock(2.2 * size**0.5)
    wave = noise(rng, time, 1200, 9000) * strike(time, 0.012) + noise(rng, time, 90, 900) * strike(time, 0.085 * size)
    wave = np.tanh(wave + 2 * tone(46 / size**0.5 * (1 + 2 * np.exp(-time / 0.03))) * strike(time, 0.15 * size, 0.001))
    wave += _echo(rng, time, wave, 260, 0.5 * size**0.5) * 0.22
    earth = band(rng.standard_normal(len(time)) * (rng.random(len(time)) < 0.004), 900, 5000)  # coming down again
    return finished(wave + earth * strike(time, 0.35, 0.3, 0.25) * 0.6, min(1.5, 1.25 * size**0.5))


def shell(rng: Generator, size: float) -> Wave:
    """A mortar bomb: the last instant of its fall, which is too short to part the blast from its flash."""
    return np.concatenate([_falling(rng, 0.12, 0.25), blast(rng, size)])


def incoming(rng: Generator, seconds: float) -> Wave:
    return _falling(rng, seconds, 0.3)


def smoke(rng: Generator) -> Wave:
    time = clock(2.2)
    hiss = noise(rng, time, 2200, 7000) * (1 + 0.25 * noise(rng, time, 1, 25)) * strike(time, 1.0, 0.12, 0.05)
    return finished(_pop(rng, time, 260) + hiss * 0.11, 0.35)


def flare(rng: Generator) -> Wave:
    time = clock(2.2)
    sputter = noise(rng, time, 900, 4200) * noise(rng, time, 8, 60) ** 2 * strike(time, 0.9, 0.08, 0.04)
    return finished(_pop(rng, time, 430) + sputter * 0.05, 0.4)


def _pop(rng: Generator, time: Wave, hertz: float) -> Wave:
    return (tone(hertz * (1 + np.exp(-time / 0.006))) + noise(rng, time, hertz, 3000) / 2) * strike(time, 0.018)


def _falling(rng: Generator, seconds: float, peak: float) -> Wave:
    time = clock(seconds)
    along = time / time[-1]
    whistle = tone(rng.uniform(1400, 1700) * (1 - 0.5 * along**2)) * (1 + 0.4 * noise(rng, time, 5, 90))
    return finished((whistle + noise(rng, time, 500, 2200) * along) * along**2, peak)


def _echo(rng: Generator, time: Wave, dry: Wave, hertz: float, roll: float) -> Wave:
    """Slaps from the nearest tree lines, over a roll that darkens as it dies."""
    slap = band(dry, 120, hertz * 1.5)
    slaps = sum(delayed(slap, at * rng.uniform(0.8, 1.2)) * level for at, level in ((0.11, 1.1), (0.27, 0.55)))
    bright = noise(rng, time, hertz * 0.5, hertz * 2.2) * strike(time, roll * 0.4, 0.012)
    dark = noise(rng, time, 60, hertz * 0.55) * strike(time, roll, 0.03) * (1 + 0.3 * noise(rng, time, 1, 12))
    return np.asarray(slaps + bright * 0.7 + dark * 0.8)


def _recording(path: str, pitch: float) -> Wave | None:
    """None if it is gone or damaged, as when a save outlives its mod."""
    try:
        wave = pygame.sndarray.array(pygame.mixer.Sound(file=io.BytesIO(read_recording(path)))).mean(axis=1)
    except (DefiladeError, OSError, pygame.error):
        return None
    if not wave.any():
        return None
    start = max(0, int(np.argmax(np.abs(wave) > np.abs(wave).max() / 50)) - 32)  # silence first would make it late
    wave = np.interp(np.arange(start, len(wave), pitch)[: int(LONGEST * RATE)], np.arange(len(wave)), wave)
    return np.pad(wave, (0, -len(wave) % 2048))


def rocket(rng: Generator) -> Wave:
    time = clock(0.7)
    hiss = noise(rng, time, 900, 5000) * strike(time, 0.12, 0.01)
    return finished(hiss + noise(rng, time, 120, 800) * strike(time, 0.22, 0.03), 0.6)
