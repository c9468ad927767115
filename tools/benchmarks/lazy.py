"""Bots that play as a thoughtless player would."""

from collections.abc import Iterator

from defilade.rules.definition import Point
from defilade.sim.interface.orders import Assault, Ceasefire, Hide, Move, Order, Suppress
from defilade.sim.interface.views import Soldier, View
from defilade.terrain.ground import distance


def _goal(view: View, men: list[Soldier]) -> Point | None:
    """The nearest objective that it lacks, or its exit."""
    exits = [zone.centre for zone in view.setup.map.layout.exits if zone.side == view.side]
    wanted = [held.objective.centre for held in view.objectives if held.side != view.side]
    leaving = view.setup.scenario.force(view.side or "blue").goal == "exit" or view.progress.startswith("Found")
    return min(exits if leaving else wanted, key=lambda place: distance(place, (men[0].x, men[0].y)), default=None)


class Idler:
    """Gives no orders."""

    def orders(self, view: View) -> Iterator[Order]:
        yield from ()


class Clicker:
    """Selects everybody and right-clicks where they have to go, and does so again whenever they stand idle."""

    def orders(self, view: View) -> Iterator[Order]:
        men = [man for man in view.soldiers if man.status == "fit"]
        idle = [man.id for man in men if not (man.route or man.later)]
        if idle and view.tick % 80 <= 4 and (goal := _goal(view, men)):
            yield from self.send(idle, goal)

    def send(self, men: list[int], goal: Point) -> Iterator[Order]:
        yield Move(men=men, to=goal)


class Runner(Clicker):
    """The same, at a run."""

    def send(self, men: list[int], goal: Point) -> Iterator[Order]:
        yield Move(men=men, to=goal, pace="run")


class Charger(Clicker):
    """The same, with the assault button."""

    def send(self, men: list[int], goal: Point) -> Iterator[Order]:
        yield Assault(men=men, to=goal)


class Hider(Clicker):
    """Runs there, and hides."""

    def orders(self, view: View) -> Iterator[Order]:
        men = [man for man in view.soldiers if man.status == "fit"]
        if not view.tick:
            ids, goal = [man.id for man in men], _goal(view, men)
            yield from [Move(men=ids, to=goal, pace="run")] if goal else ()
            yield Hide(men=ids, queue=True)


class Sprayer(Clicker):
    """Has everybody fire at the nearest known enemy, and asks for a ceasefire. With none known, he clicks on."""

    def orders(self, view: View) -> Iterator[Order]:
        men = [man for man in view.soldiers if man.status == "fit"]
        known = [(it.x, it.y) for it in view.contacts if it.status == "fit" and view.tick - it.tick < 80]
        if men and known and view.tick % 40 == 0:
            yield Suppress(
                men=[man.id for man in men], at=min(known, key=lambda it: distance(it, (men[0].x, men[0].y)))
            )
            yield Ceasefire()
        elif not known:
            yield from super().orders(view)


LAZY = {bot.__name__.lower(): bot for bot in (Idler, Clicker, Runner, Charger, Hider, Sprayer)}
