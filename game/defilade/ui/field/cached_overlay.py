"""Marks that change slowly. Laying them out costs more than drawing them, so it is a chore, done now and then."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from defilade.paint.draw_list import Easel, sheaf
from defilade.paint.pixels import Points
from defilade.sim.views import View
from defilade.ui.draw.stencils import Canvas
from defilade.ui.field.frame_state import Moment
from defilade.ui.field.labels import Labels
from defilade.ui.pacing.idle_tasks import Later, Steps, at_once

Layout = Callable[[Canvas, Moment], Iterator[None] | None]  # a slow one yields between its parts

MARGIN = 160  # pixels beyond the screen that are laid out, for the camera to pan into
PATIENCE = 3  # frames


class Sketch:
    """Until it is laid out again, its marks keep their places on the ground."""

    def __init__(self) -> None:
        self._marks = sheaf([])
        self._places: Points = np.zeros(0, complex)  # their middles, in metres
        self._labels = Labels()
        self._origin, self._ppm = (0, 0), 1.0  # of the camera that the labels were placed for
        self._view: View | None = None
        self._state: object = None
        self._steps = Steps()

    def draw(self, easel: Easel, later: Later, moment: Moment, layouts: Sequence[Layout], state: object = None) -> None:
        """`state` is whatever the layouts depend on besides the moment."""
        camera = moment.camera
        state = state, moment.seconds, moment.selected, camera.origin, camera.ppt, camera.area
        if moment.view is not self._view or state != self._state or self._steps.begun:
            later = later if self._view else at_once
            later(self, partial(self._steps.take, partial(self._lay_out, moment, layouts, state)), PATIENCE)
        easel.lay(self._marks, self._places * camera.ppm + complex(*camera.origin))
        moment.labels.adopt(self._labels, self._origin, camera.origin, camera.ppm / self._ppm)

    def _lay_out(self, moment: Moment, layouts: Sequence[Layout], state: object) -> Iterator[None]:
        wider = copy.copy(moment)
        camera = wider.camera = copy.copy(moment.camera)
        camera.area, wider.labels = camera.area.inflate(2 * MARGIN, 2 * MARGIN), Labels()
        tracing = Easel(camera.area)
        for layout in layouts:
            yield from layout(tracing, wider) or ()
            yield
        self._marks, middles = tracing.lift()
        self._places = (middles - complex(*camera.origin)) / camera.ppm
        self._labels, self._origin, self._ppm = wider.labels, camera.origin, camera.ppm
        self._view, self._state = moment.view, state
