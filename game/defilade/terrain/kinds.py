"""A kind of terrain, as a mod defines it."""

from typing import Annotated, Literal

from pydantic import Field

from defilade.rules.definition import Amount
from defilade.rules.modifiers import Carrier
from defilade.terrain.look import TerrainLook

TILE = 2.0  # metres. Part of the map format, so not a rule that a mod can change.

Shape = Literal["area", "line", "ditch", "pit", "post", "building", "door"]


class Terrain(Carrier):
    """What a tile is: how it hides, what it stops and how it slows a man."""

    name: str
    """Shown to the player."""
    shape: Shape = "area"
    """`area` fills its tile. A `line` or `ditch` joins its like neighbours; a `pit` is a round hole; a `post` stands
    at the tile's centre; a `building` has walls round its block of tiles, and a `door` tile opens one."""
    height: Amount = 0
    """Metres above the ground."""
    density: Amount = 0
    """How much a metre of it hides. Sight ends at a total of `rules.spotting.opaque`."""
    resistance: Amount = 0
    """Damage taken off a bullet: for each metre of an area that men can walk in, otherwise for passing through."""
    depth: Amount = 0
    """Metres cut into the ground."""
    width: Annotated[float, Field(ge=0.5, le=4)] = 0.75
    """Metres across a line or a ditch."""
    smoothing: Annotated[int, Field(ge=0, le=50)] = 1
    """How far a staircase of line or ditch tiles relaxes into a curve."""
    opening: tuple[Amount, Amount] = (0.9, 1.7)
    """Bottom and top of a building's windows or slit, in metres above the ground outside."""
    slit: bool = False
    """A building's opening runs all round, in place of windows."""
    pace: Annotated[float, Field(ge=0, le=2)] = 1
    """Share of his pace that a man keeps in it, or climbing over it. 0 is impassable."""
    backdrop: str = "green"
    """What a uniform has to match here: a key of a uniform's `camouflage`."""
    noise: Amount = 1
    """Multiplies the distance at which steps in it are heard."""
    soft: bool = False
    """It keeps tracks."""
    deep: bool = False
    """Water too deep to lie in."""
    replaces: tuple[str, ...] = ()
    """The base game's terrain in whose place the map generator lays it. `extends` does not pass it on."""
    look: TerrainLook = TerrainLook()
    """How it is painted."""

    @property
    def solid(self) -> bool:
        """It is cover, and not just a screen."""
        return self.resistance > 0 and self.height > 0 and (self.shape != "area" or self.pace == 0)
