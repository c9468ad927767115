"""The painted ground under its light. Chunks are lit once and kept, so a frame costs only plain copies."""

import math
import time
from dataclasses import dataclass

import numpy as np
import pygame

from defilade.paint import effects
from defilade.rules.definition import Colour, Point
from defilade.terrain.compiled import Bytes
from defilade.terrain.kinds import TILE
from defilade.ui.camera import Camera
from defilade.ui.field.atlas import CHUNK, Atlas, Chunk
from defilade.ui.marks import stamp
from defilade.ui.studio import AHEAD
from defilade.ui.theme import INK

BUDGET = 0.0015  # seconds of a frame spent lighting chunks again, in a window of the design's size


@dataclass
class _Lit:
    picture: pygame.Surface
    recipe: object  # what it was made from; None for a stand-in
    made: float = 0.0


class Terrain:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.light: Bytes = np.full((atlas.rows + 1, atlas.columns + 1, 4), 255, np.uint8)
        self.mist: Colour = INK
        self.openings: Bytes = np.zeros((atlas.rows + 1, atlas.columns + 1), np.uint8)
        self.contours = False
        self.scorches: list[tuple[Point, float]] = []  # and their radii
        self.readiness = 0.0  # share of the last frame that was fully painted and lit
        self._lit: dict[Chunk, _Lit] = {}
        self._former: dict[Chunk, _Lit] = {}  # of the zoom before, to stand in for what is not painted yet
        self._overview: tuple[Bytes | None, int, pygame.Surface] = (None, 0, atlas.overview)
        self._shrunk = atlas.overview, atlas.overview  # and what it was shrunk from, first

    def overview(self) -> pygame.Surface:
        """The whole map, small and lit."""
        light, unpainted, picture = self._overview
        if light is not self.light or unpainted != len(self.atlas.unpainted):
            picture = _lit(self.atlas.overview.copy(), self.light, self.mist)
            self._overview = self.light, len(self.atlas.unpainted), picture
        return picture

    def draw(self, screen: pygame.Surface, camera: Camera) -> None:
        atlas, window = self.atlas, camera.area.move(-camera.origin[0], -camera.origin[1])
        atlas.fill_overview()
        if not pygame.Rect(0, 0, atlas.columns * camera.ppt, atlas.rows * camera.ppt).contains(window):
            screen.fill(INK, camera.area)
        if camera.zooming:
            self._stand_in(screen.subsurface(camera.area), window, camera.ppt, self._lit, smooth=False)
            return
        if (stop := int(camera.stop)) != camera.stop:
            self._draw_shrunk(screen, camera)
            return
        if any(chunk.ppt != stop for chunk in self._lit):
            self._former, self._lit = self._lit, {}
        shown, near = atlas.chunks(window, stop), atlas.chunks(window.inflate(CHUNK, CHUNK), stop)
        for chunk in near:
            atlas.get(chunk, "ground", AHEAD)
        self._lit = {chunk: self._lit[chunk] for chunk in near if chunk in self._lit}
        left, ready = BUDGET * camera.scale**2, 0
        for chunk in sorted(shown, key=lambda chunk: self._lit[chunk].made if chunk in self._lit else 0):
            delay = 1 + math.dist(chunk.area.center, window.center) / 10_000
            began = time.thread_time()  # not the clock, or a busy machine would never catch up
            ready += self._refresh(chunk, delay, late=left < 0)
            left -= time.thread_time() - began
            if lit := self._lit.get(chunk):
                screen.blit(lit.picture, chunk.area.move(camera.origin))
            else:
                part = chunk.area.clip(window)
                self._stand_in(screen.subsurface(part.move(camera.origin)), part, stop, self._former, smooth=False)
        self.readiness = ready / max(1, len(shown))

    def _draw_shrunk(self, screen: pygame.Surface, camera: Camera) -> None:
        overview, size = self.overview(), (round(self.atlas.columns * camera.ppt), round(self.atlas.rows * camera.ppt))
        if self._shrunk[0] is not overview or self._shrunk[1].size != size:
            self._shrunk = overview, pygame.transform.smoothscale(overview, size)
        screen.blit(self._shrunk[1], camera.origin)
        self._lit, self.readiness = {}, float(not self.atlas.unpainted)

    def _refresh(self, chunk: Chunk, delay: float, *, late: bool) -> bool:
        """Bring a chunk up to date if there is time, and say whether it is."""
        ground, lit = self.atlas.get(chunk, "ground", delay), self._lit.get(chunk)
        if ground is None and lit is None and not late:
            lit = self._lit[chunk] = _Lit(pygame.Surface(chunk.area.size, 0, 32), None)
            self._stand_in(lit.picture, chunk.area, chunk.ppt, self._former, smooth=True)
        if ground is None or (late and lit is None):
            return False
        column, row, columns, rows = chunk.tiles
        corners = np.s_[row : row + rows + 1, column : column + columns + 1]
        light, openings = self.light[corners], self.openings[corners]
        cutaway = self.atlas.get(chunk, "cutaway", delay + 0.5) if openings.any() else None
        contours = self.atlas.get(chunk, "contours", delay + 0.5) if self.contours else None
        recipe = light.tobytes(), cutaway and openings.tobytes(), bool(contours), len(self.scorches)
        if lit and (late or lit.recipe == recipe):
            return lit.recipe == recipe
        picture = ground.copy()
        if cutaway:
            picture.blit(_masked(cutaway, openings))
        area, ppm = chunk.area, chunk.ppt / TILE
        for index, ((x, y), radius) in enumerate(self.scorches):
            if area.inflate(2 * radius * ppm, 2 * radius * ppm).collidepoint(x * ppm, y * ppm):
                stamp(picture, effects.scorch(index % 4, round(2 * radius * ppm)), (x * ppm - area.x, y * ppm - area.y))
        _lit(picture, light, self.mist)
        if contours:
            picture.blit(contours)
        self._lit[chunk] = _Lit(picture, recipe, time.perf_counter())
        return True

    def _stand_in(
        self, target: pygame.Surface, window: pygame.Rect, ppt: float, others: dict[Chunk, _Lit], *, smooth: bool
    ) -> None:
        """Fill the target, which shows a window of world pixels, by stretching whatever is at hand."""
        overview = self.overview()
        sources = [(lit.picture, chunk.area, chunk.ppt) for chunk, lit in others.items() if lit.recipe]
        own = sources[0][2] if sources else 0
        needed = pygame.Rect([edge * own / ppt for edge in window]).inflate(4, 4)
        if not own or any(chunk not in others or not others[chunk].recipe for chunk in self.atlas.chunks(needed, own)):
            sources.insert(0, (overview, overview.get_rect(), self.atlas.overview_ppt))
        for picture, area, own_ppt in sources:
            ratio = ppt / own_ppt
            part = area.clip(window.x // ratio, window.y // ratio, window.w // ratio + 2, window.h // ratio + 2)
            if not part:
                continue
            left, top, right, bottom = (round(edge * ratio) for edge in (*part.topleft, *part.bottomright))
            place = pygame.Rect(left - window.x, top - window.y, right - left, bottom - top)
            piece, inside = picture.subsurface(part.move(-area.x, -area.y)), place.clip(target.get_rect())
            if smooth:
                target.blit(pygame.transform.smoothscale(piece, place.size), place)
            elif target.get_masks() != piece.get_masks():
                target.blit(pygame.transform.scale(piece, place.size), place)
            elif inside:  # straight on to the target, which is quicker, and out by a pixel of the source at most
                pygame.transform.scale(piece, inside.size, target.subsurface(inside))


def _spread(corners: Bytes, size: tuple[int, int]) -> pygame.Surface:
    """Smooth scaling puts the first and last samples on the edges, so neighbouring chunks join without a seam."""
    small = pygame.image.frombytes(corners.tobytes(), (corners.shape[1], corners.shape[0]), "BGRA")
    return pygame.transform.smoothscale(small, size)


def _lit(picture: pygame.Surface, light: Bytes, mist: Colour) -> pygame.Surface:
    corners = np.full(light.shape, 255, np.uint8)
    if light[..., :3].min() < 255:
        corners[..., :3] = light[..., 2::-1]
        picture.blit(_spread(corners, picture.size), special_flags=pygame.BLEND_RGB_MULT)
    if light[..., 3].min() < 255:
        corners[..., :3], corners[..., 3] = mist[::-1], 255 - light[..., 3]
        picture.blit(_spread(corners, picture.size))
    return picture


def _masked(picture: pygame.Surface, alpha: Bytes) -> pygame.Surface:
    corners = np.zeros((*alpha.shape, 4), np.uint8)
    corners[..., 3] = alpha
    layer = _spread(corners, picture.size)
    layer.blit(picture, special_flags=pygame.BLEND_RGB_ADD)
    return layer
