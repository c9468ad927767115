"""Choosing ground. Each function scores a patch of it for one purpose; `take` sends a team to the best."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from defilade.ai.air import likely_zones
from defilade.ai.plans import Role, Task
from defilade.ai.siting import site
from defilade.ai.situation import Situation, Team, place
from defilade.jit import Floats
from defilade.rules.definition import Pace, Point
from defilade.rules.stream import Stream
from defilade.sim.interface.orders import Ambush, Deploy, Move, Order, Watch
from defilade.survey.kernels import blur, shun, waylay
from defilade.survey.patch import Patch
from defilade.survey.survey import tile_of
from defilade.terrain.ground import across, along, distance, heading

_FURTHEST = 900.0  # metres of open ground that it looks for a post within
_AROUND = 200.0  # metres of open ground that it allows for getting round a place
_FEW_TEAMS = 12  # with more, there is no time to try posts out
_NEAR = 25.0  # metres within which each man goes straight to his own place
_RUN = 0.85  # share of a run that a laden team keeps up


def seconds(situation: Situation, cost: float) -> float:
    return cost / (situation.rules.movement.pace["run"] * _RUN)


def cost_from(situation: Situation, patch: Patch, start: Point, *, wary: bool, toward: Point | None = None) -> Floats:
    """Metres of going to each tile; a wary team counts those in the enemy's sight several times over.

    With `toward`, it looks no further than a long way round to that place.
    """
    ground = situation.ground
    spot = ground.best_spot(ground.clamp(start), 6, start, [], 1, 1) if situation.floods else None
    if spot is None:
        return patch.metres_from(start) * np.float32(1.4) + patch.bad * np.float32(_FURTHEST)
    situation.floods -= 1
    most = min(_FURTHEST, _AROUND + 2.5 * distance(start, toward)) if toward else _FURTHEST
    cost = (
        ground.flood(spot, most, _tolls(situation), patch.box)
        if wary
        else situation.survey.flood(spot, most, patch.box)
    )
    return np.minimum(cost, 2 * _FURTHEST)


def for_meeting(situation: Situation, team: Team) -> tuple[Patch, Point]:
    """Ground that it can reach and settle on in time to catch the enemy as he comes for the objective."""
    survey, objective, pace = situation.survey, situation.objective, np.float32(1 / seconds(situation, 1))
    patch = survey.around(team.at, objective.centre, beyond=situation.radius)
    mine = cost_from(situation, patch, team.at, wary=False, toward=objective.centre) / pace
    mine += np.float32(situation.seconds_since(0))
    theirs = patch.of(cost_from(situation, survey.whole, situation.enemy_base, wary=False)) / pace
    way, field = survey.way(situation.enemy_base, objective.centre, 12)[-9:], np.zeros_like(mine)
    for point, cost in way:
        seen = patch.of(survey.seen_from_about(point))
        waylay(field, seen, mine, *patch.local(point), seconds(situation, cost), 0.25 * objective.holds(*point))
    late = np.maximum(0, np.float32(situation.difficulty.foresight) - (theirs - mine))
    level = situation.difficulty
    beyond = patch.metres_from(objective.centre) - np.float32(situation.radius + level.standoff)
    patch.score = 1.2 * field + level.cover * patch.cover + level.concealment * patch.growth - 0.35 * late
    patch.score -= np.maximum(beyond / 25, -beyond / 10)
    patch.marks = _abreast(situation, [point for point, _ in way[:-1:2]] or [objective.centre], objective.centre)
    return patch, way[max(0, len(way) - 5)][0]


def for_defence(situation: Situation, team: Team, index: int) -> tuple[Patch, Point]:
    """Cover with a field of fire over one of the ways in. The first team stays on the objective itself."""
    survey, middle, radius = situation.survey, situation.objective.centre, situation.radius
    threat, patch = situation.threat(middle), survey.around(team.at, middle, beyond=radius)
    (wx, wy), side = heading(middle, threat), (0, 1, -1)[(index + int(situation.roll("flank") * 2) * bool(index)) % 3]
    flank = situation.ground.clamp((middle[0] + (wx - wy * side) * 80, middle[1] + (wy + wx * side) * 80))
    ways = survey.way(threat, middle, 14)[-9:-1] + (survey.way(flank, middle, 20)[:-1] if side else [])
    field, zones = np.zeros_like(patch.cover), likely_zones(situation)
    ways += [(zone, 0.0) for zone in zones]
    for point, _ in ways:
        field += patch.of(survey.seen_from_about(point))
    shelter = np.maximum(patch.cover, patch.growth * np.float32(0.6))
    patch.score = 5 * field / max(1, len(ways)) * (shelter + np.float32(0.15)) + 4 * shelter + 1.5 * patch.dug
    patch.score += patch.of(survey.seen_from(middle)) / 2
    beyond = np.maximum(0, patch.metres_from(middle) - np.float32(radius + 20))
    patch.score -= beyond / 6 + cost_from(situation, patch, team.at, wary=True, toward=middle) / 60
    if index == 0:
        patch.score += 3 * patch.inside(situation.objective, 1)
    for zone in situation.view.setup.map.layout.zones if situation.tick == 0 else ():
        patch.score += 4 * patch.inside(zone, 1) * (zone.side == situation.side)  # it can start there, unseen
    patch.marks = _abreast(situation, [point for point, _ in ways[::2]] or [threat], middle) + zones
    return patch, flank if side and not situation.recent else threat


def _abreast(situation: Situation, way: list[Point], goal: Point) -> list[Point]:
    """The enemy will not keep to the very route."""
    return [situation.ground.clamp(along(at, heading(at, goal), 0, aside)) for at in way for aside in (-18, 0, 18)]


def for_fire(situation: Situation, team: Team, marks: list[Point], ideal: float) -> Patch:
    """Cover with a line to the marks, at about that range."""
    survey, first = situation.survey, min(marks, key=lambda mark: distance(team.at, mark))
    patch = survey.around(team.at, first)
    field, nearest = np.zeros_like(patch.cover), patch.metres_from_nearest(marks, _FURTHEST)
    for mark in marks:
        field += patch.of(survey.seen_from(mark))
    patch.score = 3 * np.minimum(field, 1) + 3 * field / len(marks) + 2.5 * patch.cover + 1.5 * patch.growth
    patch.score -= np.abs(nearest - np.float32(ideal)) / 25 + np.maximum(0, 22 - nearest) / 4
    patch.score -= cost_from(situation, patch, team.at, wary=True, toward=first) / 70
    patch.marks = marks
    return patch


def for_assault(situation: Situation, team: Team, mark: Point, support: Point | None) -> Patch:
    """Dead ground a short rush from the mark, well round from the line of the supporting fire."""
    patch = situation.survey.around(team.at, mark)
    metres, nearest = patch.metres_from(mark), patch.metres_from_nearest(situation.enemy_posts(), _FURTHEST)
    score = patch.growth + patch.cover - 5 * blur(blur(patch.of(situation.danger()))) - np.maximum(0, 26 - nearest) / 3
    score -= cost_from(situation, patch, mark, wary=False, toward=mark) / 18
    score -= cost_from(situation, patch, team.at, wary=True) / 110
    # One flank or the other, by the seed, so that it does not always come the same way.
    (ax, ay), across, down = heading(mark, team.at), patch.xs - np.float32(mark[0]), patch.ys - np.float32(mark[1])
    score += (down * ax - across * ay) / (metres + 1) * np.float32(4 * situation.roll("which flank") - 2)
    if support:
        wx, wy = heading(mark, support)
        score -= 1.5 * np.abs((across * wx + down * wy) / (metres + 1) - np.float32(0.2))
    patch.score = score
    return patch


def take(
    situation: Situation, team: Team, patch: Patch, role: Role, toward: Point, reason: str, *,
    ambush: float = 0, creep: bool = False,
) -> Iterator[Order]:  # fmt: skip
    """Send the team to the best ground. With `creep`, it sneaks the last stretch."""
    difficulty, gap = situation.difficulty, min(situation.rules.teams.closed, situation.rules.reflexes.interval)
    score = (patch.score - 20 * patch.bad).astype(np.float32, copy=False)
    wide = blur(blur(score))
    wide += whim(situation, score.shape, difficulty.sloppiness)
    taken = [task.place for name, task in situation.plan.tasks.items() if name != team.name]
    shun(wide, np.array(taken, np.float64).reshape(-1, 2), *patch.corner)
    if fallen := situation.killing_grounds():
        wide += np.minimum(0, patch.metres_from_nearest(fallen[:8], _FURTHEST) - 20) * np.float32(
            difficulty.wariness / 5
        )
    post, spots = _choose(situation, team, patch, wide, score, toward)
    situation.plan.tasks[team.name] = Task(role, post, toward, reason, situation.tick, busy=situation.tick)
    moves: list[tuple[tuple[int, ...], Point]] = [(team.ids, post)]
    exact = len(spots) == len(team.men)
    if difficulty.places_each_man:
        if not exact:
            spots = patch.best(score + 2.5 * patch.cover + patch.growth, len(team.men), gap, post, 2.5 * gap)
        way = heading(post, toward)
        men = sorted(team.men, key=lambda man: across(place(man), way))
        spots.sort(key=lambda spot: across(spot, way))
        moves = [((man.id,), spot) for man, spot in zip(men, spots, strict=True)]
    zones = [zone for zone in situation.view.setup.map.layout.zones if zone.side == situation.side]
    if situation.tick == 0 and any(zone.holds(*post) and zone.holds(*team.at) for zone in zones):
        for ids, spot in moves:
            yield Deploy(men=ids, to=spot if any(zone.holds(*spot) for zone in zones) else post, facing=toward)
    else:
        via = covered_way(situation, team.at, post)
        # With time in hand it walks while it is out of sight: that is quieter, and saves its wind for the open.
        leisure = role in ("fix", "flank") and not (team.shot_at or team.firing)
        hidden, near = _hidden_legs(situation, team.at, via) if leisure else 0, distance(team.at, post) < _NEAR
        legs: list[tuple[tuple[Point, ...], Pace]] = [(via[:hidden], "walk"), (via[hidden:], "run")]
        legs = [] if near else [leg for leg in legs if leg[0]] or [((along(post, heading(post, team.at), 10),), "run")]
        for number, (way_on, pace) in enumerate(legs):
            yield Move(men=team.ids, to=way_on[-1], via=way_on[:-1], pace=pace, facing=toward, queue=number > 0)
        for ids, spot in moves:
            yield Move(men=ids, to=spot, pace="sneak" if creep else "run", facing=toward, queue=bool(legs), exact=exact)
    if ambush:
        yield Ambush(men=team.ids, toward=toward, within=ambush, queue=True)
    else:
        yield Watch(men=team.ids, toward=toward, queue=True)


def _choose(
    situation: Situation, team: Team, patch: Patch, wide: Floats, score: Floats, toward: Point
) -> tuple[Point, list[Point]]:
    """The best post; and if it has tried some out, a place for each man."""
    tries = situation.difficulty.tries * bool(patch.marks) * (len(situation.teams) <= _FEW_TEAMS)
    posts = patch.best(wide, max(1, tries), 20)
    if not tries:
        return posts[0], []
    sites = [site(situation, patch, score, post, len(team.men), patch.marks, toward) for post in posts]
    worth = [
        situation.difficulty.trust * it.worth + float(wide[tile_of(patch.local(post), wide)])
        for post, it in zip(posts, sites, strict=True)
    ]
    best = worth.index(max(worth))
    return posts[best], sites[best].spots


def covered_way(situation: Situation, start: Point, goal: Point) -> tuple[Point, ...]:
    """Waypoints that keep out of the enemy's sight, ending some way short of the goal. None if it sees no danger."""
    ground = situation.ground
    if not situation.difficulty.caution or not situation.enemy_posts():
        return ()
    here = ground.best_spot(ground.clamp(start), 6, goal, [], 1, 1)
    end = ground.reachable(here, goal) if here else None
    route = ground.route(here, end, _tolls(situation)) if here and end else None
    via: list[Point] = []
    for before, point in pairwise([start, *(route or [])]):
        left = distance(point, goal)
        if left < 9:
            if distance(before, goal) > 16:
                (wx, wy), back = heading(point, before), 11 - left
                via.append((point[0] + wx * back, point[1] + wy * back))
            break
        if distance(point, via[-1] if via else start) > 9:
            via.append(point)
    return tuple(via)


def _hidden_legs(situation: Situation, start: Point, via: tuple[Point, ...]) -> int:
    """How many of the waypoints can be reached before the way comes into the enemy's sight."""
    danger = situation.danger()
    for index, (before, point) in enumerate(pairwise([start, *via])):
        steps = (along(before, heading(before, point), step) for step in range(0, int(distance(before, point)) + 6, 3))
        if any(danger[tile_of(step, danger)] > 0.1 for step in steps):
            return index
    return len(via)


def _tolls(situation: Situation) -> Floats | None:
    caution = situation.difficulty.caution
    return situation.danger() * np.float32(caution) if caution else None


def whim(situation: Situation, shape: tuple[int, ...], strength: float) -> Floats:
    """Patches of liking for some ground over other, so that the plan varies with the seed."""
    draws = Stream(int(situation.roll("whim") * 2**32)).wholes(0, 255, shape[0] // 8 + 2, shape[1] // 8 + 2)
    top, left = draws[-1, -2:] % 8  # so that no ground always lies on the edge of a patch
    patches = (draws * (strength / 256)).astype(np.float32).repeat(8, 1).repeat(8, 0)
    return patches[top : top + shape[0], left : left + shape[1]]
