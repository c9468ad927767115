"""What a man does next. Both sides' men share these reflexes; he thinks only when an action ends or he is woken."""

from defilade.sim.behaviour.cover import seek_cover
from defilade.sim.behaviour.fighting import fight, stand_by
from defilade.sim.combat import weapons
from defilade.sim.interface import orders
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.kit import main_gun, rounds_left
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems import command, tasks
from defilade.sim.systems.movement import INTENT, go, may_step
from defilade.sim.systems.posture import get_down, wait
from defilade.terrain.ground import distance


def think(world: World) -> None:
    tick = world.tick
    awake = [man for man in world.men.values() if man.activity.wake <= tick]
    for hook in world.hooks.on_waking:
        hook(world, awake)
    for man in awake:
        if man.activity.wake <= tick:
            if man.activity.task:
                tasks.finish(world, man)
            if man.health.status == "fit":
                _decide(world, man)


def _decide(world: World, man: Man) -> None:
    duty = man.duty
    if duty.lost:
        get_down(world, man)
        wait(world, man, "hide", "Lying low until he is found")
        return
    if duty.later:
        command.take_up(world, man)
        if man.activity.task:
            return
    threats = _take_stock(world, man)
    if (duty.detour or (duty.job and duty.job.route)) and not world.ground.can_stand(man.pose.x, man.pose.y):
        go(world, man, man.pose.pace or "walk", "Climbing over")
        return
    for _, react in world.hooks.reflexes:
        if react(world, man, threats):
            return
    if duty.detour:
        go(world, man, "run" if distance(man.at, duty.detour[-1]) > 1.5 else "sneak", duty.reason, INTENT)
    elif not _obey(world, man, threats):
        _left_to_himself(world, man, threats)


def _take_stock(world: World, man: Man) -> Threats:
    targets, nearest = [], None
    for number in world.minds[man.id, :-1].tolist() if world.in_mind[man.id, 0] >= 0 else ():
        if number < 0:
            break
        target = world.actors[number]
        if target.health.status == "fit" and not target.lost:
            metres = apart(man, target)
            man.nerve.saw_enemy, nearest = world.tick, metres if nearest is None or metres < nearest else nearest
            targets.append(target)
    for hook in world.hooks.on_contact if targets else ():
        hook(world, man)
    return Threats(targets, nearest, world.in_mind[man.id, -1])


def _obey(world: World, man: Man, threats: Threats) -> bool:
    """Returns whether his order has taken up this moment."""
    job = man.duty.job
    run = job and world.order_rules[type(job.order)].run
    return bool(job and run and run(world, man, job, threats))


def _left_to_himself(world: World, man: Man, threats: Threats) -> None:
    if weapons.tend(world, man, threats.nearest) or seek_cover(world, man):
        return
    why = fight(world, man, threats.targets, threats.rumour)
    if why is not None and not _see_to_things(world, man, threats):
        stand_by(world, man, why, threats.rumour)


def _see_to_things(world: World, man: Man, threats: Threats) -> bool:
    """In a lull he binds his own wound. With no rounds left he looks for some, lull or not."""
    duty, targets, empty = man.duty, threats.targets, not rounds_left(main_gun(man))
    if (targets or world.under_fire(man)) and not empty:
        return False
    for care in () if targets else world.hooks.self_care:
        if care(world, man):
            return True
    if not empty or duty.later or not may_step(world, man) or not world.rule_of(man).errands:
        return False
    duty.detoured = world.tick
    if not (body := weapons.worth_searching(world, man)):
        return False
    world.call_out(man, "I need ammunition!")
    command.send_on_errand(world, man, orders.Scavenge(men=(man.id,), body=body.id))
    return _obey(world, man, threats)
