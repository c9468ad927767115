"""Clouds of smoke. Each is built of many billows, so it is kept as one picture, and built again now and then."""

import math
import random
from cmath import rect
from functools import partial
from typing import NamedTuple

import pygame

from defilade.paint import effects
from defilade.paint.pixels import SHADE
from defilade.rules.definition import Colour
from defilade.sim.views import Thing
from defilade.ui import marks
from defilade.ui.camera import Camera
from defilade.ui.field.gunfire import rough
from defilade.ui.field.light import dimmed, light_at
from defilade.ui.field.moment import Moment
from defilade.ui.pen import Pen
from defilade.ui.turns import aside

SMOKE: tuple[Colour, ...] = ((196, 198, 200), (222, 221, 216), (246, 244, 236))  # from its shaded foot to its crown
BILLOWS, WISPS = 36, 9
FINEST = 84  # pixels of radius that are built; a larger cloud is that one, stretched
FRESH = 0.1  # seconds
PATIENCE = 6  # frames


class _Built(NamedTuple):
    picture: pygame.Surface
    corner: complex  # from the cloud's centre, in metres
    ppm: float
    seconds: float


class Smoke:
    def __init__(self) -> None:
        self._built: dict[int, _Built] = {}

    def draw(self, pen: Pen, moment: Moment, clouds: list[Thing]) -> None:
        camera = moment.camera
        built = self._built = {cloud.id: self._built[cloud.id] for cloud in clouds if cloud.id in self._built}
        for cloud in clouds:
            old = built.get(cloud.id)
            if not old or (not camera.zooming and (abs(moment.seconds - old.seconds) > FRESH or old.ppm != camera.ppm)):
                pen.later((self, cloud.id), partial(self._renew, moment, cloud), PATIENCE if old else 0)
        shown = [(cloud, built[cloud.id]) for cloud in clouds if cloud.id in built]
        if all(old.ppm == camera.ppm for _, old in shown):
            _blit(pen.screen, camera, shown)
        else:
            aside(_blit, pen.screen, camera, shown)

    def _renew(self, moment: Moment, cloud: Thing) -> None:
        self._built[cloud.id] = _build(moment, cloud)


def _blit(screen: pygame.Surface, camera: Camera, clouds: list[tuple[Thing, _Built]]) -> None:
    for cloud, (picture, corner, ppm, _) in clouds:
        if ppm != camera.ppm:
            picture = pygame.transform.scale_by(picture, camera.ppm / ppm)
        screen.blit(picture, camera.pixel(cloud.x + corner.real, cloud.y + corner.imag))


def _build(moment: Moment, cloud: Thing) -> _Built:
    """Billows roll out to the rim, which is where the cloud stops hiding. Only thin wisps go further, downwind."""
    whole, rng = max(1, cloud.radius * moment.camera.ppm), random.Random(cloud.id)
    reach, light = min(whole, FINEST), light_at(moment.view, (cloud.x, cloud.y))
    colours, thickness = [dimmed(colour, light) for colour in SMOKE], min(1, cloud.share * 1.3)
    wind = complex(*moment.view.setup.scenario.wind)
    wind = wind / abs(wind) if wind else 0j
    puffs = [(0, SHADE, 0.35 + 0.35j, 2.5, 70.0)]  # variant, colour, offset, size and alpha
    puffs.append((1, colours[0], 0j, 2.0, 235))  # so that no hole opens in its heart
    for index in range(WISPS):
        age = (moment.seconds / 14 + index / WISPS) % 1
        offset = wind * (0.6 + 1.3 * age) + rect(rng.uniform(0, 0.45), rng.uniform(0, math.tau))
        puffs.append((index, colours[1], offset, 0.9 + 0.7 * age, 130 * min(1, age * 6) * (1 - age)))
    for index in range(BILLOWS):
        age, height = (moment.seconds / rng.uniform(9, 15) + rng.random()) % 1, index / BILLOWS
        offset = rect((1 - height) ** 0.5 * (0.62 + 0.3 * age), index * 2.4 + age * rng.uniform(-0.6, 0.6))
        size = rng.uniform(0.55, 1.0) * (0.8 + 0.35 * age) * (1.15 - 0.4 * height)
        alpha = (150 + 90 * height) * min(1, age * 6, (1 - age) * 3)
        colour = colours[min(2, int(height * 2.4 + rng.random() * 0.9))]
        puffs.append((index, colour, offset - height * (0.12 + 0.12j), size, alpha))
    tail = wind * 2
    left, top = (min(-1.45, along - 0.95) * reach for along in (tail.real, tail.imag))
    right, bottom = (max(1.5, along + 0.95) * reach for along in (tail.real, tail.imag))
    picture = pygame.Surface((right - left, bottom - top), pygame.SRCALPHA)
    for variant, colour, offset, size, alpha in puffs:
        place = offset.real * reach - left, offset.imag * reach - top
        marks.stamp(picture, effects.puff(variant % 6, colour, rough(size * reach)), place, alpha * thickness)
    used = picture.get_bounding_rect()
    picture, corner = picture.subsurface(used), complex(left + used.x, top + used.y) / reach * cloud.radius
    if whole > reach:
        picture = pygame.transform.smoothscale_by(picture, whole / reach)
    return _Built(picture, corner, moment.camera.ppm, moment.seconds)
