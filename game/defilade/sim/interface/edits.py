"""A playtester's changes to a battle, made between ticks. They are recorded like orders, so a replay stays true."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import PositiveInt

from defilade.rules.definition import Point, Side


@dataclass(frozen=True, kw_only=True)
class Place:
    """Add men to a unit, or else as a unit of their own."""

    side: Side
    role: str
    at: Point
    facing: Point | None = None
    unit: str = ""
    count: PositiveInt = 1
    kind: Literal["place"] = "place"


@dataclass(frozen=True, kw_only=True)
class Shift:
    """Pick a man up and put him somewhere else."""

    man: int
    to: Point
    facing: Point | None = None
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True, kw_only=True)
class ChangeRules:
    """Settings as `--set` takes them. They apply from the next tick; a new body keeps each man's share of health."""

    settings: dict[str, Any] = field(default_factory=dict)
    kind: Literal["change-rules"] = "change-rules"


Edit = Place | Shift | ChangeRules
