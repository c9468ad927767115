"""The goals besides taking ground: exit, patrol, raid, rescue and capture."""

from math import ceil

from defilade.content.scenario import LEAVING
from defilade.rules.definition import Side, enemy_of
from defilade.sim.interface.views import Thing
from defilade.sim.state.actors import Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems import casualties
from defilade.sim.systems.posture import interrupt

_FOUND = Message("is-found", "objective", "{man} is found")
_IS_CORNERED = Message("is-cornered", "objective", "They have cornered {other}")
_HAVE_CORNERED = Message("have-cornered", "objective", "We have him cornered")
_VISITED = Message("objective-visited", "objective", "We have been to {objective}")
_RAIDED = Message("objective-raided", "objective", "The work is done at {objective}")


def carry_out(world: World, side: Side, present: list[list[Side]]) -> None:
    """Once a beat: places are visited, stranded men are found or taken, and men leave by their exit."""
    rules, goal, visits = world.rules.winning, world.forces[side].goal, world.state.sides[side].visits
    for index in unvisited(world, side) if present else ():
        if present[index] == [side] or (goal == "patrol" and side in present[index]):
            visits[index] = visits.get(index, 0) + 1
            if index not in unvisited(world, side):
                world.announce(
                    _RAIDED if goal == "raid" else _VISITED, side, world.objectives[index].centre, objective=index
                )
    for man in world.stranded:
        if man.side != side or man.health.status not in ("fit", "down"):
            continue
        friends = [friend for friend in world.near(man.at, rules.found, side) if not friend.member.stranded]
        near = world.near(man.at, rules.found, enemy_of(side))
        captors = [enemy for enemy in near if man.duty.cornered is not None or world.sees(enemy, man.id)]
        if friends and man.duty.lost:
            man.set_found()
            interrupt(world, man)
            world.report(_FOUND, man)
        if friends or not captors:
            man.duty.cornered = None
        elif man.duty.cornered is None:
            man.duty.cornered = world.tick
            world.announce(_IS_CORNERED, side, man.at, other=man)
            world.announce(_HAVE_CORNERED, enemy_of(side), man.at, other=man)
        elif world.tick - man.duty.cornered >= world.rules.ticks(rules.capture):
            casualties.surrender(world, man, captors[0])
    fetched = any(keeps(world, side) for keeps in world.hooks.keeps_at_exit)
    for man in () if fetched or unvisited(world, side) else leavers(world, side):
        if (man.fit or (man.member.stranded and man.health.status == "down")) and at_exit(world, man):
            casualties.get_away(world, man)


def verdict(world: World, side: Side) -> tuple[bool, str] | None:
    """Whether the side has met a goal that ends at an exit, or can no longer meet it, with the words for that."""
    goal, men = world.forces[side].goal, leavers(world, side)
    if not men:
        return None
    statuses = ["fit" if man.health.aboard else man.health.status for man in men]
    if goal == "rescue":
        if "surrendered" in statuses:
            return False, "has had its man captured"
        if "dead" in statuses or "fled" in statuses:
            return False, "has lost the man that it came for"
        return (True, "has got its man out") if set(statuses) == {"left"} else None
    through = _through(world, side)
    if through >= _quota(world, side):
        return True, "has got through" if goal == "exit" else f"is back from its {goal}"
    return (False, "has too few left to get through") if through + statuses.count("fit") < _quota(world, side) else None


def spoiled(world: World, side: Side) -> bool:
    """The man whom it wanted alive is dead."""
    return world.forces[side].goal == "capture" and any(
        man.health.status == "dead" for man in leavers(world, enemy_of(side))
    )


def progress(world: World, side: Side) -> str:
    """How its goal stands, as far as it knows."""
    goal, places = world.forces[side].goal, len(world.objectives)
    if left := len(unvisited(world, side)):
        return f"{places - left} of {places} {'raided' if goal == 'raid' else 'places visited'}"
    if goal in LEAVING and goal != "rescue":
        return f"{_through(world, side)} of {_quota(world, side)} men out"
    for man in world.stranded:
        if man.duty.cornered is not None and man.health.status in ("fit", "down"):
            seconds = world.rules.winning.capture - (world.tick - man.duty.cornered) * world.rules.time.tick
            return f"Cornered: taken in {max(0, ceil(seconds))} s"
    if goal == "rescue":
        return "Not found yet" if any(man.duty.lost for man in world.sides[side]) else "Found: get him to the exit"
    lost = any(man.duty.lost and man.health.status in ("fit", "down") for man in world.sides[side])
    return "Reach the men at the crash" if lost else ""


def unvisited(world: World, side: Side) -> list[int]:
    """The objectives that a patrol or a raid has yet to see to."""
    goal, visits = world.forces[side].goal, world.state.sides[side].visits
    if goal not in ("patrol", "raid"):
        return []
    beats = max(1, round(world.rules.winning.raid / world.beat_seconds)) if goal == "raid" else 1
    return [index for index in range(len(world.objectives)) if visits.get(index, 0) < beats]


def at_exit(world: World, man: Man) -> bool:
    return any(zone.side == man.side and zone.holds(*man.at) for zone in world.setup.map.layout.exits)


def _through(world: World, side: Side) -> int:
    gone = [
        man
        for man in world.sides[side]
        if man.health.status == "left" and not (man.health.evacuated or man.health.aboard)
    ]
    anywhere = world.forces[side].goal != "exit"  # a patrol or a raid has only to get back
    return 0 if unvisited(world, side) else sum([anywhere or at_exit(world, man) for man in gone])


def leavers(world: World, side: Side) -> list[Man]:
    goal = world.forces[side].goal
    return [man for man in world.sides[side] if goal != "rescue" or _sought(man)] if goal in LEAVING else []


def _sought(man: Man) -> bool:
    """He was stranded from the start. Those of a later crash are worth points, but are not the mission."""
    return man.member.stranded and not man.member.crashed


def _quota(world: World, side: Side) -> int:
    return max(1, ceil(len(world.sides[side]) * world.forces[side].share - 1e-9))


def things(world: World) -> list[Thing]:
    return [
        Thing(-(2**40) - man.id, "cornered", man.side, *man.at, world.rules.winning.found)
        for man in world.stranded
        if man.duty.cornered is not None and man.health.status in ("fit", "down")
    ]
