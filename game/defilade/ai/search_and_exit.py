"""The missions that are not about ground: finding a stranded man, and getting out."""

from collections.abc import Iterator

from defilade.ai import drills, posts, support
from defilade.ai.plans import Posture, Task
from defilade.ai.situation import Picture, Team, place
from defilade.content.battlemap import Zone
from defilade.rules.definition import Pace, Point
from defilade.sim.orders import Aid, Bound, Drag, Follow, Move, Order
from defilade.sim.views import Soldier
from defilade.terrain.ground import distance


def posture(picture: Picture) -> Posture:
    return "exit" if picture.goal == "exit" or (picture.goal == "rescue" and _found(picture)) else "search"


def search(picture: Picture) -> Iterator[Order]:
    """Teams quarter the objective, each going to the nearest ground that nobody has been near."""
    plan, patch = picture.plan, picture.survey.whole
    known = [(thing.x, thing.y) for thing in picture.view.things if thing.kind == "cornered"]
    quarry = next(iter(known + [place(man) for man in picture.quarry]), None)
    for team in picture.teams:
        task = plan.tasks.get(team.name)
        guarding = quarry and distance(team.at, quarry) < picture.rules.winning.found / 2
        hurrying = quarry and task and distance(task.place, quarry) > 10
        if task and not hurrying and (guarding or not _free(picture, team, task)):
            yield from _fight(picture, team)
            continue
        unseen = 100 * patch.inside(picture.objective, 0.9) - patch.metres_from(team.at) / 4 - 100 * patch.bad
        unseen += posts.whim(picture, unseen.shape, 12)
        for been in plan.searched:
            unseen -= 50 * (patch.metres_from(been) < picture.rules.winning.found * 1.4)
        goal = quarry or patch.best(unseen, 1, 0)[0]
        plan.searched = [*plan.searched[-40:], goal]
        plan.tasks[team.name] = Task("search", goal, goal, "Searching", picture.tick, busy=picture.tick)
        yield Move(
            men=team.ids, to=goal, via=posts.covered_way(picture, team.at, goal), pace="run" if quarry else "walk"
        )


def leave(picture: Picture) -> Iterator[Order]:
    """By the covered way, fighting through whatever stops it. A rescued man goes with them, carried if need be."""
    plan, layout = picture.plan, picture.view.setup.map.layout
    exits = [zone for zone in layout.exits if zone.side == picture.side]
    late = picture.seconds_since(picture.view.time_limit) > -240
    for man in _found(picture):
        if man.status == "down" and picture.once("carry", 15) and exits:
            bearers = [mate for team in picture.teams for mate in team.men]
            if not any(isinstance(mate.order, (Drag, Aid)) for mate in bearers):
                ids = tuple(mate.id for mate in bearers)
                yield (
                    Aid(men=ids, patient=man.id) if man.bleeding else Drag(men=ids, patient=man.id, to=exits[0].centre)
                )
    for team in picture.teams if exits else ():
        task, way_out = plan.tasks.get(team.name), min(exits, key=lambda zone: distance(team.at, zone.centre))
        walking = any(isinstance(man.order, Move) and man.order.pace == "walk" for man in team.men)
        if (
            task
            and not (walking and team.shot_at)
            and not _free(picture, team, task)
            and not (late and picture.once(f"hurry {team.name}", 20))
        ):
            yield from _fight(picture, team)
            continue
        escort = min(
            (other for other in picture.teams if len(other.men) > 1),
            key=lambda other: distance(other.at, team.at),
            default=None,
        )
        if len(team.men) == 1 and escort and distance(escort.at, way_out.centre) > 25:
            if not isinstance(team.men[0].order, Follow):
                yield Follow(men=team.ids, leader=escort.men[0].id)
            continue
        goal: Point = way_out.centre
        plan.tasks[team.name] = Task("exit", goal, goal, "Making for the exit", picture.tick, busy=picture.tick)
        ids = tuple(man.id for man in team.men if not isinstance(man.order, (Drag, Aid)))
        via = posts.covered_way(picture, team.at, goal)
        screened = list(support.screen(picture, picture.threat(team.at), [team])) if picture.recent else []
        yield from screened
        throwers = tuple(man for order in screened for man in order.men)
        ids = tuple(man for man in ids if man not in throwers)
        if throwers:
            yield Bound(men=throwers, to=goal, via=via, queue=True)
        pace: Pace = "run" if late else "walk"
        if ids and (picture.recent or team.shot_at) and not late:
            yield Bound(men=ids, to=goal, via=via)
        elif ids:
            yield Move(men=ids, to=goal, via=via, pace=pace, exact=True)


def slipping_away(picture: Picture, way_out: Zone) -> bool:
    """The enemy was last seen nearer to his exit than its own teams are, or has dropped out of sight for too long."""
    seen = [enemy for enemy in picture.enemies if enemy.state != "heard"]
    ours = min(distance(team.at, way_out.centre) for team in picture.teams)
    passed = picture.enemy_goal == "exit" and any(distance(place(enemy), way_out.centre) < ours - 15 for enemy in seen)
    return passed or (bool(seen) and all(picture.seconds_since(enemy.tick) > 45 for enemy in seen))


def _found(picture: Picture) -> list[Soldier]:
    roles = {unit.unit for unit in picture.view.setup.scenario.force(picture.side).units if unit.stranded}
    roles |= {role for name in roles if name in picture.content.units for role in picture.content.units[name].men}
    return [man for man in picture.view.soldiers if man.profile.role in roles]


def _free(picture: Picture, team: Team, task: Task) -> bool:
    """It has got there, or has been held up for so long that it had better look for another way."""
    if task.arrived:
        held_up = task.role == "exit" and picture.seconds_since(task.since) > 60 and team.pinned < 0.5
        return held_up or not (team.firing or team.pinned or team.shot_at)
    return bool(picture.recent) and picture.seconds_since(task.since) > 60 and team.pinned < 0.5


def _fight(picture: Picture, team: Team) -> Iterator[Order]:
    if picture.plan.tasks[team.name].arrived:
        yield from drills.face_the_enemy(picture, team)
        if picture.once(f"fire {team.name}", 3):
            yield from drills.keep_firing(
                picture, team, [place(enemy) for enemy in picture.seen_near(team.at, 150)[:12]]
            )
