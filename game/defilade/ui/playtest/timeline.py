"""A battle's length as a bar, with its notable moments marked."""

from collections.abc import Callable, Sequence
from functools import partial

from defilade.records.timeline import Mark
from defilade.rules.definition import Colour
from defilade.ui.draw import marks, words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, RULE, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.input.input_state import InputState

HEIGHT = 36
APART = 5  # layout units between two marks of a kind, or only the first is drawn


def symbol(pen: Pen, kind: str, colour: Colour, x: float, y: float) -> None:
    """Each kind has a shape of its own."""
    radius = round(5 * pen.scale)
    if kind == "casualty":
        pen.stamp(marks.cross(radius, colour), x, y)
    elif kind == "contact":
        pen.stamp(marks.arrow(radius + 1, colour, marks.TURNS // 4), x, y)
    elif kind == "objective":
        pen.stamp(marks.ring(radius - 1, colour, 2 * pen.scale), x, y)
    else:
        pen.fill((x - 3, y - 4, 7, 8), colour)


def draw_legend(pen: Pen, x: float, y: float, right: float) -> None:
    for kind, label in (
        ("contact", "first contact"),
        ("casualty", "casualty"),
        ("objective", "objective"),
        ("edit", "change"),
    ):
        if x + pen.measure(label, 11) + 15 < right:
            symbol(pen, kind, GOOD if kind == "edit" else DIM, x + 5, y)
            x = pen.text(label, x + 15, y, 11, DIM) + 12


class Timeline:
    def __init__(self, input_state: InputState, seek: Callable[[int], None], visit: Callable[[Mark], None]) -> None:
        self._input_state, self._seek, self._visit = input_state, seek, visit
        self._held = False
        self._bar = 0.0, 1.0, 0, 0  # as last drawn: its left and width in pixels, and its first and last ticks

    def update(self) -> None:
        if self._held and 1 not in self._input_state.buttons:
            self._held = False
            self._seek(self._pointed())

    def _pointed(self) -> int:
        x, width, first, last = self._bar
        return first + round(max(0, min(1, (self._input_state.mouse[0] - x) / width)) * (last - first))

    def draw(
        self,
        pen: Pen,
        frame: FrameState,
        notable: Sequence[Mark],
        span: tuple[int, int],
        at: tuple[float, float, float],
    ) -> None:
        """`at` is its left, top and width. A drag shows where it will land, and seeks when the button comes up."""
        (x, y, width), (first, last), view = at, span, frame.view

        def place(tick: int) -> float:
            return x + width * max(0, min(1, (tick - first) / max(1, last - first)))

        self._bar = x * pen.scale, width * pen.scale, first, last
        pointed = self._pointed()
        hovered = pen.hot("timeline", (x - 4, y + 17, width + 8, HEIGHT - 17), partial(setattr, self, "_held", True))
        tip = (words.clock(view.setup, pointed), place(pointed)) if hovered or self._held else None
        now = place(pointed if self._held else view.tick)
        pen.fill((x, y + 23, width, 6), RULE)
        pen.fill((x, y + 23, now - x, 6), AMBER)
        pen.stamp(marks.disc(round(6 * pen.scale), TEXT), now, y + 26)
        drawn: dict[object, float] = {}
        for mark in notable:
            across, changed = place(mark.tick), mark.kind in ("rules", "edit")
            if across - drawn.get((mark.kind, mark.side), -APART) >= APART:
                drawn[mark.kind, mark.side] = across
                symbol(pen, mark.kind, GOOD if changed else FRIEND if mark.side == frame.friend else FOE, across, y + 9)
                if pen.hot("mark", (across - 5, y, 10, 17), partial(self._visit, mark)):
                    tip = f"{words.clock(view.setup, mark.tick)}  {mark.text[:90]}", across
        if tip:
            image = marks.tag(tip[0], pen.scale)
            area = image.get_rect(midbottom=(tip[1] * pen.scale, (y - 2) * pen.scale))
            frame.hints.append((image, area.clamp(pen.screen.get_rect())))
