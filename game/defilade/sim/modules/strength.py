"""Each weapon has a right strength. Too little lets recoil spoil the aim, and too much costs a little too."""

from defilade.rules.shot import Shot
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _fit_to_weapon(world: World, man: Man, shot: Shot) -> None:
    rules, weapon, strength = world.rules.strength, shot.weapon, round(man.profile.strength * man.impairment.strength)
    if not shot.braced and (short := weapon.strength - rules.leeway - strength) > 0:
        shot.add("Too weak for it", -round(rules.weak * short))
        shot.recoil *= 1 + rules.recoil * short
    if weapon.weight <= rules.small and strength >= weapon.strength + rules.excess:
        shot.add("Heavy-handed", rules.heavy_handed)


MODULE = Module(switches=("strength",), hooks=Hooks(shot_terms=[_fit_to_weapon]))
