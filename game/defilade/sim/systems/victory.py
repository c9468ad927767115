"""Objectives, and the end of the battle."""

from collections.abc import Iterator

from defilade.content.battlemap import Objective
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.sim.interface.views import Tally
from defilade.sim.state.actors import Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems import missions

_TAKEN = Message("objective-taken", "objective", "We have taken {objective}")
_LOST = Message("objective-lost", "objective", "The enemy has taken {objective}")


def judge(world: World) -> None:
    """Once a beat."""
    state, objectives = world.state, world.objectives
    searching = "rescue" in (world.forces["blue"].goal, world.forces["red"].goal)  # the ground is no prize
    contested = [searching or _contest(world, index, objective) for index, objective in enumerate(objectives)]
    holder = None
    for side in SIDES:
        needed = needed_by(world, side)
        if needed and all(state.holders[index] == side and not contested[index] for index in needed):
            # If each has taken the other's ground, the clock that started first keeps running.
            holder = side if holder is None or (state.holding and state.holding[0] == side) else holder
    if holder is None or not state.holding or state.holding[0] != holder:
        state.holding = (holder, world.tick) if holder else None
    for side in SIDES:
        missions.carry_out(world, side)
    state.result = _result(world)


def needed_by(world: World, side: Side) -> list[int]:
    """The objectives that it has to take; none, if its goal is another."""
    objectives, taking = world.objectives, world.forces[side].goal == "take"
    return [index for index, objective in enumerate(objectives) if taking and objective.side != side]


def _result(world: World) -> tuple[Side | None, str] | None:
    state, scenario = world.state, world.setup.scenario
    for side in SIDES:
        if verdict := missions.verdict(world, side):
            return side if verdict[0] else enemy_of(side), f"{_name(world, side)} {verdict[1]}"
    beaten = [side for side in SIDES if _beaten(world, side)]
    if len(beaten) == 2:
        return scenario.defender, "Both sides are spent"
    if beaten:
        return enemy_of(beaten[0]), f"{_name(world, beaten[0])} has lost too many men, and pulls out"
    if state.holding and ticks_to_hold(world) <= 0:
        return state.holding[0], f"{_name(world, state.holding[0])} has taken its objectives"
    if world.tick < time_limit(world):
        return None
    for side in SIDES:
        goal, objectives = world.forces[side].goal, world.objectives
        kept = all(held == side for held, own in zip(state.holders, objectives, strict=True) if own.side == side)
        if goal in ("hold", "survive", "exit", "rescue"):
            return side if goal == "survive" or (goal == "hold" and kept) else enemy_of(side), "Time has run out"
    blue, red = (state.holders.count(side) for side in SIDES)
    return scenario.defender or ("blue" if blue > red else "red" if red > blue else None), "Time has run out"


def time_limit(world: World) -> int:
    return world.rules.ticks(world.setup.minutes * 60)


def ticks_to_hold(world: World) -> int:
    since = world.state.holding[1] if world.state.holding else world.tick
    return since + world.rules.ticks(world.rules.winning.hold) - world.tick


def tally(world: World, side: Side) -> Tally:
    rules, men = world.rules.winning, world.sides[side]
    own, theirs = ([man.health.status for man in world.sides[which]] for which in (side, enemy_of(side)))
    prisoners = theirs.count("surrendered")
    score = (
        rules.casualty * (len(theirs) - theirs.count("fit") - theirs.count("left") - prisoners)
        + rules.prisoner * prisoners
    )
    score += rules.objective * world.state.holders.count(side)
    fired = sum(man.kit.fired for man in men)
    return Tally(
        len(men),
        len(own) - own.count("fit") - own.count("left"),
        own.count("dead"),
        own.count("surrendered"),
        fired,
        score,
    )


def _name(world: World, side: Side) -> str:
    return f"The {world.content.factions[world.forces[side].faction].adjective} side"


def _beaten(world: World, side: Side) -> bool:
    men = world.sides[side]
    since = world.tick - world.rules.ticks(world.rules.winning.rally)
    out = len(
        [
            man
            for man in men
            if (status := man.health.status) != "left"
            and (status != "fit" or (man.nerve.morale == "broken" and man.nerve.broke <= since))
        ]
    )
    return out > 0 and out >= len(men) * world.setup.losses - 1e-9


def _contest(world: World, index: int, objective: Objective) -> bool:
    """The only side with men on it takes it. A side learns that it has lost one by knowing of an enemy on it."""
    state = world.state
    sides = [side for side in SIDES if any(_present(world, objective, side))]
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
    return len(sides) > 1


def _present(world: World, objective: Objective, side: Side) -> Iterator[Man]:
    for man in world.near(objective.centre, (objective.width + objective.height) / 2, side):
        if man.nerve.morale != "broken" and not man.duty.lost and objective.holds(*man.at):
            yield man
