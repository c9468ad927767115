"""The ground that the battle is about, and what the side has to do with it."""

from collections.abc import Iterator
from typing import NamedTuple

from defilade.content.battlemap import Area
from defilade.content.scenario import LEAVING
from defilade.rules.definition import Colour, Point, Side, enemy_of
from defilade.sim.interface.views import Holding, View
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.stencils import Canvas
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import PLACE
from defilade.ui.pacing.recent import recent


class Goal(NamedTuple):
    area: Area
    colour: Colour
    label: str
    pressing: bool  # the side has to go there


@recent
def goals(view: View, friend: Side) -> list[Goal]:
    found = [_objective(view, holding, friend, index) for index, holding in enumerate(view.objectives)]
    for zone in view.setup.map.layout.exits:
        if view.setup.scenario.force(zone.side).goal in LEAVING:
            ours = zone.side == friend
            whose = "our" if ours else "their"
            label = f"{zone.name or 'Exit'} · {whose if view.side else words.short_army(view.setup, zone.side)} way out"
            due = zone.side == view.side and not (_searching(view) or view.to_visit)
            found.append(Goal(zone, GOOD if ours else FOE, label, due))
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
    elif view.setup.scenario.force(enemy_of(view.side)).goal in LEAVING:
        return ""
    return f"{sum(holding.side == view.side for holding in held)} of {len(held)} held" if held else ""


def countdown(view: View) -> str:
    """The clock stands at 0 for as long as the other side is on its way to fight for the ground."""
    if not view.countdown:
        return ""
    holder, ticks = view.countdown
    if view.side is None:
        loser = words.side(view.setup, enemy_of(holder))
        running, stopped = f"{loser} concede in", f"{loser} still counter-attacking"
    elif holder == view.side:
        running, stopped = "They concede in", "Hold on: they are still coming"
    else:
        running, stopped = "Counter-attack, or concede in", "Keep attacking, or you concede"
    return f"{running} {words.clock(view.setup, ticks)}" if ticks else stopped


def draw_goals(screen: Canvas, frame: FrameState, *, zones: bool) -> None:
    camera, scale = frame.camera, frame.scale
    for (area, colour, _, _), (left, top), (right, bottom) in _on_screen(frame, zones):
        if area.round:
            radii = (right - left) / 2, (bottom - top) / 2
            dashes.ring(screen, camera.pixel(*area.centre), radii, colour, 1.6 * scale, 7 * scale, 200)
        else:
            outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            dashes.line(screen, outline, colour, 1.6 * scale, 7 * scale, 200)


def label_goals(frame: FrameState, *, zones: bool) -> None:
    for (_, colour, label, _), (left, top), (right, bottom) in _on_screen(frame, zones):
        for y in (top, bottom):
            if frame.camera.shows(edge := ((left + right) / 2, y)):
                frame.labels.add(marks.tag(label, frame.scale, colour), edge, 4 * frame.scale, PLACE, above=y == top)
                break


def _on_screen(frame: FrameState, zones: bool) -> Iterator[tuple[Goal, Point, Point]]:
    """With the pixels of two corners."""
    camera, view = frame.camera, frame.view
    ours = [zone for zone in view.setup.map.layout.zones if zone.side == view.side] if zones and not view.tick else []
    for goal in (*goals(view, frame.friend), *(Goal(zone, TEXT, "Deployment zone", False) for zone in ours)):
        area = goal.area
        left, top = camera.pixel(area.x, area.y)
        right, bottom = camera.pixel(area.x + area.width, area.y + area.height)
        if camera.area.colliderect(left, top, right - left + 1, bottom - top + 1):
            yield goal, (left, top), (right, bottom)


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
        left = f"{words.clock(view.setup, view.countdown[1])} to hold" if view.countdown[1] else "still contested"
        return Goal(area, colour, f"{name} · {left}", holder != friend)
    if view.side is None:
        return Goal(area, colour, f"{name} · {words.short_army(view.setup, holder) if holder else 'open'}", False)
    goal = view.setup.scenario.force(view.side).goal
    if view.resolve.spirit in ("withdrawing", "routed"):
        return Goal(area, DIM, name, False)
    if index == 0 and _searching(view):
        return Goal(area, AMBER, f"{name} · search it", True)
    if goal in ("patrol", "raid"):
        task, done = ("visit it", "visited") if goal == "patrol" else ("raid it", "raided")
        due = index in view.to_visit
        return Goal(area, AMBER if due else GOOD, f"{name} · {task if due else done}", due)
    if goal in ("exit", "rescue", "capture"):
        return Goal(area, DIM, name, False)
    if holder == friend:
        return Goal(area, FRIEND, f"{name} · {'keep it' if area.side == friend else 'ours'}", False)
    if area.side == friend:
        return Goal(area, AMBER, f"{name} · take it back", True)
    return Goal(area, AMBER, f"{name} · take it", True) if goal == "take" else Goal(area, DIM, name, False)
