"""What the player has done since a lesson began."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from defilade.rules.definition import Point
from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import Contact, Soldier, View
from defilade.ui.orders.manner import Manner

T = TypeVar("T")


class Ring(NamedTuple):
    """A place that a lesson points at, in metres."""

    at: Point
    radius: float

    def holds(self, place: Point, slack: float = 3) -> bool:
        return math.dist(self.at, place) <= self.radius + slack


@dataclass
class Attempt:
    began: View
    view: View
    orders: list[Order] = field(default_factory=list)  # that somebody obeyed
    spent: Counter[str] = field(default_factory=Counter)  # hundredths of a second, by what he was doing
    panned: float = 0.0  # metres
    zoomed: bool = False
    selected: Collection[int] = ()
    paused: bool = True
    manner: Manner = field(default_factory=Manner)

    @property
    def men(self) -> list[Soldier]:
        return [man for man in self.view.soldiers if man.status == "fit"]

    @property
    def foes(self) -> list[Contact]:
        return [foe for foe in self.view.contacts if foe.state == "spotted" and foe.status == "fit"]

    @property
    def seconds(self) -> float:
        """Of the battle's time."""
        return (self.view.tick - self.began.tick) * self.view.setup.content.rules.time.tick

    @property
    def rounds(self) -> int:
        return sum(man.fired for man in self.view.soldiers) - sum(man.fired for man in self.began.soldiers)

    def gave(self, kind: type[T], such_that: Callable[[T], bool] = lambda _: True) -> bool:
        return any(isinstance(order, kind) and such_that(order) for order in self.orders)

    def kept_up(self, doing: str, seconds: float) -> bool:
        return self.spent[doing] >= seconds * 100

    def reached(self, ring: Ring) -> bool:
        """Most of the men have: nobody waits for a straggler."""
        return 2 * sum(ring.holds((man.x, man.y), 1) for man in self.men) > len(self.men)
