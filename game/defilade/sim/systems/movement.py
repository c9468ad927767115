"""Getting from place to place."""

from math import sqrt

from defilade.rules.definition import Pace, Point, Stance
from defilade.sim.state.actors import Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems.dangers import Hazard, crosses, hazards, inside, safe_route, tolls
from defilade.sim.systems.posture import face, interrupt, stop, take_stance, wait
from defilade.terrain.ground import COMPASS, along, distance

_STANCES: dict[Pace, Stance] = {"crawl": "prone", "sneak": "kneeling", "walk": "standing", "run": "standing"}
_NO_WAY = Message("finds-no-way", "refused", "{man} finds no way through")
_CANNOT_REACH = Message("cannot-reach", "refused", "{man} cannot get there")
ARMS_LENGTH = 1.6
_LOOK_AHEAD = 20.0  # metres
INTENT = 4  # beats that a man keeps going without a second thought, unless news wakes him


def go(world: World, man: Man, pace: Pace, doing: str, beats: int = 1) -> None:
    """Set off along his path, or keep going, and think again on arrival or after so many beats."""
    pose, path, ground = man.pose, man.path, world.ground
    for first in world.hooks.before_moving:
        if first(world, man):
            return
    if man.health.crippled:
        pace, doing = "crawl", "Crawling: cannot stand"
    if pose.pace is None and ground.walk_cost(man.at, path[0]) is None:  # he has left his path since it was planned
        path[:] = safe_route(world, man.side, man.at, path[0]) + path[1:]
        if not path or ground.walk_cost(man.at, path[0]) is None:
            path.clear()
            world.report(_NO_WAY, man)
            wait(world, man, "idle", "No way through")
            return
    if (circles := hazards(world, man.side)) and not _keep_clear(world, man, circles) and pace == "run":
        pace, doing = "walk", "Picking his way"
    rising = take_stance(world, man, _STANCES[pace])
    man.aim.burst = 0
    if rising > 1 and pose.pace is None:
        face(world, man, path[0])
        man.activity.action, man.activity.doing, man.activity.wake = "move", doing, world.tick + rising
        return
    job = man.duty.job
    man.set_pace(pace, speed_of(world, man, pace) * (job.haste if job and not man.duty.detour else 1.0))
    wait(world, man, "move", doing, None, beats)


def _keep_clear(world: World, man: Man, circles: list[Hazard]) -> bool:
    """Bend the next stretch of his path round any danger found since it was planned.

    False if he has to pass a small one.
    """
    path, at = man.path, man.at
    near = [(place, radius) for place, radius in circles if radius < distance(at, place) < radius + _LOOK_AHEAD]
    if not near or not crosses([at, *path[:4]], near):
        return True
    beyond = next((index for index, point in enumerate(path) if index >= 3 and not inside(point, near)), len(path) - 1)
    if not inside(path[beyond], near) and (way := world.ground.route(at, path[beyond], tolls(world, near))):
        path[: beyond + 1] = way
    return not crosses([at, *path[:4]], [circle for circle in near if circle[1] < _LOOK_AHEAD / 2])


def approach(world: World, man: Man, place: Point, within: float, doing: str, pace: Pace = "run") -> bool | None:
    """True once he is that near, False while he is on his way, and None if he cannot get there."""
    job = man.duty.job
    assert job is not None
    if distance(man.at, place) <= within:
        job.route.clear()
        return True
    if not job.route or distance(job.route[-1], place) > within:
        goal = world.ground.reachable(man.at, place, within)
        job.route[:] = safe_route(world, man.side, man.at, goal) if goal else []
        if not job.route:
            if job.rank >= 0:
                world.report(_CANNOT_REACH, man)
            return None
    go(world, man, "crawl" if world.under_fire(man) and distance(man.at, place) < 8 else pace, doing)
    return False


