"""What a team does about what is in front of it, whatever the plan."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from types import NoneType

from defilade.ai.situation import Situation, Team, place
from defilade.rules.definition import Point
from defilade.sim.interface.orders import Form, Move, Order, Suppress, Watch
from defilade.terrain.ground import distance

_EFFECTIVE = 110.0  # metres within which it is better to stop and shoot than to run on
_NEARLY_THERE = 8.0


def react(situation: Situation, team: Team) -> Iterator[Order]:
    """A team that runs into the enemy stops and fights. One that is assaulting or searching does not."""
    task = situation.plan.tasks.get(team.name)
    if task is None:
        return
    if team.firing or team.shot_at:
        task.busy = situation.tick
    if not task.arrived and not team.moving:
        task.arrived, task.busy = True, situation.tick
    if (
        task.arrived
        or task.role in ("assault", "pursue", "search")
        or (task.role == "exit" and team.pinned < 0.4 and team.shot_at < 0.6)
    ):
        return
    seen = [enemy for enemy in situation.seen_near(team.at, _EFFECTIVE) if enemy.state == "spotted"]
    facing = [place(enemy) for enemy in seen[:4] if in_sight(situation, team.at, place(enemy))]
    if (facing and (team.shot_at >= 0.4 or min(distance(team.at, at) for at in facing) < 50)) or team.pinned >= 0.4:
        toward = situation.threat(team.at)
        caught = [man for man in team.men if man.route and distance(place(man), man.route[-1]) > _NEARLY_THERE]
        task.place, task.toward, task.arrived, task.reason = team.at, toward, True, "Met the enemy on the way"
        bunched = any(distance(place(a), place(b)) < situation.rules.teams.apart for a, b in combinations(caught, 2))
        if bunched:
            yield Form(men=tuple(man.id for man in caught), shape="line", facing=toward)
        if caught:
            yield Watch(men=tuple(man.id for man in caught), toward=toward, queue=bunched)
    elif team.firing or team.shot_at:
        # Fire from so far off is not worth stopping for.
        walking = [man for man in team.men if isinstance(man.order, Move) and man.order.pace == "walk" and man.route]
        if walking and isinstance(order := walking[0].order, Move):
            yield replace(
                order, men=tuple(man.id for man in walking), pace="run", queue=False, via=walking[0].route[:-1:3]
            )
            for later in dict.fromkeys(order for man in walking for order in man.later):
                yield replace(later, men=tuple(man.id for man in walking if later in man.later), queue=True)


def in_sight(situation: Situation, start: Point, end: Point) -> bool:
    rules = situation.rules
    standing = rules.soldiers.height["standing"]
    sight = situation.ground.sight(start, standing - rules.soldiers.eye, end, standing, peer=rules.spotting.peer)
    return sight.exposed > 0 and sight.density < rules.spotting.opaque * 0.6


def keep_firing(situation: Situation, team: Team, marks: list[Point]) -> Iterator[Order]:
    """Men with nobody to aim at fire at the nearest mark that they have a line to, while their rounds last."""
    watchers, by_mark = [], dict[Point, list[int]]()
    spotted = [place(enemy) for enemy in situation.seen_near(team.at, 80)[:6] if enemy.state == "spotted"]
    for man in team.men:
        firing = isinstance(man.order, Suppress)
        if man.route or man.later or man.fear == "pinned" or not isinstance(man.order, (Suppress, Watch, NoneType)):
            continue
        weapon, here, mark = situation.content.weapons[man.weapon], place(man), None
        launcher = situation.content.ammunition[weapon.ammunition].explosive and situation.plan.phase == "deploy"
        if man.spare > 2 * weapon.magazine and man.target is None and not launcher and weapon.scope == 1:
            near = sorted(
                marks, key=lambda mark: distance(here, mark) * (0.7 + 0.6 * ((man.id + int(mark[0])) % 3) / 2)
            )
            mark = next((mark for mark in near[:3] if _fair_mark(situation, here, mark, weapon.bands[-1])), None)
        if mark and not any(distance(here, at) < 70 and in_sight(situation, here, at) for at in spotted):
            if not (isinstance(man.order, Suppress) and distance(man.order.at, mark) < 6):
                by_mark.setdefault(mark, []).append(man.id)
        elif firing:
            watchers.append(man.id)
    for mark, ids in by_mark.items():
        yield Suppress(men=tuple(ids), at=mark)
    if watchers:
        yield Watch(men=tuple(watchers), toward=situation.threat(team.at))


def face_the_enemy(situation: Situation, team: Team) -> Iterator[Order]:
    """Men with nothing to do watch the arc that the enemy is in, which wins them the first shot."""
    task = situation.plan.tasks[team.name]
    resting = [man for man in team.men if not man.later and man.action == "idle"]
    toward = situation.threat(team.at) if situation.recent and resting else task.toward
    turned = distance(toward, task.toward) > 0.4 * distance(team.at, toward)
    idle = [man.id for man in resting if man.order is None or (turned and isinstance(man.order, Watch))]
    if idle:
        task.toward = toward
        yield Watch(men=tuple(idle), toward=toward)


def close_up(situation: Situation, team: Team) -> Iterator[Order]:
    """A man who was rallied or left behind rejoins his team."""
    task = situation.plan.tasks[team.name]
    strays = [
        man.id
        for man in team.men
        if distance(place(man), task.place) > 45
        and not (man.route or man.later or man.threat)
        and man.target is None
        and isinstance(man.order, (Watch, NoneType))
    ]
    if task.arrived and strays and situation.once(f"close up {team.name}", 20):
        yield Move(men=tuple(strays), to=task.place, pace="run", facing=task.toward)


def _fair_mark(situation: Situation, start: Point, mark: Point, reach: float) -> bool:
    metres, standing = distance(start, mark), situation.rules.soldiers.height["standing"]
    if metres > reach or metres < 12:
        return False
    sight = situation.ground.sight(start, standing * 0.9, mark, standing * 1.3, peer=situation.rules.spotting.peer)
    clear = sight.exposed > 0 or metres - sight.cover_at < 6
    return clear and sight.density < situation.rules.spotting.opaque * 2
