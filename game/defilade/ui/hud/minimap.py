"""The whole map in a corner. A click or a drag on it moves the camera."""

import pygame

from defilade.rules.definition import Point
from defilade.ui import marks
from defilade.ui.field.contacts import markers
from defilade.ui.field.goals import goals
from defilade.ui.field.moment import Moment
from defilade.ui.hud.layout import BOTTOM, MINIMAP
from defilade.ui.keys import Hands
from defilade.ui.pen import Pen
from defilade.ui.theme import AMBER, FOE, FRIEND, TEXT


class Minimap:
    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        self.held = False
        self._area = pygame.Rect(0, 0, 1, 1)
        self._ppm = 1.0
        self._picture: tuple[pygame.Surface, pygame.Surface] | None = None  # and what it was shrunk from

    def place(self, pixel: Point) -> Point:
        return (pixel[0] - self._area.x) / self._ppm, (pixel[1] - self._area.y) / self._ppm

    def covers(self, pixel: Point) -> bool:
        return self._area.collidepoint(pixel)

    def draw(self, pen: Pen, moment: Moment, overview: pygame.Surface) -> None:
        camera, screen = moment.camera, pen.screen
        box = (10, pen.height - BOTTOM + 9, MINIMAP - 20, BOTTOM - 18)
        area = self._area = overview.get_rect().fit(pen.pixels(box))
        self._ppm = ppm = max(1, area.w) / camera.size[0]
        if not self._picture or self._picture[1] is not overview or self._picture[0].size != area.size:
            self._picture = pygame.transform.smoothscale(overview, area.size), overview
        screen.blit(self._picture[0], area)

        def grab() -> None:
            self.held = True
            camera.look(self.place(self._hands.mouse))

        def pixel(x: float, y: float) -> Point:
            return area.x + x * ppm, area.y + y * ppm

        pen.hot("minimap", box, grab)
        screen.set_clip(area)
        for goal in goals(moment.view, moment.friend):
            ring = marks.ring(round(min(40, max(4, goal.area.width * ppm / 2))), goal.colour, 1)
            marks.stamp(screen, ring, pixel(*goal.area.centre))
        size = round(2 * pen.scale)
        for contact in markers(moment):
            marks.stamp(
                screen, marks.ring(size, AMBER if contact.state == "heard" else FOE, 1), pixel(contact.x, contact.y)
            )
        for man in moment.men.values():
            if man.state.status == "fit":
                colour = TEXT if man.state.id in moment.selected else FRIEND
                marks.stamp(
                    screen, marks.disc(size, colour) if man.friend else marks.base(False, size + 1), pixel(*man.at)
                )
        corner, ratio = pixel(*camera.place(camera.area.topleft)), ppm / camera.ppm
        frame = pygame.Rect(corner, (camera.area.w * ratio, camera.area.h * ratio)).clip(area)
        pygame.draw.rect(screen, TEXT, frame, round(pen.scale))
        screen.set_clip(None)
