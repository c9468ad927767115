"""Finding cover when under fire."""

from defilade.sim.state.actors import Man
from defilade.sim.state.world import World
from defilade.sim.systems.movement import INTENT, go, may_step, step_aside
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import along, distance


def seek_cover(world: World, man: Man) -> bool:
    if not (world.under_fire(man) and find_cover(world, man)):
        return False
    go(world, man, "run" if distance(man.at, man.duty.detour[-1]) > 1.5 else "crawl", "Taking cover", INTENT)
    return True


def find_cover(world: World, man: Man) -> bool:
    """Give him a detour to it, if he needs it and there is any."""
    rules, way, at = world.rules.reflexes, man.nerve.threat, (man.pose.x, man.pose.y)
    if not may_step(world, man) or man.aim.burst or world.ground.parapet(at, way) > LOW_COVER:
        return False
    eye = world.heights["standing"] - world.eye
    if not world.ground.any_cover(at, rules.cover, way, eye):
        return step_aside(world, man, None)
    taken = [
        friend.duty.detour[-1] if friend.duty.detour else (friend.pose.x, friend.pose.y)
        for friend in world.near(at, rules.cover + rules.interval, man.side)
        if friend is not man
    ]
    spot = world.ground.best_spot(at, rules.cover, along(at, way, 100), taken, rules.interval / 2, eye, covered=True)
    return step_aside(world, man, spot)
