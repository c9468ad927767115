"""Where each man goes for an order, and by what way. The preview and the order itself both use this."""

from collections.abc import Sequence
from typing import NamedTuple

from defilade.content.battlemap import Area
from defilade.rules.definition import Point, enemy_of
from defilade.sim.interface.orders import Assault, Bound, FallBack, Form, Move, Patrol
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World
from defilade.terrain.ground import Ground, along, centre, distance, heading

Going = Move | Assault | FallBack | Bound | Patrol | Form
_ABREAST = 10  # men in a row at the destination
_NEIGHBOURS = 48  # men on either hand in the order of battle whose places are kept clear; the rest are stepped round
_FAR = 200.0  # metres to the place that a man faces when only its direction matters


class Plan(NamedTuple):
    route: list[Point]  # ends at his spot
    facing: Point


def plan(world: World, men: list[Man], order: Going, within: Sequence[Area] = ()) -> dict[int, Plan]:
    """By man. A man who cannot get there is left out. With `within`, nobody's place lies outside those areas."""
    ground, rules = world.ground, world.rules
    starts = {man.id: _destination(man) if order.queue else man.at for man in men}
    middle = centre(list(starts.values()))
    goal = middle if isinstance(order, Form) else ground.clamp(order.to, 0.3)
    via = () if isinstance(order, Form) else order.via
    facing = _facing(world, men[0], order, via[-1] if via else middle, goal)
    slots = _slots(world, order, starts, goal, facing)
    reach = len(men) * rules.reflexes.interval * (2.5 if isinstance(order, Form) else 1) + 3 * rules.reflexes.cover
    side, taken = men[0].side, []
    west, east, north, south = goal[0] - reach, goal[0] + reach, goal[1] - reach, goal[1] + reach
    for friend in world.actors[max(0, min(starts) - _NEIGHBOURS) : max(starts) + _NEIGHBOURS]:
        if isinstance(friend, Man) and friend.side == side and friend.health.status == "fit":
            x, y = _destination(friend) if friend.duty.job or friend.duty.later else (friend.pose.x, friend.pose.y)
            if west < x < east and north < y < south and friend.id not in starts:
                taken.append((x, y))
    exact = isinstance(order, Move) and order.exact
    radius = 2.0 if isinstance(order, Form) and order.shape != "scatter" else rules.reflexes.cover
    eye = world.heights["standing"] - world.eye
    plans: dict[int, Plan] = {}
    trunks: dict[int, list[Point]] = {}
    for man in men:
        start, (slot, faces) = starts[man.id], slots[man.id]
        while within and distance(slot, goal) > 1 and not any(area.holds(*slot) for area in within):
            slot = along(slot, heading(slot, goal), 1)
        near = ground.reachable(start, slot)
        if near is None:
            continue
        spot = route = None
        if not exact or any(distance(near, place) <= 1 for place in taken):
            spot = ground.best_spot(near, 1.5 if exact else radius, faces, taken, rules.reflexes.interval, eye)
        if spot is None or not ground.connected(start, spot) or (within and not any(it.holds(*spot) for it in within)):
            spot = near
        if len(men) > 1:
            if man.member.unit not in trunks:  # one search serves a team
                trunks[man.member.unit] = _through(ground, start, [*via, near]) or []
            lane = (len(plans) % 5 - 2) * rules.reflexes.interval * 0.7
            route = _beside(ground, trunks[man.member.unit], start, spot, lane)
        if route := route or _through(ground, start, [*via, spot]):
            taken.append(spot)
            plans[man.id] = Plan(route, faces)
    return plans


def _destination(man: Man) -> Point:
    """Where his orders so far leave him."""
    duty = man.duty
    for job in reversed(duty.later) if duty.later else ():
        if job.route:
            return job.route[-1]
    return duty.job.route[-1] if duty.job and duty.job.route else (man.pose.x, man.pose.y)


def _facing(world: World, man: Man, order: Going, last: Point, goal: Point) -> Point:
    """As ordered, or else the nearest enemy known, or else the way that they were going."""
    if isinstance(order, (Move, Bound, Form)) and order.facing:
        return order.facing
    known = [
        (distance(goal, (contact.x, contact.y)), contact.x, contact.y)
        for enemy in world.sides[enemy_of(man.side)]
        if (contact := enemy.sighting.contact) and contact.status == "fit" and world.tick - contact.tick < world.fade
    ]
    if known and min(known)[0] > world.rules.initiative.close:
        return min(known)[1:]
    if distance(last, goal) < 3:
        return man.duty.facing
    return along(goal, heading(last, goal), -_FAR if isinstance(order, FallBack) else _FAR)


def _slots(
    world: World, order: Going, starts: dict[int, Point], goal: Point, facing: Point
) -> dict[int, tuple[Point, Point]]:
    """Each man's place in the formation and what he faces. They keep their order from left to right, so none cross."""
    way, interval, count = heading(goal, facing), world.rules.reflexes.interval, len(starts)
    ranked = sorted(starts, key=lambda man: (starts[man][1] * way[0] - starts[man][0] * way[1], man))
    shape = order.shape if isinstance(order, Form) else ""
    slots = {}
    for index, man in enumerate(ranked):
        if shape in ("perimeter", "scatter"):
            turn = 8 * index / count  # round a square, which needs no trigonometry
            edge = turn % 2 - 1
            out = heading((0, 0), ((1, edge), (-edge, 1), (-1, -edge), (edge, -1))[int(turn // 2)])
            radius = max(interval, count * interval / 6) * (2.5 if shape == "scatter" else 1)
            slots[man] = along(goal, out, radius), facing if shape == "scatter" else along(goal, out, _FAR)
        else:
            rows = 1 if shape == "line" else -(-count // _ABREAST)
            aside = index // rows - (-(-count // rows) - 1) / 2
            slots[man] = along(goal, way, -(index % rows) * interval, aside * interval), facing
    return slots


def _through(ground: Ground, start: Point, stops: list[Point]) -> list[Point] | None:
    route = [start]
    for stop in stops:
        place = ground.reachable(route[-1], stop)
        leg = ground.route(route[-1], place) if place else None
        if leg is None:
            return None
        route += leg
    return route[1:]


def _beside(ground: Ground, trunk: list[Point], start: Point, spot: Point, lane: float) -> list[Point] | None:
    """The team's route, shifted into his own lane wherever the going there is as good. None if it is a short one."""
    if len(trunk) < 4:
        return None
    route = ground.route(start, trunk[1])
    if route is None or distance(start, trunk[1]) > distance(start, trunk[-1]):
        return None
    for before, point, after in zip(trunk[1:], trunk[2:-1], trunk[3:], strict=False):
        shifted, usual = along(point, heading(before, after), 0, lane), ground.walk_cost(before, point)
        cost = ground.walk_cost(route[-1], shifted) if lane and ground.can_stand(*shifted) else None
        if cost is not None and usual is not None and cost <= usual * 1.1 + 2 and ground.walk_cost(shifted, point):
            route.append(shifted)
        else:
            route += [point] if ground.walk_cost(route[-1], point) is not None else [before, point]
    while len(route) > 1 and distance(route[-2], spot) < distance(route[-1], spot) + 2:
        route.pop()
    last = ground.route(route[-1], spot)
    return route + last if last else None
