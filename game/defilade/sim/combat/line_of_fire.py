"""The line of fire, and the shot that it allows. The odds card, the reflexes and the bullet all ask here."""

from dataclasses import dataclass

from defilade.jit import UncheckedCall
from defilade.rules.definition import Point
from defilade.rules.shot import Shot
from defilade.sim.combat.injury import shot_penalty
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.world import World
from defilade.sim.systems.posture import looks, resting_stance
from defilade.terrain import aiming
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import distance

_at_figure, _at_place = UncheckedCall(aiming.at_figure), UncheckedCall(aiming.at_place)


class Hindrance(str):
    """A reason for not firing that a few steps might mend."""


@dataclass(slots=True)
class Line:
    top: float  # how high he has to hold himself
    low: float  # the part of the figure that shows, in metres above its feet
    high: float
    density: float
    cover: str  # the name of what cuts off the rest
    metres: float


def line_of_fire(
    world: World, man: Man, place: Point, tall: float | None = None, start: Point | None = None
) -> Line | Hindrance:
    """The line to a figure that tall, or else for area fire at the place; or why there is none. See `aiming`."""
    grid, (x, y), heights, brow = world.ground.grid, start or (man.pose.x, man.pose.y), world.heights, world.eye
    (to_x, to_y), kneeling, standing = place, heights["kneeling"], heights["standing"]
    resting, knees = heights[resting_stance(world, man)] - brow, 0.0 if man.duty.stance else kneeling - brow
    tallest = (kneeling if man.health.crippled else standing) - brow
    if tall is None:
        aimed = _at_place.call(
            grid, world.smoke, x, y, to_x, to_y, kneeling, standing, brow, resting, knees, tallest, world.peer
        )
    else:
        aimed = _at_figure.call(grid, world.smoke, x, y, to_x, to_y, tall, brow, resting, knees, tallest, world.peer)
    top, low, high, density, cover, metres = aimed
    if high <= low:
        return Hindrance(f"No line of fire: {world.ground.covers[cover].lower() or 'wall'}")
    return Line(top, low, high, density, world.ground.covers[cover], metres)


def shot_at(world: World, man: Man, target: Actor, line: Line) -> Shot:
    """His next round, as the rules see it."""
    weapon, pose, aim = man.weapon, man.pose, man.aim
    same, height, light = aim.target == target.id, world.heights, world.lighting.shot
    shot = Shot(
        weapon=weapon,
        level=man.marksmanship,
        metres=line.metres,
        pace=target.pose.pace,
        exposed=(line.high - line.low) / height["standing"],
        cover=line.cover or (looks(world, target) if target.pose.top < height["standing"] else ""),
        hurry=aim.hurry if same else 0,
        defence=world.defence,
        moving=world.tick - pose.moved <= world.beat,
        wounds=shot_penalty(world, man),
        light=0 if light and _lit(world, target.at) else light,
        density=line.density + world.air.density * line.metres,
        round=aim.round if same and aim.burst else 0,
        braced=weapon.bipod and (line.top <= height["prone"] + 1e-6 or pose.cover > LOW_COVER),
        first=aim.first or not same,
        target=target.id,
        dice=world.extra_dice(man),
    )
    for add_terms in world.hooks.shot_terms:
        add_terms(world, man, shot)
    shot.terms += world.modified_whole("shot", man, target, world.skill_means[shot.level])
    return shot


def _lit(world: World, at: Point) -> bool:
    return len(world.lights) > 0 and any(distance(at, (x, y)) < radius for x, y, radius, _ in world.lights.tolist())
