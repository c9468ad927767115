"""Words that tell the player what his next click will do."""

import math

import pygame

from defilade.rules.definition import Point
from defilade.ui.draw.pen import Action, Pen
from defilade.ui.draw.theme import AMBER, DIM, FRIEND, PANEL, TEXT
from defilade.ui.draw.widgets import keyed
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.layout import BOTTOM
from defilade.ui.input import keys
from defilade.ui.orders import aids
from defilade.ui.orders.order_input import Intent, OrderInput


def hint_at(frame: FrameState, mouse: Point, intent: Intent, *, begun: bool) -> None:
    """`begun` is once the order is armed or the button is down."""
    command, aim, lack = intent
    if (command.id == "move" and not begun) or (command.id == "fire" and not lack):  # the odds card speaks for that
        return
    name = frame.content.explosives[aim.explosive].name if command.uses else command.label
    metres = min(math.dist((man.x, man.y), aim.at) for man in aim.men)
    what = "Deploy here" if command.id == "deploy" else f"{name}, {metres:.0f} m"
    aids.hint(frame, mouse, lack or f"{'' if begun else 'Right-click: '}{what}", AMBER if lack else TEXT)


def draw_prompt(pen: Pen, order_input: OrderInput, above: float, *, teaching: bool) -> list[pygame.Rect]:
    """`above` is the room to leave over the bottom bar. Returns what it covers."""
    if order_input.armed:
        what = "the place to drag him to" if order_input.patient is not None else order_input.armed.prompt
        what += ", or his card" * order_input.wants_man
        what = "a place, or drag along its line" if order_input.armed.mission == "gun-run" else what
        lead, rest = order_input.armed.label, f"Click {what}. Shift queues it; right-click cancels."
    elif order_input.go_code:
        lead, rest = (
            f"Wait {order_input.go_code}",
            f"The next order waits for {keys.label(f'go-{order_input.go_code}')}.",
        )
    elif not teaching:
        return []
    elif order_input.selection.ids:
        lead, rest = (
            "Right-click",
            "to move or fire. Hold it to see their routes, red where exposed; drag to set their facing.",
        )
    else:
        lead, rest = "Select men", f"with a click, a drag or a number key. {keys.label('menu')} lists the controls."
    width = pen.measure(lead, 13, True) + pen.measure(rest, 13) + 36
    x, y = max(4, (pen.width - width) / 2), pen.height - BOTTOM - above - 30
    pen.box((x, y, width, 28), PANEL, 230)
    pen.phrase(x + 14, y + 14, (lead, 13, FRIEND, True), (rest, 13, DIM, False))
    return [pen.pixels((x, y, width, 28))]


def draw_ending(pen: Pen, reason: str, debrief: Action | None) -> None:
    """With no `debrief` to press, it follows by itself."""
    x, y = pen.width / 2, pen.height * 0.3
    pen.box((x - 300, y, 600, 124 if debrief else 84), PANEL, 240)
    pen.text("THE BATTLE IS OVER", x, y + 28, 24, AMBER, True, "centre")
    pen.text(reason, x, y + 60, 14, TEXT, align="centre", width=580)
    if debrief:
        keyed(pen, "begin", "Debrief", (x - 60, y + 82, 120, 30), debrief)
