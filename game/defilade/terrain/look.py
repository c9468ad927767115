"""How a terrain is painted. Where things stand, and how wide they are, comes from its rules and never from here."""

from typing import Annotated, Literal

from pydantic import Field

from defilade.rules.definition import Colour, Definition, Share

Ramp = tuple[Colour, Colour, Colour]  # in shade, in between, in the sun


class Plant(Definition):
    """One layer of what grows, or lies, on a terrain."""

    form: Literal["tuft", "crown", "palm", "bamboo", "boulder"] = "crown"
    """Blades of grass, a leafy bush or tree, a ring of fronds, a clump of canes, or a stone."""
    colours: Annotated[tuple[Ramp, ...], Field(min_length=1, max_length=9)] = (
        ((18, 38, 30), (66, 100, 52), (162, 178, 92)),
    )
    """Each plant takes one of these sets of three colours: in shade, in between and in the sun."""
    radius: Annotated[float, Field(ge=0.1, le=6)] = 1.4
    """Metres from its root to its rim."""
    height: Annotated[float, Field(ge=0, le=30)] = 0
    """Metres, for the length of its shadow. Layers are painted from the lowest up."""
    spacing: Annotated[float, Field(ge=0.4, le=50)] = 2
    """Metres between the places where one may grow. At 2, every tile has one place."""
    share: Share = 1
    """Share of those places that have one."""
    scatter: Share = 0.9
    """How far each strays from its place: 0 plants them in rows."""
    inset: Annotated[float, Field(ge=0, le=10)] = 0
    """Metres that its root keeps from the terrain's edge, so that a wide crown does not hang over open ground."""
    canopy: bool = False
    """It is overhead, and fades to its trunk above men that the player sees."""


class Crop(Definition):
    """What is planted, in rows, in one flooded field."""

    colours: Ramp = ((50, 84, 48), (100, 138, 66), (160, 186, 96))
    """In shade, in between and in the sun."""
    radius: Annotated[float, Field(ge=0.1, le=1)] = 0.5
    """Metres from a plant's root to its tips."""
    gap: Annotated[float, Field(ge=0.4, le=10)] = 1.1
    """Metres between rows."""
    cover: Share = 0
    """How much of the water between the rows is hidden."""


class TerrainLook(Definition):
    """How the painter draws a terrain."""

    colour: Colour = (110, 122, 70)
    """The ground of an area, or what a line, post or wall is made of. For water, the shallows."""
    accent: Colour | None = None
    """A second colour: patches in plain ground, puddles in mud, ruts in a road, the depths of water, the sky in a
    flooded field, the path on a bank, the floor of a ditch or pit, a roof. Unless given, a darker `colour`."""
    surface: Literal["plain", "mud", "road", "water", "flooded"] = "plain"
    """An area's ground. A `road` has ruts where it is narrow, and becomes a bridge where it crosses `water`."""
    material: Literal["earth", "stones", "bags", "stakes", "coils", "timber"] = "earth"
    """What a line, or a building's wall, is built of. `timber` also lines the sides of a ditch."""
    roof: Literal["thatch", "tiles", "logs"] = "thatch"
    """A building's roof."""
    plants: Annotated[tuple[Plant, ...], Field(max_length=8)] | None = None
    """What grows on an area, or crowns a post. Unless given, something that suits its height and density."""
    crops: Annotated[tuple[Crop, ...], Field(max_length=16)] = ()
    """Each field of a `flooded` area takes one of these."""
