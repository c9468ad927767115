"""Carrying out the orders that take men somewhere. Each returns False once he has no more to do for now."""

from defilade.rules.definition import Pace
from defilade.sim.behaviour import teams
from defilade.sim.behaviour.cover import seek_cover
from defilade.sim.behaviour.fighting import can_spare_rounds, fight, stand_by
from defilade.sim.combat import weapons
from defilade.sim.combat.firing import suppress
from defilade.sim.interface import orders
from defilade.sim.orders import frontage
from defilade.sim.orders.choosing import named, nearest
from defilade.sim.orders.frontage import FAR
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.components import Assignment, March
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems.command import give_up
from defilade.sim.systems.dangers import safe_route
from defilade.sim.systems.movement import INTENT, go, step_aside
from defilade.sim.systems.posture import stop, take_stance, wait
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
    if _stop_to_fight(world, man, job, threats):
        return True
    return _proceed(world, man, job, threats, "run", "Assaulting", 1 if threats.targets else 2)


def bound(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    if (march := _march(world, man, job)).conduct != "bounding":
        teams.start_bounding(world, march)
    _note_contact(world, man, job, march, threats)
    return _cover(world, man, job, march, threats)


def set_out(world: World, man: Man, job: Assignment) -> None:
    rule, march = world.order_rules[type(job.order)], _march(world, man, job)
    # Told to walk on while the bullets are passing, they go by bounds.
    insisting = not job.order.queue and getattr(job.order, "pace", "") == "walk" and world.under_fire(man)
    if (rule.bounds or insisting) and march.conduct != "bounding":
        march.contact = world.tick if insisting else march.contact
        teams.start_bounding(world, march)
    if rule.standing and job.route and not job.rounds:  # a patrol keeps its whole way, to walk it again
        job.rounds = [man.at, *job.route]


def patrol(world: World, man: Man, job: Assignment, threats: Threats) -> bool:
    """At each end they wait for the last man, and then turn together."""
    if not job.route:
        jobs = [
            mate.duty.job
            for mate in map(world.men.__getitem__, _march(world, man, job).men)
            if not mate.health.crippled
        ]
        turning = [it for it in jobs if it and it.march == job.march] or [job]
        if any(it.route for it in turning):
            return False
        for each in (job, *(it for it in turning if it is not job)):
            each.rounds.reverse()
            each.route, each.marks, each.haste = each.rounds[1:], [], 1.0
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
    behind = distance(man.at, job.route[-1]) > frontage.gap(world) * (job.place + 2)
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
    march = _march(world, man, job)
    if pace in ("walk", "sneak"):
        _note_contact(world, man, job, march, threats)
        if march.conduct == "bounding":
            return _cover(world, man, job, march, threats)
        if march.conduct == "contact":
            _fight_from_line(world, man, job, march, threats)
            return True
    if not job.haste:
        stop(world, man)
        take_stance(world, man, "kneeling")
        wait(world, man, "idle", "Keeping his place in the team", None, INTENT)
    else:
        shape = teams.shape_of(march)
        go(world, man, pace, f"{doing} in {shape}" if shape else doing, beats or (1 if threats.targets else INTENT))
    return True


def _march(world: World, man: Man, job: Assignment) -> March:
    """A man with no team on the way is a march of one."""
    if job.march is None or job.march not in world.state.marches:
        job.march = teams.marches_of(world, [March([man.id], [])], paired=False)[man.id]
    return world.state.marches[job.march]


def _note_contact(world: World, man: Man, job: Assignment, march: March, threats: Threats) -> None:
    """Fire on his team, an enemy at close quarters, or a near one who was not known when the order was given."""
    rules = world.rules
    for target in threats.targets:
        metres, since = apart(man, target), target.sighting.since
        fresh = since > job.given and metres <= rules.teams.contact
        fighting = world.tick - max(man.kit.last_fired, since) <= world.danger or march.conduct == "bounding"
        if metres <= rules.initiative.close or (fighting and (fresh or march.conduct == "bounding")):
            teams.make_contact(world, march, man, target.at)
            return
    for mate in map(world.men.__getitem__, world.units[man.member.unit].men):
        if world.under_fire(mate) and apart(man, mate) <= rules.command.voice:
            teams.make_contact(world, march, man, mate.nerve.source or along(mate.at, mate.nerve.threat, FAR / 2))
            return


def _fight_from_line(world: World, man: Man, job: Assignment, march: March, threats: Threats) -> None:
    """He returns fire if he can, and then gets to his post."""
    answering = threats.targets and man.kit.last_fired < march.since > world.tick - world.danger
    if job.post and not answering and not man.aim.burst:
        post, job.post = job.post, None
        if step_aside(world, man, post, "Contact: coming on line", 3 * world.rules.reflexes.interval):
            go(world, man, "run", man.duty.reason, INTENT)
            return
    if weapons.tend(world, man, threats.nearest) or (not job.post and seek_cover(world, man)):
        return
    if (why := fight(world, man, threats.targets, threats.rumour)) is not None:
        man.duty.facing = march.threat or man.duty.facing
        stand_by(world, man, why or "Gone to ground: contact", -1)
        man.activity.action = "hide"


def _cover(world: World, man: Man, job: Assignment, march: March, threats: Threats) -> bool:
    """Between his bounds."""
    if len(job.route) == 1 and distance(man.at, job.route[0]) < 1.5:
        job.route.clear()
    if _arrived(world, man, job):
        return False
    if weapons.tend(world, man, threats.nearest) or fight(world, man, threats.targets) is None:
        return True
    contact = world.actors[threats.rumour].sighting.contact if threats.rumour >= 0 else None
    mark = (contact.x, contact.y) if contact else None
    may_fire = man.duty.fire == "free" and man.kit.gun.rounds and can_spare_rounds(world, man)
    if not (mark and may_fire) or suppress(world, man, mark, 2, "Covering fire"):
        man.duty.facing = march.threat or job.facing or man.duty.facing
        stand_by(world, man, "Covering the bound", threats.rumour)
    return True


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


def _keep_up(world: World, man: Man, job: Assignment, leader: Man) -> bool:
    """Returns whether he has ground to make up."""
    gap = frontage.gap(world) * (job.place + 1)
    if not leader.fit:
        give_up(world, man, f"{leader.profile.name} is out of the fight")
    if not leader.fit or apart(man, leader) <= gap + (man.pose.pace is None):
        job.route.clear()
        return False
    place = along(leader.at, heading(leader.at, man.at), gap - 2)
    if not job.route or distance(job.route[-1], place) > 3:
        job.route = safe_route(world, man.side, man.at, leader.at)
    return bool(job.route)
