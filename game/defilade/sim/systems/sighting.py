"""The line of fire, and the shot that it allows. The odds card, the reflexes and the bullet all ask here."""

from dataclasses import dataclass

from defilade.rules.definition import Point
from defilade.rules.shot import Shot
from defilade.sim.man import Man
from defilade.sim.systems.injury import shot_penalty
from defilade.sim.systems.posture import LOW_COVER, looks, resting_stance
from defilade.sim.systems.teamwork import helped
from defilade.sim.world import World
from defilade.terrain.aiming import CLEARANCE
from defilade.terrain.ground import Sight, along, distance, heading

_NEAR_THE_MARK = 8.0  # metres within which a wall is itself a fair mark for area fire


@dataclass(slots=True)
class Line:
    top: float  # how high he has to hold himself
    sight: Sight
    metres: float


def line_of_fire(world: World, man: Man, place: Point, top: float) -> Line | str:
    """The line to a figure `top` tall, or why there is none.

    He rises until the two are eye to eye, so whoever can fire can be fired on.
    """
    at, heights, brow = (man.pose.x, man.pose.y), world.heights, world.eye
    resting, knees = heights[resting_stance(world, man)] - brow, 0.0 if man.duty.stance else heights["kneeling"] - brow
    tallest = heights["kneeling" if man.health.crippled else "standing"] - brow
    eye, sight = world.ground.eye_to_eye(at, place, top, brow, resting, knees, tallest, world.smoke, world.peer)
    if sight.high <= sight.low:
        return f"No line of fire: {sight.cover.lower() or 'wall'}"
    return Line(eye + brow, sight, distance(at, place))


def line_to_place(world: World, man: Man, place: Point) -> Line | str:
    """For area fire. Its sight's `low` is the height to fire at: just over whatever covers the place."""
    ground, metres = world.ground, distance((man.pose.x, man.pose.y), place)
    sunk = ground.level(place[0], place[1]) - ground.footing(place[0], place[1])
    sunk = sunk if sunk > 0.0 else 0.0
    line = line_of_fire(world, man, place, sunk + world.heights["kneeling"] + world.eye + CLEARANCE)
    if isinstance(line, str) and metres > 2 * _NEAR_THE_MARK:
        short = along(place, heading(place, man.at), _NEAR_THE_MARK)
        line = line_of_fire(world, man, short, world.heights["standing"])
    if isinstance(line, str):
        return line
    low, high, density, cover, cover_at = line.sight
    low = (low if low > sunk else sunk) + CLEARANCE
    line.sight, line.metres = tuple.__new__(Sight, (low, high, density, cover, cover_at)), metres
    return line


def shot_at(world: World, man: Man, target: Man, line: Line) -> Shot:
    """His next round, as the rules see it."""
    weapon, pose, nerve, aim, sight = world.weapon(man), man.pose, man.nerve, man.aim, line.sight
    same, height = aim.target == target.id, world.heights
    return Shot(
        weapon=weapon,
        level=man.talent.level(f"{weapon.skill}.{man.kit.gun.weapon}"),
        metres=line.metres,
        pace=target.pose.pace,
        exposed=sight.exposed / height["standing"],
        cover=sight.cover or (looks(world, target) if target.pose.top < height["standing"] else ""),
        hurry=aim.hurry if same else 0,
        strength=round(man.profile.strength * world.impairment(man).strength),
        defence=world.body.defence(),
        moving=world.tick - pose.moved <= world.beat,
        suppression=nerve.suppression / 100,
        fatigue=nerve.fatigue / 100,
        wounds=shot_penalty(world, man),
        adrenaline=nerve.rush == "during",
        light=0 if world.lighting.shot and _lit(world, target.at) else world.lighting.shot,
        density=sight.density + world.air.density * line.metres,
        round=aim.round if same and aim.burst else 0,
        braced=weapon.bipod and (line.top <= height["prone"] + 1e-6 or pose.cover > LOW_COVER),
        first=aim.first or not same,
        spotter=weapon.scope > 1 and helped(world, man),
    )


def _lit(world: World, at: Point) -> bool:
    return len(world.lights) > 0 and any(distance(at, (x, y)) < radius for x, y, radius, _ in world.lights.tolist())
