"""The painted ground under its light. Chunks are lit once and kept, so a frame costs only plain copies."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from defilade.jit import Bytes
from defilade.paint import effects
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour, Point
from defilade.terrain.kinds import TILE
from defilade.ui.draw.marks import stamp
from defilade.ui.draw.theme import INK
from defilade.ui.field.atlas import CHUNK, Atlas, Chunk
from defilade.ui.field.camera import Camera
from defilade.ui.field.overview import Overview
from defilade.ui.field.shading import masked, shade
from defilade.ui.field.stand_in import StandIn, margins
from defilade.ui.pacing.idle_tasks import Later, at_once
from defilade.ui.pacing.image_cache import AHEAD

MISSING, STALE, UNSEEN = 2, 12, 60  # frames that the lighting of a chunk can wait
Scorch = tuple[Point, float, bool]  # where, its radius, and whether it is a crater


class _Lit(NamedTuple):
    picture: pygame.Surface
    recipe: object  # what it was made from; None for a stand-in


class Terrain:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas, self.overview = atlas, Overview(atlas)
        self.light: Bytes = np.full((atlas.rows + 1, atlas.columns + 1, 4), 255, np.uint8)
        self.mist: Colour = INK
        self.openings: Bytes = np.zeros((atlas.rows + 1, atlas.columns + 1), np.uint8)
        self.contours = False
        self.scorches: list[Scorch] = []
        self.readiness = 0.0  # share of the last frame that was fully painted and lit
        self.sharpness = 0.0  # and that was painted, though its light may lag
        self._cuts: dict[Chunk, tuple[bytes, bytes]] = {}  # each one's light and openings, for telling a change
        self._cut_from = self.light, self.openings
        self._lit: dict[Chunk, _Lit] = {}
        self._fresh: set[Chunk] = set()  # those that lack nothing
        self._extras: object = None
        self._shown: list[Chunk] = []  # in the last frame
        self._stand_in = StandIn(self.overview.picture, atlas.overview_ppt)

    def draw(self, draw_list: DrawList, camera: Camera, later: Later = at_once) -> None:
        atlas, window = self.atlas, camera.window
        atlas.fill_overview()
        self.overview.tend(self.light, self.mist, later)
        whole = pygame.Rect(0, 0, round(atlas.columns * camera.ppt), round(atlas.rows * camera.ppt))
        for beyond in margins(window, whole.clip(window)):
            draw_list.fill(INK, beyond.move(camera.origin))
        if self._shown and self._shown[0].ppt != camera.ppt:
            pictures = {chunk: self._lit[chunk].picture for chunk in self._shown if chunk in self._lit}
            self._stand_in.keep(self._shown, pictures)
            self._shown = []
        if camera.zooming:
            self._stand_in.draw(draw_list, whole.clip(window), camera.ppt, camera.origin)
            return
        if (stop := int(camera.stop)) != camera.stop:
            draw_list.blit(self.overview.shrunk(whole.size, later), camera.origin)
            self._lit = {}
            self.sharpness = self.readiness = float(self.overview.ready)
            return
        shown, near = atlas.chunks(window, stop), atlas.chunks(window.inflate(CHUNK, CHUNK), stop)
        self._shown = shown
        self._lit = {chunk: self._lit[chunk] for chunk in near if chunk in self._lit}
        if self.light is not self._cut_from[0] or self.openings is not self._cut_from[1]:
            self._cut_from, self._cuts, self._fresh = (self.light, self.openings), {}, set()
        if (extras := (self.contours, len(self.scorches))) != self._extras:
            self._extras, self._fresh = extras, set()
        self._fresh.intersection_update(self._lit)
        self._cuts = {chunk: self._cuts[chunk] for chunk in near if chunk in self._cuts}
        ready = len(self._fresh.intersection(shown))
        for chunk in near:
            if chunk not in self._fresh and chunk in shown:
                ready += self._tend(chunk, 1 + math.dist(chunk.area.center, window.center) / 10_000, later)
            elif chunk not in self._lit:
                self._tend(chunk, AHEAD, later)
        (x, y), painted = camera.origin, 0
        for chunk in shown:
            if lit := self._lit.get(chunk):
                draw_list.put(lit.picture, chunk.area.move(x, y))
                painted += lit.recipe is not None
            else:
                self._stand_in.draw(draw_list, chunk.area.clip(window), stop, camera.origin)
        self.readiness = ready / max(1, len(shown))
        self.sharpness = painted / max(1, len(shown))

    def _cut(self, chunk: Chunk) -> tuple[bytes, bytes]:
        openings = self.openings[chunk.corners].tobytes()
        self._cuts[chunk] = self.light[chunk.corners].tobytes(), openings if openings.strip(b"\0") else b""
        return self._cuts[chunk]

    def _tend(self, chunk: Chunk, delay: float, later: Later) -> bool:
        """Ask for whatever a chunk lacks, and say whether it is up to date."""
        ground, lit = self.atlas.get(chunk, "ground", delay), self._lit.get(chunk)
        if ground is None:
            if lit is None and delay < AHEAD:
                later(chunk, partial(self._blur, chunk), MISSING)
            return False
        light, lifted = self._cuts.get(chunk) or self._cut(chunk)
        cutaway = self.atlas.get(chunk, "cutaway", delay + 0.5) if lifted else None
        contours = self.atlas.get(chunk, "contours", delay + 0.5) if self.contours else None
        scorches = self._scorches_on(chunk)  # its own, so that a blast does not light the whole screen again
        recipe = light, cutaway and lifted, bool(contours), len(scorches)

        def relight() -> None:
            picture = lit.picture if lit else pygame.Surface(ground.size, 0, ground)
            draw_list = DrawList(picture.get_rect())
            draw_list.blit(ground, (0, 0))
            if cutaway:
                draw_list.blit(masked(cutaway, self.openings[chunk.corners]), (0, 0))
            self._scorch(draw_list, chunk, scorches)
            shade(draw_list, self.light[chunk.corners], self.mist)
            if contours:
                draw_list.blit(contours, (0, 0))
            draw_list.paint(picture)
            self._lit[chunk] = _Lit(picture, recipe)

        if lit is None or lit.recipe != recipe:
            later(chunk, relight, UNSEEN if delay >= AHEAD else STALE if lit and lit.recipe else MISSING)
        done = chunk in self._lit and self._lit[chunk].recipe == recipe
        if done and bool(cutaway) == bool(lifted) and bool(contours) == self.contours:
            self._fresh.add(chunk)
        return done

    def _scorches_on(self, chunk: Chunk) -> list[Scorch]:
        left, top, width, height = (tiles * TILE for tiles in chunk.tiles)
        return [
            ((x, y), radius, dug)
            for (x, y), radius, dug in self.scorches
            if -radius < x - left < width + radius and -radius < y - top < height + radius
        ]

    def _scorch(self, draw_list: DrawList, chunk: Chunk, scorches: list[Scorch]) -> None:
        area, ppm = chunk.area, chunk.ppt / TILE
        for (x, y), radius, dug in scorches:
            mark = (effects.crater if dug else effects.scorch)(int(x * 7 + y * 3) % 4, round(2 * radius * ppm))
            stamp(draw_list, mark, (x * ppm - area.x, y * ppm - area.y))

    def _blur(self, chunk: Chunk) -> None:
        area, picture = chunk.area, pygame.Surface(chunk.area.size, 0, 32)
        draw_list = DrawList(picture.get_rect())
        self._stand_in.draw(draw_list, area, chunk.ppt, (-area.x, -area.y), smooth=True)
        draw_list.paint(picture)
        self._lit[chunk] = _Lit(picture, None)
