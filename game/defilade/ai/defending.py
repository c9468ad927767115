"""Getting to ground first, keeping it, and leaving it."""

from collections.abc import Iterator

from defilade.ai import attacking, drills, posts
from defilade.ai.plans import Task
from defilade.ai.situation import Picture, Team, place
from defilade.sim.orders import FallBack, Order
from defilade.terrain.ground import along, distance, heading

_IDLE = 15.0  # seconds without a target, while others fight, before a team moves to find one


def seize(picture: Picture) -> Iterator[Order]:
    """The race for an objective that nobody holds. The prize is to be lying in wait when the enemy arrives."""
    teams = sorted(picture.teams, key=lambda team: distance(team.at, picture.objective.centre))
    for team in teams:
        if team not in picture.attended:
            continue
        if team.name not in picture.plan.tasks:
            picture.floods += 2 * (len(teams) <= 6)
            patch, toward = posts.for_meeting(picture, team)
            yield from posts.take(picture, team, patch, "cover", toward, "Getting there first, to catch them coming")
        else:
            yield from _stand(picture, team, may_move=True)
    if picture.once("foothold", 3600):
        yield from attacking.foothold(picture)


def defend(picture: Picture) -> Iterator[Order]:
    plan, objective, planned = picture.plan, picture.objective, 0
    teams = sorted(picture.teams, key=lambda team: distance(team.at, objective.centre))
    occupied = picture.on_objective
    for index, team in enumerate(teams):
        task = plan.tasks.get(team.name)
        finished = task is None or (
            task.arrived and task.role in ("assault", "search", "flank", "fix") and not team.firing
        )
        vacated = index == 0 and not occupied and task is not None and task.arrived and not team.pinned
        if (finished or (vacated and picture.once("occupy", 20))) and (planned < picture.plans or not picture.tick):
            planned += 1
            patch, toward = posts.for_defence(picture, team, index)
            reserve = index > 1 and index % 3 == 2
            within = (
                0.0 if picture.recent else (40 + 130 * (1 - picture.doctrine.ambush)) * min(2.5, _scope(picture, team))
            )
            reason = (
                "Holding the objective"
                if not index
                else "In reserve, covering a flank"
                if reserve
                else "Covering a way in"
            )
            yield from posts.take(picture, team, patch, "reserve" if reserve else "hold", toward, reason, ambush=within)
        elif task and team in picture.attended:
            yield from _stand(picture, team, may_move=index > 0)


def withdraw(picture: Picture) -> Iterator[Order]:
    for team in picture.teams:
        if team.name not in picture.plan.tasks:
            threat = picture.threat(team.at)
            rear = along(team.at, heading(threat, team.at), 60)
            patch = picture.survey.around(team.at, rear)
            score = -5 * patch.of(picture.danger()) - patch.metres_from(rear) / 15
            refuge = patch.best(score + patch.growth - 20 * patch.bad, 1, 0)[0]
            picture.plan.tasks[team.name] = Task("withdraw", refuge, threat, "Beaten: pulling out", picture.tick)
            yield FallBack(men=team.ids, to=refuge, via=posts.covered_way(picture, team.at, refuge))


def _stand(picture: Picture, team: Team, *, may_move: bool) -> Iterator[Order]:
    """Fight from its post; but move if the fight is somewhere else, or if the post has been found and shelled."""
    task, judgement = picture.plan.tasks[team.name], picture.judgement
    if not task.arrived:
        return
    idle = picture.seconds_since(task.busy) > _IDLE * (1.5 - picture.doctrine.aggression)
    free = may_move and idle and judgement.manoeuvres and picture.floods
    if free and picture.seen_near(picture.objective.centre, picture.radius + 70) and picture.once("shift", 1):
        patch = posts.for_fire(picture, team, picture.enemy_posts()[:3], 50)
        patch.score -= patch.metres_from(picture.objective.centre) / 40
        yield from posts.take(
            picture, team, patch, "cover", picture.threat(team.at), "Moving to take them in the flank", creep=True
        )
    elif (
        judgement.displaces
        and _found(picture, team)
        and picture.once(f"displace {team.name}", 60 / _scope(picture, team))
    ):
        patch, toward = posts.for_defence(picture, team, int(may_move))
        patch.score -= 6 * (patch.metres_from(team.at) < 14)
        yield from posts.take(picture, team, patch, "hold", toward, "Found: shifting to new ground", creep=True)
    else:
        yield from drills.face_the_enemy(picture, team)
        yield from drills.close_up(picture, team)
        if judgement.manoeuvres and picture.once(f"fire {team.name}", 3):
            # Blind fire at long range only shows the enemy where to drop his shells.
            fresh = [place(enemy) for enemy in picture.seen_near(team.at, 90) if picture.seconds_since(enemy.tick) < 10]
            yield from drills.keep_firing(picture, team, fresh[:12])


def _scope(picture: Picture, team: Team) -> float:
    return max(picture.content.weapons[man.weapon].scope for man in team.men)


def _found(picture: Picture, team: Team) -> bool:
    """It has been under fire from too far off to answer, and has a moment in which to go."""
    if _scope(picture, team) > 1 and team.shot_at and not team.pinned:
        return not picture.enemies_near(team.at, 60)  # a sniper never stays to trade shots
    shaken = sum(man.suppression for man in team.men) / len(team.men) > 0.3
    return shaken and not team.shot_at and not team.pinned and not picture.enemies_near(team.at, 60)
