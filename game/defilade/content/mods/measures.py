"""Numbers that are written with a unit, turned into the game's own."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from defilade.content.mods.locating import Key
from defilade.content.mods.schema import ANY, Slot
from defilade.content.problems import shown
from defilade.rules.units import COSINE, FIRST_COLUMN, SECONDS, UNITS, Unit, measure

_USUAL_TICK = 0.25  # stands in for a `rules.time.tick` that is itself a mistake


class Measures:
    """`tables` has plain numbers, and None for each of the `faults`. It waits for all the mods, since any of them may
    change the length of a tick.
    """

    def __init__(self, tables: Mapping[str, Any], schema: Slot) -> None:
        self._top, self.tick = schema, _tick(tables)
        self.written: dict[Key, str] = {}
        self.faults: dict[Key, str] = {}
        self.tables: dict[str, Any] = self._converted(tables, ())

    def unit_at(self, key: Key) -> Unit | None:
        return self._place(key)[1]

    def _place(self, key: Key) -> tuple[Slot, Unit | None]:
        slot, unit = self._top, None
        for depth, part in enumerate(key, 1):
            if slot.form == "record":
                if field := next((it for owner in slot.owners if (it := f"{owner}.{part}") in UNITS), None):
                    unit = None if field in FIRST_COLUMN and key[depth + 1 :] != (0,) else UNITS[field]
                slot = slot.fields.get(str(part), ANY)
            else:
                slot = slot.item(part if isinstance(part, int) else 0) if slot.items else ANY
        return slot, unit

    def _converted(self, value: Any, key: Key) -> Any:
        if isinstance(value, dict):
            return {name: self._converted(item, (*key, name)) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(self._converted(item, (*key, index)) for index, item in enumerate(value))
        if not isinstance(value, str) or not measure(value):
            return value
        slot, unit = self._place(key)
        if unit is None or slot.form not in ("number", "any") or (slot.form == "any" and key[-1] == "unit"):
            return value
        number = unit.read(value, self.tick)
        if number is None and slot.form == "any":
            return value
        if number is None:
            expected = "an arc of 0 to 360 degrees" if unit is COSINE else f"a number of {unit.name}"
            self.faults[key] = f"expected {expected}, found {shown(value)}. {how_to_write(unit)}"
        self.written[key] = value
        return number


def how_to_write(unit: Unit) -> str:
    *first, last = unit.symbols
    choice = f"{', '.join(first)} or {last}" if first else last
    return f'Write it in digits, alone or with {choice}, as in "{unit.example}".'


def _tick(tables: Mapping[str, Any]) -> float:
    with suppress(KeyError, TypeError, ValueError):
        value = tables["rules"]["time"]["tick"]
        seconds = float((isinstance(value, str) and SECONDS.read(value, _USUAL_TICK)) or value)
        if 1e-6 < seconds < 1e6:
            return seconds
    return _USUAL_TICK
