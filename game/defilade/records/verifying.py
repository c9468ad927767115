"""Fights a replay's battle again from its commands: to compare every tick, or to see its rolls."""

import json
from dataclasses import dataclass

from defilade.errors import DefiladeError
from defilade.records.checkpoints import resume
from defilade.records.commands import obey
from defilade.records.frames import Frame, Views
from defilade.records.recorder import frame_line, look
from defilade.records.replay import Replay, strays
from defilade.sim.interface.journal import Journal

ROLLS_SHOWN = 20.0  # seconds


@dataclass(frozen=True, slots=True)
class Difference:
    tick: int
    what: str


def first_difference(replay: Replay) -> Difference | None:
    archive, simulation = replay.archive, None
    with archive.reading():
        for reel, (first, last) in enumerate(replay.spans):
            stage = replay.stage(reel)
            stored = resume(stage.setup, replay.checkpoint(reel), stage.ground)
            simulation = simulation or stored
            if stored.hash() != simulation.hash():
                return Difference(first, "the snapshot")
            if stored.setup.content != simulation.setup.content:
                return Difference(first, "the rules")
            commands, hashes, frames = replay.commands(reel), replay.hashes(reel), replay.frames(reel)
            before: Views | None = None
            for tick in range(first, last + 1):
                if tick > first:
                    simulation.step()
                if strays(simulation, hashes):
                    return Difference(tick, "the state of the battle")
                now = look(simulation)
                if _shown(frame_line(before, now), tick == first) != _shown(frames[tick - first], tick == first):
                    return Difference(tick, "what the replay shows")
                before = now
                for command in commands[tick]:
                    obey(simulation, command, archive.path)
        if simulation and simulation.hash() != archive.header["hash"]:
            return Difference(replay.last_tick, "the state of the battle")
    return None


def _shown(line: str | bytes, opening: bool) -> Frame:
    """A reel that begins at a loaded save opens without the events of that tick: the reel before it has them."""
    changes: Frame = json.loads(line)
    for part in changes.values() if opening else ():
        part.pop("events", None)
    return changes


def rolls_before(replay: Replay, tick: int) -> Journal:
    """Refused if the battle does not come out as it was recorded: those would be the rolls of another."""
    tick, archive = replay.within(tick), replay.archive
    start = replay.reel_at(tick - replay.setup.content.rules.ticks(ROLLS_SHOWN))
    with archive.reading():
        stage = replay.stage(start)
        simulation = resume(stage.setup, replay.checkpoint(start), stage.ground)
        journal = simulation.keep_journal()
        for reel in range(start, replay.reel_at(tick) + 1):
            (first, last), commands, hashes = replay.spans[reel], replay.commands(reel), replay.hashes(reel)
            checked = max(hashed for hashed in hashes if hashed <= tick)
            for now in range(first, min(last, tick) + 1):
                if now > first:
                    simulation.step()
                if now == checked > first and strays(simulation, hashes):
                    raise DefiladeError(
                        f"{archive.path}: its rolls cannot be shown, since this release fights the battle differently. "
                        f"Open it with the release that recorded it, {archive.header.get('release')}."
                    )
                for command in commands[now]:
                    obey(simulation, command, archive.path)
    return journal
