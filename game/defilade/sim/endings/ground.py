"""Who holds each objective, and the clock of a side that holds all that it came for."""

from collections.abc import Iterator

from defilade.content.battlemap import Objective
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.sim.state.actors import Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.terrain.ground import distance

_TAKEN = Message("objective-taken", "objective", "We have taken {objective}")
_LOST = Message("objective-lost", "objective", "The enemy has taken {objective}")


def contest(world: World) -> list[list[Side]]:
    """Once a beat. Returns the sides that have men on each objective."""
    state, objectives = world.state, world.objectives
    if "rescue" in (world.forces["blue"].goal, world.forces["red"].goal):
        return []  # the ground is no prize
    present = [_occupy(world, index, objective) for index, objective in enumerate(objectives)]
    holders = [
        side
        for side in SIDES
        if (needed := needed_by(world, side))
        and all(state.holders[index] == side and enemy_of(side) not in present[index] for index in needed)
        and not any(world.leaving(each) for each in SIDES)
        and not _under_fire(world, side, needed)
    ]
    # If each has taken the other's ground, only a clock that was already running goes on.
    if not (state.holding and state.holding[0] in holders):
        state.holding = (holders[0], world.tick) if len(holders) == 1 else None
    return present


def needed_by(world: World, side: Side) -> list[int]:
    """The objectives that it has to take; none, if its goal is another."""
    objectives, taking = world.objectives, world.forces[side].goal == "take"
    return [index for index, objective in enumerate(objectives) if taking and objective.side != side]


def ticks_to_hold(world: World) -> int:
    """Of the clock that is running. It allows the enemy time to walk to the ground and fight for it."""
    assert world.state.holding is not None
    (side, since), rules = world.state.holding, world.rules
    start = next(zone.centre for zone in world.setup.map.layout.zones if zone.side != side)
    metres = max(world.survey.way(start, world.objectives[it].centre, 1000)[-1][1] for it in needed_by(world, side))
    walk = metres / rules.movement.pace["walk"]
    return max(
        0, max(since + rules.ticks(rules.winning.hold), rules.ticks(walk + rules.winning.allowance)) - world.tick
    )


def conceded(world: World, side: Side) -> bool:
    """The enemy's clock has run out, and none of the side is on his way to fight for the ground."""
    if not world.state.holding or world.state.holding[0] == side or ticks_to_hold(world):
        return False
    places = [world.objectives[index] for index in needed_by(world, enemy_of(side))]
    return not any(
        distance(job.route[-1], place.centre) <= _reach(world, place)
        for man in world.sides[side]
        if (job := man.duty.job) and job.route and not (world.rule_of(man).standing or man.health.crippled)
        for place in places
    )


def _reach(world: World, objective: Objective) -> float:
    return (objective.width + objective.height) / 4 + world.rules.winning.contest


def _under_fire(world: World, side: Side, needed: list[int]) -> bool:
    return any(
        world.tick - enemy.kit.last_fired <= world.beat
        for place in map(world.objectives.__getitem__, needed)
        for enemy in world.near(place.centre, _reach(world, place), enemy_of(side))
    )


def _occupy(world: World, index: int, objective: Objective) -> list[Side]:
    """The only side with men on it takes it. A side learns that it has lost one by knowing of an enemy on it."""
    state = world.state
    sides = [side for side in SIDES if not world.leaving(side) and any(_present(world, objective, side))]
    if len(sides) == 1:
        holder = state.holders[index] = sides[0]
        known = state.believed[enemy_of(holder)][index] != holder and any(
            man.sighting.contact and world.tick - man.sighting.contact.tick <= world.beat
            for man in _present(world, objective, holder)
        )
        for side in (holder, enemy_of(holder)) if known else (holder,):
            if state.believed[side][index] != holder:
                state.believed[side][index] = holder
                world.announce(_TAKEN if side == holder else _LOST, side, objective.centre, objective=index)
    return sides


def _present(world: World, objective: Objective, side: Side) -> Iterator[Man]:
    for man in world.near(objective.centre, (objective.width + objective.height) / 2, side):
        if man.nerve.morale != "broken" and not man.duty.lost and objective.holds(*man.at):
            yield man
