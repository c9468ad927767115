"""The orders to fire, suppress, watch and ambush."""

from dataclasses import replace

from defilade.rules.definition import Point, enemy_of
from defilade.sim.behaviour.cover import find_firing_position, may_shift, seek_cover
from defilade.sim.behaviour.fighting import fight, stand_by
from defilade.sim.combat.firing import TOO_CLOSE, engage, suppress
from defilade.sim.combat.line_of_fire import Hindrance
from defilade.sim.combat.weapons import tend
from defilade.sim.interface.orders import Ambush, Fire, Refusal, Suppress, Watch
from defilade.sim.orders.choosing import enemy_in_sight
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.components import Assignment
from defilade.sim.state.kit import rounds_left
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems.command import give_up
from defilade.sim.systems.movement import may_step
from defilade.sim.systems.posture import interrupt
from defilade.terrain.ground import distance

_NO_POSITION = Message("has-no-position", "refused", "{man} can find nowhere to fire from")
_SPRINGS = Message("springs-ambush", "ambush", "{man} springs the ambush")


def able_to_fire(world: World, men: list[Man], order: Fire, refusals: list[Refusal]) -> list[Man]:
    target = enemy_in_sight(world, men[0].side, order.target)
    return _able(world, men, target.at, order.queue, refusals)


def able_to_suppress(world: World, men: list[Man], order: Suppress, refusals: list[Refusal]) -> list[Man]:
    return _able(world, men, order.at, order.queue, refusals)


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
        return _stop(world, man, "" if contact and contact.status != "fit" else "he has lost his target")
    man.duty.facing = contact.x, contact.y
    world.cued[man.id, target.id] = world.tick // world.beat + 1
    if not man.kit.gun.rounds:
        return _stop(world, man, "he is out of ammunition")
    if world.sees(man, target.id) and target.fit:
        return _carry_on(world, man, job, threats, engage(world, man, target), target.pose.top)
    why = suppress(world, man, man.duty.facing, 1, "Firing at the place: cannot see him")
    return _carry_on(world, man, job, threats, why, None)


def suppress_place(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    assert isinstance(job.order, Suppress)
    if tend(world, man, threats.nearest) or seek_cover(world, man):
        return True
    if not man.kit.gun.rounds:
        return _stop(world, man, "he is out of ammunition")
    if _threatened(world, man) and fight(world, man, [world.actors[world.in_mind[man.id, 0]]]) is None:
        return True
    return _carry_on(
        world, man, job, threats, suppress(world, man, *_mark(world, man, job.order.at), "Suppressing"), None
    )


def spring_if_due(world: World, man: Man, order: Ambush, targets: list[Actor]) -> None:
    """One man springs it for all who were given the same order."""
    if world.under_fire(man) or any(apart(man, target) <= order.within for target in targets):
        world.report(_SPRINGS, man)
        for friend in world.sides[man.side]:
            job = friend.duty.job
            if job and isinstance(job.order, Ambush) and job.order.toward == order.toward:
                friend.set_job(replace(job, order=Watch(men=job.order.men, unit=job.order.unit, toward=order.toward)))
                interrupt(world, friend)


def _able(world: World, men: list[Man], place: Point, queued: bool, refusals: list[Refusal]) -> list[Man]:
    """A queued order is taken on trust, since he may be somewhere else by then.

    A man with no line will look for one.
    """
    able = []
    for man in men:
        if not rounds_left(man.kit.gun) and not rounds_left(man.kit.other):
            refusals.append(Refusal(man.id, "Out of ammunition"))
        elif not queued and distance(man.at, place) > man.weapon.bands[-1]:
            refusals.append(Refusal(man.id, "Out of range"))
        elif not queued and distance(man.at, place) < man.weapon.min_range:
            refusals.append(Refusal(man.id, TOO_CLOSE))
        else:
            able.append(man)
    return able


def _stop(world: World, man: Man, reason: str) -> bool:
    if reason:
        give_up(world, man, reason)
    man.set_job(None)
    return False


def _carry_on(world: World, man: Man, job: Assignment, threats: Threats, why: str | None, tall: float | None) -> bool:
    """If he cannot fire from where he lies he moves; and if there is nowhere, he says so once and keeps the order."""
    if why is None:
        job.balked = False
        return True
    patient = not job.balked or may_step(world, man)
    if isinstance(why, Hindrance) and patient and may_shift(world, man):
        if find_firing_position(world, man, man.duty.facing, tall, world.rules.teams.shift):
            return True
        if not job.balked:
            job.balked = True
            world.report(_NO_POSITION, man)
    if not (job.balked and threats.targets and fight(world, man, threats.targets) is None):
        stand_by(world, man, why, -1)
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
