"""A row of men's faces, each of which opens his page."""

from collections.abc import Callable
from functools import partial

from defilade.campaign.tour import Man
from defilade.rules.definition import Colour
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, TEXT

GAP, NAME = 3, 16
SMALLEST = 24  # a face. Those that would be smaller are counted instead
ELBOW = 10  # more between faces that have names, if there is room
LEGIBLE = 42  # the least room for a name


def draw_row(
    pen: Pen, campaign: CampaignRouter, men: list[Man], box: Box, *, named: bool = False,
    mark: Callable[[Man], Colour | None] = lambda man: None, key: str = "man",
) -> Man | None:  # fmt: skip
    """As large as fit. `mark` gives the colour of a bar under a face. Returns the man under the mouse."""
    (x, y, width, height), pointed = box, None
    most = max(1, int((width + GAP) / (SMALLEST + GAP)))
    shown = men if len(men) <= most else men[: most - 1]
    room, largest = (width + GAP) / max(1, min(most, len(men))), height - NAME * named
    pitch = min(room, largest + GAP + ELBOW * named)
    size = min(largest, pitch - GAP)
    for slot, man in enumerate(shown):
        left = x + slot * pitch
        if pen.hot(f"{key} {man.id}", (left, y, size, size), partial(campaign.man, man, men)):
            pointed = man
        campaign.session.portraits.draw(pen, man, left, y, size, AMBER if pointed is man else None)
        if colour := mark(man):
            pen.fill((left, y + size - 4, size, 4), colour)
        if named and pitch >= LEGIBLE:
            draw_name(pen, man.name, left + size / 2, y + size + NAME / 2 + 1, pitch, 11, TEXT)
    if len(shown) < len(men):
        pen.text(f"+{len(men) - len(shown)}", x + len(shown) * pitch + size / 2, y + size / 2, 11, DIM, True, "centre")
    return pointed


def draw_name(
    pen: Pen, name: str, middle: float, y: float, width: float, size: int, colour: Colour, bold: bool = False
) -> None:
    """Centred, in smaller type if need be."""
    size = next((each for each in range(size, 7, -1) if pen.measure(name, each, bold) <= width - 2), 7)
    pen.text(name, middle, y, size, colour, bold, "centre", width)
