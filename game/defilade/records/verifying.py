"""Fights a replay's battle again from its commands, and compares every tick."""

import json
from dataclasses import dataclass
from typing import Any

from defilade.errors import DefiladeError
from defilade.records.checkpoints import read_checkpoint, resume
from defilade.records.frames import Frame, Views
from defilade.records.recorder import HASH_DIGITS, frame_line, look, reel_folder
from defilade.records.replay import Replay
from defilade.sim.orders import order_from
from defilade.sim.simulation import Simulation


@dataclass(frozen=True, slots=True)
class Difference:
    tick: int
    what: str


def first_difference(replay: Replay) -> Difference | None:
    archive, simulation = replay.archive, None
    with archive.reading():
        for reel, (first, last) in enumerate(replay.spans):
            folder = reel_folder(reel)
            stored = resume(replay.setup, read_checkpoint(archive, folder), replay.ground)
            simulation = simulation or stored
            if stored.hash() != simulation.hash():
                return Difference(first, "the snapshot")
            commands: dict[int, list[dict[str, Any]]] = {}
            for command in archive.json(f"{folder}/commands.json"):
                commands.setdefault(command["tick"], []).append(command)
            hashes, frames = archive.json(f"{folder}/hashes.json"), replay.frames(reel)
            before: Views | None = None
            for tick in range(first, last + 1):
                if tick > first:
                    simulation.step()
                if str(tick) in hashes and hashes[str(tick)] != simulation.hash()[:HASH_DIGITS]:
                    return Difference(tick, "the state of the battle")
                now = look(simulation)
                if _shown(frame_line(before, now), tick == first) != _shown(frames[tick - first], tick == first):
                    return Difference(tick, "what the replay shows")
                before = now
                for command in commands.get(tick, ()):
                    _obey(replay, simulation, command)
        if simulation and simulation.hash() != archive.header["hash"]:
            return Difference(replay.last_tick, "the state of the battle")
    return None


def _shown(line: str | bytes, opening: bool) -> Frame:
    """A reel that begins at a loaded save opens without the events of that tick: the reel before it has them."""
    changes: Frame = json.loads(line)
    for part in changes.values() if opening else ():
        part.pop("events", None)
    return changes


def _obey(replay: Replay, simulation: Simulation, command: dict[str, Any]) -> None:
    if command["kind"] != "order":
        raise DefiladeError(
            f"{replay.archive.path}: tick {command['tick']} has a command that this release does not know. "
            "Update the game to verify it."
        )
    try:
        simulation.order(command["side"], order_from(command["order"]))
    except DefiladeError as error:
        raise DefiladeError(f"{replay.archive.path}: tick {command['tick']} is damaged. {error}") from None
