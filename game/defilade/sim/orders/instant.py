"""The orders that take no time. They need no runner: halt means halt."""

from defilade.rules.definition import Side
from defilade.sim.interface import orders
from defilade.sim.interface.orders import Refusal
from defilade.sim.orders.issuing import willing
from defilade.sim.orders.planning import plan
from defilade.sim.state.actors import Man
from defilade.sim.state.order_rule import Refused
from defilade.sim.state.world import World
from defilade.sim.systems import command
from defilade.sim.systems.casualties import drop_orders
from defilade.sim.systems.posture import interrupt, settle
from defilade.terrain.ground import along, heading

_SPILL = 15.0  # metres outside a small zone that its men may have had to stand


def halt(world: World, man: Man, _: orders.Halt) -> None:
    onward = man.path[:1]
    drop_orders(world, man)
    man.duty.anchored = True
    if onward and not world.ground.can_stand(*man.at):  # he gets off the wall first
        steps = (along(man.at, heading(man.at, onward[0]), step / 2) for step in range(1, 6))
        man.duty.detour = [step for step in steps if world.ground.can_stand(*step)][:1]
    interrupt(world, man)


def keep_stance(world: World, man: Man, order: orders.TakeStance) -> None:
    man.duty.stance = order.stance
    if not man.activity.task:
        interrupt(world, man)


def set_policy(world: World, man: Man, order: orders.StandingOrders) -> None:
    duty = man.duty
    duty.fire, duty.shots = order.fire or duty.fire, order.shots or duty.shots
    if not man.activity.task:
        interrupt(world, man)


def deploy(world: World, side: Side, order: orders.Deploy, refusals: list[Refusal]) -> None:
    men, zones = (
        willing(world, side, order, refusals)[0],
        [it for it in world.setup.map.layout.zones if it.side == side],
    )
    if not men:
        return
    if world.tick:
        raise Refused("The battle has begun")
    if not any(zone.holds(*order.to) for zone in zones):
        raise Refused("That is outside the deployment zone")
    plans = plan(world, men, orders.Move(to=order.to, facing=order.facing or men[0].duty.facing), within=zones)
    for man in men:
        if man.id not in plans or not any(zone.holds(*man.at, margin=_SPILL) for zone in zones):
            refusals.append(Refusal(man.id, "He has to start where he is"))
            continue
        drop_orders(world, man)
        man.move_to(plans[man.id].route[-1])
        man.duty.facing = plans[man.id].facing
        settle(world, man)


def go(world: World, side: Side, order: orders.Go, _: list[Refusal]) -> None:
    waiting = [(man, job) for man in world.sides[side] for job in man.duty.later if job.waiting == order.code]
    if not waiting:
        raise Refused(f"Nobody is waiting for go-code {order.code}")
    for man, job in waiting:
        job.waiting, job.given = None, world.tick
        if man.duty.later:
            command.take_up(world, man)
