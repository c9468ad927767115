"""Everything besides rifles: smoke, grenades, flares, mortars, traps, guards, pushing and demands to surrender."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from defilade.ai.situation import Situation, Team, place
from defilade.rules.check import skill_level
from defilade.rules.definition import Point
from defilade.rules.gear import Explosive
from defilade.sim.interface.orders import (
    Ambush,
    CallMortars,
    DemandSurrender,
    Disarm,
    Guard,
    Move,
    Order,
    SetTrap,
    Throw,
    Watch,
)
from defilade.sim.interface.views import Soldier
from defilade.survey.survey import tile_of
from defilade.terrain.ground import along, centre, distance, heading

_BETWEEN_GRENADES = 12.0  # seconds, for one team


def lend(situation: Situation) -> Iterator[Order]:
    on = situation.rules.on
    if len(situation.attended) == len(situation.teams) and not situation.once("support", 2):
        return
    if situation.difficulty.uses_support:
        if on.mortars and situation.view.mortars:
            yield from _mortars(situation)
        if on.grenades:
            yield from _flares(situation)
            yield from _grenades(situation)
            yield from _traps(situation)
            yield from _lift_traps(situation)
    if on.subduing and on.will:
        yield from _demands(situation)


def guard(situation: Situation, ward: Soldier, within: float) -> Iterator[Order]:
    """The nearest sound rifleman stays beside a man who matters, if there is one to spare."""
    orders = (order for man in situation.view.soldiers for order in (man.order, *man.later))
    if ward.status not in ("fit", "down") or any(isinstance(it, Guard) and it.ward == ward.id for it in orders):
        return
    weapons = situation.content.weapons
    spare = [
        man.id
        for team in situation.teams
        for man in (team.men[1:] if len(team.men) > 2 else ())
        if man is not ward
        and not (man.wounds or man.profile.radio or weapons[man.weapon].bipod)
        and distance(place(man), place(ward)) < within
    ]
    if spare and situation.once(f"guard {ward.id}", 20):
        yield Guard(men=tuple(spare), ward=ward.id)


def shelling(situation: Situation) -> bool:
    calling = any(isinstance(man.order, CallMortars) for man in situation.view.soldiers)
    return calling or any(thing.kind == "mortars" for thing in situation.view.things)


def screening(situation: Situation) -> bool:
    return situation.plan.done.get("smoke", -1) >= situation.plan.since


def screen(situation: Situation, mark: Point, teams: list[Team]) -> Iterator[Order]:
    """Smoke on the open ground between each of these teams and the mark."""
    if not (situation.difficulty.uses_support and situation.rules.on.grenades):
        return
    danger = situation.danger()
    for team in teams:
        task, way, metres = situation.plan.tasks.get(team.name), heading(team.at, mark), distance(team.at, mark)
        steps = [along(team.at, way, step) for step in range(4, int(metres - situation.radius), 4)]
        exposed = [step for step in steps if danger[tile_of(step, danger)] > 0.4]
        if task and task.role != "fix" and len(exposed) >= 5:
            for aside, (man, name) in zip(
                (-5, 5), _carriers(situation, team, lambda kind: kind.smoke > 0), strict=False
            ):
                situation.plan.done["smoke"] = situation.tick
                reach = min(metres * 0.7, situation.content.explosives[name].reach * 0.8)
                yield Throw(
                    men=(man.id,), explosive=name, at=situation.ground.clamp(along(place(man), way, reach, aside))
                )


def _carriers(situation: Situation, team: Team, wanted: Callable[[Explosive], bool]) -> list[tuple[Soldier, str]]:
    """Men who have such a thing and are free to use it."""
    kinds = situation.content.explosives
    return [
        (man, name)
        for man in team.men
        if man.fear != "pinned" and man.target is None and man.action not in ("throw", "work", "aid")
        for name in [name for name, count in man.explosives.items() if count and wanted(kinds[name])][:1]
    ]


def _clear_of_friends(situation: Situation, at: Point, metres: float) -> bool:
    if any(distance(place(man), at) <= metres for man in situation.quarry):
        return False
    return not any(
        abs(man.x - at[0]) <= metres and man.status == "fit" and distance(place(man), at) <= metres
        for man in situation.view.soldiers
    )


def _mortars(situation: Situation) -> Iterator[Order]:
    """On the thickest bunch of enemies who are staying put, or on the objective before an assault."""
    plan, rules = situation.plan, situation.rules.mortars
    still = [enemy for enemy in situation.recent if enemy.state != "heard" and enemy.pace is None][:24]
    bunches = [
        [place(other) for other in still if distance(place(enemy), place(other)) < rules.spread] for enemy in still
    ]
    bunch = max(bunches, key=len, default=[])
    preparing = plan.posture == "attack" and plan.phase == "soften" and situation.seconds_since(plan.since) > 8
    in_the_way = plan.posture == "exit"  # whoever bars its way out is worth a mission
    if (len(bunch) < (1 if in_the_way else 3) and not preparing) or shelling(situation):
        return
    at = centre(bunch) if bunch else situation.objective.centre
    radios = [man.id for team in situation.teams for man in team.men if man.profile.radio and man.fear != "pinned"]
    if radios and _clear_of_friends(situation, at, rules.spread + rules.error + 8) and situation.once("mortars", 30):
        yield CallMortars(men=tuple(radios), at=at)


def _flares(situation: Situation) -> Iterator[Order]:
    dark = situation.rules.on.conditions and situation.view.setup.scenario.light == "night"
    lit = [thing for thing in situation.view.things if thing.kind == "flare" and thing.share > 0.15]
    expecting = situation.plan.posture == "defend" and situation.seconds_since(0) > 30
    for team in situation.attended if dark and (situation.recent or expecting) else ():
        at = situation.threat(team.at)
        if not situation.recent:  # over the way in, now and then, keeping some for the fight
            at = along(team.at, heading(team.at, at), 50)
            stock = sum(
                count
                for man in situation.view.soldiers
                for name, count in man.explosives.items()
                if situation.content.explosives[name].light
            )
            if stock <= 2 or situation.seconds_since(situation.plan.done.get("flare", -1000)) < 60:
                return
        for man, name in _carriers(situation, team, lambda kind: kind.light > 0)[:1]:
            flare = situation.content.explosives[name]
            at = situation.ground.clamp(along(at, heading(team.at, at), flare.light / 2))  # so as not to light himself
            unlit = all(distance((other.x, other.y), at) > flare.light for other in lit)
            if unlit and distance(team.at, at) < flare.reach and situation.once("flare", 15):
                yield Throw(men=(man.id,), explosive=name, at=at)


def _grenades(situation: Situation) -> Iterator[Order]:
    """At an enemy who is known to be close but cannot be shot, before anybody goes in after him."""
    for team in situation.attended:
        if situation.seconds_since(situation.plan.done.get(f"grenade {team.name}", -1000)) < _BETWEEN_GRENADES:
            continue
        near = [
            enemy
            for enemy in situation.enemies_near(team.at, 45)
            if situation.seconds_since(enemy.tick) < 30
            and (enemy.state != "heard" or situation.once("blind grenade", 30))
        ]
        for man, name in (
            _carriers(situation, team, lambda kind: kind.use == "thrown" and kind.lethal > 0) if near else ()
        ):
            grenade = situation.content.explosives[name]
            marks = [
                place(enemy)
                for enemy in near[:8]
                if enemy.pace != "run"
                and distance(place(man), place(enemy)) < grenade.reach * 0.9
                and _clear_of_friends(situation, place(enemy), grenade.lethal * situation.rules.grenades.safe)
            ]
            if (
                marks
                and not situation.ground.roof(man.x, man.y)
                and situation.once(f"grenade {team.name}", _BETWEEN_GRENADES)
            ):
                best = max(marks, key=lambda mark: sum(distance(mark, other) < grenade.lethal for other in marks))
                yield Throw(men=(man.id,), explosive=name, at=best)


def _traps(situation: Situation) -> Iterator[Order]:
    """While it is quiet, on the way in that each team watches."""
    if situation.plan.posture != "defend" or situation.enemies:
        return
    for team in situation.teams:
        task = situation.plan.tasks.get(team.name)
        if task is None or not task.arrived:
            continue
        for man, name in _carriers(situation, team, lambda kind: kind.use == "trap"):
            if isinstance(man.order, (Watch, Ambush)) and not man.later and situation.once(f"trap {man.id}", 3600):
                way = [at for at, _ in situation.survey.way(task.place, task.toward, 7)[1:4]] or [task.place]
                at = way[int(situation.roll("trap", man.id) * len(way))]
                yield SetTrap(men=(man.id,), explosive=name, at=at, facing=task.toward)
                yield Move(men=(man.id,), to=place(man), pace="run", exact=True, facing=task.toward, queue=True)
                yield replace(man.order, men=(man.id,), queue=True)


def _lift_traps(situation: Situation) -> Iterator[Order]:
    """Those that it has found beside a team that is not in a fight."""
    found = [(it.x, it.y) for it in situation.view.things if it.kind == "trap" and it.side != situation.side]
    if not found or any(isinstance(man.order, Disarm) for man in situation.view.soldiers):
        return
    for team in situation.attended:
        at = min(found, key=lambda trap: distance(team.at, trap))
        spare = [man for man in team.men if not (man.route or man.later or man.wounds)]
        quiet = not (team.firing or team.shot_at)
        if spare and quiet and distance(team.at, at) < 30 and situation.once(f"lift {at[0]:.0f} {at[1]:.0f}", 120):
            man = max(spare, key=lambda man: skill_level(man.profile.skills, "traps"))
            yield Disarm(men=(man.id,), at=at)
            yield Move(men=(man.id,), to=place(man), pace="run", exact=True, queue=True)
            return


def _demands(situation: Situation) -> Iterator[Order]:
    """Of a man who is cowering close by."""
    reach = situation.rules.subduing.reach
    free = [man for team in situation.attended for man in team.men if man.fear == "steady" and man.target is None]
    for enemy in situation.recent:
        if enemy.action == "cower" and enemy.state == "spotted":
            near = [man.id for man in free if abs(man.x - enemy.x) < reach > distance(place(man), place(enemy))]
            if near and situation.once(f"demand {enemy.id}", 8):
                yield DemandSurrender(men=tuple(near), target=enemy.id)
