"""Values that load, but that another value makes pointless. Each finding lists the keys that could be to blame."""

from collections.abc import Iterator
from itertools import pairwise

from defilade.content.catalogue import Content, Setup
from defilade.content.forces import Person
from defilade.content.generator.sheet import Kind
from defilade.content.lints import Finding
from defilade.content.mods.locating import Key
from defilade.content.outfit import roles_in
from defilade.content.problems import suggestion
from defilade.content.scenario import Scenario
from defilade.content.unused import actions_of, units_ever
from defilade.rules.definition import SIDES
from defilade.rules.dice import bounds
from defilade.rules.injuries import table_for

Contradiction = tuple[list[Key], str]

# Under `rules`: a table, and keys of it whose values must not fall.
_RISING = (
    (("suppression",), ("freed", "pinned")),
    (("suppression",), ("wary", "pinned")),
    (("will",), ("broken", "shaken")),
    (("will",), ("broken", "rallied")),
    (("check",), ("success", "outstanding")),
    (("winning",), ("clear", "decisive")),
    (("bodies", "wound_chart"), ("dead", "unconscious", "crippled", "unnerved")),
    (("bodies", "percent_chart"), ("pace.top", "strength.top", "endurance.top", "tiring.top")),
)


def thresholds_out_of_order(content: Content) -> Iterator[Contradiction]:
    for table, names in _RISING:
        for lower, upper in pairwise(names):
            keys: list[Key] = [("rules", *table, *name.split(".")) for name in (lower, upper)]
            low, high = (_number(content, key) for key in keys)
            if low > high:
                order = f"Keep them in the order {' ≤ '.join(names)}."
                yield keys, f"`{lower}` ({low:g}) is above `{upper}` ({high:g}), so one of them does nothing. {order}"


def _number(content: Content, key: Key) -> float:
    value: object = content
    for part in key:
        value = getattr(value, str(part))
    assert isinstance(value, int | float)
    return value


def backdrops_for_no_uniform(content: Content) -> Iterator[Contradiction]:
    known = dict.fromkeys(backdrop for uniform in content.uniforms.values() for backdrop in uniform.camouflage)
    for name, terrain in content.terrain.items():
        if terrain.backdrop not in known:
            message = (
                f"no uniform has `camouflage` for it, so none hides a man here. {suggestion(terrain.backdrop, known)}"
            )
            yield [("terrain", name, "backdrop")], message


def looks_that_are_never_drawn(content: Content) -> Iterator[Contradiction]:
    for name, terrain in content.terrain.items():
        if terrain.look.plants and terrain.shape not in ("area", "post"):
            message = f'plants are never drawn on a {terrain.shape}. Remove them, or use shape = "area" or "post".'
            yield [("terrain", name, "look", "plants")], message
        if terrain.look.crops and terrain.look.surface != "flooded":
            yield [("terrain", name, "look", "crops")], 'crops are drawn only with surface = "flooded". Set that.'


def openings_that_open_nothing(content: Content) -> Iterator[Contradiction]:
    for name, terrain in content.terrain.items():
        opening: Key = ("terrain", name, "opening")
        bottom, top = terrain.opening
        if terrain.shape != "building":
            yield [opening, ("terrain", name, "slit")], 'only a building has windows. Set shape = "building".'
            continue
        if bottom >= top:
            yield [opening], f"its bottom ({bottom:g} m) is not below its top ({top:g} m). Give the lower one first."
        if min(bottom, top) >= terrain.height:
            message = (
                f"the `opening` is above the roof, at a `height` of {terrain.height:g} m. Lower it, or raise that."
            )
            yield [opening, ("terrain", name, "height")], message


def terrain_that_the_generator_cannot_use(content: Content) -> Iterator[Contradiction]:
    laid = [kind.id for kind in Kind]
    last = {old: name for name, terrain in content.terrain.items() for old in terrain.replaces}
    for name, terrain in content.terrain.items():
        keys: list[Key] = [("terrain", name, "replaces")]
        for old in terrain.replaces:
            if old not in laid:
                yield keys, f'the map generator never lays "{old}". {suggestion(old, laid)}'
            elif last[old] != name:
                yield keys, f'"{last[old]}" also replaces "{old}", and wins. Remove one.'
            elif content.terrain[old].pace and not terrain.pace:
                yield (
                    keys,
                    f'men can cross "{old}" but not this, so a generated map may be cut in two. Give it a `pace`.',
                )


