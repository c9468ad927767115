"""The map of a campaign's province, and who holds each part of it."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.cartography.districts import DEPTH, DEPTHS, PHASE, PHASES, Districts
from defilade.paint.cartography.land import Land
from defilade.paint.cartography.linework import Pen, draw_grid, draw_land
from defilade.paint.cartography.sheet import ASPECT, Sheet
from defilade.paint.cartography.tints import tints
from defilade.paint.pixels import Rgb, ease
from defilade.rules.definition import Colour

MOST_TINTED = 1_300_000  # pixels: the colours of a larger map are enlarged, and only its lines drawn at full size
HIGHLIGHT = (255, 248, 220)


class ProvinceMap:
    """A painted map with no lettering.

    Each district is its centre, as shares of the map's width and height, and its ground: "delta", "river", "valley",
    "hills", "jungle" or "battlefield". Any other word gives mixed country.
    """

    def __init__(self, seed: int, districts: Sequence[tuple[tuple[float, float], str]], size: tuple[int, int]) -> None:
        if not districts:
            raise ValueError("A province needs at least one district.")
        shares = np.clip([centre for centre, _ in districts], 0, 1)
        land = Land(seed, shares[:, 0] * ASPECT + 1j * shares[:, 1], [ground for _, ground in districts])
        sheet, scale = Sheet(*size, seed), min(1, math.sqrt(MOST_TINTED / math.prod(size)))
        colours = tints(land, Sheet(round(size[0] * scale), round(size[1] * scale), seed))
        pen = Pen(pygame.transform.smoothscale(colours, size), sheet)
        self._districts = Districts(land, sheet)
        draw_land(pen, land)
        self._districts.draw_borders(pen)
        draw_grid(pen)
        self._painting = pen.finished()
        self._within = self._painting.get_rect().inflate(-2 * round(7 * sheet.unit), -2 * round(7 * sheet.unit))
        self._washed: tuple[object, pygame.Surface] | None = None

    def picture(self, control: Sequence[float], own: Colour, enemy: Colour) -> pygame.Surface:
        """Each district's control runs from −1, the enemy's, to 1. The last picture is kept: copy it to draw on it."""
        key = (tuple(control), own, enemy)
        if self._washed is None or self._washed[0] != key:
            tables = {index: _holding(held, own, enemy) for index, held in enumerate(control[: self._districts.count])}
            picture = self._painting.copy()
            picture.blit(self._districts.wash(tables, self._within), self._within)
            self._washed = key, picture
        return self._washed[1]

    def district_at(self, point: tuple[int, int]) -> int:
        """For a point at sea or off the map, the nearest."""
        return self._districts.at(int(point[0]), int(point[1]))

    def outline(self, district: int) -> pygame.Surface:
        """A highlight to lay over the whole picture."""
        glow = np.maximum(ease(DEPTH, 3.6, 2.4), 0.1 + 0.36 * ease(DEPTH, 20, 0)) * ease(DEPTH, 0, 0.7)
        picture, box = (
            pygame.Surface(self._painting.size, pygame.SRCALPHA),
            self._districts.boxes[district].clip(self._within),
        )
        if box:
            picture.blit(self._districts.wash({district: _table(HIGHLIGHT, glow)}, box), box)
        return picture


def _holding(control: float, own: Colour, enemy: Colour) -> Floats:
    """A band of the holder's colour inside the border. Where he is disputed, it breaks into stripes of both."""
    control = min(1.0, max(-1.0, control))
    share = 0.5 + 0.5 * min(1.0, max(-1.0, control / 0.6))  # of each stripe that is the player's
    ours = ((share * 1.2 - 0.1 - np.abs(2 * PHASE - 1)) * 5 + 0.5).clip(0, 1)[..., None]
    ticks = ease(np.abs(2 * (PHASE * 2 % 1) - 1), 0.6, 0.1)  # a fringe, so that a blue band is not taken for a river
    band = 0.5 * ease(DEPTH, 4.8, 3.8) + 0.24 * ease(DEPTH, 34, -4) + 0.42 * ticks * ease(DEPTH, 17, 5)
    wash = 0.12 - 0.025 * abs(control)
    colour = 228 * ((ours * np.array(own) + (1 - ours) * np.array(enemy)) / 255) ** 1.45  # deepened, for pale paper
    return _table(colour, (wash + band * (0.64 + 0.12 * abs(control))) * ease(DEPTH, 0.5, 1.5))


def _table(colour: Rgb | Floats, opacity: Floats) -> Floats:
    table = np.empty((DEPTHS, PHASES, 4), np.float32)
    table[..., :3], table[..., 3] = colour, opacity * 255
    return table
