"""Taking ground: fix with one element, flank with another, let the fire work, assault, and clear what is left."""

from collections.abc import Iterator

from defilade.ai import drills, posts, support
from defilade.ai.plans import Task
from defilade.ai.situation import Picture, Team, place
from defilade.rules.definition import Point
from defilade.sim.orders import Assault, Bound, Hide, Move, Order
from defilade.sim.views import Soldier
from defilade.terrain.ground import along, centre, distance, heading

_DEPLOY = 240.0  # seconds that it waits for teams to get into place
_WAVE = 20  # teams that it sends in in one turn, since finding a regiment's routes would hold up the tick
_RUSH = 65.0  # metres from which an assault can start


def pressed(picture: Picture) -> bool:
    """Somebody has to go onto the objective now, or the clock may decide the battle."""
    plan, objective = picture.plan, picture.objective
    deadline = picture.view.time_limit - 2 * picture.rules.ticks(picture.rules.winning.hold)
    metres = min(distance(team.at, objective.centre) for team in picture.teams) - picture.radius
    return (
        -picture.seconds_since(min(deadline, plan.safe_until or deadline))
        < posts.seconds(picture, metres * 1.6) + 14 + picture.judgement.patience / 2
    )


def attack(picture: Picture) -> Iterator[Order]:
    plan, tick, judgement = picture.plan, picture.tick, picture.judgement
    elapsed, mark = picture.seconds_since(plan.since), _mark(picture)
    inside = picture.on_objective
    if not inside and pressed(picture) and picture.once("contest", 10):
        if plan.phase != "assault" and picture.seen_near(picture.objective.centre, picture.radius + 10):
            plan.begin("assault", tick)
        yield from foothold(picture)
    if plan.phase == "deploy":
        if inside or not judgement.manoeuvres:
            plan.begin("clear" if inside else "assault", tick)
        else:
            yield from _deploy(picture, mark)
            ready = all(team.name in plan.tasks and plan.tasks[team.name].arrived for team in picture.teams)
            ready = ready and all(
                distance(task.place, mark) <= _RUSH for task in plan.tasks.values() if task.role == "flank"
            )
            if ready or elapsed > _DEPLOY:
                plan.begin("soften", tick)
    elif plan.phase == "soften":
        hitting = any(team.firing >= 0.4 for team in picture.teams)
        patience = judgement.patience * (1.5 - picture.doctrine.aggression) * (3 if hitting else 1)
        if elapsed > patience and not support.shelling(picture):
            plan.begin("assault", tick)
            yield from support.screen(picture, mark, picture.teams)
    if plan.phase == "assault":
        yield from _assault(picture, mark)
    elif plan.phase == "clear":
        yield from _clear(picture, mark)
    for team in picture.attended:
        task = plan.tasks.get(team.name)
        if task and task.arrived:
            yield from drills.face_the_enemy(picture, team)
            yield from drills.close_up(picture, team)
            hidden = task.role == "flank" and not team.shot_at
            if judgement.manoeuvres and not hidden and picture.once(f"fire {team.name}", 3):
                marks = [place(enemy) for enemy in picture.seen_near(team.at, 250)[:12]]
                covering = plan.phase in ("soften", "assault")
                yield from drills.keep_firing(picture, team, picture.enemy_posts() if covering else marks)


def _mark(picture: Picture) -> Point:
    """The enemy on the objective, or the objective itself."""
    there = [
        enemy for enemy in picture.enemies_near(picture.objective.centre, picture.radius + 12) if enemy.state != "heard"
    ]
    return centre([place(enemy) for enemy in there]) if there else picture.objective.centre


def _firepower(picture: Picture, team: Team) -> float:
    """How much better it would do from a distance than in the assault."""
    weapons = [picture.content.weapons[man.weapon] for man in team.men]
    shaken = sum(man.morale == "shaken" or bool(man.wounds) for man in team.men)
    return sum(3 * weapon.bipod + 2 * (weapon.scope > 1) for weapon in weapons) + shaken


def _deploy(picture: Picture, mark: Point) -> Iterator[Order]:
    plan, planned = picture.plan, 0
    teams = sorted(picture.teams, key=lambda team: -_firepower(picture, team))
    fixing = max(1, round(len(teams) * (0.7 - 0.5 * picture.doctrine.aggression))) if len(teams) > 1 else 0
    for index, team in enumerate(teams):
        task = plan.tasks.get(team.name)
        current = task is not None and task.role in ("fix", "flank", "assault") and task.since >= plan.since
        if task and current and task.role == "flank" and task.arrived and distance(team.at, mark) > _RUSH:
            # Stopped short: it is not in place until it has got further, once the fire on it has died down.
            current = picture.seconds_since(task.busy) < 8 or picture.seconds_since(task.since) < 30
        if current or planned >= picture.plans:
            continue
        if team.firing or team.pinned:
            plan.tasks[team.name] = Task("fix", team.at, mark, "Already in the fight", picture.tick, True, picture.tick)
            continue
        planned += 1
        picture.floods += len(teams) <= 6
        if index < fixing:
            patch = posts.for_fire(picture, team, picture.enemy_posts(), 75)
            yield from posts.take(picture, team, patch, "fix", mark, "Base of fire", creep=True)
        else:
            base = next((task.place for task in plan.tasks.values() if task.role == "fix"), None)
            patch = posts.for_assault(picture, team, mark, base)
            yield from posts.take(
                picture, team, patch, "flank", mark, "Working round out of sight", creep=True, ambush=25
            )


