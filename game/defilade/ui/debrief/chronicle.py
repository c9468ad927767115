"""A finished battle as the debrief tells it: where each man went, who fired at what, and what befell whom."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from defilade.records.frames import EYES
from defilade.records.json_codec import typed, typed_events
from defilade.records.replay import Replay
from defilade.records.timeline import Mark
from defilade.rules.definition import SIDES, Point, Side
from defilade.sim.interface.events import Event, Exploded, Fired, Wounded
from defilade.sim.interface.views import Thing, View
from defilade.ui.draw import words
from defilade.ui.hosting.ledger import Ledger

STRIDE = 2.5  # metres between the points of a track
ROUTINE = ("heard", "refused", "pinned", "tracks", "contact")  # a man's story has only the first of each of these
_FATES = {"down": " He is down.", "dead": " He is killed."}


class Line(NamedTuple):
    tick: int
    text: str
    grave: bool = False


class AirTrack(NamedTuple):
    side: Side
    places: list[tuple[int, Point]]  # by tick
    stops: dict[str, tuple[int, Point]]  # where it was first on the "ground", and a "wreck"


class Chronicle:
    def __init__(self, last: View, ledger: Ledger) -> None:
        """With no replay to read, it knows where the men ended, and their wounds."""
        self.last, self.ledger = last, ledger
        self.marks: tuple[Mark, ...] = ()
        self.tracks: dict[int, list[tuple[int, Point]]] = defaultdict(list)
        self.flights: dict[int, AirTrack] = {}
        self.shots: list[Fired] = []
        self.blasts: list[Exploded] = []
        self.stories: dict[int, list[Line]] = defaultdict(list)
        self.volume: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}  # rounds, by tick
        self._men = {man.id: man for man in last.soldiers}
        self._told: set[tuple[int, str]] = set()
        self._enter(sorted((wound for wounds in ledger.wounds.values() for wound in wounds), key=lambda w: w.tick))

    @classmethod
    def read(cls, path: Path, last: View) -> "Chronicle":
        """Straight from the frames: a view of every tick would take many times as long."""
        replay = Replay.open(path)
        chronicle = cls(last, Ledger(replay.first_tick))
        away = [mark for mark in replay.marks if mark.text.endswith(" is safely away")]
        later = set(away) - set({mark.side: mark for mark in reversed(away)}.values())  # a side's first will do
        chronicle.marks = tuple(mark for mark in replay.marks if mark not in later)
        places: dict[int, Point] = {}
        with replay.archive.reading():
            for reel, (first, _) in enumerate(replay.spans):
                for tick, line in enumerate(replay.frames(reel), first):
                    frame = json.loads(line)
                    for key, changes in frame.get("soldiers", {}).items():
                        if changes and ("x" in changes or "y" in changes):
                            x, y = places.get(int(key), (0.0, 0.0))
                            places[int(key)] = changes.get("x", x), changes.get("y", y)
                            chronicle._walk(int(key), tick, places[int(key)])
                    chronicle._fly(tick, frame.get(EYES[None], {}).get("things", ()))
                    # A reel's first frame repeats the last of the reel before.
                    if tick > first and (events := typed_events(frame.get(EYES[None], {}).get("events", []))):
                        chronicle.ledger.enter(events)
                        chronicle._enter(events)
        return chronicle

    def place(self, man: int, tick: int) -> Point:
        if tick >= self.last.tick or not self.tracks[man]:
            return self._men[man].x, self._men[man].y
        return next((at for when, at in reversed(self.tracks[man]) if when <= tick), self.tracks[man][0][1])

    def cause(self, wound: Wounded) -> str:
        """Such as `Minh's AK-47`."""
        content = self.last.setup.content
        arm = content.weapons.get(wound.cause) or content.explosives.get(wound.cause) or content.blades.get(wound.cause)
        if not arm and wound.cause in content.aircraft:
            return f"the damage to his {content.aircraft[wound.cause].name}"
        name = arm.name if arm else wound.cause
        name = name if wound.cause in content.weapons else name.lower()
        if wound.by == wound.man:
            return f"his own {name}"
        return f"{self._men[wound.by].profile.name}'s {name}" if wound.by in self._men else f"a {name}"

    def _walk(self, man: int, tick: int, at: Point) -> None:
        track = self.tracks[man]
        if not track or abs(complex(*at) - complex(*track[-1][1])) >= STRIDE:
            track.append((tick, at))

    def _fly(self, tick: int, things: Iterable[Any]) -> None:
        for data in things:
            if "helicopter" in (data.values() if isinstance(data, dict) else data):
                thing: Thing = typed(Thing, data)
                if thing.side and thing.state != "heard":
                    track = self.flights.setdefault(thing.id, AirTrack(thing.side, [], {}))
                    if not track.places or track.places[-1][1] != (thing.x, thing.y):
                        track.places.append((tick, (thing.x, thing.y)))
                    if thing.state in ("ground", "wreck"):
                        track.stops.setdefault(thing.state, (tick, (thing.x, thing.y)))

    def _enter(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Fired):
                self.shots.append(event)
                self.volume[event.side][event.tick] += 1
                if event.shooter in self._men and self._is_first(event.shooter, "fired"):
                    name = self._men[event.target].profile.name if event.target in self._men else "a helicopter"
                    at = "" if event.target is None else f" at {name}"
                    self.stories[event.shooter].append(Line(event.tick, f"Opens fire{at}."))
            elif isinstance(event, Exploded):
                self.blasts.append(event)
            elif isinstance(event, Wounded):
                self._wound(event)
            elif event.news == "call":
                continue
            elif event.man in self._men and (event.news not in ROUTINE or self._is_first(event.man, event.news)):
                text = event.text.removeprefix(f"{self._men[event.man].profile.name} ")
                grave = event.news in ("died", "broken", "fled")
                self.stories[event.man].append(Line(event.tick, words.sentence(text), grave))

    def _wound(self, wound: Wounded) -> None:
        part = words.plain(wound.part)
        how = {"stray": ", a stray round", "through cover": ", through his cover"}.get(wound.how, "")
        text = f"Hit in the {part} by {self.cause(wound)}{how}.{_FATES.get(wound.status, '')}"
        self.stories[wound.man].append(Line(wound.tick, text, True))
        if wound.by is not None and wound.by != wound.man and wound.by in self._men and wound.man in self._men:
            victim = self._men[wound.man]
            friend = ", one of his own side," * (victim.side == self._men[wound.by].side)
            self.stories[wound.by].append(Line(wound.tick, f"Hits {victim.profile.name}{friend} in the {part}."))

    def _is_first(self, man: int, what: str) -> bool:
        first = (man, what) not in self._told
        self._told.add((man, what))
        return first
