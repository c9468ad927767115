"""`render`: a map as the game paints it, and overlays of what the rules make of it."""

import io
from collections.abc import Callable
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.jit import Flags
from defilade.lab.maps import painted
from defilade.records.writing import check_writable, write_file
from defilade.sim.simulation import ground_of
from defilade.terrain.cells import DENSITY, DEPTH, HEIGHT, PACE, RESISTANCE, SOLID
from defilade.terrain.ground import Ground, along
from defilade.terrain.kinds import TILE

_LONGEST = 4096  # pixels
_INK, _PAPER = (240, 238, 228), (20, 22, 20)
_BLUE, _SKY, _GREEN, _YELLOW = (30, 80, 235), (80, 205, 255), (40, 215, 120), (255, 225, 60)
_ORANGE, _RED, _NIGHT = (255, 135, 30), (215, 30, 70), (15, 10, 60)
_STOUT = 10  # resistance that stops a rifle bullet more often than not
_MOST_RAYS = 600_000  # past that, one tile of the sight overlay stands for its neighbours
_WASH = 150  # the opacity of an overlay


class Wash(NamedTuple):
    """One entry of the key. A later one covers an earlier."""

    meaning: str
    colour: tuple[int, int, int]
    where: Flags


def render(setup: Setup, path: str, overlay: str | None) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".jpg", ".jpeg"):
        raise DefiladeError(f"{path}: expected a picture's name. End it in .png or .jpg.")
    check_writable(path)
    picture, ppt = painted(setup, _LONGEST)
    if overlay:
        _lay_over(picture, OVERLAYS[overlay](setup, ground_of(setup)), setup, ppt)
    file = io.BytesIO()
    pygame.image.save(picture, file, suffix[1:])
    write_file(path, file.getvalue())


def _cover(setup: Setup, ground: Ground) -> list[Wash]:
    height, density, resistance, depth, solid = ground.materials[:, (HEIGHT, DENSITY, RESISTANCE, DEPTH, SOLID)].T
    heights, stops = setup.content.rules.soldiers.height, (solid > 0) & (resistance >= _STOUT)
    growth = (density > 0) & (height > heights["prone"])
    kinds = [
        ("Hides", _YELLOW, growth),
        ("Hides, slows bullets", _ORANGE, growth & (resistance > 0)),
        ("Thin wall", _RED, solid > 0),
        ("Below ground", _GREEN, depth > 0),
        ("Low cover", _SKY, stops),
        ("Full cover", _BLUE, stops & (height + depth >= heights["standing"])),
    ]
    return [Wash(meaning, colour, materials[ground.cells]) for meaning, colour, materials in kinds]


def _sight(setup: Setup, ground: Ground) -> list[Wash]:
    """Where a kneeling man is seen by men standing about the objectives.

    By the very line of sight that spotting uses. `Ground.sweep` is quicker, but misjudges growth on a slope.
    """
    rules, (rows, columns) = setup.content.rules, setup.map.kinds.shape
    heights, spotting = rules.soldiers.height, rules.spotting
    eye, tall = heights["standing"] - rules.soldiers.eye, heights["kneeling"]
    posts = [
        ground.clamp(along(area.centre, (1, 0), (across - 1) * area.width / 3, (down - 1) * area.height / 3), 0.01)
        for area in setup.map.layout.objectives
        for across, down in np.ndindex(3, 3)
    ]
    step = ceil(sqrt(rows * columns * len(posts) / _MOST_RAYS))
    seen = np.zeros((ceil(rows / step), ceil(columns / step)))
    for row, column in np.ndindex(seen.shape):
        place = ground.clamp(((column + 0.5) * step * TILE, (row + 0.5) * step * TILE))
        sights = (ground.sight(post, eye, place, tall, peer=spotting.peer) for post in posts)
        seen[row, column] = max((1 - each.density / spotting.opaque for each in sights if each.exposed), default=0)
    seen = seen[np.ix_(np.arange(rows) // step, np.arange(columns) // step)]
    return [
        Wash("Hidden from the objectives", _NIGHT, seen <= 0),
        Wash("Screened", _YELLOW, seen > 0),
        Wash("In plain sight", _RED, seen > 0.6),
    ]


def _walk(setup: Setup, ground: Ground) -> list[Wash]:
    pace = ground.materials[:, PACE]
    kinds = [("Full pace", _GREEN, pace >= 0.9), ("Slow", _YELLOW, pace < 0.9), ("Under half", _ORANGE, pace < 0.5)]
    kinds.append(("Impassable", _NIGHT, pace <= 0))
    return [Wash(meaning, colour, materials[ground.cells]) for meaning, colour, materials in kinds]


def _lay_over(picture: pygame.Surface, washes: list[Wash], setup: Setup, ppt: int) -> None:
    picture.blit(pygame.transform.grayscale(picture), (0, 0))  # the map's own greens would muddle the key's
    pixels = np.zeros((*washes[0].where.shape, 4), np.uint8)
    for wash in washes:
        pixels[wash.where] = (*wash.colour, _WASH)
    sheet = pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGBA")
    picture.blit(pygame.transform.scale(sheet, picture.size), (0, 0))
    for area in (*setup.map.layout.zones, *setup.map.layout.objectives):
        box = [metres * ppt / TILE for metres in (area.x, area.y, area.width, area.height)]
        (pygame.draw.ellipse if area.round else pygame.draw.rect)(picture, _INK, box, 3)
    _draw_key(picture, washes)


def _draw_key(picture: pygame.Surface, washes: list[Wash]) -> None:
    pygame.font.init()
    line = max(14, picture.width // 70)
    font, gap = pygame.Font(None, line), line // 3
    labels = [font.render(wash.meaning, True, _INK) for wash in washes]
    picture.fill(_PAPER, (0, 0, max(label.width for label in labels) + line + 2 * gap, len(labels) * line + gap))
    for row, (wash, label) in enumerate(zip(washes, labels, strict=True)):
        swatch = pygame.Rect(gap, gap + row * line, line - gap, line - gap)
        picture.fill(wash.colour, swatch)
        pygame.draw.rect(picture, _INK, swatch, 1)
        picture.blit(label, (line + gap, swatch.y))


OVERLAYS: dict[str, Callable[[Setup, Ground], list[Wash]]] = {"cover": _cover, "sight": _sight, "walk": _walk}
