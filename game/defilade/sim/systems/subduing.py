"""Breaking a man face to face (module `subduing`). It works on will, so it needs that module too."""

from defilade.rules.definition import enemy_of
from defilade.sim.man import Man, apart
from defilade.sim.systems import will
from defilade.sim.systems.casualties import surrender
from defilade.sim.world import World


def overawe(world: World, man: Man) -> None:
    """Every other beat, for a frightened man who sees anybody: the most imposing steady enemy near drains his will."""
    presences = [
        enemy.talent.presence
        for enemy in world.near(man.at, world.rules.subduing.reach, enemy_of(man.side))
        if enemy.nerve.fear == "steady" and enemy.nerve.morale == "firm" and world.sees(man, enemy.id)
    ]
    if presences:
        will.wear(
            world,
            man,
            max(presences) * world.rules.subduing.presence * world.slow_seconds,
            "A confident enemy close by",
        )


def demanded(world: World, man: Man) -> None:
    """A firm and steady man is not listening."""
    rules, enemy = world.rules, world.men[man.activity.other]
    world.report(man, "demand", "calls on the enemy to give up")
    if not enemy.fit or apart(man, enemy) > rules.subduing.reach * 1.5:
        return
    wavering = enemy.nerve.morale != "firm" or enemy.nerve.fear != "steady"
    if wavering and will.impresses(world, man, enemy, "demand"):
        will.wear(world, enemy, man.talent.presence * rules.subduing.demand, "Called on to surrender")
    if enemy.nerve.morale == "broken":
        surrender(world, enemy, man)


def restrain(world: World, man: Man, enemy: Man) -> bool:
    if not (world.on.subduing and world.on.will and enemy.nerve.will < world.rules.subduing.restrain):
        return False
    surrender(world, enemy, man)
    return True
