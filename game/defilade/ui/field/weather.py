"""Rain and mist over the field. Dusk and night are in the ground's light."""

import random
from functools import lru_cache

import numpy as np
import pygame

from defilade.rules.definition import Colour
from defilade.ui.field.gunfire import dimmed
from defilade.ui.field.light import ambient
from defilade.ui.field.moment import Moment

SPAN = 512  # pixels after which the pattern repeats


def draw_weather(screen: pygame.Surface, moment: Moment) -> None:
    scenario, camera, seconds = moment.view.setup.scenario, moment.camera, moment.seconds
    if scenario.weather == "clear" or not moment.rules.on.conditions:
        return
    colour = dimmed((206, 216, 222), ambient(moment.view).tolist())
    if scenario.weather == "rain":
        pattern, drift = _rain(colour), (seconds * 190, seconds * 760)
    else:
        pattern, drift = _mist(colour), (seconds * scenario.wind[0] * 24, seconds * scenario.wind[1] * 24)
    left, top = (int(camera.origin[axis] + drift[axis]) % SPAN - SPAN for axis in (0, 1))
    screen.fblits(
        [(pattern, (x, y)) for x in range(left, camera.area.right, SPAN) for y in range(top, camera.area.bottom, SPAN)]
    )


@lru_cache(4)
def _rain(colour: Colour) -> pygame.Surface:
    layer, rng = pygame.Surface((SPAN * 2, SPAN * 2), pygame.SRCALPHA), random.Random(1)
    layer.fill((*colour, 16))
    for _ in range(150):
        x, y, length = rng.uniform(0, SPAN * 2 - 16), rng.uniform(0, SPAN * 2 - 64), rng.uniform(24, 60)
        pygame.draw.line(layer, (*colour, rng.randint(70, 170)), (x, y), (x + length / 4, y + length), 2)
    return pygame.transform.smoothscale(layer, (SPAN, SPAN))


@lru_cache(4)
def _mist(colour: Colour) -> pygame.Surface:
    """Noise filtered by frequency, which makes it wrap round."""
    waves = np.fft.fftfreq(SPAN, 1 / SPAN)
    spectrum = np.fft.fft2(np.random.default_rng(1).normal(size=(SPAN, SPAN)))
    noise = np.fft.ifft2(spectrum / (4 + (waves[:, None] * 1.6) ** 2 + waves**2)).real
    layer = pygame.Surface((SPAN, SPAN), pygame.SRCALPHA)
    layer.fill(colour)
    pygame.surfarray.pixels_alpha(layer)[:] = (104 + 13 * noise / noise.std()).clip(0, 255)
    return layer
