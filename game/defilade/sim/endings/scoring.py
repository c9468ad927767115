"""The sum that decides a battle."""

from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.sim.interface.views import Result, Score, Tally
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World

_LINES = (
    "The mission",
    "Objectives held",
    "Enemy put out of action",
    "Enemy taken or left behind",
    "Men reached at a crash",
)


def tally(world: World, side: Side) -> Tally:
    men = world.sides[side]
    statuses, fired = [man.health.status for man in men], sum(man.kit.fired for man in men)
    killed, taken = statuses.count("dead"), statuses.count("surrendered")
    return Tally(len(men), _casualties(world, side), killed, taken, fired, sum(_points(world, side)))


def leader(world: World) -> Side | None:
    blue, red = (sum(_points(world, side)) for side in SIDES)
    return "blue" if blue > red else "red" if red > blue else None


def result(world: World) -> Result | None:
    if not world.state.result:
        return None
    winner, reason = world.state.result
    if winner != leader(world):
        return Result(winner, reason, world.tick)  # it was fought to its end before battles were scored so
    lines = _LINES if _crashed(world) else _LINES[:-1]
    scores = tuple(map(Score, lines, *(_points(world, side) for side in SIDES)))
    lead = abs(sum([line.blue - line.red for line in scores]))
    return Result(winner, reason, world.tick, world.rules.winning.grade(lead, _worth(world, winner or "blue")), scores)


def _worth(world: World, side: Side) -> int:
    return world.rules.winning.mission(len(world.sides[side]), len(world.objectives) + len(_crashed(world)))


def _casualties(world: World, side: Side) -> int:
    return sum([man.health.status not in ("fit", "left") or man.health.evacuated for man in world.sides[side]])


def _points(world: World, side: Side) -> tuple[int, ...]:
    rules, enemy = world.rules.winning, enemy_of(side)
    prisoners = [man.health.status for man in world.sides[enemy]].count("surrendered")
    return (
        _worth(world, side) * (world.state.accomplished == side),
        rules.objective * world.state.holders.count(side),
        rules.casualty * (_casualties(world, enemy) - prisoners),
        rules.prisoner * prisoners,
        rules.objective * sum([_reached_by(man) == side for man in _crashed(world)]),
    )


def _crashed(world: World) -> list[Man]:
    return [man for man in world.stranded if man.member.crashed]


def _reached_by(man: Man) -> Side | None:
    if man.health.status == "surrendered":
        return enemy_of(man.side)
    return None if man.duty.lost or man.health.status == "dead" else man.side
