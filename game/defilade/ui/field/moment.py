"""One instant between two ticks, as every layer and panel needs it."""

import math
from collections.abc import Collection
from itertools import compress
from typing import ClassVar, NamedTuple

import numpy as np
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
        if camera.zooming:  # so that a zoom makes marks of a few sizes only
            self.radius = max(round(5 * camera.scale), round(self.radius / 3) * 3)
        stride = _Stride.between(before, view, friend)
        places = stride.start + stride.step * blend
        pixels = places * camera.ppm + camera.origin
        headings = (stride.heading + stride.turn * min(1, blend * 2)).tolist()
        columns = (
            stride.states,
            stride.friends,
            zip(*places.T.tolist(), strict=True),
            zip(*pixels.T.tolist(), strict=True),
        )
        men = list(map(Man._make, zip(*columns, headings, strict=True)))
        self.men = dict(zip(stride.ids, men, strict=True))
        frame = camera.area.inflate(self.radius * 6, self.radius * 6)
        near = ((pixels >= frame.topleft) & (pixels < frame.bottomright)).all(axis=1)
        self.shown = list(compress(men, near.tolist()))  # on the screen, or just off it

    def man_at(self, pixel: Point) -> Man | None:
        """The nearest within reach of a click; a man on his feet before a body."""
        reach = self.radius * 1.2 + 4 * self.scale
        near = [man for man in self.shown if math.dist(man.pixel, pixel) <= reach]
        return min(near, key=lambda man: (man.state.status != "fit", math.dist(man.pixel, pixel)), default=None)

    def footprints(self) -> list[pygame.Rect]:
        """Of the men on their feet and on the screen."""
        base = pygame.Rect(0, 0, self.radius * 1.7, self.radius * 1.7)
        return [base.move_to(center=man.pixel) for man in self.shown if man.state.status == "fit"]


class _Stride:
    """How the men in sight move from one view to the next. Many frames share one."""

    _last: ClassVar["_Stride | None"] = None

    def __init__(self, before: View, view: View, friend: Side) -> None:
        self._of = before, view, friend
        earlier, now = _in_sight(before), _in_sight(view)
        self.ids, self.states = list(now), list(now.values())
        self.friends = [isinstance(state, Soldier) and state.side == friend for state in self.states]
        was, then = (
            np.array([(state.x, state.y, *state.facing) for state in states]).reshape(-1, 4)
            for states in (map(earlier.get, self.ids, self.states), self.states)
        )
        self.start, self.step = was[:, :2], then[:, :2] - was[:, :2]
        self.heading = np.arctan2(was[:, 3], was[:, 2])
        self.turn = (np.arctan2(then[:, 3], then[:, 2]) - self.heading + math.pi) % math.tau - math.pi

    @classmethod
    def between(cls, before: View, view: View, friend: Side) -> "_Stride":
        last = cls._last
        if last is None or last._of[0] is not before or last._of[1] is not view or last._of[2] != friend:
            last = cls._last = cls(before, view, friend)
        return last


def figure_scale(ppt: float, scale: float) -> int:
    """Pixels a metre of figure."""
    return round(22 * scale * math.pow(ppt / 16 / scale, 0.75))


def _in_sight(view: View) -> dict[int, Soldier | Contact]:
    seen = [contact for contact in view.contacts if contact.state == "spotted" or contact.status != "fit"]
    states: list[Soldier | Contact] = [*view.soldiers, *seen]
    return {state.id: state for state in states if state.status not in ("fled", "left")}
