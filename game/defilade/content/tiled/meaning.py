"""What a Tiled map means to the game: terrain, heights and the layout of the fight."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np

from defilade.content.battlemap import Area, BattleMap, Layout, Objective, Placement, Zone
from defilade.content.catalogue import Content
from defilade.content.limits import MOST_CORNERS, MOST_DENSITY, MOST_TRAPS
from defilade.content.mods.tidying import word
from defilade.content.problems import Problem, nearest, note, shown, suggestion
from defilade.content.tiled import minefields
from defilade.content.tiled.art import pack_art
from defilade.content.tiled.grids import is_elevation, looked_up, on_grid
from defilade.content.tiled.objects import MapObject
from defilade.content.tiled.palette import Tile
from defilade.content.tiled.properties import property_node
from defilade.content.tiled.reading import Layer, TiledMap
from defilade.content.tiled.tree import Node
from defilade.jit import Floats
from defilade.rules.definition import SIDES, Side
from defilade.terrain.kinds import TILE

CLASSES = ("deploy", "objective", "exit", "unit", "trap", "area")
_POINT_ACROSS = 20.0  # metres of ground that a point stands for
_THINNEST = 2 * TILE  # for a line
_HIGHEST = 10_000
_MOST_TERRAINS = 255


@dataclass
class Meaning:
    """`map` holds all that could be understood, so that the rest of it can be checked even with `errors`."""

    tiled: TiledMap
    content: Content
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    nodes: dict[Area | Placement, Node] = field(default_factory=dict)  # where each part of the layout is written
    map: BattleMap = field(init=False)

    def __post_init__(self) -> None:
        self.warnings += self.tiled.warnings
        open_ground = self.content.rules.open_ground
        ids = sorted(self.content.terrain)
        numbers = self._topmost([layer for layer in self.tiled.layers if not is_elevation(layer)], self._terrain(ids))
        if bare := int(np.isnan(numbers).sum()):
            what = "no tile has" if bare == numbers.size else f"{bare:,} of {numbers.size:,} tiles lack"
            fix = "Paint with the base tileset, or give your own tiles a `terrain` property."
            self.warnings.append(self.tiled.node.problem(f"{what} a terrain, so open ground is used there. {fix}"))
        grid = np.nan_to_num(numbers, nan=ids.index(open_ground)).astype(np.intp)
        used = np.union1d(grid, [ids.index(open_ground)])
        if len(used) > _MOST_TERRAINS:
            note(self.errors, self.tiled.node.problem(f"it uses more than the limit of {_MOST_TERRAINS} terrains."))
        heights = self._topmost([layer for layer in self.tiled.layers if is_elevation(layer)], self._height)
        self.map = BattleMap(
            legend=tuple(ids[number] for number in used),
            open_ground=open_ground,
            kinds=np.searchsorted(used, grid).astype(np.uint8),
            elevation=np.nan_to_num(heights).astype(np.float32),
            layout=self._layout(),
            art=pack_art(self.tiled),
        )

    def _topmost(self, layers: list[Layer], value: Callable[[Tile, Layer], float | None]) -> Floats:
        """For each cell, the value of the highest tile that has one, or else NaN. Hidden layers count."""
        result = np.full((self.tiled.height, self.tiled.width), np.nan)
        for layer in layers:
            if layer.gids is not None:

                def of(gid: int, layer: Layer = layer) -> float:
                    found = value(self.tiled.palette[gid], layer) if gid in self.tiled.palette else None
                    return math.nan if found is None else found

                values = looked_up(on_grid(self.tiled, layer), of)
                np.copyto(result, values, where=~np.isnan(values))
        return result

    def _terrain(self, ids: list[str]) -> Callable[[Tile, Layer], float | None]:
        numbers = {name: number for number, name in enumerate(ids)}
        unknown: set[str] = set()  # many tiles may share one mistake

        def terrain(tile: Tile, layer: Layer) -> float | None:
            name = word(tile.properties.get("terrain") or "")
            if name and name not in numbers and name not in unknown:
                unknown.add(name)
                message = f"tile {tile.number}, terrain: expected an id from [terrain], found {shown(name)}."
                note(self.errors, property_node(tile.node, "terrain").problem(f"{message} {suggestion(name, ids)}"))
            elif "terrain" not in tile.properties and (meant := _misspelt("terrain", tile.properties)):
                message = f'tile {tile.number} has a property {shown(meant)}. Did you mean "terrain"?'
                self.warnings.append(property_node(tile.node, meant).problem(message))
            elif not name and tile.tileset.painted and "height" in tile.properties:
                message = f"layer {shown(layer.name)} has height tiles, which count only in a layer named elevation."
                self.warnings.append(layer.node.problem(message + " Move them, or rename the layer."))
            return numbers.get(name)

        return terrain

    def _height(self, tile: Tile, layer: Layer) -> float | None:
        if "height" not in tile.properties:
            message = (
                "the elevation layer has tiles with no `height` property, which are ignored. Use the numbered ones."
            )
            self.warnings.append(layer.node.problem(message))
            return None
        value = tile.properties["height"]
        try:
            if abs(float(value)) <= _HIGHEST:
                return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
        message = f"tile {tile.number}, height: expected metres, up to {_HIGHEST:,}, found {shown(value)}."
        note(self.errors, property_node(tile.node, "height").problem(message))
        return None

    def _layout(self) -> Layout:
        parts: dict[str, list[Any]] = {kind: [] for kind in CLASSES}
        for each in self.tiled.objects:
            kind = word(each.kind)
            if kind in parts:
                if part := self._part(each, kind):
                    laid = self._mines(each, part, len(parts[kind])) if kind == "trap" else None
                    for one in [part] if laid is None else laid:
                        parts[kind].append(one)
                        self.nodes.setdefault(one, each.node)
            elif each.tile and "terrain" in each.tile.properties and each.tile.tileset.painted:
                message = f"{_called(each)} is ignored: terrain counts only in a tile layer. Paint it there."
                self.warnings.append(each.node.problem(message))
            elif meant := next((name for name in CLASSES if _misspelt(name, [kind or word(each.name)])), None):
                message = f'{_called(each)} has the class {shown(each.kind)}, so it is ignored. Did you mean "{meant}"?'
                self.warnings.append(each.node.problem(message))
            elif word(each.properties.get("side") or "") in SIDES:
                message = f"{_called(each)} has a side, but its class is {shown(each.kind)}, so it is ignored."
                self.warnings.append(each.node.problem(f"{message} Choose from {', '.join(CLASSES)}."))
        return Layout(
            zones=tuple(parts["deploy"]),
            objectives=tuple(parts["objective"]),
            exits=tuple(parts["exit"]),
            units=tuple(parts["unit"]),
            traps=tuple(parts["trap"]),
            areas=tuple(parts["area"]),
        )

    def _part(self, each: MapObject, kind: str) -> Area | Placement | None:
        before = len(self.errors)
        side = cast(Side | None, self._choice(each, "side", SIDES, needed=kind not in ("objective", "area")))
        name = None
        if kind in ("unit", "trap"):
            choices = [*self.content.units, *self.content.roles] if kind == "unit" else list(self.content.explosives)
            name = self._choice(each, kind, choices, needed=True)
        if len(self.errors) > before or (kind not in ("objective", "area") and not side):
            return None
        x, y, width, height = (
            pixels * TILE / size for pixels, size in zip(each.bounds(), self.tiled.tile_size * 2, strict=True)
        )
        east, south = self.tiled.width * TILE, self.tiled.height * TILE
        if kind in ("unit", "trap"):
            at = x + width / 2, y + height / 2
            if not (0 <= at[0] <= east and 0 <= at[1] <= south):
                note(self.errors, _off_map(each))
                return None
            return Placement(side=side, id=name, name=each.name, at=at) if side and name else None
        point = width < 1e-3 and height < 1e-3
        is_round = point or each.shape == "ellipse"
        least = _POINT_ACROSS if point else _THINNEST
        x, width = (x, width) if width >= 1e-3 else (x - least / 2, least)
        y, height = (y, height) if height >= 1e-3 else (y - least / 2, least)
        if x >= east or y >= south or x + width <= 0 or y + height <= 0:
            note(self.errors, _off_map(each))
            return None
        if not is_round:
            (x, width), (y, height) = _clipped(x, width, east), _clipped(y, height, south)
        area = {"name": each.name, "x": x, "y": y, "width": width, "height": height, "round": is_round}
        if kind == "area":
            return Area.model_validate(area)
        return (Objective if kind == "objective" else Zone).model_validate(area | {"side": side})

    def _mines(self, each: MapObject, trap: Area | Placement, so_far: int) -> list[Placement] | None:
        """None if the object is one trap."""
        assert isinstance(trap, Placement)
        across, down = (TILE / size for size in self.tiled.tile_size)
        metres, value = minefields.area(each) * across * down, each.properties.get("density")
        if value in (None, "", 0):  # Tiled's own default for a number is 0
            if metres > 4 * TILE * TILE:
                fix = "For a minefield, give it a `density` property: mines to 100 m², such as 2."
                self.warnings.append(each.node.problem(f"{_called(each)} is one trap, at its centre. {fix}"))
            return None
        density = _number(value)
        if not 0 < density <= MOST_DENSITY:
            fault = f"expected mines to 100 m², over 0 and up to the limit of {MOST_DENSITY}, found {shown(value)}."
        elif not metres:
            fault = "only an area is a minefield. Draw it as a rectangle, an ellipse or a polygon."
        elif len(each.points) > MOST_CORNERS:
            fault = f"a minefield has at most the limit of {MOST_CORNERS} corners. Draw it with fewer."
        elif (count := max(1, round(min(metres * density / 100, 1e12)))) + so_far > MOST_TRAPS:
            fault = f"it brings the map to {count + so_far:,} traps, past the limit of {MOST_TRAPS:,}."
            fault += " Lower it, or draw a smaller area."
        else:
            places = ((x * across, y * down) for x, y in minefields.mines(each, count))
            east, south = self.tiled.width * TILE, self.tiled.height * TILE
            return [trap.model_copy(update={"at": (x, y)}) for x, y in places if 0 <= x < east and 0 <= y < south]
        note(self.errors, property_node(each.node, "density").problem(f"{_called(each)}, density: {fault}"))
        return []

    def _choice(self, each: MapObject, name: str, choices: Collection[str], needed: bool) -> str | None:
        value = word(each.properties.get(name) or "")
        if value in choices:
            return value
        if value:
            expected = "blue or red" if name == "side" else "an explosive" if name == "trap" else "a unit or a role"
            message = (
                f"{_called(each)}, {name}: expected {expected}, found {shown(value)}. {suggestion(value, choices)}"
            )
            note(self.errors, property_node(each.node, name).problem(message))
        elif name not in each.properties and (meant := _misspelt(name, each.properties)):
            message = f'{_called(each)}: expected the property "{name}", found {shown(meant)}. Rename it.'
            note(self.errors, property_node(each.node, meant).problem(message))
        elif needed:  # maps made for other games have exits and traps of their own
            message = f"{_called(each)} is ignored, since it has no `{name}` property. {suggestion('', choices)}"
            self.warnings.append(each.node.problem(message))
        return None


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _off_map(each: MapObject) -> Problem:
    return each.node.problem(f"{_called(each)} lies off the map. Move it onto the tiles.")


def _called(each: MapObject) -> str:
    return f"object {shown(each.name or each.node.string('id'))}"


def _misspelt(name: str, found: Collection[str]) -> str | None:
    """The one that is a slip of the finger away from `name`."""
    return next((each for each in found if abs(len(each) - len(name)) <= 1 and nearest(each, [name], 0.8)), None)


def _clipped(start: float, length: float, end: float) -> tuple[float, float]:
    if start >= 0 and start + length <= end:
        return start, length
    return max(start, 0), min(start + length, end) - max(start, 0)
