"""What a mortar bomb, a rocket or a crash adds to an explosion: a shock wave, thrown earth, a rocket's trail."""

import math
import random
from cmath import rect

import pygame

from defilade.paint import effects
from defilade.rules.definition import Colour, Point
from defilade.rules.gear import Explosive
from defilade.ui.draw import marks
from defilade.ui.draw.stencils import Canvas
from defilade.ui.field.blasts import PALL, reach_of
from defilade.ui.field.flights import lifted
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import ambient, dimmed
from defilade.ui.field.streaks import DUST, TRACERS, rough, tracer

EARTH: Colour = (92, 72, 52)
EXHAUST: Colour = (226, 224, 216)
HEAVY = 4.0  # metres that a shell is lethal to, from which it digs a crater
SHOCK, THROWN, SHAKE, TRAIL = 0.3, 1.5, 0.5, 1.8  # seconds
FLIGHT = 0.22  # seconds for which a rocket is seen to fly
FELT = 70.0  # metres from the middle of the screen at which a shake is halved
LARGEST = 320  # pixels across a puff, which bounds its cost


def is_heavy(explosive: Explosive) -> bool:
    return explosive.use == "shell" and explosive.lethal >= HEAVY


def draw_earth(screen: Canvas, frame: FrameState, at: Point, radius: float, age: float, earth: Colour) -> None:
    """A skirt of dust along the ground, a column that rises and falls back, and clods."""
    (x, y), reach = frame.camera.pixel(*at), reach_of(frame, radius)
    if not 0 <= age < PALL or not frame.camera.shows((x, y), reach * 4):
        return
    rng, light, share = random.Random(hash(at)), ambient(frame.view).tolist(), age / PALL
    dust, earth = dimmed(DUST, light), dimmed(earth, light)
    drift = complex(*frame.view.setup.scenario.wind) * age * frame.camera.ppm * 0.6
    for index in range(9):
        way = rect(reach * rng.uniform(1.2, 1.7) * (1 - math.exp(-age * 4) + share * 0.4), index * 0.7) + drift
        puff = effects.puff(index % effects.PUFFS, dust, rough(min(LARGEST, reach * (1 + 1.2 * share**0.5))))
        marks.stamp(screen, puff, (x + way.real, y + way.imag), 190 * min(1, age * 7) * (1 - share) ** 1.6)
    if (flown := age / THROWN) >= 1:
        return
    for index in range(9):
        rise = rng.uniform(0.4, 2.3) * math.sin(min(1, flown * 1.1) ** 0.55 * 2.2)
        way = (rect(rng.uniform(0.1, 0.7) * flown**0.4, index * 2.4) - (0.2 + 0.9j) * rise) * reach
        puff = effects.puff(index % effects.PUFFS, earth, rough(min(LARGEST, reach * (0.55 + 0.8 * flown**0.6))))
        marks.stamp(screen, puff, (x + way.real, y + way.imag), 250 * min(1, age * 9) * (1 - flown**1.6))
    for index in range(26):
        along, arc = min(1, flown * rng.uniform(1.1, 1.8)), rng.uniform(0.4, 1.5)
        way = (rect(rng.uniform(1, 3) * along**0.7, rng.random() * math.tau) - 4j * arc * along * (1 - along)) * reach
        clod = effects.puff(index % effects.PUFFS, earth, rough(reach * rng.uniform(0.08, 0.2) + 2))
        marks.stamp(screen, clod, (x + way.real, y + way.imag), 255 * min(1, (1 - flown) * 4))


def draw_shock(screen: Canvas, frame: FrameState, at: Point, radius: float, age: float) -> None:
    pixel, reach, share = frame.camera.pixel(*at), reach_of(frame, radius), age / SHOCK
    if 0 <= share < 1 and frame.camera.shows(pixel, reach * 4):
        marks.stamp(
            screen, effects.shock(rough(min(900, reach * (2 + 5 * share**0.6)))), pixel, 170 * (1 - share) ** 1.5
        )
        if share < 0.4:
            glow = effects.glow((255, 226, 170), rough(min(900, reach * (6 - 8 * share))))
            screen.blit(glow, glow.get_rect(center=pixel), special_flags=pygame.BLEND_RGB_ADD)


def draw_rocket(screen: Canvas, frame: FrameState, start: complex, height: float, end: Point, age: float) -> None:
    if not 0 <= age < TRAIL:
        return
    pod, scale = complex(*lifted(frame, start, height)), frame.figure_scale
    path, flown = complex(*frame.camera.pixel(*end)) - pod, age / FLIGHT
    colour, count = dimmed(EXHAUST, ambient(frame.view).tolist()), min(60, int(abs(path) / (scale * 0.5)) + 1)
    for index in range(int(count * min(1, flown))):
        old = (age - FLIGHT * index / count) / TRAIL
        at = pod + path * index / count + rect(scale * old * 0.5, index * 2.4)
        if frame.camera.shows((at.real, at.imag), scale * 2):
            puff = effects.puff(index % effects.PUFFS, colour, rough(scale * (0.8 + 1.3 * old**0.6)))
            marks.stamp(screen, puff, (at.real, at.imag), 170 * (1 - age / TRAIL) ** 2)
    if flown < 1:
        at, glow = pod + path * flown, effects.glow((255, 170, 70), rough(scale * 3))
        degrees = round(math.degrees(math.atan2(path.imag, path.real)) / 2) * 2
        screen.blit(glow, glow.get_rect(center=(at.real, at.imag)), special_flags=pygame.BLEND_RGB_ADD)
        marks.stamp(screen, tracer(TRACERS["blue"], rough(scale * 4), degrees), (at.real, at.imag))


def jolt(frame: FrameState, at: Point, age: float) -> complex:
    """The pixels by which it shakes the field."""
    if not 0 <= age < SHAKE or not frame.camera.shows(frame.camera.pixel(*at), 200 * frame.scale):
        return 0j
    force = 6 * frame.scale * (1 - age / SHAKE) ** 2 / (1 + math.dist(at, frame.camera.centre) / FELT)
    return force * complex(math.sin(age * 71) * 0.6, math.cos(age * 53))
