"""A mod's own wound tables, and the injuries that they give."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, field_validator

from defilade.rules.definition import Amount, Count, Definition, Modifier
from defilade.rules.dice import Dice
from defilade.rules.gear import Part
from defilade.rules.modifiers import Carrier


class Injury(Carrier):
    """A row of a wound table (module `wounds`)."""

    name: str
    """Shown on his card."""
    states: tuple[Literal["crippled", "down", "dead"], ...] = ()
    """What it leaves him. A `crippled` man can only crawl, and one who is `down` is out until a medic revives him."""
    bleeding: Amount = 1
    """Multiplies the usual bleeding of that much damage."""
    stun: Count = 0
    """Ticks that it stuns him."""


class WoundTable(Definition):
    """What a wound to some parts does, in place of the usual effects of a wound there (module `wounds`)."""

    parts: Annotated[tuple[Part, ...], Field(min_length=1)]
    """Where it applies."""
    roll: Dice
    """Rolled for each hit that wounds him."""
    per_damage: Annotated[float, Field(ge=-100, le=100)] = 0
    """Added to the roll for each point of damage that wounds him. The fraction is dropped."""
    rows: Annotated[dict[str, Modifier], Field(max_length=100)]
    """Each injury, with the least total that gives it. A total below them all gives the lowest."""

    @field_validator("rows")
    @classmethod
    def _distinct(cls, rows: dict[str, int]) -> dict[str, int]:
        if not rows or len(set(rows.values())) < len(rows):
            raise ValueError("expected one or more injuries, each with a total of its own, as { graze = 1, break = 5 }")
        return rows

    def row(self, total: int) -> str:
        rows = sorted(self.rows, key=self.rows.__getitem__)
        return next((name for name in reversed(rows) if self.rows[name] <= total), rows[0])


def table_for(tables: Mapping[str, WoundTable], part: Part) -> WoundTable | None:
    """Of those that have the part, the last by id: a save need not keep the order that they were loaded in."""
    return next((tables[name] for name in sorted(tables, reverse=True) if part in tables[name].parts), None)
