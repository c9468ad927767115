"""Getting to ground first, keeping it, and leaving it."""

from collections.abc import Iterator

from defilade.ai import attacking, drills, posts
from defilade.ai.situation import Situation, Team, place
from defilade.sim.interface.orders import Order
from defilade.terrain.ground import centre, distance


def seize(situation: Situation) -> Iterator[Order]:
    """The race for an objective that nobody holds. The prize is to be lying in wait when the enemy arrives."""
    teams = sorted(situation.teams, key=lambda team: distance(team.at, situation.objective.centre))
    for team in teams:
        if team not in situation.attended:
            continue
        if team.name not in situation.plan.tasks:
            situation.floods += 2 * (len(teams) <= 6)
            patch, toward = posts.for_meeting(situation, team)
            reason = "Getting there first, to catch them coming"
            yield from posts.take(situation, team, patch, "cover", toward, reason, ambush=situation.difficulty.ambush)
        else:
            yield from _stand(situation, team, may_move=True)
    quiet = situation.seconds_since(max(situation.plan.fought, situation.plan.since)) >= situation.difficulty.foothold
    if quiet and situation.once("foothold", 3600):
        yield from attacking.foothold(situation)


def defend(situation: Situation) -> Iterator[Order]:
    plan, objective, planned = situation.plan, situation.objective, 0
    teams = sorted(situation.teams, key=lambda team: distance(team.at, objective.centre))
    occupied = situation.on_objective
    for index, team in enumerate(teams):
        task = plan.tasks.get(team.name)
        finished = task is None or (
            task.arrived and task.role in ("assault", "search", "flank", "fix") and not team.firing
        )
        vacated = index == 0 and not occupied and task is not None and task.arrived and not team.pinned
        if (finished or (vacated and situation.once("occupy", 20))) and (
            planned < situation.plans or not situation.tick
        ):
            planned += 1
            patch, toward = posts.for_defence(situation, team, index)
            reserve = index > 1 and index % 3 == 2
            within = (
                0.0
                if situation.recent
                else (40 + 130 * (1 - situation.doctrine.ambush)) * min(2.5, _scope(situation, team))
            )
            reason = (
                "Holding the objective"
                if not index
                else "In reserve, covering a flank"
                if reserve
                else "Covering a way in"
            )
            yield from posts.take(
                situation, team, patch, "reserve" if reserve else "hold", toward, reason, ambush=within
            )
        elif task and team in situation.attended:
            yield from _stand(situation, team, may_move=index > 0)


def _counter_attack(situation: Situation, team: Team) -> Iterator[Order]:
    """The reserve goes for an enemy who has broken into the position."""
    near = situation.seen_near(situation.objective.centre, situation.radius + 10)
    if near and not team.pinned and not team.firing and situation.doctrine.aggression > 0.3:
        mark = centre([place(enemy) for enemy in near])
        yield from attacking.go_in(situation, team, mark, 0)
        situation.plan.tasks[team.name].reason = "Counter-attacking"


def _stand(situation: Situation, team: Team, *, may_move: bool) -> Iterator[Order]:
    """Fight from its post; but move if the fight is somewhere else, or if the post has been found and shelled."""
    task, difficulty = situation.plan.tasks[team.name], situation.difficulty
    if not task.arrived:
        return
    idle = situation.seconds_since(task.busy) > difficulty.shifts * (1.5 - situation.doctrine.aggression)
    free = may_move and idle and difficulty.manoeuvres and situation.floods
    if task.role == "reserve" and (orders := list(_counter_attack(situation, team))):
        yield from orders
    elif free and situation.seen_near(situation.objective.centre, situation.radius + 70) and situation.once("shift", 1):
        patch = posts.for_fire(situation, team, situation.enemy_posts()[:3], 50)
        patch.score -= patch.metres_from(situation.objective.centre) / 40
        yield from posts.take(
            situation, team, patch, "cover", situation.threat(team.at), "Moving to take them in the flank", creep=True
        )
    elif (
        difficulty.displaces
        and _found(situation, team)
        and situation.once(f"displace {team.name}", 60 / _scope(situation, team))
    ):
        patch, toward = posts.for_defence(situation, team, int(may_move))
        patch.score -= 6 * (patch.metres_from(team.at) < 14)
        yield from posts.take(situation, team, patch, "hold", toward, "Found: shifting to new ground", creep=True)
    else:
        yield from drills.face_the_enemy(situation, team)
        yield from drills.close_up(situation, team)
        if difficulty.manoeuvres and situation.once(f"fire {team.name}", 3):
            # Blind fire at long range only shows the enemy where to drop his shells.
            fresh = [
                place(enemy)
                for enemy in situation.seen_near(team.at, difficulty.blind_fire)
                if situation.seconds_since(enemy.tick) < 10
            ]
            yield from drills.keep_firing(situation, team, fresh[:12])


def _scope(situation: Situation, team: Team) -> float:
    return max(situation.content.weapons[man.weapon].scope for man in team.men)


def _found(situation: Situation, team: Team) -> bool:
    """It has been under fire from too far off to answer, and has a moment in which to go."""
    if _scope(situation, team) > 1 and team.shot_at and not team.pinned:
        return not situation.enemies_near(team.at, 60)  # a sniper never stays to trade shots
    suppression = 0.0
    for man in team.men:  # not `sum`, whose rounding depends on the Python version
        suppression += man.suppression
    shaken = suppression / len(team.men) > 0.3
    return shaken and not team.shot_at and not team.pinned and not situation.enemies_near(team.at, 60)
