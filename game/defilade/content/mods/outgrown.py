"""What a scenario leaves behind when a patch or an heir gives it another map or other forces."""

from collections.abc import Iterator, Mapping
from typing import Any

from defilade.content.mods.locating import Key
from defilade.rules.definition import SIDES

Table = Mapping[str, Any]

_OF_THE_FACTION = ("helicopters", "lifts", "wingman")


def outgrown(old: Table, new: Table) -> Iterator[Key]:
    """The keys of a scenario that no longer fit once `new` is laid over it. Neither has been validated yet."""
    recast = [side for side in SIDES if _changes(_table(old, side), _table(new, side), "faction")]
    yield from ((side, key) for side in recast for key in _OF_THE_FACTION)
    # Events go all together, since one may wait for another's flag.
    if recast or _changes(old, new, "map") or _miss_somebody(old, new):
        yield ("events",)


def without(table: Table, key: Key) -> dict[str, Any]:
    """A copy. The key need not be there."""
    first, rest = str(key[0]), key[1:]
    if not rest:
        return {name: value for name, value in table.items() if name != first}
    return {**table, first: without(table[first], rest)} if isinstance(table.get(first), dict) else dict(table)


def _miss_somebody(old: Table, new: Table) -> bool:
    """The events name a man or a unit that a replaced list of units may have held, and nothing else brings."""
    events = _tables(old, "events")
    actions = [action for event in events for action in _tables(event, "do")]
    brought = [action for action in actions if action.get("kind") == "arrive"]
    lost_men, replaced = set[str](), []
    for side in SIDES:
        for key in ("units", "lifts"):
            brought += _tables(_table(new if key in _table(new, side) else old, side), key)
            if _changes(_table(old, side), _table(new, side), key):
                replaced.append(side)
                lost_men |= _men(_tables(_table(old, side), key))
    facts = [_table(event, key) for event in events for key in ("when", "unless")]
    men = {str(name).lower() for it in facts for name in _listed(it, "man")}
    ordered = {_name(_table(action, "order"), "unit") for action in actions if action.get("side") in replaced}
    return bool(men & (lost_men - _men(brought)) or ordered - {"", *(_name(unit, "name") for unit in brought)})


def _men(units: list[Table]) -> set[str]:
    return {_name(man, "name") for unit in units for man in _tables(unit, "men")}


def _changes(old: Table, new: Table, key: str) -> bool:
    return key in old and key in new and old[key] != new[key]


def _name(table: Table, key: str) -> str:
    return str(table.get(key) or "").lower()


def _table(table: Table, key: str) -> Table:
    return value if isinstance(value := table.get(key), dict) else {}


def _listed(table: Table, key: str) -> list[Any]:
    return list(value) if isinstance(value := table.get(key), list | tuple) else []


def _tables(table: Table, key: str) -> list[Table]:
    return [item for item in _listed(table, key) if isinstance(item, dict)]
