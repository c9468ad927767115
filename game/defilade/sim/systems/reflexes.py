"""What a man does next. Both sides' men share these reflexes; he thinks only when an action ends or he is woken."""

from types import NoneType

from defilade.rules import chance
from defilade.sim import orders
from defilade.sim.components import Assignment
from defilade.sim.kit import main_gun, rounds_left
from defilade.sim.man import Man, apart
from defilade.sim.systems import adrenaline, command, errands, first_aid, marching, melee, weapons, will
from defilade.sim.systems.blasts import live_grenade_near
from defilade.sim.systems.bullets import Bullet
from defilade.sim.systems.fighting import fight, obey_fire_order, stand_by
from defilade.sim.systems.movement import INTENT, go, may_step, step_aside
from defilade.sim.systems.posture import get_down, stop, take_stance, wait
from defilade.sim.world import World
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import along, distance

_COWERING = 2  # beats between a pinned man's thoughts of firing


def think(world: World) -> list[Bullet]:
    """Returns the rounds fired."""
    volley: list[Bullet] = []
    tick = world.tick
    awake = [man for man in world.men if man.activity.wake <= tick]
    if fighters := [man for man in awake if man.activity.task == "blow"]:
        melee.exchange(world, fighters)
    for man in awake:
        if man.activity.wake <= tick:
            if man.activity.task:
                errands.finish(world, man)
            if man.health.status == "fit":
                _decide(world, man, volley)
    return volley


def _decide(world: World, man: Man, volley: list[Bullet]) -> None:
    duty, nerve = man.duty, man.nerve
    if duty.lost:
        get_down(world, man)
        wait(world, man, "hide", "Lying low until he is found")
        return
    if duty.later:
        command.take_up(world, man)
        if man.activity.task:
            return
    rumour, pose, targets, nearest = world.in_mind[man.id, -1], man.pose, [], None
    for number in world.minds[man.id, :-1].tolist() if world.in_mind[man.id, 0] >= 0 else ():
        if number < 0:
            break
        target = world.men[number]
        if target.health.status == "fit" and not target.duty.lost:
            metres = apart(man, target)
            nerve.saw_enemy, nearest = world.tick, metres if nearest is None or metres < nearest else nearest
            targets.append(target)
    if targets and nerve.rush == "before":
        adrenaline.stir(world, man)
    if (duty.detour or (duty.job and duty.job.route)) and not world.ground.can_stand(pose.x, pose.y):
        go(world, man, man.pose.pace or "walk", "Climbing over")
    elif world.tick < man.health.stunned:
        get_down(world, man)
        wait(world, man, "cower", "Stunned")
    elif nerve.morale == "broken":
        will.panic(world, man)
    elif nearest is not None and nearest <= world.rules.melee.reach and world.on.melee and melee.grapple(world, man):
        pass
    elif live_grenade_near(world, man):
        stop(world, man)
        take_stance(world, man, "prone")
        wait(world, man, "cower", "Grenade!")
    elif nerve.fear == "pinned" and not man.aim.burst:
        _pinned(world, man, targets, nearest, volley)
    elif duty.detour:
        go(world, man, "run" if distance(man.at, duty.detour[-1]) > 1.5 else "sneak", "Shifting position", INTENT)
    elif duty.job is None or not _obey(world, man, duty.job, targets, nearest, volley):
        _left_to_himself(world, man, targets, nearest, rumour, volley)


def _obey(
    world: World, man: Man, job: Assignment, targets: list[Man], nearest: float | None, volley: list[Bullet]
) -> bool:
    """Returns whether his order has taken up this moment."""
    order = job.order
    if type(order) in marching.ORDERS:
        return marching.march(world, man, job, targets, nearest, volley)
    if type(order) is orders.Suppress or type(order) is orders.Fire:
        return weapons.tend(world, man, nearest) or _seek_cover(world, man) or obey_fire_order(world, man, job, volley)
    return type(order) not in command.STANDING and errands.run(world, man, job)


