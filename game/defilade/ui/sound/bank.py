"""Each sound in a few variants, and each variant as it is heard from a few distances."""

import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from defilade.rules.gear import Explosive, Weapon
from defilade.ui.sound import reports
from defilade.ui.sound.waves import RATE, Wave, band, strike

VARIANTS = 3
RANGES = ((35, 16_000), (80, 4500), (170, 2000), (np.inf, 850))  # up to so many metres, so many hertz get through


class Source(NamedTuple):
    """What makes a sound. Equal sources share their waves."""

    make: Callable[..., Wave]  # takes a generator, then the arguments
    arguments: tuple[Any, ...] = ()


NEAR_MISS = Source(reports.near_miss)


def of_weapon(weapon: Weapon) -> Source:
    return Source(reports.shot, (weapon.family, weapon.sound, weapon.action))


def of_explosive(explosive: Explosive, *, falls: bool) -> Source | None:
    if explosive.stakes:
        return None
    if explosive.smoke or explosive.light:
        return Source(reports.smoke if explosive.smoke else reports.flare)
    return Source(reports.shell if falls else reports.blast, (round(min(1.8, max(0.4, explosive.noise / 900)), 1),))


def range_of(metres: float) -> int:
    return next(index for index, (limit, _) in enumerate(RANGES) if metres <= limit)


def takes(source: Source) -> list[list[Wave]]:
    """By variant, then by range. A source always gives the same waves."""
    rng = np.random.default_rng(zlib.crc32(repr(source.arguments).encode()))
    waves = [source.make(rng, *source.arguments) for _ in range(VARIANTS)]
    return [[wave, *(_afar(wave, hertz) for _, hertz in RANGES[1:])] for wave in waves]


def _afar(wave: Wave, hertz: float) -> Wave:
    """Air and leaves take the treble, and more of what is left arrives as echo."""
    time = np.arange(len(wave)) / RATE
    softened = band(wave, 25, hertz) * (1 + 700 / hertz * strike(time, 1.5, 0.12))
    return (softened * np.minimum(1, np.minimum(time, time[::-1] / 8) * hertz / 2)).astype(np.float32)
