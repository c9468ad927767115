"""The missions that a stage offers, what they do to the province and the enemy, and how a tour is graded."""

from defilade.campaign import words
from defilade.campaign.tour import Entry, Ground, Mission, Tour, pick
from defilade.content.campaigns import HELD, Effect, Ending, Operation
from defilade.content.catalogue import Setup
from defilade.content.generator.countries import seed_for
from defilade.content.outfit import points_of, roles_in, units_of
from defilade.content.skirmish import levy
from defilade.rules.definition import enemy_of

_SEEDS = 1_000_000


def offers(tour: Tour) -> list[Mission]:
    """The stage's own scenario, and then one mission to a district, of as many kinds as can be had."""
    rules, missions = tour.rules, [_set_piece(tour, tour.now.scenario)] if tour.now.scenario else []
    wanted = rules.offers[0] + int(tour.roll("offers") * (rules.offers[1] - rules.offers[0] + 1))
    missing = any(man.status == "missing" for man in tour.men)
    choices = [
        (district, id_, operation)
        for district, control in tour.control.items()
        for id_, operation in rules.operations.items()
        if tour.side in operation.sides
        and operation.control[0] <= control <= operation.control[1]
        and (missing or not operation.won.frees)
    ]
    while choices := [it for it in choices if len(missions) < wanted and _is_open(missions, it[0], it[2])]:
        kinds = [mission.operation for mission in missions]
        district, id_, operation = min(
            choices, key=lambda it: (not it[2].won.frees, kinds.count(it[1]), tour.roll(f"offer {it[0]} {it[1]}"))
        )
        missions.append(_generated(tour, len(missions), district, id_, operation))
    return missions


def _is_open(missions: list[Mission], district: str, operation: Operation) -> bool:
    return not any(it.district == district or (it.won.frees and operation.won.frees) for it in missions)


def _set_piece(tour: Tour, id_: str) -> Mission:
    scenario, stage, enemy = tour.content.scenarios[id_], tour.now, enemy_of(tour.side)
    units = units_of(Setup(tour.content, scenario, tour.maps[id_]), enemy)
    men = sum([len(roles_in(tour.content, it)) for it in (*units, *(it.unit for it in scenario.force(enemy).lifts))])
    return Mission(
        stage=tour.stage + 1, name=scenario.name, description=scenario.description, scenario=id_,
        district=stage.district, formation=_formation(tour, 0, scenario.force(enemy).faction),
        reported=_reported(tour, 0, men), seed=int(tour.roll("battle") * _SEEDS),
        won=stage.won, lost=stage.lost, ignored=stage.ignored,
    )  # fmt: skip


def _generated(tour: Tour, number: int, district: str, id_: str, operation: Operation) -> Mission:
    content, rules, place = tour.content, tour.rules, tour.campaign.districts[district]
    grounds = []
    for nth in range(tour.army.grounds):
        country = pick(place.ground, tour.roll("country", number, nth))
        seed = seed_for(country, int(tour.roll("map", number, nth) * _SEEDS))
        light, weather = (
            pick(rules.light, tour.roll("light", number, nth)),
            pick(rules.weather, tour.roll("sky", number)),
        )
        grounds.append(Ground(country=country, seed=seed, light=light, weather=weather))
    formation = _formation(tour, number)
    assert formation is not None
    usual = sum([points_of(content, unit) for squad in tour.squads for unit in squad.units]) / len(tour.squads)
    size = (
        content.rules.missions[operation.mission].enemy
        * operation.enemy
        * tour.formations[formation].full
        * tour.enemy_level
    )
    size *= tour.formations[formation].strength * (1 + rules.enemy.spread * (2 * tour.roll("size", number) - 1))
    levied, units = levy(content, tour.formations[formation].faction, round(usual * size))
    return Mission(
        stage=tour.stage + 1, name=operation.name.replace("{district}", place.name), description=operation.description,
        operation=id_, district=district, grounds=grounds, formation=formation, points=round(usual * size),
        reported=_reported(tour, number, sum([len(roles_in(levied, unit)) for unit in units])),
        seed=int(tour.roll("battle", number) * _SEEDS), won=operation.won, lost=operation.lost,
        ignored=operation.ignored,
    )  # fmt: skip


def _formation(tour: Tour, number: int, faction: str | None = None) -> int | None:
    """They take turns, so that each is met in most stages."""
    found = [index for index, it in enumerate(tour.formations) if faction in (None, it.faction)]
    return found[(int(tour.roll("formation") * len(found)) + number) % len(found)] if found else None


def _reported(tour: Tour, number: int, men: int) -> tuple[int, int]:
    """A span that holds the truth, and not always in its middle."""
    width = round(2 * tour.rules.enemy.guess * men)
    low = men - int(tour.roll("guess", number) * (width + 1))
    return max(1, low), low + width


def effect_of(tour: Tour, mission: Mission) -> Effect:
    if mission.outcome is None:
        return Effect() if mission.called_off else mission.ignored
    return mission.won if tour.has_won(mission) else mission.lost if mission.outcome.winner else Effect()


def change(tour: Tour, mission: Mission) -> None:
    """What one mission, fought or not, does to its district and to the enemy."""
    rules, effect, outcome = tour.rules.enemy, effect_of(tour, mission), mission.outcome
    if district := mission.district:
        before = tour.control[district]
        after = tour.control[district] = tour.control_after(district, effect)
        if after != before:
            text = f"{tour.campaign.districts[district].name} is now {words.control(after)}."
            tour.reports.append(Entry(stage=mission.stage, news="battle", text=text))
    if mission.formation is not None:
        formation, casualties = tour.formations[mission.formation], outcome.enemy_casualties if outcome else 0
        formation.casualties += casualties
        formation.strength = max(rules.weakest, formation.strength + effect.enemy - rules.casualty * casualties)
    if outcome and outcome.winner:
        level = tour.enemy_level + (rules.won if tour.has_won(mission) else -rules.lost)
        tour.enemy_level = max(rules.level[0], min(rules.level[1], level))


def regroup(tour: Tour) -> None:
    for formation in tour.formations:
        formation.strength = min(1.0, formation.strength + tour.rules.enemy.recovery)


def held(tour: Tour) -> list[str]:
    return [district for district, control in tour.control.items() if control > 0]


def score(tour: Tour) -> list[tuple[str, int]]:
    """The lines of a sum out of 100."""
    share, battles = tour.rules.ground, tour.battles
    if tour.control:
        name, done = "The province", sum([it + HELD for it in tour.control.values()]) / (2 * HELD * len(tour.control))
    else:
        name, done = "Battles won", sum([tour.has_won(it) for it in battles]) / len(tour.campaign.stages)
    kept = sum([man.status not in ("dead", "missing") for man in tour.men]) / len(tour.men)
    return [(name, round(100 * share * done)), ("Men brought through", round(100 * (1 - share) * kept))]


def ending(tour: Tour) -> Ending:
    total, endings = sum([points for _, points in score(tour)]), tour.rules.endings
    return next((it for it in reversed(endings) if total >= it.score), endings[0])
