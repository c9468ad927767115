"""The step before the first tick, in which the player puts his men where he wants them."""

import pygame

from defilade.content.battlemap import Zone
from defilade.paint.draw_list import DrawList
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FRIEND, TEXT
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.field.camera import Camera
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hosting.live import Live
from defilade.ui.hud import detail
from defilade.ui.hud.dock import Tool
from defilade.ui.hud.layout import TOP
from defilade.ui.input.commands import COMMANDS
from defilade.ui.orders.order_input import Intent

WIDTH, HEIGHT = 690, 58
TINT = (*FRIEND, 48)


class Deployment(Tool):
    def __init__(self, live: Live) -> None:
        self._live = live
        self._tint: tuple[object, pygame.Surface] | None = None

    @property
    def zones(self) -> list[Zone]:
        """None once the battle has begun, or if nobody starts in one."""
        live, view = self._live, self._live.playback.view
        if view.tick or not live.playback.paused or live.sandbox or not view.side or view.side != live.facts.player:
            return []
        zones = [zone for zone in view.setup.map.layout.zones if zone.side == view.side]
        return zones if any(zone.holds(man.x, man.y) for zone in zones for man in view.soldiers) else []

    def instead(self, intent: Intent) -> Intent:
        """A plain move within the zone puts them there at once."""
        zones, places = self.zones, [intent.aim.at, *((man.x, man.y) for man in intent.aim.men)]
        inside = [any(zone.holds(*place) for zone in zones) for place in places]
        return (
            intent._replace(command=COMMANDS["deploy"])
            if intent.command.id == "move" and inside[0] and any(inside[1:])
            else intent
        )

    def press(self, action: str) -> bool:
        if action == "begin" and self.zones:
            self._begin()
            return True
        return False

    def draw_under_men(self, draw_list: DrawList, frame: FrameState) -> None:
        camera = frame.camera
        for zone in self.zones:
            whole = _area(zone, camera)
            if shown := whole.clip(camera.area):
                recipe = tuple(whole), tuple(shown), zone.round
                if not self._tint or self._tint[0] != recipe:
                    self._tint = recipe, pygame.Surface(shown.size, pygame.SRCALPHA)
                    fill = pygame.draw.ellipse if zone.round else pygame.draw.rect
                    fill(self._tint[1], TINT, whole.move(-shown.x, -shown.y))
                draw_list.blit(self._tint[1], shown)

    def draw(self, pen: Pen, frame: FrameState) -> None:
        if not self.zones:
            return
        right, bottom = pen.units(frame.camera.area.bottomright)
        width, button = min(WIDTH, right - 16), keyed_width(pen, "begin", "Begin the battle")
        x, areas = (right - width) / 2, [_area(zone, frame.camera) for zone in self.zones]
        # At the top, if it hides less of his zone there.
        y = min(bottom - HEIGHT - 42, TOP + 12, key=lambda y: _covered(areas, pen.pixels((x, y, width, HEIGHT))))
        if y == TOP + 12:  # clear of a man's details
            x = max(8, min(x, right - detail.WIDTH - 18 - width))
        pen.box((x, y, width, HEIGHT), edge=AMBER, alpha=240)
        pen.hot("deployment", (x, y, width, HEIGHT))
        frame.camera.hidden.append(pen.pixels((x, y, width, HEIGHT)))
        if frame.selected:
            first = "Right-click in the blue zone to put them there; drag to face them."
        else:
            first = "Select men with a click, a drag or a number key."
        room = width - button - 36
        pen.phrase(x + 14, y + 19, ("DEPLOY", 12, AMBER, True), (first, 13, TEXT, False), width=room)
        pen.text("Orders given now are carried out when the battle begins.", x + 14, y + 40, 12, DIM, width=room)
        keyed(pen, "begin", "Begin the battle", (x + width - button - 12, y + 12, button, 34), self._begin, on=True)

    def _begin(self) -> None:
        self._live.playback.paused = False


def _area(zone: Zone, camera: Camera) -> pygame.Rect:
    return pygame.Rect(camera.pixel(zone.x, zone.y), (zone.width * camera.ppm, zone.height * camera.ppm))


def _covered(areas: list[pygame.Rect], panel: pygame.Rect) -> int:
    return sum(part.w * part.h for part in map(panel.clip, areas))
