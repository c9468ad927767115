"""The whole map in a corner. A click or a drag on it moves the camera."""

from functools import partial

import pygame

from defilade.rules.definition import Point
from defilade.sim.interface.views import View
from defilade.ui.draw import marks
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, TEXT
from defilade.ui.field.contacts import markers
from defilade.ui.field.flights import seen
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.goals import goals
from defilade.ui.field.overview import Overview
from defilade.ui.hud.layout import BOTTOM, MINIMAP
from defilade.ui.input.input_state import InputState

PATIENCE = 8  # frames


class Minimap:
    def __init__(self, input_state: InputState) -> None:
        self._input_state = input_state
        self.held = False
        self._area = pygame.Rect(0, 0, 1, 1)
        self._ppm = 1.0
        self._marks = pygame.Surface((0, 0))
        self._state: object = None  # that the marks were drawn for, and the view
        self._view: View | None = None

    def place(self, pixel: Point) -> Point:
        return (pixel[0] - self._area.x) / self._ppm, (pixel[1] - self._area.y) / self._ppm

    def covers(self, pixel: Point) -> bool:
        return self._area.collidepoint(pixel)

    def draw(self, pen: Pen, frame: FrameState, overview: Overview) -> None:
        camera, screen = frame.camera, pen.screen
        box = (10, pen.height - BOTTOM + 9, MINIMAP - 20, BOTTOM - 18)
        area = self._area = overview.picture.get_rect().fit(pen.pixels(box))
        self._ppm = ppm = max(1, area.w) / camera.size[0]
        state = area.size, frame.view.side, frame.selected
        if state != self._state:
            self._state = state
            self._mark(frame, pen.scale)
        elif self._view is not frame.view:
            pen.later(self, partial(self._mark, frame, pen.scale), PATIENCE)
        screen.fblits([(overview.shrunk(area.size, pen.later), area.topleft), (self._marks, area.topleft)])

        def grab() -> None:
            self.held = True
            camera.look(self.place(self._input_state.mouse))

        def pixel(x: float, y: float) -> Point:
            return area.x + x * ppm, area.y + y * ppm

        pen.hot("minimap", box, grab)
        corner, ratio = pixel(*camera.place(camera.area.topleft)), ppm / camera.ppm
        border = pygame.Rect(corner, (camera.area.w * ratio, camera.area.h * ratio)).clip(area)
        pygame.draw.rect(screen, TEXT, border, round(pen.scale))

    def _mark(self, frame: FrameState, scale: float) -> None:
        self._marks, self._view = _marks(frame, self._area.size, self._ppm, scale), frame.view


def _marks(frame: FrameState, size: tuple[int, int], ppm: float, scale: float) -> pygame.Surface:
    layer, dot, selected = pygame.Surface(size, pygame.SRCALPHA), round(2 * scale), set(frame.selected)
    stamps = [
        (marks.ring(round(min(40, max(4, goal.area.width * ppm / 2))), goal.colour, 1), goal.area.centre)
        for goal in goals(frame.view, frame.friend)
    ]
    stamps += [(marks.ring(dot, AMBER if c.state == "heard" else FOE, 1), (c.x, c.y)) for c in markers(frame.view)]
    ours, chosen, theirs = marks.disc(dot, FRIEND), marks.disc(dot, TEXT), marks.base(False, dot + 1)
    stamps += [
        (theirs if not friend else chosen if man.id in selected else ours, (man.x, man.y))
        for man, friend in zip(frame.men.states, frame.men.friends, strict=True)
        if man.status == "fit"
    ]
    stamps += [
        (marks.cross(dot * 2, FRIEND if it.side == frame.friend else FOE), (it.x, it.y)) for it in seen(frame.view)
    ]
    layer.fblits([(image, (x * ppm - image.width // 2, y * ppm - image.height // 2)) for image, (x, y) in stamps])
    return layer
