"""The quick fear of bullets (module `suppression`)."""

from defilade.rules.definition import Point
from defilade.rules.nerve import FULL
from defilade.sim.man import Man
from defilade.sim.systems import adrenaline
from defilade.sim.systems.posture import interrupt, rouse
from defilade.sim.systems.spotting import seeming_place
from defilade.sim.world import World
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import distance, heading


def alarm(world: World, man: Man, source: Point, by: Man | None = None) -> None:
    """He knows that he is under fire, and from roughly where. This much holds in every preset."""
    nerve, tick, at = man.nerve, world.tick, (man.pose.x, man.pose.y)
    if tick - nerve.shot_at > world.danger:
        nerve.surprised = tick - nerve.saw_enemy > world.fade
        for mate in map(world.men.__getitem__, world.units[man.member.unit].men):
            if mate is man or mate.pose.pace in ("walk", "sneak"):  # those go to ground with him
                rouse(world, mate)
    if by and source == (by.pose.x, by.pose.y) and not world.spotted(by):
        source = seeming_place(world, by, distance(at, source))
    nerve.shot_at, nerve.threat = tick, heading(at, source)
    if man.activity.action == "idle" and nerve.threat[0] * man.pose.fx + nerve.threat[1] * man.pose.fy < 0.0:
        rouse(world, man)  # to turn round
    if nerve.rush == "before":
        adrenaline.stir(world, man)


def frighten(world: World, man: Man, amount: float, cause: str) -> None:
    if world.on.suppression:
        total = man.nerve.suppression + amount
        man.set_suppression(total if total < FULL else FULL)
        _judge(world, man)
        if world.journal:
            world.note(
                man, "nerve", cause, [("Suppression", amount)], f"Now {man.nerve.suppression:.0f}: {man.nerve.fear}"
            )


def calm(world: World, man: Man) -> None:
    """Once a beat."""
    nerve, rules = man.nerve, world.rules.suppression
    drain = rules.drain + rules.fade * nerve.suppression
    drain *= man.talent.composure
    if man.pose.cover > LOW_COVER and man.pose.pace is None:
        drain *= rules.cover
    leader = world.leader_of(man)
    if leader and leader.health.status == "fit" and leader.nerve.fear != "pinned":
        dx, dy = leader.pose.x - man.pose.x, leader.pose.y - man.pose.y  # not `apart`, on so busy a path
        drain *= rules.leader if dx * dx + dy * dy <= rules.near * rules.near else 1.0
    left = nerve.suppression - drain * world.beat_seconds
    man.set_suppression(left if left > 0.0 and world.on.suppression else 0.0)
    _judge(world, man)


def _judge(world: World, man: Man) -> None:
    nerve, rules = man.nerve, world.rules.suppression
    if nerve.suppression >= rules.pinned and nerve.fear != "pinned":
        nerve.fear = "pinned"
        interrupt(world, man)
        world.report(man, "pinned", "is pinned down")
    elif nerve.fear != "pinned" or nerve.suppression <= rules.freed:
        if nerve.fear == "pinned":
            rouse(world, man)
        nerve.fear = "wary" if nerve.suppression >= rules.wary else "steady"