def _pinned(world: World, man: Man, targets: list[Man], nearest: float | None, volley: list[Bullet]) -> None:
    """He hugs his cover, fires seldom and will not advance, but he can crawl back."""
    job, (tx, ty) = man.duty.job, man.nerve.threat
    if job and job.route:
        (x, y), back = job.route[-1], isinstance(job.order, orders.FallBack)
        if back or (x - man.pose.x) * tx + (y - man.pose.y) * ty < -0.5 * distance(man.at, (x, y)):
            man.duty.detour.clear()
            go(world, man, "crawl", "Pinned: crawling back", INTENT)
            return
    if man.duty.detour or (man.pose.pace is None and _find_cover(world, man)):
        go(world, man, "crawl", "Pinned: crawling to cover", INTENT)
        return
    if weapons.tend(world, man, nearest):
        get_down(world, man)
        return
    desperate = nearest is not None and nearest <= world.rules.initiative.close / 2
    rising = targets and (desperate or man.activity.action == "aim" or _dares(world, man))
    if not (rising and fight(world, man, targets, volley) is None):
        get_down(world, man)
        doing = "Pinned: will not advance" if job and job.route else "Pinned"
        wait(world, man, "cower", doing, None, _COWERING if targets else INTENT)


def _dares(world: World, man: Man) -> bool:
    """One roll stands for the whole of a spell of cowering, however often he is roused in it."""
    spell = (world.tick + man.phase) // (_COWERING * world.beat)
    return chance.roll(world.standing.seed, spell, man.id, "pinned") < _COWERING * world.rules.suppression.seldom


def _left_to_himself(
    world: World, man: Man, targets: list[Man], nearest: float | None, rumour: int, volley: list[Bullet]
) -> None:
    if weapons.tend(world, man, nearest) or _seek_cover(world, man):
        return
    why = fight(world, man, targets, volley, rumour)
    if why is not None and not _see_to_things(world, man, targets):
        stand_by(world, man, why, rumour)


def _seek_cover(world: World, man: Man) -> bool:
    if not (world.under_fire(man) and _find_cover(world, man)):
        return False
    go(world, man, "run" if distance(man.at, man.duty.detour[-1]) > 1.5 else "crawl", "Taking cover", INTENT)
    return True


def _find_cover(world: World, man: Man) -> bool:
    rules, way, at = world.rules.reflexes, man.nerve.threat, (man.pose.x, man.pose.y)
    if not may_step(world, man) or man.aim.burst or world.ground.parapet(at, way) > LOW_COVER:
        return False
    eye = world.heights["standing"] - world.eye
    if not world.ground.any_cover(at, rules.cover, way, eye):
        return step_aside(world, man, None)
    taken = [
        friend.duty.detour[-1] if friend.duty.detour else (friend.pose.x, friend.pose.y)
        for friend in world.near(at, rules.cover + rules.interval, man.side)
        if friend is not man
    ]
    spot = world.ground.best_spot(at, rules.cover, along(at, way, 100), taken, rules.interval / 2, eye, covered=True)
    return step_aside(world, man, spot)


def _see_to_things(world: World, man: Man, targets: list[Man]) -> bool:
    """In a lull he binds his own wound, helps a casualty, or looks for ammunition, and then goes back to his place."""
    duty, empty = man.duty, not rounds_left(main_gun(man))
    if (targets or world.under_fire(man)) and not empty:
        return False
    if man.health.bleeding and not targets:
        first_aid.bandage(world, man, man)
        return True
    if duty.later or not isinstance(man.order, (orders.Watch, NoneType)) or not may_step(world, man):
        return False
    duty.detoured = world.tick
    errand: orders.Order
    if empty and (body := weapons.worth_searching(world, man)):
        errand = orders.Scavenge(men=(man.id,), body=body.id)
    elif world.on.wounds and not targets and (patient := first_aid.patient_near(world, man)):
        errand, patient.health.helper = orders.Aid(men=(man.id,), patient=patient.id), man.id
    else:
        return False
    back = orders.Move(men=(man.id,), to=man.at, pace="run", exact=True, queue=True)
    duty.later = [Assignment(back, command.OWN_IDEA, world.tick, world.tick, [man.at], duty.facing)]
    duty.later += [command.resumed(duty.job)] if duty.job else []
    man.set_job(job := Assignment(errand, command.OWN_IDEA, world.tick, world.tick))
    return errands.run(world, man, job)
