"""The shape of the land: how the sun falls on it, and an overlay of contours."""

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.grids import soften
from defilade.paint.patch import Patch
from defilade.paint.pixels import SHADE, SUN, ease, mix, tint, to_sprite
from defilade.terrain.kinds import TILE
from defilade.terrain.shapes import Shapes

INTERVAL = 1.0  # metres between contours
BOLD = 5  # every fifth is heavier


def sunlight(elevation: Floats) -> Floats:
    """How much brighter than level ground each tile is: slopes by the way they face, crests light, hollows dark."""
    land = soften(elevation, 4)
    dy, dx = np.gradient(np.pad(land, 1, "edge"), TILE)
    facing = -np.asarray(dx * SUN.real + dy * SUN.imag)[1:-1, 1:-1]
    crest = land - soften(land, 24)
    light = np.tanh(facing * 4.5) * np.where(facing > 0, 0.27, 0.46) + np.tanh(crest * 1.2) * 0.1
    return np.asarray(light + np.tanh((land - np.median(land)) / 12) * 0.1, np.float32)


def contour_lines(land: Floats, interval: float, width: float) -> Floats:
    """Lines `width` pixels wide, halfway between whole heights: level ground lies at whole heights."""
    dy, dx = np.gradient(land)
    slope = np.sqrt(dx * dx + dy * dy) / interval + 1e-6
    level = (land - INTERVAL / 2) / interval
    lines = (width / 2 + 0.5 - np.abs(level - np.rint(level)) / slope).clip(0, 1)
    return np.asarray(lines * ease(slope, 0.45, 0.2) * ease(slope, 1e-5, 1e-4))  # too close to tell apart, or level


def contours(shapes: Shapes, area: pygame.Rect, ppt: int) -> pygame.Surface:
    """A transparent overlay of contour lines and slope shading. `area` is in world pixels."""
    patch = Patch(area.inflate(2, 2), ppt)
    land = patch.field(shapes.elevation)
    dy, dx = np.gradient(land, TILE / ppt)
    facing = -(dx * SUN.real + dy * SUN.imag)
    image = np.where(facing > 0, tint((255, 240, 190)), tint(SHADE))
    shading = np.tanh(np.abs(facing) * 3) * np.where(facing > 0, np.float32(0.25), np.float32(0.45))
    lines = np.maximum(contour_lines(land, INTERVAL, 1.1) * 0.7, contour_lines(land, INTERVAL * BOLD, 2.2) * 0.95)
    alpha = lines + shading * (1 - lines)
    mix(image, (255, 236, 170), lines / np.maximum(alpha, 1e-6))
    return to_sprite(image[:, 1:-1, 1:-1], alpha[1:-1, 1:-1])
