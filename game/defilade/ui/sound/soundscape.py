"""The audio device, and all that is played on it."""

import contextlib
import math
import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from defilade.rules.conditions import Light, Weather
from defilade.sim.interface.views import View
from defilade.ui.sound import bank, rotors
from defilade.ui.sound.ambience import ambience
from defilade.ui.sound.bank import Source
from defilade.ui.sound.cues import Cue, chime
from defilade.ui.sound.hearing import Hearing, Listener, news
from defilade.ui.sound.mixing import BLOCK, Limiter, mix
from defilade.ui.sound.waves import RATE, Wave

GAP = 0.11  # the least seconds between two mixes
VOICES_A_SECOND = 72
MOST_VOICES = 18  # in one mix
CHANNELS = 40  # the ambience, a cue, the mixes that are still dying away, and the rotors
ROTORS = (CHANNELS - 2, CHANNELS - 1)  # far and near
MOST_PREPARED = 48  # sources made before they are needed
FADE = 0.6  # seconds
DUCKED = 0.35  # of the ambience, during a pause
REST: dict[Cue, float] = {"order": 0.06, "refused": 0.4, "contact": 4.0, "casualty": 1.5}  # seconds between repeats

_Heard = tuple[View, Listener, float]  # and the speed


class Volumes(NamedTuple):
    """Each is 0 to 1. Cues count as effects."""

    master: float = 1.0
    effects: float = 1.0
    ambience: float = 1.0


