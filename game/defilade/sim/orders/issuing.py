"""An order as it is given: who it reaches, who refuses it and why, and each man's share of it."""

from defilade.rules.definition import Side
from defilade.sim.behaviour.teams import marches_of
from defilade.sim.interface.events import STATUSES
from defilade.sim.interface.orders import Order, Refusal
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Assignment
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Refused
from defilade.sim.state.world import World
from defilade.sim.systems import command
from defilade.terrain.ground import distance

_FAR_OFF = 1e6  # metres; a place only to be faced may lie off the map, but not by this much
_LEEWAY = 20.0  # metres further from his way out that a withdrawing man will go
_REFUSES = Message("refuses", "refused", "{man}: {detail}")


def issue(world: World, side: Side, order: Order) -> tuple[Refusal, ...]:
    refusals: list[Refusal] = []
    try:
        _issue(world, side, order, refusals)
    except Refused as refused:
        refusals.append(Refusal(None, str(refused)))
    for refusal in refusals:
        if refusal.man is not None:
            world.report(_REFUSES, world.men[refusal.man], detail=refusal.reason)
    return tuple(refusals)


def available(world: World, order: type) -> bool:
    """The modules that it needs are on."""
    return world.on.all(world.order_rules[order].modules)


def willing(world: World, side: Side, order: Order, refusals: list[Refusal]) -> tuple[list[Man], int]:
    """The men whom it reaches and who will take an order, and its rank."""
    numbers, rank = list(order.men), command.DIRECT
    if order.unit:
        unit = next(
            (unit for unit in world.units if unit.side == side and unit.name.lower() == order.unit.lower()), None
        )
        if unit is None:
            refusals.append(Refusal(None, f"There is no unit called {order.unit}"))
            return [], rank
        numbers, rank = numbers + [n for n in command.men_of(world, unit) if world.men[n].fit], unit.rank
    men = []
    for number in dict.fromkeys(numbers):
        if number not in world.men or world.men[number].side != side or world.men[number].duty.lost:
            refusals.append(Refusal(None, f"Man {number} is not one of yours"))
        elif reason := _unwilling(world, world.men[number], order, rank):
            refusals.append(Refusal(number, reason))
        else:
            men.append(world.men[number])
    if not numbers:
        refusals.append(Refusal(None, "There is nobody to give it to"))
    return men, rank


def _unwilling(world: World, man: Man, order: Order, rank: int) -> str | None:
    rule = world.order_rules[type(order)]
    if not man.fit:
        return STATUSES[man.health.status].refusal
    for refuse in world.hooks.refusals:
        if reason := refuse(man, rule):
            return reason
    if _turns_back(world, man, order):
        return "We are pulling out"
    senior = any(job and job.route and rank < job.rank < command.DIRECT for job in (man.duty.job, *man.duty.later))
    return "A senior's order comes first" if senior and not order.queue and not rule.at_once else None


def _turns_back(world: World, man: Man, order: Order) -> bool:
    """A side that has broken off can still be steered, but not back into the fight."""
    way_out, rule = world.units[man.member.unit].way_out, world.order_rules[type(order)]
    if way_out is None or not rule.plan:
        return False
    return rule.bold or distance(getattr(order, "to", man.at), way_out) > distance(man.at, way_out) + _LEEWAY


def _issue(world: World, side: Side, order: Order, refusals: list[Refusal]) -> None:
    rule = world.order_rules[type(order)]
    if world.state.result:
        raise Refused("The battle is over")
    points = [getattr(order, key, None) for key in ("to", "at", "toward", "facing")] + list(getattr(order, "via", ()))
    if any(point and max(abs(point[0]), abs(point[1])) > _FAR_OFF for point in points):
        raise Refused("That is off the map")
    for module in rule.modules:
        if not getattr(world.on, module):
            raise Refused(f"The {module} rules are switched off")
    if rule.give:
        rule.give(world, side, order, refusals)
        return
    men, rank = willing(world, side, order, refusals)
    if not men:
        return
    if rule.at_once and not order.queue and not order.go_code:
        for man in men:
            rule.at_once(world, man, order)
        return
    if (place := getattr(order, "at", None)) and not world.ground.holds(*place):
        raise Refused("That is off the map")
    plans = rule.plan(world, men, order) if rule.plan else None
    marches = marches_of(world, [plan.march for plan in plans.values()], paired=rule.bounds) if plans else {}
    for index, man in enumerate(rule.choose(world, men, order, refusals) if rule.choose else men):
        job = Assignment(order, rank, world.tick, world.tick + _delay(world, man), place=index, waiting=order.go_code)
        if plans is not None:
            if man.id not in plans:
                refusals.append(Refusal(man.id, "There is no way there"))
                continue
            job.route, job.facing, job.marks, _ = plans[man.id]
            job.march = marches[man.id]
        command.assign(world, man, job)


def _delay(world: World, man: Man) -> int:
    ticks = 0
    for adjust in world.hooks.order_delay:
        ticks = adjust(world, man, ticks)
    return ticks
