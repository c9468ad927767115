"""Taking ground: fix with one element, flank with another, let the fire work, assault, and clear what is left."""

from collections.abc import Iterator

from defilade.ai import air, drills, posts, support
from defilade.ai.plans import Task
from defilade.ai.situation import Situation, Team, place
from defilade.rules.definition import Point
from defilade.sim.interface.orders import Assault, Bound, Hide, Move, Order, Watch
from defilade.sim.interface.views import Soldier
from defilade.terrain.ground import along, centre, distance, heading

_DEPLOY = 240.0  # seconds that it waits for teams to get into place
_NOTICE = 15.0  # seconds before the enemy's clock runs out at which it must be on its way
_WAVE = 20  # teams that it sends in in one turn, since finding a regiment's routes would hold up the tick
_RUSH = 65.0  # metres from which an assault can start


def pressed(situation: Situation) -> bool:
    """Somebody has to make for the objective now, or a clock may decide the battle."""
    plan, objective = situation.plan, situation.objective
    metres = min(distance(team.at, objective.centre) for team in situation.teams) - situation.radius
    deadline = situation.view.time_limit - 2 * situation.rules.ticks(situation.rules.winning.hold)
    if -situation.seconds_since(deadline) < posts.seconds(situation, metres * 1.6) + situation.difficulty.patience:
        return True
    return plan.safe_until is not None and -situation.seconds_since(plan.safe_until) < _NOTICE


def attack(situation: Situation) -> Iterator[Order]:
    plan, tick, difficulty = situation.plan, situation.tick, situation.difficulty
    elapsed, mark = situation.seconds_since(plan.since), _mark(situation)
    inside = situation.on_objective
    coming = any(team.moving for team in situation.teams) and plan.safe_until is not None
    if not (inside or coming) and pressed(situation) and situation.once("contest", 10):
        if plan.phase != "assault" and situation.seen_near(situation.objective.centre, situation.radius + 10):
            plan.begin("assault", tick)
        yield from foothold(situation)
    if plan.phase == "deploy":
        if inside or not difficulty.manoeuvres:
            plan.begin("clear" if inside else "assault", tick)
        else:
            yield from _deploy(situation, mark)
            ready = all(team.name in plan.tasks and plan.tasks[team.name].arrived for team in situation.teams)
            ready = ready and all(
                distance(task.place, mark) <= _RUSH for task in plan.tasks.values() if task.role == "flank"
            )
            awaited = situation.view.helicopters and (
                dict(situation.view.helicopters).get("lift-in")
                or any(it.mission == "lift-in" for it in situation.view.things)
            )
            if (ready and not awaited) or elapsed > _DEPLOY:
                plan.begin("soften", tick)
    elif plan.phase == "soften":
        hitting = any(team.firing >= 0.4 for team in situation.teams)
        patience = difficulty.patience * (1.5 - situation.doctrine.aggression) * (3 if hitting else 1)
        # Under a gunship, the safest place is too close to the enemy to be fired on.
        if (elapsed > patience or air.gunship_overhead(situation)) and not support.shelling(situation):
            plan.begin("assault", tick)
            yield from support.screen(situation, mark, situation.teams)
    if plan.phase == "assault":
        yield from _assault(situation, mark)
    elif plan.phase == "clear":
        yield from _clear(situation, mark)
    for team in situation.attended:
        task = plan.tasks.get(team.name)
        if task and task.arrived:
            yield from drills.face_the_enemy(situation, team)
            yield from drills.close_up(situation, team)
            hidden = task.role == "flank" and not team.shot_at
            if difficulty.manoeuvres and not hidden and situation.once(f"fire {team.name}", 3):
                marks = [place(enemy) for enemy in situation.seen_near(team.at, 250)[:12]]
                covering = plan.phase in ("soften", "assault")
                yield from drills.keep_firing(situation, team, situation.enemy_posts() if covering else marks)


