"""Which part of the map is on screen. Places are metres; it comes to rest at whole pixels a tile."""

import math

import numpy as np
import pygame

from defilade.rules.definition import Point
from defilade.terrain.ground import centre
from defilade.terrain.kinds import TILE

STOPS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)  # pixels a tile
SMALL = 2  # a whole map with fewer pixels a tile than this is shown as its overview, shrunk to fit exactly
CLOSEST = 64  # in a window of the design's size
GAIN = 0.5  # stops for a notch's worth of scrolling on a trackpad
PAUSE = 0.2  # seconds without scrolling that end a gesture


class Camera:
    def __init__(self, size: Point) -> None:
        self.size = size
        self.centre = size[0] / 2, size[1] / 2
        self.area = pygame.Rect(0, 0, 1600, 900)
        self.scale = 1.0  # of the HUD, which markers follow
        self.stop: float = 16
        self.ppt = 16.0  # on its way to the stop
        self.origin = (0, 0)  # the pixel of the map's top left corner
        self.hidden: list[pygame.Rect] = []  # by panels and previews in the last frame; arrows and tags keep clear
        self._pivot: Point = self.area.center
        self._gesture = 0.0  # seconds until it ends
        self._wanted = self.ppt  # by the gesture, between stops
        self.look(self.centre)

    @property
    def ppm(self) -> float:
        return self.ppt / TILE

    @property
    def zooming(self) -> bool:
        return self.ppt != self.stop

    @property
    def window(self) -> pygame.Rect:
        """What is on screen, in world pixels."""
        return self.area.move(-self.origin[0], -self.origin[1])

    def stops(self) -> list[float]:
        whole = min(CLOSEST, TILE * max(1e-3, min(self.area.w / self.size[0], self.area.h / self.size[1])))
        whole = whole if whole < SMALL else int(whole)
        return [whole, *(stop for stop in STOPS if whole * 1.15 < stop <= CLOSEST * self.scale)]

    def nearest_stop(self, ppt: float) -> float:
        return min(self.stops(), key=lambda stop: abs(math.log(stop / ppt)))

    def pixel(self, x: float, y: float) -> Point:
        ppm = self.ppt / TILE
        return self.origin[0] + x * ppm, self.origin[1] + y * ppm

    def place(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.ppm, (pixel[1] - self.origin[1]) / self.ppm

    def shows(self, pixel: Point, margin: float = 0) -> bool:
        area = self.area
        return (
            area.left - margin <= pixel[0] < area.right + margin
            and area.top - margin <= pixel[1] < area.bottom + margin
        )

    def fit(self, area: pygame.Rect, scale: float) -> None:
        if area != self.area or scale != self.scale:
            wanted = self.stop * scale / self.scale
            self.area, self.scale = area, scale
            self.look(self.centre, wanted)

    def look(self, at: Point, ppt: float | None = None) -> None:
        if ppt:
            self.ppt = self.stop = self.nearest_stop(ppt)
            self._gesture = 0
        x, y = (
            min(max(place, half), extent - half) if extent > 2 * half else extent / 2
            for place, extent, half in zip(at, self.size, self._half_view(), strict=True)
        )
        self.centre = x, y
        self.origin = round(self.area.centerx - x * self.ppm), round(self.area.centery - y * self.ppm)

    def open_on(self, men: list[Point], goals: list[Point]) -> None:
        """The men, with as much of the way to their goals as fits at a zoom where men look like men."""
        home, goal = centre(men or [self.centre]), centre(goals or [(self.size[0] / 2, self.size[1] / 2)])
        ppt = 12 * self.scale
        reach = [extent * TILE / ppt * 0.3 for extent in self.area.size]
        x, y = (a + max(-most, min(most, (b - a) / 2)) for a, b, most in zip(home, goal, reach, strict=True))
        self.look((x, y), ppt)

    def pan(self, dx: float, dy: float) -> None:
        """By pixels."""
        self.look((self.centre[0] + dx / self.ppm, self.centre[1] + dy / self.ppm))

    def zoom(self, steps: int, pivot: Point | None = None) -> None:
        """The place under the pivot, a pixel, stays under it."""
        stops = self.stops()
        index = min(range(len(stops)), key=lambda index: abs(stops[index] - self.stop))
        self.stop = stops[max(0, min(len(stops) - 1, index + steps))]
        self._pivot, self._gesture = pivot or self.area.center, 0

    def scroll(self, notches: float, pivot: Point | None = None) -> None:
        """A wheel's notch is one stop. A trackpad's fractions zoom freely, and then go on to the next stop."""
        if notches == int(notches) and self._gesture <= 0:
            self.zoom(1 if notches > 0 else -1, pivot)
            return
        stops = self.stops()
        levels = np.arange(len(stops))
        level = float(np.interp(self._wanted if self._gesture > 0 else self.stop, stops, levels))
        level = max(0, min(len(stops) - 1, level + max(-1, min(1, notches)) * GAIN))
        self._wanted = float(np.interp(level, levels, stops))
        self.stop = stops[math.ceil(level - 0.01) if notches > 0 else math.floor(level + 0.01)]
        self._pivot, self._gesture = pivot or self.area.center, PAUSE

    def update(self, seconds: float) -> None:
        goal = self._wanted if self._gesture > 0 else self.stop
        self._gesture -= seconds
        if self.ppt != goal:
            before, left = self.ppm, math.log(self.ppt / goal) * math.exp(-22 * seconds)
            self.ppt = goal * math.exp(left) if abs(left) > 0.015 else goal
            shift = self.ppm / before - 1
            self.pan((self._pivot[0] - self.area.centerx) * shift, (self._pivot[1] - self.area.centery) * shift)

    def _half_view(self) -> Point:
        return self.area.w / 2 / self.ppm, self.area.h / 2 / self.ppm
