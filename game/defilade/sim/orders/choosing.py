"""What the rows of the table of orders choose their men with. Each raises `Refused` if there is nobody."""

from collections.abc import Callable

from defilade.rules.definition import Point, Side
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.order_rule import Refused
from defilade.sim.state.world import World
from defilade.terrain.ground import distance


def nearest(men: list[Man], place: Point, able: Callable[[Man], object] = bool, otherwise: str = "") -> list[Man]:
    """Those who are able, the nearest first and the pinned last."""
    ranked = sorted(filter(able, men), key=lambda man: (man.nerve.fear == "pinned", distance(man.at, place)))
    if not ranked:
        raise Refused(otherwise)
    return ranked


def named(world: World, number: int, known: Callable[[Man], object], otherwise: str) -> Man:
    if number not in world.men or not known(world.men[number]):
        raise Refused(otherwise)
    return world.men[number]


def enemy_in_sight(world: World, side: Side, number: int) -> Actor:
    if 0 <= number < len(world.actors):
        enemy = world.actors[number]
        if enemy.side != side and world.spotted(enemy) and getattr(enemy.sighting.contact, "status", "") == "fit":
            return enemy
    raise Refused("Nobody has him in sight")


def carrier(world: World, men: list[Man], name: str, use: str, place: Point) -> list[Man]:
    """The nearest man who has this explosive."""
    explosive = world.content.explosives.get(name)
    if explosive is None or explosive.use != use:
        raise Refused(f"{name!r} is not something to {'throw' if use == 'thrown' else 'set'}")
    none = f"Nobody has any {explosive.name.lower()} left"
    return nearest(men, place, lambda man: man.kit.explosives.get(name), none)[:1]
