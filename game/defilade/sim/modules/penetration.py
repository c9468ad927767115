"""A bullet that strikes cover carries on, with its damage less the resistance."""

from defilade.rules.definition import step
from defilade.sim.combat.bullets import Round, course
from defilade.sim.combat.injury import Strike, part_hit
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _through_cover(world: World, fired: Round) -> None:
    """For a shot that would have hit but for the cover."""
    rules, man, target, line = world.rules, fired.man, fired.target, fired.line
    if not line.cover:
        return
    whole = step(rules.shot.exposure, target.pose.top / world.heights["standing"])
    if fired.margin + whole - step(rules.shot.exposure, fired.shot.exposed) < rules.check.success:
        return
    fired.height = line.low * (1 - fired.part_roll / 2) - 0.05
    z, way, climb = course(world, man, target.at, world.ground.footing(*target.at) + fired.height)
    reach, lost = world.ground.fly(man.at, z, way, climb, line.metres, fired.damage)
    part = part_hit(world, target, max(0.0, fired.height - 0.1), line.low, 0, fired.part_roll)
    if reach >= line.metres and part:
        left, weapon = max(rules.damage.least, fired.damage - round(lost)), man.kit.gun.weapon
        fired.strike = Strike(target, part, left, "bullet", weapon, man, man.at, "through cover", False, man.kit.fired)


MODULE = Module(switches=("penetration",), hooks=Hooks(on_miss=[_through_cover], piercing=[float]))
