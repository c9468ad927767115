"""The orders that would spoil a lesson still to come."""

from defilade.sim.interface import orders
from defilade.sim.interface.orders import Order
from defilade.ui.tutorial.lessons import FRONT, LESSONS

_TAUGHT_IN = {kind: number for number, lesson in enumerate(LESSONS) for kind in lesson.unlocks}


def objection(order: Order, lesson: int) -> str:
    """Why it has to wait, during the lesson of that number."""
    if isinstance(order, orders.Ceasefire):
        return "There is no ceasefire in the tutorial"
    if lesson < _TAUGHT_IN.get(type(order), 0):
        return "Not yet: that comes in a later lesson"
    if lesson < _TAUGHT_IN[orders.Assault] and getattr(order, "to", (0, 0))[0] > FRONT:
        return "Not yet: stay on this side of the open ground"
    return ""
