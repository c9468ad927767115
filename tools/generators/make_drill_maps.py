"""Draws the drills' plain test grounds into maps/: python -m tools.generators.make_drill_maps"""

from pathlib import Path

import numpy as np

from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.tiled.writing import write_map
from defilade.terrain.kinds import TILE

MAPS = Path(__file__).resolve().parents[2] / "maps"
Box = tuple[float, float, float, float]  # left, top, right and bottom, in metres


def draw(
    name: str, size: tuple[int, int], patches: list[tuple[str, Box]], blue: Box, red: Box, objective: Objective
) -> None:
    legend = tuple(sorted({"grass", *(terrain for terrain, _ in patches)}))
    kinds = np.full((int(size[1] / TILE), int(size[0] / TILE)), legend.index("grass"), np.uint8)
    for terrain, box in patches:
        left, top, right, bottom = (int(edge / TILE) for edge in box)
        kinds[top:bottom, left:right] = legend.index(terrain)
    zones = tuple(
        Zone(side=side, x=box[0], y=box[1], width=box[2] - box[0], height=box[3] - box[1])
        for side, box in (("blue", blue), ("red", red))
    )
    layout = Layout(zones=zones, objectives=(objective,))
    write_map(MAPS / f"{name}.tmx", BattleMap(legend, "grass", kinds, np.zeros(kinds.shape, np.float32), layout))


def trench(x: int, top: int, bottom: int) -> list[tuple[str, Box]]:
    """It zigzags, as trenches do, so that one man at its end cannot shoot down the whole of it."""
    steps = (0, 2, 0, -2)
    return [("trench", (x + steps[y // 2 % 4], y, x + steps[y // 2 % 4] + 2, y + 2)) for y in range(top, bottom, 2)]


def mirror() -> None:
    """The same from either side: each patch stands again, turned half round.

    The middle and the zones lie on the centres of tiles, huts have their doors given, and no two ways round a thing
    are equally long, because ties are broken by the compass.
    """
    width, height = 282, 182
    half: list[tuple[str, Box]] = [
        ("jungle", (0, 0, 46, 182)), ("elephant-grass", (46, 8, 120, 34)), ("brush", (46, 140, 96, 164)),
        ("bamboo", (60, 84, 68, 110)), ("paddy", (74, 40, 110, 72)), ("dike", (110, 40, 112, 74)),
        ("dike", (90, 40, 92, 74)), ("wall", (100, 108, 102, 130)), ("brush", (104, 136, 132, 150)),
        ("crater", (84, 90, 88, 94)), ("crater", (104, 86, 108, 90)), ("hut", (126, 72, 134, 80)),
        ("door", (126, 76, 128, 78)), ("sandbags", (130, 94, 132, 106)), ("jungle", (120, 14, 146, 40)),
    ]  # fmt: skip
    turned = [(kind, (width - r, height - b, width - left, height - t)) for kind, (left, t, r, b) in half]
    middle = Objective(name="The middle", x=125, y=75, width=32, height=32, round=True)
    draw("drill-mirror", (width, height), half + turned, (8, 46, 30, 136), (252, 46, 274, 136), middle)


def main() -> None:
    draw(
        "drill-dug-in", (220, 100), trench(34, 26, 74) + trench(184, 26, 74),
        (30, 26, 40, 74), (180, 26, 190, 74), Objective(name="No man's land", x=100, y=40, width=20, height=20),
    )  # fmt: skip
    draw(
        "drill-assault", (220, 180),
        [
            *trench(160, 100, 144), ("dike", (42, 104, 44, 140)), ("elephant-grass", (16, 40, 40, 98)),
            ("elephant-grass", (16, 40, 180, 66)),
        ],
        (34, 90, 44, 154), (156, 100, 166, 144),
        Objective(name="The trench", x=154, y=100, width=14, height=44, side="red"),
    )  # fmt: skip
    draw(
        "drill-ambush", (240, 100), [("track", (0, 70, 240, 72)), ("jungle", (0, 0, 240, 44))],
        (100, 36, 140, 44), (4, 66, 44, 76),
        Objective(name="The far end", x=216, y=60, width=20, height=20, side="blue"),
    )  # fmt: skip
    draw(
        "drill-sniper", (280, 120),
        [("jungle", (0, 0, 44, 120)), ("dike", (42, 40, 44, 100)), ("dike", (238, 40, 240, 80))],
        (36, 56, 44, 64), (236, 48, 244, 72), Objective(name="The field", x=230, y=50, width=20, height=20, side="red"),
    )  # fmt: skip
    mirror()


if __name__ == "__main__":
    main()
