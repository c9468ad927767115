"""Getting winded (module `fatigue`), and the load that does it."""

from defilade.rules.nerve import FULL
from defilade.sim.man import Man
from defilade.sim.world import World


def tire(world: World, man: Man) -> None:
    """Every other beat."""
    rules, pace = world.rules.fatigue, man.pose.pace
    change = -rules.rest
    if pace is not None:
        fitness = man.profile.endurance / world.rules.soldiers.average
        change = rules.effort[pace] * (1 + rules.load * man.kit.load) / fitness * man.impairment.tiring
    fatigue = man.nerve.fatigue + change * world.slow_seconds if world.on.fatigue else 0.0
    man.nerve.fatigue = 0.0 if fatigue <= 0.0 else fatigue if fatigue < FULL else FULL
