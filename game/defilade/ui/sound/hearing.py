"""A view's events turned into voices: what sounds, when, how loud and from where."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from defilade.content.catalogue import Content
from defilade.rules.definition import SIDES, Point
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from defilade.sim.interface.views import View
from defilade.ui.sound import bank, reports
from defilade.ui.sound.bank import Source
from defilade.ui.sound.cues import Cue

NEAR = 30.0  # metres at which a sound has half its level
HEIGHT = 0.2  # the ear hangs this share of the view's width above the ground
UNSEEN = 90.0  # an unseen firer's true place is not known, so he sounds at least this many metres off
CLOSE_SHAVE = 3.0  # metres
MOST_CRACKS = 3  # a tick
WHISTLE = 1.25  # seconds
INCOMING = Source(reports.incoming, (WHISTLE,))
ROCKET, CRASH = Source(reports.rocket), Source(reports.shell, (1.8,))


class Listener(NamedTuple):
    centre: Point
    width: float  # metres across the view


class Voice(NamedTuple):
    source: Source
    delay: float  # seconds
    gain: float
    pan: float  # −1 is left
    metres: float
    rank: float  # when there are too many, the highest are kept


class Hearing:
    def __init__(self, content: Content) -> None:
        self.content = content
        bombs = {faction.mortar for faction in content.factions.values()}
        bombs |= {content.ammunition[it.ammunition].explosive for it in content.weapons.values() if it.indirect}
        self.weapons = {name: bank.of_weapon(weapon) for name, weapon in content.weapons.items()}
        self.explosives = {name: bank.of_explosive(it, falls=name in bombs) for name, it in content.explosives.items()}
        self._random = random.Random(0)
        self._rockets = {machine.rocket for machine in content.aircraft.values()}
        self._aloft: dict[int, str] = {}  # the states of the helicopters and missiles of the last tick
        self._ranging: list[int] = []  # the ticks at which the side's own ranging rounds begin to be heard

    def sources(self, view: View) -> list[Source]:
        """All that may sound, the likeliest first."""
        carried = [self.weapons[man.weapon] for man in view.soldiers if man.weapon in self.weapons]
        air = (ROCKET, CRASH) if self.content.rules.on.aircraft else ()
        every = (*carried, bank.NEAR_MISS, *self.explosives.values(), INCOMING, *air, *self.weapons.values())
        return [source for source in dict.fromkeys(every) if source]

    def voices(self, view: View, listener: Listener, speed: float) -> list[Voice]:
        shots = [event for event in view.events if isinstance(event, Fired)]
        voices = [*self._gunfire(shots, view, listener, speed), *self._mortars(view, listener, speed)]
        for event in view.events:
            if isinstance(event, Exploded) and (source := self.explosives[event.explosive]):
                voices.append(placed(source, event.at, listener, self._random.uniform(0, 0.03), priority=4))
        return [*voices, *self._aircraft(view, listener)]

    def _aircraft(self, view: View, listener: Listener) -> Iterator[Voice]:
        """Each rocket as it is fired, and each crash."""
        before = self._aloft
        self._aloft = {it.id: it.state for it in view.things if it.kind in ("helicopter", "missile")}
        for thing in view.things if self._aloft else ():
            if thing.kind == "missile" and thing.explosive in self._rockets and thing.id not in before:
                yield placed(ROCKET, (thing.x, thing.y), listener, 0, priority=3)
            elif thing.state == "wreck" != before.get(thing.id, "wreck"):
                yield placed(CRASH, (thing.x, thing.y), listener, 0, priority=4)

    def _gunfire(self, shots: list[Fired], view: View, listener: Listener, speed: float) -> Iterator[Voice]:
        tick = self.content.rules.time.tick / min(speed, 2)  # any quicker, and a burst is a buzz
        rounds = Counter((shot.shooter, shot.weapon) for shot in shots)
        so_far: Counter[tuple[int | None, str]] = Counter()
        heard = []
        for shot in shots:
            weapon, firer = self.content.weapons[shot.weapon], (shot.shooter, shot.weapon)
            burst, index = divmod(so_far[firer], weapon.rate)
            so_far[firer] += 1
            # A man keeps his own beat from tick to tick, so that a long burst is even and two men are not in step.
            beat = ((shot.shooter or 0) + burst) * 0.618 % 1 if rounds[firer] > 1 else self._random.random()
            delay = (index + beat * 0.9) * tick / weapon.rate + self._random.uniform(0, 0.004)
            level, least = weapon.sound.volume * self._random.uniform(0.85, 1), UNSEEN * (shot.shooter is None)
            yield placed(self.weapons[shot.weapon], shot.start, listener, delay, level, least=least)
            if shot.side != view.side and not shot.hit and not self.content.ammunition[weapon.ammunition].explosive:
                heard.append((shot, delay))
        yield from self._cracks(heard, view, listener)

    def _cracks(self, shots: list[tuple[Fired, float]], view: View, listener: Listener) -> Iterator[Voice]:
        nearest = sorted(shots, key=lambda pair: math.dist(pair[0].end, listener.centre))[:MOST_CRACKS]
        for side in SIDES:
            theirs = [(shot, delay) for shot, delay in nearest if shot.side != side and shot.start != shot.end]
            if not theirs:
                continue
            men = np.array([complex(m.x, m.y) for m in view.soldiers if m.side == side and m.status == "fit"])
            for shot, delay in theirs if len(men) else ():
                start, path = complex(*shot.start), complex(*shot.end) - complex(*shot.start)
                passes = start + ((men - start) / path).real.clip(0, 1) * path
                closest = int(np.argmin(gaps := np.abs(passes - men)))
                if gaps[closest] < CLOSE_SHAVE:
                    at = float(passes[closest].real), float(passes[closest].imag)
                    voice = placed(bank.NEAR_MISS, at, listener, max(0.0, delay - 0.05))  # it outruns the report
                    yield voice._replace(metres=voice.metres / 3)

    def _mortars(self, view: View, listener: Listener, speed: float) -> Iterator[Voice]:
        """A side knows when its own ranging round is due, and nothing of the enemy's until it lands."""
        rules = self.content.rules
        for event in view.events:
            if isinstance(event, Reported) and event.news == "mortars" and event.man is not None:
                self._ranging.append(event.tick + rules.mortars.delay)
        due = view.tick + WHISTLE * speed / rules.time.tick
        targets = [thing for thing in view.things if thing.kind == "mortars"]
        if targets and any(view.tick < tick <= due for tick in self._ranging):
            yield placed(INCOMING, (targets[-1].x, targets[-1].y), listener, 0, priority=4)
        self._ranging = [tick for tick in self._ranging if tick > due]


def placed(
    source: Source, at: Point, listener: Listener, delay: float, level: float = 1, *,
    priority: float = 1, least: float = 0,
) -> Voice:  # fmt: skip
    east, south = at[0] - listener.centre[0], at[1] - listener.centre[1]
    metres = max(least, math.hypot(east, south, listener.width * HEIGHT))
    gain = level / (1 + (metres / NEAR) ** 0.8)  # gentler than real air, so that a far fight is still heard
    pan = 0.85 * math.tanh(east / max(listener.width * 0.45, 5))
    return Voice(source, delay, gain, pan, metres, gain * priority)


def news(view: View) -> Cue | None:
    """The gravest thing that happened to the side. A spectator has no side."""
    if any(isinstance(e, Wounded) and e.side == view.side and e.status in ("down", "dead") for e in view.events):
        return "casualty"
    told = {event.news for event in view.events if isinstance(event, Reported) and event.side == view.side}
    return "contact" if "contact" in told else "refused" if "refused" in told else None
