"""Draws the map of `hot-lz` into maps/: python -m tools.generators.make_landing_map

It has three clearings. The largest is the easiest to land in, and lies under the camp's guns.
"""

from pathlib import Path

import numpy as np

from defilade.content.battlemap import Area, BattleMap, Layout, Objective, Zone
from defilade.content.generator.grids import blur, divided, rounded, tiles_along
from defilade.content.tiled.writing import write_map
from defilade.rules.stream import Stream
from defilade.terrain.kinds import TILE

MAP = Path(__file__).resolve().parents[2] / "maps" / "hot-lz.tmx"
SHAPE = (150, 200)  # rows and columns
CAMP = (312, 140)
CLEARINGS = {"LZ Falcon": (196, 150, 62, 46), "LZ Robin": (92, 222, 30, 24), "LZ Wren": (160, 48, 19, 16)}
Y, X = (np.indices(SHAPE) + 0.5) * TILE
DRAWS = Stream(1968)


def noise(passes: int) -> np.ndarray:
    grid = blur(DRAWS.wholes(0, 255, *SHAPE).astype(np.float64), passes)
    return (grid - grid.mean()) / grid.std()


def reach(x: float, y: float, wide: float, deep: float) -> np.ndarray:
    """1 on the edge of an ellipse."""
    return np.sqrt(((X - x) / wide) ** 2 + ((Y - y) / deep) ** 2)


def line(names: np.ndarray, terrain: str, points: list[tuple[float, float]], radius: float, smooth: int = 3) -> None:
    names[tiles_along(rounded(divided(np.array(points) / TILE, 6), smooth), radius, SHAPE)] = terrain


def block(names: np.ndarray, terrain: str, x: int, y: int, wide: int, deep: int) -> None:
    names[y // 2 : (y + deep) // 2, x // 2 : (x + wide) // 2] = terrain


def paint() -> np.ndarray:
    broad, fine, names = noise(40), noise(4), np.full(SHAPE, "jungle", object)
    names[broad + fine / 4 > 0.7] = "brush"
    names[broad - fine / 4 < -1.4] = "bamboo"
    for x, y, wide, deep in CLEARINGS.values():
        edge = reach(x, y, wide, deep) + fine / 25 + broad / 25
        names[edge < 1.25] = "brush"
        names[edge < 1.08] = "elephant-grass"
        names[edge < 0.9 + noise(12) / 6] = "grass"
    slope = reach(*CAMP, 52, 48) + fine / 12
    names[slope < 1.1] = "brush"
    names[slope < 0.85] = "grass"
    names[reach(*CAMP, 19, 17) + fine / 8 < 1] = "earth"
    line(names, "stream", [(250, 0), (232, 60), (266, 104), (258, 170), (232, 236), (256, 300)], 1.2)
    line(names, "track", [(0, 250), (60, 236), (92, 222), (150, 214), (230, 204), (286, 178), (310, 150)], 0.6)
    line(names, "track", [(160, 48), (216, 62), (270, 76), (304, 124), (330, 140), (400, 122)], 0.6)
    line(names, "trench", [(292, 112), (284, 120), (288, 128), (281, 138), (286, 148), (282, 158), (292, 168)], 0.4, 0)
    for x, y in ((292, 132), (294, 154)):
        block(names, "bunker", x, y, 6, 6)
        block(names, "door", x + 4, y + 2, 2, 2)
    for x, y in ((312, 126), (322, 146), (308, 152)):
        block(names, "hut", x, y, 8, 6)
        block(names, "door", x + 2, y + 4, 2, 2)
    for x, y in ((146, 138), (168, 182), (236, 128), (226, 180), (150, 166), (70, 214), (112, 232)):
        block(names, "crater", x, y, 4, 4)
    for x, y in ((238, 152), (186, 108), (204, 192)):  # anthills
        block(names, "rock", x, y, 2, 2)
    names[(names == "brush") & (DRAWS.wholes(0, 60, *SHAPE) == 0)] = "palm"
    return names


def main() -> None:
    names = paint()
    legend = tuple(sorted(set(names.ravel())))
    kinds = np.vectorize(legend.index, otypes=[np.uint8])(names)
    hills = (
        7 * np.maximum(0, 1 - reach(*CAMP, 85, 90) ** 2) ** 2 + 9 * np.maximum(0, 1 - reach(50, 60, 110, 90) ** 2) ** 2
    )
    layout = Layout(
        zones=(
            Zone(name="Pathfinders", side="blue", x=84, y=140, width=36, height=40),
            Zone(name="The camp", side="red", x=268, y=96, width=84, height=90),
        ),
        objectives=(Objective(name="The camp", side="red", x=294, y=122, width=36, height=36, round=True),),
        areas=tuple(
            Area(name=name, x=x - wide, y=y - deep, width=2 * wide, height=2 * deep, round=True)
            for name, (x, y, wide, deep) in CLEARINGS.items()
        ),
    )
    write_map(MAP, BattleMap(legend, "grass", kinds, np.round(hills * 2).astype(np.float32) / 2, layout))


if __name__ == "__main__":
    main()
