"""Marks that change slowly. Laying them out costs more than drawing them, so it is an idle task."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from defilade.paint.draw_list import DrawList, sprite_batch
from defilade.paint.pixels import Points
from defilade.sim.interface.views import View
from defilade.ui.draw.stencils import Canvas
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import Labels
from defilade.ui.pacing.idle_tasks import Later, Steps, at_once

Layout = Callable[[Canvas, FrameState], Iterator[None] | None]  # a slow one yields between its parts

MARGIN = 160  # pixels beyond the screen that are laid out, for the camera to pan into
PATIENCE = 3  # frames


class CachedOverlay:
    """Until it is laid out again, its marks keep their places on the ground."""

    def __init__(self) -> None:
        self._marks = sprite_batch([])
        self._places: Points = np.zeros(0, complex)  # their middles, in metres
        self._labels: Labels | None = None
        self._view: View | None = None
        self._state: object = None
        self._steps = Steps()

    def draw(
        self, draw_list: DrawList, later: Later, frame: FrameState, layouts: Sequence[Layout], state: object = None
    ) -> None:
        """`state` is whatever the layouts depend on besides the frame."""
        camera = frame.camera
        state = state, frame.seconds, frame.selected, camera.origin, camera.ppt, camera.area
        if frame.view is not self._view or state != self._state or self._steps.begun:
            later = later if self._view else at_once
            later(self, partial(self._steps.take, partial(self._lay_out, frame, layouts, state)), PATIENCE)
        draw_list.lay(self._marks, self._places * camera.ppm + complex(*camera.origin))
        if self._labels:
            frame.labels.adopt(self._labels)

    def _lay_out(self, frame: FrameState, layouts: Sequence[Layout], state: object) -> Iterator[None]:
        wider = copy.copy(frame)
        camera = wider.camera = copy.copy(frame.camera)
        camera.area, wider.labels = camera.area.inflate(2 * MARGIN, 2 * MARGIN), Labels(camera)
        recorded = DrawList(camera.area)
        for layout in layouts:
            yield from layout(recorded, wider) or ()
            yield
        self._marks, middles = recorded.lift()
        self._places = (middles - complex(*camera.origin)) / camera.ppm
        self._labels = wider.labels
        self._view, self._state = frame.view, state
