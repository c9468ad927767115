"""What the content models allow at each key, read from their annotations."""

from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

# What the annotations do not say: the plain strings that are ids, and the tables that define them.
# In a table, it is the keys that are ids.
REFERENCES: dict[str, tuple[str, ...]] = {
    "Rules.open_ground": ("terrain",),
    "Terrain.replaces": ("terrain",),
    "Ammunition.explosive": ("explosives",),
    "WoundTable.rows": ("injuries",),
    "Weapon.ammunition": ("ammunition",),
    "Weapon.launcher": ("weapons",),
    "Background.home": ("terrain",),
    "Role.weapon": ("weapons",),
    "Role.sidearm": ("weapons",),
    "Role.blade": ("blades",),
    "Role.explosives": ("explosives",),
    "Role.armour": ("armour",),
    "Role.uniform": ("uniforms",),
    "Role.traits": ("traits",),
    "Unit.men": ("roles",),
    "Unit.units": ("units",),
    "Faction.doctrine": ("doctrines",),
    "Faction.squad": ("units", "roles"),
    "Faction.backgrounds": ("backgrounds",),
    "Faction.traits": ("traits",),
    "Faction.mortar": ("explosives",),
    "Faction.pilot": ("roles",),
    "Aircraft.gun": ("weapons",),
    "Aircraft.rocket": ("explosives",),
    "Force.faction": ("factions",),
    "Deployment.unit": ("units", "roles"),
    "ManFacts.weapon": ("weapons",),
    "ManFacts.terrain": ("terrain",),
    "ManFacts.trait": ("traits",),
    "ManFacts.background": ("backgrounds",),
    "ManFacts.role": ("roles",),
    "ManFacts.faction": ("factions",),
    "Person.background": ("backgrounds",),
    "Person.traits": ("traits",),
    "Trait.home": ("terrain",),
    "Campaign.rules": ("campaign_rules",),
    "Stage.scenario": ("scenarios",),
    "Army.faction": ("factions",),
    "Army.squads": ("units", "roles"),
    "Formation.faction": ("factions",),
    "Supply.armour": ("armour",),
    "Supply.explosives": ("explosives",),
    "Supply.traps": ("explosives",),
    "Supply.allies": ("units", "roles"),
}
VALUE_REFERENCES: dict[str, tuple[str, ...]] = {  # tables whose values are ids
    "Faction.aircraft": ("aircraft",),
    "Supply.weapons": ("weapons",),
}
WORDS = {
    "ManFacts.family",
    "SideFacts.holds",
    "SideFacts.area",
    "BattleFacts.flag",
    "BattleFacts.man",
    "Weapon.skill",
    "Terrain.backdrop",
    "Manifest.requires",
    "Stage.district",
    "Formation.supplies",
    "Grid.rows",
    "Learning.skill",
}  # like ids, they have no letter case
FILES = {"Scenario.map", "Report.file"}  # named relative to the file that they are written in


@dataclass(frozen=True, eq=False)
class Slot:
    """A place for a value. A `record` has fixed keys; a `table` has keys of the modder's choosing."""

    form: Literal["record", "table", "list", "text", "word", "file", "number", "flag", "any"]
    fields: dict[str, "Slot"] = field(default_factory=dict)  # of a record
    items: tuple["Slot", ...] = ()  # one for a table or a list; one for each place in a list of fixed length
    choices: tuple[str, ...] = ()  # for a word, or for a table's keys
    refers: tuple[str, ...] = ()
    optional: bool = False
    owners: tuple[str, ...] = ()  # of a record: the names of its model and of those that it inherits from

    def item(self, index: int = 0) -> "Slot":
        return self.items[min(index, len(self.items) - 1)]


ANY = Slot("any")


@cache
def record(model: type[BaseModel]) -> Slot:
    owners = [base.__name__ for base in model.__mro__]

    def marked(name: str) -> str:
        known = (*REFERENCES, *VALUE_REFERENCES, *WORDS, *FILES)
        return next((f"{owner}.{name}" for owner in owners if f"{owner}.{name}" in known), "")

    fields = {info.alias or name: _slot(info.annotation, marked(name)) for name, info in model.model_fields.items()}
    return Slot("record", fields, owners=tuple(owners))


def _slot(annotation: Any, mark: str) -> Slot:
    origin, arguments = get_origin(annotation), get_args(annotation)
    refers = REFERENCES.get(mark, ())
    if origin is Annotated:
        return _slot(arguments[0], mark)
    if origin in (Union, UnionType):
        options = [option for option in arguments if option is not NoneType]
        inner = _slot(options[0], mark) if len(options) == 1 else ANY
        return Slot(**{**vars(inner), "optional": NoneType in arguments})
    if origin is Literal and all(isinstance(choice, str) for choice in arguments):
        return Slot("word", choices=arguments)
    if origin is dict and mark in VALUE_REFERENCES:
        return Slot(
            "table", items=(Slot("word", refers=VALUE_REFERENCES[mark]),), choices=_slot(arguments[0], "").choices
        )
    if origin is dict:
        return Slot("table", items=(_slot(arguments[1], ""),), choices=_slot(arguments[0], "").choices, refers=refers)
    if origin in (tuple, list, frozenset):
        return Slot("list", items=tuple(_slot(item, mark) for item in arguments if item is not ...))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return record(annotation)
    if annotation is str:
        return Slot("file" if mark in FILES else "word" if mark else "text", refers=refers)
    if annotation is bool:
        return Slot("flag")
    return Slot("number") if annotation in (int, float) else ANY
