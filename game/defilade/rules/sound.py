"""How a weapon sounds."""

from typing import Annotated

from pydantic import Field

from defilade.rules.definition import Definition


class Report(Definition):
    """A weapon's sound. It is synthesised from its `family`, as changed here. None of it affects the battle."""

    pitch: Annotated[float, Field(ge=0.25, le=4)] = 1
    """Multiplies the pitch."""
    volume: Annotated[float, Field(ge=0, le=2)] = 1
    """Multiplies how loud the player hears it. How far soldiers hear it is the weapon's `noise`."""
    crack: Annotated[float, Field(ge=0, le=4)] = 1
    """Multiplies the sharp snap that it starts with."""
    body: Annotated[float, Field(ge=0, le=4)] = 1
    """Multiplies the low thump."""
    tail: Annotated[float, Field(ge=0, le=4)] = 1
    """Multiplies the echo that rolls after it."""
    file: str | None = None
    """A WAV or Ogg Vorbis recording of one round, relative to the file that names it. It is played in place of the
    synthesised sound, with `pitch` and `volume`."""
