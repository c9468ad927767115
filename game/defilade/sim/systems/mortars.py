"""Fire called by radio (module `mortars`)."""

from defilade.rules.check import DIFFICULTIES
from defilade.sim.components import Missile
from defilade.sim.man import Man
from defilade.sim.world import World
from defilade.terrain.ground import along


def shell(world: World, man: Man) -> str | None:
    return world.content.factions[world.setup.scenario.force(man.side).faction].mortar


def called(world: World, man: Man) -> None:
    """A ranging round, then the barrage. The caller's margin sets how far out they are."""
    rules, check, place, explosive = world.rules.mortars, world.rules.check, man.activity.at, shell(world, man)
    if explosive is None or world.standing.mortars[man.side] <= 0:
        return
    world.standing.mortars[man.side] -= 1
    difficulty = DIFFICULTIES.index(rules.difficulty)
    margin = world.check(man, "calling mortars", man.talent.level("signals"), difficulty)
    error = rules.error * max(0, check.outstanding - margin) / max(1, check.outstanding)
    out = world.scatter(man, "mortar error")
    rounds = [(rules.delay, along(place, out, 2 * error))] + [
        (
            rules.delay + rules.adjust + index * rules.interval,
            along(along(place, out, error), world.scatter(man, "mortar spread", index), rules.spread),
        )
        for index in range(rules.rounds)
    ]
    for delay, end in rounds:
        lands = world.tick + delay
        end = world.ground.clamp(end)
        world.entities.add(
            Missile(world.new_id(man.side), man.side, man.id, explosive, place, end, world.tick, lands, lands, True)
        )
    world.report(man, "mortars", f"calls mortars: ranging round in {rules.delay * world.rules.time.tick:.0f} s")
