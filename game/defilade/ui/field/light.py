"""What the ground is multiplied by, sampled at the tiles' corners."""

import math

import numpy as np

from defilade.jit import Bytes, Floats
from defilade.paint.grading import GRADES, PLAIN, Grade
from defilade.rules.definition import Colour, Point
from defilade.sim.interface.views import View
from defilade.terrain.kinds import TILE
from defilade.ui.pacing.recent import recent

SKY = {"day": (1, 1, 1), "dusk": (0.9, 0.8, 0.78), "night": (0.34, 0.44, 0.64)}
AIR = {"clear": (1, 1, 1), "rain": (0.88, 0.92, 0.96), "fog": (0.97, 0.98, 1)}
UNSEEN = (0.66, 0.7, 0.79)  # unseen ground keeps its detail, but loses warmth and light
UNSEEN_DIM = (0.76, 0.78, 0.85)  # the same, where the light is poor already
DEAD_GROUND = (0.36, 0.3, 0.42)  # the same, while the player asks what can be seen from a place
VEIL = {"clear": 0, "rain": 0.07, "fog": 0.42}  # of mist over unseen ground
MIST: Colour = (212, 222, 226)
FLARE = (1, 0.9, 0.7)
LEVELS = 24  # of shade: few, so that a small change in sight leaves most of the ground as it was


@recent
def ambient(view: View) -> Floats:
    scenario = view.setup.scenario
    if not view.setup.content.rules.on.conditions:
        return np.ones(3, np.float32)
    return np.array(SKY[scenario.light], np.float32) * np.array(AIR[scenario.weather], np.float32)


def light_at(view: View, place: Point) -> list[float]:
    """For what hangs in the air, which the ground's light does not reach."""
    flares = [thing for thing in view.things if thing.kind == "flare"]
    lit = any(math.dist(place, (flare.x, flare.y)) < flare.radius * 0.8 for flare in flares)
    return list(map(float, np.maximum(ambient(view), FLARE) if lit else ambient(view)))


def grade(view: View) -> Grade:
    scenario, on = view.setup.scenario, view.setup.content.rules.on.conditions
    return (GRADES.get(scenario.light) or GRADES.get(scenario.weather, PLAIN)) if on else PLAIN


def mist_colour(view: View) -> Colour:
    return dimmed(MIST, ambient(view).tolist())


def dimmed(colour: Colour, light: list[float]) -> Colour:
    red, green, blue = (int(channel * (0.25 + 0.75 * share)) for channel, share in zip(colour, light, strict=True))
    return red, green, blue


def lighting(view: View, seen: Floats | None, *, stark: bool = False) -> Bytes:
    """[row, column]: red, green, blue and how clear the air is. `seen` is by tile; None lifts the fog of war."""
    (rows, columns), sky, scenario = view.ground.shapes.kinds.shape, ambient(view), view.setup.scenario
    shades = np.full((LEVELS + 1, 4), 255, np.float32)  # from unseen ground to ground in plain sight
    share = np.linspace(0, 1, LEVELS + 1, dtype=np.float32)[:, None]
    veil = VEIL[scenario.weather] * (view.setup.content.rules.on.conditions and not stark)
    shade = np.array(DEAD_GROUND if stark else UNSEEN if sky.min() == 1 else UNSEEN_DIM, np.float32)
    shades[:, :3] *= shade + (1 - shade) * share
    shades[:, 3:] *= 1 - veil * (1 - share)
    levels = np.full((rows + 1, columns + 1), LEVELS, np.uint8) if seen is None else _levels(seen, 1 if stark else 3)
    light = np.rint(shades * (*sky, 1)).astype(np.uint8).view(np.uint32)[:, 0][levels][..., None].view(np.uint8)
    for flare in view.things:
        if flare.kind == "flare" and flare.radius > 0:
            x, y, reach = flare.x / TILE, flare.y / TILE, flare.radius / TILE * 1.15
            near = np.s_[
                max(0, int(y - reach)) : max(0, int(y + reach) + 2), max(0, int(x - reach)) : max(0, int(x + reach) + 2)
            ]
            out = np.hypot(np.arange(columns + 1)[near[1]] - x, np.arange(rows + 1)[near[0], None] - y) / reach
            glare = ((1 - out) * 4).clip(0, 1) * (1 - 0.55 * out**1.5).clip(0) * min(1, flare.share * 6)
            lit = np.rint(shades[levels[near]] * (*FLARE, 0) - light[near]).clip(0)
            light[near] += (lit * (np.rint(glare * 32) / 32)[..., None]).astype(np.uint8)
    return np.asarray(light, np.uint8)


def _levels(seen: Floats, blur: int) -> Bytes:
    clear = np.pad((seen * 2.5).clip(0, 1), (blur + 1) // 2, "edge")
    for _ in range(blur):
        clear = clear[1:] + clear[:-1]
        clear = clear[:, 1:] + clear[:, :-1]
    return np.asarray(np.rint(clear * (LEVELS / 4**blur)), np.uint8)
