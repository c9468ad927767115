"""The ground that the battle is about, and what the side has to do with it."""

from typing import NamedTuple

import pygame

from defilade.content.battlemap import Area
from defilade.rules.definition import Colour, Side
from defilade.sim.views import Holding, View
from defilade.ui import dashes, marks, words
from defilade.ui.field.labels import PLACE
from defilade.ui.field.moment import Moment
from defilade.ui.theme import AMBER, DIM, FOE, FRIEND, GOOD, TEXT


class Goal(NamedTuple):
    area: Area
    colour: Colour
    label: str
    pressing: bool  # the side has to go there


def goals(view: View, friend: Side) -> list[Goal]:
    found = [_objective(view, holding, friend, index) for index, holding in enumerate(view.objectives)]
    for zone in view.setup.map.layout.exits:
        if view.setup.scenario.force(zone.side).goal in ("exit", "rescue"):
            ours = zone.side == friend
            whose = "our" if ours else "their"
            label = f"{zone.name or 'Exit'} · {whose if view.side else words.short_army(view.setup, zone.side)} way out"
            found.append(Goal(zone, GOOD if ours else FOE, label, zone.side == view.side and not _searching(view)))
    return found


def progress(view: View) -> str:
    """How the side's goal stands."""
    if view.side is None or view.progress:
        return view.progress
    goal, held = view.setup.scenario.force(view.side).goal, view.objectives
    if goal == "survive":
        return f"{words.clock(view.setup, view.time_limit - view.tick)} to last"
    if goal == "capture":
        return "Not taken yet"
    if goal == "hold":
        held = tuple(holding for holding in held if holding.objective.side == view.side)
    elif any(view.setup.scenario.force(words.other(view.side)).goal == each for each in ("exit", "rescue")):
        return ""
    return f"{sum(holding.side == view.side for holding in held)} of {len(held)} held" if held else ""


def draw_goals(screen: pygame.Surface, moment: Moment, *, zones: bool) -> None:
    camera, view, scale = moment.camera, moment.view, moment.scale
    shown = goals(view, moment.friend)
    if zones and view.side and not view.tick:
        label = "Deployment zone"
        shown += [Goal(zone, TEXT, label, False) for zone in view.setup.map.layout.zones if zone.side == view.side]
    for area, colour, label, _ in shown:
        left, top = camera.pixel(area.x, area.y)
        right, bottom = camera.pixel(area.x + area.width, area.y + area.height)
        if not camera.area.colliderect(left, top, right - left + 1, bottom - top + 1):
            continue
        if area.round:
            radii = (right - left) / 2, (bottom - top) / 2
            dashes.ring(screen, camera.pixel(*area.centre), radii, colour, 1.6 * scale, 7 * scale, 200)
        else:
            outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            dashes.line(screen, outline, colour, 1.6 * scale, 7 * scale, 200)
        for y in (top, bottom):
            if camera.shows(edge := ((left + right) / 2, y)):
                moment.labels.add(marks.tag(label, scale, colour), edge, 4 * scale, PLACE, above=y == top)
                break


def _searching(view: View) -> bool:
    """For a rescue, whether the side's stranded men are still missing from its roll."""
    if view.side is None:
        return False
    force = view.setup.scenario.force(view.side)
    return force.goal == "capture" or (force.goal == "rescue" and view.progress.startswith("Not found"))


def _objective(view: View, holding: Holding, friend: Side, index: int) -> Goal:
    (area, holder), name = holding, holding.objective.name or "Objective"
    colour = FRIEND if holder == friend else AMBER
    if view.countdown and view.countdown[0] == holder:
        return Goal(area, colour, f"{name} · {words.clock(view.setup, view.countdown[1])} to hold", holder != friend)
    if view.side is None:
        return Goal(area, colour, f"{name} · {words.short_army(view.setup, holder) if holder else 'open'}", False)
    goal = view.setup.scenario.force(view.side).goal
    if index == 0 and _searching(view):
        return Goal(area, AMBER, f"{name} · search it", True)
    if goal in ("exit", "rescue", "capture"):
        return Goal(area, DIM, name, False)
    if holder == friend:
        return Goal(area, FRIEND, f"{name} · {'keep it' if area.side == friend else 'ours'}", False)
    if area.side == friend:
        return Goal(area, AMBER, f"{name} · take it back", True)
    return Goal(area, AMBER, f"{name} · take it", True) if goal == "take" else Goal(area, DIM, name, False)
