"""Falling rain and drifting mist. The rest of the hour and the weather is in the ground's light."""

from functools import lru_cache

import numpy as np
import pygame

from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour
from defilade.ui.draw.stencils import Stencil, arc
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import mist_colour

SPAN = 768  # pixels after which the mist repeats
DROPS = 420  # in a window of the design's size
FALL = 0.55  # of a drop's life; for the rest it is a ripple
_SPOTS = np.random.default_rng(1).random((DROPS * 2, 4))


def draw_weather(screen: DrawList, frame: FrameState) -> None:
    scenario, camera = frame.view.setup.scenario, frame.camera
    if scenario.weather == "clear" or not frame.rules.on.conditions:
        return
    area = camera.area.clip(camera.origin, (camera.size[0] * camera.ppm, camera.size[1] * camera.ppm))
    screen.set_clip(area)
    if area:
        (_draw_rain if scenario.weather == "rain" else _draw_mist)(screen, frame, area)
    screen.set_clip(camera.area)


def _draw_rain(screen: DrawList, frame: FrameState, area: pygame.Rect) -> None:
    """Each drop falls on a place of its own, and on another the next time."""
    colour, scale = mist_colour(frame.view), frame.scale
    spots = _SPOTS[: round(DROPS * area.w * area.h / (1600 * 700 * scale**2))]
    turn, age = np.divmod(frame.seconds * 1.7 + spots[:, 2], 1)
    x = area.x + (spots[:, 0] * 4001 + turn * 617 + frame.camera.origin[0]) % area.w
    y = area.y + (spots[:, 1] * 4001 + turn * 389 + frame.camera.origin[1]) % area.h
    height = (FALL - age).clip(0) * 420 * scale
    phases = np.where(age < FALL, spots[:, 3] * 3, 3 + (age - FALL) / (1 - FALL) * 4).astype(int)
    images, corners = _drops(colour, scale), np.stack((x - height / 4, y - height), 1) - 20 * scale
    screen.fblits([(images[phase], corner) for phase, corner in zip(phases.tolist(), corners.tolist(), strict=True)])


@lru_cache(4)
def _drops(colour: Colour, scale: float) -> list[pygame.Surface]:
    """Three streaks, then a ripple as it spreads."""
    images = []
    for phase in range(7):
        stencil = Stencil(17 * scale, colour)
        if phase < 3:
            tip = (0.25 + 1j) * (9 + 4 * phase) * scale
            stencil.fill((-tip, tip + 0.55 * scale, tip - 0.55 * scale), colour, 120 + 40 * phase)
        else:
            radius = (phase - 1.6) * scale
            stencil.fill(arc(radius), colour, 250 - 35 * phase)
            stencil.fill(arc(radius - 0.8 * scale), colour, 0)
        images.append(stencil.done())
    return images


def _draw_mist(screen: DrawList, frame: FrameState, area: pygame.Rect) -> None:
    pattern, wind = _mist(mist_colour(frame.view)), frame.view.setup.scenario.wind
    left, top = (int(frame.camera.origin[axis] + frame.seconds * wind[axis] * 24) % SPAN - SPAN for axis in (0, 1))
    screen.fblits([(pattern, (x, y)) for x in range(left, area.right, SPAN) for y in range(top, area.bottom, SPAN)])


@lru_cache(4)
def _mist(colour: Colour) -> pygame.Surface:
    """Noise filtered by frequency, which makes it wrap round."""
    waves = np.fft.fftfreq(SPAN, 1 / SPAN)
    spectrum = np.fft.fft2(np.random.default_rng(1).normal(size=(SPAN, SPAN)))
    noise = np.fft.ifft2(spectrum / (9 + (waves[:, None] * 2.2) ** 2 + waves**2) ** 1.1).real
    layer = pygame.Surface((SPAN, SPAN), pygame.SRCALPHA)
    layer.fill(colour)
    pygame.surfarray.pixels_alpha(layer)[:] = 110 / (1 + np.exp(1.1 - 1.1 * noise / noise.std()))
    return layer
