"""The formation and the route that the player's moves are given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from defilade.sim.interface import orders
from defilade.sim.interface.orders import Formation, Order, Route
from defilade.sim.interface.views import Soldier, View
from defilade.terrain.ground import centre
from defilade.ui.input.commands import after

FORMATIONS: tuple[Formation | None, ...] = (None, "wedge", "file", "line")
ROUTES: tuple[Route, ...] = ("fast", "covered")
Going = orders.Move | orders.Assault | orders.FallBack | orders.Bound | orders.Patrol

# By action: its name, and what it does.
TIPS = {
    "formation": (
        "Formation",
        "On auto, each team picks: wedge in the open, file on tracks and in thick growth, line in an assault. "
        "It holds for later moves, and selected men who are on their way change at once.",
    ),
    "route": (
        "Route",
        "Fast, or covered: out of the sight of known and likely enemies. Sneaking and crawling are always covered. "
        "It holds for later moves, and selected men who are on their way change at once.",
    ),
}


@dataclass(frozen=True)
class Manner:
    formation: Formation | None = None
    route: Route = "fast"

    def stepped(self, action: str) -> "Manner":
        if action == "formation":
            return replace(self, formation=after(FORMATIONS, self.formation))
        return replace(self, route=after(ROUTES, self.route))

    def label(self, action: str) -> str:
        if action == "formation":
            return f"In {self.formation}" if self.formation else "Formation: auto"
        return "Route: fast" if self.route == "fast" else "Covered"

    def applied(self, order: Order) -> Order:
        return replace(order, formation=self.formation, route=self.route) if isinstance(order, Going) else order

    def reissued(self, view: View, men: Sequence[Soldier]) -> Iterator[Order]:
        """The moves that these men have yet to finish, in this manner, with all that is queued behind them."""
        states = {(unit.side, unit.name): unit.state for unit in view.units}
        groups: dict[tuple[Order, ...], list[Soldier]] = defaultdict(list)
        for man in men:
            groups[_outstanding(man, halted=states[man.side, man.unit] == "halted")].append(man)
        for chain, group in groups.items():
            if all(self.applied(order) == order for order in chain):
                continue
            walking = all(man.route and man.order and states[man.side, man.unit] == "moving" for man in group)
            for index, order in enumerate(chain):
                again = replace(self.applied(order), men=tuple(man.id for man in group), unit="", queue=index > 0)
                if isinstance(again, orders.Move) and not index and walking and _shared(view, order, group):
                    # Sent to the place itself, they would take the frontage of the teams that go on as before.
                    again = replace(again, to=centre([man.route[-1] for man in group]))
                yield again


def _outstanding(man: Soldier, *, halted: bool) -> tuple[Order, ...]:
    """An order that is still on its way to him replaces those before it, unless it is queued."""
    arrived = isinstance(man.order, Going) and halted and not man.route
    chain = [replace(man.order, go_code=None)] if man.order and not arrived else []
    for order in man.later:
        chain = [*chain, order] if order.queue else [order]
    return tuple(chain)


def _shared(view: View, order: Order, group: Sequence[Soldier]) -> bool:
    """Whether they are carrying it out together with other teams."""
    teams = {man.unit for man in group}
    return group[0].order == order and any(man.order == order and man.unit not in teams for man in view.soldiers)
