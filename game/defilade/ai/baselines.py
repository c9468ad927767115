"""The two fixed opponents that the others are measured against. Neither may ever be made weaker."""

from collections.abc import Iterator

from defilade.ai.bots import Opponent
from defilade.sim.interface.orders import Assault, Move, Order
from defilade.sim.interface.views import View
from defilade.terrain.ground import centre, distance


class Hold(Opponent):
    """Stays where it was deployed, and fires."""

    beats = 60

    def orders(self, view: View) -> list[Order]:
        return []


class Rush(Opponent):
    """Goes straight at the objective, firing at what it sees."""

    def orders(self, view: View) -> Iterator[Order]:
        men = {man.id: man for man in view.soldiers if man.status == "fit" and man.morale != "broken"}
        wanted = [held for held in view.objectives if held.side != view.side] or view.objectives
        for unit in view.units:
            team = [men[number] for number in unit.men if number in men]
            if not team:
                continue
            middle = centre([(man.x, man.y) for man in team])
            goal = min((held.objective for held in wanted), key=lambda objective: distance(middle, objective.centre))
            idle = [man for man in team if not (man.order or man.later or goal.holds(man.x, man.y))]
            if firm := tuple(man.id for man in idle if man.morale == "firm"):
                yield Assault(men=firm, to=goal.centre)
            if shaken := tuple(man.id for man in idle if man.morale != "firm"):
                yield Move(men=shaken, to=goal.centre, pace="run")
