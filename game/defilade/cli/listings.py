"""`list`."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from defilade.cli.output import say, say_json, say_table
from defilade.content import menu
from defilade.content.catalogue import Content
from defilade.content.loading import installed_mods

Rows = list[dict[str, object]]
_SWITCH = re.compile(r"rules\.(preset|body|modules\..*)")


def show(content: Content, kind: str | None, as_json: bool) -> None:
    """With no kind, the rules are cut down to their switches."""
    found = {name: KINDS[name](content) for name in ([kind] if kind else KINDS)}
    if as_json:
        say_json(dict(found))
        return
    if kind is None:
        found["rules"] = [row for row in found["rules"] if _SWITCH.fullmatch(str(row["key"]))]
    for index, (name, rows) in enumerate(found.items()):
        if kind is None:
            say("\n" * (index > 0) + name.upper())
        if rows:
            cells = [[_cell(value) for value in row.values()] for row in rows]
            say_table([key.capitalize() for key in rows[0]], cells, words=len(rows[0]))
        else:
            say(f"There are no {name}." + " Make one with `defilade new mod DIR`." * (name == "mods"))
    if kind is None:
        say("\n`defilade list rules` has every number, by the key that --set takes.")


def _scenarios(content: Content) -> Rows:
    return [
        {"id": key, "name": battle.name, "blue": battle.blue.faction, "red": battle.red.faction, "place": battle.place}
        for key, battle in content.scenarios.items()
        if not battle.hidden
    ]


def _campaigns(content: Content) -> Rows:
    offered = {key: content.campaigns[key] for key in menu.campaigns(content)}
    return [{"id": key, "name": it.name, "stages": len(it.stages), "sides": it.sides} for key, it in offered.items()]


def _weapons(content: Content) -> Rows:
    return [
        {"id": key, **gun.model_dump(include={"name", "family", "ammunition", "magazine"}), "reach": gun.bands[-1]}
        for key, gun in content.weapons.items()
    ]


def _terrain(content: Content) -> Rows:
    shown = {"name", "shape", "height", "density", "resistance", "depth", "pace"}
    return [{"id": key, **terrain.model_dump(include=shown)} for key, terrain in content.terrain.items()]


def _rules(content: Content) -> Rows:
    tables = content.rules.model_dump(mode="json") | {"modules": asdict(content.rules.on)}
    return [{"key": key, "value": value} for key, value in _leaves("rules", tables)]


def _mods(content: Content) -> Rows:
    return [
        {"name": mod.name, "version": mod.version, "errors": len(mod.errors), "path": str(mod.path)}
        for mod in installed_mods()
    ]


def _leaves(path: str, value: Any) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{path}.{key}", inner)
    else:
        yield path, value


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return value if isinstance(value, str) else json.dumps(value)


KINDS: dict[str, Callable[[Content], Rows]] = {
    "scenarios": _scenarios,
    "campaigns": _campaigns,
    "weapons": _weapons,
    "terrain": _terrain,
    "rules": _rules,
    "mods": _mods,
}
