"""Carrying out the orders that take men somewhere."""

from defilade.rules.definition import Pace
from defilade.sim import orders
from defilade.sim.components import Assignment
from defilade.sim.man import Man, apart
from defilade.sim.systems import weapons
from defilade.sim.systems.bullets import Bullet
from defilade.sim.systems.fighting import fight, stand_by
from defilade.sim.systems.firing import suppress
from defilade.sim.systems.movement import INTENT, go
from defilade.sim.systems.posture import stop
from defilade.sim.world import World
from defilade.terrain.ground import along, distance, heading

ORDERS = (orders.Move, orders.Assault, orders.FallBack, orders.Bound, orders.Patrol, orders.Follow, orders.Form)
_DOING: dict[Pace, str] = {"crawl": "Crawling", "sneak": "Sneaking", "walk": "Walking", "run": "Running"}
_WORDS = {"assault": "Assaulting", "fall-back": "Falling back", "bound": "Bounding", "patrol": "Patrolling"}
_WORTH_STOPPING = 0.15  # the least chance for which an assaulting man stops to fire


def march(
    world: World, man: Man, job: Assignment, targets: list[Man], nearest: float | None, volley: list[Bullet]
) -> bool:
    """Returns False once he has arrived, or has no more to do for now."""
    order = job.order
    if type(order) is orders.Follow:
        if not _keep_up(world, man, job, world.men[order.leader]):
            return False
    elif not job.route:
        if type(order) is not orders.Patrol:
            stop(world, man)
            man.set_job(None)
            man.duty.facing = job.facing or man.duty.facing
            return False
        job.rounds.reverse()
        job.route = job.rounds[1:]
    pace: Pace = "run"
    beats = 1 if targets else INTENT
    if type(order) is orders.Move:
        pace = order.pace
        beats = 2 if targets and pace == "run" else beats
    elif type(order) is orders.Assault:
        if man.nerve.morale == "shaken":
            world.report(man, "refused", "is shaken, and will not go on with the assault")
            man.set_job(None)
            return False
        if _assault(world, man, job, targets, nearest, volley):
            return True
        beats = 1 if targets else 2
    elif type(order) is orders.Bound:
        if _cover_the_other(world, man, job, targets, nearest, volley):
            return True
        beats = 1
    elif type(order) is orders.Follow:
        behind = distance(man.at, job.route[-1]) > 2 * world.rules.reflexes.interval
        pace, beats = "run" if behind else world.men[order.leader].pose.pace or "walk", 1
    elif type(order) is orders.Patrol:
        pace = "walk"
    if pace in ("walk", "sneak") and _go_to_ground(world, man, job, targets, nearest, volley):
        return True
    go(world, man, pace, _WORDS.get(order.kind) or _DOING[pace], beats)
    return True


def _go_to_ground(
    world: World, man: Man, job: Assignment, targets: list[Man], nearest: float | None, volley: list[Bullet]
) -> bool:
    """Fire, or an enemy not known when the order was given, stops him until it is quiet."""
    fresh = startled = False
    for target in targets:
        if target.sighting.since > job.given:
            fresh, startled = True, startled or world.tick - target.sighting.since <= 5 * world.beat
    for number in world.units[man.member.unit].men:
        mate = world.men[number]
        startled = startled or (world.under_fire(mate) and mate.fit and apart(man, mate) <= world.rules.command.voice)
    close = nearest is not None and nearest <= world.rules.initiative.close
    if not (startled or fresh or close):
        return False
    if weapons.tend(world, man, nearest) or (why := fight(world, man, targets, volley)) is None:
        return True
    if startled:
        stand_by(world, man, why or "Gone to ground: contact", -1)
        man.activity.action = "hide"
    return startled


def _assault(
    world: World, man: Man, job: Assignment, targets: list[Man], nearest: float | None, volley: list[Bullet]
) -> bool:
    """He stops for a grenade or a good shot, and with an empty weapon goes in with the bayonet."""
    reach = world.rules.reflexes.assault
    close = [target for target in targets if apart(man, target) <= reach]
    if close and world.on.melee and not man.kit.gun.rounds and nearest is not None and nearest < 8:
        job.route[:1] = [*(world.ground.route(man.at, close[0].at) or [])[:1], job.route[0]]
        return False
    if weapons.tend(world, man, nearest if nearest is not None else reach):
        return True
    rumour = world.in_mind[man.id, -1]
    return (bool(close) or rumour >= 0) and fight(world, man, close, volley, rumour, _WORTH_STOPPING) is None


def _cover_the_other(
    world: World, man: Man, job: Assignment, targets: list[Man], nearest: float | None, volley: list[Bullet]
) -> bool:
    """The two of a pair take turns by the clock, so neither waits on a man who has fallen."""
    rules = world.rules
    turn = max(1, rules.ticks(rules.reflexes.bound / rules.movement.pace["run"] + 2))
    close = nearest is not None and nearest <= rules.initiative.close
    his_turn = ((world.tick - job.given) // turn + job.place) % 2 == 0
    if his_turn and not close:
        return False
    if weapons.tend(world, man, nearest) or fight(world, man, targets, volley) is None:
        return True
    if his_turn:
        return False
    rumour = world.in_mind[man.id, -1]
    contact = world.men[rumour].sighting.contact if rumour >= 0 else None
    may_fire = man.duty.fire == "free" and man.kit.gun.rounds and man.kit.gun.spare > man.weapon.magazine
    if not (contact and may_fire) or suppress(world, man, (contact.x, contact.y), 2, volley, "Covering fire"):
        man.duty.facing = job.facing or man.duty.facing
        stand_by(world, man, "Covering the bound", rumour)
    return True


def _keep_up(world: World, man: Man, job: Assignment, leader: Man) -> bool:
    """Returns whether he has ground to make up."""
    gap = world.rules.reflexes.interval * (job.place + 1)
    if not leader.fit:
        man.set_job(None)
    if not leader.fit or apart(man, leader) <= gap + (man.pose.pace is None):
        job.route.clear()
        return False
    place = along(leader.at, heading(leader.at, man.at), gap - 2)
    if not job.route or distance(job.route[-1], place) > 3:
        job.route = world.ground.route(man.at, leader.at) or []
    return bool(job.route)
