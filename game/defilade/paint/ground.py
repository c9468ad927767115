"""The ground of one patch: colour and relief laid down surface by surface, then lit in one pass."""

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.patch import Patch
from defilade.paint.pixels import SHADE, Rgb, ease, mix, to_picture
from defilade.terrain.look import Crop

MARGIN = 0.75  # tiles painted round a patch: the furthest that a shadow in the ground, or a small plant, reaches
SOIL = (168, 142, 104)


class Ground:
    def __init__(self, patch: Patch) -> None:
        self.patch = patch
        self.broad, self.mid = patch.noise(7, 0), patch.noise(1.9, 1)
        self.fine, self.grit = patch.noise(0.5, 2), patch.noise(0.11, 3)
        self.ragged = self.mid * 0.4 + self.fine * 0.45 + self.grit * 0.35
        self.mottle = 1 + 0.04 * self.mid + 0.025 * self.fine
        self.image: Floats = np.zeros((3, *patch.shape), np.float32)
        self.height = self.fine * 0.012 + self.mid * 0.03  # in tiles
        self.bare = np.zeros(patch.shape, np.float32)  # no grass grows here
        self.wet = np.zeros(patch.shape, np.float32)  # level and smooth
        self.sown = np.zeros(patch.shape, np.float32)  # a crop may grow here
        self.crops: dict[Crop, Floats] = {}  # and this one does, where its number is the greatest

    def lay(self, colour: Rgb, amount: Floats) -> None:
        """Cover what is there with bare soil."""
        mix(self.image, colour, amount, self.mottle)
        np.maximum(self.bare, amount, out=self.bare)
        kept = 1 - amount
        self.wet *= kept
        self.sown *= kept

    def flood(self, water: Floats, amount: Floats) -> None:
        mix(self.image, water, amount)
        np.maximum(self.bare, amount, out=self.bare)
        np.maximum(self.wet, amount, out=self.wet)
        self.height *= 1 - amount

    def lit(self) -> pygame.Surface:
        ppt, height = self.patch.ppt, self.height
        horizon, step = height.copy(), 1
        while 2 * step - 1 <= MARGIN * ppt:  # cast shadows: sweep the skyline downsun in doubling steps
            np.maximum(horizon[step:, step:], horizon[:-step, :-step] - step * 0.9 / ppt, out=horizon[step:, step:])
            step *= 2
        facing = np.zeros_like(height)
        facing[1:-1, 1:-1] = height[2:, 1:-1] - height[:-2, 1:-1] + height[1:-1, 2:] - height[1:-1, :-2]
        grain = (self.grit * 0.02 + self.patch.grain() * 0.028) * (1 - self.wet)
        self.image *= 1 + (facing * (ppt * 0.18)).clip(-0.4, 0.3) + grain
        mix(self.image, SHADE, ease(horizon - height, 0, 0.12) * 0.4)
        return to_picture(self.image)
