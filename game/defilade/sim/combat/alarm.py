"""Knowing that one is under fire."""

from defilade.rules.definition import Point
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.world import World
from defilade.sim.systems.posture import rouse
from defilade.sim.systems.spotting import seeming_place
from defilade.terrain.ground import distance, heading


def alarm(world: World, man: Man, source: Point, by: Actor | None = None, *, bullet: bool = True) -> None:
    """He knows that he is under fire, and from roughly where."""
    nerve, tick, at = man.nerve, world.tick, (man.pose.x, man.pose.y)
    if tick - nerve.shot_at > world.danger and man.fit:
        nerve.surprised = tick - nerve.saw_enemy > world.fade
        for mate in map(world.men.__getitem__, world.units[man.member.unit].men):
            if mate is man or mate.pose.pace in ("walk", "sneak"):  # those go to ground with him
                rouse(world, mate)
    if by and source == (by.pose.x, by.pose.y) and not world.spotted(by):
        source = seeming_place(world, by, distance(at, source))
    nerve.shot_at, nerve.threat, nerve.source = tick, heading(at, source), source if bullet else None
    if not man.fit:
        return  # those who would help him can tell that the place is under fire
    unhurried = man.activity.action == "idle" or (man.activity.action in ("aim", "fire") and man.aim.target is None)
    if unhurried and nerve.threat[0] * man.pose.fx + nerve.threat[1] * man.pose.fy < 0.0:
        rouse(world, man)  # to turn round
    for hook in world.hooks.on_contact:
        hook(world, man)
