"""Everything besides rifles: smoke, grenades, flares, mortars, traps, first aid and demands to surrender."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from defilade.ai.situation import Picture, Team, place
from defilade.ai.survey import tile_of
from defilade.rules.definition import Point
from defilade.rules.gear import Explosive
from defilade.sim.orders import Aid, Ambush, CallMortars, DemandSurrender, Move, Order, SetTrap, Throw, Watch
from defilade.sim.views import Soldier
from defilade.terrain.ground import along, centre, distance, heading

_BETWEEN_GRENADES = 12.0  # seconds, for one team


def lend(picture: Picture) -> Iterator[Order]:
    on = picture.rules.on
    if len(picture.attended) == len(picture.teams) and not picture.once("support", 2):
        return
    if picture.judgement.uses_support:
        if on.mortars and picture.view.mortars:
            yield from _mortars(picture)
        if on.grenades:
            yield from _flares(picture)
            yield from _grenades(picture)
            yield from _traps(picture)
    if on.subduing and on.will:
        yield from _demands(picture)
    if on.wounds:
        yield from _first_aid(picture)


def shelling(picture: Picture) -> bool:
    calling = any(isinstance(man.order, CallMortars) for man in picture.view.soldiers)
    return calling or any(thing.kind == "mortars" for thing in picture.view.things)


def screening(picture: Picture) -> bool:
    return picture.plan.done.get("smoke", -1) >= picture.plan.since


def screen(picture: Picture, mark: Point, teams: list[Team]) -> Iterator[Order]:
    """Smoke on the open ground between each of these teams and the mark."""
    if not (picture.judgement.uses_support and picture.rules.on.grenades):
        return
    danger = picture.danger()
    for team in teams:
        task, way, metres = picture.plan.tasks.get(team.name), heading(team.at, mark), distance(team.at, mark)
        steps = [along(team.at, way, step) for step in range(4, int(metres - picture.radius), 4)]
        exposed = [step for step in steps if danger[tile_of(step, danger)] > 0.4]
        if task and task.role != "fix" and len(exposed) >= 5:
            for aside, (man, name) in zip((-5, 5), _carriers(picture, team, lambda kind: kind.smoke > 0), strict=False):
                picture.plan.done["smoke"] = picture.tick
                reach = min(metres * 0.7, picture.content.explosives[name].reach * 0.8)
                yield Throw(
                    men=(man.id,), explosive=name, at=picture.ground.clamp(along(place(man), way, reach, aside))
                )


def _carriers(picture: Picture, team: Team, wanted: Callable[[Explosive], bool]) -> list[tuple[Soldier, str]]:
    """Men who have such a thing and are free to use it."""
    kinds = picture.content.explosives
    return [
        (man, name)
        for man in team.men
        if man.fear != "pinned" and man.target is None and man.action not in ("throw", "work", "aid")
        for name in [name for name, count in man.explosives.items() if count and wanted(kinds[name])][:1]
    ]


def _clear_of_friends(picture: Picture, at: Point, metres: float) -> bool:
    if any(distance(place(man), at) <= metres for man in picture.quarry):
        return False
    return not any(
        abs(man.x - at[0]) <= metres and man.status == "fit" and distance(place(man), at) <= metres
        for man in picture.view.soldiers
    )


def _mortars(picture: Picture) -> Iterator[Order]:
    """On the thickest bunch of enemies who are staying put, or on the objective before an assault."""
    plan, rules = picture.plan, picture.rules.mortars
    still = [enemy for enemy in picture.recent if enemy.state != "heard" and enemy.pace is None][:24]
    bunches = [
        [place(other) for other in still if distance(place(enemy), place(other)) < rules.spread] for enemy in still
    ]
    bunch = max(bunches, key=len, default=[])
    preparing = plan.posture == "attack" and plan.phase == "soften" and picture.seconds_since(plan.since) > 8
    if (len(bunch) < 3 and not preparing) or shelling(picture):
        return
    at = centre(bunch) if bunch else picture.objective.centre
    radios = [man.id for team in picture.teams for man in team.men if man.profile.radio and man.fear != "pinned"]
    if radios and _clear_of_friends(picture, at, rules.spread + rules.error + 8) and picture.once("mortars", 30):
        yield CallMortars(men=tuple(radios), at=at)


def _flares(picture: Picture) -> Iterator[Order]:
    dark = picture.rules.on.conditions and picture.view.setup.scenario.light == "night"
    lit = [thing for thing in picture.view.things if thing.kind == "flare" and thing.share > 0.15]
    expecting = picture.plan.posture == "defend" and picture.seconds_since(0) > 30
    for team in picture.attended if dark and (picture.recent or expecting) else ():
        at = picture.threat(team.at)
        if not picture.recent:  # over the way in, now and then, keeping some for the fight
            at = along(team.at, heading(team.at, at), 50)
            stock = sum(
                count
                for man in picture.view.soldiers
                for name, count in man.explosives.items()
                if picture.content.explosives[name].light
            )
            if stock <= 2 or picture.seconds_since(picture.plan.done.get("flare", -1000)) < 60:
                return
        for man, name in _carriers(picture, team, lambda kind: kind.light > 0)[:1]:
            flare = picture.content.explosives[name]
            at = picture.ground.clamp(along(at, heading(team.at, at), flare.light / 2))  # so as not to light himself
            unlit = all(distance((other.x, other.y), at) > flare.light for other in lit)
            if unlit and distance(team.at, at) < flare.reach and picture.once("flare", 15):
                yield Throw(men=(man.id,), explosive=name, at=at)


def _grenades(picture: Picture) -> Iterator[Order]:
    """At an enemy who is known to be close but cannot be shot, before anybody goes in after him."""
    for team in picture.attended:
        if picture.seconds_since(picture.plan.done.get(f"grenade {team.name}", -1000)) < _BETWEEN_GRENADES:
            continue
        near = [
            enemy
            for enemy in picture.enemies_near(team.at, 45)
            if picture.seconds_since(enemy.tick) < 30 and (enemy.state != "heard" or picture.once("blind grenade", 30))
        ]
        for man, name in (
            _carriers(picture, team, lambda kind: kind.use == "thrown" and kind.lethal > 0) if near else ()
        ):
            grenade = picture.content.explosives[name]
            marks = [
                place(enemy)
                for enemy in near[:8]
                if enemy.pace != "run"
                and distance(place(man), place(enemy)) < grenade.reach * 0.9
                and _clear_of_friends(picture, place(enemy), grenade.lethal * picture.rules.grenades.safe)
            ]
            if (
                marks
                and not picture.ground.roof(man.x, man.y)
                and picture.once(f"grenade {team.name}", _BETWEEN_GRENADES)
            ):
                best = max(marks, key=lambda mark: sum(distance(mark, other) < grenade.lethal for other in marks))
                yield Throw(men=(man.id,), explosive=name, at=best)


def _traps(picture: Picture) -> Iterator[Order]:
    """While it is quiet, on the way in that each team watches."""
    if picture.plan.posture != "defend" or picture.enemies:
        return
    for team in picture.teams:
        task = picture.plan.tasks.get(team.name)
        if task is None or not task.arrived:
            continue
        for man, name in _carriers(picture, team, lambda kind: kind.use == "trap"):
            if isinstance(man.order, (Watch, Ambush)) and not man.later and picture.once(f"trap {man.id}", 3600):
                way = [at for at, _ in picture.survey.way(task.place, task.toward, 7)[1:4]] or [task.place]
                at = way[int(picture.roll("trap", man.id) * len(way))]
                yield SetTrap(men=(man.id,), explosive=name, at=at, facing=task.toward)
                yield Move(men=(man.id,), to=place(man), pace="run", exact=True, facing=task.toward, queue=True)
                yield replace(man.order, men=(man.id,), queue=True)


def _demands(picture: Picture) -> Iterator[Order]:
    """Of a man who is cowering close by."""
    reach = picture.rules.subduing.reach
    free = [man for team in picture.attended for man in team.men if man.fear == "steady" and man.target is None]
    for enemy in picture.recent:
        if enemy.action == "cower" and enemy.state == "spotted":
            near = [man.id for man in free if abs(man.x - enemy.x) < reach > distance(place(man), place(enemy))]
            if near and picture.once(f"demand {enemy.id}", 8):
                yield DemandSurrender(men=tuple(near), target=enemy.id)


def _first_aid(picture: Picture) -> Iterator[Order]:
    """Men see to those beside them by themselves. This sends the medic further, once it is quiet there."""
    bleeding = [man for man in picture.view.soldiers if man.status == "down" and man.bleeding]
    for team in picture.attended if bleeding else ():
        task = picture.plan.tasks.get(team.name)
        if team.shot_at or team.firing or not (task and task.arrived):
            continue
        for medic in team.men:
            if any(picture.content.traits[trait].medic for trait in medic.profile.traits) and isinstance(
                medic.order, Watch | None
            ):
                patient = min(bleeding, key=lambda man: distance(place(medic), place(man)))
                safe = not any(distance(place(enemy), place(patient)) < 60 for enemy in picture.recent)
                if safe and distance(place(medic), place(patient)) < 60 and picture.once(f"aid {patient.id}", 40):
                    yield Aid(men=(medic.id,), patient=patient.id)
