"""What the painter works out once about a map, before it paints any part of it. Lengths are in tiles."""

from dataclasses import dataclass

import numpy as np

from defilade.jit import Flags, Floats, Ints
from defilade.paint.grids import blob, grow, neighbours, soften, spread, thin
from defilade.paint.pixels import Points, Rgb
from defilade.paint.relief import sunlight
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.look import Crop, TerrainLook
from defilade.terrain.shapes import Shapes, islands, strands

WIDEST_BRIDGE = 4


def accent(look: TerrainLook) -> Rgb:
    return look.accent or tuple(channel * 0.75 for channel in look.colour)


def in_tiles(metres: Floats) -> Points:
    """From [..., x or y]."""
    return np.asarray((metres[..., 0] + 1j * metres[..., 1]) / TILE, np.complex128)


@dataclass(frozen=True, eq=False)
class Road:
    body: Floats
    middle: Points  # links along its middle
    rutted: Floats


@dataclass(frozen=True, eq=False)
class Fields:
    flooded: Floats
    crops: dict[Crop, Floats]  # the tiles that each grows in


@dataclass(frozen=True, slots=True)
class Plank:
    centre: complex
    length: float
    upright: bool  # it lies north to south


class Survey:
    def __init__(self, shapes: Shapes) -> None:
        self.shapes, self.terrains = shapes, shapes.terrains
        areas = {kind: terrain for kind, terrain in enumerate(self.terrains) if terrain.shape == "area"}

        def surfaced(surface: str) -> dict[int, Flags]:
            masks = {kind: shapes.floor == kind for kind, terrain in areas.items() if terrain.look.surface == surface}
            return {kind: mask for kind, mask in masks.items() if mask.any()}

        self.is_area = self.shaped("area")
        self.rooted = np.where(self.shaped("area", "post"), shapes.floor.astype(np.int16), -1)  # where plants stand
        under = self._under(surfaced("plain"))
        self.plain = {
            kind: blob(under == kind) * np.where(under == kind, 1, np.float32(0.5))
            for kind in np.unique(under).tolist()
        }
        self.mud = {kind: blob(mask) for kind, mask in surfaced("mud").items()}
        self.fields = {kind: self._fields(self.terrains[kind], mask) for kind, mask in surfaced("flooded").items()}

        # A wall that merely stands beside a road does not widen it.
        roads = {kind: mask & (self.is_area | (soften(mask) > 0.8)) for kind, mask in surfaced("road").items()}
        self.roads = {kind: _road(mask) for kind, mask in roads.items()}
        waters = surfaced("water")
        wet = np.isin(shapes.floor, list(waters))
        bridged, self.planks = _bridges(np.isin(shapes.kinds, list(roads)), wet)
        self.water = blob(wet | bridged)
        nearest = spread(np.where(wet, shapes.floor.astype(np.int16), -1), WIDEST_BRIDGE)
        self.waters = {kind: soften(nearest == kind) for kind in waters}

        self.yards = soften(self.shaped("building", "door"), 4)
        self.lines = {kind: in_tiles(segments) for kind, segments in shapes.lines.items()}
        self.posts = {kind: in_tiles(points) for kind, points in shapes.posts.items()}
        self.pits = in_tiles(np.array([pit.centre for pit in shapes.pits]).reshape(-1, 2))
        self.sunlight = sunlight(shapes.elevation)

    def shaped(self, *shapes: str) -> Flags:
        return np.array([terrain.shape in shapes for terrain in self.terrains])[self.shapes.kinds]

    def _under(self, plain: dict[int, Flags]) -> Ints:
        """The plain ground that shows at the ragged edges of roads, mud and water."""
        floor = self.shapes.floor.astype(np.int16)
        under = spread(np.where(np.isin(floor, list(plain)), floor, -1), 2)
        return np.where(under < 0, floor, under)

    def _fields(self, terrain: Terrain, mask: Flags) -> Fields:
        banks = self.shaped("line")
        inside = mask & ~banks
        crops, crop = terrain.look.crops, np.full(mask.shape, -1, np.int16)
        for number, group in enumerate(islands(inside) if crops else ()):  # each field has its own stage of growth
            columns, rows = np.array(group).T
            crop[rows, columns] = (number + number // len(crops) + rows[0] // 7) % len(crops)
        sown = {each: np.isin(crop, [i for i, other in enumerate(crops) if other == each]) for each in crops}
        flooded = np.where(banks & grow(inside), np.float32(0.42), inside)  # the water reaches the middle of its banks
        flooded[inside & (soften(flooded) < 0.4)] = 1.6
        return Fields(flooded, {each: tiles.astype(np.float32) for each, tiles in sown.items()})


def _road(mask: Flags) -> Road:
    """Carts wear ruts along a strip, but not across a square or round a dead end."""
    squares, middle = grow(~grow(~mask, 2), 2), thin(mask, 3)
    ends = middle & (np.sum(neighbours(middle), axis=0) < 2)
    onward = np.pad(middle & grow(mask & ~squares, 2), 6, "edge")  # it runs on past the map's edge
    links = in_tiles(strands(onward, 10)) - (6 + 6j)
    return Road(np.maximum(soften(mask, 2), soften(squares)), links, soften(~grow(squares | ends) & ~grow(ends, 2)))


def _bridges(road: Flags, wet: Flags) -> tuple[Flags, list[Plank]]:
    """A road with water close on both sides is a bridge."""
    bridged, planks = np.zeros_like(road), []
    between = _between(road, wet), _between(road.T, wet.T).T
    for group in islands(between[0] | between[1]):
        columns, rows = np.array(group).T
        bridged[rows, columns] = True
        eastward = bool(between[0][rows, columns].sum() >= between[1][rows, columns].sum())
        along, across = (columns, rows) if eastward else (rows, columns)
        steps = np.unique(along)
        low = np.array([across[along == step].min() for step in steps])
        high = np.array([across[along == step].max() + 1 for step in steps])
        for place in np.arange(steps[0] - 0.875, steps[-1] + 2, 0.25).tolist():
            nearby = place + np.linspace(-1, 1, 9)
            start, end = (float(np.interp(nearby, steps + 0.5, side).mean()) for side in (low, high))
            middle = (start + end) / 2
            planks.append(
                Plank(complex(place, middle) if eastward else complex(middle, place), end - start + 0.25, eastward)
            )
    return bridged, planks


def _between(road: Flags, wet: Flags) -> Flags:
    """Road tiles in a short run that has water both north and south of it."""
    north, south = np.zeros_like(road), np.zeros_like(road)
    for _ in range(WIDEST_BRIDGE):
        north[1:] = road[1:] & (wet | north)[:-1]
        south[:-1] = road[:-1] & (wet | south)[1:]
    return north & south
