"""Tags on the field, placed last so that they cover neither men nor each other."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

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

    def draw(self, screen: pygame.Surface, men: Iterable[pygame.Rect]) -> None:
        taken = list(men)
        for rank, image, (x, y), gap, above in sorted(self._labels, key=lambda label: label.rank)[:MOST]:
            over, under = image.get_rect(midbottom=(x, y - gap)), image.get_rect(midtop=(x, y + gap))
            sides = image.get_rect(midright=(x - gap, y)), image.get_rect(midleft=(x + gap, y))
            places = [over, *sides, under] if above else [under, *sides, over]
            free = [place for place in places if place.collidelist(taken) < 0 and screen.get_clip().contains(place)]
            if free or rank == ASKED:
                taken.append(screen.blit(image, (free or places)[0]))
