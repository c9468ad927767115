"""Bots that play as a thoughtless player would."""

from collections.abc import Iterator

from defilade.sim.interface.orders import Move, Order
from defilade.sim.interface.views import View
from defilade.terrain.ground import distance


class Clicker:
    """Selects everybody and right-clicks the nearest objective, and does so again whenever they stand idle."""

    def orders(self, view: View) -> Iterator[Order]:
        men = [man for man in view.soldiers if man.status == "fit"]
        wanted = [held.objective.centre for held in view.objectives if held.side != view.side]
        idle = [man.id for man in men if not (man.route or man.later)]
        if wanted and idle and view.tick % 80 <= 4:
            yield Move(men=idle, to=min(wanted, key=lambda place: distance(place, (men[0].x, men[0].y))))
