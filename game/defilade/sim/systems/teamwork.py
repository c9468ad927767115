"""Two men on one task (module `teamwork`)."""

from defilade.sim.man import Man, apart
from defilade.sim.world import World


def helped(world: World, man: Man) -> bool:
    """A man of his team is beside him, still, and has his wits about him."""
    return world.on.teamwork and any(
        mate is not man
        and mate.fit
        and mate.pose.pace is None
        and mate.nerve.fear != "pinned"
        and mate.nerve.morale != "broken"
        and apart(man, mate) <= world.rules.teamwork.reach
        for mate in map(world.men.__getitem__, world.units[man.member.unit].men)
    )


def time_share(world: World, man: Man) -> float:
    return world.rules.teamwork.time if helped(world, man) else 1.0


def check_bonus(world: World, man: Man) -> int:
    return world.rules.teamwork.check if helped(world, man) else 0
