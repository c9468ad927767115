"""One instant between two ticks, as every layer and panel needs it."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np
import pygame

from defilade.rules.definition import Point, Side
from defilade.sim.views import Contact, Soldier, View
from defilade.terrain.compiled import Floats
from defilade.ui.camera import Camera
from defilade.ui.field.labels import Labels
from defilade.ui.recent import recent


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
        self.figure_scale = figure_scale(camera.nearest_stop(camera.ppt), camera.scale)  # so a zoom makes few sizes
        self.radius = max(round(5 * camera.scale), round(self.figure_scale * 0.78))
        self.labels = Labels()
        self.hints: list[tuple[pygame.Surface, pygame.Rect]] = []  # by the mouse, on top of everything
        self.men = Company(_stride(before, view, friend), blend, camera)
        self.shown = self.men.within(camera.area.inflate(self.radius * 6, self.radius * 6))  # or just off the screen

    def man_at(self, pixel: Point) -> Man | None:
        """The nearest within reach of a click; a man on his feet before a body."""
        reach = self.radius * 1.2 + 4 * self.scale
        near = [man for man in self.shown if math.dist(man.pixel, pixel) <= reach]
        return min(near, key=lambda man: (man.state.status != "fit", math.dist(man.pixel, pixel)), default=None)

    def footprints(self) -> list[pygame.Rect]:
        """Of the men on their feet and on the screen."""
        base = pygame.Rect(0, 0, self.radius * 1.7, self.radius * 1.7)
        return [base.move_to(center=man.pixel) for man in self.shown if man.state.status == "fit"]


class Company(Mapping[int, Man]):
    """Everybody in sight, by id. Most of a large battle is off the screen, so a man is made only when asked for."""

    def __init__(self, stride: "_Stride", blend: float, camera: Camera) -> None:
        self._stride, self.states, self.friends = stride, stride.states, stride.friends
        self.places = stride.start + stride.step * blend
        self._pixels = self.places * camera.ppm + camera.origin
        self._headings = stride.heading + stride.turn * min(1, blend * 2)

    def __getitem__(self, id_: int | None) -> Man:
        row = self._stride.rows[-1 if id_ is None else id_]
        (x, y), (left, top) = self.places[row].tolist(), self._pixels[row].tolist()
        return Man(self.states[row], self.friends[row], (x, y), (left, top), float(self._headings[row]))

    def __contains__(self, id_: object) -> bool:
        return id_ in self._stride.rows

    def __iter__(self) -> Iterator[int]:
        return iter(self._stride.rows)

    def __len__(self) -> int:
        return len(self.states)

    def within(self, area: pygame.Rect) -> list[Man]:
        xs, ys = self._pixels.T
        inside = (xs >= area.left) & (xs < area.right) & (ys >= area.top) & (ys < area.bottom)
        chosen = inside.tolist()
        places, pixels = (zip(*points[inside].T.tolist(), strict=True) for points in (self.places, self._pixels))
        columns = compress(self.states, chosen), compress(self.friends, chosen), places, pixels
        return list(map(_new_man, zip(*columns, self._headings[inside].tolist(), strict=True)))


class _Stride:
    """How the men in sight move from one view to the next."""

    def __init__(self, before: View, view: View, friend: Side) -> None:
        (earlier, _, was), (self.rows, self.states, then) = _in_sight(before), _in_sight(view)
        self.friends = [isinstance(state, Soldier) and state.side == friend for state in self.states]
        was = np.concatenate((was, then))[[earlier.get(id_, len(was) + row) for id_, row in self.rows.items()]]
        self.start, self.step = was[:, :2], then[:, :2] - was[:, :2]
        self.heading = np.arctan2(was[:, 3], was[:, 2])
        self.turn = (np.arctan2(then[:, 3], then[:, 2]) - self.heading + math.pi) % math.tau - math.pi


_new_man = partial(tuple.__new__, Man)  # twice as quick as Man._make
_stride = recent(_Stride)


def figure_scale(ppt: float, scale: float) -> int:
    """Pixels a metre of figure."""
    return round(22 * scale * math.pow(ppt / 16 / scale, 0.75))


@recent
def _in_sight(view: View) -> tuple[dict[int, int], list[Soldier | Contact], Floats]:
    """Each man's row by his id, his state, and his place and facing."""
    seen = [contact for contact in view.contacts if contact.state == "spotted" or contact.status != "fit"]
    everyone: list[Soldier | Contact] = [*view.soldiers, *seen]
    states = [state for state in everyone if state.status not in ("fled", "left")]
    numbers = np.array([number for state in states for number in (state.x, state.y, *state.facing)], float)
    return {state.id: row for row, state in enumerate(states)}, states, numbers.reshape(-1, 4)
