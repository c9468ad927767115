"""One instant between two ticks, as every layer and panel needs it."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pygame

from defilade.jit import Floats, Ints
from defilade.paint.pixels import Points
from defilade.rules.definition import Point, Side
from defilade.sim.interface.events import STATUSES
from defilade.sim.interface.views import Contact, Soldier, View
from defilade.ui.field import spacing
from defilade.ui.field.camera import Camera
from defilade.ui.field.labels import Labels
from defilade.ui.pacing.recent import recent

THRONGED = 25  # pixels a metre of figure, below which men in a throng are only their bases


class Man(NamedTuple):
    """Someone in sight, of either side."""

    state: Soldier | Contact
    friend: bool
    at: Point
    pixel: Point
    heading: float  # radians


class FrameState:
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
        self.labels = Labels(camera)
        self.tags: list[tuple[pygame.Rect, tuple[int, ...]]] = []  # as drawn, with whom a click on each selects
        self.hints: list[tuple[pygame.Surface, pygame.Rect]] = []  # by the mouse, on top of everything
        self.men = VisibleMen(_stride(before, view, friend), blend, camera)
        self.rows = self.men.within(camera.area.inflate(self.radius * 6, self.radius * 6))  # or just off the screen
        self.pixels, self.throng = self.men.pixels[self.rows], len(self.rows)
        self._pointed: dict[Point, Man | None] = {}

    @cached_property
    def shown(self) -> list[Man]:
        return self.men.at(self.rows)

    def man_at(self, pixel: Point) -> Man | None:
        """The nearest within reach of a click; a man on his feet before a body."""
        whole = round(pixel[0]), round(pixel[1])
        if whole not in self._pointed:  # each layer asks about the mouse
            gaps, men = np.abs(self.pixels - complex(*whole)), self.men
            near = (gaps <= self.radius * 1.2 + 4 * self.scale).nonzero()[0].tolist()
            best = min(near, key=lambda index: (not men.fit[self.rows[index]], gaps[index]), default=None)
            self._pointed[whole] = None if best is None else men[men.states[self.rows[best]].id]
        return self._pointed[whole]

    @cached_property
    def room(self) -> Floats:
        """By row, the pixels round a man that no other's mark reaches, less one for rounding."""
        return np.asarray(self.men.stride.gaps * (self.camera.ppm / 2) - 0.75)

    @cached_property
    def sizes(self) -> tuple[Ints, Floats]:
        """By row, the radius of a man's base, and how far it reaches."""
        return spacing.sizes(self.room, self.men.stride.shapes, self.radius)

    @cached_property
    def extents(self) -> Floats:
        """By row, how far a man's base and badges reach."""
        radii, reaches = self.sizes
        return np.maximum(
            reaches, np.where(self.room >= badge_reach(radii, self.scale), badge_reach(radii, self.scale), 0)
        )

    @cached_property
    def footprints(self) -> list[pygame.Rect]:
        """All that the marks of the fit men on screen cover during the tick."""
        stride, rows, ppm = self.men.stride, self.rows[self.men.fit[self.rows]], self.camera.ppm
        step = pairs(stride.step[rows] * ppm)
        half = np.abs(step) / 2 + self.extents[rows, None]
        middles = pairs(stride.start[rows] * ppm + complex(*self.camera.origin)) + step / 2
        return list(map(pygame.Rect, np.hstack((middles - half, 2 * half + 1)).astype(int).tolist()))


