"""Two weapons of one calibre differ in handling, sights, action and reliability."""

from defilade.rules.shot import Shot
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World

_JAMS = Message("jams", "jam", "{man} has a stoppage in his {weapon}")


def _handling(_: World, man: Man) -> tuple[str, int]:
    return "Handling", man.weapon.handling


def _sights_and_trigger(world: World, _: Man, shot: Shot) -> None:
    shot.add("Sights", shot.weapon.sights)
    if shot.first and shot.weapon.action == "double-action":
        shot.add("Double-action trigger", world.rules.handling.double_action)


def _jams(world: World, man: Man) -> bool:
    chance = man.weapon.jam
    if jammed := chance > 0 and world.roll(man, "jam", 0, man.kit.fired) < chance:
        world.report(_JAMS, man, detail=man.kit.gun.weapon)
    return jammed


def _work_action(world: World, man: Man, ticks: int) -> int:
    handling, action = world.rules.handling, man.weapon.action
    if man.weapon.cycle is not None:
        return ticks + man.weapon.cycle
    return ticks + (handling.bolt if action == "bolt" else handling.pump if action == "pump" else 0)


def _note(world: World, man: Man, _: float) -> str:
    return f"{man.weapon.cycle * world.rules.time.tick:g} s to work the action" if man.weapon.cycle else ""


MODULE = Module(
    switches=("personality",),
    hooks=Hooks(
        initiative_terms=[_handling],
        shot_terms=[_sights_and_trigger],
        area_terms=[_sights_and_trigger],
        stoppages=[_jams],
        pause=[_work_action],
        shot_notes=[_note],
    ),
)
