"""What is drawn with a pen, at the picture's full size."""

import numpy as np
import pygame

from defilade.jit import Floats, Ints
from defilade.paint.cartography.land import Land
from defilade.paint.cartography.sheet import ASPECT, Sheet, links, sample
from defilade.paint.kernels import nearest
from defilade.paint.patch import GAUSS
from defilade.paint.pixels import OPAQUE, Points, Rgb
from defilade.rules.stream import Stream

INK = (44, 36, 30)
BROWN = (110, 72, 40)
BLUE = (52, 100, 124)
WATER = (128, 172, 180)
PAPER = (238, 226, 190)
INTERVAL = 0.09  # between contours


class Pen:
    """Widths are in the sheet's `unit`. Only the pixels under a line are touched, so a large map is cheap."""

    def __init__(self, picture: pygame.Surface, sheet: Sheet) -> None:
        self.sheet = sheet
        self._packed = np.ascontiguousarray(pygame.surfarray.array2d(picture).T, "<u4").ravel()
        self._squares = np.full(sheet.shape, np.inf, np.float32)

    def ink(
        self, pixels: Ints, distance: Floats, width: float | Floats, colour: Rgb, opacity: float | Floats = 1
    ) -> None:
        """Colour the pixels, numbered row by row, that lie within a line. `distance` is in pixels."""
        wide = width * self.sheet.unit
        amount = (np.maximum(wide, 1) / 2 + 0.5 - distance).clip(0, 1) * np.minimum(wide, 1) * opacity
        under = self._packed[pixels].view(np.uint8).reshape(-1, 4)
        for channel, value in enumerate(reversed(colour)):
            under[:, channel] = under[:, channel] + (np.float32(value) - under[:, channel]) * amount + 0.5
        self._packed[pixels] = under.view("<u4").ravel()

    def near(self, pairs: Points, width: float) -> tuple[Ints, Floats]:
        """The pixels that links of this width may touch, and their distances."""
        reach, squares = width * self.sheet.unit / 2 + 1, self._squares.ravel()
        nearest(self.sheet.pixels(pairs).view(np.float64), reach, self._squares)
        pixels = np.flatnonzero(squares < np.inf)
        distance = np.sqrt(squares[pixels])
        squares[pixels] = np.inf
        return pixels, distance

    def draw(self, pairs: Points, width: float, colour: Rgb, opacity: float = 1) -> None:
        self.ink(*self.near(pairs, width), width, colour, opacity)

    def places(self, pixels: Ints) -> Points:
        rows, columns = np.divmod(pixels, self.sheet.shape[1])
        return np.asarray(self.sheet.x[0, columns] + 1j * self.sheet.y[rows, 0])

    def levels(self, grid: Floats, width: float, first: int, last: int) -> tuple[Ints, Floats, Floats]:
        """The pixels near where a surface crosses whole numbers, their distances, and those numbers."""
        down, across = np.gradient(grid)
        rows, columns = (coarse / fine for coarse, fine in zip(grid.shape, self.sheet.shape, strict=True))
        slope, field = self.sheet.field(np.hypot(down * rows, across * columns) + 1e-6), self.sheet.field(grid)
        level = np.rint(field).clip(first, last)
        field -= level
        field /= slope
        pixels = np.flatnonzero(np.abs(field, out=field) < width * self.sheet.unit / 2 + 1)
        return pixels, field.ravel()[pixels], level.ravel()[pixels]

    def finished(self) -> pygame.Surface:
        """With the tooth of the paper over all."""
        picture = pygame.Surface(self.sheet.shape[::-1], 0, 32, OPAQUE)
        pygame.surfarray.pixels2d(picture).T[:] = self._packed.reshape(self.sheet.shape)
        tooth = (250 + 2.6 * GAUSS + 1.3 * np.roll(GAUSS, 1, 0)).clip(0, 255).astype(np.uint8)
        tile = pygame.Surface(tooth.shape, 0, 32, OPAQUE)
        pygame.surfarray.blit_array(tile, np.dstack([tooth] * 3))
        corners = [(x, y) for x in range(0, picture.width, tile.width) for y in range(0, picture.height, tile.height)]
        picture.fblits([(tile, corner) for corner in corners], pygame.BLEND_RGB_MULT)
        return picture


def draw_land(pen: Pen, land: Land) -> None:
    pixels, distance, level = pen.levels(land.height / INTERVAL, 1, 1, 99)
    pen.ink(pixels, distance, np.where(level % 4, 0.6, 1), BROWN, 0.3)
    _waters(pen, land)
    _craters(pen, land)
    _roads(pen, land)
    _hamlets(pen, land)


