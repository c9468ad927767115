"""Armour takes something off the damage to the parts that it covers, and it weighs."""

from defilade.sim.combat.injury import Strike
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _protect(world: World, hit: Strike) -> int:
    worn = [world.content.armour[name] for name in hit.victim.profile.armour]
    return world.rules.damage.protection(worn, hit.part, hit.harm)


def _weigh(world: World, man: Man, load: float) -> float:
    for name in man.profile.armour:
        load += world.content.armour[name].weight
    return load


MODULE = Module(switches=("armour",), hooks=Hooks(protection=[_protect], load=[_weigh]))
