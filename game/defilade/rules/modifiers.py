"""House rules: a number that is added or multiplied when a condition holds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from defilade.rules.definition import Definition
from defilade.rules.facts import MomentFacts, compiled, holds, in_words

Affects = Literal[
    "shot", "spotting", "initiative", "damage", "suppression", "will", "pace", "reload", "throw", "aid", "melee"
]


class Quantity(NamedTuple):
    """What a modifier changes."""

    words: str
    other: str  # who the `target` is; empty if there is none
    whole: bool = True


QUANTITIES: dict[Affects, Quantity] = {
    "shot": Quantity("his roll to hit", "the man that he fires at"),
    "spotting": Quantity("his roll to spot", "the man that he looks for"),
    "initiative": Quantity("his mettle for initiative, a tick sooner for each point", "the man that he fires at"),
    "damage": Quantity("the damage that he does", "the man that he hits"),
    "suppression": Quantity("the suppression that he takes", "the man who fires at him", whole=False),
    "will": Quantity("his will, against being shaken or broken", "", whole=False),
    "pace": Quantity("his metres a second", "", whole=False),
    "reload": Quantity("his ticks to reload", "", whole=False),
    "throw": Quantity("his roll to throw", ""),
    "aid": Quantity("his roll for first aid", "the patient"),
    "melee": Quantity("his score in hand to hand", "the man that he fights"),
}


class HouseRule(Definition):
    """A modifier. Those that hold add their values first, and then multiply by their factors."""

    name: str
    """Shown to the player, beside the odds."""
    affects: Affects
    """What it changes."""
    value: Annotated[float, Field(ge=-1000, le=1000)] = 0
    """Added."""
    factor: Annotated[float, Field(ge=0, le=100)] = 1
    """Multiplies. For a roll, it is the average of his skill's dice that is multiplied."""
    when: MomentFacts = MomentFacts()
    """Facts that must all hold."""
    unless: MomentFacts | None = None
    """Facts that must not all hold."""
    against: bool = False
    """For one that is carried: it acts when the carrier is the `target`, and not the man who rolls."""

    @model_validator(mode="after")
    def _has_a_target(self) -> "HouseRule":
        about_another = self.against or any(
            it and (it.target or it.range or it.rise) for it in (self.when, self.unless)
        )
        if about_another and not QUANTITIES[self.affects].other:
            raise ValueError(
                f"`{self.affects}` concerns one man, so it has no `target`, `range`, `rise` or `against`. Take them out"
            )
        return self

    @property
    def effect(self) -> str:
        parts = [f"{self.value:+g}".replace("-", "−")] * bool(self.value) + [f"× {self.factor:g}"] * (self.factor != 1)
        return f"{', then '.join(parts) or 'Nothing'} to {QUANTITIES[self.affects].words}"

    @property
    def sentence(self) -> str:
        when, unless = (" and ".join(in_words(it)) if it else "" for it in (self.when, self.unless))
        clauses = (
            ["against the carrier"] * self.against + [f"when {when}"] * bool(when) + [f"unless {unless}"] * bool(unless)
        )
        return f"{self.name}: {', '.join([self.effect, *clauses])}."


class Carrier(Definition):
    """Something that brings modifiers with it."""

    modifiers: dict[str, HouseRule] = Field(default_factory=dict)
    """Its own modifiers, by id. They act only for the man who has it, wears it, holds it or stands on it."""


def holding(
    rules: Iterable[HouseRule], affects: Affects, known: Mapping[str, object], target: Mapping[str, object]
) -> list[HouseRule]:
    """With no battle at hand: those that hold by these facts. One that needs any other fact does not."""

    def readers(facts: Mapping[str, object]) -> dict[str, Any]:
        return {name: lambda *_, name=name: facts.get(name) for name in MomentFacts.model_fields}

    every = readers(known) | {"target": readers(target)}
    return [
        rule
        for rule in rules
        if rule.affects == affects
        and not rule.against
        and holds(compiled(rule.when, every), None if rule.unless is None else compiled(rule.unless, every), 0, 0, 0)
    ]


def terms(rules: Sequence[HouseRule], base: float) -> list[tuple[str, float]]:
    """What each of these adds to a quantity, by name."""
    found, total = [], base
    for rule in rules:
        if rule.value:
            found.append((rule.name, rule.value))
            total += rule.value
    for rule in rules:
        if rule.factor != 1:
            found.append((rule.name, total * (rule.factor - 1)))
            total *= rule.factor
    return found


def rounded(named: Sequence[tuple[str, float]]) -> list[tuple[str, int]]:
    """In whole numbers that add up to the rounded total, whatever their order."""
    whole, exact, before = [], 0.0, 0
    for name, value in named:
        exact += value
        whole.append((name, round(exact) - before))
        before = round(exact)
    return whole
