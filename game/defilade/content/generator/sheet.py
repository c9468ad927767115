"""The map while it is being made. Places are in tiles, and the sides face each other from west and east."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import sqrt
from typing import TypeVar

import numpy as np

from defilade.content.catalogue import Content
from defilade.content.generator.countries import Country, Place, Span
from defilade.content.generator.grids import divided, lengths, rounded, tiles_along
from defilade.content.generator.kernels import FAR, add_noise
from defilade.jit import Bytes, Flags, Floats, Ints
from defilade.rules.definition import Point
from defilade.rules.stream import Stream
from defilade.terrain.ground import along, distance, heading

T = TypeVar("T")
Window = tuple[slice, slice]  # rows, columns
_USUAL_AREA = 160 * 120


class Kind(IntEnum):
    """Every terrain that the generator uses, named as in the base mod."""

    GRASS = 0
    EARTH = 1
    TRACK = 2
    MUD = 3
    PADDY = 4
    STREAM = 5
    RIVER = 6
    ELEPHANT_GRASS = 7
    BRUSH = 8
    JUNGLE = 9
    BAMBOO = 10
    PALM = 11
    ROCK = 12
    DIKE = 13
    WALL = 14
    SANDBAGS = 15
    FENCE = 16
    WIRE = 17
    TRENCH = 18
    CRATER = 19
    HUT = 20
    BUNKER = 21
    DOOR = 22

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True, slots=True)
class Site:
    place: Place
    x: int
    y: int
    radius: float

    @property
    def at(self) -> Point:
        return self.x + 0.5, self.y + 0.5


class Sheet:
    def __init__(self, length: int, breadth: int, country: Country, rng: Stream, content: Content) -> None:
        self.length, self.breadth, self.shape = length, breadth, (breadth, length)
        self.country, self.rng, self.content = country, rng, content
        replaced = {old: new for new, terrain in content.terrain.items() for old in terrain.replaces}
        self.ids = [replaced.get(kind.id, kind.id) for kind in Kind]
        self.terrains = [content.terrain[id_] for id_ in self.ids]
        self.kinds: Bytes = np.zeros(self.shape, np.uint8)
        self.heights: Floats = np.zeros(self.shape)
        self.taken: Flags = np.zeros(self.shape, np.bool_)  # nothing more is built or grows here
        self.tended: Flags = np.zeros(self.shape, np.bool_)  # kept clear of paddies and wild growth
        self.to_water: Floats = np.full(self.shape, FAR)
        self.to_track: Floats = np.full(self.shape, FAR)
        self.sites: list[Site] = []  # the first is the main objective
        self.starts: list[Point] = []  # about where the western and the eastern side will deploy
        self.x, self.y = np.arange(length)[None, :] + 0.5, np.arange(breadth)[:, None] + 0.5
        self.scale = min(1.0, min(length, breadth) / 80)  # what is built shrinks to fit a small map
        self.areas = length * breadth / _USUAL_AREA

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.share()

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return self.rng.whole(low, high)

    def chance(self, share: float) -> bool:
        return self.rng.share() < share

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def count(self, usual: Span) -> int:
        """So many for each usual map's worth of ground."""
        return int(self.between(*usual) * self.areas + self.rng.share())

    def anywhere(self) -> Point:
        return self.between(0, self.length), self.between(0, self.breadth)

    def way(self) -> Point:
        return heading((0, 0), (self.between(-1, 1), self.between(-1, 1)))

    def near(self, at: Point, least: float, most: float) -> Point:
        return along(at, self.way(), self.between(least, most))

    def speckle(self, share: float | Floats) -> Flags:
        return self.rng.shares(*self.shape) < share

    def noise(self, size: float, octaves: int = 3, shape: tuple[int, int] | None = None) -> Floats:
        """Mostly between −1 and 1, in patches about `size` across."""
        grid, weight = np.zeros(shape or self.shape), 2.4
        for _ in range(octaves):
            (ux, uy), lattice = self.way(), min(128, int(max(grid.shape) / size * 1.5) + 3)
            add_noise(grid, self.rng.shares(lattice, lattice, 2) * 2 - 1, ux / size, uy / size, weight)
            size, weight = size / 2.1, weight * 0.45
        return grid

    def wander(self, start: Point, end: Point, bend: float, sway: float) -> Floats:
        """A curve that swings up to `sway` aside, once in each `bend`."""
        span, way = distance(start, end), heading(start, end)
        count, side = max(2, round(span / bend)), self.pick((-1, 1))
        turns = []
        for turn in range(1, count):
            side, onward = -side, span * (turn + self.between(-0.3, 0.3)) / count
            turns.append(along(start, way, onward, sway * side * self.between(0, 1)))
        return rounded(divided(np.array([start, *turns, end]), 10), 22)

    def ring(self, at: Point, radius: float, rough: float) -> Floats:
        """A closed curve of 65 points, starting anywhere."""
        first, half = self.way(), sqrt(0.5)
        ways = [first]
        for _ in range(7):
            ways.append(along((0, 0), ways[-1], half, half))
        corners = [along(at, way, radius * 1.08 * (1 + self.between(-rough, rough))) for way in ways]
        return rounded(divided(np.array([corners[-1], *corners, *corners[:2]]), 8), 10)[8:73]

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] < self.length and 0 <= at[1] < self.breadth

    def having(self, *kinds: Kind) -> Flags:
        return np.array([kind in kinds for kind in Kind])[self.kinds]

    def around(self, at: Point, reach: float) -> tuple[Window, Floats]:
        """The square of tiles about a place, and how far each is from it."""
        rows, columns = (slice(max(0, int(v - reach)), max(0, int(v + reach) + 1)) for v in (at[1], at[0]))
        across, down = self.x[:, columns] - at[0], self.y[rows] - at[1]
        return (rows, columns), np.sqrt(across * across + down * down)

    def put(self, kind: Kind, where: Flags, window: Window = (slice(None), slice(None)), take: bool = True) -> None:
        """Only on ground that is not taken."""
        where = where & ~self.taken[window]
        self.kinds[window][where] = kind
        self.taken[window][where] = take

    def draw(self, kind: Kind, curve: Floats, radius: float = 0) -> None:
        """Only on ground that is not taken. A thin line leaves out the stubs that would stand alone."""
        rows, columns = tiles_along(curve, radius, self.shape)
        free = ~self.taken[rows, columns]
        if not radius:
            runs = np.cumsum(~free)
            free &= np.bincount(runs[free], minlength=len(free) + 1)[runs] >= (3 if self.scale > 0.5 else 2)
        self.stamp(kind, (rows[free], columns[free]))

    def stamp(self, kind: Kind, tiles: tuple[Ints, Ints] | Window) -> None:
        self.kinds[tiles], self.taken[tiles] = kind, True

    def clear_of_sites(self, at: Point, gap: float) -> bool:
        sites = np.array([(*site.at, site.radius) for site in self.sites]).reshape(-1, 3)
        return bool((lengths(sites[:, :2] - at) > sites[:, 2] + gap).all())
