"""Writes the Tiled tileset of the base mod: assets/base/terrain.tsx and terrain.png."""

import os
from pathlib import Path
from xml.etree import ElementTree

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

BASE = Path(__file__).resolve().parents[1] / "assets" / "base"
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


def picture() -> pygame.Surface:
    pygame.font.init()
    sheet = pygame.Surface((COLUMNS * SIZE, COUNT // COLUMNS * SIZE), pygame.SRCALPHA)
    for tile in TERRAIN | HEIGHTS:
        box = pygame.Rect(tile % COLUMNS * SIZE, tile // COLUMNS * SIZE, SIZE, SIZE)
        sheet.fill((tile * 53 % 256, tile * 97 % 256, tile * 31 % 256, 255 if tile in TERRAIN else 128), box)
        sheet.blit(pygame.Font(None, 16).render(str((TERRAIN | HEIGHTS)[tile])[:5], True, "white"), box)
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
