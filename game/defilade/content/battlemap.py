"""A map as the game uses it, whatever file it came from. Places are metres from the top left corner."""

from collections.abc import Mapping
from dataclasses import dataclass

from defilade.jit import Bytes, Floats
from defilade.rules.definition import Definition, Point, Side
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.shapes import Shapes, read_shapes


class Area(Definition):
    """A rectangle, or the ellipse inside it."""

    name: str = ""
    x: float
    y: float
    width: float
    height: float
    round: bool = False

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float, *, margin: float = 0.0) -> bool:
        across = 2 * (x - self.x + margin) / (self.width + 2 * margin) - 1
        down = 2 * (y - self.y + margin) / (self.height + 2 * margin) - 1
        return across * across + down * down <= 1 if self.round else abs(across) <= 1 and abs(down) <= 1


class Zone(Area):
    """Where a side deploys (class `deploy`) or leaves the map (class `exit`)."""

    side: Side


class Objective(Area):
    """Ground to take or keep (class `objective`)."""

    side: Side | None = None
    """Who holds it at the start."""


class Placement(Definition):
    """A unit (class `unit`) or a trap (class `trap`) that the map puts in place."""

    side: Side
    id: str
    """The object's `unit` or `trap` property: a unit or role, or an explosive."""
    name: str = ""
    at: Point


class Layout(Definition):
    """What a map's objects say about the fight."""

    zones: tuple[Zone, ...] = ()
    objectives: tuple[Objective, ...] = ()
    exits: tuple[Zone, ...] = ()
    units: tuple[Placement, ...] = ()
    traps: tuple[Placement, ...] = ()
    areas: tuple[Area, ...] = ()  # of class `area`, for events to name


@dataclass(frozen=True, eq=False)
class BattleMap:
    """`legend` is sorted and holds only `open_ground` and the ids in use, so equal maps have equal grids."""

    legend: tuple[str, ...]
    open_ground: str
    kinds: Bytes  # [row, column], an index into the legend
    elevation: Floats  # [row, column], float32 metres
    layout: Layout
    art: bytes = b""  # foreign tile art, packed so that a save can carry it; empty when the painter draws everything

    @property
    def size(self) -> Point:
        return self.kinds.shape[1] * TILE, self.kinds.shape[0] * TILE

    def shapes(self, terrain: Mapping[str, Terrain]) -> Shapes:
        terrains = [terrain[name] for name in self.legend]
        return read_shapes(terrains, self.kinds, self.elevation, self.legend.index(self.open_ground))
