"""How a weapon sounds."""

from typing import Annotated

from pydantic import Field

from defilade.rules.definition import Definition


class Report(Definition):
    """A weapon's sound. It is synthesised from its `family`, as changed here."""

    pitch: Annotated[float, Field(ge=0.25, le=4)] = 1
    """Multiplies the pitch."""
