"""Choosing whom to shoot at and when, under his fire orders."""

from dataclasses import replace

from defilade.rules.definition import Point, enemy_of
from defilade.sim import orders
from defilade.sim.components import Assignment
from defilade.sim.man import Man, apart
from defilade.sim.systems import grenades
from defilade.sim.systems.bullets import Bullet
from defilade.sim.systems.firing import engage, suppress
from defilade.sim.systems.posture import face, get_down, interrupt, look_out, stop, turn, wait
from defilade.sim.world import World
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import distance

_STAYING = (orders.Watch, orders.Ambush, orders.Suppress, orders.Move, type(None))


def fight(
    world: World, man: Man, targets: list[Man], volley: list[Bullet], rumour: int = -1, least: float = 0.0
) -> str | None:
    """Take on the best of the men whom he sees. Returns None if he does; else why not, or "" with nobody to fight."""
    aim, order, gun = man.aim, man.order, man.kit.gun
    if type(order) is orders.Ambush:
        order = _spring_if_due(world, man, order, targets)
    current = world.men[aim.target] if aim.target is not None and world.sees(man, aim.target) else None
    # He sees a shot through, unless a much nearer enemy turns up.
    if current and current.health.status == "fit" and (not targets or apart(man, targets[0]) * 2 > apart(man, current)):
        targets = [current] + [target for target in targets if target is not current]
    holding = _holding(world, man, order, targets)
    if holding and type(order) is not orders.Ambush:
        return holding if targets else ""
    if (targets or rumour >= 0) and not holding and not aim.burst and _grenade(world, man, targets, rumour):
        return None
    if not gun.rounds or gun.jammed or (man.launches and not world.on.grenades):
        return "Out of ammunition"
    why: str | None = ""
    for target in targets:
        why = engage(world, man, target, volley, max(least, world.rules.reflexes.hopeless), holding)
        if why is None:
            return None
    if rumour >= 0 and not (holding or least or targets) and (place := _gone_to_ground(world, man, rumour)):
        return suppress(world, man, place, 1, volley, "Firing where the enemy was seen") and ""
    return why


def obey_fire_order(world: World, man: Man, job: Assignment, volley: list[Bullet]) -> bool:
    """A target that only his friends can see gets area fire, until he spots it himself."""
    order = job.order
    why: str | None = "Out of ammunition"
    if type(order) is orders.Fire:
        target = world.men[order.target]
        contact = target.sighting.contact
        if not contact or contact.status != "fit" or world.tick - contact.tick > world.memory:
            man.set_job(None)
            return False
        man.duty.facing = contact.x, contact.y
        world.cued[man.id, target.id] = world.tick // world.beat + 1
        if man.kit.gun.rounds and world.sees(man, target.id) and target.fit:
            why = engage(world, man, target, volley)
        elif man.kit.gun.rounds:
            why = suppress(world, man, man.duty.facing, 1, volley, "Firing at the place: cannot see him")
    elif type(order) is orders.Suppress and man.kit.gun.rounds:
        if _threatened(world, man) and fight(world, man, [world.men[world.in_mind[man.id, 0]]], volley) is None:
            return True
        place, spread = _mark(world, man, order.at)
        why = suppress(world, man, place, spread, volley, "Suppressing")
    if why == "Out of ammunition":
        man.set_job(None)
        return False
    if why:
        stand_by(world, man, why, -1)
    return True


def stand_by(world: World, man: Man, why: str, rumour: int) -> None:
    """Face the danger, as far as he knows of it, and keep watch."""
    duty, pose, first, shot_at = man.duty, man.pose, world.in_mind[man.id, 0], world.under_fire(man)
    order, known, at = man.order, first if first >= 0 else rumour, (pose.x, pose.y)
    contact = world.men[known].sighting.contact if known >= 0 else None
    man.aim.burst = 0
    if world.tick - man.aim.seen > world.memory:
        man.set_target(None)
    stop(world, man)
    if shot_at:
        turn(world, man, man.nerve.threat)
    elif contact and (
        order is None or first >= 0 or distance(at, (contact.x, contact.y)) < 3 * world.rules.initiative.close
    ):
        face(world, man, (contact.x, contact.y))
    else:
        face(world, man, duty.facing)
    if type(order) is orders.Hide:
        get_down(world, man)
        wait(world, man, "hide", "Hiding")
        return
    blind = first < 0 and man.nerve.fear == "wary" and shot_at and pose.cover > LOW_COVER
    if blind and (world.tick + man.id) // world.beat % 4:  # he takes only a quick look now and then
        get_down(world, man)
        wait(world, man, "idle", "Keeping his head down")
        return
    look_out(world, man)
    if duty.later and not duty.job:
        why = f"Waiting for go-code {duty.later[0].waiting}" if duty.later[0].waiting else "Orders are on their way"
    elif type(order) is orders.Ambush:
        why = why or "In ambush"
    elif not why and shot_at:
        why = "Under fire: cannot see from where"
    elif not why:
        why = "Watching his arc" if order else "Watching from cover" if man.pose.cover > LOW_COVER else "Watching"
    restless = blind or (duty.later and not duty.job) or duty.detour or type(order) not in _STAYING
    if restless or (type(order) is orders.Ambush and first >= 0):
        beats = 1
    elif type(order) is orders.Move:
        beats = 2
    else:
        quiet = first < 0 and not shot_at and not (rumour >= 0 and _lately_fired(world, man))
        beats = 4 if quiet or why == man.activity.doing else 2  # he has tried twice, and fared no better
    wait(world, man, "idle", why, None, beats)


