"""A team on its way: keeping formation, coming on line on contact, and bounding."""

from defilade.rules.definition import Point
from defilade.sim.behaviour.cover import places_of_friends
from defilade.sim.interface.orders import Formation
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Assignment, March
from defilade.sim.state.world import World
from defilade.sim.systems import dangers
from defilade.sim.systems.movement import speed_of
from defilade.sim.systems.posture import rouse
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import across, along, bearing, centre, distance, heading

_SLACK = 2.0  # metres that a man may be ahead of his place
_EASING = 4.0  # and the metres more in which he comes to a stop
_LEFT_BEHIND = 50.0  # metres behind the foremost man at which the team stops waiting for one
_CLOSING_UP = 8.0  # metres that a man goes forward or back to come on line
_LONGEST_PAUSE = 4  # beats that an element waits for the other to open fire, unless that one is pinned


def marches_of(world: World, marches: list[March], *, paired: bool) -> dict[int, int]:
    """Make them part of the battle. Returns the number of each man's. With `paired`, teams bound two by two."""
    state, numbers, teams, alone = world.state, dict[int, int](), list[int](), list[int]()
    for march in marches:
        if march.men[0] not in numbers:
            state.marched += 1
            state.marches[state.marched] = march
            numbers |= dict.fromkeys(march.men, state.marched)
            (teams if len(march.men) > 1 else alone).append(state.marched)
    for like in (teams, alone) if paired else ():
        for first, second in zip(like[::2], like[1::2], strict=False):
            state.marches[first].partner, state.marches[second].partner = second, first
    return numbers


def shape_of(march: March) -> Formation | None:
    if march.conduct != "moving":
        return "line"
    return next((shape for metres, shape in reversed(march.shapes) if metres <= max(0.0, march.progress)), None)


def direct(world: World) -> None:
    """Once a beat."""
    for number, march in list(world.state.marches.items()):
        men = _under_way(world, number)
        if not men:
            if not any(job.march == number for man in march.men for job in world.men[man].duty.later):
                del world.state.marches[number]
        elif march.conduct == "moving":
            _keep_formation(world, march, men)
        elif march.conduct == "contact":
            _hold_or_go_on(world, march, men)
        else:
            _bound(world, number, march, men)


def make_contact(world: World, march: March, man: Man, threat: Point) -> None:
    """One man has met the enemy. If the team was walking, it stops and comes on line."""
    march.contact, march.threat = world.tick, threat
    if march.conduct == "moving" and (job := man.duty.job) and job.march is not None:
        march.conduct, march.since = "contact", world.tick
        world.call_out(man, f"Contact, {bearing(man.at, threat)}!")
        _come_on_line(world, _under_way(world, job.march), threat)


def start_bounding(world: World, march: March) -> None:
    march.conduct, march.since, march.settled = "bounding", world.tick, world.tick - _LONGEST_PAUSE * world.beat


def _under_way(world: World, number: int) -> list[tuple[Man, Assignment]]:
    men = map(world.men.__getitem__, world.state.marches[number].men)
    return [(man, job) for man in men if (job := man.duty.job) and job.march == number]


def _keep_formation(world: World, march: March, men: list[tuple[Man, Assignment]]) -> None:
    """Those who are ahead of their places ease off, so the team goes at the pace of the slowest."""
    progress = {}
    for man, job in men:
        able = man.nerve.fear != "pinned" and not (man.health.crippled or man.duty.detour)
        if able and job.route and len(job.route) <= len(job.marks):
            progress[man.id] = job.marks[-len(job.route)] - distance((man.pose.x, man.pose.y), job.route[0])
    if progress:
        foremost = max(progress.values())
        march.progress = min([metres for metres in progress.values() if metres > foremost - _LEFT_BEHIND])
    while march.rallies and march.rallies[0][0] <= max(0.0, march.progress):
        world.units[men[0][0].member.unit].rally = march.rallies.pop(0)[1]
    for man, job in men:
        pace, lead = getattr(job.order, "pace", "run"), progress.get(man.id, march.progress) - march.progress
        free = pace == "crawl" or (pace == "run" and world.under_fire(man))
        haste = 1.0 if free else min(1.0, 1 - (lead - _SLACK * (2 if pace == "run" else 1)) / _EASING)
        haste = haste if haste > 0.25 else 0.0
        if haste != job.haste:
            if haste and job.haste and man.pose.pace and not man.duty.detour:
                man.set_pace(man.pose.pace, man.pose.speed / job.haste * haste)
            else:
                rouse(world, man)
            job.haste = haste


def _come_on_line(world: World, men: list[tuple[Man, Assignment]], threat: Point) -> None:
    """Each gets a post in cover, across the line of fire, with a clear arc."""
    rules, middle = world.rules, centre([man.at for man, _ in men])
    way, gap = heading(middle, threat), min(rules.teams.closed, rules.reflexes.interval)
    others = dangers.known_enemies(world, men[0][0].side, middle, 3)
    taken = places_of_friends(world, men[0][0].side, middle, len(men) * gap + 20, [man for man, _ in men])
    for index, (man, job) in enumerate(sorted(men, key=lambda it: across(it[0].at, way))):
        ahead = (man.pose.x - middle[0]) * way[0] + (man.pose.y - middle[1]) * way[1]
        aside = across(man.at, way) - across(middle, way)
        wanted = (index - (len(men) - 1) / 2) * gap
        aside = aside if aside * wanted > wanted * wanted else wanted  # he may be wide enough already
        slot = along(
            middle,
            way,
            ahead - max(-_CLOSING_UP / 2, min(ahead, _CLOSING_UP)) if ahead > 0 else min(0.0, ahead + _CLOSING_UP),
            aside,
        )
        sheltered = world.ground.parapet(man.at, way) > LOW_COVER
        job.post, job.haste = (
            _spot(world, man.at if sheltered else world.ground.clamp(slot), threat, taken, others),
            1.0,
        )
        taken.append(job.post or man.at)
        rouse(world, man)


