"""What is on the field besides men: traps, tracks, mortar marks, smoke, flares and missiles."""

import math
import random
from cmath import rect
from functools import lru_cache

import pygame

from defilade.paint import effects
from defilade.paint.pixels import SHADE
from defilade.rules.definition import Colour, Point
from defilade.sim.views import Thing
from defilade.ui import marks
from defilade.ui.field.gunfire import rough
from defilade.ui.field.labels import PLACE
from defilade.ui.field.light import dimmed, light_at
from defilade.ui.field.moment import Moment
from defilade.ui.theme import FOE, FRIEND, INK, TEXT

SMOKE: tuple[Colour, ...] = ((196, 198, 200), (222, 221, 216), (246, 244, 236))  # from its shaded foot to its crown


def draw_ground_things(screen: pygame.Surface, moment: Moment, mouse: Point) -> None:
    camera, scale = moment.camera, moment.scale
    for thing in moment.view.things:
        at, reach = camera.pixel(thing.x, thing.y), thing.radius * camera.ppm
        if thing.kind not in ("track", "trap", "mortars") or not camera.shows(at, reach + 40):
            continue
        colour, label = FRIEND if thing.side == moment.friend else FOE, ""
        if thing.kind == "track":
            marks.stamp(screen, _prints(max(6, moment.radius * 2 // 3), marks.turn_of(*thing.heading)), at)
            label = "Enemy tracks" if math.dist(at, mouse) < 14 * scale else ""
        else:
            marks.dashes(screen, marks.circle(at, max(reach, 9 * scale)), colour, 1.4 * scale, 4 * scale)
            marks.stamp(screen, marks.cross(round(6 * scale), colour, thing.kind == "mortars"), at)
            if thing.heading != (0, 0):
                tip = at[0] + thing.heading[0] * 15 * scale, at[1] + thing.heading[1] * 15 * scale
                marks.stamp(screen, marks.arrow(round(6 * scale), colour, marks.turn_of(*thing.heading)), tip)
            label = "MORTARS" if thing.kind == "mortars" else moment.content.explosives[thing.explosive].name
        if label:
            moment.labels.add(marks.tag(label, scale, colour), at, 12 * scale, PLACE)


def draw_air_things(screen: pygame.Surface, moment: Moment) -> None:
    earlier = {thing.id: thing for thing in moment.before.things if thing.kind != "track"}
    for thing in moment.view.things:
        if thing.kind in ("smoke", "flare", "missile"):
            was, blend = earlier.get(thing.id, thing), moment.blend
            x, y, radius, share = (a + (b - a) * blend for a, b in zip(was[3:7], thing[3:7], strict=True))
            thing = thing._replace(x=x, y=y, radius=radius, share=share)
            at = moment.camera.pixel(x, y)
            if moment.camera.shows(at, radius * moment.camera.ppm * 2.5 + 60):
                {"smoke": _draw_smoke, "flare": _draw_flare, "missile": _draw_missile}[thing.kind](
                    screen, moment, thing, at
                )


def _draw_smoke(screen: pygame.Surface, moment: Moment, cloud: Thing, at: Point) -> None:
    """Billows roll out to the rim, which is where the cloud stops hiding. Only thin wisps go further, downwind."""
    reach, rng = cloud.radius * moment.camera.ppm, random.Random(cloud.id)
    light = light_at(moment.view, (cloud.x, cloud.y))
    colours, thickness = [dimmed(colour, light) for colour in SMOKE], min(1, cloud.share * 1.3)
    wind = complex(*moment.view.setup.scenario.wind)
    wind = wind / abs(wind) if wind else 0j
    centre, count = complex(*at), 36 if reach < 110 else 18  # large sprites are slow to blend

    def puff(variant: int, colour: Colour, offset: complex, size: float, alpha: float) -> None:
        place = centre + offset * reach
        image = effects.puff(variant % 6, colour, rough(size * reach))
        marks.stamp(screen, image, (place.real, place.imag), alpha * thickness)

    puff(0, SHADE, 0.35 + 0.35j, 2.5, 70)
    for index in range(count // 4):
        age = (moment.seconds / 14 + index / (count // 4)) % 1
        offset = wind * (0.6 + 1.5 * age) + rect(rng.uniform(0, 0.45), rng.uniform(0, math.tau))
        puff(index, colours[1], offset, 0.9 + 0.7 * age, 130 * min(1, age * 6) * (1 - age))
    for index in range(count):
        age, height = (moment.seconds / rng.uniform(9, 15) + rng.random()) % 1, index / count
        offset = rect((1 - height) ** 0.5 * (0.62 + 0.3 * age), index * 2.4 + age * rng.uniform(-0.6, 0.6))
        size = rng.uniform(0.55, 1.0) * (0.8 + 0.35 * age) * (1.15 - 0.4 * height) * (36 / count) ** 0.4
        alpha = (150 + 90 * height) * min(1, age * 6, (1 - age) * 3)
        puff(
            index,
            colours[min(2, int(height * 2.4 + rng.random() * 0.9))],
            offset - height * (0.12 + 0.12j),
            size,
            alpha,
        )


def _draw_flare(screen: pygame.Surface, moment: Moment, flare: Thing, at: Point) -> None:
    flicker = 1 + 0.12 * math.sin(moment.seconds * 23 + flare.id) * math.sin(moment.seconds * 7)
    for colour, size in (((150, 128, 84), 7), ((255, 246, 220), 1.6)):
        glow = effects.glow(colour, rough((moment.figure_scale + 8) * size * flicker * min(1, 0.3 + flare.share * 4)))
        screen.blit(glow, glow.get_rect(center=at), special_flags=pygame.BLEND_RGB_ADD)


def _draw_missile(screen: pygame.Surface, moment: Moment, missile: Thing, at: Point) -> None:
    size, share = max(3, round(moment.figure_scale * 0.16)), min(1, max(0, missile.share))
    lift = 4 * share * (1 - share) * moment.figure_scale * 1.6
    marks.stamp(screen, marks.disc(size, INK), at, 110)
    marks.stamp(screen, marks.disc(size, (206, 214, 170)), (at[0] - lift * 0.5, at[1] - lift))
    explosive = moment.content.explosives.get(missile.explosive)
    if share >= 1 and explosive and explosive.lethal:
        marks.dashes(
            screen, marks.circle(at, explosive.lethal * moment.camera.ppm), FOE, 2 * moment.scale, 5 * moment.scale
        )
        marks.stamp(
            screen, marks.tag(explosive.name.upper(), moment.scale, FOE, True), (at[0], at[1] - 18 * moment.scale)
        )


@lru_cache(256)
def _prints(size: int, turn: int) -> pygame.Surface:
    stencil, way = marks.Stencil(size * 1.4), rect(size, turn * math.tau / marks.TURNS)
    for heel in (-0.9 - 0.25j, -0.3 + 0.25j):
        stencil.stroke((heel * way, (heel + 0.35) * way), TEXT, size * 0.22, 220)
    stencil.stroke(((0.6 - 0.35j) * way, way, (0.6 + 0.35j) * way), FOE, size * 0.16)
    return stencil.done()
