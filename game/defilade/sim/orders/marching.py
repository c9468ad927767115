"""Carrying out the orders that take men somewhere. Each returns False once he has no more to do for now."""

from defilade.rules.definition import Pace
from defilade.sim.behaviour.fighting import fight, stand_by
from defilade.sim.combat import weapons
from defilade.sim.combat.firing import suppress
from defilade.sim.interface import orders
from defilade.sim.orders.choosing import named, nearest
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.components import Assignment
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems.movement import INTENT, go
from defilade.sim.systems.posture import stop
from defilade.terrain.ground import along, distance, heading

_DOING: dict[Pace, str] = {"crawl": "Crawling", "sneak": "Sneaking", "walk": "Walking", "run": "Running"}
_WORTH_STOPPING = 0.15  # the least chance for which an assaulting man stops to fire
_BALKS = Message("balks", "refused", "{man} is shaken, and will not go on with the assault")


def move(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    assert isinstance(job.order, orders.Move)
    pace = job.order.pace
    beats = INTENT if not threats.targets else 2 if pace == "run" else 1
    return not _arrived(world, man, job) and _proceed(world, man, job, threats, pace, _DOING[pace], beats)


def form(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    return not _arrived(world, man, job) and _proceed(world, man, job, threats, "run", "Running")


def fall_back(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    return not _arrived(world, man, job) and _proceed(world, man, job, threats, "run", "Falling back")


def assault(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    if _arrived(world, man, job):
        return False
    if man.nerve.morale == "shaken":
        world.report(_BALKS, man)
        man.set_job(None)
        return False
    if not _stop_to_fight(world, man, job, threats):
        go(world, man, "run", "Assaulting", 1 if threats.targets else 2)
    return True


def bound(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    if _arrived(world, man, job):
        return False
    if not _cover_the_other(world, man, job, threats):
        go(world, man, "run", "Bounding")
    return True


def set_out(_: World, man: Man, job: Assignment) -> None:
    """A patrol keeps its whole way, to walk it again."""
    if job.route and not job.rounds:
        job.rounds = [man.at, *job.route]


def patrol(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    if not job.route:
        job.rounds.reverse()
        job.route = job.rounds[1:]
    return _proceed(world, man, job, threats, "walk", "Patrolling")


def followers(world: World, men: list[Man], order: orders.Follow, _: list[orders.Refusal]) -> list[Man]:
    side = men[0].side
    leader = named(world, order.leader, lambda man: man.side == side and man.fit, "There is no such man to follow")
    return nearest(men, leader.at, lambda man: man is not leader, "He cannot follow himself")


def follow(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    assert isinstance(job.order, orders.Follow)
    leader = world.men[job.order.leader]
    if not _keep_up(world, man, job, leader):
        return False
    behind = distance(man.at, job.route[-1]) > 2 * world.rules.reflexes.interval
    pace = "run" if behind else leader.pose.pace or "walk"
    return _proceed(world, man, job, threats, pace, _DOING[pace], 1)


def _arrived(world: World, man: Man, job: Assignment) -> bool:
    if job.route:
        return False
    stop(world, man)
    man.set_job(None)
    man.duty.facing = job.facing or man.duty.facing
    return True


def _proceed(world: World, man: Man, job: Assignment, threats: Threats, pace: Pace, doing: str, beats: int = 0) -> bool:
    if not (pace in ("walk", "sneak") and _go_to_ground(world, man, job, threats)):
        go(world, man, pace, doing, beats or (1 if threats.targets else INTENT))
    return True


def _go_to_ground(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    """Fire, or an enemy not known when the order was given, stops him until it is quiet."""
    fresh = startled = False
    for target in threats.targets:
        if target.sighting.since > job.given:
            fresh, startled = True, startled or world.tick - target.sighting.since <= 5 * world.beat
    for number in world.units[man.member.unit].men:
        mate = world.men[number]
        startled = startled or (world.under_fire(mate) and mate.fit and apart(man, mate) <= world.rules.command.voice)
    close = threats.nearest is not None and threats.nearest <= world.rules.initiative.close
    if not (startled or fresh or close):
        return False
    if weapons.tend(world, man, threats.nearest) or (why := fight(world, man, threats.targets)) is None:
        return True
    if startled:
        stand_by(world, man, why or "Gone to ground: contact", -1)
        man.activity.action = "hide"
    return startled


def _stop_to_fight(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    """In an assault he stops for a grenade or a good shot."""
    reach, rumour = world.rules.reflexes.assault, threats.rumour
    close = [target for target in threats.targets if apart(man, target) <= reach]
    metres = reach if threats.nearest is None else threats.nearest
    if close and any(charge(world, man, job, close, metres) for charge in world.hooks.charges):
        return False
    if weapons.tend(world, man, metres):
        return True
    return (bool(close) or rumour >= 0) and fight(world, man, close, rumour, _WORTH_STOPPING) is None


def _cover_the_other(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    """The two of a pair take turns by the clock, so neither waits on a man who has fallen."""
    rules = world.rules
    turn = max(1, rules.ticks(rules.reflexes.bound / rules.movement.pace["run"] + 2))
    close = threats.nearest is not None and threats.nearest <= rules.initiative.close
    his_turn = ((world.tick - job.given) // turn + job.place) % 2 == 0
    if his_turn and not close:
        return False
    if weapons.tend(world, man, threats.nearest) or fight(world, man, threats.targets) is None:
        return True
    if his_turn:
        return False
    contact = world.actors[threats.rumour].sighting.contact if threats.rumour >= 0 else None
    may_fire = man.duty.fire == "free" and man.kit.gun.rounds and man.kit.gun.spare > man.weapon.magazine
    if not (contact and may_fire) or suppress(world, man, (contact.x, contact.y), 2, "Covering fire"):
        man.duty.facing = job.facing or man.duty.facing
        stand_by(world, man, "Covering the bound", threats.rumour)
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
