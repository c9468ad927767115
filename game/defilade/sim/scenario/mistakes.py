"""The mistakes in a scenario's events that show only once its map is read and its men are mustered."""

from collections.abc import Collection, Iterator

from defilade.content.events import Action, BattleFacts
from defilade.content.limits import MOST_SOLDIERS
from defilade.content.mods.strength import strengths
from defilade.content.problems import Problem, shown, suggestion
from defilade.content.scenario import LEAVING
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES
from defilade.sim.interface.orders import order_from
from defilade.sim.scenario.firing import areas
from defilade.sim.state.world import World


def in_events(world: World) -> Iterator[Problem]:
    events = world.written.scenario.events
    actions = [action for event in events for action in event.do]
    men, sizes = len(world.actors), strengths(world.content) if events else {}
    for number, event in enumerate(events):
        found: list[tuple[tuple[str | int, ...], str]] = []
        for key, facts in (("when", event.when), ("unless", event.unless)):
            found += [((key,), message) for message in (_in_facts(world, facts, actions) if facts else ())]
        for index, action in enumerate(event.do):
            found += [(("do", index), message) for message in _in_action(world, action, actions)]
            if men <= MOST_SOLDIERS < (men := men + sizes.get((action.unit or "").lower(), 0) * event.times):
                found.append((("do", index), f"with these the battle has over {MOST_SOLDIERS:,} men. Bring fewer."))
        for part, message in found:
            file, line, name = event.source.places.get(part, (world.written.scenario.name, None, f"events[{number}]"))
            yield Problem(file, line, f"{name}: {message}")


def in_lifts(world: World) -> Iterator[Problem]:
    for side, force in world.forces.items():
        name = world.content.factions[force.faction].aircraft.get("lift-in")
        for lift in force.lifts if name else ():
            men, seats = strengths(world.content)[lift.unit], world.content.aircraft[name or ""].seats
            if men > seats:
                message = (
                    f"{side}.lifts: {lift.unit} has {men} men, and the {name} seats {seats}. List its teams instead."
                )
                yield Problem(world.written.scenario.name, None, message)


def _unknown(what: str, names: Collection[str] | None, known: Collection[str], none: str) -> Iterator[str]:
    known = sorted({name.lower() for name in known if name})
    for name in (name for name in names or () if name.lower() not in known):
        yield f"expected {what}, found {shown(name)}. {suggestion(name, known) if known else none}"


def _objectives(world: World, names: Collection[str] | None) -> Iterator[str]:
    return _unknown("an objective's name", names, [it.name for it in world.objectives], "Name one in Tiled.")


def _in_facts(world: World, facts: BattleFacts, actions: list[Action]) -> Iterator[str]:
    flags = [action.name or "" for action in actions if action.kind == "flag"]
    men = [man.profile.person for man in world.men.values()]
    men += [it.name for action in actions for it in action.men or ()]
    men += [it.name for force in world.forces.values() for lift in force.lifts for it in lift.men]
    yield from _unknown("a flag that an event sets", facts.flag, flags, 'Set it with { kind = "flag", name = ... }.')
    yield from _unknown("a man whom the scenario names", facts.man, men, "Name him in his unit's `men`.")
    for side in filter(None, (facts.blue, facts.red)):
        yield from _objectives(world, side.holds)
        names = [area.name for area in areas(world)]
        yield from _unknown("an area's name", side.area, names, "Draw an object of class `area` in Tiled, and name it.")


def _in_action(world: World, action: Action, actions: list[Action]) -> Iterator[str]:
    ground, side = world.ground, action.side or SIDES[0]
    if action.at and not ground.holds(*action.at):
        yield f"`at` is off the map, which is {ground.width:g} by {ground.height:g} m. Move it."
    elif action.kind == "arrive" and action.at and not ground.best_spot(action.at, 12, action.at, [], 1, 0):
        yield "nobody can stand within 12 m of `at`. Move it to open ground."
    if action.kind == "objective":
        yield from _objectives(world, [action.name or ""])
    if action.goal in LEAVING and not any(zone.side == side for zone in world.setup.map.layout.exits):
        yield f"{side} has no way out. Give the map an `exit` object whose `side` is {side}."
    if action.order is not None:
        try:
            order = order_from(action.order)
        except DefiladeError as error:
            yield f'{error} Write it as in a script, such as {{ kind = "move", unit = "Alpha", to = [40, 60] }}.'
            return
        units = [unit.name for unit in world.units if unit.side == side]
        units += [it.name or "" for it in actions if it.kind == "arrive" and it.side == side]
        if not world.order_rules[type(order)].give:
            yield from _unknown(f"a unit of {side}'s", [order.unit], units, "")
