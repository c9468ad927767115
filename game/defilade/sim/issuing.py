"""An order as it is given: who it reaches, who refuses it and why, and each man's share of it."""

from collections.abc import Callable

from defilade.rules.definition import Point, Side
from defilade.sim import orders
from defilade.sim.components import Assignment
from defilade.sim.events import Reported
from defilade.sim.kit import rounds_left
from defilade.sim.man import Man
from defilade.sim.orders import Order, Refusal
from defilade.sim.planning import Going, plan
from defilade.sim.systems import command, first_aid, mortars, traps
from defilade.sim.systems.casualties import drop_orders
from defilade.sim.systems.posture import settle
from defilade.sim.systems.sighting import line_of_fire
from defilade.sim.systems.weapons import known_fallen
from defilade.sim.world import World
from defilade.terrain.ground import distance

_MODULES: dict[type, tuple[str, ...]] = {
    orders.Throw: ("grenades",),
    orders.SetTrap: ("grenades",),
    orders.Disarm: ("grenades",),
    orders.Aid: ("wounds",),
    orders.Drag: ("wounds",),
    orders.CallMortars: ("mortars",),
    orders.DemandSurrender: ("subduing", "will"),
}
_FOR_ALL = Going | orders.Watch | orders.Ambush | orders.Hide
_FAR_OFF = 1e6  # metres; a place only to be faced may lie off the map, but not by this much
_OUT = {"down": "He is down", "dead": "He is dead", "surrendered": "He has surrendered", "fled": "He has fled"}


class _Refused(Exception):
    """Nobody can carry the order out."""


def issue(world: World, side: Side, order: Order) -> tuple[Refusal, ...]:
    refusals: list[Refusal] = []
    try:
        _issue(world, side, order, refusals)
    except _Refused as refused:
        refusals.append(Refusal(None, str(refused)))
    for refusal in refusals:
        if refusal.man is not None:
            man = world.men[refusal.man]
            text = f"{man.profile.name}: {refusal.reason}"
            world.tell(Reported(world.tick, side, "refused", text, man.at, man.id), side)
    return tuple(refusals)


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
        if not 0 <= number < len(world.men) or world.men[number].side != side or world.men[number].duty.lost:
            refusals.append(Refusal(None, f"Man {number} is not one of yours"))
        elif reason := _unwilling(world.men[number], order, rank):
            refusals.append(Refusal(number, reason))
        else:
            men.append(world.men[number])
    if not numbers:
        refusals.append(Refusal(None, "There is nobody to give it to"))
    return men, rank


def _unwilling(man: Man, order: Order, rank: int) -> str | None:
    if not man.fit:
        return _OUT[man.health.status]
    if man.nerve.morale == "broken":
        return "Broken: he needs a leader to rally him"
    if man.nerve.morale == "shaken" and isinstance(order, orders.Assault):
        return "Shaken: he will not assault"
    senior = any(job and job.route and rank < job.rank < command.DIRECT for job in (man.duty.job, *man.duty.later))
    if senior and not order.queue and not isinstance(order, command.AT_ONCE):
        return "A senior's order comes first"
    return None


def _issue(world: World, side: Side, order: Order, refusals: list[Refusal]) -> None:
    if world.standing.result:
        raise _Refused("The battle is over")
    points = [getattr(order, key, None) for key in ("to", "at", "toward", "facing")] + list(getattr(order, "via", ()))
    if any(point and max(abs(point[0]), abs(point[1])) > _FAR_OFF for point in points):
        raise _Refused("That is off the map")
    for module in _MODULES.get(type(order), ()):
        if not getattr(world.on, module):
            raise _Refused(f"The {module} rules are switched off")
    if isinstance(order, orders.Go):
        _go(world, side, order)
        return
    men, rank = willing(world, side, order, refusals)
    if not men:
        return
    if isinstance(order, orders.Deploy):
        _deploy(world, men, order, refusals)
        return
    at_once = isinstance(order, command.AT_ONCE)
    if at_once and not order.queue and not order.go_code:
        for man in men:
            command.adopt(world, man, order)
        return
    plans = plan(world, men, order) if isinstance(order, Going) else None
    for place, man in enumerate(_chosen(world, men, order, refusals)):
        job = Assignment(order, rank, world.tick, world.tick + command.delay(world, man), place=place)
        job.waiting = order.go_code
        if plans is not None:
            if man.id not in plans:
                refusals.append(Refusal(man.id, "There is no way there"))
                continue
            job.route, job.facing = plans[man.id]
        command.assign(world, man, job)


def _deploy(world: World, men: list[Man], order: orders.Deploy, refusals: list[Refusal]) -> None:
    zones = [zone for zone in world.setup.map.layout.zones if zone.side == men[0].side]
    if world.tick:
        raise _Refused("The battle has begun")
    if not any(zone.holds(*order.to) for zone in zones):
        raise _Refused("That is outside the deployment zone")
    plans = plan(world, men, orders.Move(to=order.to, facing=order.facing or men[0].duty.facing), within=zones)
    for man in men:
        if man.id not in plans or not any(zone.holds(*man.at) for zone in zones):
            refusals.append(Refusal(man.id, "He has to start where he is"))
            continue
        drop_orders(world, man)
        man.move_to(plans[man.id].route[-1])
        man.duty.facing = plans[man.id].facing
        settle(world, man)


