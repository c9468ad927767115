"""The orders to fire, suppress, watch and ambush."""

from dataclasses import replace

from defilade.rules.definition import Point, enemy_of
from defilade.sim.behaviour.cover import seek_cover
from defilade.sim.behaviour.fighting import fight, stand_by
from defilade.sim.combat.firing import engage, suppress
from defilade.sim.combat.line_of_fire import line_of_fire
from defilade.sim.combat.weapons import tend
from defilade.sim.interface.orders import Ambush, Fire, Refusal, Suppress, Watch
from defilade.sim.orders.choosing import enemy_in_sight
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.components import Assignment
from defilade.sim.state.kit import rounds_left
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems.posture import interrupt

_SPRINGS = Message("springs-ambush", "ambush", "{man} springs the ambush")


def able_to_fire(world: World, men: list[Man], order: Fire, refusals: list[Refusal]) -> list[Man]:
    target = enemy_in_sight(world, men[0].side, order.target)
    return _able(world, men, target.at, target.pose.top, order.queue, refusals)


def able_to_suppress(world: World, men: list[Man], order: Suppress, refusals: list[Refusal]) -> list[Man]:
    return _able(world, men, order.at, None, order.queue, refusals)


def face_mark(_: World, man: Man, job: Assignment) -> None:
    assert isinstance(job.order, Suppress)
    man.duty.facing = job.order.at


def face_arc(_: World, man: Man, job: Assignment) -> None:
    assert isinstance(job.order, Watch | Ambush)
    man.duty.facing = job.order.toward


def fire(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    """A target that only his friends can see gets area fire, until he spots it himself."""
    assert isinstance(job.order, Fire)
    if tend(world, man, threats.nearest) or seek_cover(world, man):
        return True
    target = world.actors[job.order.target]
    contact = target.sighting.contact
    if not contact or contact.status != "fit" or world.tick - contact.tick > world.memory:
        return _give_up(man)
    man.duty.facing = contact.x, contact.y
    world.cued[man.id, target.id] = world.tick // world.beat + 1
    if not man.kit.gun.rounds:
        return _give_up(man)
    if world.sees(man, target.id) and target.fit:
        return _carry_on(world, man, engage(world, man, target))
    return _carry_on(world, man, suppress(world, man, man.duty.facing, 1, "Firing at the place: cannot see him"))


def suppress_place(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    assert isinstance(job.order, Suppress)
    if tend(world, man, threats.nearest) or seek_cover(world, man):
        return True
    if not man.kit.gun.rounds:
        return _give_up(man)
    if _threatened(world, man) and fight(world, man, [world.actors[world.in_mind[man.id, 0]]]) is None:
        return True
    return _carry_on(world, man, suppress(world, man, *_mark(world, man, job.order.at), "Suppressing"))


def spring_if_due(world: World, man: Man, order: Ambush, targets: list[Actor]) -> None:
    """One man springs it for all who were given the same order."""
    if world.under_fire(man) or any(apart(man, target) <= order.within for target in targets):
        world.report(_SPRINGS, man)
        for friend in world.sides[man.side]:
            job = friend.duty.job
            if job and isinstance(job.order, Ambush) and job.order.toward == order.toward:
                friend.set_job(replace(job, order=Watch(men=job.order.men, unit=job.order.unit, toward=order.toward)))
                interrupt(world, friend)


def _able(
    world: World, men: list[Man], place: Point, tall: float | None, queued: bool, refusals: list[Refusal]
) -> list[Man]:
    """A queued order is taken on trust, since he may be somewhere else by then."""
    able = []
    for man in men:
        line = line_of_fire(world, man, place, tall)
        if not rounds_left(man.kit.gun) and not rounds_left(man.kit.other):
            refusals.append(Refusal(man.id, "Out of ammunition"))
        elif not queued and isinstance(line, str):
            refusals.append(Refusal(man.id, line))
        elif not queued and not isinstance(line, str) and line.metres > man.weapon.bands[-1]:
            refusals.append(Refusal(man.id, "Out of range"))
        else:
            able.append(man)
    return able


def _give_up(man: Man) -> bool:
    man.set_job(None)
    return False


def _carry_on(world: World, man: Man, hindrance: str | None) -> bool:
    if hindrance:
        stand_by(world, man, hindrance, -1)
    return True


def _mark(world: World, man: Man, place: Point) -> tuple[Point, float]:
    """Where his next pull of area fire goes, and how wide: every other one at an enemy who was seen near the place."""
    spread = world.rules.reflexes.spread
    if world.tick < man.aim.ready or (pull := world.roll(man, "mark")) < 0.5:
        return place, spread
    known = world.table.sighted(place, 2 * spread, enemy_of(man.side), world.tick - world.fade)
    return (known[int((2 * pull - 1) * len(known))], 1.0) if known else (place, spread)


def _threatened(world: World, man: Man) -> bool:
    """An enemy is too close for him to go on firing at a place."""
    number = world.in_mind[man.id, 0]
    target = world.actors[number]
    return number >= 0 and target.health.status == "fit" and apart(man, target) < world.rules.reflexes.assault