class Soundscape:
    """One for the window. With no audio device, it does nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.volumes = Volumes()
        self.audible = _open_device()
        self._clock, self._random = clock, random.Random(0)
        self._worker = ThreadPoolExecutor(1, "sound")
        self._mixer = ThreadPoolExecutor(1, "mixer")  # a mix takes half a frame, and cannot wait behind synthesis
        self._mixing: Future[None] | None = None
        self._takes: dict[Source, Future[list[list[Wave]]]] = {}
        self._hearing: Hearing | None = None
        self._limiter = Limiter()
        self._waiting: list[_Heard] = []
        self._conditions: tuple[Light, Weather] | None = None
        self._next_loop: Future[pygame.mixer.Sound] | None = None
        self._loop_level = 0.0
        self._rotors: Future[list[pygame.mixer.Sound]] | None = None
        self._rotor_levels: Wave = np.zeros((2, 2))
        self._cued: dict[Cue, float] = {}
        self._mixed = self._updated = -math.inf

    def update(
        self, view: View, fresh: Sequence[View], listener: Listener, speed: float = 1.0, *, paused: bool = False
    ) -> None:
        """Call it every frame, with the view on screen and those that came on screen since the last call.

        In a pause the ambience sinks, and shots ring out rather than being cut off.
        """
        if not self.audible:
            return
        now, hearing = self._clock(), self._prepare(view)
        level = self._level(self.volumes.effects)
        for new in fresh:
            self._waiting += [(new, listener, speed)] if level else []
            if cue := news(new):
                self.cue(cue)
        if self._mixing and self._mixing.done():
            self._mixing = self._mixing.result()  # which raises whatever went wrong
        if self._waiting and not self._mixing and now >= self._mixed + GAP:
            most = int(min(MOST_VOICES, (now - self._mixed) * VOICES_A_SECOND))
            self._mixing = self._mixer.submit(self._play, self._waiting, hearing, most, level)
            self._waiting, self._mixed = [], now
        self._tend_ambience(min(now - self._updated, 0.1), paused)
        self._tend_rotors(rotors.levels(view, listener) * level * (not paused), min(now - self._updated, 0.1))
        self._updated = now

    def cue(self, cue: Cue) -> None:
        now = self._clock()
        if self.audible and now >= self._cued.get(cue, -math.inf) + REST[cue]:
            self._cued[cue] = now
            self._mixer.submit(_ring, cue, self._level(self.volumes.effects))

    def stop(self) -> None:
        """The battle has left the screen. The next `update` starts afresh."""
        self._waiting, self._hearing, self._conditions, self._next_loop = [], None, None, None
        self._rotor_levels = np.zeros((2, 2))
        if self.audible:
            pygame.mixer.fadeout(250)

    def close(self) -> None:
        self._mixer.shutdown(cancel_futures=True)
        self._worker.shutdown(cancel_futures=True)
        if self.audible:
            pygame.mixer.quit()
        self.audible = False

    def wait(self) -> None:
        """Until all that was asked for is made. The window never needs to: what is not ready is skipped."""
        for thread in (self._mixer, self._worker):
            thread.submit(int).result()

    def _level(self, volume: float) -> float:
        return min(1.0, max(0.0, self.volumes.master)) * min(1.0, max(0.0, volume))

    def _prepare(self, view: View) -> Hearing:
        content, scenario = view.setup.content, view.setup.scenario
        conditions = (scenario.light, scenario.weather) if content.rules.on.conditions else ("day", "clear")
        if conditions != self._conditions:
            self._conditions, self._next_loop = conditions, self._worker.submit(lambda: _sound(ambience(*conditions)))
        if self._hearing is None or self._hearing.content is not content:
            self._hearing = Hearing(content)
            # A recording is read again, since its mod may have been reloaded for a change to it.
            recorded = {bank.of_weapon(weapon) for weapon in content.weapons.values() if weapon.sound.file}
            sources = self._hearing.sources(view)[:MOST_PREPARED]
            self._takes = {it: self._takes[it] for it in sources if it in self._takes and it not in recorded}
            for source in sources:
                self._takes_of(source)
        return self._hearing

    def _takes_of(self, source: Source) -> Future[list[list[Wave]]]:
        takes = self._takes.get(source) or self._worker.submit(bank.takes, source)
        return self._takes.setdefault(source, takes)

    def _play(self, heard: list[_Heard], hearing: Hearing, most: int, level: float) -> None:
        """In the mixer's thread."""
        every = (voice for each in heard for voice in hearing.voices(*each))
        voices = [
            (voice, self._random.choice(takes.result())[bank.range_of(voice.metres)])
            for voice in sorted(every, key=lambda voice: -voice.rank)[:most]
            if (takes := self._takes_of(voice.source)).done()
        ]
        free = next((it for it in map(pygame.mixer.Channel, range(2, ROTORS[0])) if not it.get_busy()), None)
        if voices and free:
            taken = rotors.PEAK * float(self._rotor_levels.sum(axis=0).max())
            ears = self._limiter.fit(mix(voices), self._clock(), taken)
            free.play(_sound(ears.T * np.float32(level)))

    def _tend_ambience(self, seconds: float, paused: bool) -> None:
        channel = pygame.mixer.Channel(0)
        goal = 0 if self._next_loop else self._level(self.volumes.ambience) * (DUCKED if paused else 1)
        self._loop_level += max(-seconds / FADE, min(seconds / FADE, goal - self._loop_level))
        if self._next_loop and self._next_loop.done() and (self._loop_level < 0.01 or not channel.get_busy()):
            channel.play(self._next_loop.result(), loops=-1)
            self._next_loop, self._loop_level = None, 0.0
        channel.set_volume(self._loop_level)

    def _tend_rotors(self, goals: Wave, seconds: float) -> None:
        """The two loops start together, so that their slaps coincide."""
        if not (goals.any() or self._rotor_levels.any()):
            return
        self._rotors = self._rotors or self._worker.submit(_rotor_loops)
        if not self._rotors.done():
            return
        self._rotor_levels = self._rotor_levels + (goals - self._rotor_levels).clip(-seconds / FADE, seconds / FADE)
        for number, loop, ears in zip(ROTORS, self._rotors.result(), self._rotor_levels.tolist(), strict=True):
            channel = pygame.mixer.Channel(number)
            if not self._rotor_levels.any():
                channel.stop()
            elif not channel.get_busy():
                channel.play(loop, loops=-1)
            channel.set_volume(*ears)


def _rotor_loops() -> "list[pygame.mixer.Sound]":
    return [_sound(np.stack([rotors.loop(near=near)] * 2, axis=1)) for near in (False, True)]


def _open_device() -> bool:
    try:
        pygame.mixer.quit()  # it may be open in another format
        with _hushed():
            pygame.mixer.init(RATE, -16, 2, BLOCK, allowedchanges=0)
        pygame.mixer.set_num_channels(CHANNELS)
    except (pygame.error, NotImplementedError):  # the latter if pygame was built without a mixer
        return False
    return True


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a page of errors straight to the terminal."""
    with contextlib.ExitStack() as restoring:
        with contextlib.suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # there may be no terminal
            kept = os.dup(2)
            restoring.callback(os.close, kept)
            restoring.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def _ring(cue: Cue, level: float) -> None:
    wave = chime(cue) * level
    pygame.mixer.Channel(1).play(_sound(np.stack([wave, wave], axis=1)))


def _sound(frames: Wave) -> "pygame.mixer.Sound":
    samples = np.empty(frames.shape, np.int16)
    for ear in (0, 1):
        samples[:, ear] = frames[:, ear] * 32767
    return pygame.mixer.Sound(buffer=samples.data)
