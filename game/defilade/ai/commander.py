"""The top layer: which objective, and whether to seize it, attack it, defend it or pull out."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from defilade.ai import air, attacking, crews, defending, drills, endings, gunnery, search_and_exit, support
from defilade.ai.bots import Opponent
from defilade.ai.difficulty import Difficulty
from defilade.ai.plans import Plan, Posture
from defilade.ai.situation import Situation, Team, turns_in_one
from defilade.content.battlemap import Objective
from defilade.content.scenario import LEAVING
from defilade.jit import Floats
from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import View
from defilade.terrain.ground import centre, distance

_EXIT = -1  # in place of an objective's index
_CONDUCT = {
    "seize": defending.seize,
    "defend": defending.defend,
    "pursue": endings.pursue,
    "search": search_and_exit.search,
    "exit": search_and_exit.leave,
}


class Commander(Opponent):
    version = 2

    def __init__(self, difficulty: Difficulty, seed: int) -> None:
        self.difficulty, self.beats, self.plan, self._seed = difficulty, difficulty.beats, Plan(), seed

    def orders(self, view: View) -> Iterator[Order]:
        self.beats = self.difficulty.beats * turns_in_one(view)
        if view.tick % (self.beats * view.setup.content.rules.time.beat):
            return  # newly loaded, it was asked before it knew the size of its force
        if view.resolve.spirit in ("withdrawing", "routed"):
            return  # its men know the drill
        situation, plan = Situation(view, self.plan, self.difficulty, self._seed), self.plan
        _keep_count(situation)
        yield from endings.consider(situation)
        yield from air.call(situation) if view.helicopters else ()
        if not situation.teams:
            return
        plan.tasks = {team.name: plan.tasks[team.name] for team in situation.teams if team.name in plan.tasks}
        objective = _main_effort(situation)
        if objective != plan.objective:
            plan.objective, plan.posture, plan.safe_until = objective, None, None
        _watch_the_clock(situation)
        posture = _posture(situation)
        if posture != plan.posture:
            settled = plan.posture in ("seize", "defend") and posture in ("seize", "attack", "defend")
            plan.posture, plan.tasks = posture, plan.tasks if settled else {}
            plan.begin("deploy", view.tick)
        for team in situation.attended:
            yield from drills.react(situation, team)
            yield from gunnery.direct(situation, team) if posture != "pursue" else ()
        sited = crews.of(situation)
        for team in sited:
            yield from crews.direct(situation, team) if team in situation.attended else ()
        mobile = situation.part([team for team in situation.teams if team not in sited])
        for place, teams in _detach(mobile).items():
            yield from defending.defend(situation.part(teams, place))
        main = situation.part([team for team in mobile.teams if team.name not in plan.garrisons])
        yield from _CONDUCT.get(posture, attacking.attack)(main)
        yield from gunnery.spring(situation)
        if posture != "pursue":
            yield from support.lend(situation)
            yield from air.answer(situation)

    def threat_map(self, view: View) -> Floats:
        """By tile, 0 to 1, as it would work it out from this view."""
        return Situation(view, self.plan, self.difficulty, self._seed).danger()

    def memory(self) -> dict[str, Any]:
        memory: dict[str, Any] = _adapter().dump_python(self.plan, mode="json")
        return memory

    def recall(self, memory: dict[str, Any]) -> None:
        self.plan = _adapter().validate_python(memory)


@cache
def _adapter() -> TypeAdapter[Plan]:
    return TypeAdapter(Plan)


def _keep_count(situation: Situation) -> None:
    plan = situation.plan
    for man in situation.view.soldiers:
        if man.status in ("down", "dead") and man.id not in plan.fallen:
            plan.fallen[man.id] = plan.fought = situation.tick
    if any(enemy.state == "spotted" for enemy in situation.recent):
        plan.fought = situation.tick


def _main_effort(situation: Situation) -> int:
    """The nearest objective that it lacks; with all in hand, the one nearest the enemy."""
    objectives, plan = situation.view.objectives, situation.plan
    wanted = [index for index, held in enumerate(objectives) if held.side != situation.side]
    wanted = list(situation.view.to_visit) or wanted
    if plan.posture and (plan.objective in wanted or not wanted):
        return plan.objective
    start = centre([team.at for team in situation.teams]) if wanted else situation.enemy_base
    return min(wanted or range(len(objectives)), key=lambda index: distance(start, objectives[index].objective.centre))


def _detach(situation: Situation) -> dict[Objective, list[Team]]:
    """Teams to guard the other places that matter: its other objectives, and the way out of an enemy who is leaving."""
    plan, view = situation.plan, situation.view
    places = {
        index: held.objective
        for index, held in enumerate(view.objectives)
        if held.side == situation.side and index != plan.objective
    }
    if situation.goal not in ("take", "hold") or plan.posture == "pursue":
        places = {}
    exits = [zone for zone in view.setup.map.layout.exits if zone.side != situation.side]
    if (
        exits
        and situation.enemy_goal in ("exit", "rescue")
        and plan.posture != "pursue"
        and (_EXIT in plan.garrisons.values() or search_and_exit.slipping_away(situation, exits[0]))
    ):
        places[_EXIT] = Objective(**exits[0].model_dump(exclude={"side"}))
    if not places and not plan.garrisons:
        return {}
    names = {team.name for team in situation.teams}
    kept = {name: index for name, index in plan.garrisons.items() if name in names and index in places}
    each = max(1, len(names) // (len(places) + 1)) if plan.posture == "defend" else 1
    for index, objective in places.items():
        free = sorted(
            (team for team in situation.teams if team.name not in kept),
            key=lambda team: distance(team.at, objective.centre),
        )
        wanted = (len(names) if index == _EXIT else each) - list(kept.values()).count(index)
        for team in free[: max(0, min(wanted, len(free) - 1))]:
            kept[team.name] = index
    plan.garrisons, changed = ({} if names <= set(kept) else kept), plan.garrisons
    for name in names:
        if changed.get(name) != plan.garrisons.get(name):
            plan.tasks.pop(name, None)
    guards = {
        place: [team for team in situation.teams if plan.garrisons.get(team.name) == index]
        for index, place in places.items()
    }
    return {place: teams for place, teams in guards.items() if teams}


def _watch_the_clock(situation: Situation) -> None:
    """It cannot see an unwatched objective being held against it, so it reckons how soon that could lose it."""
    plan, objective, rules, view = situation.plan, situation.objective, situation.rules, situation.view
    others = (held for index, held in enumerate(view.objectives) if index != plan.objective)
    if (
        situation.enemy_goal != "take"
        or objective.side not in (None, situation.side)  # the enemy gains nothing by holding what he started with
        or any(held.side == situation.side and held.objective.side in (None, situation.side) for held in others)
    ):
        plan.safe_until = None
        return
    if plan.safe_until is None:
        home = next(zone.centre for zone in view.setup.map.layout.zones if zone.side == situation.side)
        walk = situation.survey.way(home, objective.centre, 1000)[-1][1] / rules.movement.pace["walk"]
        plan.safe_until = max(
            situation.tick + rules.ticks(rules.winning.hold), rules.ticks(walk + rules.winning.allowance)
        )
    reach = situation.radius + rules.winning.contest
    if view.countdown and view.countdown[0] != situation.side:
        plan.safe_until = situation.tick + view.countdown[1]
    elif situation.on_objective or any(
        team.firing and distance(team.at, objective.centre) < reach for team in situation.teams
    ):
        plan.safe_until = max(plan.safe_until, situation.tick + rules.ticks(rules.winning.hold))


def _posture(situation: Situation) -> Posture:
    view, plan, objective, level = situation.view, situation.plan, situation.objective, situation.difficulty
    if endings.has_won(situation):
        return "pursue"
    if situation.goal in ("exit", "rescue", "capture") or (situation.goal in LEAVING and not view.to_visit):
        return search_and_exit.posture(situation)
    if view.to_visit:
        return "attack"
    if situation.goal == "survive" and situation.in_hand:
        return "defend"
    winning = view.countdown is not None and view.countdown[0] == situation.side
    if plan.posture in (None, "seize") and objective.side is None and level.foresight:
        # Time is on the side that shoots from cover, for as long as the clock lets it.
        waiting = plan.posture is None or situation.seconds_since(plan.since) < level.waits
        fighting = any(team.firing for team in situation.teams)
        staying = (waiting or fighting) and not attacking.pressed(situation)
        if len(view.objectives) == 1 if situation.in_hand and (winning or situation.recent) else staying:
            return "seize"
    if not situation.in_hand:
        return "attack"
    intruders = [enemy for enemy in situation.recent if enemy.state != "heard" and objective.holds(enemy.x, enemy.y)]
    to_win = all(held.side == situation.side for held in view.objectives) and objective.side != situation.side
    contested = to_win and not winning and not situation.recent
    return "attack" if contested or (intruders and to_win) else "defend"