def _mark(situation: Situation) -> Point:
    """The enemy on the objective, or the objective itself."""
    there = [
        enemy
        for enemy in situation.enemies_near(situation.objective.centre, situation.radius + 12)
        if enemy.state != "heard"
    ]
    return centre([place(enemy) for enemy in there]) if there else situation.objective.centre


def _firepower(situation: Situation, team: Team) -> float:
    """How much better it would do from a distance than in the assault."""
    weapons = [situation.content.weapons[man.weapon] for man in team.men]
    shaken = sum(man.morale == "shaken" or bool(man.wounds) for man in team.men)
    return sum(3 * weapon.bipod + 2 * (weapon.scope > 1) for weapon in weapons) + shaken


def _deploy(situation: Situation, mark: Point) -> Iterator[Order]:
    plan, planned = situation.plan, 0
    teams = sorted(situation.teams, key=lambda team: -_firepower(situation, team))
    fixing = max(1, round(len(teams) * (0.7 - 0.5 * situation.doctrine.aggression))) if len(teams) > 1 else 0
    for index, team in enumerate(teams):
        task = plan.tasks.get(team.name)
        current = task is not None and task.role in ("fix", "flank", "assault") and task.since >= plan.since
        if task and current and task.role == "flank" and task.arrived and distance(team.at, mark) > _RUSH:
            # Stopped short: it is not in place until it has got further, once the fire on it has died down.
            current = situation.seconds_since(task.busy) < 8 or situation.seconds_since(task.since) < 30
        if current or planned >= situation.plans:
            continue
        if team.firing or team.pinned:
            plan.tasks[team.name] = Task(
                "fix", team.at, mark, "Already in the fight", situation.tick, True, situation.tick
            )
            continue
        planned += 1
        situation.floods += len(teams) <= 6
        if index < fixing:
            patch = posts.for_fire(situation, team, situation.enemy_posts() or [mark], situation.difficulty.fire_range)
            yield from posts.take(situation, team, patch, "fix", mark, "Base of fire", creep=True)
        else:
            base = next((task.place for task in plan.tasks.values() if task.role == "fix"), None)
            patch = posts.for_assault(situation, team, mark, base)
            yield from posts.take(
                situation, team, patch, "flank", mark, "Working round out of sight", creep=True, ambush=25
            )


def _assault(situation: Situation, mark: Point) -> Iterator[Order]:
    plan, elapsed = situation.plan, situation.seconds_since(situation.plan.since)
    if elapsed < 6 and support.screening(situation):
        return
    if (halted := list(_call_off(situation, mark))) and situation.once("call off", 120):
        plan.tasks = {name: task for name, task in plan.tasks.items() if name in plan.garrisons}
        plan.begin("deploy", situation.tick)
        yield from halted
        return
    going: list[Task] = []
    sent = 0
    for team in situation.teams:
        task = plan.tasks.get(team.name)
        useless = situation.seconds_since(task.busy) > 12 if task else True
        alone = all(other.role in ("fix", "hold", "reserve") for other in plan.tasks.values()) and not going
        if task and task.role == "assault" and task.since >= plan.since:
            going.append(task)
        elif elapsed < len(going) * situation.difficulty.piecemeal or sent == _WAVE:
            return
        elif (task is None or task.role != "fix" or useless or alone) and team.pinned < 0.5:
            yield from go_in(situation, team, mark, len(going))
            going.append(plan.tasks[team.name])
            sent += 1
    if (going and all(task.arrived for task in going) and elapsed > 8) or elapsed > 90:
        plan.begin("clear", situation.tick)


