"""Helicopters: calling its own, and answering the enemy's."""

from collections.abc import Callable, Iterator

from defilade.ai.plans import Task
from defilade.ai.situation import Situation, Team, place
from defilade.rules.aircraft import AirMission
from defilade.rules.definition import Point
from defilade.sim.interface.orders import CallHelicopter, CallMortars, Move, Order, Throw, Watch
from defilade.sim.interface.views import Soldier
from defilade.survey.survey import tile_of
from defilade.terrain.ground import along, centre, distance, heading

_STAND_OFF = 110.0  # metres from the objective at which it likes to land
_SAFE = 45.0  # metres that it wants between its men and a gun run
_TOO_HOT = 60.0  # metres from a known enemy within which it does not land for the wounded or for ammunition


def call(situation: Situation) -> Iterator[Order]:
    left = {mission: count for mission, count in situation.view.helicopters if count}
    busy = {thing.mission for thing in situation.view.things if thing.kind == "landing-zone"}
    men = [man for man in situation.view.soldiers if man.status == "fit" and man.morale != "broken"]
    radios = tuple(man.id for man in men if man.profile.radio and man.fear != "pinned")
    if not (left and radios) or any(
        isinstance(order, CallHelicopter) for man in men for order in (man.order, *man.later)
    ):
        return
    for mission, choose in _CHOICES.items():
        if (
            mission in left
            and mission not in busy
            and situation.once(f"consider {mission}", 8)
            and (at := choose(situation, men))
        ):
            yield CallHelicopter(men=radios, at=at, mission=mission)
            yield from _mark_friends(situation, at) if mission == "gun-run" else ()
            return


def _lift_zone(situation: Situation, men: list[Soldier]) -> Point | None:
    """Near its men and its objective, and out of the enemy's sight."""
    middle, goal = centre([place(man) for man in men]), situation.objective.centre
    return _zone(
        situation,
        "lift-in",
        (round(middle[0], -1), round(middle[1], -1)),
        90,
        lambda at: abs(distance(at, goal) - _STAND_OFF),
    )


def _for_the_wounded(situation: Situation, men: list[Soldier]) -> Point | None:
    lying = [place(man) for man in situation.view.soldiers if man.status == "down"]
    if not (lying and situation.difficulty.uses_support):
        return None
    first = min(lying, key=lambda at: min(distance(at, place(man)) for man in men))
    at = _zone(situation, "dust-off", (round(first[0]), round(first[1])), 56, lambda at: distance(at, first))
    return at if at and not situation.seen_near(at, _TOO_HOT) else None


def _for_ammunition(situation: Situation, men: list[Soldier]) -> Point | None:
    weapons = situation.content.weapons
    short = [place(man) for man in men if man.fired and man.spare < 2 * weapons[man.weapon].magazine]
    if len(short) * 3 < len(men):
        return None
    at = _zone(situation, "resupply", centre(short), 56, lambda at: distance(at, centre(short)))
    return at if at and not situation.seen_near(at, _TOO_HOT) else None


def _gun_mark(situation: Situation, men: list[Soldier]) -> Point | None:
    seen = [place(enemy) for enemy in situation.recent if enemy.state != "heard"][:24]
    clear = [at for at in seen if all(distance(at, place(man)) > _SAFE for man in men)]
    bunch = max(([other for other in clear if distance(at, other) < 25] for at in clear), key=len, default=[])
    return centre(bunch) if len(bunch) >= 2 else None


def _zone(
    situation: Situation, mission: AirMission, near: Point, within: float, cost: Callable[[Point], float]
) -> Point | None:
    faction = situation.content.factions[situation.view.setup.scenario.force(situation.side).faction]
    rotor, rules = situation.content.aircraft[faction.aircraft[mission]].rotor, situation.rules.aircraft
    found, danger = situation.survey.clearings(near, within, rules.tallest, rotor + 1), situation.danger()
    wary = 20 * (1 + situation.difficulty.caution)
    return min(found, key=lambda it: cost(it[0]) - 3 * it[1] + wary * danger[tile_of(it[0], danger)], default=(None,))[
        0
    ]


def _mark_friends(situation: Situation, at: Point) -> Iterator[Order]:
    kinds = situation.content.explosives
    near = [man for team in situation.teams for man in team.men if distance(place(man), at) < 2 * _SAFE]
    carriers = [(man, name) for man in near for name, count in man.explosives.items() if count and kinds[name].smoke]
    for man, name in carriers[:1]:
        yield Throw(
            men=(man.id,), explosive=name, at=situation.ground.clamp(along(place(man), heading(at, place(man)), 12))
        )


def likely_zones(situation: Situation) -> list[Point]:
    """Where the enemy's lifts might land."""
    if not (situation.enemy_force.lifts and situation.rules.on.aircraft):
        return []
    middle = centre([situation.enemy_base, situation.objective.centre])
    found = situation.survey.clearings(middle, 80, situation.rules.aircraft.tallest, 12)
    return [at for at, _ in sorted(found, key=lambda it: -it[1])[:6]]


def answer(situation: Situation) -> Iterator[Order]:
    """Shell one that is landing, and go for those who have crashed. Men fire at it of their own accord."""
    flying = [it for it in situation.view.things if it.kind == "helicopter"]
    for thing in (it for it in flying if it.side != situation.side and it.state in ("landing", "ground")):
        radios = tuple(man.id for team in situation.teams for man in team.men if man.profile.radio)
        clear = all(distance(team.at, (thing.x, thing.y)) > _SAFE + 15 for team in situation.teams)
        if (
            radios
            and clear
            and situation.view.mortars
            and situation.difficulty.uses_support
            and situation.once("mortars", 30)
        ):
            yield CallMortars(men=radios, at=(thing.x, thing.y))
    for wreck in (it for it in flying if it.state == "wreck"):
        at = wreck.x, wreck.y
        team = min(situation.teams, key=lambda team: distance(team.at, at) + 100 * team.pinned)
        if len(situation.teams) > 2 and distance(team.at, at) < 150 and situation.once(f"wreck {wreck.actor}", 3600):
            yield from _go_to_the_wreck(situation, team, at)


def _go_to_the_wreck(situation: Situation, team: Team, at: Point) -> Iterator[Order]:
    toward = situation.threat(at)
    situation.plan.tasks[team.name] = Task(
        "search", at, toward, "Making for the crash", situation.tick, busy=situation.tick
    )
    yield Move(men=team.ids, to=at, pace="run", route="covered", facing=toward)
    yield Watch(men=team.ids, toward=toward, queue=True)


def gunship_overhead(situation: Situation) -> bool:
    return any(
        it.kind == "helicopter" and it.side != situation.side and it.state == "attacking"
        for it in situation.view.things
    )


_CHOICES: dict[AirMission, Callable[[Situation, list[Soldier]], Point | None]] = {
    "lift-in": _lift_zone, "gun-run": _gun_mark, "dust-off": _for_the_wounded, "resupply": _for_ammunition,
}  # fmt: skip
