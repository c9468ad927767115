"""The order to search a fallen man."""

from defilade.sim.combat.weapons import SCAVENGE, known_fallen
from defilade.sim.interface.orders import Refusal, Scavenge
from defilade.sim.orders.choosing import named, nearest
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World
from defilade.sim.systems.movement import ARMS_LENGTH, approach
from defilade.sim.systems.posture import begin


def searcher(world: World, men: list[Man], order: Scavenge, _: list[Refusal]) -> list[Man]:
    body = named(world, order.body, lambda body: known_fallen(men[0], body), "No fallen man is known there")
    return nearest(men, body.at)[:1]


def search(world: World, man: Man, order: Scavenge) -> bool | None:
    if arrived := approach(world, man, world.men[order.body].at, ARMS_LENGTH, "Going for ammunition"):
        begin(world, man, SCAVENGE, "Searching", world.rules.handling.scavenge * man.stats.scavenging)
        man.activity.other = order.body
    return arrived
