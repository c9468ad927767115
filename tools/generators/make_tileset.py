"""Writes the Tiled tileset of the base mod: assets/base/terrain.tsx and terrain.png."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame

from defilade.content.loading import load_content
from defilade.paint.painter import Painter
from defilade.terrain.kinds import Terrain
from defilade.terrain.shapes import read_shapes

BASE = Path(__file__).resolve().parents[2] / "assets" / "base"
SIZE, COLUMNS = 32, 8
# Maps refer to tiles by their place here, so a tile never moves. New terrain goes in a row's spare places.
ROWS = (
    ("grass", "earth", "track", "mud", "paddy", "stream", "river"),
    ("elephant-grass", "brush", "jungle", "bamboo", "palm", "rock"),
    ("dike", "wall", "sandbags", "fence", "wire"),
    ("trench", "crater", "hut", "bunker", "door"),
    (),
    (),
)
TERRAIN = {row * COLUMNS + column: name for row, names in enumerate(ROWS) for column, name in enumerate(names)}
HEIGHTS = {len(ROWS) * COLUMNS + metres: metres for metres in range(31)}
COUNT = -(-(max(HEIGHTS) + 1) // COLUMNS) * COLUMNS
ALONE = ("brush", "bamboo")  # a thicket of either would pass for jungle
SAMPLE = 15  # tiles across the little map that each picture is cut from
LOW_TO_HIGH = ((40, 90, 200), (40, 190, 170), (240, 220, 70), (235, 110, 40), (200, 40, 90), (250, 240, 250))


def terrain_tile(name: str, terrain: Mapping[str, Terrain]) -> pygame.Surface:
    """The middle of a small map of this terrain, as the game paints it, from as near as shows it best."""
    names, kind = list(terrain), terrain[name]
    kinds, middle = np.full((SAMPLE, SAMPLE), names.index("grass"), np.uint8), SAMPLE // 2
    across = {"area": 2.2, "line": 1.1, "ditch": 1.5, "pit": 2.2, "post": 4.4, "building": 3.7, "door": 1.2}[kind.shape]
    centre = complex(SAMPLE, SAMPLE) / 2
    if kind.shape in ("line", "ditch") or kind.look.surface == "road":
        kinds[middle] = names.index(name)
    elif name in ALONE:
        kinds[middle, middle] = names.index(name)
        across = 1.8
    elif kind.shape == "area":
        kinds[:] = names.index(name)
        across = 3.5 if kind.height > 6 else 1.8
    elif kind.shape == "building":
        kinds[middle - 1 : middle + 2, middle - 1 : middle + 2] = names.index(name)
    elif kind.shape == "door":
        kinds[middle - 2 : middle + 1, middle - 2 : middle + 3] = names.index("hut")
        kinds[middle, middle] = names.index(name)
        centre += 0.3j
    else:
        kinds[middle, middle] = names.index(name)
    shapes = read_shapes(list(terrain.values()), kinds, np.zeros(kinds.shape, np.float32), names.index("grass"))
    ppt, area = round(2 * SIZE / across), pygame.Rect(0, 0, 2 * SIZE, 2 * SIZE)
    area.center = round(centre.real * ppt), round(centre.imag * ppt)
    return pygame.transform.smoothscale(Painter(shapes).paint(area, ppt, cutaway=kind.shape == "door"), (SIZE, SIZE))


def height_tile(metres: int) -> pygame.Surface:
    """Half transparent, so that the terrain shows through the elevation layer."""
    tile = pygame.Surface((SIZE, SIZE), pygame.SRCALPHA)
    colour = [int(np.interp(metres, (0, 4, 9, 15, 22, 30), channel)) for channel in zip(*LOW_TO_HIGH, strict=True)]
    tile.fill((*colour, 120))
    font = pygame.Font(None, 22)
    edge, number = font.render(str(metres), True, "black"), font.render(str(metres), True, "white")
    box = number.get_rect(center=(SIZE // 2, SIZE // 2 + 1))
    tile.fblits([(edge, box.move(shift)) for shift in ((1, 0), (-1, 0), (0, 1), (0, -1))] + [(number, box)])
    return tile


def picture() -> pygame.Surface:
    pygame.font.init()
    terrain = load_content().terrain
    sheet = pygame.Surface((COLUMNS * SIZE, COUNT // COLUMNS * SIZE), pygame.SRCALPHA)
    tiles = {tile: terrain_tile(name, terrain) for tile, name in TERRAIN.items()}
    for tile, image in (tiles | {tile: height_tile(metres) for tile, metres in HEIGHTS.items()}).items():
        sheet.blit(image, (tile % COLUMNS * SIZE, tile // COLUMNS * SIZE))
    return sheet


def description() -> ElementTree.ElementTree:
    size = str(SIZE)
    root = ElementTree.Element("tileset", version="1.8", name="terrain", tilewidth=size, tileheight=size)
    root.attrib |= {"tilecount": str(COUNT), "columns": str(COLUMNS)}
    width, height = str(COLUMNS * SIZE), str(COUNT // COLUMNS * SIZE)
    ElementTree.SubElement(root, "image", source="terrain.png", width=width, height=height)
    tiles = {tile: {"name": "terrain", "value": name} for tile, name in TERRAIN.items()}
    tiles |= {tile: {"name": "height", "type": "float", "value": str(metres)} for tile, metres in HEIGHTS.items()}
    for tile, attributes in tiles.items():
        properties = ElementTree.SubElement(ElementTree.SubElement(root, "tile", id=str(tile)), "properties")
        ElementTree.SubElement(properties, "property", attributes)
    ElementTree.indent(root, " ")
    return ElementTree.ElementTree(root)


if __name__ == "__main__":
    pygame.image.save(picture(), BASE / "terrain.png")
    description().write(BASE / "terrain.tsx", encoding="UTF-8", xml_declaration=True)
