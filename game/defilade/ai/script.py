"""A side that follows the orders written in its scenario."""

from collections.abc import Iterator
from typing import Any

from defilade.ai.bots import Opponent
from defilade.content.scenario import Step
from defilade.sim.interface.orders import Order, order_from
from defilade.sim.interface.views import Soldier, View


class Script(Opponent):
    """Each unit works through its own steps, in order."""

    beats = 1

    def __init__(self, steps: tuple[Step, ...]) -> None:
        self._steps: dict[str, list[tuple[Step, Order]]] = {}
        for step in steps:
            order = order_from(step.order)
            self._steps.setdefault(order.unit, []).append((step, order))
        # By unit: its next step, the tick at which that step's condition came true, and its rounds fired before.
        self._progress: dict[str, list[Any]] = {unit: [0, None, 0] for unit in self._steps}

    def orders(self, view: View) -> Iterator[Order]:
        for unit, steps in self._steps.items():
            progress, men, given = self._progress[unit], _men_of(view, unit), False
            while progress[0] < len(steps):
                (step, order), fired = steps[progress[0]], sum(man.fired for man in men)
                if progress[1] is None and (
                    step.when == "start" or (not given and _met(view, step, men, fired > progress[2]))
                ):
                    progress[1] = view.tick
                if progress[1] is None or view.tick < progress[1] + view.setup.content.rules.ticks(step.wait):
                    break
                yield order
                progress[:], given = [0 if step.repeat else progress[0] + 1, None, fired], True
                if step.repeat:
                    break

    def memory(self) -> dict[str, Any]:
        return {unit: list(progress) for unit, progress in self._progress.items()}

    def recall(self, memory: dict[str, Any]) -> None:
        self._progress.update({unit: list(progress) for unit, progress in memory.items()})


def _men_of(view: View, name: str) -> list[Soldier]:
    names = {name.lower()}
    for unit in view.units:  # a unit comes after its parent
        if unit.parent and unit.parent.lower() in names:
            names.add(unit.name.lower())
    return [man for man in view.soldiers if not name or man.unit.lower() in names]


def _met(view: View, step: Step, men: list[Soldier], fired: bool) -> bool:
    if step.when == "contact":
        return any(contact.state == "spotted" and contact.status == "fit" for contact in view.contacts)
    if step.when == "fired":
        return fired
    able = [man for man in men if man.status == "fit"]
    busy = [
        man
        for man in able
        if man.route or man.later or man.action == "throw" or (man.order and man.order.kind == "throw")
    ]
    return len(busy) * 4 <= len(able) - 1  # it does not wait for a straggler or two