def _go(world: World, side: Side, order: orders.Go) -> None:
    waiting = [(man, job) for man in world.sides[side] for job in man.duty.later if job.waiting == order.code]
    if not waiting:
        raise _Refused(f"Nobody is waiting for go-code {order.code}")
    for man, job in waiting:
        job.waiting, job.given = None, world.tick
        if man.duty.later:
            command.take_up(world, man)


def _chosen(world: World, men: list[Man], order: Order, refusals: list[Refusal]) -> list[Man]:
    """Those of them who are to carry it out."""
    if isinstance(order, _FOR_ALL):
        return men
    side, explosives = men[0].side, world.content.explosives

    def nearest(place: Point, able: Callable[[Man], object], otherwise: str) -> list[Man]:
        ranked = sorted(filter(able, men), key=lambda man: (man.nerve.fear == "pinned", distance(man.at, place)))
        if not ranked:
            raise _Refused(otherwise)
        return ranked

    def other(number: int, known: Callable[[Man], object], otherwise: str) -> Man:
        if not 0 <= number < len(world.men) or not known(world.men[number]):
            raise _Refused(otherwise)
        return world.men[number]

    def in_sight(man: Man) -> bool:
        return man.side != side and world.spotted(man) and getattr(man.sighting.contact, "status", "") == "fit"

    if (place := getattr(order, "at", None)) and not world.ground.holds(*place):
        raise _Refused("That is off the map")
    match order:
        case orders.Fire():
            return _able_to_fire(world, men, order, other(order.target, in_sight, "Nobody has him in sight"), refusals)
        case orders.Suppress():
            return _able_to_fire(world, men, order, order.at, refusals)
        case orders.Follow():
            leader = other(order.leader, lambda man: man.side == side and man.fit, "There is no such man to follow")
            return nearest(leader.at, lambda man: man is not leader, "He cannot follow himself")
        case orders.Throw() | orders.SetTrap():
            name, use = order.explosive, "thrown" if isinstance(order, orders.Throw) else "trap"
            if name not in explosives or explosives[name].use != use:
                raise _Refused(f"{name!r} is not something to {'throw' if use == 'thrown' else 'set'}")
            none = f"Nobody has any {explosives[name].name.lower()} left"
            return nearest(order.at, lambda man: man.kit.explosives.get(name), none)[:1]
        case orders.Aid():
            patient = other(order.patient, lambda man: man.side == side, "He is not one of yours")
            able = nearest(patient.at, lambda man: first_aid.needs(man, patient), "They can do nothing for him")
            return sorted(able, key=lambda man: not man.talent.medic)[: 1 + world.on.teamwork]
        case orders.Drag():
            patient = other(
                order.patient, lambda man: man.side == side and man.health.status == "down", "He is not down"
            )
            return nearest(patient.at, lambda man: not man.health.crippled, "Nobody is fit to move him")[:1]
        case orders.Scavenge():
            body = other(order.body, lambda body: known_fallen(men[0], body), "No fallen man is known there")
            return nearest(body.at, bool, "")[:1]
        case orders.Disarm():
            if traps.found_near(world, side, order.at) is None:
                raise _Refused("No trap has been found there")
            return nearest(order.at, bool, "")[:1]
        case orders.CallMortars():
            jobs = [job for man in world.sides[side] for job in (man.duty.job, *man.duty.later) if job]
            calling = sum(isinstance(job.order, orders.CallMortars) for job in jobs)
            if world.standing.mortars[side] <= calling or mortars.shell(world, men[0]) is None:
                raise _Refused("No mortar missions are left")
            return nearest(order.at, lambda man: man.profile.radio, "None of them has a radio")[:1]
        case orders.DemandSurrender():
            enemy, reach = other(order.target, in_sight, "Nobody has him in sight"), world.rules.subduing.reach
            able = nearest(
                enemy.at, lambda man: distance(man.at, enemy.at) <= reach, f"Too far: get within {reach:g} m"
            )
            return [max(able, key=lambda man: man.talent.presence)]
    return men


def _able_to_fire(world: World, men: list[Man], order: Order, mark: Man | Point, refusals: list[Refusal]) -> list[Man]:
    """A queued order is taken on trust, since he may be somewhere else by then."""
    able, (place, tall) = [], (mark.at, mark.pose.top) if isinstance(mark, Man) else (mark, None)
    for man in men:
        line = line_of_fire(world, man, place, tall)
        if not rounds_left(man.kit.gun) and not rounds_left(man.kit.other):
            refusals.append(Refusal(man.id, "Out of ammunition"))
        elif not order.queue and isinstance(line, str):
            refusals.append(Refusal(man.id, line))
        elif not order.queue and not isinstance(line, str) and line.metres > man.weapon.bands[-1]:
            refusals.append(Refusal(man.id, "Out of range"))
        else:
            able.append(man)
    return able
