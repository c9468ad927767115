"""Breaking a man face to face. It works on will, so it needs that module too."""

from defilade.rules.definition import enemy_of
from defilade.rules.ruleset import Module as ModuleId
from defilade.sim.interface.orders import DemandSurrender, Refusal
from defilade.sim.modules.will import impresses, wear
from defilade.sim.orders.choosing import enemy_in_sight, nearest
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Refused, Task
from defilade.sim.state.world import World
from defilade.sim.systems.casualties import surrender
from defilade.sim.systems.posture import begin
from defilade.sim.systems.tasks import errand

_DEMANDS = Message("demands-surrender", "demand", "{man} calls on the enemy to give up")


def _overawe(world: World, man: Man) -> None:
    """The most imposing steady enemy whom a frightened man sees near him drains his will."""
    if man.nerve.fear == "steady" or world.in_mind[man.id, 0] < 0:
        return
    rules = world.rules.subduing
    presences = [
        enemy.stats.presence
        for enemy in world.near(man.at, rules.reach, enemy_of(man.side))
        if enemy.nerve.fear == "steady" and enemy.nerve.morale == "firm" and world.sees(man, enemy.id)
    ]
    if presences:
        wear(world, man, max(presences) * rules.presence * world.slow_seconds, "A confident enemy close by")


def _restrain(world: World, man: Man, enemy: Man) -> bool:
    if cowed := enemy.nerve.will < world.rules.subduing.restrain:
        surrender(world, enemy, man)
    return cowed


def _most_imposing(world: World, men: list[Man], order: DemandSurrender, _: list[Refusal]) -> list[Man]:
    enemy, reach = enemy_in_sight(world, men[0].side, order.target), world.rules.subduing.reach
    if not isinstance(enemy, Man):
        raise Refused("There is nobody there to call on")
    able = nearest(men, enemy.at, lambda man: apart(man, enemy) <= reach, f"Too far: get within {reach:g} m")
    return [max(able, key=lambda man: man.stats.presence)]


def _demand(world: World, man: Man, order: DemandSurrender) -> bool:
    begin(world, man, _DEMAND, "Demanding surrender", world.rules.subduing.ticks)
    man.activity.other = order.target
    return True


def _demanded(world: World, man: Man) -> None:
    """A firm and steady man is not listening."""
    rules, enemy = world.rules, world.men[man.activity.other]
    world.report(_DEMANDS, man, enemy)
    if not enemy.fit or apart(man, enemy) > rules.subduing.reach * 1.5:
        return
    wavering = enemy.nerve.morale != "firm" or enemy.nerve.fear != "steady"
    if wavering and impresses(world, man, enemy, "demand"):
        wear(world, enemy, man.stats.presence * rules.subduing.demand, "Called on to surrender")
    if enemy.nerve.morale == "broken":
        surrender(world, enemy, man)


_DEMAND = Task("demand", "idle", _demanded)
_SWITCHES: tuple[ModuleId, ...] = ("subduing", "will")
MODULE = Module(
    switches=_SWITCHES,
    hooks=Hooks(slow_upkeep=[_overawe], instead_of_blow=[_restrain]),
    orders=[
        OrderRule(
            order=DemandSurrender,
            modules=_SWITCHES,
            choose=_most_imposing,
            run=errand(_demand),
            ends_with=_DEMAND,
            brief=True,
        )
    ],
    tasks=[_DEMAND],
)
