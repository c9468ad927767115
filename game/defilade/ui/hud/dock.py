"""The tools of one scene: a row of buttons, and the panel that is open at the right of the field."""

from functools import partial

import pygame

from defilade.paint.draw_list import DrawList
from defilade.sim.interface.views import View
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, PANEL, RULE
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud import layout
from defilade.ui.input.input_state import InputState

WIDTH = 420


class Tool:
    """Each input method says whether it took the input."""

    def press(self, action: str) -> bool:
        return False

    def point(self, event: pygame.Event) -> bool:
        return False

    def notice(self, view: View) -> None:
        """A tick comes on screen."""

    def update(self, seconds: float) -> None:
        """Time passes."""

    def draw_under_men(self, draw_list: DrawList, frame: FrameState) -> None:
        """On the ground."""

    def draw_on_field(self, pen: Pen, frame: FrameState) -> None:
        """Over the men."""

    def draw(self, pen: Pen, frame: FrameState) -> None:
        """Over the HUD."""

    def close(self) -> None:
        """The scene has gone."""


class Panel(Tool):
    """A tool that works only while it is open."""

    action: str  # its key
    title: str

    @property
    def barred(self) -> str:
        """Why it cannot be opened."""
        return ""

    @property
    def typing(self) -> bool:
        return False

    def opened(self) -> None:
        """Its button or its key was pressed."""

    def key(self, event: pygame.Event) -> bool:
        return False

    def scroll(self, notches: int) -> None:
        """The wheel turned over it."""

    def draw_panel(self, pen: Pen, frame: FrameState, box: Box) -> None:
        raise NotImplementedError


class Dock:
    def __init__(self, input_state: InputState) -> None:
        self._input_state = input_state
        self.tools: list[Tool] = []
        self.panels: list[Panel] = []
        self.open: Panel | None = None
        self.buttons_end = 0.0  # in layout units
        self._area = pygame.Rect()

    @property
    def width(self) -> int:
        return WIDTH if self.open else 0

    @property
    def active(self) -> list[Tool]:
        return [self.open, *self.tools] if self.open else self.tools

    def toggle(self, panel: Panel) -> None:
        self.open = None if self.open is panel else panel
        if self.open:
            panel.opened()

    def point(self, event: pygame.Event) -> bool:
        if self.open and event.type == pygame.MOUSEWHEEL and self._area.collidepoint(self._input_state.mouse):
            self.open.scroll(-event.y)
            return True
        return any(tool.point(event) for tool in self.active)

    def update(self, seconds: float) -> None:
        if self.open and self.open.barred:
            self.open = None
        for tool in self.active:
            tool.update(seconds)

    def draw(self, pen: Pen, frame: FrameState) -> None:
        x, bottom = 10.0, frame.camera.area.bottom / pen.scale
        for panel in (panel for panel in self.panels if not panel.barred):
            box = x, bottom - 36, keyed_width(pen, panel.action, panel.title), 26
            keyed(pen, panel.action, panel.title, box, partial(self.toggle, panel), on=panel is self.open)
            frame.camera.hidden.append(pen.pixels(box))
            x += box[2] + 4
        self.buttons_end = x
        if opened := self.open:
            x, y, height = pen.width - WIDTH, layout.TOP, bottom - layout.TOP
            self._area = pen.pixels((x, y, WIDTH + 1, height))
            pen.fill((x, y, WIDTH + 1, height), PANEL)
            pen.fill((x, y, 1, height), RULE)
            pen.hot("dock", (x, y, WIDTH, height))
            pen.text(opened.title.upper(), x + 14, y + 20, 12, AMBER, True)
            width = keyed_width(pen, opened.action, "Close")
            box = pen.width - width - 12, y + 8, width, 24
            keyed(pen, opened.action, "Close", box, partial(self.toggle, opened), name="close panel")
            opened.draw_panel(pen, frame, (x + 14, y + 40, WIDTH - 26, height - 50))
        for tool in self.tools:
            tool.draw(pen, frame)

    def close(self) -> None:
        for tool in (*self.tools, *self.panels):
            tool.close()
