"""The plan that the player is offered, and that the AI follows."""

from contextlib import suppress
from typing import get_args

from defilade.campaign import health, planning, squads
from defilade.campaign.tour import Mission, Tour
from defilade.content.campaigns import Effect
from defilade.errors import DefiladeError
from defilade.rules.conditions import Light


def propose(tour: Tour) -> None:
    """It replaces any plan that there was."""
    planning.clear(tour)
    _replace_losses(tour)
    going = _fit_squads(tour)
    best = sorted(range(len(tour.offers)), key=lambda offer: -_worth(tour, tour.offers[offer]))[: len(going)]
    hardest_first = sorted(best, key=lambda offer: -sum(tour.offers[offer].reported))
    for nth, number in enumerate(going if best else ()):
        planning.send(tour, number, hardest_first[nth % len(best)])
    tour.led = best[0] if best else None
    for mission in tour.offers:
        _choose_ground(tour, mission)
    _spend(tour, going)


def _men(tour: Tour, squad: int) -> int:
    return len(squads.ready(tour, squad)) + tour.squads[squad].replacements


def _replace_losses(tour: Tour) -> None:
    """The weakest squad first, and not for wounded who will be back."""

    def wanting(squad: int) -> bool:
        gone = squads.strength(tour, squad) - len(squads.members(tour, squad))
        too_few = _men(tour, squad) < tour.rules.advice.fewest * squads.strength(tour, squad)
        return too_few or tour.squads[squad].replacements < gone

    with suppress(DefiladeError):
        while short := list(filter(wanting, range(len(tour.squads)))):
            number = min(short, key=lambda squad: _men(tour, squad))
            planning.order_replacements(tour, number, tour.squads[number].replacements + 1)


def _fit_squads(tour: Tour) -> list[int]:
    """The strongest first. One always goes, and in the last stage nobody is saved for later."""
    rules, last = tour.rules.advice, tour.stage + 1 == len(tour.campaign.stages)

    def fit(squad: int) -> bool:
        spent = sum([health.is_spent(tour, man) for man in squads.ready(tour, squad)])
        enough = _men(tour, squad) >= rules.fewest * len(squads.establishment(tour, squad))
        return enough and (last or spent < rules.strained * _men(tour, squad))

    ranked = sorted(range(len(tour.squads)), key=lambda squad: -_men(tour, squad))
    return list(filter(fit, ranked)) or ranked[:1]


def _worth(tour: Tour, mission: Mission) -> float:
    """Winning it, against leaving it alone, in steps of control."""

    def value(effect: Effect) -> float:
        before = tour.control.get(mission.district or "", 0)
        missing = sum([man.status == "missing" for man in tour.men]) * effect.frees
        prestige = effect.prestige + tour.rules.prestige.replacement * (effect.recruits + 2 * missing)
        ground = tour.control_after(mission.district or "", effect) - before
        return ground + prestige / max(1, tour.rules.prestige.objective) - 2 * effect.enemy

    return value(mission.won) - value(mission.ignored) + bool(mission.scenario)


def _choose_ground(tour: Tour, mission: Mission) -> None:
    """Darkness for those who have to cross the ground, and light for those who wait."""
    if mission.operation:
        waiting = tour.rules.operations[mission.operation].mission in ("defence", "ambush")
        darkness = [get_args(Light).index(ground.light) for ground in mission.grounds]
        mission.chosen = darkness.index(min(darkness) if waiting else max(darkness))


def _spend(tour: Tour, going: list[int]) -> None:
    """One commission if it can be had, and then each supply in turn for all who go."""

    def affordable(cost: int) -> bool:
        return planning.prestige_left(tour) - cost >= tour.rules.advice.reserve

    for squad in sorted(going, key=lambda squad: planning.commission_cost(tour, squad)):
        if not planning.no_commission(tour, squad) and affordable(planning.commission_cost(tour, squad)):
            planning.order_commission(tour, squad)
            break
    for id_, supply in planning.supplies_on_offer(tour).items():
        for squad in going:
            with suppress(DefiladeError):
                if affordable(supply.cost):
                    planning.order_supply(tour, squad, id_)
