"""A mod's wound tables: a hit that wounds rolls for an injury. They are switched with the wounds."""

from defilade.rules.dice import distribution
from defilade.rules.injuries import table_for
from defilade.sim.combat.injury import Harmed, Strike
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.world import World


def _roll(world: World, hit: Strike, harmed: Harmed) -> Harmed:
    table = table_for(world.content.wound_tables, hit.part)
    if table is None or harmed.wounding <= 0 or harmed.vitals.condition == "dead":
        return harmed
    rolled = distribution(table.roll).draw(world.roll(hit.victim, "injury", hit.by.id if hit.by else 0, hit.nth))
    added = int(harmed.wounding * table.per_damage)
    row = table.row(rolled + added)
    injury, vitals = world.content.injuries[row], harmed.vitals
    if "dead" in injury.states:
        vitals.condition, vitals.hit_points = "dead", 0
    elif "down" in injury.states:
        vitals.condition = "down"
    terms = (f"Dice: {table.roll}", rolled), ("Damage", added)
    world.log_roll(hit.victim, "wound", "Wound table", terms, f"{rolled + added}: {injury.name}", None, hit.by)
    return harmed._replace(injury=row)


def _injure(world: World, hit: Strike, harmed: Harmed) -> None:
    if not harmed.injury:
        return
    health, injury = hit.victim.health, world.content.injuries[harmed.injury]
    if harmed.injury not in health.injuries:
        health.injuries += (harmed.injury,)
    health.bleeding += harmed.wounding * world.rules.wounds.bleeding * injury.bleeding
    health.crippled |= "crippled" in injury.states
    if injury.stun:
        health.stunned = max(health.stunned, world.tick + injury.stun)


def _show(_: World, man: Man, card: Card) -> None:
    if man.health.injuries:
        card.fields["injuries"] = man.health.injuries


MODULE = Module(switches=("wounds",), hooks=Hooks(harms=[_roll], on_wound=[_injure]), always=Hooks(card=[_show]))
