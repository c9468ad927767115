"""Draws the example mod's two tilesets and its map. Run: python -m tools.generators.make_modern_map"""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import pygame

from defilade import folders
from defilade.content.loading import load_content

MOD = folders.assets() / "modern"
SIZE, FINE = 48, 4  # pixels a tile, and how many times larger the art is drawn before it is shrunk
WIDTH, HEIGHT, ROAD = 80, 48, 22  # tiles; the road's first row
GROUND = ["sand", "scrub", "orchard", "house", "door", "wall", "sandbags", "trench", "track", "rock", "palm", "crater"]
HEIGHTS = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0]
# Each piece of art: its column, row, width and height on the sheet, and what its tiles mean.
PIECES = {
    "road": (0, 0, 4, 4, "asphalt"),
    "red box": (4, 0, 3, 1, "container"),
    "blue box": (4, 1, 3, 1, "container"),
    "white car": (4, 2, 2, 1, "car"),
    "green car": (6, 2, 2, 1, "car"),
    "wreck": (4, 3, 2, 1, "car"),
    "barrier": (7, 0, 1, 1, "barrier"),
    "slab": (7, 1, 1, 1, "asphalt"),
    "stain": (6, 3, 1, 1, ""),  # with no terrain, it is only decoration
}
Colour = tuple[int, ...]
Box = tuple[float, float, float, float]  # in tiles


def shade(colour: Colour, share: float) -> Colour:
    return tuple(min(255, round(channel * share)) for channel in colour)


def draw(name: str, width: int, height: int, random: np.random.Generator) -> pygame.Surface:
    scale = SIZE * FINE
    art = pygame.Surface((width * scale, height * scale), pygame.SRCALPHA)

    def box(colour: Colour, area: Box, corner: float = 0) -> None:
        pygame.draw.rect(art, colour, [side * scale for side in area], border_radius=round(corner * scale))

    if name == "road":
        box((88, 85, 82), (0, 0.1, 4, 3.8))
        for y in (0.75, 1.4, 2.35, 3.0):
            box((82, 79, 77), (0, y, 4, 0.26))
        for y in (0.32, 3.62):
            box((186, 180, 164), (0, y, 4, 0.06))
        for x in (0.4, 2.4):
            box((208, 182, 104), (x, 1.96, 1.1, 0.08))
        for x, y in random.random((900, 2)):  # sand blown over its edges
            inward = 0.08 + 0.3 * y**4
            box((178, 156, 116), (x * 4, inward if random.random() < 0.5 else 3.95 - inward, 0.06, 0.04), 0.02)
    elif name.endswith("box"):
        paint = (156, 72, 52) if name == "red box" else (58, 98, 124)
        box((24, 20, 24, 120), (0.08, 0.1, 2.92, 0.9))
        box(shade(paint, 0.65), (0, 0, 2.9, 0.9), 0.02)
        for rib in range(20):
            box(shade(paint, 1.15), (0.06 + rib * 0.14, 0.05, 0.07, 0.8))
            box(shade(paint, 0.88), (0.13 + rib * 0.14, 0.05, 0.06, 0.8))
    elif name.endswith("car") or name == "wreck":
        paint = {"white car": (216, 212, 200), "green car": (84, 116, 98), "wreck": (98, 66, 48)}[name]
        box((24, 20, 24, 120), (0.1, 0.16, 1.9, 0.84), 0.24)
        for x in (0.3, 1.36):
            box((28, 28, 30), (x, 0.03, 0.3, 0.88), 0.04)
        box(shade(paint, 0.72), (0.02, 0.07, 1.9, 0.8), 0.2)
        box(paint, (0.05, 0.1, 1.83, 0.7), 0.18)
        box((26, 24, 24) if name == "wreck" else (46, 62, 74), (0.54, 0.14, 1.08, 0.64), 0.15)
        box(shade(paint, 1.1), (0.78, 0.18, 0.66, 0.56), 0.08)
    elif name == "barrier":
        box((24, 20, 24, 110), (0.5, 0.04, 0.34, 0.96))
        box((136, 134, 126), (0.3, 0.01, 0.4, 0.97), 0.03)
        box((190, 186, 174), (0.3, 0.01, 0.16, 0.97), 0.03)
        box((222, 218, 204), (0.44, 0.01, 0.12, 0.97))
        box((176, 62, 48), (0.44, 0.34, 0.12, 0.32))
    elif name == "slab":
        box((142, 134, 118), (0, 0, 1, 1))
        box((164, 157, 140), (0.02, 0.02, 0.97, 0.97))
    else:
        for x, y, across in random.random((14, 3)):
            box((30, 26, 24, 90), (0.1 + x * 0.5, 0.1 + y * 0.5, 0.1 + across * 0.25, 0.1 + across * 0.2), 0.2)
    art = pygame.transform.smoothscale(art, (width * SIZE, height * SIZE))
    pixels, alpha = pygame.surfarray.pixels3d(art), pygame.surfarray.pixels_alpha(art)
    pixels[:] = np.clip(pixels + 4 * random.integers(-1, 2, (*art.size, 1)), 0, 255)
    alpha[alpha >= 250] = 255
    del pixels, alpha
    return art


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def describe(node: Element, name: str, value: str | float | bool) -> None:
    kind = {} if isinstance(value, str) else {"type": type(value).__name__}
    add(add(node, "properties"), "property", name=name, **kind, value=str(value).lower())


