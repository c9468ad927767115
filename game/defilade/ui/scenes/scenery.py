"""The painted country behind the title and the menus."""

import math
import time
from concurrent.futures import Future
from functools import lru_cache

import numpy as np
import pygame

from defilade.content.catalogue import Setup
from defilade.paint.disk_cache import ON_DISK
from defilade.paint.draw_list import DrawList, warm_up
from defilade.terrain.ground import centre
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import INK, PANEL
from defilade.ui.field.atlas import Atlas
from defilade.ui.field.camera import Camera
from defilade.ui.field.terrain import Terrain
from defilade.ui.pacing import jobs
from defilade.ui.pacing.image_cache import ImageCache

DRIFT, PERIOD = 22, 140  # metres either way, and seconds there and back
FADE = 0.7  # seconds


class Scenery:
    def __init__(self, image_cache: ImageCache, setup: Setup | None) -> None:
        self._ground: tuple[Terrain, Camera] | None = None
        self._dim: tuple[object, pygame.Surface] | None = None
        self._painted_at = math.inf
        self._compiled: Future[None] | None = None  # the draw list's kernel, which the window must never wait for
        if setup:
            atlas = Atlas(image_cache, setup.map.shapes(setup.content.terrain), setup.map.art)
            self._ground = Terrain(atlas), Camera(setup.map.size)
            self._sight = centre([objective.centre for objective in setup.map.layout.objectives])

    def draw(self, pen: Pen, seconds: float, shaded: float) -> None:
        """It is shaded at the left, for a menu that is `shaded` wide."""
        if not self._ground:
            pen.screen.fill(PANEL)
            return
        terrain, camera = self._ground
        camera.fit(pen.screen.get_rect(), pen.scale)
        sway = DRIFT * math.sin(seconds * math.tau / PERIOD)
        camera.look((self._sight[0] - 48 + sway, self._sight[1] + 8), min(ON_DISK, pen.screen.width / 96))
        if not self._compiled:
            pen.later(self, self._compile, 0)  # once the first frame is out
        elif self._compiled.done():
            self._compiled.result()
            draw_list = DrawList(camera.area)
            terrain.draw(draw_list, camera, pen.later)
            draw_list.paint(pen.screen)
        if terrain.readiness == 1:
            self._painted_at = min(self._painted_at, time.monotonic())
        if (veil := 1 - max(0, time.monotonic() - self._painted_at) / FADE) > 0:  # so that it comes in all at once
            self.draw_dim(pen, round(255 * veil))
        pen.screen.blit(_shade(round(shaded * 1.7 * pen.scale), pen.screen.height))

    def _compile(self) -> None:
        self._compiled = jobs.start("draw list", warm_up)

    def draw_dim(self, pen: Pen, alpha: int = 255) -> None:
        if not self._ground:
            pen.screen.fill(INK)
            return
        atlas = self._ground[0].atlas
        atlas.fill_overview()
        recipe = pen.screen.size, bool(atlas.unpainted)
        if not self._dim or self._dim[0] != recipe:
            whole = atlas.overview.get_rect()
            part = pen.screen.get_rect().fit(whole).clip(whole) or whole
            small = pygame.transform.box_blur(atlas.overview.subsurface(part).copy(), 5 if atlas.unpainted else 2)
            small.fill((62, 68, 72), special_flags=pygame.BLEND_RGB_MULT)
            self._dim = recipe, pygame.transform.smoothscale(small, pen.screen.size)
        self._dim[1].set_alpha(alpha if alpha < 255 else None)
        pen.screen.blit(self._dim[1])


@lru_cache(2)
def _shade(width: int, height: int) -> pygame.Surface:
    layer = pygame.Surface((width, height), pygame.SRCALPHA)
    layer.fill(INK)
    share = ((1 - np.linspace(0, 1, width)) / 0.56).clip(0, 1)
    pygame.surfarray.pixels_alpha(layer)[:] = (228 * share * share * (3 - 2 * share))[:, None]
    return layer
