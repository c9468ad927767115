"""Clouds of smoke. Each is built of many billows, so it is kept as one picture, and built again now and then."""

import math
import random
from cmath import rect
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import pygame

from defilade.paint import effects
from defilade.paint.draw_list import DrawList, spread
from defilade.paint.pixels import SHADE
from defilade.rules.definition import Colour
from defilade.sim.interface.views import Thing, View
from defilade.terrain.kinds import TILE
from defilade.ui.draw import marks
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import ambient, dimmed, light_at
from defilade.ui.field.streaks import rough
from defilade.ui.pacing.idle_tasks import Later, Steps

SMOKE: tuple[Colour, ...] = ((196, 198, 200), (222, 221, 216), (246, 244, 236))  # from its shaded foot to its crown
BILLOWS, WISPS = 36, 9
FINEST = 6.0  # about the most pixels a metre that are built; at a closer zoom, that is stretched
PIECE = 200  # pixels a side that are stretched at a time
FAINTEST = 3  # of 255: a rim that is clearer than this is cut off
NEAR = 20.0  # metres
DRIFT = 0.5  # share of the wind that a cloud moves at
FRESH = 0.12  # seconds
BILLOWING, MOVING = 16, 5  # frames that a cloud's picture can wait, and a bank's


class _Built(NamedTuple):
    picture: pygame.Surface
    corner: complex  # in metres, from the cloud's centre
    ppm: float
    seconds: float


class _Bank(NamedTuple):
    picture: pygame.Surface  # as it was built
    pieces: list[tuple[pygame.Surface, int, int]]  # of that, stretched to `ppm`, and their corners
    corner: complex  # in metres
    ppm: float
    seconds: float


class Smoke:
    """Clouds that overlap are drawn as one bank, which is far fewer pixels."""

    def __init__(self) -> None:
        self._clouds: dict[int, _Built] = {}
        self._banks: dict[tuple[int, ...], _Bank] = {}  # by their clouds
        self._stale: set[int] = set()  # clouds that have been built since their bank was
        self._steps = Steps()

    def prepare(self, view: View) -> None:
        """So that the first cloud finds its billows made."""
        effects.prepare_puffs([SHADE, *(dimmed(colour, ambient(view).tolist()) for colour in SMOKE)])

    def draw(self, draw_list: DrawList, later: Later, frame: FrameState, clouds: list[Thing]) -> None:
        camera, shown = frame.camera, {cloud.id: cloud for cloud in clouds}
        self._clouds = {id_: built for id_, built in self._clouds.items() if id_ in shown}
        self._banks = {ids: bank for ids, bank in self._banks.items() if not shown.keys().isdisjoint(ids)}
        fine = camera.stop / TILE / _stretch(camera.stop / TILE)
        for cloud in clouds:
            old = self._clouds.get(cloud.id)
            if not old or abs(frame.seconds - old.seconds) > FRESH or old.ppm != fine:
                later((self, cloud.id), partial(self._billow, frame, cloud, fine), BILLOWING if old else 0)
        groups, ppm = _overlapping([cloud for cloud in clouds if cloud.id in self._clouds]), camera.stop / TILE
        due = [group for group in groups if self._outdated(group, ppm)]
        if due or self._steps.begun:
            later(self, partial(self._steps.take, partial(self._heap, due, ppm, frame.seconds)), MOVING)
        drift = complex(*frame.view.setup.scenario.wind) * DRIFT
        for bank in self._banks.values():
            corner = bank.corner + drift * (frame.seconds - bank.seconds)
            x, y = map(round, camera.pixel(corner.real, corner.imag))
            if bank.ppm == camera.ppm:
                draw_list.fblits([(piece, (x + left, y + top)) for piece, left, top in bank.pieces])
            else:
                ratio = camera.ppm / bank.ppm * _stretch(bank.ppm)  # between zooms, it is stretched roughly
                draw_list.put(
                    bank.picture, (x, y, round(bank.picture.width * ratio), round(bank.picture.height * ratio))
                )

    def _billow(self, frame: FrameState, cloud: Thing, ppm: float) -> None:
        self._clouds[cloud.id] = _build(frame, cloud, ppm)
        self._stale.add(cloud.id)

    def _outdated(self, clouds: list[Thing], ppm: float) -> bool:
        bank = self._banks.get(ids := tuple(cloud.id for cloud in clouds))
        return not bank or bank.ppm != ppm or not self._stale.isdisjoint(ids)

    def _heap(self, groups: list[list[Thing]], ppm: float, seconds: float) -> Iterator[None]:
        times, built = _stretch(ppm), self._clouds
        fine = ppm / times
        for clouds in groups:
            ids, layers = tuple(cloud.id for cloud in clouds), []
            self._stale.difference_update(ids)
            for cloud in clouds:
                picture, corner, built_at, _ = built[cloud.id]
                picture = picture if built_at == fine else pygame.transform.scale_by(picture, fine / built_at)
                corner = (corner + complex(cloud.x, cloud.y)) * fine
                layers.append((picture, picture.get_rect(topleft=(round(corner.real), round(corner.imag)))))
            area = layers[0][1].unionall([place for _, place in layers])
            bank = pygame.Surface(area.size, pygame.SRCALPHA)
            for picture, place in layers:
                bank.blit(picture, (place.x - area.x, place.y - area.y))
                yield
            pieces = []
            for piece in _stretched(bank, times):
                pieces.append(piece)
                yield
            self._banks = {others: old for others, old in self._banks.items() if set(others).isdisjoint(ids)}
            self._banks[ids] = _Bank(bank, pieces, complex(*area.topleft) / fine, ppm, seconds)


