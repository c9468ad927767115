"""A recorded battle. It plays from its frames alone, so it outlives the rules that it was fought under."""

import json
import threading
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from defilade.content.catalogue import Setup
from defilade.records import timeline
from defilade.records.archive import Archive, release
from defilade.records.checkpoints import Checkpoint, read_checkpoint
from defilade.records.commands import Command
from defilade.records.frames import Scene
from defilade.records.json_codec import typed
from defilade.records.recorder import HASH_DIGITS, Recording, reel_folder
from defilade.records.setups import read_content, read_setup
from defilade.records.timeline import Mark
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.views import View
from defilade.sim.simulation import Simulation, ground_of
from defilade.terrain.ground import Ground


class Stage:
    """The rules and the ground that some reels were fought on."""

    def __init__(self, setup: Setup, ground: Ground) -> None:
        self.setup, self.ground = setup, ground
        self.known: dict[Side | None, Setup] = {None: setup} | {side: setup.known_to(side) for side in SIDES}


class Replay:
    """`setup` and `ground` are those of its start. A view carries those of its own tick."""

    def __init__(self, archive: Archive, last: Stage | None = None) -> None:
        self.archive = archive
        with archive.reading():
            self.recording = Recording.read(archive)
            self.spans = self.recording.spans
            self.first_tick, self.last_tick = self.spans[0][0], self.spans[-1][1]
            if last is None:
                last = Stage(setup := read_setup(archive), ground_of(setup))
            # A reel that ends in a change of the rules holds those that it was fought under.
            self._changes = [reel for reel in range(len(self.spans)) if self._has(reel, "content.json")]
            self._stages = {len(self._changes): last}
            self.setup, self.ground = self.stage(0).setup, self.stage(0).ground
        self._lock = threading.Lock()
        self._reel: int | None = None
        self._frames: list[bytes] = []
        self._scene, self._played = Scene(), 0

    @classmethod
    def open(cls, path: str | Path) -> "Replay":
        return cls(Archive(path, "replay"))

    @property
    def is_native(self) -> bool:
        """This release recorded it, and so can fight it again."""
        return self.archive.header.get("release") == release()

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """In order of tick. No frame is read for them."""
        reels = [reel for reel in range(len(self.spans)) if self._has(reel, "marks.json")]
        with self.archive.reading():
            found = [mark for reel in reels for mark in self.archive.json(f"{reel_folder(reel)}/marks.json")]
            return tuple(timeline.thinned(typed(Mark, mark) for mark in found))

    def within(self, tick: int) -> int:
        return max(self.first_tick, min(tick, self.last_tick))

    def view(self, tick: int, side: Side | None) -> View:
        """As the battle stood after that tick, or at the nearer end, before any order or edit that followed it.

        Numbers are rounded to three decimal places.
        """
        tick = self.within(tick)
        reel = bisect_left(self.spans, tick, key=lambda span: span[1])
        wanted = tick - self.spans[reel][0] + 1
        with self._lock, self.archive.reading():
            loaded, self._reel = self._reel, None  # so that a damaged frame leaves no half-made scene behind
            if reel != loaded or wanted < self._played:
                self._frames, self._scene, self._played = self.frames(reel), Scene(), 0
            for index in range(self._played, wanted):
                self._scene.apply(json.loads(self._frames[index]))
            self._reel, self._played, stage = reel, wanted, self.stage(reel)
            return self._scene.view(side, tick, stage.known[side], stage.ground)

    def reel_at(self, tick: int) -> int:
        """The one with the latest checkpoint up to that tick."""
        return bisect_right(self.spans, self.within(tick), key=lambda span: span[0]) - 1

    def stage(self, reel: int) -> Stage:
        index = bisect_left(self._changes, reel)
        if index not in self._stages:
            last = self._stages[len(self._changes)]
            content = read_content(self.archive.unpack(f"{reel_folder(self._changes[index])}/content.json"))
            setup = replace(last.setup, content=content)
            same = content.terrain == last.setup.content.terrain
            self._stages[index] = Stage(setup, last.ground if same else ground_of(setup))
        return self._stages[index]

    def checkpoint(self, reel: int) -> Checkpoint:
        return read_checkpoint(self.archive, reel_folder(reel))

    def frames(self, reel: int) -> list[bytes]:
        """One line of JSON for each of its ticks."""
        return self.archive.unpack(f"{reel_folder(reel)}/frames.jsonl").splitlines()

    def commands(self, reel: int) -> defaultdict[int, list[Command]]:
        """By tick."""
        commands = defaultdict(list)
        for command in self.archive.json(f"{reel_folder(reel)}/commands.json"):
            commands[command["tick"]].append(command)
        return commands

    def hashes(self, reel: int) -> dict[int, str]:
        return {int(tick): digits for tick, digits in self.archive.json(f"{reel_folder(reel)}/hashes.json").items()}

    def _has(self, reel: int, member: str) -> bool:
        return f"{reel_folder(reel)}/{member}" in self.archive.members


def strays(simulation: Simulation, hashes: dict[int, str]) -> bool:
    """It is not in the state that was recorded for its tick."""
    return simulation.tick in hashes and hashes[simulation.tick] != simulation.hash()[:HASH_DIGITS]
