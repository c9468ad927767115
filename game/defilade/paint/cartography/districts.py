"""The districts' borders, and washes of colour that keep within them."""

from collections.abc import Mapping

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.cartography.land import Land
from defilade.paint.cartography.linework import PAPER, Pen
from defilade.paint.cartography.sheet import Sheet
from defilade.paint.pixels import ease

DEPTHS, PHASES = 128, 16
DEEPEST = 36  # units in from a border, beyond which a wash no longer changes
HATCH = 14  # units from one stripe to the next but one
# A wash is a table, [depth, phase, RGBA]. These are what its rows and columns stand for.
DEPTH = (np.linspace(0, 1, DEPTHS, dtype=np.float32) ** 2 * DEEPEST)[:, None]
PHASE = (np.arange(PHASES, dtype=np.float32) / PHASES)[None, :]


class Districts:
    """Each pixel's district, depth within it and place in the hatching are one number, so a wash is one look-up."""

    def __init__(self, land: Land, sheet: Sheet) -> None:
        self._sheet, self._codes = sheet, np.zeros(sheet.shape, np.int32)
        depths = _depths(land)
        self._nearest = depths.argmax(axis=0)
        self.count, self.boxes = len(depths), [self._box(depth) for depth in depths]
        self._borders = []
        height, width = sheet.shape
        period = 2 * max(3, round(HATCH * sheet.unit / 2))
        phases = (np.arange(width + height, dtype=np.int32) % period * PHASES + period // 2) // period % PHASES
        stripes = np.lib.stride_tricks.sliding_window_view(phases, width)
        for index, box in enumerate(self.boxes):
            rows, columns = slice(box.top, box.bottom), slice(box.left, box.right)
            border, shore = (sheet.field(grid * 700, rows, columns) for grid in (depths[index], land.shore))
            ys, xs = np.divmod(np.flatnonzero((border > -0.05) & (border < 4) & (shore > 0)), box.width)
            self._borders.append(((ys + box.top) * width + xs + box.left, border[ys, xs] * sheet.unit))
            depth = np.minimum(border, shore, out=border)
            level = (np.sqrt(depth.clip(0, DEEPEST)) * ((DEPTHS - 1) / DEEPEST**0.5) + 0.5).astype(np.int32)
            np.copyto(
                self._codes[rows, columns], (level + index * DEPTHS) * PHASES + stripes[rows, columns], where=level > 0
            )

    def _box(self, depth: Floats) -> pygame.Rect:
        held = depth >= min(-0.008, depth.max())
        (top, bottom), (left, right) = (
            (np.flatnonzero(held.any(axis=1 - axis))[[0, -1]] + (0, 1)) * self._sheet.shape[axis] // held.shape[axis]
            for axis in (0, 1)
        )
        return pygame.Rect(int(left), int(top), max(1, int(right - left)), max(1, int(bottom - top)))

    def at(self, x: int, y: int) -> int:
        height, width = self._sheet.shape
        x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        if code := int(self._codes[y, x]):
            return code // (DEPTHS * PHASES)
        return int(self._nearest[y * self._nearest.shape[0] // height, x * self._nearest.shape[1] // width])

    def draw_borders(self, pen: Pen) -> None:
        for pixels, distance in self._borders:
            pen.ink(pixels, distance, 5, PAPER, 0.4)
            pen.ink(pixels, distance, 1.7, (58, 40, 48), 0.85)

    def wash(self, tables: Mapping[int, Floats], box: pygame.Rect) -> pygame.Surface:
        """The part in `box` of a clear sheet on which some districts are coloured, each by its table."""
        table = np.zeros((self.count, DEPTHS, PHASES, 4), np.uint8)
        for index, colours in tables.items():
            table[index] = colours[..., (2, 1, 0, 3)].clip(0, 255)
        table[:, 0] = 0  # the sea
        pixels = table.view(np.uint32).ravel().take(self._codes[box.top : box.bottom, box.left : box.right])
        return pygame.image.frombuffer(pixels.data, box.size, "BGRA")


def _depths(land: Land) -> Floats:
    """For each district, how far every place lies within its border."""
    sheet, centres = land.sheet, land.centres.tolist()
    if len(centres) == 1:
        return np.ones((1, *sheet.shape), np.float32)
    # Borders wander, but the ground near a centre stays put, so that the centre stays in its district.
    freedom = ease(np.min([sheet.away(centre) for centre in centres], axis=0), 0, 0.11)
    x, y = (axis + 0.034 * freedom * sheet.rough(0.085, kind, 4) for axis, kind in ((sheet.x, 30), (sheet.y, 31)))
    gaps = np.array([np.sqrt((x - centre.real) ** 2 + (y - centre.imag) ** 2) for centre in centres])
    first, second = np.full((2, *sheet.shape), np.inf, np.float32)
    for gap in gaps:
        first, second = np.minimum(first, gap), np.minimum(second, np.maximum(first, gap))
    leads = np.where(gaps == first, second, first) - gaps
    down, across = np.gradient(leads, 1 / sheet.shape[0], axis=(1, 2))
    # The slope gives the distance to within a part of a cell, but only close by. Further in it has to be measured.
    close = leads / np.sqrt(down * down + across * across).clip(0.3)
    owners = gaps.argmin(axis=0)
    edge = (sheet.x + 1j * sheet.y)[
        (np.diff(owners, axis=0, append=owners[-1:]) != 0) | (np.diff(owners, append=owners[:, -1:]) != 0)
    ]
    measured = sheet.distance(np.stack([edge, edge], axis=1) + (0.5 + 0.5j) / sheet.shape[0], 0.06)
    far = ease(measured, 0.003, 0.008)
    return np.asarray(close.clip(-0.01, 0.01) * (1 - far) + np.sign(leads) * measured * far)
