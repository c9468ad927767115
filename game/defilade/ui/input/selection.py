"""Which men the player has picked, and the teams that he picks them by."""

from collections.abc import Iterable
from typing import NamedTuple

from defilade.rules.definition import Side
from defilade.sim.interface.views import Soldier, Unit, View
from defilade.ui.pacing.recent import recent


class Team(NamedTuple):
    unit: Unit
    men: tuple[Soldier, ...]


@recent
def teams_of(view: View, side: Side) -> list[Team]:
    """Every unit that has men of its own, in the order of the number keys."""
    men = {soldier.id: soldier for soldier in view.soldiers}
    return [Team(unit, tuple(men[id_] for id_ in unit.men)) for unit in view.units if unit.side == side and unit.men]


class Selection:
    def __init__(self) -> None:
        self.ids: tuple[int, ...] = ()

    def choose(self, ids: Iterable[int], *, extend: bool = False) -> None:
        """Extending by men who are all selected already drops them."""
        chosen = tuple(ids)
        if extend and set(chosen) <= set(self.ids):
            self.ids = tuple(id_ for id_ in self.ids if id_ not in chosen)
        else:
            self.ids = tuple(dict.fromkeys((*self.ids, *chosen) if extend else chosen))

    def cycle(self, teams: list[Team], step: int) -> None:
        fit = [man.id for team in teams for man in team.men if man.status == "fit"]
        if fit:
            here = fit.index(self.ids[0]) + step if self.ids and self.ids[0] in fit else min(step, 0)
            self.ids = (fit[here % len(fit)],)

    def soldiers(self, view: View) -> list[Soldier]:
        """Those who can take an order. If none can, all of them, so that the refusal says why."""
        return list(_able(view, self.ids))


@recent
def _able(view: View, ids: tuple[int, ...]) -> list[Soldier]:
    wanted = set(ids)
    chosen = [soldier for soldier in view.soldiers if soldier.id in wanted]
    return [soldier for soldier in chosen if soldier.status == "fit"] or chosen
