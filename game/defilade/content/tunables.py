"""Every value of the content that can be changed in a battle, by its `--set` key."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from defilade.content.catalogue import NOT_RULES, Content
from defilade.content.mods.documents import split_key
from defilade.content.mods.schema import Slot, record
from defilade.rules.describing import descriptions
from defilade.rules.facts import Facts
from defilade.rules.modifiers import HouseRule

MODULES = "rules.modules."
# Forces are mustered and figures painted once, at the start.
_SETTLED = {*NOT_RULES, "units", "factions", "uniforms", "look", "colour"}
_SWITCHES = {"rules.preset", "rules.presets", "rules.modules", "rules.body", "rules.open_ground"}


class Tunable(NamedTuple):
    key: str
    section: str  # the start of its key, such as `weapons.m16`
    title: str  # of the section
    text: str  # its value, as TOML
    description: str
    choices: tuple[str, ...]


def tunables_of(content: Content) -> list[Tunable]:
    return list(_walk(content, record(Content), (), "", ""))


def found(tunables: list[Tunable], search: str) -> list[Tunable]:
    """Those that have every word; first those that have them in their keys."""
    words = search.lower().split()
    hits = [
        tunable
        for tunable in tunables
        if all(w in f"{tunable.key} {tunable.title} {tunable.description}".lower() for w in words)
    ]
    return sorted(hits, key=lambda tunable: sum(word not in tunable.key for word in words))


def summary(model: BaseModel) -> str:
    return (type(model).__doc__ or "").strip().partition("\n\n")[0].replace("`", "")


def as_text(value: object) -> str:
    """As it would be typed after `--set KEY=`."""
    return "" if value is None else value if isinstance(value, str) else as_toml(value)


def brief(key: str, value: object) -> str:
    return f"{key} = {text}" if 0 < len(text := as_text(value)) <= 30 else key


def value_at(content: Content, key: str) -> object:
    """None if there is none."""
    if key.startswith(MODULES):
        return getattr(content.rules.on, key.removeprefix(MODULES), None)
    value: Any = content
    for part in split_key(key):
        value = _entries(value).get(part)
    return value


def untouched(key: str, original: Content, now: Content) -> object:
    """The value that it would have, had it alone not been changed."""
    if not key.startswith(MODULES):
        return value_at(original, key)
    module: Any = key.removeprefix(MODULES)
    return original.rules.modules.get(module, module in now.rules.presets[now.rules.preset])


def real_changes(changes: Mapping[str, Any], original: Content, now: Content) -> dict[str, Any]:
    """Without those that were put back."""
    return {key: value for key, value in changes.items() if value_at(now, key) != untouched(key, original, now)}


def difference(old: Content, new: Content) -> dict[str, Any]:
    """The settings that make the one into the other, as far as settings can: they take no entry away."""
    before, after = (each.model_dump(mode="json", by_alias=True, exclude={*NOT_RULES}) for each in (old, new))
    for module in old.rules.modules.keys() | new.rules.modules.keys():
        after["rules"]["modules"][module] = getattr(new.rules.on, module)
    return dict(_differing(before, after, ()))


def _differing(old: dict[str, Any], new: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for name, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(name), dict):
            yield from _differing(old[name], value, (*path, name))
        elif value != old.get(name):
            yield _key((*path, name)), _filled(value)


def _filled(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {name: _filled(item) for name, item in value.items() if item is not None}
    return [*map(_filled, value)] if isinstance(value, list) else value


def _walk(value: Any, slot: Slot, path: tuple[str, ...], title: str, description: str) -> Iterator[Tunable]:
    if not isinstance(value, BaseModel | dict) or isinstance(value, Facts):  # a condition is one value
        choices = ("true", "false") if slot.form == "flag" else slot.choices
        yield Tunable(_key(path), _key(path[: min(2, len(path) - 1)]), title, as_text(value), description, choices)
        return
    if isinstance(value, BaseModel) and len(path) <= 2:
        title = getattr(value, "name", "") or summary(value)
    if isinstance(value, HouseRule):
        title = value.sentence
    described = descriptions(type(value)) if isinstance(value, BaseModel) else {}
    for name, item in _entries(value).items():
        if not (isinstance(value, BaseModel) and name in _SETTLED) and _key((*path, name)) not in _SWITCHES:
            inner = slot.fields[name] if slot.fields else slot.item() if slot.items else slot
            yield from _walk(item, inner, (*path, name), title, (described.get(name) or description).replace("`", ""))


def _entries(value: object) -> dict[str, Any]:
    if isinstance(value, BaseModel):
        return {info.alias or name: getattr(value, name) for name, info in type(value).model_fields.items()}
    return value if isinstance(value, dict) else {}


def _key(path: tuple[str, ...]) -> str:
    return ".".join(part if re.fullmatch(r"[\w-]+", part) else f'"{part}"' for part in path)


def as_toml(value: object) -> str:
    if isinstance(value, BaseModel | dict):
        pairs = (f"{_key((name,))} = {as_toml(item)}" for name, item in _entries(value).items() if item is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(as_toml, value))}]"
    return repr(value).removesuffix(".0") if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
