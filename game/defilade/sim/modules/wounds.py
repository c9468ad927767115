"""Wounds matter by place: an arm spoils the aim, a leg slows or drops him, the head stuns. They bleed."""

from math import ceil

from defilade.rules.bodies import Vitals
from defilade.rules.gear import Part
from defilade.rules.injuries import table_for
from defilade.sim.combat.injury import Harmed, Strike
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.hooks import Card, Hooks, Module, Reflex
from defilade.sim.state.order_rule import Task, Threats
from defilade.sim.state.world import World
from defilade.sim.systems.posture import get_down, wait


def _wound(world: World, hit: Strike, harmed: Harmed) -> None:
    health, rules, part, damage = hit.victim.health, world.rules.wounds, hit.part, harmed.wounding
    if part not in health.wounds:
        health.wounds.append(part)
    health.beyond_reviving |= harmed.vital
    if harmed.injury:
        return
    health.bleeding += damage * rules.bleeding
    if part == "head":
        health.stunned = world.tick + rules.stun
    elif part.endswith(("thigh", "leg")) and damage >= rules.crippling:
        health.crippled = True


def _bleed(world: World, man: Actor, vitals: Vitals) -> None:
    if not world.on.wounds:
        man.health.bleeding = 0.0
    if man.health.bleeding:
        world.body.bleed(vitals, man.health.bleeding * world.beat_seconds, world.rules.wounds)


def _lie_stunned(world: World, man: Man, _: Threats) -> bool:
    if stunned := world.tick < man.health.stunned:
        get_down(world, man)
        wait(world, man, "cower", "Stunned")
    return stunned


def _spoil_aim(world: World, man: Man, penalty: int) -> int:
    if any(ignores(world, man) for ignores in world.hooks.ignores_wounds):
        return penalty
    rules = world.rules.wounds
    return penalty + rules.arm_shot * _arms_hurt(world, man) + rules.weak_shot * man.health.weak


def _fumble(world: World, man: Man, task: Task, ticks: float) -> float:
    return ticks * world.rules.wounds.arm_reload if task.on_weapon and _arms_hurt(world, man) else ticks


def _usual_wounds(world: World, man: Man) -> list[Part]:
    """Those that no wound table speaks for."""
    wounds, tables = man.health.wounds, world.content.wound_tables
    return [part for part in wounds if not table_for(tables, part)] if man.health.injuries else wounds


def _arms_hurt(world: World, man: Man) -> int:
    return len({part[0] for part in _usual_wounds(world, man) if part.endswith("arm")})


def _limp(world: World, man: Man, share: float) -> float:
    health = man.health
    if health.wounds and not health.crippled:
        for part in _usual_wounds(world, man):
            share *= world.rules.wounds.leg_pace if part.endswith(("thigh", "leg")) else 1
        share *= world.rules.wounds.weak_pace if health.weak else 1
    return share


def _show(world: World, man: Man, card: Card) -> None:
    health = man.health
    if health.bleeding and health.status == "down":
        left = world.body.blood_left(health.vitals, world.rules.wounds)
        card.doing = f"Bleeding out, {ceil(left / health.bleeding)} s"


MODULE = Module(
    switches=("wounds",),
    hooks=Hooks(on_wound=[_wound], wound_penalty=[_spoil_aim], task_time=[_fumble], burdens=[_limp]),
    always=Hooks(lingering=[_bleed], reflexes=[Reflex(50, _lie_stunned)], card=[_show]),
)
