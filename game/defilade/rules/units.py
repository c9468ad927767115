"""The units that content's numbers are in, and those that a mod may write them in."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

_LENGTHS = {
    "m metre metres meter meters": 1, "km": 1000, "cm": 0.01, "mm": 0.001, "yd yds yard yards": 0.9144,
    "ft foot feet": 0.3048, "in inch inches": 0.0254, "mi mile miles": 1609.344,
}  # fmt: skip
_TIMES = {"s sec secs second seconds": 1, "ms": 0.001, "min mins minute minutes": 60, "h hour hours": 3600}
_WEIGHTS = {
    "kg kilogram kilograms": 1, "g gram grams": 0.001, "lb lbs pound pounds": 0.45359237,
    "oz ounce ounces": 0.028349523125, "gr grain grains": 0.00006479891,
}  # fmt: skip
_SPEEDS = {"m/s": 1, "km/h kph": 1 / 3.6, "ft/s fps": 0.3048, "mph": 0.44704, "kn knots": 1852 / 3600}
_RATES = {"rpm rounds/min rds/min": 1 / 60, "rps rounds/s": 1}
_MEASURE = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3}){1,4}|\d{0,15})(?:\.\d{1,15})?)\s*([a-z°][a-z/]*)\.?", re.ASCII)


@dataclass(frozen=True, eq=False)
class Unit:
    name: str  # as in "3 metres"
    sizes: Mapping[str, float]  # of each unit that may be written, by its spellings
    example: str

    @property
    def symbols(self) -> list[str]:
        return [spellings.split()[0] for spellings in self.sizes]

    @property
    def spellings(self) -> dict[str, float]:
        return {word: size for spellings, size in self.sizes.items() for word in spellings.split()}

    def read(self, text: str, tick: float) -> float | None:
        """None unless it is a number in a unit of this sort. `tick` is the seconds in one."""
        number, word = measure(text) or (0.0, "")
        if word not in self.spellings:
            return None
        value = number * self.spellings[word]
        if self is TICKS:
            ticks = value if word.startswith("tick") else value / tick
            return math.floor(ticks + 0.5 + 1e-9)
        if self is COSINE:  # rounded, since cosines differ in their last digit between machines
            return round(math.cos(math.radians(value / 2)), 6) if 0 <= value <= 360 else None
        value = round(value * tick if self is ROUNDS_A_TICK else value, 9)
        return int(value) if value == int(value) else value


METRES = Unit("metres", _LENGTHS, "100 yd")
KILOGRAMS = Unit("kilograms", _WEIGHTS, "9.5 lb")
TICKS = Unit("ticks", _TIMES | {"ticks tick": 1}, "2.5 s")
SECONDS = Unit("seconds", _TIMES, "2 min")
MINUTES = Unit("minutes", {spellings: size / 60 for spellings, size in _TIMES.items()}, "90 s")
METRES_A_SECOND = Unit("metres a second", _SPEEDS, "5 km/h")
ROUNDS_A_TICK = Unit("rounds a tick", _RATES, "600 rpm")
COSINE = Unit("as the cosine of half the arc", {"deg degrees °": 1}, "60 deg")
ROUNDS = Unit("rounds", {"rounds round rds": 1}, "30 rounds")
MAGAZINES = Unit("magazines", {"magazines magazine mags": 1}, "6 magazines")

# By model, the fields that are in each unit. It holds for every number inside a list or a table.
_FIELDS: dict[Unit, dict[str, str]] = {
    SECONDS: {
        "AircraftRules": "delay heard ground each_point waits",
        "AdrenalineRules": "seconds",
        "BattleFacts": "seconds",
        "Event": "every",
        "HandlingRules": "cooling launcher_rest",
        "InitiativeRules": "same_seconds",
        "ReflexRules": "danger remembered",
        "Regenerating": "delay",
        "ResolveRules": "recent lasts",
        "SpottingRules": "keep memory fade",
        "Step": "wait",
        "TeamRules": "quiet patience rush",
        "TimeRules": "tick",
        "TrackRules": "lasts",
        "WinningRules": "rally hold allowance raid capture",
        "WithdrawalRules": "rearguard longest noticed offer",
        "WoundChart": "again shock",
        "WoundRules": "urgent",
    },
    METRES: {
        "Aircraft": "height rotor length",
        "AircraftRules": "tallest gather swath reach spread marked",
        "Action": "at facing order",
        "Cadence": "within",
        "CommandRules": "voice",
        "MomentFacts": "range rise",
        "Crop": "radius gap",
        "Deployment": "at facing",
        "Explosive": "reach lethal wounding noise smoke light trigger",
        "GrenadeRules": "easy burst",
        "GuardRules": "reach",
        "IndirectRules": "same",
        "InitiativeRules": "close same_metres",
        "MeleeRules": "reach",
        "MortarRules": "error spread",
        "MovementRules": "noise",
        "Plant": "radius height spacing inset",
        "ReflexRules": "cover interval assault bound search spread",
        "ShotRules": "scatter area stray apparent point_blank",
        "SoldierRules": "height fallen eye spacing",
        "SpottingRules": "peer range",
        "Step": "order",
        "SubduingRules": "reach",
        "SuppressionRules": "radius witness near",
        "TeamRules": "closed apart caution contact shift rally",
        "TeamworkRules": "reach",
        "Terrain": "height depth width opening",
        "TrackRules": "spacing",
        "TrapRules": "notice",
        "Weapon": "bands min_range noise length",
        "WillRules": "isolation flight cornered",
        "WinningRules": "contest found",
        "WithdrawalRules": "fetch cut_off edge",
        "WoundRules": "shelter",
    },
    METRES_A_SECOND: {
        "Aircraft": "speed",
        "AircraftRules": "wash",
        "GrenadeRules": "speed launched",
        "MovementRules": "pace creep",
        "Scenario": "wind",
        "WoundRules": "drag carry",
    },
    KILOGRAMS: {
        "Aircraft": "lift",
        "AircraftRules": "body",
        "Ammunition": "weight",
        "Armour": "weight",
        "Explosive": "weight",
        "MovementRules": "free_load",
        "StrengthRules": "small",
        "Weapon": "weight",
    },
    TICKS: {
        "AircraftRules": "call",
        "Injury": "stun",
        "AdrenalineRules": "quicker",
        "Blade": "ticks",
        "Cadence": "pause",
        "CommandRules": "radio shout runner succession",
        "Explosive": "fuze lasts",
        "GrenadeRules": "throw smoke_growth",
        "HandlingRules": "draw scavenge clear_jam bolt pump setup barrel launcher_aim",
        "IndirectRules": "lay",
        "InitiativeRules": "base hurry surprise ready",
        "MortarRules": "call delay adjust interval",
        "MovementRules": "stance turn",
        "SpottingRules": "flash_ticks",
        "SubduingRules": "ticks",
        "TrapRules": "set",
        "Weapon": "reload setup flight handling cycle",
        "WillRules": "rally",
        "WoundRules": "stun bandage",
    },
    ROUNDS: {
        "Cadence": "rounds",
        "HandlingRules": "stripper",
        "MortarRules": "rounds",
        "Weapon": "magazine barrel_change",
    },
    COSINE: {
        "Explosive": "arc",
        "ReflexRules": "arc",
        "SpottingRules": "ahead lens",
    },
    ROUNDS_A_TICK: {
        "Weapon": "rate",
    },
    MINUTES: {
        "MissionRules": "minutes",
        "Scenario": "minutes",
        "Skills": "home",
        "Wounds": "longest",
        "WinningRules": "minutes",
    },
    MAGAZINES: {
        "TeamRules": "reserve",
        "Weapon": "spare",
    },
}
UNITS = {
    f"{model}.{name}": unit
    for unit, models in _FIELDS.items()
    for model, names in models.items()
    for name in names.split()
}
FIRST_COLUMN = {"ShotRules.apparent", "ShotRules.point_blank", "SpottingRules.range"}  # the second is a modifier


def measure(text: str) -> tuple[float, str] | None:
    """The number and the unit, as written."""
    found = _MEASURE.fullmatch(text.strip().lower().replace("\u00a0", " "))
    if found is None or not any(letter.isdigit() for letter in found[1]):
        return None
    return float(found[1].replace(",", "")), found[2]
