"""The ground and the goals of each kind of quick battle, on any map."""

from itertools import pairwise
from typing import NamedTuple

from defilade.content.battlemap import Area, Layout, Objective, Zone
from defilade.content.events import Goal
from defilade.rules.definition import Point, Side, enemy_of
from defilade.rules.endings import Mission
from defilade.terrain.ground import Ground, along, distance, heading

_POST = 18.0  # metres round an objective in which its defenders deploy
_AMBUSH = 45.0  # and round a killing ground
_PLACE = 24.0  # metres across a place that is made up for a mission
_ASIDE = (60.0, 45.0, 75.0, 30.0)  # metres either side of the main objective at which a patrol's other places may lie


class Part(NamedTuple):
    goal: Goal
    words: str


class Arrangement(NamedTuple):
    layout: Layout
    parts: dict[Side, Part]
    defender: Side | None


def arrange(mission: Mission, side: Side, layout: Layout, ground: Ground) -> Arrangement:
    """`side` is the one whose mission it is. The map's own units, traps and exits are left out."""
    enemy = enemy_of(side)
    if mission == "defence":
        return arrange("attack", enemy, layout, ground)
    home, theirs = (next(zone for zone in layout.zones if zone.side == each) for each in (side, enemy))
    prize = layout.objectives[0]
    if mission == "meeting":
        objectives = tuple(it.model_copy(update={"side": None}) for it in layout.objectives)
        apart = _away_from(prize, home, theirs, ground), _away_from(prize, theirs, home, ground)
        both = Part("take", "Take every objective")
        return Arrangement(Layout(zones=apart, objectives=objectives), {side: both, enemy: both}, None)
    if mission == "ambush":
        home, theirs = _away_from(prize, home, theirs, ground), _away_from(prize, theirs, home, ground)
        middle = on_the_way(ground, theirs.centre, home.centre, 0.55)
        killing = _place(ground, "The killing ground", middle, side)
        way_out = home.model_copy(update={"side": enemy, "name": "Way out"})
        made = Layout(zones=(_round(killing, side, _AMBUSH, ground), theirs), objectives=(killing,), exits=(way_out,))
        parts = {side: Part("take", "Stop the column"), enemy: Part("exit", "Get half of the column through")}
        return Arrangement(made, parts, side)
    home = _away_from(prize, home, theirs, ground)
    held = [it.model_copy(update={"side": enemy}) for it in layout.objectives[: None if mission == "attack" else 1]]
    if mission == "patrol":
        held += _either_side(ground, home.centre, prize, enemy)
    zones = (home, *(_round(place, enemy, _POST, ground) for place in held))
    exits = () if mission == "attack" else (home.model_copy(update={"name": "Way home"}),)
    parts = {
        "attack": {side: Part("take", "Take every objective"), enemy: Part("hold", "Hold your ground")},
        "patrol": {side: Part("patrol", "Search each place, and come back"), enemy: Part("take", "Stop the patrol")},
        "raid": {side: Part("raid", "Clear the post, and get back"), enemy: Part("take", "Beat off the raid")},
    }[mission]
    return Arrangement(Layout(zones=zones, objectives=tuple(held), exits=exits), parts, enemy)


def _away_from(prize: Area, zone: Zone, other: Zone, ground: Ground) -> Zone:
    """A map that was drawn for an attack has one side on the objective. That side is moved to the far edge."""
    if distance(zone.centre, prize.centre) > distance(other.centre, prize.centre) / 2:
        return zone
    far = ground.clamp(
        along(prize.centre, heading(other.centre, prize.centre), distance(other.centre, prize.centre)), _POST
    )
    return _round(
        _place(ground, zone.name, ground.reachable(prize.centre, far, 60) or zone.centre, None), zone.side, 6, ground
    )


def on_the_way(ground: Ground, start: Point, end: Point, share: float) -> Point:
    here = ground.best_spot(start, 10, end, [], 1, 1) or start
    there = ground.reachable(here, end)
    route = [here, *((ground.route(here, there) if there else None) or [end])]
    lengths, left = [distance(a, b) for a, b in pairwise(route)], 0.0
    for length in lengths:
        left += length * share
    for (a, b), length in zip(pairwise(route), lengths, strict=True):
        if left <= length:
            return along(a, heading(a, b), left)
        left -= length
    return end


def _either_side(ground: Ground, home: Point, prize: Objective, side: Side) -> list[Objective]:
    way, start, places = heading(home, prize.centre), ground.best_spot(home, 10, prize.centre, [], 1, 1) or home, []
    for hand, name in ((-1, "Checkpoint Able"), (1, "Checkpoint Baker")):
        tries = (ground.clamp(along(prize.centre, way, -20, hand * metres), _PLACE) for metres in _ASIDE)
        if found := next((at for place in tries if (at := ground.reachable(start, place, 6))), None):
            places.append(_place(ground, name, found, side))
    return places


def _place(ground: Ground, name: str, at: Point, side: Side | None) -> Objective:
    across = min(_PLACE, ground.width / 3, ground.height / 3)
    return Objective(
        name=name, x=at[0] - across / 2, y=at[1] - across / 2, width=across, height=across, round=True, side=side
    )


def _round(area: Area, side: Side, margin: float, ground: Ground) -> Zone:
    margin = min(margin, ground.width / 8, ground.height / 8)
    left, top = ground.clamp((area.x - margin, area.y - margin), 0)
    right, bottom = ground.clamp((area.x + area.width + margin, area.y + area.height + margin), 0)
    return Zone(name=area.name, side=side, x=left, y=top, width=right - left, height=bottom - top)
