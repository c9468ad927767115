"""What the men have been told to do: routes, waypoints, arcs and lines of fire."""

import math
from collections.abc import Iterator

from defilade.rules.definition import Colour, Point
from defilade.sim.interface import orders
from defilade.sim.interface.views import Soldier
from defilade.ui.draw import dashes, marks
from defilade.ui.draw.stencils import Canvas
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, TEXT
from defilade.ui.field.frame_state import FrameState, Man
from defilade.ui.field.labels import PLACE
from defilade.ui.field.men import CROWD

FEW = 6  # selected men whose routes are each drawn; beyond that, one man's stands for his team's


def draw_plans(screen: Canvas, frame: FrameState) -> Iterator[None]:
    """In full for the selected men, and in brief for the rest."""
    marked: set[object] = set()  # a team shares one order, which is marked once
    few = len(frame.selected) <= FEW
    selected, brief = set(frame.selected), frame.throng > CROWD
    others = [] if brief else [man for man in frame.shown if man.state.id not in selected]
    for man in [frame.men[id_] for id_ in selected if id_ in frame.men] + others:
        soldier = man.state
        if not isinstance(soldier, Soldier) or soldier.status != "fit":
            continue
        chosen = soldier.id in selected
        if chosen and len(selected) > CROWD:
            if soldier.unit in marked:
                continue
            marked.add(soldier.unit)
        if soldier.route:
            going = soldier.side, soldier.unit, chosen
            _draw_route(screen, frame, man, soldier, chosen, line=going not in marked or (chosen and few))
            marked.add(going)
            yield
        if chosen and soldier.target in frame.men and not isinstance(soldier.order, orders.Fire):
            line = [man.pixel, frame.men[soldier.target].pixel]
            dashes.line(screen, line, TEXT, frame.scale, 4 * frame.scale, 150)
        if soldier.order:
            _draw_order(screen, frame, man, soldier.order, chosen, marked)
        if man.friend and soldier.later:
            _draw_later(screen, frame, man, soldier, chosen, marked)
            yield


def draw_arc(screen: Canvas, frame: FrameState, start: Point, toward: Point, radius: float, colour: Colour) -> None:
    """Both points are pixels."""
    if frame.camera.shows(start, radius):
        turn = marks.turn_of(toward[0] - start[0], toward[1] - start[1])
        image, (left, top) = marks.fan(round(radius), frame.rules.reflexes.arc, turn, colour)
        screen.blit(image, (start[0] + left, start[1] + top))


def _draw_route(screen: Canvas, frame: FrameState, man: Man, soldier: Soldier, chosen: bool, *, line: bool) -> None:
    scale, colour = frame.scale, FRIEND if man.friend else FOE
    if isinstance(soldier.order, orders.Assault):
        colour = AMBER
    if line:
        path = [man.pixel, *(frame.camera.pixel(*point) for point in soldier.route)]
        width, dash, alpha = (2, 7, 255) if chosen else (1.5, 5, 170)
        dashes.line(screen, path, colour, width * scale, dash * scale, alpha)
    spot = frame.camera.pixel(*soldier.route[-1])
    marks.stamp(screen, marks.ring(round((5 if chosen else 3) * scale), colour, 1.4 * scale, 90), spot)


def _draw_order(
    screen: Canvas, frame: FrameState, man: Man, order: orders.Order, chosen: bool, marked: set[object]
) -> None:
    camera, scale = frame.camera, frame.scale
    if isinstance(order, orders.Watch | orders.Ambush):
        colour = AMBER if isinstance(order, orders.Ambush) else FRIEND
        reach = 170 if chosen and len(frame.selected) == 1 else 110 if chosen and order not in marked else 56
        draw_arc(screen, frame, man.pixel, camera.pixel(*order.toward), reach * scale, colour)
        if isinstance(order, orders.Ambush) and chosen and order not in marked:
            dashes.ring(screen, man.pixel, order.within * camera.ppm, AMBER, 1.2 * scale, 5 * scale, 170)
    elif place := getattr(order, "at", None):
        at = camera.pixel(*place)
        if chosen:
            dashes.line(screen, [man.pixel, at], AMBER, scale, 4 * scale, 130)
        if order not in marked:
            marks.stamp(screen, marks.cross(round(6 * scale), AMBER), at)
            if isinstance(order, orders.Suppress):
                spread = max(10 * scale, frame.rules.reflexes.spread * camera.ppm)
                dashes.ring(screen, at, spread, AMBER, 1.4 * scale, 4 * scale)
    elif (other := frame.men.get(_man_in(order))) and chosen:
        colour = FRIEND if other.friend else AMBER
        dashes.line(screen, [man.pixel, other.pixel], colour, scale, 4 * scale, 150)
        marks.stamp(screen, marks.brackets(round(frame.radius * 1.3) + 3, colour), other.pixel)
    marked.add(order)


def _man_in(order: orders.Order) -> int:
    """Whom it is about, or −1."""
    return next(
        (getattr(order, key) for key in ("target", "patient", "body", "leader", "ward") if hasattr(order, key)), -1
    )


def _draw_later(
    screen: Canvas, frame: FrameState, man: Man, soldier: Soldier, chosen: bool, marked: set[object]
) -> None:
    scale = frame.scale
    last = frame.camera.pixel(*soldier.route[-1]) if soldier.route else man.pixel
    going = "later", soldier.unit, chosen
    if going in marked and not (chosen and len(frame.selected) <= FEW):
        return
    marked.add(going)
    if soldier.onward:
        path = [last, *(frame.camera.pixel(*point) for point in soldier.onward)]
        dashes.line(screen, path, FRIEND, 1.6 * scale, 3 * scale, 220 if chosen else 110)
    for number, order in enumerate(soldier.later, 1 + bool(soldier.route)):
        place = getattr(order, "to", None) or getattr(order, "at", None) or getattr(order, "toward", None)
        other = frame.men.get(_man_in(order))
        at = frame.camera.pixel(*place) if place else other.pixel if other else last
        if order not in marked:
            marked.add(order)
            if math.dist(last, at) > 1 and not (soldier.onward and hasattr(order, "to")):
                dashes.line(screen, [last, at], FRIEND, 1.6 * scale, 3 * scale, 220 if chosen else 110)
            disc = marks.disc(round(9 * scale), AMBER if order.go_code else FRIEND, order.go_code or str(number))
            if frame.camera.shows(at):
                frame.labels.add(disc, at, 0, PLACE)
        last = at if hasattr(order, "to") else last