def _assault(picture: Picture, mark: Point) -> Iterator[Order]:
    plan, elapsed = picture.plan, picture.seconds_since(picture.plan.since)
    if elapsed < 6 and support.screening(picture):
        return
    going: list[Task] = []
    sent = 0
    for team in picture.teams:
        task = plan.tasks.get(team.name)
        useless = picture.seconds_since(task.busy) > 12 if task else True
        alone = all(other.role in ("fix", "hold", "reserve") for other in plan.tasks.values()) and not going
        if task and task.role == "assault" and task.since >= plan.since:
            going.append(task)
        elif elapsed < len(going) * picture.judgement.piecemeal or sent == _WAVE:
            return
        elif (task is None or task.role != "fix" or useless or alone) and team.pinned < 0.5:
            yield from _go_in(picture, team, mark, len(going))
            going.append(plan.tasks[team.name])
            sent += 1
    if (going and all(task.arrived for task in going) and elapsed > 8) or elapsed > 90:
        plan.begin("clear", picture.tick)


def _go_in(picture: Picture, team: Team, mark: Point, index: int) -> Iterator[Order]:
    aside = picture.radius / 2 * ((index + 1) // 2) * (1 if index % 2 else -1)
    goal = picture.ground.clamp(along(mark, heading(team.at, mark), 0, aside))
    far = distance(team.at, goal) > 90 and bool(picture.recent)
    picture.plan.tasks[team.name] = Task("assault", goal, mark, "Assaulting", picture.tick, busy=picture.tick)
    via = posts.covered_way(picture, team.at, goal)
    if firm := tuple(man.id for man in team.men if man.morale == "firm"):
        yield Bound(men=firm, to=goal, via=via) if far else Assault(men=firm, to=goal, via=via)
    if shaken := tuple(man.id for man in team.men if man.morale != "firm"):
        yield Bound(men=shaken, to=goal, via=via)


def foothold(picture: Picture) -> Iterator[Order]:
    """Two men get onto the best-hidden edge of the objective and lie low there, which stops the enemy's clock."""
    objective = picture.objective
    team = min(picture.teams, key=lambda team: distance(team.at, objective.centre) + 60 * team.pinned)
    patch = picture.survey.around(team.at, objective.centre, beyond=picture.radius)
    picture.floods += 1
    score = 30 * patch.inside(objective, 0.92) + 3 * patch.cover + 2 * patch.growth - 3 * patch.of(picture.danger())
    goals = patch.best(score - posts.toil_from(picture, patch, team.at, wary=True) / 8 - 40 * patch.bad, 2, 8)

    def fitness(man: Soldier) -> float:
        weapon = picture.content.weapons[man.weapon]
        specialist = weapon.bipod or weapon.magazine == 1 or man.profile.radio
        return distance(place(man), goals[0]) + 100 * (man.fear == "pinned") + 40 * bool(specialist or man.wounds)

    for man, goal in zip(sorted(team.men, key=fitness), goals, strict=False):
        via = posts.covered_way(picture, place(man), goal)
        yield Move(men=(man.id,), to=goal, via=via, pace="run", exact=True, facing=objective.centre)
        yield Hide(men=(man.id,), queue=True)


def _clear(picture: Picture, mark: Point) -> Iterator[Order]:
    """Teams that have nothing to shoot at go and find something; if none is on the objective, it all starts again."""
    plan, objective = picture.plan, picture.objective
    near = [team for team in picture.teams if distance(team.at, objective.centre) < picture.radius + 20]
    if not near and picture.seconds_since(plan.since) > 10:
        plan.tasks = {name: task for name, task in plan.tasks.items() if name in plan.garrisons}
        plan.begin("deploy", picture.tick)
        return
    for index, team in enumerate(picture.attended):
        task = plan.tasks.get(team.name)
        stale = task is not None and picture.seconds_since(task.since) > 45 and not team.firing
        if team.pinned >= 0.5 or (
            task
            and not stale
            and (not task.arrived or picture.seconds_since(task.busy) < 6 + picture.judgement.patience / 3)
        ):
            continue
        known = [
            enemy for enemy in picture.enemies_near(objective.centre, picture.radius + 8) if picture.is_recent(enemy)
        ]
        if known:
            goal = min((place(enemy) for enemy in known), key=lambda at: distance(team.at, at))
        else:
            dx, dy = (picture.roll("search", 2 * index + axis) - 0.5 for axis in (0, 1))
            goal = objective.centre[0] + dx * objective.width * 0.8, objective.centre[1] + dy * objective.height * 0.8
        plan.tasks[team.name] = Task("search", goal, mark, "Clearing the objective", picture.tick, busy=picture.tick)
        far = distance(team.at, goal) > 45
        if far:
            short = along(goal, heading(goal, team.at), 30)
            yield Move(men=team.ids, to=short, via=posts.covered_way(picture, team.at, short), pace="run", facing=goal)
        yield Move(men=team.ids, to=goal, pace="sneak" if picture.judgement.manoeuvres else "walk", queue=far)
