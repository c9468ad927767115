"""Two men on one task: a loader, a spotter, a second pair of hands."""

from defilade.rules.shot import Shot
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.order_rule import Task
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check


def _helped(world: World, man: Man) -> bool:
    """A man of his team is beside him, still, and has his wits about him."""
    return any(
        mate is not man
        and mate.fit
        and mate.pose.pace is None
        and mate.nerve.fear != "pinned"
        and mate.nerve.morale != "broken"
        and apart(man, mate) <= world.rules.teamwork.reach
        for mate in map(world.men.__getitem__, world.units[man.member.unit].men)
    )


def _shorten(world: World, man: Man, task: Task, ticks: float) -> float:
    shared = task.shared or (task.on_weapon and man.weapon.crew)
    return ticks * world.rules.teamwork.time if shared and _helped(world, man) else ticks


def _assist(world: World, man: Man, check: Check) -> tuple[str, int]:
    return "Helped", world.rules.teamwork.check if check.shared and _helped(world, man) else 0


def _spot_for(world: World, man: Man, shot: Shot) -> None:
    if shot.weapon.scope > 1 and _helped(world, man):
        shot.add("Spotter", world.rules.teamwork.spotter)


MODULE = Module(
    switches=("teamwork",),
    hooks=Hooks(task_time=[_shorten], check_terms=[_assist], shot_terms=[_spot_for], helpers=[1]),
)
