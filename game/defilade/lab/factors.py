"""The numbers that a screening varies, and the two values that each is tried at."""

import bisect
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel

from defilade.content import tunables
from defilade.content.catalogue import NOT_RULES, Content, Setup
from defilade.content.loading import with_settings
from defilade.content.mods.documents import split_key
from defilade.content.mods.schema import REFERENCES
from defilade.content.problems import ContentError, suggestion
from defilade.errors import DefiladeError
from defilade.lab.ranges import Number, is_number, tidy

_FIXED = "rules.time."  # the other numbers are measured in these
_NAMED = {table for tables in REFERENCES.values() for table in tables}  # an entry acts only where something names it


@dataclass(slots=True)
class Factor:
    key: str
    own: Number
    levels: list[Number]  # the lower and the higher

    def narrow(self, side: int) -> None:
        """Halfway back to its own value, and from close by, all the way."""
        step = (self.levels[side] - self.own) / 2
        close = abs(step) < (abs(self.own) or 1) / 10
        self.levels[side] = self.own if close else tidy(self.own + (int(step) if isinstance(self.own, int) else step))


def factors_of(setup: Setup, prefixes: str) -> tuple[list[Factor], int]:
    """The numbers under any of the prefixes that this battle may use, and how many others there are."""
    content, used = setup.content, _names_used(setup)
    values: dict[str, Any] = {it.key: tunables.value_at(content, it.key) for it in tunables.tunables_of(content)}
    numbers = [key for key, value in values.items() if _has_scale(value) and not key.startswith(_FIXED)]
    keys = list(dict.fromkeys(key for prefix in prefixes.split(",") for key in _under(prefix, numbers)))
    kept = [key for key in keys if (parts := split_key(key))[0] not in _NAMED or parts[1] in used]
    return [_factor(key, values[key]) for key in kept], len(keys) - len(kept)


def content_at(content: Content, factors: list[Factor], sides: Mapping[int, int]) -> tuple[dict[str, object], Content]:
    """With some factors, by index, each at its lower (0) or higher (1) level. A level that is refused is narrowed."""
    order = list(sides)

    def settings(count: int) -> dict[str, object]:
        return {factors[index].key: factors[index].levels[sides[index]] for index in order[:count]}

    def refused(count: int) -> bool:
        try:
            with_settings(content, settings(count))
        except ContentError:
            return True
        return False

    while True:
        try:
            return settings(len(order)), with_settings(content, settings(len(order)))
        except ContentError as error:
            named = {problem.message.partition(": ")[0] for problem in error.problems}
            moved = [index for index in order if factors[index].levels[sides[index]] != factors[index].own]
            if not moved:
                raise
            # Where two values conflict, the mistake may name neither, and the first that brings it on gives way.
            for index in [index for index in moved if factors[index].key in named] or [
                order[bisect.bisect_left(range(1, len(order)), True, key=refused)]
            ]:
                factors[index].narrow(sides[index])


def _has_scale(value: Any) -> bool:
    """Nothing says what a fair step is from a fraction that is 0."""
    return is_number(value) and (isinstance(value, int) or 0 < abs(value) < math.inf)


def _factor(key: str, own: Number) -> Factor:
    """Half less and half more; a whole number moves by at least 1."""
    step = max(1, abs(own) // 2) if isinstance(own, int) else abs(own) / 2
    return Factor(key, own, [tidy(own - step), tidy(own + step)])


def _under(prefix: str, keys: list[str]) -> list[str]:
    start = prefix.strip().lower().rstrip(".*")
    found = [key for key in keys if f"{key}.".startswith(f"{start}.")] or [key for key in keys if key.startswith(start)]
    if not found:
        depth = start.count(".") + 1
        advice = suggestion(start, dict.fromkeys(".".join(key.split(".")[:depth]) for key in keys))
        raise DefiladeError(f"No number that can be screened has a key that starts with {prefix!r:.80}. {advice}")
    return found


def _names_used(setup: Setup) -> set[str]:
    """Every word in the scenario, the map and the general rules, and in whatever entries those name."""
    tables = dict(setup.content)
    general = [table for name, table in tables.items() if name not in {*_NAMED, *NOT_RULES}]
    used: set[str] = set()
    ground = [setup.map.legend[kind] for kind in np.unique(setup.map.kinds)]
    found = set(_words([setup.scenario, setup.map.layout, ground, setup.map.open_ground, general]))
    while new := found - used:
        used |= new
        found = set(_words([tables[table][name] for table in _NAMED for name in new if name in tables[table]]))
    return used


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):  # the ground that a man knows from home need not be on this map
        yield from _words([item for name, item in value if name != "home"])
    elif isinstance(value, Mapping):
        yield from _words([*value, *value.values()])
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _words(item)