def _hold_or_go_on(world: World, march: March, men: list[tuple[Man, Assignment]]) -> None:
    rules, (leader, job) = world.rules, men[0]
    if world.tick - march.contact > rules.ticks(rules.teams.quiet):
        _walk_on(world, march, men)
    elif (
        world.tick - march.since > rules.ticks(rules.teams.patience) and not world.order_rules[type(job.order)].standing
    ):
        close = march.threat is not None and distance(leader.at, march.threat) < rules.reflexes.assault
        if not close and 2 * sum([man.nerve.fear == "pinned" for man, _ in men]) < len(men):
            start_bounding(world, march)
            world.call_out(leader, "By bounds, go!")


def _walk_on(world: World, march: March, men: list[tuple[Man, Assignment]]) -> None:
    march.conduct, march.threat = "moving", None
    for man, job in men:
        job.post = None
        _skip_what_is_behind(world, man, job.route)
        rouse(world, man)


def _skip_what_is_behind(world: World, man: Man, route: list[Point]) -> None:
    while len(route) > 1 and distance(man.at, route[1]) < distance(route[0], route[1]):
        if world.ground.walk_cost(man.at, route[1]) is None:
            return
        del route[0]


def _bound(world: World, number: int, march: March, men: list[tuple[Man, Assignment]]) -> None:
    """One element rushes only when the other is down again, and firing if it has anything to fire at."""
    quiet = world.tick - march.contact > world.rules.ticks(world.rules.teams.quiet)
    if quiet and not world.order_rules[type(men[0][1].order)].bounds:
        _walk_on(world, march, men)
        return
    partners = _under_way(world, march.partner) if march.partner in world.state.marches and march.partner else []
    if partners and march.partner and march.partner < number:
        return  # that one directs both
    elements = (
        (men, partners)
        if partners
        else tuple([it for it in men if march.men.index(it[0].id) % 2 == half] for half in (0, 1))
    )
    last = [man for man, _ in elements[march.element]]
    if march.settled is None:
        if any(man.duty.detour and man.pose.pace != "crawl" for man in last):
            return
        march.settled = world.tick
    waited = (world.tick - march.settled) // world.beat
    firing = any(man.kit.last_fired >= march.settled for man in last)
    if (
        last
        and not firing
        and (waited < (1 if quiet else _LONGEST_PAUSE) or all(it.nerve.fear == "pinned" for it in last))
    ):
        return
    if not last and waited < 2 and march.element:
        return  # a man on his own gets his breath
    march.element, march.settled, march.since = 1 - march.element, None, world.tick
    going = [(man, job) for man, job in elements[march.element] if man.nerve.fear != "pinned" and job.route]
    for man, job in going:
        _rush(world, man, job, march.threat or job.facing or job.route[-1])
    if going and not quiet:
        world.call_out(going[0][0], "Moving!")


def _rush(world: World, man: Man, job: Assignment, threat: Point) -> None:
    """To the cover nearest the place that a few seconds' run along his route would bring him."""
    rules, route, here, way = world.rules, job.route, man.at, list[Point]()
    _skip_what_is_behind(world, man, route)
    left = min(
        rules.reflexes.bound, rules.teams.rush * speed_of(world, man, "run") * max(0.3, world.ground.pace(*here))
    )
    leeway = left / 4
    strayed = distance(here, route[0]) > left + leeway and world.ground.walk_cost(here, route[0]) is None
    # If he has left his route for cover, a rush straight back to it may end inside a wall at every try.
    if strayed and not world.ground.route(here, along(here, heading(here, route[0]), left)):
        route[:1] = dangers.safe_route(world, man.side, here, route[0]) or route[:1]
    while len(route) > 1 and distance(here, route[0]) <= left:
        left, here = left - distance(here, route[0]), route.pop(0)
        way.append(here)
    end = route[0] if distance(here, route[0]) <= left + leeway else along(here, heading(here, route[0]), left)
    if end is not route[-1]:
        taken = places_of_friends(world, man.side, end, 25, [man])
        spot = _spot(world, end, threat, taken, [], leeway + 1)
        if spot and world.ground.walk_cost(here, spot) is not None:
            end = spot
    man.duty.detour, man.duty.reason, job.post = [*way, end], "Bounding", None
    rouse(world, man)


def _spot(
    world: World, near: Point, threat: Point, taken: list[Point], others: list[Point], radius: float = 0
) -> Point | None:
    rules, eye = world.rules, world.heights["standing"] - world.eye
    gap, radius = min(rules.teams.closed, rules.reflexes.interval), radius or rules.reflexes.cover
    return world.ground.best_spot(near, radius, threat, taken, gap, eye, apart=rules.teams.apart, others=others)
