"""The surfaces of areas: plain ground, mud, flooded fields, roads and water."""

import numpy as np

from defilade.jit import Floats
from defilade.paint.ground import SOIL, Ground
from defilade.paint.pixels import ease, gradient, mix
from defilade.paint.relief import contour_lines
from defilade.paint.survey import Fields, Road, Survey, accent
from defilade.terrain.look import TerrainLook

REACH = 2.5  # tiles over which a smoothed grid is felt
GAUGE = 0.4  # tiles from the middle of a road to a rut
SMALLEST_CROP = 7  # pixels a tile below which a crop is a wash of colour


def lay_surfaces(ground: Ground, survey: Survey) -> None:
    patch, looks = ground.patch, [terrain.look for terrain in survey.terrains]

    def near(grid: Floats) -> bool:
        return bool(patch.tiles(grid, REACH).any())

    _plain(ground, [(kind, looks[kind], grid) for kind, grid in survey.plain.items() if near(grid)])
    if np.ptp(patch.tiles(survey.shapes.elevation, REACH)) > 0:
        _terraces(ground, patch.field(survey.shapes.elevation))
    if near(survey.yards):  # feet wear the grass away round a building
        yards = patch.field(survey.yards)
        ground.lay((148, 118, 84), ease(yards * (1 + ground.ragged * 0.3), 0.05, 0.14) * 0.9)
    for kind, grid in survey.mud.items():
        if near(grid):
            _mud(ground, looks[kind], patch.field(grid))
    for kind, fields in survey.fields.items():
        if near(fields.flooded):
            _fields(ground, looks[kind], fields)
    for kind, road in survey.roads.items():
        if near(road.body):
            _road(ground, looks[kind], road)
    if near(survey.water):
        waters = [(looks[kind], grid) for kind, grid in survey.waters.items() if near(grid)]
        _water(ground, patch.field(survey.water), waters)


def _plain(ground: Ground, kinds: list[tuple[int, TerrainLook, Floats]]) -> None:
    """Each pixel takes mostly the kind that is strongest there, with noise to fray the borders."""
    worn = ease(ground.ragged + ground.mid * 0.5 + ground.broad * 0.4, 1, 2.4) * 0.6
    total = np.zeros_like(worn)
    for kind, look, grid in kinds:
        colour = gradient(look.colour, accent(look), worn)
        if len(kinds) == 1:
            ground.image = colour
            break
        fray = ground.patch.noise(0.45, 30 + kind) * 0.16 + ground.grit * (0.12 if kind % 2 else -0.12)
        weight = ease(ground.patch.field(grid) * (1 + fray.clip(-0.6, 0.6)), 0.02, 1.6) ** 2
        total += weight
        mix(ground.image, colour, weight / (total + 1e-20))
    ground.image *= gradient((1, 1, 1), (1.12, 1.08, 1.06), (ground.broad * 0.7 + ground.ragged * 0.45).clip(-1.6, 1.6))


def _terraces(ground: Ground, land: Floats) -> None:
    """Faint paths round a hill at every metre: the closer they lie, the steeper it is."""
    width = max(1, ground.patch.ppt / 6)
    lines = contour_lines(land, 1, width) * (0.85 + ground.ragged * 0.15).clip(0, 1)
    mix(ground.image, (204, 196, 136), lines * (0.12 + 0.3 / width))


def _mud(ground: Ground, look: TerrainLook, mud: Floats) -> None:
    mud *= 1 + ground.ragged * 0.3
    ground.lay(look.colour, ease(mud, 0.22, 0.5) * 0.9)
    ground.height += ease(mud, 0.3, 0.5) * (np.minimum(-ground.fine, 0.5) * 0.03 + ground.grit * 0.008)
    puddles = ease(mud, 0.5, 0.6) * ease(ground.fine + ground.grit * 0.15, 0.8, 1.3)
    mix(ground.image, accent(look), puddles * 0.7)
    np.maximum(ground.wet, puddles, out=ground.wet)


def _glint(ground: Ground) -> Floats:
    return ease(ground.patch.noise(0.09, 7, 4) + ground.mid * 0.55 + ground.broad * 0.4, 2.1, 3.3)


