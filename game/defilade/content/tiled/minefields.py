"""Where the mines of a minefield lie. They follow from its shape alone, so every seed has the same ones."""

import math
from collections.abc import Iterator
from itertools import pairwise

from defilade.content.tiled.objects import MapObject
from defilade.rules import chance
from defilade.rules.definition import Point

_TRIES = 100  # for each mine, to find a place that is inside and not crowded


def area(field: MapObject) -> float:
    """In square pixels. It is 0 for what is not an area."""
    if field.shape == "polygon":
        return abs(math.fsum(ax * by - ay * bx for (ax, ay), (bx, by) in _edges(field))) / 2
    share = {"rectangle": 1.0, "capsule": 1.0, "ellipse": math.pi / 4}.get(field.shape, 0.0)
    return field.box[2] * field.box[3] * share


def mines(field: MapObject, count: int) -> list[Point]:
    """In pixels on the map."""
    apart = math.sqrt(area(field) / count) / 2
    laid: list[Point] = []
    for at in _places(field, _TRIES * count):
        if all(abs(at[0] - x) >= apart or abs(at[1] - y) >= apart for x, y in laid):
            laid.append(at)
            if len(laid) == count:
                break
    cosine, sine = math.cos(math.radians(field.rotation)), math.sin(math.radians(field.rotation))
    # Sines differ in their last digit between machines, and a battle must not.
    return [
        (round(field.at[0] + x * cosine - y * sine, 3), round(field.at[1] + x * sine + y * cosine, 3)) for x, y in laid
    ]


def _edges(field: MapObject) -> list[tuple[Point, Point]]:
    return list(pairwise((*field.points, *field.points[:1])))


def _places(field: MapObject, most: int) -> Iterator[Point]:
    """Evenly by chance over the shape, before it is turned."""
    key, (left, top, width, height) = round(field.at[0] * 7919 + field.at[1]) % 2**31, field.box
    if field.points:
        xs, ys = zip(*field.points, strict=True)
        left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    edges = _edges(field)
    for nth in range(most):
        across, down = (chance.roll(key, 0, nth, "mine", axis) for axis in (0, 1))
        x, y = left + across * width, top + down * height
        if field.shape == "ellipse" and (across - 0.5) * (across - 0.5) + (down - 0.5) * (down - 0.5) > 0.25:
            continue
        cuts = (ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y))
        if not edges or sum([cut < x for cut in cuts]) % 2:
            yield x, y
