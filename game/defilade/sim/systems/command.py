"""Orders on their way to men, and leaders."""

from dataclasses import replace

from defilade.sim.interface import orders
from defilade.sim.state.actors import Man
from defilade.sim.state.components import NEVER, Assignment, UnitState
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems.posture import interrupt, rouse, stop

DIRECT, OWN_IDEA = 1000, -1  # the ranks of an order to men by id, and of a man's own errand
_GIVES_UP = Message("gives-up", "refused", "{man} stops: {detail}")
_TAKES_OVER = Message("takes-over", "leader", "{man} takes over {detail}")


def men_of(world: World, unit: UnitState) -> list[int]:
    """Its own men, then those of the units under it."""
    members, men = {unit.id}, list(unit.men)
    for other in world.units[unit.id + 1 :]:
        if other.parent in members:
            members.add(other.id)
            men += other.men
    return men


def assign(world: World, man: Man, job: Assignment) -> None:
    duty = man.duty
    if not job.order.queue and not world.order_rules[type(job.order)].at_once:
        duty.later.clear()
    duty.later.append(job)
    rouse(world, man)
    take_up(world, man)


def take_up(world: World, man: Man) -> None:
    """Start his next order, if it has reached him and he is free for it."""
    duty = man.duty
    job, current = duty.later[0], duty.job
    if job.due > world.tick or job.waiting or (job.order.queue and current and not world.rule_of(man).standing):
        return
    rule = world.order_rules[type(duty.later.pop(0).order)]
    if rule.at_once:
        rule.at_once(world, man, job.order)
        return
    if current and rule.brief and not duty.later:
        duty.later.append(resumed(current))
    stop(world, man)
    man.set_job(job)
    duty.detour, duty.carrying, duty.anchored = [], None, False
    if job.route and job.rank != OWN_IDEA:
        duty.stance = None
    if rule.start:
        rule.start(world, man, job)
    interrupt(world, man)


def send_on_errand(world: World, man: Man, *errands: orders.Order) -> None:
    """Of his own accord. Afterwards he goes back to his place, or on with his route, and to whatever he was doing."""
    duty, tick = man.duty, world.tick
    after = [resumed(duty.job)] if duty.job else []
    if not any(job.route for job in (*after, *duty.later)):
        back = orders.Move(men=(man.id,), to=man.at, pace="run", exact=True, queue=True)
        after.insert(0, Assignment(back, OWN_IDEA, tick, tick, [man.at], duty.facing))
    first, *rest = (Assignment(replace(errand, queue=True), OWN_IDEA, tick, tick) for errand in errands)
    stop(world, man)
    man.set_job(first)
    duty.later[:0], duty.detour = rest + after, []


def give_up(world: World, man: Man, reason: str) -> None:
    """An order never ends unfinished without a word."""
    if man.duty.job and man.duty.job.rank != OWN_IDEA:
        world.report(_GIVES_UP, man, detail=reason)
    man.set_job(None)


def resumed(job: Assignment) -> Assignment:
    return replace(job, order=replace(job.order, queue=True))


def keep_in_touch(world: World) -> None:
    """Once a beat: who has a radio within earshot, and who leads."""
    men, wait = world.men, sum([delay(world) for delay in world.hooks.succession_delay])
    for man in map(men.__getitem__, world.table.renetted()):
        man.set_netted(not man.duty.netted)
    for unit in world.units:
        if unit.leader is not None and not _can_lead(men[unit.leader]):
            _appoint(world, unit, None)
        if unit.leader is None and world.tick >= unit.vacant + wait:
            _succeed(world, unit)


def _appoint(world: World, unit: UnitState, leader: int | None) -> None:
    unit.leader, unit.vacant = leader, world.tick if leader is None else NEVER


def _can_lead(man: Man) -> bool:
    return man.health.status == "fit" and man.nerve.morale != "broken"


def _succeed(world: World, unit: UnitState) -> None:
    """The leader of a unit under it steps up, or else the man with most presence."""
    leaders = {other.leader for other in world.units if other.parent == unit.id}
    able = [man for man in map(world.men.__getitem__, men_of(world, unit)) if _can_lead(man)]
    unit.vacant = world.tick
    if able:
        heir = max(able, key=lambda man: (man.id in leaders, man.stats.presence))
        _appoint(world, unit, heir.id)
        if not world.leaving(unit.side):  # or each man who gets away would hand over to the next
            world.report(_TAKES_OVER, heir, detail=unit.name)
