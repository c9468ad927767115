"""Writing saves and replays, and reading a save."""

from dataclasses import dataclass
from pathlib import Path

from defilade.records.archive import Archive, fits, pack_archive, write_archive
from defilade.records.checkpoints import Checkpoint, pack_checkpoint, read_checkpoint, resume
from defilade.records.json_codec import plain
from defilade.records.recorder import Recording
from defilade.records.replay import Replay, Stage
from defilade.records.setups import pack_setup, read_setup
from defilade.rules.definition import SIDES
from defilade.sim.simulation import Simulation

_NOW = "now"


@dataclass(frozen=True, slots=True)
class Save:
    simulation: Simulation
    checkpoint: Checkpoint
    recording: Recording  # the battle up to here, if it was being recorded


def pack_save(path: str | Path, save: Save) -> bytes:
    members = pack_setup(save.simulation.setup) | pack_checkpoint(save.checkpoint, _NOW)
    past = save.recording if fits(members | save.recording.members) else Recording()  # better than no save
    return pack_archive(path, "save", _header(save.simulation, past), members | past.members)


def write_replay(path: str | Path, simulation: Simulation, recording: Recording) -> None:
    write_archive(path, "replay", _header(simulation, recording), pack_setup(simulation.setup) | recording.members)


def unwritten_replay(simulation: Simulation, recording: Recording) -> Replay:
    archive = Archive.unwritten("replay", _header(simulation, recording), recording.members)
    return Replay(archive, Stage(simulation.setup, simulation.ground))


def read_save(path: str | Path, data: bytes | None = None) -> Save:
    archive = Archive(path, "save", data)
    with archive.reading():
        setup, checkpoint, recording = read_setup(archive), read_checkpoint(archive, _NOW), Recording.read(archive)
        simulation = resume(setup, checkpoint)
        if recording.spans and recording.spans[-1][1] != simulation.tick:
            raise ValueError("the recording ends on another tick")
    return Save(simulation, checkpoint, recording)


def _header(simulation: Simulation, recording: Recording) -> dict[str, object]:
    return {
        "scenario": simulation.setup.scenario.name,
        "seed": simulation.seed,
        "tick": simulation.tick,
        "soldiers": sum(simulation.tally(side).soldiers for side in SIDES),
        "result": plain(simulation.result),
        "hash": simulation.hash(),
        "reels": recording.spans,
    }
