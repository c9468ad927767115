"""Tracks on soft ground."""

from defilade.rules import chance
from defilade.rules.check import DIFFICULTIES
from defilade.rules.definition import Side
from defilade.sim.interface.views import Thing
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Track
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World

_BEARINGS = {(0, -1): "north", (0, 1): "south", (1, 0): "east", (-1, 0): "west"}
_FINDS = Message("finds-tracks", "tracks", "{man} finds tracks heading {detail}")


def _tread(world: World, man: Man) -> None:
    """A man on the move reads the enemy's track in this block of ground, or leaves his own."""
    if man.pose.pace is None:
        return
    rules, pose, tracks = world.rules.tracks, man.pose, world.state.tracks
    block = int(pose.y / rules.spacing) << 20 | int(pose.x / rules.spacing)
    track = tracks.get(block)
    if track and track.side != man.side and _fresh(world, track):
        if not track.read and pose.pace != "run" and _reads(world, man, block):
            track.read, (x, y) = True, track.way
            bearing = _BEARINGS[(1 if x > 0 else -1, 0) if abs(x) > abs(y) else (0, 1 if y > 0 else -1)]
            world.report(_FINDS, man, detail=bearing)
    elif (track is None or not _fresh(world, track)) and world.ground.terrain(pose.x, pose.y).soft:
        tracks[block] = Track(man.side, man.at, (pose.fx, pose.fy), world.tick)


def _fresh(world: World, track: Track) -> bool:
    return (world.tick - track.tick) * world.rules.time.tick <= world.rules.tracks.lasts


def _reads(world: World, man: Man, block: int) -> bool:
    check, level = world.rules.check, man.stats.level("fieldcraft.tracking", world.terrain_under(man))
    roll = chance.roll(world.state.seed, 0, man.id, "tracking", block)  # one try for each track
    return (
        check.margin(level, DIFFICULTIES.index(world.rules.tracks.difficulty), world.lighting.shot, roll)
        >= check.success
    )


def _found(world: World, side: Side | None) -> list[Thing]:
    return [
        Thing(-1 - block, "track", track.side, *track.at, heading=track.way)
        for block, track in world.state.tracks.items()
        if track.read and track.side != side and _fresh(world, track)
    ]


MODULE = Module(switches=("tracks",), hooks=Hooks(slow_upkeep=[_tread]), always=Hooks(things=[_found]))
