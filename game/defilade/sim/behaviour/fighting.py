"""Choosing whom to shoot at and when, under his fire orders."""

from defilade.rules.definition import Point
from defilade.sim.combat.firing import engage, suppress
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.order_rule import OrderRule
from defilade.sim.state.world import World
from defilade.sim.systems.posture import face, get_down, look_out, stop, turn, wait
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import distance


def fight(world: World, man: Man, targets: list[Actor], rumour: int = -1, least: float = 0.0) -> str | None:
    """Take on the best of the men whom he sees. Returns None if he does; else why not, or "" with nobody to fight."""
    aim, rule, gun = man.aim, world.rule_of(man), man.kit.gun
    if rule.trigger:
        rule.trigger(world, man, man.order, targets)
        rule = world.rule_of(man)
    current = world.actors[aim.target] if aim.target is not None and world.sees(man, aim.target) else None
    # He sees a shot through, unless a much nearer enemy turns up.
    if current and current.health.status == "fit" and (not targets or apart(man, targets[0]) * 2 > apart(man, current)):
        targets = [current] + [target for target in targets if target is not current]
    holding = _holding(world, man, rule, targets)
    if holding and not rule.trigger:
        return holding if targets else ""
    for attack in world.hooks.instead_of_firing if (targets or rumour >= 0) and not holding and not aim.burst else ():
        if attack(world, man, targets, rumour):
            return None
    if not gun.rounds or gun.jammed or (man.launches and not world.hooks.launchers):
        return "Out of ammunition"
    why: str | None = ""
    for target in targets:
        why = engage(world, man, target, max(least, world.rules.reflexes.hopeless), holding)
        if why is None:
            return None
    if rumour >= 0 and not (holding or least or targets) and (place := _gone_to_ground(world, man, rumour)):
        return suppress(world, man, place, 1, "Firing where the enemy was seen") and ""
    return why


def stand_by(world: World, man: Man, why: str, rumour: int) -> None:
    """Face the danger, as far as he knows of it, and keep watch."""
    duty, pose, first, shot_at = man.duty, man.pose, world.in_mind[man.id, 0], world.under_fire(man)
    order, rule, known, at = man.order, world.rule_of(man), first if first >= 0 else rumour, (pose.x, pose.y)
    contact = world.actors[known].sighting.contact if known >= 0 else None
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
    if rule.hides:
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
    elif rule.trigger:
        why = why or "In ambush"
    elif not why and shot_at:
        why = "Under fire: cannot see from where"
    elif not why:
        why = "Watching his arc" if order else "Watching from cover" if man.pose.cover > LOW_COVER else "Watching"
    if blind or (duty.later and not duty.job) or duty.detour or (rule.trigger and first >= 0):
        beats = 1
    elif rule.idle_beats:
        beats = rule.idle_beats
    else:
        quiet = first < 0 and not shot_at and not (rumour >= 0 and _lately_fired(world, man))
        beats = 4 if quiet or why == man.activity.doing else 2  # he has tried twice, and fared no better
    wait(world, man, "idle", why, None, beats)


def _gone_to_ground(world: World, man: Man, rumour: int) -> Point | None:
    """Where an enemy whom he knows of has only just been seen, if he has the rounds to spare for it."""
    contact = world.actors[rumour].sighting.contact
    if not contact or contact.state == "heard" or contact.status != "fit" or world.actors[rumour].lost:
        return None
    if not (world.under_fire(man) or _lately_fired(world, man)):
        return None
    weapon, rules = man.weapon, world.rules
    recent = world.tick - contact.tick <= rules.ticks(rules.reflexes.remembered)
    plenty = man.kit.gun.spare > 3 * weapon.magazine and weapon.scope == 1 and weapon.magazine > 1
    return (contact.x, contact.y) if recent and plenty else None


def _lately_fired(world: World, man: Man) -> bool:
    return world.tick - man.kit.last_fired <= 4 * world.beat


def _holding(world: World, man: Man, rule: OrderRule, targets: list[Actor]) -> str:
    if rule.trigger:
        return "In ambush: holding fire"
    if not (impairment := man.impairment).reacts:
        return f"{impairment.words}: fires only on orders"
    if man.duty.fire == "free" and not rule.hides:
        return ""
    if any(apart(man, target) <= world.rules.initiative.close / 2 for target in targets):
        return ""
    if rule.hides:
        return "Hiding"
    if man.duty.fire == "return":
        return "" if world.under_fire(man) else "Holding fire until fired on"
    return "Holding fire, as ordered"
