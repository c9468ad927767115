"""The order buttons, in pages, each with its key."""

from collections.abc import Callable, Iterator
from functools import partial

from defilade.sim.interface.views import View
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FAINT, FOE, FRIEND, HOVER, INK, PANEL, RULE, TEXT
from defilade.ui.draw.widgets import keyed
from defilade.ui.hud.cached_panel import CachedPanel
from defilade.ui.hud.layout import BOTTOM, ORDERS
from defilade.ui.input import keys
from defilade.ui.input.commands import COMMANDS, PAGES, Command, ceasefire_label
from defilade.ui.orders.manner import TIPS, Manner
from defilade.ui.orders.order_input import OrderInput

WIDTH, HEIGHT, GAP = 102, 22, 3
WIDE = (3 * WIDTH + GAP) / 2  # of a call for a helicopter, which has to say how many are left


class Buttons:
    def __init__(self, order_input: OrderInput, press: Callable[[str], None]) -> None:
        self._order_input, self._press, self._still = order_input, press, CachedPanel()

    def draw(self, pen: Pen, view: View) -> None:
        order_input, first = self._order_input, len(pen.hotspots)
        state = (
            order_input.page,
            order_input.armed,
            order_input.go_code,
            order_input.manner,
            order_input.selection.ids,
            _refused(order_input),
        )
        box = pen.width - ORDERS + 2, pen.height - BOTTOM + 2, ORDERS - 2, BOTTOM - 2
        self._still.draw(pen, box, lambda pen: _paint(pen, view, order_input, self._press), state, view)
        for spot in pen.hotspots[first:]:
            if spot.name in COMMANDS and spot.area.collidepoint(pen.mouse):
                command = COMMANDS[spot.name]
                _tip(pen, command.id, command.label, command.tip, order_input.lack(command, view))
            elif spot.name in TIPS and spot.area.collidepoint(pen.mouse):
                _tip(pen, spot.name, *TIPS[spot.name], "")


def _refused(order_input: OrderInput) -> Command | None:
    outcome = order_input.outcome
    return outcome.command if outcome and not outcome.obeyed and outcome.age < 1.5 else None


def _paint(pen: Pen, view: View, order_input: OrderInput, press: Callable[[str], None]) -> Iterator[None]:
    left, top = pen.width - ORDERS + 2, pen.height - BOTTOM
    x = pen.text("ORDERS", left + 2, top + 14, 12, DIM, True) + 12
    for name in PAGES:
        width, current = 248 / len(PAGES), name == order_input.page
        hovered = pen.hot(f"page {name}", (x, top + 2, width, 22), partial(setattr, order_input, "page", name))
        pen.text(name, x + width / 2, top + 13, 12, FRIEND if current else TEXT if hovered else DIM, current, "centre")
        pen.fill((x + 3, top + 21, width - 6, 2 if current else 1), FRIEND if current else RULE)
        x += width
    y = top + 25 + 4 * (HEIGHT + GAP)  # on every page, since they bear on every move
    for action, x, width in (("formation", left, 162), ("route", left + 162 + GAP, 3 * WIDTH + GAP - 162)):
        label = order_input.manner.label(action)
        keyed(pen, action, label, (x, y, width, HEIGHT), partial(press, action), on=label != Manner().label(action))
    for slot, command in enumerate(PAGES[order_input.page]):
        across, width = (2, WIDE) if command.mission else (3, WIDTH)
        x, y = left + slot % across * (width + GAP), top + 25 + slot // across * (HEIGHT + GAP)
        lack = order_input.lack(command, view)
        _button(pen, view, order_input, command, (x, y), lack, partial(press, command.id))
        yield


def _button(
    pen: Pen, view: View, order_input: OrderInput, command: Command, at: tuple[float, float], lack: str,
    action: Callable[[], None],
) -> None:  # fmt: skip
    x, y = at
    width: float = 2 * WIDTH + GAP if command.id == "ceasefire" else WIDTH  # it ends its page, and has long labels
    width = WIDE if command.mission else width
    hovered = pen.hot(command.id, (x, y, width, HEIGHT), action)
    lit = (
        FRIEND
        if order_input.armed is command
        else AMBER
        if command.code and command.code == order_input.go_code
        else None
    )
    if _refused(order_input) is command:
        lit = FOE
    pen.box((x, y, width, HEIGHT), lit or (HOVER if hovered and not lack else CARD))
    key, middle = keys.label(command.id), y + HEIGHT / 2
    size = 11 if len(key) < 3 else 9
    chip = max(19, pen.measure(key, size, True) + 6)
    pen.box((x + 4, middle - 9, chip, 18), INK, 230)
    pen.text(key, x + 4 + chip / 2, middle, size, FAINT if lack else TEXT, True, "centre")
    label = command.setting(order_input.aim(view)) if command.setting and not lack else command.label
    if command.id == "ceasefire":
        label = ceasefire_label(view)
    if command.id == "mortars" and view.mortars:
        label += f" {view.mortars}"
    if command.mission and (left := dict(view.helicopters).get(command.mission)) is not None:
        pen.text(f"{left} left", x + width - 6, middle, 11, INK if lit else AMBER if left else FAINT, True, "right")
    pen.text(
        label, x + chip + 8, middle, 12, INK if lit else FAINT if lack else TEXT, bool(lit), width=width - chip - 8
    )


def _tip(pen: Pen, action: str, label: str, tip: str, lack: str) -> None:
    width = ORDERS - 10
    height = 40 + 19 * (len(pen.wrap(tip, 13, width - 24)) + bool(lack))
    x, y = pen.width - width - 8, pen.height - BOTTOM - height - 8
    pen.box((x, y, width, height), PANEL, 244, RULE)
    pen.phrase(x + 12, y + 18, (label, 14, TEXT, True), (keys.label(action), 12, FRIEND, True))
    y = pen.paragraph(tip, x + 12, y + 40, width - 24, 13, DIM)
    pen.text(lack, x + 12, y, 13, AMBER)
