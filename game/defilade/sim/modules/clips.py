"""A fixed magazine, which is filled from clips or by hand."""

from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World

_NOTES = {"en-bloc": "he reloads only when empty", "stripper": "he loads by clips", "loose": "he loads them singly"}


def _one_clip(world: World, man: Man, rounds: int) -> int:
    """Nothing, if the magazine has no room for a whole one."""
    weapon = man.weapon
    if weapon.clip is None:
        return rounds
    clip = min(rounds, {"en-bloc": rounds, "stripper": world.rules.handling.stripper, "loose": 1}[weapon.clip])
    return clip if man.kit.gun.rounds + clip <= weapon.magazine else 0


def _note(_: World, man: Man, __: float) -> str:
    weapon = man.weapon
    return f"{man.kit.gun.rounds} of {weapon.magazine} rounds in: {_NOTES[weapon.clip]}" if weapon.clip else ""


MODULE = Module(switches=(), hooks=Hooks(loading=[_one_clip], shot_notes=[_note]))
