"""Conditions: tables of facts that must all hold. Modifiers and events share the grammar.

A fact takes a word or a list of words (any of them), true or false, or a span. A table within a table is about somebody
else, such as the `target`.
"""

from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import Any, Literal

from pydantic import model_validator

from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import Definition, Side, Stance

# Each takes three things, such as the world, a man and the other man. A fixed number is much quicker to pass.
Reader = Callable[
    [Any, Any, Any], Any
]  # of one fact. None if it cannot be told, and a tuple if there are several words
Test = Callable[[Any, Any, Any], bool]


class Span(Definition):
    """The numbers from `least` to `most`. Either may be left out."""

    least: float | None = None
    """The lowest."""
    most: float | None = None
    """The highest."""

    @model_validator(mode="after")
    def _bounded(self) -> "Span":
        if self.least is None and self.most is None:
            raise ValueError("expected `least` or `most`, found neither. Write such as { least = 2 }")
        return self

    @property
    def ends(self) -> tuple[float, float]:
        return -inf if self.least is None else self.least, inf if self.most is None else self.most


class Facts(Definition):
    """A fact that is left out may be anything."""

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if value is not None}


class ManFacts(Facts):
    """Facts of one man."""

    weapon: tuple[str, ...] | None = None
    """In his hands."""
    family: tuple[str, ...] | None = None
    """Of that weapon."""
    stance: tuple[Stance, ...] | None = None
    """As he looks."""
    pace: tuple[Literal["still", "crawl", "sneak", "walk", "run"], ...] | None = None
    """How he is moving."""
    terrain: tuple[str, ...] | None = None
    """Under him."""
    cover: bool | None = None
    """He is still, behind cover."""
    trait: tuple[str, ...] | None = None
    """One that he has."""
    background: tuple[str, ...] | None = None
    """His life before the war."""
    role: tuple[str, ...] | None = None
    """His kind of soldier."""
    faction: tuple[str, ...] | None = None
    """His army."""
    side: tuple[Side, ...] | None = None
    """His side."""
    leader: bool | None = None
    """He leads his team."""
    fear: tuple[Literal["steady", "wary", "pinned"], ...] | None = None
    """From suppression."""
    morale: tuple[Literal["firm", "shaken", "broken"], ...] | None = None
    """From his will."""
    wounded: bool | None = None
    """He has been hurt."""


class MomentFacts(ManFacts):
    """Facts of a man, of the other man whom the roll concerns, and of the field."""

    light: tuple[Light, ...] | None = None
    """Of the battle."""
    weather: tuple[Weather, ...] | None = None
    """Of the battle."""
    range: Span | None = None
    """Metres to the other man."""
    rise: Span | None = None
    """Metres by which the other man's ground is higher."""
    target: ManFacts | None = None
    """Facts of the other man."""


def compiled(facts: Facts, readers: Mapping[str, Any]) -> list[Test]:
    """One test for each fact. `readers` has a `Reader` for each, and a mapping like itself for a table within."""
    tests = []
    for name, wanted in facts.given().items():
        tests += compiled(wanted, readers[name]) if isinstance(wanted, Facts) else [_test(readers[name], wanted)]
    return tests


def _test(read: Reader, wanted: Span | bool | tuple[str, ...]) -> Test:
    if isinstance(wanted, Span):
        least, most = wanted.ends
        return lambda a, b, c: (value := read(a, b, c)) is not None and least <= value <= most
    if isinstance(wanted, bool):
        return lambda a, b, c: read(a, b, c) is wanted
    words = frozenset(wanted)
    return lambda a, b, c: (value := read(a, b, c)) in words or (type(value) is tuple and not words.isdisjoint(value))


def holds(when: list[Test], unless: list[Test] | None, a: Any, b: Any, c: Any) -> bool:
    """The last three are whatever the readers take."""
    for test in when:
        if not test(a, b, c):
            return False
    return unless is None or not holds(unless, None, a, b, c)


def contradictions(when: Facts, unless: Facts | None) -> Iterator[tuple[tuple[str, ...], str]]:
    """Why a condition can never hold, by its own facts alone: the key, and the reason with its fix."""
    yield from _empty(when, ("when",))
    if unless is not None and _implies(when, unless):
        yield ("unless",), "this holds whenever `when` does, so the condition never can. Narrow it, or take it out."


def _empty(facts: Facts, key: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    for name, wanted in facts.given().items():
        if isinstance(wanted, Facts):
            yield from _empty(wanted, (*key, name))
        elif isinstance(wanted, Span) and wanted.ends[0] > wanted.ends[1]:
            yield (*key, name), "`least` is above `most`, so this can never hold. Swap them."
        elif wanted == ():
            yield (*key, name), "the list is empty, so this can never hold. Name a word, or take it out."


def _implies(facts: Facts, other: Facts) -> bool:
    def within(own: Any, wanted: Any) -> bool:
        if own is None or isinstance(wanted, bool):
            return own is wanted
        if isinstance(wanted, Span):
            return bool(wanted.ends[0] <= own.ends[0] and own.ends[1] <= wanted.ends[1])
        return _implies(own, wanted) if isinstance(wanted, Facts) else set(own) <= set(wanted)

    return all(within(getattr(facts, name), wanted) for name, wanted in other.given().items())


def in_words(facts: Facts, whose: str = "") -> list[str]:
    """A clause for each fact."""
    clauses = []
    for name, wanted in facts.given().items():
        if isinstance(wanted, Facts):
            clauses += in_words(wanted, f"the {name}'s " if name == "target" else f"{name}'s ")
        elif isinstance(wanted, Span):
            least, most = wanted.least, wanted.most
            span = (
                f"{least:g} or more"
                if most is None
                else f"{most:g} or less"
                if least is None
                else f"{least:g} to {most:g}"
            )
            clauses.append(f"{whose}{name} is {span}")
        elif isinstance(wanted, bool):
            clauses.append(f"{whose}{name} is {str(wanted).lower()}")
        else:
            clauses.append(f"{whose}{name} is {' or '.join(wanted)}")
    return clauses
