"""Setting, finding, disarming and springing traps (module `grenades`)."""

from defilade.rules import chance
from defilade.rules.check import DIFFICULTIES
from defilade.rules.definition import Point, Side, enemy_of
from defilade.rules.dice import distribution
from defilade.sim.components import Trap
from defilade.sim.kit import use_up
from defilade.sim.man import Man
from defilade.sim.systems.blasts import explode
from defilade.sim.systems.injury import Strike, strike
from defilade.sim.systems.teamwork import check_bonus
from defilade.sim.world import World
from defilade.terrain.ground import distance, heading


def lie_in_wait(world: World) -> None:
    """A trap that has been found catches only men who run."""
    notice, within = world.rules.traps.notice, world.crowd.within  # `world.near` costs too much for each tick
    for trap in world.entities.all(Trap) if world.on.grenades else ():
        if trap.spent:
            if world.near(trap.at, notice, trap.side):
                world.entities.remove(trap)
            continue
        explosive = world.content.explosives[trap.explosive]
        for number in within(trap.at, explosive.trigger if explosive.trigger > notice else notice, enemy_of(trap.side)):
            man = world.men[number]
            if not man.fit:
                continue
            if not trap.found and man.pose.pace != "run" and _notices(world, man, trap):
                trap.found = True
                world.report(man, "trap", f"finds a trap: {explosive.name.lower()}")
            (dx, dy), careless = heading(trap.at, man.at), man.pose.pace == "run" or (man.pose.pace and not trap.found)
            in_front = dx * trap.way[0] + dy * trap.way[1] >= explosive.arc - 1e-9
            if careless and in_front and distance(trap.at, man.at) <= explosive.trigger:
                _spring(world, trap, man)
                break


def found_near(world: World, side: Side, at: Point) -> Trap | None:
    found = [trap for trap in world.entities.all(Trap) if trap.found and not trap.spent and trap.side != side]
    nearest = min(found, key=lambda trap: distance(trap.at, at), default=None)
    return nearest if nearest and distance(nearest.at, at) <= world.rules.traps.notice else None


def laid(world: World, man: Man) -> bool:
    """Returns whether he is done with it."""
    name, place = man.activity.item, man.activity.at
    if _margin(world, man) < world.rules.check.success:
        return False
    if use_up(world, man, name):
        way = man.pose.fx, man.pose.fy
        world.entities.add(Trap(world.new_id(man.side), man.side, man.id, name, place, way))
        world.report(man, "trap", f"sets a trap: {world.content.explosives[name].name.lower()}")
    return True


def disarmed(world: World, man: Man) -> bool:
    trap, margin = found_near(world, man.side, man.activity.at), _margin(world, man)
    if trap and margin >= world.rules.check.success:
        trap.spent = True
        world.report(man, "trap", "disarms the trap")
    elif trap and margin <= -world.rules.traps.fumble:
        _spring(world, trap, man)
    else:
        return trap is None
    return True


def _margin(world: World, man: Man) -> int:
    terms = ("Trapper", man.talent.trapping), ("Helped", check_bonus(world, man))
    return world.check(
        man, "working on a trap", man.talent.level("traps"), DIFFICULTIES.index(world.rules.traps.difficulty), terms
    )


def _notices(world: World, man: Man, trap: Trap) -> bool:
    """He keeps his roll for as long as he would against a man, or he would find every trap."""
    rules, level = world.rules, man.talent.level("fieldcraft.spotting", world.terrain_under(man))
    if distance(man.at, trap.at) > rules.traps.notice:
        return False
    epoch = world.tick // max(1, rules.ticks(rules.spotting.keep))
    gifted = round((man.profile.perception - rules.soldiers.average) * rules.spotting.perception)
    modifier = gifted + man.talent.spotting + man.talent.trapping + world.lighting.shot
    roll = chance.roll(world.standing.seed, epoch, man.id, "notice", trap.id)
    return rules.check.margin(level, DIFFICULTIES.index(rules.traps.find), modifier, roll) >= rules.check.success


def _spring(world: World, trap: Trap, man: Man) -> None:
    explosive, by = world.content.explosives[trap.explosive], None if trap.by is None else world.men[trap.by]
    trap.spent = True
    world.report(man, "trap", f"sets off a trap: {explosive.name.lower()}")
    if explosive.stakes:
        damage = distribution(explosive.damage).draw(world.roll(man, "stakes"))
        leg = ("left-lower-leg", "right-lower-leg")[world.die(2, man, "leg") - 1]
        strike(world, Strike(man, leg, damage, "piercing", trap.explosive, by, trap.at, "fragment"))  # type: ignore[arg-type]
    else:
        if world.near(trap.at, explosive.noise * world.air.hearing, trap.side):
            world.entities.remove(trap)
        explode(world, trap.explosive, trap.at, by, trap.at, trap.id, way=trap.way)
