"""Tags on the field, placed so that they cover neither men nor each other."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import pygame

from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Point
from defilade.ui.draw import dashes
from defilade.ui.draw.theme import TEXT
from defilade.ui.field.camera import Camera

DYING, TEAM, ASKED, ALARM, PLACE, CALL, NOTE = range(7)  # ranks: the first get the best places
RINGS = (12, 5, 6, 2, 2, 2, 1)  # by rank, how many steps from its point a tag may go to find room
STEP = 16  # layout units
MOST = 80  # besides the dying
_WAYS = (-1j, 1j, -1 + 0j, 1 + 0j, -1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)


class Label(NamedTuple):
    rank: int
    forms: tuple[pygame.Surface, ...]  # the fullest first; a later one is for where that has no room
    at: complex  # metres, as the tick begins
    gap: float  # pixels that it keeps from there. With none, it goes on the point itself if it can
    above: bool = True
    step: complex = 0j  # metres that its point moves during the tick
    key: Hashable = None  # the same from tick to tick, so that it keeps its side
    men: tuple[int, ...] = ()  # whom a click on it selects


class Placed(NamedTuple):
    label: Label
    image: pygame.Surface
    offset: complex  # pixels from its point to its middle
    slot: int  # which of its places it took

    def area(self, camera: Camera, blend: float) -> pygame.Rect:
        middle = _pixel(self.label, camera, blend) + self.offset
        return self.image.get_rect(center=(round(middle.real), round(middle.imag)))


class Labels:
    """Those that the layers ask for."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.wanted: list[Label] = []
        self.marks: list[tuple[complex, int]] = []  # to keep clear of, besides men: metres, and pixels of radius

    def adopt(self, others: "Labels") -> None:
        self.wanted += others.wanted
        self.marks += others.marks

    def marked(self) -> list[pygame.Rect]:
        pixel = self._camera.pixel
        return [pygame.Rect(pixel(at.real, at.imag), (0, 0)).inflate(2 * out, 2 * out) for at, out in self.marks]

    def add(self, image: pygame.Surface, at: Point, gap: float, rank: int, *, above: bool = True) -> None:
        """It keeps `gap` pixels from the pixel `at`."""
        x, y = self._camera.place(at)
        self.wanted.append(Label(rank, (image,), complex(round(x, 2), round(y, 2)), gap, above))


def place(
    labels: Iterable[Label], camera: Camera, panels: Sequence[pygame.Rect], men: Sequence[pygame.Rect],
    before: Iterable[Placed] = (),
) -> list[Placed]:  # fmt: skip
    """Each has its room to itself for the whole tick. One that finds none is left out, unless a man is dying."""
    slots = {it.label.key: it.slot for it in before if it.label.key is not None}
    ranked, taken, placed = sorted(labels, key=attrgetter("rank")), list(panels), []
    for label in ranked[: MOST + sum(label.rank == DYING for label in ranked)]:
        found = _find(label, camera, taken, men, slots.get(label.key, 0))
        if not found and label.rank == DYING:
            small = label._replace(forms=label.forms[-1:], gap=0)
            found = _find(small, camera, taken, (), 0) or (Placed(small, small.forms[0], 0j, 0), pygame.Rect())
        if found:
            placed.append(found[0])
            taken.append(found[1])
    return placed


def draw(draw_list: DrawList, placed: Sequence[Placed], camera: Camera, blend: float) -> list[pygame.Rect]:
    """Returns where each is. A line leads to one that had to go far."""
    areas = [it.area(camera, blend) for it in placed]
    for it, area in zip(placed, areas, strict=True):
        if it.slot >= len(_WAYS) or (it.offset and not it.label.gap):
            at = _pixel(it.label, camera, blend)
            at += it.offset / abs(it.offset) * it.label.gap * 0.8
            dashes.line(draw_list, [(at.real, at.imag), area.center], TEXT, camera.scale, 2 * camera.scale, 200)
    for it, area in zip(placed, areas, strict=True):
        draw_list.put(it.image, area)
    return areas


def _find(
    label: Label, camera: Camera, taken: Sequence[pygame.Rect], men: Sequence[pygame.Rect], last: int
) -> tuple[Placed, pygame.Rect] | None:
    start, step, inside = _pixel(label, camera, 0), label.step * camera.ppm, camera.area.contains
    middle = start + step / 2
    for image in label.forms:
        swept = pygame.Rect(0, 0, image.width + abs(step.real) + 4, image.height + abs(step.imag) + 4)
        half = swept.w / 2 + label.gap, swept.h / 2 + label.gap
        for slot, offset in _offsets(label, half, STEP * camera.scale, last):
            swept.center = round(middle.real + offset.real), round(middle.imag + offset.imag)
            if inside(swept) and swept.collidelist(taken) < 0 and swept.collidelist(men) < 0:
                return Placed(label, image, offset, slot), swept
    return None


def _offsets(label: Label, half: Point, step: float, last: int) -> Iterator[tuple[int, complex]]:
    """The best first. A near place that it had stays the best, or it would jump about as men move."""
    if not label.gap:
        yield 0, 0j
    for slot in (last, *range(RINGS[label.rank] * len(_WAYS)))[not 0 < last < 2 * len(_WAYS) :]:
        ring, turn = divmod(slot, len(_WAYS))
        way = _WAYS[turn] if label.above else _WAYS[turn].conjugate()
        yield slot, complex(way.real * (half[0] + ring * step), way.imag * (half[1] + ring * step))


def _pixel(label: Label, camera: Camera, blend: float) -> complex:
    return (label.at + label.step * blend) * camera.ppm + complex(*camera.origin)
