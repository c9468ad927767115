"""Tags on the field, placed last so that they cover neither men nor each other."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

import pygame

from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Point

ASKED, ALARM, PLACE, NOTE = range(4)  # ranks; a tag that the player asked for is shown even where there is no room
MOST = 60


class _Label(NamedTuple):
    rank: int
    image: pygame.Surface
    at: Point
    gap: float
    above: bool


class Labels:
    def __init__(self) -> None:
        self._labels: list[_Label] = []

    def add(self, image: pygame.Surface, at: Point, gap: float, rank: int, *, above: bool = True) -> None:
        """It keeps `gap` pixels from the point."""
        self._labels.append(_Label(rank, image, at, gap, above))

    def adopt(self, others: "Labels", was: Point, origin: Point, ratio: float) -> None:
        """Those placed for a camera that has since moved its origin, and zoomed by `ratio`."""
        for rank, image, (x, y), gap, above in others._labels:
            at = origin[0] + (x - was[0]) * ratio, origin[1] + (y - was[1]) * ratio
            self._labels.append(_Label(rank, image, at, gap, above))

    def draw(self, draw_list: DrawList, panels: Iterable[pygame.Rect], men: Callable[[pygame.Rect], bool]) -> None:
        """`men` says whether any stands in a place."""
        taken, inside = list(panels), draw_list.get_clip().contains
        for label in sorted(self._labels, key=attrgetter("rank"))[:MOST]:
            free = (it for it in _places(label) if inside(it) and it.collidelist(taken) < 0 and not men(it))
            if place := next(free, next(_places(label)) if label.rank == ASKED else None):
                draw_list.put(label.image, place)
                taken.append(place)


def _places(label: _Label) -> Iterator[pygame.Rect]:
    """The best first."""
    _, image, (x, y), gap, above = label
    over, under = image.get_rect(midbottom=(x, y - gap)), image.get_rect(midtop=(x, y + gap))
    yield over if above else under
    yield image.get_rect(midright=(x - gap, y))
    yield image.get_rect(midleft=(x + gap, y))
    yield under if above else over
