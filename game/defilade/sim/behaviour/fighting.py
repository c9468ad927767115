"""Choosing whom to shoot at and when, under his fire orders."""

from defilade.rules.definition import Point
from defilade.sim.behaviour.cover import find_firing_position, may_shift
from defilade.sim.combat.firing import HOPELESS, engage, suppress
from defilade.sim.combat.line_of_fire import Hindrance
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
    reasons = []
    for target in targets:
        why = engage(world, man, target, max(least, world.rules.reflexes.hopeless), holding)
        if why is None:
            return None
        reasons.append(why)
    why = reasons[0] if reasons else ""
    if holding or least:
        return why
    for target, reason in zip(targets, reasons, strict=True):
        if isinstance(reason, Hindrance) and may_shift(world, man):
            if find_firing_position(world, man, target.at, target.pose.top, world.rules.reflexes.cover * 1.2):
                return None
        elif reason == HOPELESS and _would_pin(world, man) and can_spare_rounds(world, man):
            return suppress(world, man, target.at, 1, "Firing to pin them") and why
    if not targets and can_spare_rounds(world, man):
        if rumour >= 0 and (place := _gone_to_ground(world, man, rumour)):
            return suppress(world, man, place, 1, "Firing where the enemy was seen") and ""
        if place := _source_of_fire(world, man):
            return suppress(world, man, place, 3, "Firing at where it comes from") and ""
    return why


def can_spare_rounds(world: World, man: Man) -> bool:
    """For fire at a place. A sniper and a launcher keep theirs for a mark."""
    weapon = man.weapon
    reserve = min(world.rules.teams.reserve, weapon.spare // 3) * weapon.magazine
    return man.kit.gun.spare > reserve and weapon.scope == 1 and not man.launches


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


def _would_pin(world: World, man: Man) -> bool:
    return man.weapon.bipod or man.weapon.tripod or world.under_fire(man)


def _gone_to_ground(world: World, man: Man, rumour: int) -> Point | None:
    """Where an enemy whom he knows of has only just been seen."""
    contact = world.actors[rumour].sighting.contact
    if not contact or contact.state == "heard" or contact.status != "fit" or world.actors[rumour].lost:
        return None
    if not (world.under_fire(man) or _lately_fired(world, man)):
        return None
    rules = world.rules
    return (contact.x, contact.y) if world.tick - contact.tick <= rules.ticks(rules.reflexes.remembered) else None


def _source_of_fire(world: World, man: Man) -> Point | None:
    """Of that on himself, or on his team while it is on its way."""
    if world.under_fire(man) and man.nerve.source:
        return man.nerve.source
    march = world.march_of(man)
    return march.threat if march and world.tick - march.contact <= world.danger else None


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
