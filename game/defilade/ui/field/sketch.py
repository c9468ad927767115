"""Marks that change slowly. Laying them out costs more than drawing them, so it is a chore, done now and then."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np
import pygame

from defilade.sim.views import View
from defilade.ui.field.labels import Labels
from defilade.ui.field.moment import Moment
from defilade.ui.pacing.chores import Steps, at_once
from defilade.ui.pen import Pen
from defilade.ui.stencils import Canvas, Tracing

Layout = Callable[[Canvas, Moment], Iterator[None] | None]  # a slow one yields between its parts

MARGIN = 160  # pixels beyond the screen that are laid out, for the camera to pan into
PATIENCE = 3  # frames


class Sketch:
    """Until it is laid out again, its marks keep their places on the ground."""

    def __init__(self) -> None:
        self._images: list[pygame.Surface] = []
        self._places = self._halves = np.zeros((0, 2))  # their middles in metres, and half their sizes in pixels
        self._labels = Labels()
        self._origin, self._ppm = (0, 0), 1.0  # of the camera that the labels were placed for
        self._view: View | None = None
        self._state: object = None
        self._steps = Steps()

    def draw(self, pen: Pen, moment: Moment, layouts: Sequence[Layout], state: object = None) -> None:
        """`state` is whatever the layouts depend on besides the moment."""
        camera = moment.camera
        state = state, moment.seconds, moment.selected, camera.origin, camera.ppt, camera.area
        if moment.view is not self._view or state != self._state or self._steps.begun:
            later = pen.later if self._view else at_once
            later(self, partial(self._steps.take, partial(self._lay_out, moment, layouts, state)), PATIENCE)
        corners = self._places * camera.ppm + camera.origin - self._halves
        pen.screen.fblits(zip(self._images, corners.tolist(), strict=True))
        moment.labels.adopt(self._labels, self._origin, camera.origin, camera.ppm / self._ppm)

    def _lay_out(self, moment: Moment, layouts: Sequence[Layout], state: object) -> Iterator[None]:
        wider = copy.copy(moment)
        camera = wider.camera = copy.copy(moment.camera)
        camera.area, wider.labels = camera.area.inflate(2 * MARGIN, 2 * MARGIN), Labels()
        tracing = Tracing(camera.area)
        for layout in layouts:
            yield from layout(tracing, wider) or ()
            yield
        self._images = [image for image, _ in tracing.marks]
        sizes = np.fromiter(chain.from_iterable(map(pygame.Surface.get_size, self._images)), float).reshape(-1, 2)
        corners = np.fromiter(chain.from_iterable([corner for _, corner in tracing.marks]), float).reshape(-1, 2)
        self._places = (corners + sizes / 2 - camera.origin) / camera.ppm
        self._halves = sizes / 2 - 0.01  # so that rounding never costs a pixel
        self._labels, self._origin, self._ppm = wider.labels, camera.origin, camera.ppm
        self._view, self._state = moment.view, state
