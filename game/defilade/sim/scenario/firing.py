"""Testing a scenario's events, and the facts that they ask about."""

from collections.abc import Iterator

from defilade.content.battlemap import Area
from defilade.content.events import BattleFacts, SideFacts
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.rules.facts import compiled, holds
from defilade.sim.endings.scoring import tally
from defilade.sim.scenario.actions import ACTIONS
from defilade.sim.state.world import World


def fire_events(world: World) -> None:
    """Once a beat. An event sees what those before it have done."""
    state = world.state
    for index, event in enumerate(world.written.scenario.events):
        count, last = state.firings.get(index, (0, 0))
        if state.result or count >= event.times or (count and world.tick - last < world.rules.ticks(event.every)):
            continue
        if _holds(world, event.when) and not (event.unless is not None and _holds(world, event.unless)):
            state.firings[index] = count + 1, world.tick
            for action in event.do:
                ACTIONS[action.kind](world, action)


def areas(world: World) -> Iterator[Area]:
    layout = world.setup.map.layout
    yield from (*layout.areas, *layout.objectives, *layout.zones, *layout.exits)


def _holds(world: World, facts: BattleFacts) -> bool:
    """Names have no letter case: they are made lower case as a mod is read."""
    state, named = world.state, facts.man or ()
    since = min([state.flags[flag] for flag in facts.flag or () if flag in state.flags], default=0)
    readers = {
        "seconds": lambda *_: (world.tick - since) * world.rules.time.tick,
        "flag": lambda *_: tuple(state.flags),
        "contact": lambda *_: any(_in_contact(world, side) for side in SIDES),
        "light": lambda *_: state.amendments.light or world.sky[0],
        "weather": lambda *_: state.amendments.weather or world.sky[1],
        "man": lambda *_: tuple(man.profile.person.lower() for man in world.men.values()),
        "status": lambda *_: tuple(it.health.status for it in world.men.values() if it.profile.person.lower() in named),
    }
    sides = {side: _of_a_side(world, side, wanted) for side in SIDES if (wanted := getattr(facts, side))}
    return holds(compiled(facts, readers | sides), None, 0, 0, 0)


def _of_a_side(world: World, side: Side, facts: SideFacts) -> dict[str, object]:
    def places() -> list[Area]:
        return [area for area in areas(world) if area.name.lower() in (facts.area or ())]

    def men() -> list[tuple[float, float]]:
        return [man.at for man in world.sides[side] if man.fit and not man.lost]

    def inside(*_: object) -> int:
        within = places()
        return sum([not within or any(area.holds(*at) for area in within) for at in men()])

    held = zip(world.written.map.layout.objectives, world.state.holders, strict=True)
    return {
        "holds": lambda *_: tuple(objective.name.lower() for objective, holder in held if holder == side),
        "area": lambda *_: (
            facts.area if facts.men or inside() else ()
        ),  # with `men`, it only says where they are counted
        "men": inside,
        "casualties": lambda *_: tally(world, side).casualties,
        "losses": lambda *_: tally(world, side).casualties / max(1, len(world.sides[side])),
        "contact": lambda *_: _in_contact(world, side),
        "spirit": lambda *_: world.state.sides[side].spirit,
    }


def _in_contact(world: World, side: Side) -> bool:
    return any(world.spotted(enemy) and enemy.fit for enemy in world.sides[enemy_of(side)])
