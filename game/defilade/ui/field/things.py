"""What is on the field besides men: traps, tracks, mortar marks, smoke, flares and missiles."""

import math
from cmath import rect
from functools import lru_cache

import pygame

from defilade.paint import effects
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Point
from defilade.sim.interface.views import Thing, View
from defilade.ui.draw import dashes, marks
from defilade.ui.draw.stencils import Canvas, Stencil
from defilade.ui.draw.theme import FOE, FRIEND, INK, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import ASKED, PLACE
from defilade.ui.field.smoke import Smoke
from defilade.ui.field.streaks import rough
from defilade.ui.pacing.idle_tasks import Later
from defilade.ui.pacing.recent import recent

_ONE_LABEL = 40.0  # metres of ground in which the mines of a field share a label


def draw_ground_things(screen: Canvas, frame: FrameState, mouse: Point) -> None:
    camera, scale, named = frame.camera, frame.scale, set[tuple[object, ...]]()
    for thing in frame.view.things:
        at, reach = camera.pixel(thing.x, thing.y), thing.radius * camera.ppm
        if thing.kind not in ("track", "trap", "mortars", "cornered") or not camera.shows(at, reach + 40):
            continue
        colour, label = FRIEND if thing.side == frame.friend else FOE, ""
        if thing.kind == "track":
            marks.stamp(screen, _prints(max(6, frame.radius * 2 // 3), marks.turn_of(*thing.heading)), at)
            label = "Enemy tracks" if math.dist(at, mouse) < 14 * scale else ""
        elif thing.kind == "cornered":
            dashes.ring(
                screen, at, max(reach, frame.radius * 2), FOE, (2 + int(frame.seconds * 3) % 2) * scale, 6 * scale
            )
            frame.labels.add(marks.tag("CORNERED", scale, FOE, True), at, max(reach, frame.radius * 2), ASKED)
        else:
            dashes.ring(screen, at, max(reach, 9 * scale), colour, 1.4 * scale, 4 * scale)
            marks.stamp(screen, marks.cross(round(6 * scale), colour, thing.kind == "mortars"), at)
            if thing.heading != (0, 0):
                tip = at[0] + thing.heading[0] * 15 * scale, at[1] + thing.heading[1] * 15 * scale
                marks.stamp(screen, marks.arrow(round(6 * scale), colour, marks.turn_of(*thing.heading)), tip)
            label = "MORTARS" if thing.kind == "mortars" else frame.content.explosives[thing.explosive].name
            square = label, thing.side, thing.x // _ONE_LABEL, thing.y // _ONE_LABEL
            label = "" if square in named else label
            named.add(square)
        if label:
            frame.labels.add(marks.tag(label, scale, colour), at, 12 * scale, PLACE)


def draw_air_things(draw_list: DrawList, later: Later, frame: FrameState, smoke: Smoke) -> None:
    camera, blend, shown = frame.camera, frame.blend, []
    for was, thing in _aloft(frame.before, frame.view):
        if camera.shows(camera.pixel(thing.x, thing.y), thing.radius * camera.ppm * 2.5 + 120):
            between = [a + (b - a) * blend for a, b in zip(was[3:7], thing[3:7], strict=True)]
            shown.append(Thing._make((*thing[:3], *between, *thing[7:])))
    smoke.draw(draw_list, later, frame, [thing for thing in shown if thing.kind == "smoke"])
    for thing in shown:
        if thing.kind != "smoke":
            draw = _draw_flare if thing.kind == "flare" else _draw_missile
            draw(draw_list, frame, thing, frame.camera.pixel(thing.x, thing.y))


@recent
def _aloft(before: View, view: View) -> list[tuple[Thing, Thing]]:
    """Each as it was and as it is."""
    earlier = {thing.id: thing for thing in before.things if thing.kind != "track"}
    rockets = {machine.rocket for machine in view.setup.content.aircraft.values()}  # the gunfire draws those
    aloft = [
        it
        for it in view.things
        if it.kind in ("smoke", "flare") or (it.kind == "missile" and it.explosive not in rockets)
    ]
    return [(earlier.get(it.id, it), it) for it in aloft]


def _draw_flare(screen: Canvas, frame: FrameState, flare: Thing, at: Point) -> None:
    flicker = 1 + 0.12 * math.sin(frame.seconds * 23 + flare.id) * math.sin(frame.seconds * 7)
    for colour, size in (((150, 128, 84), 7), ((255, 246, 220), 1.6)):
        glow = effects.glow(colour, rough((frame.figure_scale + 8) * size * flicker * min(1, 0.3 + flare.share * 4)))
        screen.blit(glow, glow.get_rect(center=at), special_flags=pygame.BLEND_RGB_ADD)


def _draw_missile(screen: Canvas, frame: FrameState, missile: Thing, at: Point) -> None:
    size, share = max(3, round(frame.figure_scale * 0.16)), min(1, max(0, missile.share))
    lift = 4 * share * (1 - share) * frame.figure_scale * 1.6
    marks.stamp(screen, marks.disc(size, INK), at, 110)
    marks.stamp(screen, marks.disc(size, (206, 214, 170)), (at[0] - lift * 0.5, at[1] - lift))
    explosive = frame.content.explosives.get(missile.explosive)
    if share >= 1 and explosive and explosive.lethal:
        dashes.ring(screen, at, explosive.lethal * frame.camera.ppm, FOE, 2 * frame.scale, 5 * frame.scale)
        tag = marks.tag(explosive.name.upper(), frame.scale, FOE, True)
        frame.labels.add(tag, at, 9 * frame.scale, ASKED)


@lru_cache(256)
def _prints(size: int, turn: int) -> pygame.Surface:
    stencil, way = Stencil(size * 1.4), rect(size, turn * math.tau / marks.TURNS)
    for heel in (-0.9 - 0.25j, -0.3 + 0.25j):
        stencil.stroke((heel * way, (heel + 0.35) * way), TEXT, size * 0.22, 220)
    stencil.stroke(((0.6 - 0.35j) * way, way, (0.6 + 0.35j) * way), FOE, size * 0.16)
    return stencil.done()
