"""Light and weather (module `conditions`)."""

from typing import Annotated, Literal, get_args

from defilade.rules.definition import Amount, Definition, Modifier, every

Light = Literal["day", "dusk", "night"]
Weather = Literal["clear", "rain", "fog"]


class Lighting(Definition):
    """What a light does to a man who is not under a flare."""

    spotting: Modifier
    """Added to checks to spot him."""
    flash: Modifier
    """Added to those when he fires."""
    shot: Modifier
    """Added to shots at him."""


class Air(Definition):
    """What a weather does."""

    density: Amount
    """How much a metre of air hides."""
    hearing: Amount
    """Multiplies the distance at which anything is heard."""


class ConditionRules(Definition):
    """Dusk, night, rain and fog (module `conditions`)."""

    light: Annotated[dict[Light, Lighting], every(*get_args(Light))]
    """By light."""
    weather: Annotated[dict[Weather, Air], every(*get_args(Weather))]
    """By weather."""
