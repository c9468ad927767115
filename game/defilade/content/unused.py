"""What one battle makes use of, and why a value plays no part in it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from pydantic import BaseModel

from defilade.content.catalogue import Content, Setup
from defilade.content.events import Action
from defilade.content.forces import Attribute
from defilade.content.mods.layering import Stack
from defilade.content.mods.locating import Key
from defilade.content.mods.schema import Slot, record
from defilade.content.mods.tidying import word
from defilade.content.problems import shown
from defilade.content.scenario import Scenario
from defilade.rules.definition import SIDES, Side

_NOUNS = {
    "terrain": "terrain", "ammunition": "ammunition", "weapons": "weapon", "explosives": "explosive", "blades": "blade",
    "armour": "armour", "uniforms": "uniform", "backgrounds": "background", "traits": "trait", "roles": "role",
    "units": "unit", "doctrines": "doctrine", "factions": "faction",
}  # fmt: skip
_NOT_BROUGHT = {"squad", "home", "replaces", "when", "unless"}  # keys that name an entry, and do not bring it


def actions_of(scenario: Scenario, kind: str) -> list[Action]:
    return [action for event in scenario.events for action in event.do if action.kind == kind]


def units_ever(setup: Setup, side: Side) -> list[str]:
    """Those that the scenario lists, that the map places, and that events bring."""
    units = [entry.unit for entry in setup.scenario.force(side).units]
    units += [unit.id for unit in setup.map.layout.units if unit.side == side]
    return units + [word(action.unit) for action in actions_of(setup.scenario, "arrive") if action.side == side]


def entries_in(setup: Setup) -> defaultdict[str, set[str]]:
    """By kind, the ids that the scenario and the map name, and those that these name in turn."""
    content, layout, kinds = setup.content, setup.map.layout, record(Content).fields
    waiting = [*_named(setup.scenario, kinds["scenarios"].item())]
    waiting += [("terrain", id_) for id_ in setup.map.legend] + [("explosives", trap.id) for trap in layout.traps]
    waiting += [(kind, unit) for side in SIDES for unit in units_ever(setup, side) for kind in ("units", "roles")]
    used: defaultdict[str, set[str]] = defaultdict(set)
    while waiting:
        kind, id_ = waiting.pop()
        if id_ not in used[kind] and id_ in getattr(content, kind):
            used[kind].add(id_)
            waiting += _named(getattr(content, kind)[id_], kinds[kind].item())
    return used


def _named(value: object, slot: Slot) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield from ((kind, value) for kind in slot.refers)
    elif isinstance(value, BaseModel):
        for name, inner in record(type(value)).fields.items():
            yield from () if name in _NOT_BROUGHT else _named(getattr(value, name, None), inner)
    elif isinstance(value, dict) and slot.form == "table":
        yield from ((kind, name) for name, count in value.items() if count for kind in slot.refers)
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _named(item, slot.item(index) if slot.items else slot)


class Usage:
    def __init__(self, setup: Setup, name: str | None, stack: Stack) -> None:
        self._setup, self._name, self._stack, self._used = setup, name, stack, entries_in(setup)

    def why_unused(self, key: Key) -> str | None:
        why = self._why_rule(key[1:]) if key[0] == "rules" else self._why_entry(key) if key[1:] else None
        return why and f"it does nothing in {shown(self._setup.scenario.name)}, because {why}"

    def _why_entry(self, key: Key) -> str | None:
        kind = str(key[0])
        if kind == "scenarios" and self._name and not self._stack.reaches(key, self._name):
            return f"that is another scenario. Set scenarios.{self._name}.{'.'.join(map(str, key[2:]))}."
        if kind in ("campaigns", "campaign_rules"):
            return "only a campaign reads that. Give it to `defilade campaign new`."
        if kind not in _NOUNS or any(self._stack.reaches(key, id_) for id_ in self._used[kind]):
            return None
        used = sorted(self._used[kind])
        return f"that {_NOUNS[kind]} is not in it. It has {', '.join(used[:16]) or 'none'}{', ...' * (len(used) > 16)}."

    def _why_rule(self, key: Key) -> str | None:
        scenario, content = self._setup.scenario, self._setup.content
        own = f"scenarios.{self._name or 'ID'}"
        skies = [scenario, *actions_of(scenario, "conditions")]
        missions = any(scenario.force(side).mortars for side in SIDES) or actions_of(scenario, "support")
        match key:
            case ("winning", "minutes") if scenario.minutes:
                return f"the scenario has its own time limit. Set {own}.minutes."
            case ("winning", "losses") if all(scenario.force(side).losses is not None for side in SIDES):
                return f"each side has its own `losses`. Set {own}.blue.losses and {own}.red.losses."
            case ("winning", "losses") if scenario.losses is not None:
                return f"the scenario has its own `losses`. Set {own}.losses."
            case ("conditions", "light" | "weather" as fact, other, *_) if all(
                getattr(it, str(fact)) != other for it in skies
            ):
                return f'its {fact} is "{getattr(scenario, fact)}". Set {own}.{fact} = "{other}".'
            case ("missions", *_):
                return "only a quick battle reads the missions."
            case ("mortars", *_) if not missions:
                return f"neither side has a mortar mission. Set {own}.blue.mortars."
            case ("soldiers", "attribute") if all(
                len(content.roles[role].attributes) == len(get_args(Attribute)) for role in self._used["roles"]
            ):
                return "every role in it gives all of its own `attributes`."
        return None
