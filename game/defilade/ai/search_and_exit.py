"""The missions that are not about ground: finding a stranded man, and getting out."""

from collections.abc import Iterator

from defilade.ai import drills, posts, support
from defilade.ai.plans import Posture, Task
from defilade.ai.situation import Situation, Team, place
from defilade.content.battlemap import Zone
from defilade.rules.definition import Pace, Point
from defilade.sim.interface.orders import Aid, Bound, Drag, Follow, Move, Order
from defilade.sim.interface.views import Soldier
from defilade.terrain.ground import distance


def posture(situation: Situation) -> Posture:
    searching = situation.goal == "capture" or (situation.goal == "rescue" and not _found(situation))
    return "search" if searching else "exit"


def search(situation: Situation) -> Iterator[Order]:
    """Teams quarter the objective, each going to the nearest ground that nobody has been near."""
    plan, patch = situation.plan, situation.survey.whole
    known = [(thing.x, thing.y) for thing in situation.view.things if thing.kind == "cornered"]
    quarry = next(iter(known + [place(man) for man in situation.quarry]), None)
    for team in situation.teams:
        task = plan.tasks.get(team.name)
        guarding = quarry and distance(team.at, quarry) < situation.rules.winning.found / 2
        hurrying = quarry and task and distance(task.place, quarry) > 10
        if task and not hurrying and (guarding or not _free(situation, team, task)):
            yield from _fight(situation, team)
            continue
        unseen = 100 * patch.inside(situation.objective, 0.9) - patch.metres_from(team.at) / 4 - 100 * patch.bad
        unseen += posts.whim(situation, unseen.shape, 12)
        for been in plan.searched:
            unseen -= 50 * (patch.metres_from(been) < situation.rules.winning.found * 1.4)
        if lead := situation.tracks_lead(team.at):  # the enemy is looking for him too
            unseen += 25 * (patch.metres_from(lead) < 30)
        goal = quarry or patch.best(unseen, 1, 0)[0]
        plan.searched = [*plan.searched[-40:], goal]
        plan.tasks[team.name] = Task("search", goal, goal, "Searching", situation.tick, busy=situation.tick)
        racing = situation.difficulty.foresight and not (situation.recent or situation.objective.holds(*team.at))
        via = posts.covered_way(situation, team.at, goal)
        yield Move(men=team.ids, to=goal, via=via, pace="run" if quarry or racing else "walk")


def leave(situation: Situation) -> Iterator[Order]:
    """By the covered way, fighting through whatever stops it. A rescued man goes with them, carried if need be."""
    plan, layout = situation.plan, situation.view.setup.map.layout
    exits = [zone for zone in layout.exits if zone.side == situation.side]
    late = situation.seconds_since(situation.view.time_limit) > -240
    for man in _found(situation):
        yield from support.guard(situation, man, 30)
        if man.status == "down" and situation.once("carry", 15) and exits:
            bearers = [mate for team in situation.teams for mate in team.men]
            if not any(isinstance(mate.order, (Drag, Aid)) for mate in situation.view.soldiers):
                ids = tuple(mate.id for mate in bearers)
                yield (
                    Aid(men=ids, patient=man.id) if man.bleeding else Drag(men=ids, patient=man.id, to=exits[0].centre)
                )
    for team in situation.teams if exits else ():
        task, way_out = plan.tasks.get(team.name), min(exits, key=lambda zone: distance(team.at, zone.centre))
        walking = any(isinstance(man.order, Move) and man.order.pace == "walk" for man in team.men)
        if (
            task
            and not (walking and team.shot_at)
            and not _free(situation, team, task)
            and not (late and situation.once(f"hurry {team.name}", 20))
        ):
            yield from _fight(situation, team)
            continue
        escort = min(
            (other for other in situation.teams if len(other.men) > 1),
            key=lambda other: distance(other.at, team.at),
            default=None,
        )
        if len(team.men) == 1 and escort and distance(escort.at, way_out.centre) > 25:
            if not isinstance(team.men[0].order, Follow):
                yield Follow(men=team.ids, leader=escort.men[0].id)
            continue
        goal: Point = way_out.centre
        plan.tasks[team.name] = Task("exit", goal, goal, "Making for the exit", situation.tick, busy=situation.tick)
        ids = tuple(man.id for man in team.men if not isinstance(man.order, (Drag, Aid)))
        via = posts.covered_way(situation, team.at, goal)
        screened = list(support.screen(situation, situation.threat(team.at), [team])) if situation.recent else []
        yield from screened
        throwers = tuple(man for order in screened for man in order.men)
        ids = tuple(man for man in ids if man not in throwers)
        if throwers:
            yield Bound(men=throwers, to=goal, via=via, queue=True)
        pace: Pace = "run" if late else "walk"
        if ids and (situation.recent or team.shot_at) and not late:
            yield Bound(men=ids, to=goal, via=via)
        elif ids:
            yield Move(men=ids, to=goal, via=via, pace=pace, exact=True)


def slipping_away(situation: Situation, way_out: Zone) -> bool:
    """The enemy was last seen nearer to his exit than its own teams are, or has dropped out of sight for too long."""
    seen = [enemy for enemy in situation.enemies if enemy.state != "heard"]
    ours = min(distance(team.at, way_out.centre) for team in situation.teams)
    passed = situation.enemy_goal == "exit" and any(
        distance(place(enemy), way_out.centre) < ours - 15 for enemy in seen
    )
    return passed or (bool(seen) and all(situation.seconds_since(enemy.tick) > 45 for enemy in seen))


def _found(situation: Situation) -> list[Soldier]:
    roles = {unit.unit for unit in situation.view.setup.scenario.force(situation.side).units if unit.stranded}
    roles |= {role for name in roles if name in situation.content.units for role in situation.content.units[name].men}
    return [man for man in situation.view.soldiers if man.profile.role in roles]


def _free(situation: Situation, team: Team, task: Task) -> bool:
    """It has got there, or has been held up for so long that it had better look for another way."""
    if task.arrived:
        held_up = task.role == "exit" and situation.seconds_since(task.since) > 60 and team.pinned < 0.5
        return held_up or not (team.firing or team.pinned or team.shot_at)
    return bool(situation.recent) and situation.seconds_since(task.since) > 60 and team.pinned < 0.5


def _fight(situation: Situation, team: Team) -> Iterator[Order]:
    if situation.plan.tasks[team.name].arrived:
        yield from drills.face_the_enemy(situation, team)
        if situation.once(f"fire {team.name}", 3):
            yield from drills.keep_firing(
                situation, team, [place(enemy) for enemy in situation.seen_near(team.at, 150)[:12]]
            )
