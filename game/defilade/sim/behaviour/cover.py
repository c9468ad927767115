"""Finding cover when under fire, and a place to fire from."""

from collections.abc import Sequence

from defilade.rules.definition import Point, Side
from defilade.sim.combat.firing import friend_in_the_way
from defilade.sim.combat.line_of_fire import line_of_fire
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World
from defilade.sim.systems import dangers
from defilade.sim.systems.movement import INTENT, go, may_step, step_aside
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import across, along, distance, heading

_RETRY = 3  # beats between a man's searches for a firing position
_CHOICES = 3  # that he weighs
# Shares of the furthest that he may go: ahead, and to one side. The nearest come first.
_STEPS = (
    (0, 0.15),
    (0, 0.3),
    (0.25, 0.25),
    (0, 0.5),
    (0.5, 0),
    (-0.3, 0.4),
    (0, 0.75),
    (0.55, 0.5),
    (0, 1),
    (0.95, 0.2),
)


def places_of_friends(world: World, side: Side, near: Point, radius: float, but: Sequence[Man]) -> list[Point]:
    """Where they are, or are dashing to."""
    friends = [friend for friend in world.near(near, radius, side) if friend not in but]
    return [it.duty.detour[-1] if it.duty.detour else (it.pose.x, it.pose.y) for it in friends]


def seek_cover(world: World, man: Man) -> bool:
    if not (world.under_fire(man) and find_cover(world, man)):
        return False
    world.call_out(man, "Taking cover!")
    go(world, man, "run" if distance(man.at, man.duty.detour[-1]) > 1.5 else "crawl", "Taking cover", INTENT)
    return True


def find_cover(world: World, man: Man) -> bool:
    """Give him a detour to it, if he needs it and there is any."""
    rules, way, at = world.rules.reflexes, man.nerve.threat, (man.pose.x, man.pose.y)
    if not may_step(world, man) or man.aim.burst or world.ground.parapet(at, way) > LOW_COVER:
        return False
    eye, spot, apart = world.heights["standing"] - world.eye, None, world.rules.teams.apart
    if world.ground.any_cover(at, rules.cover, way, eye):
        taken, others = places_of_friends(world, man.side, at, 25, [man]), dangers.known_enemies(world, man.side, at, 3)
        spot = world.ground.best_spot(
            at, rules.cover, along(at, way, 100), taken, apart * 1.5, eye, covered=True, apart=apart, others=others
        )
        if spot and any(distance(spot, place) < apart * 0.7 for place in taken):
            spot = None  # it is another man's
    return step_aside(world, man, spot, "Taking cover", 2.5 * rules.cover)


def may_shift(world: World, man: Man) -> bool:
    return (
        not man.duty.anchored and man.nerve.fear != "pinned" and world.tick - man.duty.detoured >= _RETRY * world.beat
    )


def find_firing_position(world: World, man: Man, mark: Point, tall: float | None, furthest: float) -> bool:
    """Set off for a place nearby that has a clear line to a figure that tall, or for area fire.

    False if there is none.
    """
    ground, at, way = world.ground, man.at, heading(man.at, mark)
    friends, choices = places_of_friends(world, man.side, at, furthest + 20, [man]), list[tuple[float, Point]]()
    exposed = world.under_fire(man) and man.pose.cover > LOW_COVER  # he would be, if he left his cover
    for ahead, aside in _STEPS:
        for place in dict.fromkeys(along(at, way, ahead * furthest, side * aside * furthest) for side in (-1, 1)):
            if not ground.can_stand(*place) or _hinders(place, way, friends, world.rules.teams.apart * 0.75):
                continue
            cost, covered = ground.walk_cost(at, place), ground.parapet(place, way) > LOW_COVER
            if cost is None or cost > 2.5 * furthest:
                continue
            line = line_of_fire(world, man, mark, tall, place)
            if not isinstance(line, str) and friend_in_the_way(world, man, place, line.top, mark, line.low) < 0:
                choices.append((cost + line.density - covered * (30 if exposed else 6), place))
        if len(choices) >= _CHOICES:
            break
    if not step_aside(world, man, min(choices)[1] if choices else None, "Moving for a clear shot", 2.5 * furthest):
        return False
    world.call_out(man, "Shifting!")
    go(world, man, "run" if distance(at, man.duty.detour[-1]) > 1.6 else "sneak", man.duty.reason, INTENT)
    return True


def _hinders(place: Point, way: Point, friends: list[Point], apart: float) -> bool:
    """It is beside a friend, or in front of one who faces the same way."""
    for x, y in friends:
        dx, dy = place[0] - x, place[1] - y
        if dx * dx + dy * dy < apart * apart or (dx * way[0] + dy * way[1] > 0 and abs(across((dx, dy), way)) < 1.5):
            return True
    return False
