"""A man who is told to push spends will for one more die on his checks, and with no will left pays in stamina."""

from dataclasses import dataclass

from defilade.rules.check import ExtraDice
from defilade.sim.interface.orders import Push
from defilade.sim.interface.views import Badge
from defilade.sim.modules.will import wear
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule
from defilade.sim.state.world import World

_NAME = "Pushing"
_SPENT = Message("is-spent", "refused", "{man} has nothing left to push with")


@dataclass(slots=True)
class Effort:
    pushing: bool = False


def _set(world: World, man: Man, order: Push) -> None:
    man.part(Effort).pushing = order.on
    _stop_if_spent(world, man)


def _has_will(world: World, man: Man) -> bool:
    """He will not break himself."""
    rules = world.rules
    cost = rules.pushing.will * (rules.will.brittle if man.nerve.brittle else 1)
    return world.on.will and man.nerve.will - cost >= rules.will.broken


def _can_pay(world: World, man: Man) -> bool:
    return _has_will(world, man) or man.health.vitals.stamina >= world.rules.pushing.stamina


def _die(world: World, man: Man) -> ExtraDice:
    return ((_NAME, world.rules.pushing.die),) if man.part(Effort).pushing and _can_pay(world, man) else ()


def _pay(world: World, man: Man, dice: ExtraDice) -> None:
    if any(name == _NAME for name, _ in dice):
        if _has_will(world, man):
            wear(world, man, world.rules.pushing.will, _NAME)
        else:
            vitals = man.health.vitals.copy()
            vitals.stamina -= world.rules.pushing.stamina
            man.set_vitals(vitals)
    _stop_if_spent(world, man)


def _stop_if_spent(world: World, man: Man) -> None:
    effort = man.part(Effort)
    if effort.pushing and not _can_pay(world, man):
        effort.pushing = False
        world.report(_SPENT, man)


def _show(world: World, man: Man, card: Card) -> None:
    if man.parts[Effort].pushing and man.fit:
        effect = f"+{world.rules.pushing.die} on his checks, paid in {'will' if _has_will(world, man) else 'stamina'}"
        card.badges += (Badge("chevron", _NAME, effect, ordered=True),)
        card.fields["pushing"] = True


MODULE = Module(
    switches=("pushing",),
    hooks=Hooks(extra_dice=[_die], on_check=[_pay], card=[_show]),
    orders=[OrderRule(order=Push, modules=("pushing",), at_once=_set, queues=False)],
    components=[Effort],
)
