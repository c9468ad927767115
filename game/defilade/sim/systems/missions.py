"""The goals besides taking ground: hold, survive, exit, rescue and capture."""

from math import ceil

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
_LEAVES = Message("leaves", "objective", "{man} is safely away")


def carry_out(world: World, side: Side) -> None:
    """Once a beat: stranded men are found or taken, and men who are to leave by an exit do so."""
    rules, goal = world.rules.winning, world.forces[side].goal
    for man in world.sides[side] if goal == "rescue" else ():
        if not man.member.stranded or man.health.status not in ("fit", "down"):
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
    for man in _leavers(world, side):
        inside = any(zone.side == side and zone.holds(*man.at) for zone in world.setup.map.layout.exits)
        if inside and (man.fit or (man.member.stranded and man.health.status == "down")):
            casualties.go_off_field(world, man, "left")
            world.report(_LEAVES, man)


def verdict(world: World, side: Side) -> tuple[bool, str] | None:
    """Whether the side has met an exit or rescue goal or can no longer meet it, with the words for that."""
    goal, statuses = world.forces[side].goal, [man.health.status for man in _leavers(world, side)]
    if not statuses:
        return None
    if goal == "rescue":
        if "surrendered" in statuses:
            return False, "has had its man captured"
        if "dead" in statuses or "fled" in statuses:
            return False, "has lost the man that it came for"
        return (True, "has got its man out") if set(statuses) == {"left"} else None
    if statuses.count("left") >= _quota(world, side):
        return True, "has got through"
    return (
        (False, "has too few left to get through")
        if statuses.count("left") + statuses.count("fit") < _quota(world, side)
        else None
    )


def progress(world: World, side: Side) -> str:
    """How its goal stands, as far as it knows."""
    goal = world.forces[side].goal
    if goal == "exit":
        return f"{sum(man.health.status == 'left' for man in world.sides[side])} of {_quota(world, side)} men out"
    for man in world.stranded if goal in ("rescue", "capture") else ():
        if man.duty.cornered is not None:
            left = world.rules.winning.capture - (world.tick - man.duty.cornered) * world.rules.time.tick
            return f"Cornered: taken in {max(0, ceil(left))} s"
    if goal == "rescue":
        return "Not found yet" if any(man.duty.lost for man in world.sides[side]) else "Found: get him to the exit"
    return ""


def _leavers(world: World, side: Side) -> list[Man]:
    goal = world.forces[side].goal
    return (
        [man for man in world.sides[side] if goal == "exit" or man.member.stranded]
        if goal in ("exit", "rescue")
        else []
    )


def _quota(world: World, side: Side) -> int:
    return max(1, ceil(len(world.sides[side]) * world.forces[side].share - 1e-9))


def things(world: World) -> list[Thing]:
    return [
        Thing(-(2**40) - man.id, "cornered", man.side, *man.at, world.rules.winning.found)
        for man in world.stranded
        if man.duty.cornered is not None
    ]
