"""A whole map as one picture."""

import pygame

from defilade.paint.painter import Painter
from defilade.terrain.shapes import Shapes

CHUNK = 384  # pixels: small enough for the working arrays to stay in the processor's cache


def whole_map(shapes: Shapes, ppt: int) -> pygame.Surface:
    painter, (rows, columns) = Painter(shapes), shapes.kinds.shape
    picture = pygame.Surface((columns * ppt, rows * ppt), 0, 32)
    for top in range(0, picture.height, CHUNK):
        for left in range(0, picture.width, CHUNK):
            area = pygame.Rect(left, top, CHUNK, CHUNK).clip(picture.get_rect())
            picture.blit(painter.paint(area, ppt), area)
    return picture
