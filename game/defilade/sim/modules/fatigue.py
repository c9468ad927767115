"""Getting winded."""

from defilade.rules.nerve import FULL
from defilade.rules.shot import Shot
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _tire(world: World, man: Man) -> None:
    pace = man.pose.pace
    if pace is None and not man.nerve.fatigue:
        return
    rules = world.rules.fatigue
    change = -rules.rest
    if pace is not None:
        fitness = man.profile.endurance / world.rules.soldiers.average
        change = rules.effort[pace] * (1 + rules.load * man.kit.load) / fitness * man.impairment.tiring
    fatigue = man.nerve.fatigue + change * world.slow_seconds if world.on.fatigue else 0.0
    man.nerve.fatigue = 0.0 if fatigue <= 0.0 else fatigue if fatigue < FULL else FULL


def _slow(world: World, man: Man, share: float) -> float:
    return share * (1 - world.rules.fatigue.pace * man.nerve.fatigue / FULL)


def _spoil_aim(world: World, man: Man, shot: Shot) -> None:
    if man.nerve.fatigue:
        shot.add("Fatigue", round(world.rules.fatigue.shot * (man.nerve.fatigue / FULL)))


MODULE = Module(switches=("fatigue",), always=Hooks(slow_upkeep=[_tire], burdens=[_slow], shot_terms=[_spoil_aim]))