def step_aside(world: World, man: Man, place: Point | None, reason: str, furthest: float) -> bool:
    """Start a detour of his own, if the place is free and the way to it is straight, safe and costs no more."""
    duty = man.duty
    duty.detoured = world.tick
    if place is None or distance(man.at, place) < 0.6 or not world.ground.can_stand(*place):
        return False
    cost = world.ground.walk_cost(man.at, place)
    if cost is None or cost > furthest or world.near(place, world.rules.soldiers.spacing):
        return False
    if crosses([man.at, place], [circle for circle in hazards(world, man.side) if not inside(man.at, [circle])]):
        return False
    stop(world, man)
    duty.detour, duty.reason = [place], reason
    return True


def may_step(world: World, man: Man) -> bool:
    return not man.duty.anchored and world.tick - man.duty.detoured > 2 * world.danger


def move(world: World) -> None:
    for man, left in world.table.advance(world.men.values(), world.tick):
        _stride(world, man, left)


def keep_apart(world: World) -> None:
    """Men never stack: one steps round the other, wherever there is room to."""
    ground = world.ground
    for number, x, y in world.table.jostled(world.rules.soldiers.spacing):
        man, place = world.men.get(number), (x, y)
        if man is None:
            continue
        path = man.path if man.pose.pace else []
        if ground.walk_cost((man.pose.x, man.pose.y), place) is None or not (path or ground.can_stand(x, y)):
            if not man.pose.pace and (room := _room_beside(world, man)):
                man.move_to(room)
                man.stir(world.tick)
            continue
        if path and distance(place, path[0]) < 1.5 and (len(path) == 1 or ground.walk_cost(place, path[1]) is not None):
            path.pop(0)  # somebody is standing on it
        if not path or ground.walk_cost(place, path[0]) is not None:
            man.move_to(place)
            man.stir(world.tick)


def _room_beside(world: World, man: Man) -> Point | None:
    """For a man who is crowded against a wall."""
    ground, spacing = world.ground, world.rules.soldiers.spacing
    for place in (along(man.at, way, spacing * steps) for steps in (1, 2) for way in COMPASS):
        free = ground.can_stand(*place) and all(other is man for other in world.near(place, spacing))
        if free and ground.walk_cost(man.at, place) is not None:
            return place
    return None


def _stride(world: World, man: Man, left: float) -> None:
    """A step that reaches a waypoint, meets a wall or has a burden behind it."""
    ground, tick, pose = world.ground, world.tick, man.pose
    path, x, y, lost = man.path, pose.x, pose.y, False
    while path and left > 0:
        dx, dy = path[0][0] - x, path[0][1] - y
        length = sqrt(dx * dx + dy * dy)
        if length <= left:
            x, y = path.pop(0)
            if path and ground.walk_cost((x, y), path[0]) is None:  # `go` will find him a way
                left, lost = 0.0, True
        else:
            man.turn_to((dx / length, dy / length))
            x, y = x + pose.fx * left, y + pose.fy * left
        left -= length
    blocked = ground.pace(x, y) <= 0
    if not blocked:
        man.move_to((x, y))
        man.stir(tick, fresh_rolls=True)
        pose.moved = tick
    if blocked or lost or not path:
        stop(world, man)
        interrupt(world, man)
    if man.duty.carrying is not None:
        burden = world.men[man.duty.carrying]
        behind = along((pose.x, pose.y), (pose.fx, pose.fy), -1)
        burden.move_to(behind if ground.pace(*behind) > 0 else man.at)
        burden.turn_to((pose.fx, pose.fy))
        burden.stir(tick)


def speed_of(world: World, man: Man, pace: Pace) -> float:
    movement, hooks = world.rules.movement, world.hooks
    excess = man.kit.load - movement.free_load * man.profile.strength
    share = 1 - movement.overload * excess if excess > 0.0 else 1.0
    for adjust in hooks.burdens:
        share = adjust(world, man, share)
    share = max(share, movement.slowest) * man.impairment.pace
    for adjust in hooks.pace_factors:
        share = adjust(world, man, share)
    speed = movement.pace[pace]
    for limit in hooks.speed_limits:
        speed = limit(world, man, pace, speed)
    return max(world.adjusted("pace", man, None, speed * share), min(speed * share, movement.creep))
