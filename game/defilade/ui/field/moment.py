"""One instant between two ticks, as every layer and panel needs it."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pygame

from defilade.rules.definition import Point, Side
from defilade.sim.views import Contact, Soldier, View
from defilade.terrain.compiled import Floats, Ints
from defilade.ui.camera import Camera
from defilade.ui.field.labels import Labels
from defilade.ui.pacing.recent import recent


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
        self.radius = base_radius(self.figure_scale, camera.scale)
        self.labels = Labels()
        self.hints: list[tuple[pygame.Surface, pygame.Rect]] = []  # by the mouse, on top of everything
        self.men = Company(_stride(before, view, friend), blend, camera)
        self.rows = self.men.within(camera.area.inflate(self.radius * 6, self.radius * 6))  # or just off the screen
        self.throng = len(self.rows)
        self._pointed: dict[Point, Man | None] = {}

    @cached_property
    def shown(self) -> list[Man]:
        return self.men.at(self.rows)

    def man_at(self, pixel: Point) -> Man | None:
        """The nearest within reach of a click; a man on his feet before a body."""
        whole = round(pixel[0]), round(pixel[1])
        if whole not in self._pointed:  # each layer asks about the mouse
            gaps = np.square(self.men.pixels - whole).sum(axis=1)
            rows = np.flatnonzero(gaps <= (self.radius * 1.2 + 4 * self.scale) ** 2).tolist()
            best = min(rows, key=lambda row: (not self.men.fit[row], gaps[row]), default=None)
            self._pointed[whole] = None if best is None else self.men[self.men.states[best].id]
        return self._pointed[whole]

    def footprints(self) -> list[pygame.Rect]:
        """Of the men on their feet and on the screen."""
        side = int(self.radius * 1.7)
        corners = self.men.pixels[self.rows[self.men.fit[self.rows]]] - side // 2
        return list(map(pygame.Rect, corners.tolist(), repeat((side, side))))


class Company(Mapping[int, Man]):
    """Everybody in sight, by id. Most of a large battle is off the screen, so a man is made only when asked for."""

    def __init__(self, stride: "_Stride", blend: float, camera: Camera) -> None:
        self._stride, self.states, self.friends, self.fit = stride, stride.states, stride.friends, stride.fit
        self.places = stride.start + stride.step * blend
        self.pixels = self.places * camera.ppm + camera.origin
        self._headings = stride.heading + stride.turn * min(1, blend * 2)

    def __getitem__(self, id_: int | None) -> Man:
        row = self._stride.rows[-1 if id_ is None else id_]
        (x, y), (left, top) = self.places[row].tolist(), self.pixels[row].tolist()
        return Man(self.states[row], self.friends[row], (x, y), (left, top), float(self._headings[row]))

    def __contains__(self, id_: object) -> bool:
        return id_ in self._stride.rows

    def __iter__(self) -> Iterator[int]:
        return iter(self._stride.rows)

    def __len__(self) -> int:
        return len(self.states)

    def within(self, area: pygame.Rect) -> Ints:
        """Their rows."""
        xs, ys = self.pixels.T
        return np.flatnonzero((xs >= area.left) & (xs < area.right) & (ys >= area.top) & (ys < area.bottom))

    def at(self, rows: Ints) -> list[Man]:
        chosen = rows.tolist()
        places, pixels = (zip(*points[rows].T.tolist(), strict=True) for points in (self.places, self.pixels))
        columns = map(self.states.__getitem__, chosen), map(self.friends.__getitem__, chosen), places, pixels
        return list(map(_new_man, zip(*columns, self._headings[rows].tolist(), strict=True)))


class _Stride:
    """How the men in sight move from one view to the next."""

    def __init__(self, before: View, view: View, friend: Side) -> None:
        (earlier, _, was), (self.rows, self.states, then) = _in_sight(before), _in_sight(view)
        self.friends = [isinstance(state, Soldier) and state.side == friend for state in self.states]
        self.fit = np.array([state.status == "fit" for state in self.states], bool)
        was = np.concatenate((was, then))[[earlier.get(id_, len(was) + row) for id_, row in self.rows.items()]]
        self.start, self.step = was[:, :2], then[:, :2] - was[:, :2]
        self.heading = np.arctan2(was[:, 3], was[:, 2])
        self.turn = (np.arctan2(then[:, 3], then[:, 2]) - self.heading + math.pi) % math.tau - math.pi


_new_man = partial(tuple.__new__, Man)  # twice as quick as Man._make
_stride = recent(_Stride)


def foresee(view: View, coming: View, friend: Side) -> None:
    """Spares the frame in which the coming view first shows."""
    _stride(view, coming, friend)


def figure_scale(ppt: float, scale: float) -> int:
    """Pixels a metre of figure."""
    return round(22 * scale * math.pow(ppt / 16 / scale, 0.75))


def base_radius(figure_scale: int, scale: float) -> int:
    return max(round(5 * scale), round(figure_scale * 0.78))


@recent
def _in_sight(view: View) -> tuple[dict[int, int], list[Soldier | Contact], Floats]:
    """Each man's row by his id, his state, and his place and facing."""
    seen = [contact for contact in view.contacts if contact.state == "spotted" or contact.status != "fit"]
    everyone: list[Soldier | Contact] = [*view.soldiers, *seen]
    states = [state for state in everyone if state.status not in ("fled", "left")]
    numbers = np.array([number for state in states for number in (state.x, state.y, *state.facing)], float)
    return {state.id: row for row, state in enumerate(states)}, states, numbers.reshape(-1, 4)
