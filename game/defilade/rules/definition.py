"""What all moddable data has in common."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from defilade.rules.describing import describe


class Definition(BaseModel):
    """Frozen, described data. The docstring under each field is its entry in the reference."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, json_schema_extra=describe)


Side = Literal["blue", "red"]
SIDES: tuple[Side, Side] = ("blue", "red")
Stance = Literal["standing", "kneeling", "prone"]
Pace = Literal["crawl", "sneak", "walk", "run"]
Point = tuple[float, float]

Amount = Annotated[float, Field(ge=0, le=100_000)]
Positive = Annotated[float, Field(gt=0, le=100_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Ticks = Annotated[int, Field(ge=1, le=100_000)]
Modifier = Annotated[int, Field(ge=-1000, le=1000)]
Channel = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[Channel, Channel, Channel]


def enemy_of(side: Side) -> Side:
    return SIDES[side == "blue"]


def every(*keys: str) -> AfterValidator:
    """For a table that the rules look up by each of these keys."""

    def complete(table: dict[str, object]) -> dict[str, object]:
        if missing := [key for key in keys if key not in table]:
            raise ValueError(f"expected an entry for {', '.join(missing)}")
        return table

    return AfterValidator(complete)


def _rising(steps: tuple[tuple[float, int], ...]) -> tuple[tuple[float, int], ...]:
    if any(before[0] >= after[0] for before, after in pairwise(steps)):
        raise ValueError("expected each row's limit to be higher than the one before")
    return steps


Steps = Annotated[tuple[tuple[Amount, Modifier], ...], Field(min_length=1), AfterValidator(_rising)]


def step(steps: tuple[tuple[float, int], ...], value: float) -> int:
    """The modifier of the first row whose limit the value does not pass, or else of the last."""
    for limit, modifier in steps:
        if value <= limit:
            return modifier
    return steps[-1][1]
