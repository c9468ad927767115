"""Selecting men on the field with the mouse, and telling clicks, double clicks and drags apart."""

import math
import time

import pygame

from defilade.rules.definition import Point
from defilade.sim.interface.views import Soldier
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import FRIEND
from defilade.ui.field.camera import Camera
from defilade.ui.field.frame_state import FrameState
from defilade.ui.input.input_state import InputState
from defilade.ui.input.selection import Selection

DRAG = 8  # layout units that the mouse moves before a click becomes a drag
DOUBLE = 0.35  # seconds between the clicks of a double one


class Picking:
    def __init__(self, selection: Selection, camera: Camera, input_state: InputState) -> None:
        self._selection, self._camera, self._input_state = selection, camera, input_state
        self._from: Point | None = None  # the place where the button went down
        self._last: tuple[object, float] = (None, 0.0)

    def dragged(self, start: Point, end: Point) -> bool:
        return math.dist(start, end) > DRAG * self._camera.scale

    def again(self, what: object) -> bool:
        """Whether the same was picked a moment ago."""
        (last, when), now = self._last, time.monotonic()
        self._last = what, now
        return last == what and now - when < DOUBLE

    def press(self, pixel: Point) -> None:
        self._from = self._camera.place(pixel)

    def release(self, frame: FrameState, end: Point) -> None:
        start, self._from = self._from and self._camera.pixel(*self._from), None
        if start and self.dragged(start, end):
            self._box(frame, _spanning(start, end).inflate(frame.radius, frame.radius))
        elif start:
            self._click(frame, end)

    def draw(self, pen: Pen) -> None:
        start = self._from and self._camera.pixel(*self._from)
        if start and 1 in self._input_state.buttons and self.dragged(start, pen.mouse):
            pygame.draw.rect(pen.screen, FRIEND, _spanning(start, pen.mouse), round(2 * pen.scale))

    def _box(self, frame: FrameState, box: pygame.Rect) -> None:
        boxed = [man for man in frame.men.values() if isinstance(man.state, Soldier) and box.collidepoint(man.pixel)]
        men = [man.state for man in boxed if man.friend] or [man.state for man in boxed]
        self._selection.choose((man.id for man in men if man.status == "fit"), extend=self._input_state.shift)

    def _click(self, frame: FrameState, pixel: Point) -> None:
        selection, shift, man = self._selection, self._input_state.shift, frame.man_at(pixel)
        if tagged := next((men for area, men in frame.tags if men and area.collidepoint(pixel)), None):
            selection.choose(tagged, extend=shift)
        elif man and isinstance(state := man.state, Soldier):
            if self.again(state.id):
                team = [it.id for it in frame.view.soldiers if (it.unit, it.side) == (state.unit, state.side)]
                selection.choose(dict.fromkeys((*selection.ids, *team)) if shift else team)
            else:
                selection.choose([state.id], extend=shift)
        elif not man and not shift:
            selection.choose(())


def _spanning(a: Point, b: Point) -> pygame.Rect:
    return pygame.Rect(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]), abs(a[1] - b[1]))
