"""The painted province, with its districts' names and who holds each."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import pygame

from defilade.campaign.tour import Tour
from defilade.content.campaigns import HELD
from defilade.paint.province import ProvinceMap
from defilade.rules.definition import Colour, Point
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import CARD, FOE, FRIEND, INK, RULE, TEXT
from defilade.ui.pacing import jobs

STEP = 16  # pixels. Dragging the window's edge must not start a painting for every size that it passes


class Painting(NamedTuple):
    size: tuple[int, int]
    control: tuple[int, ...]
    land: ProvinceMap
    picture: pygame.Surface
    outlines: list[tuple[pygame.Surface, pygame.Rect]]  # by district


class ProvinceChart:
    def __init__(self, tour: Tour) -> None:
        self._tour = tour
        self._box: Box = (0, 0, 1, 1)
        self._painting: Painting | None = None
        self._coming: Future[Painting] | None = None
        self._fitted: tuple[object, pygame.Surface] | None = None

    @property
    def ready(self) -> bool:
        return self._painting is not None and self._coming is None

    def place(self, district: str) -> Point:
        """Of its name, as last drawn."""
        (x, y, width, height), (across, down) = self._box, self._tour.campaign.districts[district].at
        return x + min(width - 46, max(46, across * width)), y + min(height - 24, max(34, down * height))

    def district_at(self, pen: Pen) -> str | None:
        """Under the mouse."""
        area, painting = pen.pixels(self._box), self._painting
        if not (painting and area.collidepoint(pen.mouse)):
            return None
        x, y = (pen.mouse[0] - area.x) * painting.size[0] / area.w, (pen.mouse[1] - area.y) * painting.size[1] / area.h
        return list(self._tour.campaign.districts)[painting.land.district_at((int(x), int(y)))]

    def draw(self, pen: Pen, box: Box, lit: str | None = None) -> None:
        self._box, area, districts = box, pen.pixels(box), self._tour.campaign.districts
        self._follow((-(-area.w // STEP) * STEP, -(-area.h // STEP) * STEP))
        if painting := self._painting:
            if not self._fitted or self._fitted[0] != (painting.picture, area.size, lit):
                picture = painting.picture.copy()
                if lit:
                    picture.blit(*painting.outlines[list(districts).index(lit)])
                self._fitted = (painting.picture, area.size, lit), pygame.transform.smoothscale(picture, area.size)
            pen.screen.blit(self._fitted[1], area)
        else:
            pen.fill(box, CARD)
        pygame.draw.rect(pen.screen, RULE, area, max(1, round(pen.scale)))
        for id_, district in districts.items():
            (x, y), control = self.place(id_), self._tour.control[id_]
            width = min(pen.measure(district.name, 12, True), 96) + 14
            pen.box((x - width / 2, y - 10, width, 24), INK, 215)
            pen.whole((district.name,), x - width / 2 + 7, y, width - 12, 12, holder_colour(control), True)
            reach = (width / 2 - 7) * abs(control) / HELD  # the firmer the hold, the longer
            pen.fill((x - reach, y + 9, 2 * reach, 2), holder_colour(control))

    def _follow(self, size: tuple[int, int]) -> None:
        if self._coming and self._coming.done():
            self._painting, self._coming = self._coming.result(), None
        tour, old = self._tour, self._painting
        control = tuple(tour.control[id_] for id_ in tour.campaign.districts)
        if not self._coming and not (old and (old.size, old.control) == (size, control)):
            self._coming = jobs.start("province", partial(_paint, tour, size, control, old))


def holder_colour(control: int) -> Colour:
    return FRIEND if control > 0 else FOE if control else TEXT


def _paint(tour: Tour, size: tuple[int, int], control: tuple[int, ...], old: Painting | None) -> Painting:
    if old and old.size == size:
        land, outlines = old.land, old.outlines
    else:
        districts = [(it.at, it.ground[0]) for it in tour.campaign.districts.values()]
        land, outlines = ProvinceMap(tour.seed, districts, size), []
        for whole in map(land.outline, range(len(districts))):
            outlines.append((whole.subsurface(part := whole.get_bounding_rect()).copy(), part))
    return Painting(size, control, land, land.picture([it / HELD for it in control], FRIEND, FOE), outlines)
