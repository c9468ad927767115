"""Paints any rectangle of a map, at any zoom, as a picture from the air."""

import math

import numpy as np
import pygame

from defilade.paint import planting
from defilade.paint.buildings import Site
from defilade.paint.earthworks import dig_earthworks
from defilade.paint.ground import MARGIN, Ground
from defilade.paint.patch import Patch
from defilade.paint.surfaces import lay_surfaces
from defilade.paint.survey import Survey
from defilade.paint.works import build_works
from defilade.terrain.shapes import Shapes

VERSION = 2  # raise it whenever the same map would be painted differently, since pictures are cached on disk


class Painter:
    """Studies a map once. Rectangles painted apart, in any order, join without seams."""

    def __init__(self, shapes: Shapes) -> None:
        self._survey = Survey(shapes)
        self._layers = planting.layers(shapes.terrains)
        self._sites = [Site(building, shapes.terrains[building.kind]) for building in shapes.buildings]

    def paint(self, area: pygame.Rect, ppt: int, *, cutaway: bool = False) -> pygame.Surface:
        """`area` is in world pixels, at `ppt` pixels a tile. A cutaway leaves off roofs and canopy."""
        margin, survey = math.ceil(MARGIN * ppt) + 3, self._survey
        patch = Patch(area.inflate(2 * margin, 2 * margin), ppt)
        ground = Ground(patch)
        lay_surfaces(ground, survey)
        dig_earthworks(ground, survey)
        picture = ground.lit()
        inner = pygame.Rect(margin, margin, area.w, area.h)
        picture.set_clip(inner)

        planting.sow_crops(picture, ground)
        for layer in self._layers:
            if not layer.plant.canopy:
                planting.plant_layer(picture, ground, survey, layer)
        build_works(picture, patch, survey)  # after the undergrowth, so that weeds never hide a wall
        planting.raise_posts(picture, patch, survey)
        for site in self._sites:
            site.paint(picture, patch, cutaway=cutaway)
        for layer in self._layers:
            if layer.plant.canopy:
                (planting.plant_trunks if cutaway else planting.plant_layer)(picture, ground, survey, layer)
        return self._sunlit(picture.subsurface(inner).copy(), Patch(area, ppt))

    def _sunlit(self, picture: pygame.Surface, patch: Patch) -> pygame.Surface:
        """Sunny slopes turn warm, and shaded ones cool."""
        light = patch.field(self._survey.sunlight) + 0.025 * patch.noise(14, 20)
        for plane, warmth in zip(pygame.surfarray.pixels3d(picture).T, (1.12, 0.98, 0.7), strict=True):
            plane[:] = np.clip(plane * (1.12 + light * warmth) - 8, 0, 255)
        return picture
