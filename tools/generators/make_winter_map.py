"""Draws the maps of the example mod `winter`. Run: python -m tools.generators.make_winter_map"""

from pathlib import Path
from xml.etree.ElementTree import SubElement, indent, parse

import numpy as np

from defilade import folders
from defilade.content.battlemap import Area, BattleMap, Layout, Objective, Zone
from defilade.content.generator import generate
from defilade.content.generator.countries import seed_for
from defilade.content.loading import load_content
from defilade.content.tiled.writing import write_map
from defilade.terrain.kinds import TILE

PATH = folders.assets() / "winter" / "frozen-river.tmx"
COLUMNS, ROWS = 128, 80
LAYOUT = Layout(
    zones=(Zone(side="blue", x=60, y=56, width=30, height=52), Zone(side="red", x=222, y=44, width=28, height=76)),
    objectives=(Objective(name="The crossing", side="blue", x=66, y=64, width=32, height=32, round=True),),
    areas=(Area(name="River", x=116, y=0, width=24, height=160),),
)
MINEFIELD = {"x": 140, "y": 10, "width": 16, "height": 140}  # metres, on the far bank


def country() -> BattleMap:
    y, x = np.mgrid[:ROWS, :COLUMNS]
    rough = np.sin(x / 3.1 + 2 * np.sin(y / 4.3)) * np.cos(y / 2.7 + x / 7)
    river = x - 64 - 3 * np.sin(y / 9)  # tiles east of its middle
    names = np.full((ROWS, COLUMNS), "snow", object)
    names[(abs(abs(river) - 7) < 2 + 2 * rough) & (abs(y - 40) > 7)] = "thicket"
    names[np.hypot(x - 88, (y - 52) * 1.4) < 6 + 2 * rough] = "thicket"
    names[np.hypot(x - 86, (y - 28) * 1.6) < 7 + 2 * rough] = "spruce"
    names[(abs(y - 40) > 24 + 3 * rough) | (x > 104 + 3 * rough) | (x < 16 + 3 * rough)] = "spruce"
    names[abs(y - 40.5 - 2 * np.sin(x / 14)) < 1] = "sledge-road"
    names[abs(river) < 4.5] = "ice"
    for row in (*range(26, 38), *range(44, 56)):
        names[row, 43 + (0, 1, 0, -1)[row % 4]] = "trench"
    for row in (*range(24, 37), *range(43, 58)):
        names[row, round(76 + 3 * np.sin(row / 9))] = "snowbank"
    for terrain, left, top, width, height in [
        ("cabin", 29, 34, 5, 4), ("door", 31, 37, 1, 1), ("cabin", 27, 46, 4, 3), ("door", 28, 46, 1, 1),
        ("dugout", 37, 47, 3, 3), ("door", 37, 48, 1, 1), ("rail-fence", 24, 30, 13, 1), ("rail-fence", 24, 30, 1, 9),
    ]:  # fmt: skip
        names[top : top + height, left : left + width] = terrain
    for column, row in [(35, 27), (22, 51), (34, 54), (50, 22), (82, 45), (96, 34), (98, 48)]:
        names[row, column] = "pine"
    legend, kinds = np.unique(names, return_inverse=True)
    elevation = np.clip(np.round((-river - 5) / 4), 0, 3).astype(np.float32)  # the west bank is the higher
    return BattleMap(tuple(legend), "snow", kinds.reshape(names.shape).astype(np.uint8), elevation, LAYOUT)


def add_minefield(path: Path) -> None:
    """A layout holds single traps, so the area goes into the written file, as it would in Tiled."""
    tree = parse(path)
    root = tree.getroot()
    number, scale = root.attrib["nextobjectid"], int(root.attrib["tilewidth"]) / TILE
    place = {key: f"{metres * scale:g}" for key, metres in MINEFIELD.items()}
    field = SubElement(root.findall("objectgroup")[0], "object", place, id=number, name="Minefield", type="trap")
    properties = SubElement(field, "properties")
    SubElement(properties, "property", name="side", value="blue")
    SubElement(properties, "property", name="trap", value="box-mine")
    SubElement(properties, "property", name="density", type="float", value="1.5")
    root.set("nextobjectid", str(int(number) + 1))
    indent(root, " ")
    tree.write(path, "UTF-8", xml_declaration=True)


if __name__ == "__main__":
    write_map(PATH, country())
    add_minefield(PATH)
    write_map(PATH.with_name("forest-post.tmx"), generate(96, 72, seed_for("jungle", 3), load_content(["winter"])))
