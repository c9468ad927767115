"""The player's choices before a stage. Each raises DefiladeError, and changes nothing, if it cannot be made."""

from collections.abc import Iterator
from contextlib import contextmanager

from defilade.campaign import squads
from defilade.campaign.tour import Cell, Man, Tour
from defilade.content.campaigns import Army, Supply
from defilade.content.catalogue import Content
from defilade.errors import DefiladeError


def clear(tour: Tour) -> None:
    _check_open(tour)
    for squad in tour.squads:
        squad.mission, squad.ordered, squad.replacements, squad.commission = None, [], 0, False
    tour.led = None


def send(tour: Tour, squad: int, offer: int | None) -> None:
    """None rests the squad."""
    with _changing(tour, squad):
        tour.squads[squad].mission = offer
    if tour.led not in taken(tour):
        tour.led = next(iter(taken(tour)), None)


def lead(tour: Tour, offer: int) -> None:
    if offer not in taken(tour):
        raise DefiladeError("Send a squad there first.")
    tour.led = offer


def choose_ground(tour: Tour, offer: int, ground: int) -> None:
    _check_open(tour)
    tour.offers[offer].chosen = ground % max(1, len(tour.offers[offer].grounds))


def order_supply(tour: Tour, squad: int, supply: str, wanted: bool = True) -> None:
    with _changing(tour, squad):
        it = tour.squads[squad]
        if wanted and supply in it.supplies:
            raise DefiladeError(f"{it.name} has that already.")
        it.ordered = [other for other in it.ordered if other != supply] + [supply] * wanted


def order_replacements(tour: Tour, squad: int, men: int) -> None:
    with _changing(tour, squad):
        tour.squads[squad].replacements = max(0, men)


def order_commission(tour: Tour, squad: int, wanted: bool = True) -> None:
    with _changing(tour, squad):
        if wanted and (why := no_commission(tour, squad)):
            raise DefiladeError(why)
        it = tour.squads[squad]
        it.commission = wanted
        it.replacements = min(it.replacements, room(tour, squad))
        while len(_for_one_battle(tour, squad)) > support(tour, squad) and it.ordered:
            it.ordered.pop()


def transfer(tour: Tour, man: Man, squad: int) -> None:
    _check_open(tour)
    if not man.serving:
        raise DefiladeError(f"{man.name} is no longer with the platoon.")
    if squad != man.squad:
        affected, man.squad, man.place = (man.squad, squad), squad, None
        for each in affected:
            order_commission(tour, each, False)


def steer(man: Man, square: Cell | None) -> None:
    """His next levels take him towards it. With None, or one that he holds, he chooses for himself."""
    man.steer = None if square in man.squares else square


def taken(tour: Tour) -> list[int]:
    """The offers that a squad with any men is sent to."""
    manned = [it for number, it in enumerate(tour.squads) if squads.ready(tour, number) or it.replacements]
    return sorted({it.mission for it in manned if it.mission is not None})


def supplies_on_offer(tour: Tour) -> dict[str, Supply]:
    return usable_supplies(tour.content, tour.army, tour.faction)


def usable_supplies(content: Content, army: Army, id_of_faction: str) -> dict[str, Supply]:
    """Without those that the rules or the faction have no use for."""
    faction, on = content.factions[id_of_faction], content.rules.on
    return {
        id_: supply
        for id_, supply in army.supplies.items()
        if (not supply.mortars or (faction.mortar and on.mortars))
        and (
            not supply.helicopters
            or (faction.pilot and on.aircraft and supply.helicopters.keys() <= faction.aircraft.keys())
        )
    }


def commission_cost(tour: Tour, squad: int) -> int:
    cost = 0
    for _ in range(squads.commissions_of(tour, squad) + 1):
        cost = 2 * cost + tour.rules.commissions.step
    return cost


def no_commission(tour: Tour, squad: int) -> str:
    """Why its leader cannot have one, if he cannot."""
    rules, leader = tour.rules.commissions, squads.leader_of(tour, squad)
    if leader is None or leader.job != "squad-leader":
        return "The squad's own leader is not with it."
    if leader.commissions >= rules.most:
        return f"{leader.name} can rise no higher."
    return f"{leader.name} needs level {rules.level}." if leader.level < rules.level else ""


def room(tour: Tour, squad: int) -> int:
    """For replacements."""
    men = squads.strength(tour, squad) + tour.rules.commissions.men * tour.squads[squad].commission
    return max(0, men - len(squads.ready(tour, squad)))


def support(tour: Tour, squad: int) -> int:
    """How many supplies for one battle it can have."""
    commissions = squads.commissions_of(tour, squad) + tour.squads[squad].commission
    return tour.rules.support + tour.rules.commissions.support * commissions


def prestige_left(tour: Tour) -> int:
    """Once the plan is paid for."""
    left = tour.prestige
    for number, squad in enumerate(tour.squads):
        left -= sum([tour.army.supplies[id_].cost for id_ in squad.ordered])
        left -= squad.replacements * tour.rules.prestige.replacement + squad.commission * commission_cost(tour, number)
    return left


def _for_one_battle(tour: Tour, squad: int) -> list[str]:
    it = tour.squads[squad]
    return [id_ for id_ in it.supplies + it.ordered if not tour.army.supplies[id_].lasting]


def _check_open(tour: Tour) -> None:
    if tour.under_way or tour.finished:
        raise DefiladeError("The tour is over." if tour.finished else "The squads have set out.")


@contextmanager
def _changing(tour: Tour, squad: int) -> Iterator[None]:
    _check_open(tour)
    it, before, had = tour.squads[squad], tour.squads[squad].model_copy(deep=True), len(_for_one_battle(tour, squad))
    try:
        yield
        if it.replacements > room(tour, squad):
            raise DefiladeError(f"{it.name} has no room for more men. A commission for its leader makes some.")
        if len(_for_one_battle(tour, squad)) > max(had, support(tour, squad)):
            raise DefiladeError(f"{it.name} can call on no more support. A commission for its leader adds to it.")
        if (left := prestige_left(tour)) < 0:
            raise DefiladeError(f"That needs {-left} more prestige.")
    except DefiladeError:
        for field, value in before:
            setattr(it, field, value)
        raise
