"""What a scenario's events have changed of it. A battle is stored as it was written, with these beside it."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from defilade.content.catalogue import Setup
from defilade.content.events import Goal
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import Point, Side


class Amendments(NamedTuple):
    light: Light | None = None
    weather: Weather | None = None
    goals: tuple[tuple[Side, Goal, str], ...] = ()  # with the mission's words
    objectives: tuple[tuple[int, str, Point], ...] = ()  # by index: the name and the centre


UNCHANGED = Amendments()


def amended(setup: Setup, changes: Amendments) -> Setup:
    return setup if changes == UNCHANGED else _amended(setup, changes)


@lru_cache(4)  # a replay asks at every frame, and what is drawn from a setup is cached by its identity
def _amended(setup: Setup, changes: Amendments) -> Setup:
    scenario, objectives = setup.scenario, list(setup.map.layout.objectives)
    update: dict[str, object] = {
        "light": changes.light or scenario.light,
        "weather": changes.weather or scenario.weather,
    }
    for side, goal, mission in changes.goals:
        update[side] = scenario.force(side).model_copy(update={"goal": goal, "mission": mission})
    for index, name, (x, y) in changes.objectives:
        old = objectives[index]
        objectives[index] = old.model_copy(update={"name": name, "x": x - old.width / 2, "y": y - old.height / 2})
    layout = setup.map.layout.model_copy(update={"objectives": tuple(objectives)})
    return replace(setup, scenario=scenario.model_copy(update=update), map=replace(setup.map, layout=layout))
