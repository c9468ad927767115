"""Spend some of a quick battle's points on helicopters."""

from functools import partial

from defilade.content.catalogue import Content
from defilade.content.skirmish import Skirmish
from defilade.rules.definition import Side
from defilade.ui.app.window import Window
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, TEXT
from defilade.ui.scenes.dialogs import Dialog
from defilade.ui.scenes.page import stepper

MOST = 9  # of one kind
SHARE = 0.75  # of a side's points, at the most, so that there are men to call them
ROW = 42


def spent(plan: Skirmish, content: Content, side: Side) -> int:
    return sum(cost * plan.helicopters[side].get(mission, 0) for mission, cost in plan.on_offer(content, side).items())


class AirMissions(Dialog):
    def __init__(self, window: Window, plan: Skirmish, content: Content, side: Side) -> None:
        super().__init__(window, f"The {side} side's helicopters")
        self._plan, self._content, self._side = plan, content, side
        self._bought = plan.helicopters[side]
        self._before = dict(self._bought)

    def draw(self, pen: Pen) -> None:
        plan, content, side = self._plan, self._content, self._side
        offers, used = plan.on_offer(content, side), spent(plan, content, side)
        x, y, width, height = self.frame(pen, 560, ROW * len(offers) + 44, self._cancel)
        for row, (mission, cost) in enumerate(offers.items()):
            count, top = self._bought.get(mission, 0), y + row * ROW
            machine = content.aircraft[content.factions[plan.factions[side]].aircraft[mission]]
            pen.text(words.air_mission(mission), x, top + 17, 14, TEXT, True)
            pen.text(f"{machine.name}  ·  {cost} points", x + 120, top + 17, 13, DIM, width=width - 260)
            less, more = (partial(self._bought.__setitem__, mission, count + step) for step in (-1, 1))
            affordable = count < MOST and used + cost <= plan.points[side] * SHARE
            box = x + width - 124, top, 124, 34
            stepper(pen, mission, box, str(count), less if count else None, more if affordable else None)
        note = f"{used} of {plan.points[side]:,} points; the rest buy men. A lift in flies one of their units."
        pen.text(note, x, y + height - 20, 13, DIM, width=width)
        pen.button("Done", (x + width - 140, y + height + 16, 140, 36), self.window.pop, on=True, colour=AMBER)

    def _cancel(self) -> None:
        self._plan.helicopters[self._side] = self._before
        self.window.pop()
