"""The interface's own sounds. Each repeats something that the screen shows."""

from typing import Literal

import numpy as np

from defilade.ui.sound.waves import Wave, clock, finished, strike

Cue = Literal["order", "refused", "contact", "casualty"]
PEAK = 0.13

# The notes in hertz, the seconds between them, each one's decay, and the level.
_TUNES: dict[Cue, tuple[tuple[float, ...], float, float, float]] = {
    "order": ((880,), 0, 0.018, 0.6),
    "refused": ((233, 220), 0.1, 0.035, 0.9),
    "contact": ((659, 988), 0.09, 0.07, 1.0),
    "casualty": ((392, 311), 0.18, 0.16, 1.0),
}


def chime(cue: Cue) -> Wave:
    notes, gap, decay, level = _TUNES[cue]
    time = clock(gap * len(notes) + decay * 5)
    wave = np.zeros_like(time)
    for index, hertz in enumerate(notes):
        for partial in (1, 2, 3):
            envelope = strike(time, decay / partial, 0.003, index * gap)
            wave += np.sin(2 * np.pi * hertz * partial * time) * envelope / partial**2
    return finished(wave, PEAK * level)
