"""What a hit does to a man's body."""

from typing import Literal, NamedTuple

from defilade.rules.bodies import Blow, Vitals
from defilade.rules.definition import Point, enemy_of
from defilade.rules.gear import Harm, Part
from defilade.sim.combat.alarm import alarm
from defilade.sim.interface.events import Wounded
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems.casualties import put_out
from defilade.sim.systems.posture import interrupt, looks

_DIES = Message("dies", "died", "{man} dies of his wounds")
_COLLAPSES = Message("collapses", "died", "{man} collapses from loss of blood")


class Strike(NamedTuple):
    victim: Actor
    part: Part
    damage: int  # as rolled, before the part and armour
    harm: Harm
    cause: str
    by: Man | None
    source: Point
    how: Literal["aimed", "stray", "through cover", "fragment", "melee"]
    critical: bool = False
    nth: int = 0  # tells apart the rolls of several strikes in one tick
    chance: float = 1.0  # that it would hit
    intended: bool = True  # for this victim, and not taken for somebody else
    modifiers: tuple[tuple[str, int], ...] = ()  # that are counted in `damage`


class Harmed(NamedTuple):
    """What a strike would do."""

    vitals: Vitals  # afterwards
    damage: int
    protection: int
    vital: bool
    wounding: float  # the damage that is left to make a wound of
    injury: str = ""  # the row of a wound table that it gives


def part_hit(world: World, man: Actor, low: float, high: float, margin: int, roll: float) -> Part | None:
    """A part between two heights above his feet."""
    damage = world.rules.damage
    return damage.locate(damage.showing(looks(world, man), low / man.pose.top, high / man.pose.top), margin, roll)


def strike(world: World, hit: Strike) -> None:
    man, hooks, health = hit.victim, world.hooks, hit.victim.health
    if health.status not in ("fit", "down"):
        return
    if added := world.modified_whole("damage", hit.by, man, hit.damage):
        hit = hit._replace(damage=hit.damage + sum([value for _, value in added]), modifiers=tuple(added))
    was_fit, harmed = man.fit, _harm(world, hit)
    if any(escape(world, hit, harmed) for escape in hooks.escapes):
        return
    log_hit(world, hit, harmed)
    man.set_vitals(harmed.vitals)
    for wound in hooks.on_wound if harmed.wounding > 0 else ():
        wound(world, hit, harmed)
    seen, by = world.spotted(man), hit.by.id if hit.by else None
    health.crippled |= man.impairment.prone
    if health.vitals.condition != "fit":
        put_out(world, man, health.vitals.condition)
    event = Wounded(
        world.tick, man.side, man.id, man.at, hit.part, harmed.damage, health.status, hit.cause, by, hit.how
    )
    known = hit.by is None or hit.by.side == man.side or world.spotted(hit.by)
    world.emit(event, *([enemy_of(man.side)] if seen else []))
    if not man.lost:
        world.events[man.side].append(event if known else event._replace(by=None))
    if isinstance(man, Man) and (man.fit or (hit.by and hit.by.side != man.side)):
        alarm(world, man, hit.source, hit.by, bullet=hit.harm == "bullet")
    if man.fit and isinstance(man, Man):
        for hook in hooks.on_hit:
            hook(world, man)
        interrupt(world, man)
    elif was_fit and not man.fit:
        _fall(world, man)


def log_hit(world: World, hit: Strike, harmed: Harmed, fate: str = "") -> None:
    if world.journal:
        part, before, after = world.rules.damage.parts[hit.part], hit.victim.health.vitals, harmed.vitals
        terms = (
            ("Damage dice", hit.damage - sum([value for _, value in hit.modifiers])),
            *hit.modifiers,
            ("The part", part.damage * (hit.how != "melee")),
            ("Armour", -harmed.protection),
        )
        health = f"health {before.share:.0%} to {after.share:.0%}"
        fate = fate or world.body.impairment(after).words.lower() or after.condition
        outcome = f"{harmed.damage} damage{', vital' * harmed.vital}: {health}, {fate}"
        world.log_roll(hit.victim, "wound", f"Hit in the {hit.part.replace('-', ' ')}", terms, outcome, None, hit.by)


def linger(world: World, man: Actor) -> None:
    """Once a beat, while he bleeds or his body keeps time."""
    health, before, vitals = man.health, man.health.status, man.health.vitals
    if before not in ("fit", "down"):
        health.bleeding = vitals.timer = 0.0
    for hook in world.hooks.lingering:
        hook(world, man, vitals)
    if vitals.timer:
        world.body.beat(vitals, world.beat_seconds, world.roll(man, "lingering"))
    man.set_vitals(vitals)
    if before in ("fit", "down") and vitals.condition != before:
        put_out(world, man, vitals.condition)
        world.report(_DIES if health.status == "dead" else _COLLAPSES, man)
        if before == "fit":
            _fall(world, man)


def shot_penalty(world: World, man: Man) -> int:
    penalty = man.impairment.shot
    for adjust in world.hooks.wound_penalty if man.health.wounds else ():
        penalty = adjust(world, man, penalty)
    return penalty


def _harm(world: World, hit: Strike) -> Harmed:
    man, rules, hooks = hit.victim, world.rules, world.hooks
    part, protection = rules.damage.parts[hit.part], sum([protect(world, hit) for protect in hooks.protection])
    if hit.how == "melee":
        damage = rules.melee.through(hit.damage, protection, hit.harm)
    else:
        damage = max(0, max(rules.damage.least, hit.damage + part.damage) - protection)
    vital, vitals, tolerance = hit.critical and part.vital and damage > 0, man.health.vitals.copy(), 1.0
    if isinstance(man, Man):
        for adjust in hooks.pain_threshold:
            tolerance = adjust(world, man, tolerance)
    first, second = (world.roll(man, purpose, hit.by.id if hit.by else 0, hit.nth) for purpose in ("vital", "defence"))
    wounding = world.body.hit(vitals, Blow(damage, vital, tolerance, first, second, hit.how == "melee"))
    harmed = Harmed(vitals, damage, protection, vital, wounding)
    for harm in hooks.harms:
        harmed = harm(world, hit, harmed)
    return harmed


def _fall(world: World, man: Actor) -> None:
    if isinstance(man, Man):
        for hook in world.hooks.on_fall:
            hook(world, man)
