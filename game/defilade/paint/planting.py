"""Where plants stand. Each is rooted in a tile of its own terrain, so what looks like concealment is concealment."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.ground import MARGIN, Ground
from defilade.paint.patch import Patch, dice, lookup
from defilade.paint.pixels import SHADOW_LENGTH, SUN, Points, Rgb, silhouette
from defilade.paint.plants import REACH, species
from defilade.paint.sculpt import Part, sculpt
from defilade.paint.surfaces import SMALLEST_CROP
from defilade.paint.survey import Survey
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.look import Plant

BARK = (84, 76, 60)
POST_RADIUS = 0.25  # metres
PROBES = np.exp(1j * np.arange(8) * np.pi / 4)


@dataclass(frozen=True, slots=True)
class Layer:
    kind: int
    plant: Plant
    seed: int

    @property
    def slight(self) -> bool:
        """It is only texture: too low and small to pass for cover."""
        return self.plant.height == 0 and self.plant.radius / TILE * REACH <= MARGIN and not self.plant.canopy


def layers(terrains: tuple[Terrain, ...]) -> list[Layer]:
    """From the lowest up."""
    found = [
        Layer(kind, plant, 9 + index * 5 + len(terrain.name))
        for kind, terrain in enumerate(terrains)
        for index, plant in enumerate(_plants(terrain))
    ]
    return sorted(found, key=lambda layer: layer.plant.height)


def _plants(terrain: Terrain) -> tuple[Plant, ...]:
    """A terrain that hides a man or stops a bullet shows it, even when its mod gives it no look."""
    if terrain.shape not in ("area", "post"):
        return ()
    if terrain.look.plants is not None:
        return terrain.look.plants
    if terrain.shape == "post" or terrain.look.crops or not terrain.height:
        return ()
    red, green, blue = terrain.look.colour
    dark, light = (red // 3, green // 3, blue // 3), (min(255, red + 70), min(255, green + 70), min(255, blue + 50))
    colours, height = ((dark, terrain.look.colour, light),), min(terrain.height, 8)
    if terrain.solid:
        return (Plant(form="boulder", colours=colours, radius=1.2, height=height, scatter=0.2),)
    if not terrain.density:
        return ()
    if height < 0.6:
        return (Plant(form="tuft", colours=colours, radius=0.7, spacing=0.7),)
    bushes = Plant(colours=colours, radius=1.25, height=min(height, 1.3), scatter=0.7)
    return (bushes,) if height < 3 else (bushes, Plant(colours=colours, radius=1.8, height=height, canopy=True))


def sow_crops(picture: pygame.Surface, ground: Ground) -> None:
    patch = ground.patch
    for crop, grows in ground.crops.items() if patch.ppt >= SMALLEST_CROP else ():
        gap, seed = crop.gap / TILE, round(crop.gap * 25)
        points, _, picks = patch.scatter(complex(gap, 0.2) if seed % 2 else complex(0.2, gap), seed, 0.2, 0.14)
        points = points + 0.07 * (np.sin(points.imag * 0.9) + 1j * np.sin(points.real * 0.8))
        strongest = np.max([patch.at(other, points) for other in ground.crops.values()], axis=0)
        keep = (patch.at(grows, points) == strongest) & (strongest > 0.02) & (patch.at(ground.sown, points) > 0.9)
        sprites, _ = species("tuft", (crop.colours,), crop.radius / TILE, patch.ppt)
        patch.stamp(picture, sprites, points[keep], picks[keep])


def plant_layer(picture: pygame.Surface, ground: Ground, survey: Survey, layer: Layer) -> None:
    """The plants, after the shadow that they throw on everything already painted."""
    patch, plant = ground.patch, layer.plant
    points, picks = _roots(ground, survey, layer)
    if len(points):
        sprites, shadows = species(plant.form, plant.colours, plant.radius / TILE, patch.ppt)
        if plant.height:
            _shade(picture, patch, shadows, points - SUN * _throw(plant), picks)
        patch.stamp(picture, sprites, points, picks)


def plant_trunks(picture: pygame.Surface, ground: Ground, survey: Survey, layer: Layer) -> None:
    """What is left of a layer of canopy when it is cut away."""
    if layer.plant.form != "bamboo" and layer.kind not in survey.posts:
        points, _ = _roots(ground, survey, layer)
        _trunks(picture, ground.patch, points, BARK, 0.06 + layer.plant.radius * 0.06, 1.2)


def raise_posts(picture: pygame.Surface, patch: Patch, survey: Survey) -> None:
    for kind, points in survey.posts.items():
        terrain = survey.terrains[kind]
        height = min(terrain.height, 8)
        _trunks(picture, patch, points[patch.holds(points, height)], terrain.look.colour, POST_RADIUS, height)


def _throw(plant: Plant) -> float:
    return plant.height / TILE * SHADOW_LENGTH * (0.8 if plant.canopy else 1.1)


def _roots(ground: Ground, survey: Survey, layer: Layer) -> tuple[Points, Floats]:
    patch, plant = ground.patch, layer.plant
    margin = 0 if layer.slight else plant.radius / TILE * REACH + _throw(plant) + 2 / patch.ppt
    if layer.kind in survey.posts:
        points = survey.posts[layer.kind]
        points = points[patch.holds(points, margin + MARGIN)]
        return points, dice(points)
    grid = survey.shapes.floor if layer.slight else survey.rooted
    too_small = plant.radius / TILE * patch.ppt < (1.6 if layer.slight else 0.9) and plant.spacing < TILE
    if too_small or not (patch.tiles(grid, margin + 1) == layer.kind).any():
        return np.empty(0, complex), np.empty(0)
    points, chance, picks = patch.scatter(plant.spacing / TILE * (1 + 1j), layer.seed, margin, plant.scatter)
    keep = lookup(grid, points) == layer.kind
    if layer.slight:  # it grows in clumps, and not on trodden ground
        keep &= chance < plant.share * np.maximum(1 - 0.7 * patch.at(ground.mid, points), plant.share / 2)
        if survey.terrains[layer.kind].look.surface == "plain":
            keep &= patch.at(ground.bare, points) < 0.45
    else:
        keep &= chance < plant.share
    points, picks = points[keep], picks[keep]
    if plant.inset:
        keep = (lookup(grid, points[:, None] + PROBES * plant.inset / TILE) == layer.kind).all(axis=1)
        points, picks = points[keep], picks[keep]
    return points, picks


def _shade(picture: pygame.Surface, patch: Patch, shadows: list[pygame.Surface], points: Points, picks: Floats) -> None:
    """Shadows are gathered first, so that two together are no darker than one."""
    gathered = pygame.Surface(picture.size, pygame.SRCALPHA, 32)
    patch.stamp(gathered, shadows, points, picks)
    gathered.set_alpha(120)
    picture.blit(gathered, (0, 0))


def _trunks(picture: pygame.Surface, patch: Patch, points: Points, colour: Rgb, radius: float, height: float) -> None:
    if len(points):
        for sprite in _trunk(tuple(colour), radius / TILE, height / TILE * SHADOW_LENGTH * 0.8, patch.ppt):
            patch.stamp(picture, [sprite], points, np.zeros(len(points)))


@lru_cache(maxsize=64)
def _trunk(colour: tuple[float, ...], radius: float, throw: float, ppt: int) -> tuple[pygame.Surface, pygame.Surface]:
    """Its shadow, and its cut end."""
    foot, tip = (0, 0, 0), -SUN * throw
    shadow = silhouette(sculpt([Part(foot, (tip.real, tip.imag, 0), radius * 0.85, colour)], ppt), ppt // 24, 100)
    heart = Part((0, 0, 1), (0, 0, 1), radius * 0.62, [min(255, channel * 1.35) for channel in colour], mottle=0.12)
    return shadow, sculpt([Part(foot, foot, radius, colour, mottle=0.2), heart], ppt, outline=0.5)