def rates_with_no_burst(content: Content) -> Iterator[Contradiction]:
    bursts = [mode for mode, cadence in content.rules.handling.cadence.items() if cadence.rounds > 2]
    for name, weapon in content.weapons.items():
        if weapon.rate > 1 and not set(weapon.modes) & set(bursts):
            fix = f'Add "{bursts[0]}" to its `modes`, or remove it.' if bursts else "Remove it."
            yield [("weapons", name, "rate")], f"it does nothing, because the weapon fires no bursts. {fix}"


def shells_in_a_mans_pack(content: Content) -> Iterator[Contradiction]:
    for name, role in content.roles.items():
        for explosive, count in role.explosives.items():
            if count and content.explosives[explosive].use == "shell":
                fix = 'Give it use = "thrown", or give him a weapon whose ammunition has it as its `explosive`.'
                yield [("roles", name, "explosives", explosive)], f"he can neither throw nor set a shell. {fix}"


def gifts_that_nobody_gets(content: Content) -> Iterator[Contradiction]:
    traits = {name for table in (content.roles, content.factions) for entry in table.values() for name in entry.traits}
    people = [person for scenario in content.scenarios.values() for person in _people(scenario)]
    traits |= {name for person in people for name in person.traits or ()}
    for name in content.traits.keys() - traits:
        yield [("traits", name)], "nobody has it. Add it to the `traits` of a role or a faction."
    pasts = {name for faction in content.factions.values() for name in faction.backgrounds}
    for name in content.backgrounds.keys() - pasts - {person.background for person in people}:
        yield [("backgrounds", name)], "nobody has it. Add it to the `backgrounds` of a faction."


def _people(scenario: Scenario) -> list[Person]:
    named = [person for side in SIDES for entry in scenario.force(side).units for person in entry.men]
    return named + [person for action in actions_of(scenario, "arrive") for person in action.men or ()]


def injuries_that_nobody_suffers(content: Content) -> Iterator[Contradiction]:
    tables = content.wound_tables
    for name in content.injuries.keys() - {row for table in tables.values() for row in table.rows}:
        yield [("injuries", name)], "no wound table gives it. Add it to the `rows` of one."
    for name, table in tables.items():
        if taken := [part for part in table.parts if table_for(tables, part) is not table]:
            message = f"another table also has {', '.join(taken)}, and is used instead. Give each part to one table."
            yield [("wound_tables", name, "parts")], message
        low, high = bounds(table.roll)
        for row, least in table.rows.items():
            too_high = table.per_damage <= 0 and least > high and table.row(high) != row
            too_low = table.per_damage >= 0 and least < low and table.row(low) != row
            if too_high or too_low:
                message = f"it is never rolled, because {table.roll} gives {low} to {high}. Change one or the other."
                yield [("wound_tables", name, "rows", row), ("wound_tables", name, "roll")], message


CONTRADICTIONS = (
    thresholds_out_of_order,
    backdrops_for_no_uniform,
    looks_that_are_never_drawn,
    openings_that_open_nothing,
    terrain_that_the_generator_cannot_use,
    rates_with_no_burst,
    shells_in_a_mans_pack,
    gifts_that_nobody_gets,
    injuries_that_nobody_suffers,
)


def mortars_that_cannot_be_called(setup: Setup) -> Iterator[Finding]:
    """Its keys are under the scenario."""
    content = setup.content
    for side in SIDES:
        force = setup.scenario.force(side)
        keys: list[Key] = [(side, "mortars")] if force.mortars else []
        for index, event in enumerate(setup.scenario.events):
            keys += [("events", index, "do", n) for n, it in enumerate(event.do) if it.mortars and it.side == side]
        if not keys or not content.rules.on.mortars:
            continue
        if content.factions[force.faction].mortar is None:
            fix = f"Set factions.{force.faction}.mortar to a shell."
            yield keys[0], f"its mortars cannot be called, because the faction has no `mortar`. {fix}"
        if not any(content.roles[role].radio for unit in units_ever(setup, side) for role in roles_in(content, unit)):
            fix = "Give one of its roles `radio = true`."
            yield keys[0], f"its mortars cannot be called, because nobody on this side has a radio. {fix}"
