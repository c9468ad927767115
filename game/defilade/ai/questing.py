"""The missions that are not about ground: finding a stranded man, and getting out."""

from collections.abc import Iterator

from defilade.ai import drills, posts
from defilade.ai.picture import Picture, Team, place
from defilade.ai.plans import Posture, Task
from defilade.rules.definition import Pace, Point
from defilade.sim.orders import Aid, Bound, Drag, Move, Order
from defilade.sim.views import Soldier
from defilade.terrain.ground import distance


def posture(picture: Picture) -> Posture:
    return "exit" if picture.goal == "exit" or (picture.goal == "rescue" and _found(picture)) else "search"


def search(picture: Picture) -> Iterator[Order]:
    """Teams quarter the objective, each going to the nearest ground that nobody has been near."""
    plan, survey = picture.plan, picture.survey
    wanted = {
        unit.unit
        for unit in picture.view.setup.scenario.force("red" if picture.side == "blue" else "blue").units
        if unit.stranded
    }
    quarry = next((enemy for enemy in picture.enemies if enemy.role in wanted), None)
    for team in picture.teams:
        task = plan.tasks.get(team.name)
        if task and not _free(picture, team, task):
            yield from _fight(picture, team)
            continue
        unseen = 100 * survey.inside(picture.objective, 0.9) - survey.metres_from(team.at) / 4 - 100 * survey.bad
        for been in plan.searched:
            unseen -= 50 * (survey.metres_from(been) < picture.rules.winning.found * 1.4)
        goal = place(quarry) if quarry else survey.best(unseen, 1, 0)[0]
        plan.searched = [*plan.searched[-40:], goal]
        plan.tasks[team.name] = Task("search", goal, goal, "Searching", picture.tick, busy=picture.tick)
        yield Move(men=team.ids, to=goal, via=posts.covered_way(picture, team.at, goal), pace="walk")


def leave(picture: Picture) -> Iterator[Order]:
    """By the covered way, fighting through whatever stops it. A rescued man goes with them, carried if need be."""
    plan, layout = picture.plan, picture.view.setup.map.layout
    exits = [zone for zone in layout.exits if zone.side == picture.side]
    late = picture.seconds_since(picture.view.time_limit) > -240
    for man in _found(picture):
        if man.status == "down" and picture.once("carry", 15) and exits:
            bearers = [mate for team in picture.teams for mate in team.men]
            if not any(isinstance(mate.order, Drag | Aid) for mate in bearers):
                ids = tuple(mate.id for mate in bearers)
                yield (
                    Aid(men=ids, patient=man.id) if man.bleeding else Drag(men=ids, patient=man.id, to=exits[0].centre)
                )
    for team in picture.teams if exits else ():
        task, way_out = plan.tasks.get(team.name), min(exits, key=lambda zone: distance(team.at, zone.centre))
        if task and not _free(picture, team, task) and not (late and picture.once(f"hurry {team.name}", 20)):
            yield from _fight(picture, team)
            continue
        goal: Point = way_out.centre
        plan.tasks[team.name] = Task("exit", goal, goal, "Making for the exit", picture.tick, busy=picture.tick)
        ids = tuple(man.id for man in team.men if not isinstance(man.order, Drag | Aid))
        via = posts.covered_way(picture, team.at, goal)
        pace: Pace = "run" if late else "walk"
        if ids and picture.recent and not late:
            yield Bound(men=ids, to=goal, via=via)
        elif ids:
            yield Move(men=ids, to=goal, via=via, pace=pace, exact=True)


def _found(picture: Picture) -> list[Soldier]:
    roles = {unit.unit for unit in picture.view.setup.scenario.force(picture.side).units if unit.stranded}
    roles |= {role for name in roles if name in picture.content.units for role in picture.content.units[name].men}
    return [man for man in picture.view.soldiers if man.profile.role in roles]


def _free(picture: Picture, team: Team, task: Task) -> bool:
    """It has got there, or has been held up for so long that it had better look for another way."""
    if task.arrived:
        return not team.firing and not team.pinned
    return bool(picture.recent) and picture.seconds_since(task.since) > 60 and team.pinned < 0.5


def _fight(picture: Picture, team: Team) -> Iterator[Order]:
    if picture.plan.tasks[team.name].arrived:
        yield from drills.face_the_enemy(picture, team)
