"""An explosion, at an age in seconds."""

import math
import random
from cmath import phase, rect

import pygame

from defilade.paint import effects
from defilade.rules.definition import Colour, Point
from defilade.terrain.kinds import TILE
from defilade.ui.draw import marks
from defilade.ui.draw.stencils import Canvas
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.streaks import TRACERS, rough, tracer

BLAST, SPURT, PALL = 0.6, 1.3, 6.0  # seconds


def reach_of(frame: FrameState, radius: float) -> float:
    """In pixels, at the zoom that the camera is making for, so that the way there takes no sprites of its own."""
    return max(radius * frame.camera.stop / TILE, 16 * frame.scale)


def draw_pall(screen: Canvas, frame: FrameState, at: Point, radius: float, age: float, soot: Colour) -> None:
    """Earth thrown out in spurts, and smoke that drifts off."""
    (x, y), reach = frame.camera.pixel(*at), reach_of(frame, radius)
    if not 0 <= age < PALL or not frame.camera.shows((x, y), reach * 3):
        return
    rng, share, (east, south) = random.Random(hash(at)), age / PALL, frame.view.setup.scenario.wind
    drift, spread = age * frame.camera.ppm, 1 - math.exp(-age * 7)
    for index in range(8):
        way = rect(reach * rng.uniform(0.3, 0.8) * (spread + share * 0.6), index * 2.4)
        size = reach * rng.uniform(0.9, 1.3) * (0.55 + share**0.4)
        place = x + way.real + east * drift, y + way.imag + south * drift
        marks.stamp(
            screen,
            effects.puff(index % effects.PUFFS, soot, rough(size)),
            place,
            245 * min(1, age * 8) * (1 - share) ** 1.6,
        )
    for index in range(11) if age < SPURT else ():
        way, fade = rect(reach * rng.uniform(1.0, 1.8) * spread, index * 0.57 + rng.random() * 0.4), 1 - age / SPURT
        for out, size in ((0.62, 0.5), (0.82, 0.34), (1, 0.2)):
            puff = effects.puff(index % effects.PUFFS, soot, rough(reach * size * (1.4 - 0.5 * fade)))
            marks.stamp(screen, puff, (x + way.real * out, y + way.imag * out), 230 * fade)
        if age < BLAST * 0.7:
            spark = tracer(TRACERS["blue"], rough(reach * 0.45), round(math.degrees(phase(way)) / 5) * 5)
            marks.stamp(screen, spark, (x + way.real * 1.25, y + way.imag * 1.25))


def draw_fireball(screen: Canvas, frame: FrameState, at: Point, radius: float, age: float) -> None:
    pixel, reach = frame.camera.pixel(*at), reach_of(frame, radius)
    if frame.camera.shows(pixel, reach * 3):
        if age < BLAST / 2:
            glow = effects.glow((200, 136, 60), rough(reach * (5 - 8 * age)))
            screen.blit(glow, glow.get_rect(center=pixel), special_flags=pygame.BLEND_RGB_ADD)
        marks.stamp(screen, effects.fireball(int(age / BLAST * effects.FIREBALL_FRAMES), rough(reach * 2.2)), pixel)
