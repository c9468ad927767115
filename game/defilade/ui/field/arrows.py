"""Arrows at the screen's edge, to the men and goals that are off it."""

from cmath import rect
from collections.abc import Iterator
from functools import lru_cache, partial
from math import tau

import numpy as np
import pygame

from defilade.paint.draw_list import DrawList, Sprite, SpriteBatch, sprite, sprite_batch
from defilade.paint.pixels import Points
from defilade.rules.definition import Colour
from defilade.sim.interface.views import Soldier, View
from defilade.ui.draw import emblems, marks, words
from defilade.ui.draw.pen import Hotspot, Pen
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, GOOD
from defilade.ui.field.camera import Camera
from defilade.ui.field.contacts import FRESH, markers
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.goals import goals
from defilade.ui.pacing.idle_tasks import Steps, at_once

SECTOR = 0.07  # radians round the screen's middle that share an arrow
SLIDES = (0, 1, -1, 2, -2, 3, -3)  # arrows' widths along the edge, to get off a man
PATIENCE = 3  # frames
DYING: Colour = (222, 36, 44)


class Arrows:
    def __init__(self) -> None:
        self._view: View | None = None
        self._places = np.zeros(0, complex)  # that deserve an arrow, the most urgent first
        self._colours: list[Colour] = []
        self._state: object = None  # that the arrows were placed for
        self._marks: tuple[SpriteBatch, Points] = sprite_batch([]), np.zeros(0, complex)
        self._hotspots: list[Hotspot] = []
        self._steps = Steps()

    @property
    def areas(self) -> list[pygame.Rect]:
        return [spot.area.inflate(spot.area.size) for spot in self._hotspots]  # with their tips

    def draw(self, draw_list: DrawList, pen: Pen, frame: FrameState) -> None:
        """A click on one goes there. Where several would pile up, the first stands for them all."""
        camera = frame.camera
        state = camera.origin, camera.ppt, camera.area, list(camera.hidden)
        fresh = self._view is None or self._view.side != frame.view.side
        if fresh:
            self._steps = Steps()
        if self._view is not frame.view or state != self._state or self._steps.begun:
            place = partial(self._place, frame, state, list(camera.hidden))
            (at_once if fresh else pen.later)(self, partial(self._steps.take, place), PATIENCE)
        draw_list.lay(*self._marks)
        pen.hotspots += self._hotspots

    def _place(self, frame: FrameState, state: object, hidden: list[pygame.Rect]) -> Iterator[None]:
        if self._view is not frame.view:
            self._gather(frame)
            yield
        hotspots, arrows = [], []
        camera, scale = frame.camera, frame.scale
        border = camera.area.inflate(-64 * scale, -64 * scale)
        panels = [panel.inflate(64 * scale, 64 * scale) for panel in hidden]
        square, middle = pygame.Rect(0, 0, 26 * scale, 26 * scale), border.center
        taken: list[pygame.Rect] = []
        for index, x, y, turn in self._on_edge(camera, border):
            if (area := square.move_to(center=(x, y))).collidelist(panels) >= 0:
                for panel in panels:
                    if ends := panel.clipline(middle, area.center):
                        area.center = ends[0]
            if area.collidelist(taken) < 0:
                area = _clear_of_men(area, border, frame.footprints, taken)
                taken.append(area)
                arrows.append(_arrow(self._colours[int(index)], int(turn), scale))
                hotspots.append(Hotspot("arrow", area, partial(_go, camera, self._places, int(index))))
                if len(taken) % 3 == 0:  # a new kind of arrow is slow to make
                    yield
        self._state, self._hotspots = state, hotspots
        self._marks = sprite_batch(arrows), np.array([complex(*area.center) for area in taken], complex)

    def _on_edge(self, camera: Camera, border: pygame.Rect) -> list[list[float]]:
        """The first place in each sector that is off the screen: its index, its pixel on the border, and its turn."""
        ways = self._places * camera.ppm + (complex(*camera.origin) - complex(*border.center))
        off = np.flatnonzero((np.abs(ways.real) > camera.area.w / 2) | (np.abs(ways.imag) > camera.area.h / 2))
        sectors = (np.angle(ways[off].astype(np.complex64)) / SECTOR + 64).astype(np.uint8)  # bytes sort quickly
        off = np.sort(off[np.unique(sectors, return_index=True)[1]])
        xs, ys = ways[off].real, ways[off].imag
        out = np.maximum(np.abs(xs) / border.w, np.abs(ys) / border.h) * 2
        turns = np.rint(np.arctan2(ys, xs) / tau * marks.TURNS) % marks.TURNS
        return list(np.column_stack((off, border.centerx + xs / out, border.centery + ys / out, turns)).tolist())

    def _gather(self, frame: FrameState) -> None:
        self._view, men = frame.view, frame.men
        fit, friends = men.fit, np.array(men.friends, bool)
        fresh = frame.view.tick - frame.rules.ticks(FRESH)
        fallen = [(row, men.states[row]) for row in np.flatnonzero(~fit).tolist()]
        groups: dict[Colour, Points | list[complex]] = {
            DYING: [men.places.item(row) for row, man in fallen if isinstance(man, Soldier) and words.dying(man)],
            FOE: men.places[fit & ~friends],
            AMBER: [complex(contact.x, contact.y) for contact in markers(frame.view) if contact.tick > fresh],
            FRIEND: men.places[fit & friends],
            GOOD: [complex(*goal.area.centre) for goal in goals(frame.view, frame.friend) if goal.pressing],
        }
        self._places = np.concatenate(list(groups.values()))
        self._colours = [each for colour, places in groups.items() for each in [colour] * len(places)]


def _clear_of_men(
    area: pygame.Rect, border: pygame.Rect, men: list[pygame.Rect], arrows: list[pygame.Rect]
) -> pygame.Rect:
    """The nearest place along the same edge where it covers nobody, if there is one."""
    level = min(area.centery - border.top, border.bottom - area.centery) <= 1
    for steps in SLIDES:
        moved = area.move((steps * area.w, 0) if level else (0, steps * area.h))
        free = moved.inflate(area.w / 2, area.h / 2).collidelist(men) < 0 and moved.collidelist(arrows) < 0
        if free and moved.colliderect(border):
            return moved
    return area


def _go(camera: Camera, places: Points, index: int) -> None:
    camera.look((places.item(index).real, places.item(index).imag))


@lru_cache(512)
def _arrow(colour: Colour, turn: int, scale: float) -> Sprite:
    """With a badge at its middle, which says what it points to."""
    if colour in (FRIEND, FOE):
        badge = marks.base(colour == FRIEND, round(6 * scale))
    elif colour == DYING:
        badge = emblems.emblem("dying", round(8 * scale))
    else:
        badge = marks.heard(round(8 * scale), 0) if colour == AMBER else marks.flag(round(8 * scale), colour)
    half, tip = round(28 * scale), rect(17 * scale, turn * tau / marks.TURNS)
    image = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    marks.stamp(image, badge, (half, half))
    marks.stamp(image, marks.arrow(round(9 * scale), colour, turn), (half + tip.real, half + tip.imag))
    used = image.get_bounding_rect()
    return sprite(image.subsurface(used), used.centerx - half, used.centery - half)
