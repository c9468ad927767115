"""All that a battle needs to go on from one tick. A save holds one, and a replay one for each reel."""

from dataclasses import dataclass, field
from typing import Any, Literal

from defilade.content.catalogue import Setup
from defilade.records.archive import Archive, Members, pack, pack_json
from defilade.records.frames import EYES
from defilade.records.json_codec import plain, plain_events, typed, typed_events
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.events import Event
from defilade.sim.simulation import Simulation
from defilade.sim.snapshots import Snapshot
from defilade.terrain.ground import Ground


@dataclass(frozen=True, slots=True)
class Commander:
    """Who gave a side its orders. `name` is an AI's level, or the class of a custom bot."""

    kind: Literal["player", "ai", "custom"]
    name: str = ""
    version: int = 0  # of the memory
    memory: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    snapshot: Snapshot
    commanders: dict[Side, Commander]
    events: dict[Side | None, tuple[Event, ...]]  # of the last tick: a bot may be about to read them
    changes: dict[str, Any]  # the settings changed since the start


def pack_checkpoint(checkpoint: Checkpoint, folder: str) -> Members:
    events = {name: plain_events(checkpoint.events[side]) for side, name in EYES.items()}
    commanders = {side: plain(commander) for side, commander in checkpoint.commanders.items()}
    return {
        f"{folder}/state.json": pack(checkpoint.snapshot.state),
        f"{folder}/commanders.json": pack_json(commanders),
        f"{folder}/events.json": pack_json(events),
        **({f"{folder}/changes.json": pack_json(checkpoint.changes)} if checkpoint.changes else {}),
        **{f"{folder}/grids/{name}": pack(grid) for name, grid in checkpoint.snapshot.grids.items()},
    }


def read_checkpoint(archive: Archive, folder: str) -> Checkpoint:
    prefix = f"{folder}/grids/"
    grids = {name.removeprefix(prefix): archive.unpack(name) for name in archive.members if name.startswith(prefix)}
    commanders, events = archive.json(f"{folder}/commanders.json"), archive.json(f"{folder}/events.json")
    return Checkpoint(
        Snapshot(archive.unpack(f"{folder}/state.json"), grids),
        {side: typed(Commander, commanders[side]) for side in SIDES},
        {side: typed_events(events[name]) for side, name in EYES.items()},
        dict(archive.json(f"{folder}/changes.json")) if f"{folder}/changes.json" in archive.members else {},
    )


def resume(setup: Setup, checkpoint: Checkpoint, ground: Ground | None = None) -> Simulation:
    simulation = Simulation.restore(setup, checkpoint.snapshot, ground)
    if not all(simulation.ground.holds(man.x, man.y) for man in simulation.view(None).soldiers):
        raise ValueError("a man is off the map")  # the kernels would read past their grids
    return simulation
