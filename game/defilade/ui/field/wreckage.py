"""The smoke that a damaged helicopter trails, and the fire of a wreck."""

import math
from cmath import rect
from typing import NamedTuple

import pygame

from defilade.paint import effects
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour, Point
from defilade.sim.interface.views import Thing, View
from defilade.ui.draw import marks
from defilade.ui.field.flights import Flight, lifted, machine_scale, seen
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import ambient, dimmed
from defilade.ui.field.streaks import rough

GREY: Colour = (186, 184, 178)
BLACK: Colour = (72, 68, 66)
SMOKING = 0.8  # the soundness below which it smokes
TRAIL, PLUME = 2.6, 6.0  # seconds that a puff lasts
EACH_TICK = 4  # puffs
FLAMES = (-1.4 + 0.2j, 0.4 - 0.7j, 0.9 + 0.8j, -0.4 + 0.1j, -0.8 - 1.0j, 0.1 + 0.3j)  # metres from the mast
LARGEST = 260  # pixels across a puff, which bounds its cost


class _Puff(NamedTuple):
    began: float
    at: complex
    height: float
    colour: Colour
    variant: int


class Wreckage:
    def __init__(self) -> None:
        self.crashes: list[Point] = []  # in the last tick
        self._puffs: list[_Puff] = []
        self._last: dict[int, Thing] = {}

    def notice(self, view: View, seconds: float) -> None:
        tick, last = view.setup.content.rules.time.tick, self._last
        self._last = {thing.id: thing for thing in seen(view)}
        self._puffs, self.crashes = [puff for puff in self._puffs if seconds < puff.began + TRAIL], []
        for now in self._last.values():
            was = last.get(now.id, now)
            if now.state == "wreck" != was.state:
                self.crashes.append((now.x, now.y))
            elif now.state == "falling" or (now.state != "wreck" and now.share < SMOKING):
                colour = BLACK if now.state == "falling" or now.share <= 0.5 else GREY
                for index in range(EACH_TICK):
                    share = index / EACH_TICK
                    at = complex(was.x, was.y) + complex(now.x - was.x, now.y - was.y) * share
                    height = was.height + (now.height - was.height) * share
                    variant = view.tick * EACH_TICK + index
                    self._puffs.append(_Puff(seconds + tick * share, at, height, colour, variant))

    def draw_trails(self, draw_list: DrawList, frame: FrameState) -> None:
        if not self._puffs:
            return
        wind, light = complex(*frame.view.setup.scenario.wind), ambient(frame.view).tolist()
        scale = machine_scale(frame, frame.camera.ppm)
        for began, at, height, colour, variant in self._puffs:
            age = frame.seconds - began
            pixel = lifted(frame, at + (wind + rect(0.7, variant * 2.4)) * age, height + age * 2)
            if 0 <= age < TRAIL and frame.camera.shows(pixel, LARGEST):
                size = rough(min(LARGEST, scale * (2.6 + 2.6 * age**0.6)))
                puff = effects.puff(variant % effects.PUFFS, dimmed(colour, light), size)
                marks.stamp(draw_list, puff, pixel, 215 * (1 - age / TRAIL) ** 1.2)

    def draw_fires(self, draw_list: DrawList, frame: FrameState, flights: list[Flight]) -> None:
        for flight in flights:
            if flight.thing.state == "wreck":
                _draw_plume(draw_list, frame, flight)
                _draw_flames(draw_list, frame, flight)


def _draw_flames(draw_list: DrawList, frame: FrameState, flight: Flight) -> None:
    (x, y), now, dark = flight.pixel, frame.seconds, ambient(frame.view)[0] < 0.7
    flicker = 1 + 0.09 * math.sin(now * 17) * math.sin(now * 5.3)
    size = rough(min(800, flight.scale * (26 if dark else 12) * flicker))
    glow = effects.glow((168, 84, 24) if dark else (96, 42, 8), size)
    draw_list.blit(glow, glow.get_rect(center=(x, y)), special_flags=pygame.BLEND_RGB_ADD)
    for index, place in enumerate(FLAMES):
        age = (now * (1.1 + index * 0.13) + index * 0.37) % 1
        at = (place - (0.3 + 1.5j) * age) * flight.scale
        flame = effects.fireball(1 + int(age * 6), rough(flight.scale * (3.2 + index % 3 * 0.6)))
        marks.stamp(draw_list, flame, (x + at.real, y + at.imag), 255 * min(1, age * 6, (1 - age) * 2.5))


def _draw_plume(draw_list: DrawList, frame: FrameState, flight: Flight) -> None:
    wind, colour = complex(*frame.view.setup.scenario.wind), dimmed(BLACK, ambient(frame.view).tolist())
    for index in range(14):
        age = (frame.seconds / PLUME + index / 14) % 1
        pixel = lifted(frame, flight.at + (wind * PLUME + rect(2.5, index * 2.4)) * age, 4 + age * 46)
        puff = effects.puff(index % effects.PUFFS, colour, rough(min(LARGEST, flight.scale * (4.5 + 9 * age))))
        marks.stamp(draw_list, puff, pixel, 235 * min(1, age * 8) * (1 - age))