def _fields(ground: Ground, look: TerrainLook, fields: Fields) -> None:
    patch = ground.patch
    flooded = patch.field(fields.flooded) * (1 + ground.fine * 0.03)
    sky = ease(patch.noise(2.6, 8, 2) + ground.ragged * 0.13, -1.5, 1.9)
    water = gradient(look.colour, accent(look), sky)
    mix(water, (88, 84, 54), ease(flooded + ground.ragged * 0.04, 0.95, 0.6) * 0.6)
    mix(water, (250, 248, 226), _glint(ground) * 0.6)
    for crop, grid in fields.crops.items():
        if patch.tiles(grid, REACH).any():
            here = patch.field(grid)
            ground.crops[crop] = ground.crops.get(crop, 0) + here
            shade, leaf, _ = crop.colours
            mix(water, [channel * 1.15 for channel in shade], ease(here, 0.05, 0.35) * crop.cover)
            if patch.ppt < SMALLEST_CROP:
                mix(water, leaf, ease(here, 0.05, 0.35) * min(0.85, 1.1 * crop.radius / crop.gap), ground.mottle)
    ground.lay((104, 96, 62), ease(flooded, 0.36, 0.48) * 0.7)
    ground.flood(water, ease(flooded, 0.47, 0.53))
    np.maximum(ground.sown, ease(flooded, 0.5, 0.6), out=ground.sown)


def _road(ground: Ground, look: TerrainLook, road: Road) -> None:
    body = ground.patch.field(road.body) * (1 + ground.ragged * 0.12)
    middle = ground.patch.distance(road.middle, 1.6)
    amount = ease(body, 0.3, 0.5)
    if middle is None:
        ground.lay(look.colour, amount)
        return
    ground.lay(look.colour, np.maximum(amount, ease(middle + ground.ragged.clip(-3, 3) * 0.12, 1, 0.62)))
    rut = ground.patch.within(np.abs(middle - GAUGE + ground.mid * 0.04), 0.11, 0.08)
    rut *= (0.8 + 0.3 * ground.fine).clip(0, 1) * min(1, ground.patch.ppt / 8)
    worn = ground.patch.field(road.rutted)
    rut *= worn
    mix(ground.image, accent(look), rut * 0.6)
    mix(ground.image, (116, 128, 64), ease(middle - ground.ragged * 0.12, 0.12, -0.04) * worn * 0.55)
    ground.height -= rut * 0.035


def _water(ground: Ground, depth: Floats, waters: list[tuple[TerrainLook, Floats]]) -> None:
    """Banks, then water that deepens towards the middle."""
    patch, fine = ground.patch, ground.fine
    depth += (ground.mid * 0.035 + fine * 0.02 + ground.grit * 0.006) * ease(depth, 0, 0.2)
    ground.lay([channel * 0.85 for channel in SOIL], ease(depth * (1 + ground.ragged * 0.2), 0.14, 0.28))
    mix(ground.image, (78, 70, 50), ease(depth, 0.28, 0.42))
    deep, water, total = ease(depth, 0.4, 0.9), np.zeros_like(ground.image), np.zeros_like(depth)
    for look, grid in waters:
        weight = np.square(patch.field(grid))
        total += weight
        mix(water, gradient(look.colour, accent(look), deep), weight / (total + 1e-20))
    ripple = patch.noise(0.16, 9, 2.2) * 0.55 + fine * 0.4
    sheen = ease(ripple + ground.mid * 0.5, -0.6, 2.2) * 0.3 + ease(np.abs(ripple), 0.16, 0) * 0.06
    mix(water, (150, 178, 176), sheen)
    foam = ease(np.abs(depth - 0.44), 0.025, 0) * ease(fine, -0.5, 1.5)
    mix(water, (236, 242, 226), (_glint(ground) + foam) * 0.4)
    ground.flood(water, ease(depth, 0.4, 0.44))
    ground.height -= ease(depth, 0.1, 0.42) * 0.24
    ground.sown *= depth < 0.2
