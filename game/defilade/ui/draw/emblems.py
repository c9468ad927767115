"""Small pictures that stand for a man's kit or his state, and the tags that bear them."""

from functools import lru_cache

import pygame

from defilade.rules.definition import Colour
from defilade.ui.draw.marks import stamp
from defilade.ui.draw.pen import plate
from defilade.ui.draw.stencils import Stencil, arc
from defilade.ui.draw.theme import AMBER, FOE, GOOD, INK, TEXT, lettering

Shape = tuple[complex, ...]
Line = tuple[tuple[str, Colour], ...]


def _box(left: float, top: float, right: float, bottom: float) -> Shape:
    return complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)


_CROSS = _box(-0.28, -0.85, 0.28, 0.85), _box(-0.85, -0.28, 0.85, 0.28)
_ROUND = -0.22 + 0.9j, -0.22 - 0.35j, -0.95j, 0.22 - 0.35j, 0.22 + 0.9j
_CHEVRON = -0.1 - 0.8j, 0.5 + 0j, -0.1 + 0.8j, -0.45 + 0.8j, 0.1 + 0j, -0.45 - 0.8j
_TUBE = -0.8 + 0.55j, 0.2 - 1j, 0.7 - 0.7j, -0.3 + 0.85j
_FLASH = tuple(point * (0.42 if index % 2 else 1.1) for index, point in enumerate(arc(1, count=16)))

# Shapes in the unit square, their colour, and that of the disc behind them, if there is one.
EMBLEMS: dict[str, tuple[tuple[Shape, ...], Colour, Colour | None]] = {
    "machine gun": (tuple(tuple(point + x for point in _ROUND) for x in (-0.7, 0, 0.7)), AMBER, None),
    "launcher": (((-1j, 0.45 - 0.65j, 0.6 + 0.2j, -0.6 + 0.2j, -0.45 - 0.65j), _box(-0.6, 0.45, 0.6, 0.95)), FOE, None),
    "mortar": ((_TUBE, _box(-1, 0.65, 0.1, 0.95), (0.1 - 0.1j, 0.35 - 0.2j, 0.95 + 0.95j, 0.65 + 0.95j)), FOE, None),
    "radio": ((_box(-0.6, -0.1, 0.6, 1), _box(-0.6, -1.1, -0.35, 0), _box(0.2, -0.4, 0.5, 0)), (150, 220, 255), None),
    "aid bag": (_CROSS, GOOD, None),
    "dying": (_CROSS, (255, 255, 255), (222, 36, 44)),
    "firing": ((_FLASH,), AMBER, INK),
    "hurt": (((-1j, 0.6 + 0.2j, 0.45 + 0.7j, 0.9j, -0.45 + 0.7j, -0.6 + 0.2j),), FOE, INK),
    "pinned": (((-0.75 - 0.7j, 0.75 - 0.7j, 0.3j), _box(-0.75, 0.4, 0.75, 0.75)), AMBER, INK),
    "fleeing": (tuple(tuple(point + x for point in _CHEVRON) for x in (-0.35, 0.45)), TEXT, INK),
}


@lru_cache(64)
def emblem(name: str, radius: int) -> pygame.Surface:
    stencil, (shapes, colour, ground) = Stencil(radius + 1), EMBLEMS[name]
    if ground:
        stencil.fill(arc(radius + 1), colour if ground != INK else INK)
        stencil.fill(arc(radius), ground)
    for shape in shapes:
        stencil.fill([point * radius * (0.8 if ground else 1) for point in shape], colour)
    image = stencil.done()
    return image.subsurface(image.get_rect().inflate(-6, -6)).copy()


@lru_cache(64)
def with_words(picture: pygame.Surface, words: str, scale: float, colour: Colour = TEXT) -> pygame.Surface:
    letters, height = lettering(words, round(11 * scale), colour, True), round(20 * scale)
    image = plate((height + letters.width + round(7 * scale), height), INK, 230, None, scale).copy()
    stamp(image, picture, (height / 2, height / 2))
    stamp(image, letters, (height + scale + letters.width / 2, height / 2))
    return image


@lru_cache(256)
def team_tag(lines: tuple[Line, ...], scale: float, edge: Colour | None) -> pygame.Surface:
    rows = [[lettering(words, round((10 if row else 11) * scale), colour, not row) for words, colour in line]
            for row, line in enumerate(lines)]  # fmt: skip
    gap, pitch = round(5 * scale), 12 * scale
    width = max(sum(part.width + gap for part in row) for row in rows) + gap
    image = plate((width, round(pitch * len(rows) + 6 * scale)), INK, 215, edge, scale).copy()
    for index, row in enumerate(rows):
        x = gap
        for part in row:
            stamp(image, part, (x + part.width // 2, 3 * scale + pitch * (index + 0.5)))
            x += part.width + gap
    return image