def _overlapping(clouds: list[Thing]) -> list[list[Thing]]:
    """Each is grouped with the oldest that it is near, so that no bank grows very large."""
    groups: list[list[Thing]] = []
    for cloud in clouds:
        for group in groups:
            if abs(group[0].x - cloud.x) < NEAR > abs(group[0].y - cloud.y):
                group.append(cloud)
                break
        else:
            groups.append([cloud])
    return groups


def _stretch(ppm: float) -> int:
    return max(1, round(ppm / FINEST))


def _stretched(picture: pygame.Surface, times: int) -> Iterator[tuple[pygame.Surface, int, int]]:
    """Smooth scaling puts the first and last pixels on the edges, so pieces that share one join without a seam."""
    if times == 1:
        yield picture, 0, 0
        return
    side = PIECE // times
    for left, top in product(range(0, picture.width - 1, side), range(0, picture.height - 1, side)):
        part = picture.subsurface(picture.get_rect().clip(left, top, side + 1, side + 1))
        if part.get_bounding_rect(FAINTEST):
            size = (part.width - 1) * times, (part.height - 1) * times
            yield spread(part, size), left * times, top * times


def _build(frame: FrameState, cloud: Thing, ppm: float) -> _Built:
    """Billows roll out to the rim, which is where the cloud stops hiding. Only thin wisps go further, downwind."""
    reach, rng = max(1, cloud.radius * ppm), random.Random(cloud.id)
    light = light_at(frame.view, (cloud.x, cloud.y))
    colours, thickness = [dimmed(colour, light) for colour in SMOKE], min(1, cloud.share * 1.3)
    wind = complex(*frame.view.setup.scenario.wind)
    wind = wind / abs(wind) if wind else 0j
    puffs = [(0, SHADE, 0.35 + 0.35j, 2.5, 70.0)]  # variant, colour, offset, size and alpha
    puffs.append((1, colours[0], 0j, 2.0, 235))  # so that no hole opens in its heart
    for index in range(WISPS):
        age = (frame.seconds / 14 + index / WISPS) % 1
        offset = wind * (0.6 + 1.3 * age) + rect(rng.uniform(0, 0.45), rng.uniform(0, math.tau))
        puffs.append((index, colours[1], offset, 0.9 + 0.7 * age, 130 * min(1, age * 6) * (1 - age)))
    for index in range(BILLOWS):
        age, height = (frame.seconds / rng.uniform(9, 15) + rng.random()) % 1, index / BILLOWS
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
        marks.stamp(
            picture, effects.puff(variant % effects.PUFFS, colour, rough(size * reach)), place, alpha * thickness
        )
    used = picture.get_bounding_rect(FAINTEST)
    return _Built(picture.subsurface(used), complex(left + used.x, top + used.y) / ppm, ppm, frame.seconds)
