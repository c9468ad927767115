"""The marks of helicopters: a called zone with its countdown, a gun run's line, and one that is only heard."""

import math

from defilade.rules.definition import Colour, Point
from defilade.sim.interface.views import Thing
from defilade.terrain.ground import along, heading
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.stencils import Canvas
from defilade.ui.draw.theme import AMBER, FOE, FRIEND
from defilade.ui.field.flights import flights
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import ASKED, PLACE

CLOSE = 25.0  # metres from its zone within which a machine is its own mark


def draw_calls(screen: Canvas, frame: FrameState) -> None:
    for thing in frame.view.things:
        if thing.kind == "landing-zone":
            _draw_zone(screen, frame, thing)
        elif thing.kind == "helicopter" and thing.state == "heard":
            _draw_heard(screen, frame, thing)


def draw_run(screen: Canvas, frame: FrameState, start: Point, end: Point, colour: Colour) -> None:
    """Its line, and the swath within which it fires."""
    pixel, scale, way, swath = frame.camera.pixel, frame.scale, heading(start, end), frame.rules.aircraft.swath
    for aside in (-swath, swath):
        edge = [pixel(*along(point, way, 0, aside)) for point in (start, end)]
        dashes.line(screen, edge, colour, 1.4 * scale, 5 * scale, 210)
    for point, facing in ((start, -1), (end, 1)):
        turns = [step * math.pi / 16 for step in range(17)]
        cap = [pixel(*along(point, way, facing * swath * math.sin(it), swath * math.cos(it))) for it in turns]
        dashes.line(screen, cap, colour, 1.4 * scale, 5 * scale, 210)
    dashes.line(screen, [pixel(*start), pixel(*end)], colour, 2.4 * scale, 8 * scale)
    marks.stamp(screen, marks.arrow(round(11 * scale), colour, marks.turn_of(*way)), pixel(*end))


def draw_pad(screen: Canvas, frame: FrameState, at: Point, radius: float, colour: Colour) -> None:
    pixel, scale = frame.camera.pixel(*at), frame.scale
    dashes.ring(screen, pixel, max(radius * frame.camera.ppm, 13 * scale), colour, 2 * scale, 7 * scale)
    marks.stamp(screen, marks.disc(round(9 * scale), colour, "H"), pixel)


def _draw_zone(screen: Canvas, frame: FrameState, zone: Thing) -> None:
    colour, at = FRIEND if zone.side == frame.friend else FOE, (zone.x, zone.y)
    if zone.mission == "gun-run":
        draw_run(screen, frame, at, (zone.x + zone.heading[0], zone.y + zone.heading[1]), colour)
    elif any(it.thing.id == -zone.id and abs(it.at - complex(*at)) < CLOSE for it in flights(frame)):
        return
    else:
        draw_pad(screen, frame, at, zone.radius, colour)
    when = f" · {math.ceil(zone.seconds)} s" if zone.state == "called" else ""
    tag = marks.tag(f"{words.air_mission(zone.mission).upper()}{when}", frame.scale, colour)
    frame.labels.add(tag, frame.camera.pixel(*at), 13 * frame.scale, ASKED)


def _draw_heard(screen: Canvas, frame: FrameState, thing: Thing) -> None:
    camera, scale = frame.camera, frame.scale
    colour, at = FRIEND if thing.side == frame.friend else AMBER, camera.pixel(thing.x, thing.y)
    if camera.shows(at, 40 * scale):
        for ring in range(3):
            share = (frame.seconds * 0.7 + ring / 3) % 1
            radius = round(5 + 13 * share) * 2 * scale
            dashes.ring(screen, at, radius, colour, 1.4 * scale, 4 * scale, 40 * round(6 * (1 - share)))
        frame.labels.add(marks.tag("Helicopter heard", scale, colour), at, 14 * scale, PLACE)
