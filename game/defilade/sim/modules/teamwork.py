"""Two men on one task, and what a team gains by firing, marching and rallying together."""

from collections.abc import Iterator

from defilade.rules.shot import Shot
from defilade.sim.behaviour.teams import shape_of
from defilade.sim.interface.views import Badge
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.order_rule import Task
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check
from defilade.terrain.ground import distance


def _helpers(world: World, man: Man) -> Iterator[Man]:
    """The men of his team who are beside him, still, and have their wits about them."""
    return (
        mate
        for mate in map(world.men.__getitem__, world.units[man.member.unit].men)
        if mate is not man
        and mate.fit
        and mate.pose.pace is None
        and mate.nerve.fear != "pinned"
        and mate.nerve.morale != "broken"
        and apart(man, mate) <= world.rules.teamwork.reach
    )


def _helped(world: World, man: Man) -> bool:
    return any(_helpers(world, man))


def _shorten(world: World, man: Man, task: Task, ticks: float) -> float:
    shared = task.shared or (task.on_weapon and man.weapon.crew)
    return ticks * world.rules.teamwork.time if shared and _helped(world, man) else ticks


def _assist(world: World, man: Man, check: Check) -> tuple[str, int]:
    levels = [mate.stats.level(check.skill) for mate in _helpers(world, man)] if check.shared else []
    return "Helped", world.rules.teamwork.check + world.rules.teamwork.skill * max(levels) if levels else 0


def _spot_for(world: World, man: Man, shot: Shot) -> None:
    if shot.weapon.scope > 1 and _helped(world, man):
        shot.add("Spotter", world.rules.teamwork.spotter)


def _fire_together(world: World, man: Man, shot: Shot) -> None:
    """Two more of his team have the same man in their sights."""
    team, target = world.units[man.member.unit].men, shot.target
    if len(team) > 2 and sum([world.men[it].aim.target == target for it in team if it != man.id]) >= 2:
        shot.add("Team's fire", world.rules.teamwork.together)


def _in_file(world: World, man: Man) -> bool:
    march = world.march_of(man)
    return march is not None and not man.duty.detour and shape_of(march) == "file"


def _follow_the_trail(world: World, man: Man, share: float) -> float:
    return share * world.rules.teamwork.file if _in_file(world, man) else share


def _at_the_rally_point(world: World, man: Man) -> tuple[str, int]:
    rally = world.units[man.member.unit].rally
    return "Rally point", world.rules.teamwork.rally if rally and distance(
        man.at, rally
    ) <= world.rules.suppression.near else 0


def _show(world: World, man: Man, card: Card) -> None:
    if man.pose.pace and _in_file(world, man):
        card.badges += (Badge("file", "In file", f"{world.rules.teamwork.file - 1:+.0%} pace"),)


MODULE = Module(
    switches=("teamwork",),
    hooks=Hooks(
        task_time=[_shorten],
        check_terms=[_assist],
        shot_terms=[_spot_for, _fire_together],
        helpers=[1],
        pace_factors=[_follow_the_trail],
        rally_terms=[_at_the_rally_point],
        card=[_show],
    ),
)
