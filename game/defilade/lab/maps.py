"""The painted map, and heat maps to lay over it."""

import io
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from defilade.content.catalogue import Setup
from defilade.lab.stories import CELL, Places
from defilade.paint.foreign import ForeignArt
from defilade.paint.picture import whole_map
from defilade.rules.definition import SIDES

_FINEST, _COARSEST = 16, 4  # pixels a tile
_WIDEST, _WIDEST_HEAT = 1024, 256  # pixels along a report's map, and along a heat map
_COLD = np.array([(30, 110, 255), (255, 45, 35)], float)  # blue's and red's
_HOT = np.array([(170, 240, 255), (255, 225, 150)], float)
_BLUR = np.array([1, 4, 6, 4, 1]) / 16

Heat = NDArray[np.float64]  # [side, row, column]


def painted(setup: Setup, longest: int) -> tuple[pygame.Surface, int]:
    """As the game paints it, about so many pixels long, and its pixels a tile."""
    field = setup.map
    ppt = max(_COARSEST, min(_FINEST, longest // max(field.kinds.shape) // 4 * 4))
    picture = whole_map(field.shapes(setup.content.terrain), ppt)
    if field.art:
        picture.blit(ForeignArt(field.art).paint(picture.get_rect(), ppt), (0, 0))
    return picture, ppt


def backdrop(setup: Setup) -> bytes:
    """A JPEG, muted so that the heat stands out."""
    picture = painted(setup, _WIDEST)[0]
    if max(picture.size) > _WIDEST:
        picture = pygame.transform.smoothscale_by(picture, _WIDEST / max(picture.size))
    grey = pygame.transform.grayscale(picture)
    grey.set_alpha(130)
    picture.blit(grey, (0, 0))
    picture.fill((205, 205, 205), special_flags=pygame.BLEND_RGB_MULT)
    return _encoded(picture, "jpg")


def heat(places: Places, setup: Setup, runs: int) -> Heat:
    width, height = setup.map.size
    rows, columns = int(height / CELL), int(width / CELL)
    shrink = min(1.0, _WIDEST_HEAT / max(rows, columns))
    grid = np.zeros((len(SIDES), max(len(_BLUR), int(rows * shrink)), max(len(_BLUR), int(columns * shrink))))
    for (side, row, column), count in places.items():
        down, across = min(row, rows - 1) * grid.shape[1] // rows, min(column, columns - 1) * grid.shape[2] // columns
        grid[SIDES.index(side), down, across] += count
    for axis in (1, 2):
        grid = np.apply_along_axis(np.convolve, axis, grid, _BLUR, "same")
    return grid / runs


def overlays(heats: Sequence[Heat]) -> list[bytes]:
    """A PNG for each, all on one scale. It is a root of the count, or one foxhole would outshine all the rest."""
    top = max(float(each.max()) for each in heats) or 1.0
    pictures = []
    for each in heats:
        level = ((each / top) ** 0.4)[..., None]
        colours = _COLD[:, None, None] + (_HOT - _COLD)[:, None, None] * np.clip(2 * level - 1, 0, 1)
        mixed = (colours * level**2).sum(0) / np.maximum((level**2).sum(0), 1e-9)
        pixels = np.concatenate([mixed, np.clip(level.max(0) * 2.6, 0, 0.95) * 255], 2).astype(np.uint8)
        pictures.append(_encoded(pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA"), "png"))
    return pictures


def _encoded(picture: pygame.Surface, form: str) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, form)
    return file.getvalue()
