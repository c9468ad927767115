"""What commands a side when no player does."""

from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable

from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import View


@runtime_checkable
class Bot(Protocol):
    """Any object with this method can command a side. It is asked once a beat."""

    def orders(self, view: View) -> Iterable[Order]: ...


class Opponent:
    """One of the game's own bots. Its memory is part of a save, and its orders depend on that and the view alone."""

    beats = 2  # between its turns
    version = 1  # of its memory, which is dropped and rebuilt when a save has another

    def orders(self, view: View) -> Iterable[Order]:
        raise NotImplementedError

    def memory(self) -> dict[str, Any]:
        """As JSON data."""
        return {}

    def recall(self, memory: dict[str, Any]) -> None:
        """Take back what `memory` gave."""
