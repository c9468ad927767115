"""Things thrown and launched (module `grenades`)."""

from defilade.rules import shot as shots
from defilade.rules.check import EPIC
from defilade.rules.definition import Point
from defilade.sim.components import Missile
from defilade.sim.kit import use_up
from defilade.sim.man import Man
from defilade.sim.systems.bullets import Bullet, tell_of_shot
from defilade.sim.systems.injury import shot_penalty
from defilade.sim.systems.posture import begin, face, rise
from defilade.sim.world import World
from defilade.terrain.aiming import CLEARANCE
from defilade.terrain.ground import along, distance, heading


def reach(world: World, man: Man, explosive: str) -> float:
    strength = man.profile.strength * man.impairment.strength - world.rules.soldiers.average
    return world.content.explosives[explosive].reach * max(0.1, 1 + world.rules.grenades.strength * strength)


def endangers(world: World, man: Man, explosive: str, place: Point) -> bool:
    return bool(world.near(place, world.content.explosives[explosive].lethal * world.rules.grenades.safe, man.side))


def wind_up(world: World, man: Man, explosive: str, place: Point) -> None:
    rules, name = world.rules, world.content.explosives[explosive].name.lower()
    begin(world, man, "throw", "throw", f"Throwing {name}", rules.grenades.throw)
    face(world, man, place)
    over = man.pose.cover + world.eye + CLEARANCE
    rise(world, man, min(world.heights["standing"], max(world.heights["kneeling"], over)))
    man.activity.item, man.activity.at, man.kit.last_threw = explosive, place, world.tick


def lob(world: World, man: Man, place: Point) -> bool:
    """A grenade of his own accord, at an enemy whom bullets will not reach, unless one is already on its way."""
    if not world.on.grenades or world.tick - man.kit.last_threw < 12 * world.beat or world.ground.roof(*man.at):
        return False
    for name, count in man.kit.explosives.items():
        explosive = world.content.explosives[name]
        if not (
            count
            and explosive.use == "thrown"
            and explosive.lethal
            and distance(man.at, place) <= reach(world, man, name)
        ):
            continue
        coming = [missile.end for missile in world.entities.all(Missile) if missile.side == man.side]
        coming += [
            mate.activity.at
            for mate in world.near(place, 2 * explosive.reach, man.side)
            if mate.activity.task == "throw"
        ]
        if all(distance(end, place) > explosive.lethal for end in coming) and not endangers(world, man, name, place):
            wind_up(world, man, name, place)
            return True
    return False


def thrown(world: World, man: Man) -> None:
    rules, name, place = world.rules, man.activity.item, man.activity.at
    if not use_up(world, man, name):
        return
    explosive = world.content.explosives[name]
    difficulty = min(EPIC, int(distance(man.at, place) / max(rules.grenades.easy, explosive.reach / 2)))
    terms = (
        ("Suppression", round(rules.suppression.shot * man.nerve.suppression / 100)),
        ("Wounds", shot_penalty(world, man)),
    )
    margin = world.check(man, "throw", man.talent.level("throwing"), difficulty, terms)
    _send(world, man, name, place, margin, rules.grenades.scatter, rules.grenades.speed * max(1, explosive.reach / 50))
    world.report(man, "threw", f"throws {'smoke' if explosive.smoke else 'a ' + explosive.name.lower()}")


def launch(world: World, man: Man, explosive: str, place: Point, difficulty: int, shot: shots.Shot) -> None:
    """It is aimed at the ground, so how much of the man shows does not count."""
    rules, shot.exposed = world.rules, 1.0
    margin = world.check(man, "launch", shot.level, difficulty, shots.modifiers(rules, shot))
    end = _send(world, man, explosive, place, margin, rules.grenades.launched_scatter, rules.grenades.launched)
    tell_of_shot(world, Bullet(man, man.kit.gun.weapon, end, [], None), felt=False)


def _send(world: World, man: Man, explosive: str, place: Point, margin: int, scatter: float, speed: float) -> Point:
    rules, ground, metres = world.rules, world.ground, distance(man.at, place)
    way, (long, wide) = heading(man.at, place), world.scatter(man, "scatter")
    error = metres * scatter * max(0, rules.check.outstanding - margin) / max(1, rules.check.outstanding)
    end = ground.clamp(along(place, way, long * error, wide * error * 0.7))
    # Only a good throw finds the window; the rest fall back from the wall.
    outside = margin < rules.check.success and not ground.roof(*man.at)
    while distance(man.at, end) > 1 and ((outside and ground.roof(*end)) or ground.pace(*end) <= 0):
        end = along(end, heading(end, man.at), 0.5)
    lands = world.tick + max(1, rules.ticks(metres / speed))
    bursts = lands + world.content.explosives[explosive].fuze
    world.entities.add(
        Missile(world.new_id(man.side), man.side, man.id, explosive, man.at, end, world.tick, lands, bursts)
    )
    return end
