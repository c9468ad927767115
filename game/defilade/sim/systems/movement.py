"""Getting from place to place."""

from math import sqrt

from defilade.rules.definition import Pace, Point, Stance
from defilade.sim import crowding
from defilade.sim.man import Man
from defilade.sim.orders import Move
from defilade.sim.systems.posture import face, interrupt, stop, take_stance, wait
from defilade.sim.world import World
from defilade.terrain.ground import along, distance

_STANCES: dict[Pace, Stance] = {"crawl": "prone", "sneak": "kneeling", "walk": "standing", "run": "standing"}

_HANGING_BACK = 0.5  # share of his pace, until the gap ahead has opened


def path_of(man: Man) -> list[Point]:
    """What he is walking: a few steps of his own come before his order's route."""
    duty = man.duty
    return duty.detour or (duty.job.route if duty.job else duty.detour)


def go(world: World, man: Man, pace: Pace, doing: str) -> None:
    """Set off along his path, or keep going."""
    pose, path, ground = man.pose, path_of(man), world.ground
    if man.health.crippled:
        pace, doing = "crawl", "Crawling: cannot stand"
    if pose.pace is None and ground.toil(man.at, path[0]) is None:  # he has left his path since it was planned
        path[:] = (ground.route(man.at, path[0]) or []) + path[1:]
        if not path or ground.toil(man.at, path[0]) is None:
            path.clear()
            world.report(man, "refused", "finds no way through")
            wait(world, man, "idle", "No way through")
            return
    rising = take_stance(world, man, _STANCES[pace])
    man.aim.burst = 0
    if rising > 1 and pose.pace is None:
        face(world, man, path[0])
        man.activity.action, man.activity.doing, man.activity.wake = "move", doing, world.tick + rising
        return
    pose.pace, pose.speed = pace, _speed(world, man, pace) * (_HANGING_BACK if _on_his_heels(world, man) else 1)
    plain = type(man.order) is Move and not man.duty.later and not world.under_fire(man)
    wait(world, man, "move", doing, beats=2 if plain else 1)


def approach(world: World, man: Man, place: Point, within: float, doing: str, pace: Pace = "run") -> bool | None:
    """True once he is that near, False while he is on his way, and None if he cannot get there."""
    job = man.duty.job
    assert job is not None
    if distance(man.at, place) <= within:
        job.route.clear()
        return True
    if not job.route or distance(job.route[-1], place) > within:
        goal = world.ground.reachable(man.at, place, within)
        job.route[:] = (world.ground.route(man.at, goal) if goal else None) or []
        if not job.route:
            if job.rank >= 0:
                world.report(man, "refused", "cannot get there")
            return None
    go(world, man, "crawl" if world.under_fire(man) and distance(man.at, place) < 8 else pace, doing)
    return False


def step_aside(world: World, man: Man, place: Point | None) -> bool:
    """Start a detour of his own, if the place is free and the way to it is short and straight."""
    duty = man.duty
    duty.detoured = world.tick
    if place is None or distance(man.at, place) < 0.6 or not world.ground.can_stand(*place):
        return False
    toil = world.ground.toil(man.at, place)
    if toil is None or toil > 2.5 * world.rules.reflexes.cover or world.near(place, world.rules.soldiers.spacing):
        return False
    stop(world, man)
    duty.detour = [place]
    return True


def may_step(world: World, man: Man) -> bool:
    return not man.duty.anchored and world.tick - man.duty.detoured > 2 * world.rules.ticks(world.rules.reflexes.danger)


def move(world: World) -> None:
    ground, tick, seconds = world.ground, world.tick, world.rules.time.tick
    creep = world.rules.movement.creep
    for man in world.men:
        pose = man.pose
        if pose.pace is None:
            continue
        path, x, y, lost = path_of(man), pose.x, pose.y, False
        left = max(pose.speed * ground.pace(x, y), creep) * seconds
        while path and left > 0:
            dx, dy = path[0][0] - x, path[0][1] - y
            length = sqrt(dx * dx + dy * dy)
            if length <= left:
                x, y = path.pop(0)
                if path and ground.toil((x, y), path[0]) is None:  # `go` will find him a way
                    left, lost = 0.0, True
            else:
                pose.fx, pose.fy = dx / length, dy / length
                x, y = x + pose.fx * left, y + pose.fy * left
            left -= length
        blocked = ground.pace(x, y) <= 0
        if not blocked:
            pose.x, pose.y, pose.stirs, pose.stirred, pose.moved = x, y, pose.stirs + 1, tick, tick
        if blocked or lost or not path:
            stop(world, man)
            interrupt(world, man)
        if man.duty.carrying is not None:
            burden = world.men[man.duty.carrying].pose
            behind = along((pose.x, pose.y), (pose.fx, pose.fy), -1)
            burden.x, burden.y = behind if ground.pace(*behind) > 0 else (pose.x, pose.y)
            burden.fx, burden.fy, burden.stirred = pose.fx, pose.fy, tick


def keep_apart(world: World) -> None:
    """Men never stack: one steps round the other, wherever there is room to."""
    ground, table = world.ground, world.crowd.table
    for number, x, y in crowding.jostle(table, world.rules.soldiers.spacing).tolist():
        man = world.men[int(number)]
        path = path_of(man) if man.pose.pace else []
        if ground.toil(man.at, (x, y)) is None or not (path or ground.can_stand(x, y)):
            continue
        if path and distance((x, y), path[0]) < 1.5 and (len(path) == 1 or ground.toil((x, y), path[1]) is not None):
            path.pop(0)  # somebody is standing on it
        if not path or ground.toil((x, y), path[0]) is not None:
            man.pose.x, man.pose.y, man.pose.stirred = x, y, world.tick
            table[man.id]["x"], table[man.id]["y"] = x, y


def _on_his_heels(world: World, man: Man) -> bool:
    """A friend going the same way is just ahead. One burst or one grenade should not catch them both."""
    pose = man.pose
    for friend in world.near(man.at, world.rules.reflexes.interval * 0.7, man.side):
        other = friend.pose
        # Along their shared heading, so that only one of the two hangs back.
        ahead = (other.x - pose.x) * (pose.fx + other.fx) + (other.y - pose.y) * (pose.fy + other.fy) > 0
        if ahead and other.pace and other.fx * pose.fx + other.fy * pose.fy > 0.5:
            return True
    return False


def _speed(world: World, man: Man, pace: Pace) -> float:
    rules, pose, health = world.rules, man.pose, man.health
    movement = rules.movement
    share = 1 - movement.overload * max(0.0, man.kit.load - movement.free_load * man.profile.strength)
    share *= 1 - rules.fatigue.pace * man.nerve.fatigue / 100
    if world.on.wounds and health.wounds and not health.crippled:
        for part in health.wounds:
            share *= rules.wounds.leg_pace if part.endswith(("thigh", "leg")) else 1
        share *= rules.wounds.weak_pace if health.weak else 1
    share = max(share, movement.slowest) * man.talent.pace * world.impairment(man).pace
    if man.nerve.rush == "during":
        share *= rules.adrenaline.pace
    climb = (world.ground.level(pose.x + 2 * pose.fx, pose.y + 2 * pose.fy) - world.ground.level(pose.x, pose.y)) / 2
    speed = movement.pace[pace]
    if man.duty.carrying is not None:
        speed = min(speed, rules.wounds.carry if pace == "walk" else rules.wounds.drag)
    return speed * share / (1 + movement.slope * max(0.0, climb))
