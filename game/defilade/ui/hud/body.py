"""A diagram of a man, facing the viewer, with some of his parts coloured."""

from collections.abc import Mapping
from functools import lru_cache

import pygame

from defilade.rules.definition import Colour
from defilade.rules.gear import Part
from defilade.ui.draw.stencils import Stencil, arc
from defilade.ui.draw.theme import FOE

DULL: Colour = (78, 88, 82)
# From the base of his neck, in layout units. His left is on the viewer's right.
_LIMBS = {
    "upper-arm": (13 + 1j, 18 + 4j, 20 + 20j, 13.5 + 20j),
    "lower-arm": (14 + 22j, 20 + 22j, 23 + 45j, 18 + 45j),
    "thigh": (1 + 43j, 10 + 43j, 10 + 63j, 2.5 + 63j),
    "lower-leg": (2.7 + 65j, 10 + 65j, 10 + 82j, 13 + 86j, 4 + 86j),
}
_SHAPES: dict[str, tuple[complex, ...]] = {
    "head": tuple(point - 13j for point in arc(7.5)),
    "neck": (-3 - 4.5j, 3 - 4.5j, 3.5 - 1.2j, -3.5 - 1.2j),
    "chest": (-10, 10, 11.7 + 3j, 10 + 22j, -10 + 22j, -11.7 + 3j),
    "abdomen": (-10 + 24j, 10 + 24j, 10 + 41j, -10 + 41j),
    **{f"left-{limb}": shape for limb, shape in _LIMBS.items()},
    **{f"right-{limb}": tuple(-point.conjugate() for point in shape) for limb, shape in _LIMBS.items()},
}


def diagram(shares: Mapping[Part, float], scale: float) -> pygame.Surface:
    """About 108 layout units tall. Each part is coloured from the top down, by its share."""
    return _diagram(frozenset((part, round(share, 1)) for part, share in shares.items()), scale)


@lru_cache(128)
def _diagram(shares: frozenset[tuple[str, float]], scale: float) -> pygame.Surface:
    stencil = Stencil(55 * scale)
    for part, shape in _SHAPES.items():
        stencil.fill([(point - 33j) * scale for point in shape], DULL)
        if share := dict(shares).get(part):
            top, bottom = min(point.imag for point in shape), max(point.imag for point in shape)
            cut = top + (bottom - top) * share
            stencil.fill([complex(point.real, min(point.imag, cut) - 33) * scale for point in shape], FOE)
    return stencil.done()
