"""What a hit does: armour, the body, wounds by place and bleeding (modules `armour` and `wounds`)."""

from typing import Literal, NamedTuple

from defilade.rules.bodies import Blow
from defilade.rules.definition import Point, enemy_of
from defilade.rules.gear import Harm, Part
from defilade.sim.events import Wounded
from defilade.sim.man import Man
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
    chance: float = 1.0  # that it would hit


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
    vital, was_fit, by = hit.critical and part.vital and damage > 0, man.fit, hit.by.id if hit.by else None
    rolls = (world.roll(man, purpose, by or 0, hit.nth) for purpose in ("vital", "defence"))
    vitals = health.vitals.copy()
    wounding = world.body.hit(vitals, Blow(damage, vital, numb, next(rolls), next(rolls), hit.how == "melee"))
    lucky = world.on.luck and was_fit and vitals.condition != "fit" and health.luck_spent < rules.luck.points
    if world.journal:
        terms = [("Damage dice", hit.damage), ("The part", part.damage * (hit.how != "melee")), ("Armour", -protection)]
        fate = "a point of luck" if lucky else world.body.impairment(vitals).words.lower() or vitals.condition
        outcome = f"{damage} damage{', vital' * vital}: health {health.vitals.share:.0%} to {vitals.share:.0%}, {fate}"
        world.note(man, "wound", f"Hit in the {hit.part.replace('-', ' ')}", terms, outcome, None, hit.by)
    if lucky:
        _try_luck(world, hit)
        return
    man.set_vitals(vitals)
    if wounding > 0 and world.on.wounds:
        _wound(world, man, hit.part, wounding, vital)
    seen = world.spotted(man)
    health.crippled |= man.impairment.prone
    if health.vitals.condition != "fit":
        put_out(world, man, health.vitals.condition)
    event = Wounded(world.tick, man.side, man.id, man.at, hit.part, damage, health.status, hit.cause, by, hit.how)
    known = hit.by is None or hit.by.side == man.side or world.spotted(hit.by)
    world.tell(event, *([enemy_of(man.side)] if seen else []))
    if not man.duty.lost:
        world.events[man.side].append(event if known else event._replace(by=None))
    if man.fit:
        alarm(world, man, hit.source, hit.by)
        frighten(world, man, rules.suppression.wound, "Hit")
        will.wear(world, man, rules.will.wound, "Hit")
        interrupt(world, man)
    elif was_fit:
        _mourn(world, man)


def linger(world: World, man: Man) -> None:
    """Once a beat, while he bleeds or his body keeps time."""
    health, before = man.health, man.health.status
    if not world.on.wounds or before not in ("fit", "down"):
        health.bleeding = 0.0
    vitals = health.vitals.copy()
    if before not in ("fit", "down"):
        vitals.timer = 0.0
    if health.bleeding:
        world.body.bleed(vitals, health.bleeding * world.beat_seconds)
    if vitals.timer:
        world.body.beat(vitals, world.beat_seconds, world.roll(man, "lingering"))
    man.set_vitals(vitals)
    if before in ("fit", "down") and vitals.condition != before:
        put_out(world, man, health.vitals.condition)
        world.report(man, "died", "dies of his wounds" if health.status == "dead" else "collapses from loss of blood")
        if before == "fit":
            _mourn(world, man)


def bleeds(man: Man) -> bool:
    return man.health.bleeding > 0 or man.ailing


def shot_penalty(world: World, man: Man) -> int:
    health, rules, penalty = man.health, world.rules.wounds, man.impairment.shot
    if not health.wounds or not world.on.wounds or man.nerve.rush == "during":
        return penalty
    return penalty + rules.arm_shot * arms_hurt(man) + rules.weak_shot * health.weak


def _try_luck(world: World, hit: Strike) -> None:
    """The hit is rolled again: it may miss after all, and is no longer a critical."""
    man = hit.victim
    man.health.luck_spent += 1
    world.report(man, "luck", "has a lucky escape")
    again = hit.nth + 1000 * man.health.luck_spent
    if world.roll(man, "luck", 0, again) < hit.chance:
        strike(world, hit._replace(critical=False, nth=again))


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
        frighten(world, friend, rules.suppression.friend, "A friend falls")
    for friend in dict.fromkeys([*near, *(world.men[number] for number in team.men)]):
        will.wear(
            world,
            friend,
            rules.will.loss + rules.will.leader_loss * (world.leader_of(friend) is fallen),
            "A friend falls",
        )
