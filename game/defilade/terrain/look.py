"""How a terrain is painted."""

from defilade.rules.definition import Colour, Definition


class TerrainLook(Definition):
    """How the painter draws a terrain."""

    colour: Colour = (110, 122, 70)
    """The bare ground."""