def _call_off(situation: Situation, mark: Point) -> Iterator[Order]:
    """It does not feed more men into ground where they have just been falling."""
    fallen = sum([tick > situation.plan.since for tick in situation.plan.fallen.values()])
    going = [team for team in situation.teams if team.moving and distance(team.at, mark) > situation.radius + 15]
    if situation.difficulty.wariness and fallen >= max(2, len(situation.view.soldiers) // 8) and not pressed(situation):
        yield from (Watch(men=team.ids, toward=mark) for team in going)


def go_in(situation: Situation, team: Team, mark: Point, index: int) -> Iterator[Order]:
    aside = (
        max(situation.radius / 2, 2 * situation.rules.teams.closed + 8) * ((index + 1) // 2) * (1 if index % 2 else -1)
    )
    goal = situation.ground.clamp(along(mark, heading(team.at, mark), 0, aside))
    far = distance(team.at, goal) > situation.difficulty.bounds_from and bool(situation.recent)
    situation.plan.tasks[team.name] = Task("assault", goal, mark, "Assaulting", situation.tick, busy=situation.tick)
    via = posts.covered_way(situation, team.at, goal)
    if firm := tuple(man.id for man in team.men if man.morale == "firm"):
        yield Bound(men=firm, to=goal, via=via) if far else Assault(men=firm, to=goal, via=via)
    if shaken := tuple(man.id for man in team.men if man.morale != "firm"):
        yield Bound(men=shaken, to=goal, via=via)


def foothold(situation: Situation) -> Iterator[Order]:
    """Two men get onto the best-hidden edge of the objective and lie low there, which stops the enemy's clock."""
    objective = situation.objective
    team = min(situation.teams, key=lambda team: distance(team.at, objective.centre) + 60 * team.pinned)
    patch = situation.survey.around(team.at, objective.centre, beyond=situation.radius)
    situation.floods += 1
    score = 30 * patch.inside(objective, 0.92) + 3 * patch.cover + 2 * patch.growth - 3 * patch.of(situation.danger())
    goals = patch.best(score - posts.cost_from(situation, patch, team.at, wary=True) / 8 - 40 * patch.bad, 2, 8)

    def fitness(man: Soldier) -> float:
        weapon = situation.content.weapons[man.weapon]
        specialist = weapon.bipod or weapon.magazine == 1 or man.profile.radio
        return distance(place(man), goals[0]) + 100 * (man.fear == "pinned") + 40 * bool(specialist or man.wounds)

    for man, goal in zip(sorted(team.men, key=fitness), goals, strict=False):
        via = posts.covered_way(situation, place(man), goal)
        yield Move(men=(man.id,), to=goal, via=via, pace="run", exact=True, facing=objective.centre)
        yield Hide(men=(man.id,), queue=True)


def _clear(situation: Situation, mark: Point) -> Iterator[Order]:
    """Teams that have nothing to shoot at go and find something; if none is on the objective, it all starts again."""
    plan, objective = situation.plan, situation.objective
    near = [team for team in situation.teams if distance(team.at, objective.centre) < situation.radius + 20]
    if not near and situation.seconds_since(plan.since) > 10:
        plan.tasks = {name: task for name, task in plan.tasks.items() if name in plan.garrisons}
        plan.begin("deploy", situation.tick)
        return
    for index, team in enumerate(situation.attended):
        task = plan.tasks.get(team.name)
        stale = task is not None and situation.seconds_since(task.since) > 45 and not team.firing
        if team.pinned >= 0.5 or (
            task
            and not stale
            and (not task.arrived or situation.seconds_since(task.busy) < 6 + situation.difficulty.patience / 3)
        ):
            continue
        known = [
            enemy
            for enemy in situation.enemies_near(objective.centre, situation.radius + 8)
            if situation.is_recent(enemy)
        ]
        if known:
            goal = min((place(enemy) for enemy in known), key=lambda at: distance(team.at, at))
        else:
            dx, dy = (situation.roll("search", 2 * index + axis) - 0.5 for axis in (0, 1))
            goal = objective.centre[0] + dx * objective.width * 0.8, objective.centre[1] + dy * objective.height * 0.8
        plan.tasks[team.name] = Task(
            "search", goal, mark, "Clearing the objective", situation.tick, busy=situation.tick
        )
        far = distance(team.at, goal) > 45
        if far:
            short = along(goal, heading(goal, team.at), 30)
            yield Move(
                men=team.ids, to=short, via=posts.covered_way(situation, team.at, short), pace="run", facing=goal
            )
        yield Move(men=team.ids, to=goal, pace="sneak" if situation.difficulty.manoeuvres else "walk", queue=far)
