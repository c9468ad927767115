"""Each kind of quick battle has ground, forces and a deployment to suit, on any map."""

from functools import cache
from typing import get_args

import pytest

from defilade.battle import Match
from defilade.content.skirmish import Country, Site, Skirmish, map_of
from defilade.rules.definition import SIDES, enemy_of
from defilade.rules.endings import Mission
from defilade.terrain.ground import distance
from field import base

GOALS = {
    "meeting": ("take", "take"), "attack": ("take", "hold"), "defence": ("hold", "take"), "ambush": ("take", "exit"),
    "patrol": ("patrol", "take"), "raid": ("raid", "take"),
}  # fmt: skip
drawn = cache(lambda ground: map_of(ground, base()))


@pytest.mark.parametrize("mission", get_args(Mission))
@pytest.mark.parametrize(("ground", "side"), [(Country("Small", 2), "red"), (Site("", "", "hamlet"), "blue")])
def test_it_starts_with_the_sides_apart_and_everything_within_reach(ground, side, mission):
    skirmish = Skirmish(ground, {"blue": "us", "red": "vc"}, "full", mission=mission, side=side)
    skirmish.points = skirmish.even_points(base())
    setup = skirmish.setup(base(), drawn(ground))
    view, enemy = Match.start(setup, 1).view(None), enemy_of(side)
    assert tuple(setup.scenario.force(each).goal for each in (side, enemy)) == GOALS[mission]
    own, theirs = ([(man.x, man.y) for man in view.soldiers if man.side == each] for each in (side, enemy))
    assert min(distance(a, b) for a in own for b in theirs) > 15
    assert (skirmish.points[enemy] > skirmish.points[side]) == (mission in ("defence", "ambush"))
    layout = setup.map.layout
    assert all(view.ground.reachable(own[0], place.centre, 8) for place in (*layout.objectives, *layout.exits))
    assert len(layout.objectives) == (3 if mission == "patrol" else 1)
    holder = {"meeting": None, "defence": side, "ambush": side}.get(mission, enemy)
    assert {objective.side for objective in layout.objectives} == {holder} and holder in (None, *SIDES)
