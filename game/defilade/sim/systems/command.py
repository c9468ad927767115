"""Orders on their way to men, and leaders. The delays and the succession are module `command`."""

from dataclasses import replace

from defilade.sim import orders
from defilade.sim.components import NEVER, Assignment, Formation
from defilade.sim.man import Man, apart
from defilade.sim.systems.casualties import drop_orders
from defilade.sim.systems.movement import path_of
from defilade.sim.systems.posture import interrupt, rouse, stop
from defilade.sim.world import World
from defilade.terrain.ground import along, distance, heading

DIRECT, OWN_IDEA = 1000, -1  # the ranks of an order to men by id, and of a man's own errand
# These go on until there is something else to do.
STANDING = (orders.Watch, orders.Ambush, orders.Hide, orders.Suppress, orders.Patrol, orders.Follow)
AT_ONCE = (orders.Halt, orders.TakeStance, orders.StandingOrders)


def men_of(world: World, unit: Formation) -> list[int]:
    """Its own men, then those of the units under it."""
    members, men = {unit.id}, list(unit.men)
    for other in world.units[unit.id + 1 :]:  # units are numbered depth first
        if other.parent not in members:
            break
        members.add(other.id)
        men += other.men
    return men


def delay(world: World, man: Man) -> int:
    """Ticks that an order takes to reach him from his side's commander."""
    if not world.on.command:
        return 0
    rules = world.rules.command
    leaders = (world.men[unit.leader] for unit in world.seniors[man.side] if unit.leader is not None)
    commander, leader = next((man for man in leaders if not man.duty.lost), None), world.units[man.member.unit].leader
    if commander is None or leader is None:
        return rules.runner
    relayed = apart(man, world.men[leader]) <= rules.voice
    if distance(world.men[leader].at if relayed else man.at, commander.at) <= rules.voice:
        return 0
    if apart(man, commander) <= rules.voice:
        return 0
    return rules.radio if man.duty.netted and commander.duty.netted else rules.runner


def assign(world: World, man: Man, job: Assignment) -> None:
    duty = man.duty
    if not job.order.queue and not isinstance(job.order, AT_ONCE):
        duty.later.clear()
    duty.later.append(job)
    rouse(world, man)
    take_up(world, man)


def take_up(world: World, man: Man) -> None:
    """Start his next order, if it has reached him and he is free for it."""
    duty = man.duty
    job, current = duty.later[0], duty.job
    if job.due > world.tick or job.waiting or (job.order.queue and current and not isinstance(current.order, STANDING)):
        return
    duty.later.pop(0)
    if isinstance(job.order, AT_ONCE):
        adopt(world, man, job.order)
        return
    if current and isinstance(job.order, (orders.Throw, orders.CallMortars, orders.DemandSurrender)) and not duty.later:
        duty.later.append(resumed(current))  # a moment's work does not cancel what he was doing
    stop(world, man)
    man.set_job(job)
    duty.detour, duty.carrying, duty.anchored = [], None, False
    if isinstance(job.order, (orders.Watch, orders.Ambush)):
        duty.facing = job.order.toward
    elif isinstance(job.order, orders.Suppress):
        duty.facing = job.order.at
    elif job.route:
        duty.stance = None
        job.rounds = job.rounds or ([man.at, *job.route] if isinstance(job.order, orders.Patrol) else [])
    interrupt(world, man)


def adopt(world: World, man: Man, order: orders.Order) -> None:
    """The orders that take no time. They need no runner: halt means halt."""
    duty = man.duty
    if type(order) is orders.Halt:
        onward = path_of(man)[:1]
        drop_orders(world, man)
        duty.anchored = True
        if onward and not world.ground.can_stand(*man.at):  # he gets off the wall first
            steps = (along(man.at, heading(man.at, onward[0]), step / 2) for step in range(1, 6))
            duty.detour = [step for step in steps if world.ground.can_stand(*step)][:1]
    elif type(order) is orders.TakeStance:
        duty.stance = order.stance
    elif type(order) is orders.StandingOrders:
        duty.fire, duty.shots = order.fire or duty.fire, order.shots or duty.shots
    if type(order) is orders.Halt or not man.activity.task:
        interrupt(world, man)


def resumed(job: Assignment) -> Assignment:
    return replace(job, order=replace(job.order, queue=True))


def keep_in_touch(world: World) -> None:
    """Once a beat: who has a radio within earshot, and who leads."""
    rules, men = world.rules.command, world.men
    for man in map(men.__getitem__, world.crowd.renetted()):
        man.set_netted(not man.duty.netted)
    for unit in world.units:
        if unit.leader is not None and not _can_lead(men[unit.leader]):
            _appoint(world, unit, None)
        if unit.leader is None and world.tick >= unit.vacant + rules.succession * world.on.command:
            _succeed(world, unit)


def _appoint(world: World, unit: Formation, leader: int | None) -> None:
    unit.leader, unit.vacant = leader, world.tick if leader is None else NEVER


def _can_lead(man: Man) -> bool:
    return man.health.status == "fit" and man.nerve.morale != "broken"


def _succeed(world: World, unit: Formation) -> None:
    """The leader of a unit under it steps up, or else the man with most presence."""
    leaders = {other.leader for other in world.units if other.parent == unit.id}
    able = [man for man in map(world.men.__getitem__, men_of(world, unit)) if _can_lead(man)]
    unit.vacant = world.tick
    if able:
        heir = max(able, key=lambda man: (man.id in leaders, man.talent.presence))
        _appoint(world, unit, heir.id)
        world.report(heir, "leader", f"takes over {unit.name}")