class VisibleMen(Mapping[int, Man]):
    """Everybody in sight, by id. Most of a large battle is off the screen, so a man is made only when asked for."""

    def __init__(self, stride: "Stride", blend: float, camera: Camera) -> None:
        self.stride, self.states, self.friends, self.fit = stride, stride.states, stride.friends, stride.fit
        self.places: Points = stride.start + stride.step * blend
        self.pixels: Points = self.places * camera.ppm + complex(*camera.origin)
        self.headings = stride.heading + stride.turn * min(1, blend * 2)

    def __getitem__(self, id_: int | None) -> Man:
        row = self.stride.rows[-1 if id_ is None else id_]
        at, pixel, heading = self.places.item(row), self.pixels.item(row), self.headings.item(row)
        return Man(self.states[row], self.friends[row], (at.real, at.imag), (pixel.real, pixel.imag), heading)

    def __contains__(self, id_: object) -> bool:
        return id_ in self.stride.rows

    def __iter__(self) -> Iterator[int]:
        return iter(self.stride.rows)

    def __len__(self) -> int:
        return len(self.states)

    def within(self, area: pygame.Rect) -> Ints:
        """Their rows."""
        xs, ys = self.pixels.real, self.pixels.imag
        return ((xs >= area.left) & (xs < area.right) & (ys >= area.top) & (ys < area.bottom)).nonzero()[0]

    def at(self, rows: Ints) -> list[Man]:
        chosen = rows.tolist()
        places, pixels = (zip(*pairs(points[rows]).T.tolist(), strict=True) for points in (self.places, self.pixels))
        columns = map(self.states.__getitem__, chosen), map(self.friends.__getitem__, chosen), places, pixels
        return list(map(_new_man, zip(*columns, self.headings[rows].tolist(), strict=True)))


class Stride:
    """How the men in sight move from one view to the next."""

    def __init__(self, before: View, view: View, friend: Side) -> None:
        (earlier, _, was), (self.rows, self.states, then) = _in_sight(before), _in_sight(view)
        self.friends = [isinstance(state, Soldier) and state.side == friend for state in self.states]
        self.fit = np.array([state.status == "fit" for state in self.states], bool)
        was = np.concatenate((was, then))[[earlier.get(id_, len(was) + row) for id_, row in self.rows.items()]]
        self.start, self.step = was[:, 0].copy(), then[:, 0] - was[:, 0]
        self.heading = np.angle(was[:, 1])
        self.turn = (np.angle(then[:, 1]) - self.heading + math.pi) % math.tau - math.pi
        self.gaps = np.full(len(self.states), np.inf)  # the fallen lie beneath the marks, and take no room
        self.gaps[self.fit] = spacing.gaps(self.start[self.fit], self.step[self.fit])
        others = spacing.DIAMOND if view.side else spacing.GAUGED_DIAMOND
        self.shapes = np.where(self.friends, spacing.CIRCLE, others)


_new_man = partial(tuple.__new__, Man)  # twice as quick as Man._make
_stride = recent(Stride)


def precompute(view: View, coming: View, friend: Side) -> Iterator[None]:
    """Spares the frame in which the coming view first shows."""
    _in_sight(coming)
    yield
    _stride(view, coming, friend)


def pairs(points: Points) -> Floats:
    """[point, x or y]"""
    return points.view(float).reshape(-1, 2)


def figure_scale(ppt: float, scale: float) -> int:
    """Pixels a metre of figure."""
    return round(22 * scale * math.pow(ppt / 16 / scale, 0.75))


def base_radius(figure_scale: int, scale: float) -> int:
    return max(round(5 * scale), round(figure_scale * 0.78))


def badge_reach(radii: Ints, scale: float) -> Floats:
    """Of the badges round bases of these sizes."""
    return np.asarray(radii * 1.15 + np.sqrt(radii * scale) * 1.65 + 1.5)


def heard_radius(base_radius: int, scale: float) -> int:
    return round(min(12 * scale, base_radius * 0.5 + 4 * scale))


@recent
def _in_sight(view: View) -> tuple[dict[int, int], list[Soldier | Contact], Points]:
    """Each man's row by his id, his state, and his place and facing."""
    seen = [contact for contact in view.contacts if contact.state == "spotted" or contact.status != "fit"]
    everyone: list[Soldier | Contact] = [*view.soldiers, *seen]
    states = [state for state in everyone if STATUSES[state.status].present]
    numbers = np.array([number for state in states for number in (state.x, state.y, *state.facing)], float)
    return {state.id: row for row, state in enumerate(states)}, states, numbers.view(complex).reshape(-1, 2)
