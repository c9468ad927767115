"""What a hit does: armour, the body, wounds by place and bleeding (modules `armour` and `wounds`)."""

from typing import Literal, NamedTuple

from defilade.rules.bodies import Blow
from defilade.rules.definition import Point
from defilade.rules.gear import Harm, Part
from defilade.sim.events import Wounded
from defilade.sim.man import Man, enemy_of
from defilade.sim.systems import will
from defilade.sim.systems.casualties import put_out
from defilade.sim.systems.posture import interrupt, looks
from defilade.sim.systems.suppression import alarm, frighten
from defilade.sim.world import World


class Strike(NamedTuple):
    victim: Man
    part: Part
    damage: int  # as rolled, before the part and armour
    harm: Harm
    cause: str
    by: Man | None
    source: Point
    how: Literal["aimed", "stray", "through cover", "fragment", "melee"]
    critical: bool = False
    nth: int = 0  # tells apart the rolls of several strikes in one tick


def part_hit(world: World, man: Man, low: float, high: float, margin: int, roll: float) -> Part | None:
    """A part between two heights above his feet."""
    damage = world.rules.damage
    return damage.locate(damage.showing(looks(world, man), low / man.pose.top, high / man.pose.top), margin, roll)


def strike(world: World, hit: Strike) -> None:
    man, rules, health = hit.victim, world.rules, hit.victim.health
    if health.status not in ("fit", "down"):
        return
    part = rules.damage.parts[hit.part]
    worn = [world.content.armour[name] for name in man.profile.armour] if world.on.armour else []
    protection = rules.damage.protection(worn, hit.part, hit.harm)
    if hit.how == "melee":
        damage = rules.melee.through(hit.damage, protection, hit.harm)
    else:
        damage = max(0, max(rules.damage.least, hit.damage + part.damage) - protection)
    numb = rules.adrenaline.numb if man.nerve.rush == "during" else 1.0
    vital, was_fit = hit.critical and part.vital and damage > 0, man.fit
    roll = world.roll(man, "vital", hit.by.id if hit.by else 0, hit.nth)
    wounding = world.body.hit(health.vitals, Blow(damage, vital, numb, roll))
    if wounding > 0 and world.on.wounds:
        _wound(world, man, hit.part, wounding, vital)
    seen = world.spotted(man)
    if health.vitals.condition != "fit":
        put_out(world, man, health.vitals.condition)
    by = hit.by.id if hit.by else None
    event = Wounded(world.tick, man.side, man.id, man.at, hit.part, damage, health.status, hit.cause, by, hit.how)
    known = hit.by is None or hit.by.side == man.side or world.spotted(hit.by)
    world.tell(event, *([enemy_of(man.side)] if seen else []))
    world.events[man.side].append(event if known else event._replace(by=None))
    if man.fit:
        alarm(world, man, hit.source, hit.by)
        frighten(world, man, rules.suppression.wound)
        will.wear(world, man, rules.will.wound)
        interrupt(world, man)
    elif was_fit:
        _mourn(world, man)


def bleed(world: World, man: Man) -> None:
    """Once a beat, while he bleeds."""
    health, before = man.health, man.health.status
    if not world.on.wounds or before not in ("fit", "down"):
        health.bleeding = 0.0
        return
    world.body.bleed(health.vitals, health.bleeding * world.beat_seconds)
    if health.vitals.condition != before:
        put_out(world, man, health.vitals.condition)
        world.report(man, "died", "dies of his wounds" if health.status == "dead" else "collapses from loss of blood")
        if before == "fit":
            _mourn(world, man)


def shot_penalty(world: World, man: Man) -> int:
    health, rules = man.health, world.rules.wounds
    if not health.wounds or not world.on.wounds or man.nerve.rush == "during":
        return 0
    return rules.arm_shot * arms_hurt(man) + rules.weak_shot * health.weak


def arms_hurt(man: Man) -> int:
    return len({part[0] for part in man.health.wounds if part.endswith("arm")})


def _wound(world: World, man: Man, part: Part, damage: float, vital: bool) -> None:
    health, rules = man.health, world.rules.wounds
    if part not in health.wounds:
        health.wounds.append(part)
    health.bleeding += damage * rules.bleeding
    health.beyond_reviving |= vital
    if part == "head":
        health.stunned = world.tick + rules.stun
    elif part.endswith(("thigh", "leg")) and damage >= rules.crippling:
        health.crippled = True


def _mourn(world: World, fallen: Man) -> None:
    rules, team = world.rules, world.units[fallen.member.unit]
    near = world.near(fallen.at, rules.suppression.witness, fallen.side)
    for friend in near:
        frighten(world, friend, rules.suppression.friend)
    for friend in dict.fromkeys([*near, *(world.men[number] for number in team.men)]):
        will.wear(world, friend, rules.will.loss + rules.will.leader_loss * (world.leader_of(friend) is fallen))
