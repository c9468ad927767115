"""Banks, ditches and pits: the shapes that are cut into the ground, or heaped on it."""

import numpy as np

from defilade.jit import Floats
from defilade.paint.ground import Ground
from defilade.paint.pixels import ease, mix, tint
from defilade.paint.survey import Survey, accent
from defilade.terrain.kinds import TILE, Terrain

SPOIL = 1.1  # tiles of trodden soil beside a ditch
BLAST = 2.2  # a pit's scorching, in radii


def dig_earthworks(ground: Ground, survey: Survey) -> None:
    patch = ground.patch
    for shape, make in (("line", _bank), ("ditch", _ditch)):
        for kind, links in survey.lines.items():
            terrain = survey.terrains[kind]
            if terrain.shape == shape and (shape == "ditch" or terrain.look.material == "earth"):
                distance = patch.distance(links, terrain.width / TILE / 2 + (SPOIL if shape == "ditch" else 0.6))
                if distance is not None:
                    make(ground, terrain, distance)
    pits = survey.shapes.pits
    widest = max((pit.radius for pit in pits), default=0) / TILE
    near = np.flatnonzero(patch.holds(survey.pits, widest * BLAST)).tolist()
    for step in (_scorch, _pit):  # so that one hole's blast never paints over the next hole
        for index in near:
            step(ground, survey.terrains[pits[index].kind], complex(survey.pits[index]), pits[index].radius / TILE)


def _bank(ground: Ground, terrain: Terrain, distance: Floats) -> None:
    patch, half = ground.patch, terrain.width / TILE / 2
    edge = distance + (ground.fine * 0.02 + ground.grit * 0.012).clip(-0.05, 0.05)
    body = patch.within(edge, half + 0.06, 0.04)
    mix(ground.image, (70, 72, 46), ease(edge, half + 0.24, half) * 0.45)
    ground.lay(terrain.look.colour, body)
    ground.lay(accent(terrain.look), ease(edge + ground.ragged * 0.07, half * 0.8, half * 0.3) * body * 0.85)
    ground.height += ease(edge, half + 0.14, half * 0.45) * min(0.5, terrain.height / TILE * 0.7)
    ground.sown *= edge > half + 0.2


def _ditch(ground: Ground, terrain: Terrain, distance: Floats) -> None:
    patch, half = ground.patch, terrain.width / TILE / 2
    spoil = ease(distance + ground.ragged * 0.22, half + 0.75, half + 0.3) * ease(distance, half + SPOIL, half + 0.7)
    inside = patch.within(distance, half)
    ground.lay(terrain.look.colour, np.maximum(spoil, inside))
    mix(ground.image, accent(terrain.look), inside, ground.mottle)
    if terrain.look.material == "timber":
        lining = patch.within(np.abs(distance - half - 0.02), 0.06)
        mix(ground.image, (74, 56, 38), lining, 1 + 0.2 * ground.grit + 0.12 * ground.fine)
    ground.height += spoil * (1 - inside) * (0.04 + ground.grit * 0.009 + ground.fine * 0.015)
    ground.height -= patch.within(distance, half - 0.03, 0.05) * min(0.6, terrain.depth / TILE * 0.6)


def _around(ground: Ground, centre: complex, radius: float) -> tuple[tuple[slice, slice], Floats, Floats]:
    """The pixels near a pit, each one's distance in radii, and the rays that the blast threw."""
    patch, reach = ground.patch, radius * BLAST * (1 + 1j)
    box = patch.box(centre - reach, centre + reach)
    dx = (patch.xs[box[1]] - centre.real).astype(np.float32)
    dy = (patch.ys[box[0], None] - centre.imag).astype(np.float32)
    angle = np.arctan2(dy, dx)
    rays = np.sin(angle * 7 + centre.real) * 0.13 + np.sin(angle * 17 + centre.imag) * 0.1 + ground.grit[box] * 0.15
    return box, np.sqrt(dx * dx + dy * dy) / radius + ground.ragged[box] * 0.024, rays


def _scorch(ground: Ground, terrain: Terrain, centre: complex, radius: float) -> None:
    box, out, rays = _around(ground, centre, radius)
    image, fade = ground.image[:, box[0], box[1]], ease(out, BLAST - 0.15, 1.7)
    mix(image, (44, 40, 32), ease(out + rays, 2, 1.1) * fade * 0.55)
    mix(image, tint(terrain.look.colour) * ground.mottle[box], ease(out + rays * 0.6, 1.5, 1.05) * fade)
    ground.height[box] += radius * ease(out, 1.5, 1) * ease(out, 0.8, 1) * (0.07 + ground.grit[box] * 0.005)
    ground.bare[box] = np.maximum(ground.bare[box], ease(out, 1.9, 1.4))
    ground.sown[box] *= out > 1.6
    ground.wet[box] *= ease(out, 1.2, 1.5)


def _pit(ground: Ground, terrain: Terrain, centre: complex, radius: float) -> None:
    box, out, rays = _around(ground, centre, radius)
    mix(ground.image[:, box[0], box[1]], accent(terrain.look), ease(out + rays * 0.25, 1.15, 0.1) * (out < 1.3))
    bowl = np.minimum(out * out - 1, 0) * min(0.6, terrain.depth / TILE * (0.5 + 0.4 * radius))
    ground.height[box] = np.where(
        out < 1, np.minimum(ground.height[box], ground.height[box] * out + bowl), ground.height[box]
    )
