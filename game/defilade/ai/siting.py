"""Trying posts out on the real ground. The survey's tiles say where to look, and true lines of fire where to lie."""

from typing import NamedTuple

from defilade.ai.situation import Situation
from defilade.jit import Floats
from defilade.rules import modifiers
from defilade.rules.definition import Point
from defilade.survey.patch import Patch
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import centre, distance, heading

_TRIED = 4  # places for each man
_GRENADE = 30.0  # metres, inside which it is worth less too
_SOME = 0.3  # the least line of fire for which it weighs modifiers
_POINT = 0.1  # the share of his hits that a point on his roll is worth
_SKILL = 21.0  # about what a man's dice come to
_ENOUGH = 3.0  # good lines of fire, past which more add little


class Site(NamedTuple):
    worth: float  # for each man
    spots: list[Point]


def site(
    situation: Situation, patch: Patch, score: Floats, post: Point, men: int, marks: list[Point], toward: Point
) -> Site:
    """The best places for a team round a post, to fire on the marks from."""
    rules, ground = situation.rules, situation.ground
    gap, tallest = (
        min(rules.teams.closed, rules.reflexes.interval),
        rules.soldiers.height["standing"] - rules.soldiers.eye,
    )
    tiles = patch.best(score + 2.5 * patch.cover, _TRIED * men, 4, post, 3 * gap)
    places = dict.fromkeys(ground.best_spot(tile, 2.5, toward, [], 1, tallest) for tile in tiles)
    ranked = sorted(
        ((_worth(situation, at, marks), at) for at in places if at and ground.connected(post, at)), reverse=True
    )
    chosen: list[tuple[float, Point]] = []
    for apart in (gap, rules.teams.apart):
        for worth, at in ranked:
            if len(chosen) < men and all(distance(at, other) >= apart for _, other in chosen):
                chosen.append((worth, at))
    total = 0.0
    for worth, _ in chosen:
        total += worth
    return Site(total / men, [at for _, at in chosen])


def _worth(situation: Situation, at: Point, marks: list[Point]) -> float:
    """What he could hit from there, by how little he would have to show."""
    rules, ground, level = situation.rules, situation.ground, situation.difficulty
    heights, opaque, field, covered = rules.soldiers.height, rules.spotting.opaque, 0.0, 0.0
    for mark in marks:
        cover = ground.parapet(at, heading(at, mark))
        eye = cover + 0.1 if cover > LOW_COVER else (heights["prone"] + heights["kneeling"]) / 2 - rules.soldiers.eye
        sight, metres = ground.sight(at, eye, mark, heights["standing"], peer=rules.spotting.peer), distance(at, mark)
        clear = sight.exposed / heights["standing"] * max(0.0, 1 - 1.5 * sight.density / opaque)
        line = clear * min(
            1.0, (level.good_range / max(1.0, metres)) * (level.good_range / max(1.0, metres)), 0.3 + metres / _GRENADE
        )
        if situation.house_rules and line > _SOME:
            line *= max(0.1, 1 + _POINT * _modifier(situation, at, mark))
        field, covered = field + line, covered + line * (cover > LOW_COVER)
    shelter = covered / field if field else float(ground.parapet(at, heading(at, centre(marks))) > LOW_COVER)
    fire = field / (field + min(_ENOUGH, len(marks) / 3))
    hidden = situation.survey.conceals(at)
    return (4 * fire + 0.5) * (1 + level.shelter * shelter + 0.3 * hidden)


def _modifier(situation: Situation, at: Point, mark: Point) -> float:
    """What a mod's modifiers would add to a shot from there, as far as the ground decides it."""
    ground, setup = situation.ground, situation.view.setup
    own, theirs = ({"terrain": setup.map.legend[ground.kind(*place)]} for place in (at, mark))
    known: dict[str, object] = {
        "light": setup.scenario.light,
        "weather": setup.scenario.weather,
        "side": situation.side,
        **own,
    }
    known |= {"range": distance(at, mark), "rise": ground.footing(*mark) - ground.footing(*at), "pace": "still"}
    rules = [it.rule for it in situation.house_rules if it.carrier in ("", own["terrain"])]
    total = 0.0
    for _, value in modifiers.terms(modifiers.holding(rules, "shot", known, theirs), _SKILL):
        total += value
    return total