def _gone_to_ground(world: World, man: Man, rumour: int) -> Point | None:
    """Where an enemy whom he knows of has only just been seen, if he has the rounds to spare for it."""
    contact = world.men[rumour].sighting.contact
    if not contact or contact.state == "heard" or contact.status != "fit" or world.men[rumour].duty.lost:
        return None
    if not (world.under_fire(man) or _lately_fired(world, man)):
        return None
    weapon, rules = man.weapon, world.rules
    recent = world.tick - contact.tick <= rules.ticks(rules.reflexes.remembered)
    plenty = man.kit.gun.spare > 3 * weapon.magazine and weapon.scope == 1 and weapon.magazine > 1
    return (contact.x, contact.y) if recent and plenty else None


def _lately_fired(world: World, man: Man) -> bool:
    return world.tick - man.kit.last_fired <= 4 * world.beat


def _mark(world: World, man: Man, place: Point) -> tuple[Point, float]:
    """Where his next pull of area fire goes, and how wide: every other one at an enemy who was seen near the place."""
    spread = world.rules.reflexes.spread
    if world.tick < man.aim.ready or (pull := world.roll(man, "mark")) < 0.5:
        return place, spread
    known = world.crowd.sighted(place, 2 * spread, enemy_of(man.side), world.tick - world.fade)
    return (known[int((2 * pull - 1) * len(known))], 1.0) if known else (place, spread)


def _threatened(world: World, man: Man) -> bool:
    """An enemy is too close for him to go on firing at a place."""
    number = world.in_mind[man.id, 0]
    target = world.men[number]
    return number >= 0 and target.health.status == "fit" and apart(man, target) < world.rules.reflexes.assault


def _holding(world: World, man: Man, order: orders.Order | None, targets: list[Man]) -> str:
    if type(order) is orders.Ambush:
        return "In ambush: holding fire"
    if not (impairment := man.impairment).reacts:
        return f"{impairment.words}: fires only on orders"
    if man.duty.fire == "free" and type(order) is not orders.Hide:
        return ""
    if any(apart(man, target) <= world.rules.initiative.close / 2 for target in targets):
        return ""
    if type(order) is orders.Hide:
        return "Hiding"
    if man.duty.fire == "return":
        return "" if world.under_fire(man) else "Holding fire until fired on"
    return "Holding fire, as ordered"


def _spring_if_due(world: World, man: Man, order: orders.Ambush, targets: list[Man]) -> orders.Order | None:
    """One man springs it for all who were given the same order."""
    if world.under_fire(man) or any(apart(man, target) <= order.within for target in targets):
        world.report(man, "ambush", "springs the ambush")
        for friend in world.sides[man.side]:
            job = friend.duty.job
            if job and isinstance(job.order, orders.Ambush) and job.order.toward == order.toward:
                watch = orders.Watch(men=job.order.men, unit=job.order.unit, toward=order.toward)
                friend.set_job(replace(job, order=watch))
                interrupt(world, friend)
    return man.order


def _grenade(world: World, man: Man, targets: list[Man], rumour: int) -> bool:
    """For an enemy behind cover, or one who has just gone to ground."""
    enemy = targets[0] if targets else world.men[rumour]
    contact = enemy.sighting.contact
    if not contact or contact.pace or contact.state == "heard" or contact.status != "fit" or enemy.duty.lost:
        return False
    place = contact.x, contact.y
    if distance((man.pose.x, man.pose.y), place) > world.rules.reflexes.assault or man.nerve.fear == "pinned":
        return False
    recent = world.tick - contact.tick <= 2 * world.memory
    return recent and (not targets or enemy.pose.cover > LOW_COVER) and grenades.lob(world, man, place)
