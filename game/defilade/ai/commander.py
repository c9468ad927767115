"""The top layer: which objective, and whether to seize it, attack it, defend it or pull out."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from defilade.ai import attacking, defending, drills, posts, search_and_exit, support
from defilade.ai.bots import Opponent
from defilade.ai.difficulty import Judgement
from defilade.ai.plans import Plan, Posture
from defilade.ai.situation import Picture, Team, turns_in_one
from defilade.content.battlemap import Objective
from defilade.sim.orders import Order
from defilade.sim.views import View
from defilade.terrain.compiled import Floats
from defilade.terrain.ground import centre, distance

_EXIT = -1  # in place of an objective's index
_REGROUP = 60.0  # seconds that a beaten side stays away
_CONDUCT = {
    "seize": defending.seize,
    "defend": defending.defend,
    "withdraw": defending.withdraw,
    "search": search_and_exit.search,
    "exit": search_and_exit.leave,
}


class Commander(Opponent):
    def __init__(self, judgement: Judgement, seed: int) -> None:
        self.judgement, self.beats, self.plan, self._seed = judgement, judgement.beats, Plan(), seed

    def orders(self, view: View) -> Iterator[Order]:
        self.beats = self.judgement.beats * turns_in_one(view)
        if view.tick % (self.beats * view.setup.content.rules.time.beat):
            return  # newly loaded, it was asked before it knew the size of its force
        picture, plan = Picture(view, self.plan, self.judgement, self._seed), self.plan
        if not picture.teams:
            return
        plan.tasks = {team.name: plan.tasks[team.name] for team in picture.teams if team.name in plan.tasks}
        objective = _main_effort(picture)
        if objective != plan.objective:
            plan.objective, plan.posture, plan.safe_until = objective, None, None
        _watch_the_clock(picture)
        posture = _posture(picture)
        if posture != plan.posture:
            settled = plan.posture in ("seize", "defend") and posture != "withdraw"
            plan.posture, plan.tasks = posture, plan.tasks if settled else {}
            plan.begin("deploy", view.tick)
        for team in picture.attended:
            yield from drills.react(picture, team)
            yield from drills.direct_fire(picture, team)
        for place, teams in _detach(picture).items():
            yield from defending.defend(picture.part(teams, place))
        main = picture.part([team for team in picture.teams if team.name not in plan.garrisons])
        yield from _CONDUCT.get(posture, attacking.attack)(main)
        yield from support.lend(picture)

    def threat_map(self, view: View) -> Floats:
        """By tile, 0 to 1, as it would work it out from this view."""
        return Picture(view, self.plan, self.judgement, self._seed).danger()

    def memory(self) -> dict[str, Any]:
        memory: dict[str, Any] = _adapter().dump_python(self.plan, mode="json")
        return memory

    def recall(self, memory: dict[str, Any]) -> None:
        self.plan = _adapter().validate_python(memory)


@cache
def _adapter() -> TypeAdapter[Plan]:
    return TypeAdapter(Plan)


def _main_effort(picture: Picture) -> int:
    """The nearest objective that it lacks; with all in hand, the one nearest the enemy."""
    objectives, plan = picture.view.objectives, picture.plan
    wanted = [index for index, held in enumerate(objectives) if held.side != picture.side]
    if plan.posture and (plan.objective in wanted or not wanted):
        return plan.objective
    start = centre([team.at for team in picture.teams]) if wanted else picture.enemy_base
    return min(wanted or range(len(objectives)), key=lambda index: distance(start, objectives[index].objective.centre))


def _detach(picture: Picture) -> dict[Objective, list[Team]]:
    """Teams to guard the other places that matter: its other objectives, and the way out of an enemy who is leaving."""
    plan, view = picture.plan, picture.view
    places = {
        index: held.objective
        for index, held in enumerate(view.objectives)
        if held.side == picture.side and index != plan.objective
    }
    if picture.goal not in ("take", "hold"):
        places = {}
    exits = [zone for zone in view.setup.map.layout.exits if zone.side != picture.side]
    if (
        exits
        and picture.enemy_goal in ("exit", "rescue")
        and (_EXIT in plan.garrisons.values() or search_and_exit.slipping_away(picture, exits[0]))
    ):
        places[_EXIT] = Objective(**exits[0].model_dump(exclude={"side"}))
    if not places and not plan.garrisons:
        return {}
    names = {team.name for team in picture.teams}
    kept = {name: index for name, index in plan.garrisons.items() if name in names and index in places}
    each = max(1, len(names) // (len(places) + 1)) if plan.posture == "defend" else 1
    for index, objective in places.items():
        free = sorted(
            (team for team in picture.teams if team.name not in kept),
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
        place: [team for team in picture.teams if plan.garrisons.get(team.name) == index]
        for index, place in places.items()
    }
    return {place: teams for place, teams in guards.items() if teams}


def _watch_the_clock(picture: Picture) -> None:
    """It cannot see an unwatched objective being held against it, so it reckons how soon that could lose it."""
    plan, objective, rules = picture.plan, picture.objective, picture.rules
    hold = rules.ticks(rules.winning.hold)
    if objective.side not in (None, picture.side):
        return  # the enemy gains nothing by holding what he started with
    others = (held for index, held in enumerate(picture.view.objectives) if index != plan.objective)
    if any(held.side == picture.side and held.objective.side in (None, picture.side) for held in others):
        plan.safe_until = None  # he needs that one too
        return
    if plan.safe_until is None:
        toil = picture.survey.way(picture.enemy_base, objective.centre, 1000)[-1][1]
        plan.safe_until = max(picture.tick, rules.ticks(posts.seconds(picture, toil - picture.radius) * 0.9)) + hold
    if picture.on_objective:
        plan.safe_until = max(plan.safe_until, picture.tick + hold)
    elif picture.view.countdown and picture.view.countdown[0] != picture.side:
        plan.safe_until = picture.tick + picture.view.countdown[1]


def _posture(picture: Picture) -> Posture:
    view, plan, objective = picture.view, picture.plan, picture.objective
    if plan.posture == "withdraw" and picture.seconds_since(plan.since) < _REGROUP:
        return "withdraw"
    if picture.goal in ("exit", "rescue", "capture"):
        return search_and_exit.posture(picture)
    if picture.goal == "survive":
        return "defend"
    losses = picture.losses
    lost = losses * len(view.soldiers)
    if not plan.withdrew and losses >= picture.doctrine.tolerance and picture.enemy_losses * 4 < lost:
        plan.withdrew = True
        return "withdraw"
    holder = view.objectives[plan.objective].side
    if plan.posture in (None, "seize") and objective.side is None and picture.judgement.foresight:
        settling = (
            plan.posture is None
            or picture.seconds_since(plan.since) < 20
            or any(not task.arrived for task in plan.tasks.values())
        )
        # With a foot on the objective, time is on the side that shoots from cover.
        waiting = picture.seconds_since(plan.since) < 60 + 3 * picture.judgement.patience
        if (picture.on_objective and waiting) or (
            holder != picture.side and (settling or picture.recent) and not attacking.pressed(picture)
        ):
            return "seize"
    if holder != picture.side:
        return "attack"
    intruders = [enemy for enemy in picture.recent if enemy.state != "heard" and objective.holds(enemy.x, enemy.y)]
    to_win = all(held.side == picture.side for held in view.objectives) and objective.side != picture.side
    contested = to_win and view.countdown is None
    return "attack" if contested or (intruders and picture.doctrine.aggression > 0.3) else "defend"
