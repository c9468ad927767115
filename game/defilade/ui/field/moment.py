"""One instant between two ticks, as every layer and panel needs it."""

import math
from collections.abc import Collection
from typing import NamedTuple

import pygame

from defilade.rules.definition import Point, Side
from defilade.sim.views import Contact, Soldier, View
from defilade.ui.camera import Camera
from defilade.ui.field.labels import Labels


class Man(NamedTuple):
    """Someone in sight, of either side."""

    state: Soldier | Contact
    friend: bool
    at: Point
    pixel: Point
    heading: float  # radians


class Moment:
    def __init__(
        self, camera: Camera, before: View, view: View, blend: float, friend: Side, selected: Collection[int] = ()
    ) -> None:
        self.camera, self.before, self.view, self.blend = camera, before, view, blend
        self.friend, self.selected = friend, selected
        self.content = view.setup.content
        self.rules = self.content.rules
        self.seconds = (view.tick - 1 + blend) * self.rules.time.tick
        self.scale = camera.scale
        # Men are drawn larger than life, and more so from afar, or they would be specks.
        self.figure_scale = figure_scale(camera.ppt, camera.scale)
        self.radius = max(round(5 * camera.scale), round(self.figure_scale * 0.78))
        self.labels = Labels()
        self.hints: list[tuple[pygame.Surface, pygame.Rect]] = []  # by the mouse, on top of everything
        earlier = _in_sight(before)
        self.men = {id_: self._place(state, earlier.get(id_, state)) for id_, state in _in_sight(view).items()}

    def man_at(self, pixel: Point) -> Man | None:
        """The nearest within reach of a click; a man on his feet before a body."""
        reach = self.radius * 1.2 + 4 * self.scale
        near = [man for man in self.men.values() if math.dist(man.pixel, pixel) <= reach]
        return min(near, key=lambda man: (man.state.status != "fit", math.dist(man.pixel, pixel)), default=None)

    def footprints(self) -> list[pygame.Rect]:
        """Of the men on their feet and on the screen."""
        base = pygame.Rect(0, 0, self.radius * 1.7, self.radius * 1.7)
        shown = (man for man in self.men.values() if man.state.status == "fit" and self.camera.shows(man.pixel))
        return [base.move_to(center=man.pixel) for man in shown]

    def _place(self, state: Soldier | Contact, was: Soldier | Contact) -> Man:
        blend = self.blend
        at = was.x + (state.x - was.x) * blend, was.y + (state.y - was.y) * blend
        start, end = math.atan2(was.facing[1], was.facing[0]), math.atan2(state.facing[1], state.facing[0])
        heading = start + math.remainder(end - start, math.tau) * min(1, blend * 2)
        friend = isinstance(state, Soldier) and state.side == self.friend
        return Man(state, friend, at, self.camera.pixel(*at), heading)


def figure_scale(ppt: float, scale: float) -> int:
    """Pixels a metre of figure."""
    return round(22 * scale * math.pow(ppt / 16 / scale, 0.75))


def _in_sight(view: View) -> dict[int, Soldier | Contact]:
    seen = [contact for contact in view.contacts if contact.state == "spotted" or contact.status != "fit"]
    states: list[Soldier | Contact] = [*view.soldiers, *seen]
    return {state.id: state for state in states if state.status not in ("fled", "left")}
