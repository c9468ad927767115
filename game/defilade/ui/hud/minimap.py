"""The whole map in a corner. A click or a drag on it moves the camera."""

from functools import partial

import pygame

from defilade.rules.definition import Point
from defilade.sim.views import View
from defilade.ui.draw import marks
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, TEXT
from defilade.ui.field.contacts import markers
from defilade.ui.field.frame_state import Moment
from defilade.ui.field.goals import goals
from defilade.ui.field.overview import Overview
from defilade.ui.hud.layout import BOTTOM, MINIMAP
from defilade.ui.input.input_state import Hands

PATIENCE = 8  # frames


class Minimap:
    def __init__(self, hands: Hands) -> None:
        self._hands = hands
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

    def draw(self, pen: Pen, moment: Moment, overview: Overview) -> None:
        camera, screen = moment.camera, pen.screen
        box = (10, pen.height - BOTTOM + 9, MINIMAP - 20, BOTTOM - 18)
        area = self._area = overview.picture.get_rect().fit(pen.pixels(box))
        self._ppm = ppm = max(1, area.w) / camera.size[0]
        state = area.size, moment.view.side, moment.selected
        if state != self._state:
            self._state = state
            self._mark(moment, pen.scale)
        elif self._view is not moment.view:
            pen.later(self, partial(self._mark, moment, pen.scale), PATIENCE)
        screen.fblits([(overview.shrunk(area.size, pen.later), area.topleft), (self._marks, area.topleft)])

        def grab() -> None:
            self.held = True
            camera.look(self.place(self._hands.mouse))

        def pixel(x: float, y: float) -> Point:
            return area.x + x * ppm, area.y + y * ppm

        pen.hot("minimap", box, grab)
        corner, ratio = pixel(*camera.place(camera.area.topleft)), ppm / camera.ppm
        frame = pygame.Rect(corner, (camera.area.w * ratio, camera.area.h * ratio)).clip(area)
        pygame.draw.rect(screen, TEXT, frame, round(pen.scale))

    def _mark(self, moment: Moment, scale: float) -> None:
        self._marks, self._view = _marks(moment, self._area.size, self._ppm, scale), moment.view


def _marks(moment: Moment, size: tuple[int, int], ppm: float, scale: float) -> pygame.Surface:
    layer, dot, selected = pygame.Surface(size, pygame.SRCALPHA), round(2 * scale), set(moment.selected)
    stamps = [
        (marks.ring(round(min(40, max(4, goal.area.width * ppm / 2))), goal.colour, 1), goal.area.centre)
        for goal in goals(moment.view, moment.friend)
    ]
    stamps += [(marks.ring(dot, AMBER if c.state == "heard" else FOE, 1), (c.x, c.y)) for c in markers(moment.view)]
    ours, chosen, theirs = marks.disc(dot, FRIEND), marks.disc(dot, TEXT), marks.base(False, dot + 1)
    stamps += [
        (theirs if not friend else chosen if man.id in selected else ours, (man.x, man.y))
        for man, friend in zip(moment.men.states, moment.men.friends, strict=True)
        if man.status == "fit"
    ]
    layer.fblits([(image, (x * ppm - image.width // 2, y * ppm - image.height // 2)) for image, (x, y) in stamps])
    return layer
