"""The slap of a rotor, as loops, and how loud the helicopters are from where the player listens."""

import math

import numpy as np

from defilade.sim.interface.views import View
from defilade.ui.sound.hearing import HEIGHT, Listener
from defilade.ui.sound.waves import RATE, Wave, band, levelled, noise, strike

SAMPLES = 1 << 16  # about 2 s
SLAPS = 22  # in a loop: 10.7 a second, as two blades make at 324 turns a minute
PEAK = 0.3  # of both loops together
CARRIES = 70.0  # metres at which it has half its level
UNSEEN = 160.0  # metres, at the least, of one that is only heard


def loop(*, near: bool) -> Wave:
    """From afar only the thud arrives. Close by there is the crack of each blade, the tail rotor and the turbine."""
    rng, time = np.random.default_rng(1962), np.arange(SAMPLES) / RATE
    turns = np.arange(SAMPLES) / SAMPLES
    since = turns * SLAPS % 1 * SAMPLES / SLAPS / RATE
    blade = np.where((turns * SLAPS).astype(int) % 2, 0.82, 1) * (1 + 0.12 * np.sin(turns * math.tau))
    wave = np.sin(since * math.tau * 68) * strike(since, 0.022, 0.002) * 2.2
    wave += noise(rng, time, 110, 520) * strike(since, 0.014, 0.001)
    wave = wave * blade + noise(rng, time, 30, 160) * 0.12
    if near:
        wave += noise(rng, time, 500, 2600) * (strike(since, 0.006) * 0.8 * blade + 0.05)
        wave += (turns * 113 % 1 - 0.5) * 0.2 + np.sin(turns * math.tau * 6400) * 0.016
    return levelled(band(wave, 28, 6000 if near else 380), PEAK)


def levels(view: View, listener: Listener) -> Wave:
    """[far or near, left or right]. An ear's levels add up to 1 at the most."""
    found = np.zeros((2, 2))
    for thing in view.things:
        if thing.kind == "helicopter" and thing.state != "wreck":
            east, south = thing.x - listener.centre[0], thing.y - listener.centre[1]
            metres = max(math.hypot(east, south, listener.width * HEIGHT), UNSEEN * (thing.state == "heard"))
            near, angle = max(0.0, 1 - metres / UNSEEN), (0.8 * math.tanh(east / max(listener.width, 60)) + 1) / 4
            ears = math.cos(angle * math.pi), math.sin(angle * math.pi)
            found += np.outer((1 - near, near), ears) * 1.6 / (1 + metres / CARRIES)
    return np.asarray(found / max(1.0, found.sum(axis=0).max()))
