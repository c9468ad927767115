"""A few points, each spent to roll again a hit that would put a man down."""

from defilade.sim.combat.injury import Harmed, Strike, log_hit, strike
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World

_ESCAPES = Message("escapes", "luck", "{man} has a lucky escape")


def _try_luck(world: World, hit: Strike, harmed: Harmed) -> bool:
    """It may miss after all, and is no longer a critical."""
    man = hit.victim
    if not man.fit or harmed.vitals.condition == "fit" or man.health.luck_spent >= world.rules.luck.points:
        return False
    log_hit(world, hit, harmed, "a point of luck")
    man.health.luck_spent += 1
    world.report(_ESCAPES, man)
    again = hit.nth + 1000 * man.health.luck_spent
    if world.roll(man, "luck", 0, again) < hit.chance:
        strike(world, hit._replace(critical=False, nth=again))
    return True


MODULE = Module(switches=("luck",), hooks=Hooks(escapes=[_try_luck]))
