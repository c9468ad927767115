"""A recorded battle. It plays from its frames alone, so it outlives the rules that it was fought under."""

import json
import threading
from bisect import bisect_left
from pathlib import Path

from defilade.records.archive import Archive
from defilade.records.frames import EYES, Scene
from defilade.records.recorder import Recording, reel_folder
from defilade.records.setups import read_setup
from defilade.rules.definition import Side
from defilade.sim.simulation import ground_of
from defilade.sim.views import View


class Replay:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        with archive.reading():
            self.setup, self.spans = read_setup(archive), Recording.read(archive).spans
            self.first_tick, self.last_tick = self.spans[0][0], self.spans[-1][1]
            self.ground = ground_of(self.setup)
        self._known = {side: self.setup.known_to(side) if side else self.setup for side in EYES}
        self._lock = threading.Lock()
        self._reel: int | None = None
        self._frames: list[bytes] = []
        self._scene, self._played = Scene(), 0

    @classmethod
    def open(cls, path: str | Path) -> "Replay":
        return cls(Archive(path, "replay"))

    def view(self, tick: int, side: Side | None) -> View:
        """As the battle stood after that tick, or at the nearer end. Numbers are rounded to three decimal places."""
        tick = max(self.first_tick, min(tick, self.last_tick))
        reel = bisect_left(self.spans, tick, key=lambda span: span[1])
        wanted = tick - self.spans[reel][0] + 1
        with self._lock, self.archive.reading():
            loaded, self._reel = self._reel, None  # so that a damaged frame leaves no half-made scene behind
            if reel != loaded or wanted < self._played:
                self._frames, self._scene, self._played = self.frames(reel), Scene(), 0
            for index in range(self._played, wanted):
                self._scene.apply(json.loads(self._frames[index]))
            self._reel, self._played = reel, wanted
            return self._scene.view(side, tick, self._known[side], self.ground)

    def frames(self, reel: int) -> list[bytes]:
        """One line of JSON for each of its ticks."""
        return self.archive.unpack(f"{reel_folder(reel)}/frames.jsonl").splitlines()
