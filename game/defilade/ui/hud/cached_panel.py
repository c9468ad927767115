"""A part of the HUD that is drawn when it changes, and copied in between."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import pygame

from defilade.ui.draw.pen import Box, Hotspot, Pen
from defilade.ui.draw.theme import PANEL
from defilade.ui.input import keys
from defilade.ui.input.input_state import AWAY
from defilade.ui.pacing.idle_tasks import Steps, at_once

Paint = Callable[[Pen], Iterator[None] | None]  # a slow one yields between its parts

PATIENCE = 6  # frames


class CachedPanel:
    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._hotspots: list[Hotspot] = []
        self._state: object = None
        self._news: object = None
        self._steps = Steps()

    def draw(self, pen: Pen, box: Box, paint: Paint, state: object, news: object) -> None:
        """A change of `state`, or of the mouse on it, shows in this frame. Other `news` can wait a little."""
        area = pen.pixels(box).clip(pen.screen.get_rect())
        mouse = pen.mouse if area.collidepoint(pen.mouse) else AWAY

        def renewal() -> Iterator[None]:
            spare = Pen(_sheet(pen.screen.size), mouse, pen.ui_scale, density=pen.density)
            spare.screen.fill(PANEL, area)
            self._news = news
            yield from paint(spare) or ()
            self._picture, self._hotspots = spare.screen.subsurface(area).copy(), spare.hotspots

        if (state := (state, area, pen.scale, mouse, keys.bindings(), keys.current_layout())) != self._state:
            self._state, self._steps = state, Steps()
            at_once(self, partial(self._steps.take, renewal), 0)
        elif news is not self._news or self._steps.begun:
            pen.later(self, partial(self._steps.take, renewal), PATIENCE)
        pen.screen.blit(self._picture, area)
        pen.hotspots += self._hotspots

    def spoil(self) -> None:
        """What was just painted lacks something, so it must be painted again."""
        self._news = None


@lru_cache(1)
def _sheet(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, 0, 32)
