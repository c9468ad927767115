"""Records a battle as it goes, in reels. A reel stands alone: a checkpoint, the commands after it, and its frames."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from defilade.content.catalogue import Content
from defilade.records import timeline
from defilade.records.archive import Archive, Members, pack, pack_json
from defilade.records.checkpoints import Checkpoint, pack_checkpoint
from defilade.records.commands import Command
from defilade.records.frames import EYES, PLACES, Views, frame
from defilade.records.json_codec import plain
from defilade.records.setups import pack_content
from defilade.sim.interface.edits import Edit
from defilade.sim.simulation import Simulation

REEL = 240  # ticks: the most that a seek reads through, or that taking command simulates again
HASH_DIGITS = 12
_HASHED = 4  # ticks between hashes, which cost as much as a tick does. Verifying compares the frames in between
_HASHED_MEN = 200  # a hash costs the square of the men, so each 200 of them put as many ticks again between hashes


def reel_folder(index: int) -> str:
    return f"reels/{index:04}"


def look(simulation: Simulation) -> Views:
    return {side: simulation.view(side) for side in EYES}


def frame_line(before: Views | None, now: Views) -> str:
    return json.dumps(frame(before, now), separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Recording:
    """`spans` has each reel's first and last tick. A reel begins on the tick that the one before it ends on."""

    spans: list[tuple[int, int]] = field(default_factory=list)
    members: Members = field(default_factory=dict)

    @classmethod
    def read(cls, archive: Archive) -> "Recording":
        spans = [(int(first), int(last)) for first, last in archive.header["reels"]]
        ticks = [tick for span in spans for tick in span]
        if ticks != sorted(ticks) or ticks[1:-1:2] != ticks[2::2]:
            raise ValueError("the reels do not follow one another")
        return cls(spans, {name: member for name, member in archive.members.items() if name.startswith("reels/")})

    def before(self, reel: int) -> "Recording":
        kept = {name: member for name, member in self.members.items() if int(name.split("/")[1]) < reel}
        return Recording(self.spans[:reel], kept)


class Recorder:
    def __init__(self, simulation: Simulation, checkpoint: Checkpoint, earlier: Recording) -> None:
        self._simulation, self._earlier = simulation, earlier
        self._begin(checkpoint)

    def _begin(self, checkpoint: Checkpoint) -> None:
        self._first, self._views = self._simulation.tick, look(self._simulation)
        self._stride = _HASHED * (1 + len(self._views[None].soldiers) // _HASHED_MEN)
        self._opening = pack_checkpoint(checkpoint, reel_folder(len(self._earlier.spans)))
        self._commands: list[Command] = []
        self._marks: list[timeline.Mark] = []
        self._hashes = {self._first: self._simulation.hash()[:HASH_DIGITS]}
        self._frames = [frame_line(None, self._views)]

    def command(self, command: Command) -> None:
        self._commands.append(command)

    def edited(self, edit: Edit) -> None:
        self._marks.append(timeline.of_edit(edit, self._simulation.view(None)))

    def cut(self, checkpoint: Checkpoint, fought_under: Content | None = None) -> None:
        """Begin a new reel here. One that ends in a change of the rules keeps those that it was fought under."""
        if fought_under:
            self._opening[f"{reel_folder(len(self._earlier.spans))}/content.json"] = pack_content(fought_under)
        self._earlier = self.recording()
        self._begin(checkpoint)

    def ticked(self, checkpoint: Callable[[], Checkpoint]) -> None:
        simulation = self._simulation
        before, self._views = self._views, look(simulation)
        self._frames.append(frame_line(before, self._views))
        self._marks += timeline.of_tick(before[None], self._views[None])
        if simulation.tick % self._stride == 0 or simulation.result:
            self._hashes[simulation.tick] = simulation.hash()[:HASH_DIGITS]
        if len(self._frames) > REEL:
            self.cut(checkpoint())

    def recording(self) -> Recording:
        """Everything so far. The recorder goes on as if it had not been asked."""
        folder = reel_folder(len(self._earlier.spans))
        reel = {
            f"{folder}/commands.json": pack_json(self._commands),
            f"{folder}/hashes.json": pack_json(self._hashes),
            f"{folder}/marks.json": pack_json(plain(list(timeline.thinned(self._marks)), PLACES)),
            f"{folder}/frames.jsonl": pack("\n".join(self._frames).encode()),
        }
        spans = [*self._earlier.spans, (self._first, self._simulation.tick)]
        return Recording(spans, self._earlier.members | self._opening | reel)
