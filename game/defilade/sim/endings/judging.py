"""When a side breaks off, when the battle is over, and whose mission is accomplished."""

from defilade.content.scenario import LEAVING
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.sim.endings import ground, missions, resolve, scoring, withdrawal
from defilade.sim.interface.orders import Ceasefire, Refusal, Withdraw
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Refused
from defilade.sim.state.world import SLOW, World

_OFFERS = Message("offers-ceasefire", "resolve", "We have offered a ceasefire")
_IS_OFFERED = Message("is-offered-ceasefire", "resolve", "The enemy offers a ceasefire")
_LAPSES = Message("ceasefire-lapses", "resolve", "The enemy fights on")


def judge(world: World) -> None:
    """Once a beat. Both sides are judged on the same moment before either acts on it, so no tie favours one."""
    if world.state.result:
        return
    present = ground.contest(world)
    for side in SIDES:
        missions.carry_out(world, side, present)
    for side in () if world.tick // world.beat % SLOW else SIDES:
        resolve.weigh(world, side)
    if not any(map(world.leaving, SIDES)):
        for side, why in [(side, why) for side in SIDES if (why := _beaten(world, side))]:
            withdrawal.break_off(world, side, why)
    for side in SIDES:
        if world.leaving(side):
            withdrawal.direct(world, side)
        lapsed = world.tick - world.state.sides[side].offered - world.rules.ticks(world.rules.withdrawal.offer)
        if 0 < lapsed <= world.beat:
            world.announce(_LAPSES, side, world.objectives[0].centre)
    _end_if_due(world)


def time_limit(world: World) -> int:
    return world.rules.ticks(world.setup.minutes * 60)


def _beaten(world: World, side: Side) -> str:
    """Why it has to break off, if it does."""
    enemy = enemy_of(side)
    if (verdict := missions.verdict(world, side)) is not None:
        return "" if verdict[0] else f"{world.name_of(side)} {verdict[1]}"
    if (verdict := missions.verdict(world, enemy)) and verdict[0]:
        return f"{world.name_of(enemy)} {verdict[1]}"
    if resolve.had_enough(world, side):
        return f"{world.name_of(side)} has had enough, and has pulled out"
    return f"{world.name_of(enemy)} has taken its objectives" if ground.conceded(world, side) else ""


def _end_if_due(world: World) -> None:
    state, leaving = world.state, [side for side in SIDES if world.leaving(side)]
    late, offers = world.tick >= time_limit(world), [side for side in SIDES if resolve.offer_stands(world, side)]
    staying = [side for side in SIDES if side not in leaving]
    gone = [side for side in staying if not any(man.fit and not man.lost for man in world.sides[side])]
    spared = bool(gone) or any(side in offers for side in staying) or len(offers) == 2
    if leaving and (late or spared or all(withdrawal.is_over(world, side) for side in leaving)):
        reason = state.sides[leaving[0]].why if staying else "Both sides have pulled out"
    elif late or len(offers) == 2:
        reason = "Time has run out" if late else "Both sides have agreed to a ceasefire"
    elif not leaving and all(missions.verdict(world, side) for side in SIDES):
        reason = "Both sides have got through"
    else:
        return
    in_time = [side for side in SIDES if _accomplished(world, side)]
    for side in leaving:
        withdrawal.finish(world, side, spared=spared or late or not staying)
    done = in_time if late else [side for side in SIDES if _accomplished(world, side)]
    state.accomplished = done[0] if len(done) == 1 else None
    state.result = scoring.leader(world), reason


def _accomplished(world: World, side: Side) -> bool:
    enemy = enemy_of(side)
    (own, _), (theirs, _) = (missions.verdict(world, each) or (None, "") for each in (side, enemy))
    if own or theirs or world.leaving(side) or missions.spoiled(world, side):
        return bool(own)
    return world.leaving(enemy) or _ahead(world, side)


def _ahead(world: World, side: Side) -> bool:
    """With both sides still on the field, at the time limit or a ceasefire."""
    holders, defender, enemy = world.state.holders, world.setup.scenario.defender, enemy_of(side)
    own, theirs = _stands(world, side), _stands(world, enemy)
    if own is not None or theirs is not None:
        return not theirs if own is None else own
    return defender == side if defender else holders.count(side) > holders.count(enemy)


def _stands(world: World, side: Side) -> bool | None:
    """Whether its goal is met as things stand; None if that depends on the ground."""
    goal = world.forces[side].goal
    if goal == "hold":
        return all(
            held == side for held, it in zip(world.state.holders, world.objectives, strict=True) if it.side == side
        )
    return True if goal == "survive" else False if goal in LEAVING else None


def _withdraw(world: World, side: Side, _order: Withdraw, _: list[Refusal]) -> None:
    if world.leaving(side):
        raise Refused("They are already pulling out")
    enemy = world.state.sides[enemy_of(side)]
    if enemy.broke_off is not None and enemy.broke_off < world.tick:
        world.state.sides[side].offered = world.tick  # it has won, and need only stop
    else:
        withdrawal.break_off(world, side, f"{world.name_of(side)} has withdrawn")


def _offer(world: World, side: Side, _order: Ceasefire, _: list[Refusal]) -> None:
    if resolve.offer_stands(world, side):
        raise Refused("The offer still stands")
    world.state.sides[side].offered = world.tick
    if not world.leaving(enemy_of(side)):
        world.announce(_OFFERS, side, world.objectives[0].centre)
        world.announce(_IS_OFFERED, enemy_of(side), world.objectives[0].centre)


RULES = (OrderRule(order=Withdraw, give=_withdraw, queues=False), OrderRule(order=Ceasefire, give=_offer, queues=False))
