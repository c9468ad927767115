"""What all moddable data has in common."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class Definition(BaseModel):
    """Frozen, described data. The docstring under each field is its entry in the reference."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)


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
