"""How many men a unit has, counted without making them."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from defilade.content.catalogue import Content
from defilade.content.limits import MOST_DEPTH, MOST_SOLDIERS
from defilade.content.mods.locating import Key
from defilade.rules.definition import SIDES


def strengths(content: Content) -> dict[str, int]:
    """The men in each role and unit. Where the two share an id, it means the unit."""
    counts: dict[str, int] = {}
    for name in TopologicalSorter({name: unit.units for name, unit in content.units.items()}).static_order():
        counts[name] = len(content.units[name].men) + sum(counts[part] for part in content.units[name].units)
    return dict.fromkeys(content.roles, 1) | counts


def too_many(men: int) -> str:
    return f"expected at most the limit of {MOST_SOLDIERS:,} soldiers, found {men:,}. Take some units out."


def strength_faults(tables: Mapping[str, Any]) -> Iterator[tuple[Key, str]]:
    """Circles, and units or scenarios past a limit. The tables are not yet validated, so anything may be anywhere."""
    units = tables["units"]
    parts = {
        name: [part for part in _listed(unit, "units") if isinstance(part, str) and part in units]
        for name, unit in units.items()
    }
    while True:
        try:
            order = list(TopologicalSorter(parts).static_order())
            break
        except CycleError as error:
            circle = error.args[1][::-1]
            yield ("units", circle[0], "units"), f"it contains itself ({' > '.join(circle[:9])}). Break the circle."
            parts |= {name: [] for name in circle}
    men: dict[str, int] = {}
    depth: dict[str, int] = {}
    for name in order:
        men[name] = len(_listed(units[name], "men")) + sum(men[part] for part in parts[name])
        depth[name] = 1 + max((depth[part] for part in parts[name]), default=0)
        if depth[name] == MOST_DEPTH + 1:
            yield ("units", name, "units"), f"units are nested past the limit of {MOST_DEPTH} levels. Flatten them."
        if men[name] > MOST_SOLDIERS:
            yield ("units", name), too_many(men[name])
            men[name] = 1  # said once, and not again for all that contains it
        elif not _listed(units[name], "men") and not _listed(units[name], "units") and "name" in units[name]:
            yield ("units", name), "expected `men` or `units`, found nobody in it. List its roles in `men`."
    for name, scenario in tables["scenarios"].items():
        deployed = [entry for side in SIDES for entry in _listed(scenario.get(side), "units") if entry]
        total = sum(men.get(str(entry.get("unit")), 1) for entry in deployed)
        if total > MOST_SOLDIERS:
            yield ("scenarios", name), too_many(total)


def _listed(table: object, key: str) -> Sequence[Any]:
    value = table.get(key) if isinstance(table, dict) else None
    return value if isinstance(value, list | tuple) else ()
