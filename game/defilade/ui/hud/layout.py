"""The room that the HUD takes, in layout units."""

import pygame

from defilade.ui.draw.pen import Pen

TOP = 42
BOTTOM = 152
MINIMAP = 196  # with its margins, as is the next
ORDERS = 322


def field_area(pen: Pen) -> pygame.Rect:
    return pen.pixels((0, TOP, pen.width, max(1, pen.height - TOP - BOTTOM)))