def _waters(pen: Pen, land: Land) -> None:
    for least, most, width in ((70, 170, 0.7), (170, 400, 1.1), (400, np.inf, 1.5)):
        streams = land.streams(least, most)
        pixels, distance = pen.near(streams, width)
        pen.ink(pixels, distance, width, (66, 120, 146), 0.85 * (sample(land.shore, pen.places(pixels)) > 0))
    # Lines follow the coast out to sea, ever further apart.
    pixels, distance, level = pen.levels(np.log1p((-land.shore * 110).clip(-0.8)) * 2.2, 1.3, 0, 5)
    pen.ink(pixels, distance, np.where(level, 0.7, 1.3), BLUE, np.where(level, 0.36 - 0.05 * level, 0.9))

    arms, shore = [], pen.sheet.field(land.shore).ravel()
    for line, widest in ((land.river, 8.5), *((mouth, 4.6) for mouth in land.mouths)):
        pixels, distance = pen.near(links(line), 2 * widest + 2)
        places = pen.places(pixels)
        inland = shore[pixels]
        width = widest * (
            0.06 + 0.94 * (places.real / land.river[-1].real).clip(0, 1) + 0.8 * (1 - inland * 22).clip(0, 1) ** 2
        )
        arms.append((pixels, distance, width, inland))
    for pixels, distance, width, inland in arms:
        pen.ink(pixels, distance, width + 1.8, BLUE, 0.9 * (inland > 0))
    for pixels, distance, width, inland in arms:
        pen.ink(pixels, distance, width, WATER, (1 + inland * 130).clip(0, 1))


def _craters(pen: Pen, land: Land) -> None:
    across, down, luck, size = Stream(pen.sheet.seed).shares(4, 2600)
    places = across * ASPECT + 1j * down
    struck = (luck < sample(land.shelled, places) ** 2 * sample(land.sheet.noise(0.03, 20) + 0.4, places)) & (
        sample(land.shore, places) > 0.01
    )
    for width, chosen in ((3.2, struck & (size < 0.7)), (5, struck & (size >= 0.7))):
        pits = np.stack([places[chosen]] * 2, axis=1)
        pen.draw(pits + 0.0008 + 0.0008j, width + 1.4, PAPER, 0.5)
        pen.draw(pits, width, (96, 70, 50), 0.7)


def _evenly(line: Points, step: float) -> Points:
    run = np.concatenate([[0], np.cumsum(np.abs(np.diff(line)))])
    return links(np.interp(np.arange(0, run[-1] + step, step), run, line))


def _roads(pen: Pen, land: Land) -> None:
    if land.tracks:
        steps = np.concatenate([_evenly(track, 0.003) for track in land.tracks])
        pen.draw(steps, 3.4, PAPER, 0.5)
        pen.draw(steps[np.arange(len(steps)) % 4 < 2], 1.4, (92, 52, 32), 0.92)
    steps = _evenly(land.highway, 0.004)
    pen.draw(steps, 4.4, INK, 0.85)
    pen.draw(steps, 2.6, PAPER)
    pen.draw(steps[np.arange(len(steps)) % 12 < 7], 2.6, (178, 66, 46))


def _hamlets(pen: Pen, land: Land) -> None:
    dice, houses = Stream(pen.sheet.seed + 1), []
    plots = np.array([complex(x, y) for x in range(-3, 4) for y in range(-2, 3)])
    for index, place in enumerate(land.hamlets):
        way, luck = np.exp(6.3j * dice.share()), dice.shares(3, len(plots))
        built = luck[0] * (3.8 if index < len(land.centres) else 2.4) > np.abs(plots) - 0.2
        middles = place + (plots + 0.3 * (luck[1] + 1j * luck[2]))[built] * way * 0.0056
        houses.append(np.stack([middles - 0.0007 * way, middles + 0.0007 * way], axis=1))
    pixels, distance = pen.near(np.concatenate(houses), 4)
    pen.ink(pixels, distance, 4, PAPER, 0.45)
    pen.ink(pixels, distance, 2.2, INK, 0.9)


def draw_grid(pen: Pen) -> None:
    """Squares stay square, however the land is stretched. A ruled edge finishes the sheet."""
    sheet = pen.sheet
    wide = sheet.shape[1] / sheet.shape[0]
    lines = [(complex(0, y), complex(ASPECT, y)) for y in np.arange(1, 8) / 8]
    lines += [(complex(x, 0), complex(x, 1)) for x in np.arange(1, wide * 8) / 8 * ASPECT / wide]
    pen.draw(np.array(lines), 0.7, INK, 0.2)
    pixels, distance = pen.near(links(np.array([0, ASPECT, ASPECT + 1j, 1j, 0])), 15)
    pen.ink(pixels, distance, 14, INK, 0.9)
    pen.ink(pixels, distance, 11.5, (206, 190, 152))
