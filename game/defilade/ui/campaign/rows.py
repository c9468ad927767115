"""A scrolling column of rows that differ in height and in what draws them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from defilade.rules.definition import Colour
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import TEXT
from defilade.ui.draw.widgets import Scroller
from defilade.ui.scenes.page import caption

BAR = 8  # the width that the scroller keeps for itself


class Row(NamedTuple):
    height: float
    draw: Callable[[Pen, Box], object]


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.height for row in rows)


def heading(said: str) -> Row:
    return Row(22, lambda pen, box: caption(pen, said, box[0], box[1] + 11, box[2]))


def prose(pen: Pen, said: str, width: float, colour: Colour = TEXT) -> Row:
    tall = len(pen.wrap(said, 13, width)) * 13 * 1.45
    return Row(tall, lambda pen, box: pen.paragraph(said, box[0], box[1] + 9, box[2], 13, colour))


def gap(height: float) -> Row:
    return Row(height, lambda pen, box: None)


def draw_rows(pen: Pen, name: str, scroller: Scroller, rows: Sequence[Row], box: Box) -> None:
    """With buttons on its edges when there is more, for a player who has no wheel or has not seen the bar."""
    x, y, width, height = box
    for row, at in scroller.rows(pen, rows, lambda row: row.height, box):
        row.draw(pen, at)
    for label, more, top, step in (
        ("More above", scroller.first > 0, y - 24, -4),
        ("More below", height_of(rows[scroller.first :]) > height, y + height + 1, 4),
    ):
        if more:
            at = (x + width - 104, top, 90, 22)
            pen.button(label, at, partial(scroller.scroll, step), on=True, size=11, name=f"{name}: {label}")
