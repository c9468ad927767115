"""The side's will to go on, what its men can tell of the enemy's, and the banner when either side has had enough."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from defilade.rules.definition import Colour
from defilade.rules.endings import FULL_WILL
from defilade.sim.interface.views import Spirit, View
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, PANEL, RULE, TEXT
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.hud.layout import TOP
from defilade.ui.input.commands import ceasefire_label

METER = (10, 2, 176, TOP - 4)  # in the top bar
CARD, BANNER = 300, 490  # widths
SPIRITS: dict[Spirit, str] = {
    "steady": "steady",
    "wavering": "wavering",
    "withdrawing": "pulling out",
    "routed": "running",
}


class Banner(NamedTuple):
    heading: str
    detail: str
    colour: Colour
    answerable: bool = False  # by a ceasefire


def draw_meter(pen: Pen, view: View) -> None:
    resolve, x = view.resolve, METER[0] + 8
    colour = {"steady": FRIEND, "wavering": AMBER}.get(resolve.spirit, FOE)
    pen.hot("will", METER)
    pen.text("WILL", x, 13, 11, colour, True)
    pen.gauge(x + 40, 13, 90, resolve.will, colour, 8)
    pen.text(str(round(resolve.will * FULL_WILL)), x + 158, 13, 12, colour, True, "right")
    seems = "The enemy seems steady" if resolve.enemy == "steady" else f"The enemy is {SPIRITS[resolve.enemy]}"
    pen.text(seems, x, 30, 11, DIM if resolve.enemy == "steady" else GOOD, width=164)
    pen.fill((METER[0] + METER[2], 8, 1, TOP - 16), RULE)


def draw_terms(pen: Pen, view: View) -> None:
    """While the mouse is on the meter."""
    if view.side is None or not pen.pixels(METER).collidepoint(pen.mouse):
        return
    resolve, losses = view.resolve, view.setup.losses(view.side)
    if resolve.spirit in ("withdrawing", "routed"):
        note = "This is how it stood when they broke off."
    elif losses >= 1:
        note = "In this battle they fight to the last man."
    else:
        lasts = view.setup.content.rules.resolve.lasts
        note = f"They break off after {lasts:g} s at 0, or with {losses:.0%} of them out of the fight."
    rows = [("At the start", str(FULL_WILL), TEXT)]
    rows += [(name, f"{value:+}".replace("-", "−"), GOOD if value > 0 else FOE) for name, value in resolve.terms]
    x, y = 12, TOP + 6
    pen.box((x, y, CARD, 52 + 20 * len(rows) + 18 * len(pen.wrap(note, 12, CARD - 24))), PANEL, 255, RULE)
    pen.phrase(x + 12, y + 18, ("Will to go on", 14, TEXT, True), (SPIRITS[resolve.spirit], 12, DIM, False))
    for row, (name, value, colour) in enumerate(rows):
        pen.text(name, x + 12, y + 43 + 20 * row, 13, DIM)
        pen.text(value, x + CARD - 12, y + 43 + 20 * row, 13, colour, True, "right")
    pen.paragraph(note, x + 12, y + 48 + 20 * len(rows), CARD - 24, 12, DIM)


def banner(view: View) -> Banner | None:
    resolve = view.resolve
    if view.result or view.side is None:
        return None
    if resolve.spirit == "routed":
        return Banner("YOUR MEN ARE RUNNING", "It is every man for himself.", FOE)
    if resolve.spirit == "withdrawing":
        return Banner("YOUR MEN ARE PULLING OUT", "Wounded who are left behind will be taken.", AMBER)
    if resolve.enemy in ("withdrawing", "routed"):
        heading = f"THE ENEMY IS {SPIRITS[resolve.enemy].upper()}"
        return Banner(heading, "Pursue them, or end it here.", GOOD, resolve.ceasefire != view.side)
    if resolve.ceasefire == view.side:
        return Banner("YOU HAVE OFFERED A CEASEFIRE", "The fight goes on until they accept.", TEXT)
    if resolve.ceasefire:
        return Banner("THE ENEMY OFFERS A CEASEFIRE", "It would be judged as if time had run out.", AMBER, True)
    return None


def draw_banner(pen: Pen, view: View, top: float, press: Callable[[str], None] | None) -> list[pygame.Rect]:
    """With no `press`, nobody can answer it. Returns what it covers."""
    if not (shown := banner(view)):
        return []
    # Between the feed and a man's details, where there is room for that.
    x = max(4, min(max((pen.width - BANNER) / 2, 462), pen.width - BANNER - 4))
    pen.box(box := (x, top, BANNER, 58), PANEL, 240, shown.colour)
    pen.text(shown.heading, x + 16, top + 20, 17, shown.colour, True)
    pen.text(shown.detail, x + 16, top + 41, 13, TEXT)
    if shown.answerable and press:
        label = ceasefire_label(view)
        width = keyed_width(pen, "ceasefire", label)
        button = (x + BANNER - width - 12, top + 14, width, 30)
        keyed(pen, "ceasefire", label, button, partial(press, "ceasefire"), on=True, name="answer")
    return [pen.pixels(box)]