def save(root: Element, path: Path) -> None:
    indent(root, " ")
    path.write_bytes(b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "utf-8") + b"\n")


def save_tileset(name: str, sheet: pygame.Surface, meanings: dict[int, str | float], painted: bool) -> None:
    pygame.image.save(sheet, MOD / f"{name}.png")
    columns, rows = sheet.width // SIZE, sheet.height // SIZE
    root = Element("tileset", version="1.8", name=name, tilewidth=str(SIZE), tileheight=str(SIZE))
    root.attrib |= {"tilecount": str(columns * rows), "columns": str(columns)}
    if painted:
        describe(root, "painted", True)
    add(root, "image", source=f"{name}.png", width=sheet.width, height=sheet.height)
    for number, meaning in sorted(meanings.items()):
        describe(add(root, "tile", id=number), "terrain" if isinstance(meaning, str) else "height", meaning)
    save(root, MOD / f"{name}.tsx")


def make_ground() -> None:
    """Labelled swatches. Only Tiled shows them: in the game, the painter draws these terrains."""
    terrain, font = load_content([MOD]).terrain, pygame.font.Font(None, 15)
    sheet = pygame.Surface((6 * SIZE, 3 * SIZE))
    meanings: dict[int, str | float] = dict(enumerate([*GROUND, *HEIGHTS]))
    for number, meaning in meanings.items():
        cell = pygame.Rect(number % 6 * SIZE, number // 6 * SIZE, SIZE, SIZE)
        sheet.fill(terrain[meaning].look.colour if isinstance(meaning, str) else [round(90 + 50 * meaning)] * 3, cell)
        label = font.render(str(meaning), True, (20, 20, 20))
        sheet.blit(label, label.get_rect(center=cell.center))
    save_tileset("ground", sheet, meanings, painted=True)


def make_roadside() -> None:
    sheet, random = pygame.Surface((8 * SIZE, 4 * SIZE), pygame.SRCALPHA), np.random.default_rng(1)
    meanings: dict[int, str | float] = {}
    for name, (left, top, width, height, terrain) in PIECES.items():
        sheet.blit(draw(name, width, height, random), (left * SIZE, top * SIZE))
        if terrain:
            meanings |= {(top + y) * 8 + left + x: terrain for y in range(height) for x in range(width)}
    save_tileset("roadside", sheet, meanings, painted=False)


def make_map() -> None:
    layers = {name: np.zeros((HEIGHT, WIDTH), int) for name in ("ground", "paving", "things", "elevation")}
    ground, (rows, columns), first = layers["ground"], np.mgrid[:HEIGHT, :WIDTH], len(GROUND) + len(HEIGHTS) + 1
    rough = np.random.default_rng(2).random((HEIGHT, WIDTH))

    def fill(terrain: str, x: int, y: int, width: int = 1, height: int = 1) -> None:
        ground[y : y + height, x : x + width] = GROUND.index(terrain) + 1

    def within(x: float, y: float, wide: float, tall: float) -> np.ndarray:
        return np.hypot((columns - x) / wide, (rows - y) / tall)

    def put(layer: str, piece: str, x: int, y: int) -> None:
        left, top, width, height, _ = PIECES[piece]
        layers[layer][y : y + height, x : x + width] = first + np.arange(32).reshape(4, 8)[top:, left:][:height, :width]

    fill("sand", 0, 0, WIDTH, HEIGHT)
    patches = [(12, 12, 4, 9), (12, 35, 4, 8), (19, 8, 5, 4), (31, 43, 9, 3), (50, 42, 7, 3), (74, 42, 5, 4)]
    for patch in [*patches, (34, 30, 4, 2), (72, 4, 6, 3), (53, 8, 3, 4)]:
        ground[within(*patch) < 0.85 + 0.3 * rough] = GROUND.index("scrub") + 1
    fill("orchard", 24, 4, 25, 12)
    for wall in [(23, 16, 11, 1), (37, 16, 13, 1), (49, 10, 1, 7), (58, 10, 16, 1), (58, 10, 1, 9), (73, 10, 1, 11)]:
        fill("wall", *wall)
    fill("track", 35, 4, 1, 18)
    for x in range(16, 57):
        fill("trench", x, round(37 + 2 * np.sin(x / 6.5)))
    for x, y, width, height, door in [(66, 12, 6, 4, (68, 15)), (64, 30, 5, 4, (66, 30)), (42, 28, 3, 3, (42, 29))]:
        fill("house", x, y, width, height)
        fill("door", *door)
    for bags in [(60, 28, 1, 4), (60, 31, 3, 1)]:
        fill("sandbags", *bags)
    for terrain, places in {
        "rock": [(20, 29), (21, 29), (21, 30), (27, 19), (52, 32), (53, 32), (5, 4), (6, 4), (40, 45)],
        "palm": [(71, 28), (72, 34), (62, 12), (46, 31), (76, 19), (62, 35)],
        "crater": [(30, 27), (47, 19), (51, 28)],
    }.items():
        for place in places:
            fill(terrain, *place)
    for x in range(0, WIDTH, 4):
        put("paving", "road", x, ROAD)
    for x, y in np.ndindex(11, 5):
        put("paving", "slab", 61 + x, 17 + y)
    things = [("barrier", 54, y) for y in (21, 22, 23)] + [("barrier", 60, y) for y in (23, 24, 25, 26)]
    things += [("red box", 62, 19), ("blue box", 68, 20), ("blue box", 70, 31), ("white car", 67, 17)]
    things += [("wreck", 28, 24), ("green car", 44, 22), ("white car", 70, 24), ("wreck", 15, 22)]
    for thing in [*things, ("stain", 30, 24), ("stain", 66, 19), ("stain", 57, 23)]:
        put("things", *thing)
    steps = np.clip(np.maximum(7 * (1 - within(6, 4, 20, 15)), 5 * (1 - within(76, 46, 16, 11))), 0, 6).astype(int)
    layers["elevation"] = np.where(steps, len(GROUND) + steps, 0)

    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", infinite="0")
    sizes = {"width": WIDTH, "height": HEIGHT, "tilewidth": SIZE, "tileheight": SIZE}
    root.attrib |= {name: str(value) for name, value in (sizes | {"nextlayerid": 6, "nextobjectid": 4}).items()}
    add(root, "tileset", firstgid=1, source="ground.tsx")
    add(root, "tileset", firstgid=first, source="roadside.tsx")
    for number, (name, grid) in enumerate(layers.items(), 1):
        layer = add(root, "layer", id=number, name=name, width=WIDTH, height=HEIGHT)
        layer.attrib |= {"opacity": "0.4"} if name == "elevation" else {}
        lines = ",\n".join(",".join(map(str, row)) for row in grid.tolist())
        add(layer, "data", encoding="csv").text = f"\n{lines}\n"
    group = add(root, "objectgroup", id=5, name="battle")
    objects = [
        ("Start", "deploy", "blue", (2, 27, 7, 16)),
        ("Post", "deploy", "red", (59, 11, 14, 24)),
        ("Customs post", "objective", "red", (60, 16, 12, 12)),
    ]
    for number, (name, kind, side, area) in enumerate(objects, 1):
        place = {key: tiles * SIZE for key, tiles in zip(("x", "y", "width", "height"), area, strict=True)}
        describe(add(group, "object", id=number, name=name, type=kind, **place), "side", side)
    save(root, MOD / "checkpoint.tmx")


if __name__ == "__main__":
    pygame.font.init()
    (MOD / "checkpoint.tmx").touch()  # the mod names it, so it has to exist before the mod loads
    make_ground()
    make_roadside()
    make_map()
