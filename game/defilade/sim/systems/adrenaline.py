"""The rush of first contact (module `adrenaline`)."""

from defilade.rules.nerve import FULL
from defilade.sim.man import Man
from defilade.sim.world import World


def stir(world: World, man: Man) -> None:
    if man.nerve.rush == "before" and world.on.adrenaline:
        man.nerve.rush, man.nerve.rush_ends = "during", world.tick + world.rules.ticks(world.rules.adrenaline.seconds)


def ebb(world: World, man: Man) -> None:
    """Every other beat, during the rush."""
    nerve = man.nerve
    if world.tick >= nerve.rush_ends or not world.on.adrenaline:
        nerve.rush = "after"
        if world.on.fatigue:
            nerve.fatigue = min(FULL, nerve.fatigue + world.rules.adrenaline.tired)
