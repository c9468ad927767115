"""Teams with a mortar or a tripod gun. They are sited and left set up, and take no part in an assault."""

from collections.abc import Iterator

import numpy as np

from defilade.ai import drills, posts
from defilade.ai.situation import Situation, Team, place
from defilade.rules.definition import Point
from defilade.rules.gear import Weapon
from defilade.sim.interface.orders import Move, Order, Suppress, Watch
from defilade.sim.interface.views import Soldier
from defilade.terrain.ground import along, distance, heading

_STAYING = ("seize", "attack", "defend")  # in any other posture they go with the rest
_PATIENCE = 90.0  # seconds with nothing to fire at before a team looks for a better place
_GOOD_RANGE = 0.5  # share of its reach
_GUN_RANGE = 1.5  # times the range that the difficulty likes for a rifle team's fire
_MARKS = 12  # enemies that a mortar weighs
_MARGIN = 8.0  # metres, for friends who move while the round is in the air


def of(situation: Situation) -> list[Team]:
    """Mortars first. A third of the teams are always left to take and hold ground."""
    if situation.plan.posture not in _STAYING:
        return []
    weapons = situation.content.weapons
    crews = [(team, man) for team in situation.teams if (man := _gunner(situation, team))]
    crews.sort(key=lambda crew: not weapons[crew[1].weapon].indirect)
    return [team for team, _ in crews[: len(situation.teams) * 2 // 3]]


def direct(situation: Situation, team: Team) -> Iterator[Order]:
    gunner = _gunner(situation, team)
    if gunner and not gunner.route and not gunner.later:
        weapon = situation.content.weapons[gunner.weapon]
        yield from (_mortar if weapon.indirect else _gun)(situation, team, gunner, weapon)


def _gunner(situation: Situation, team: Team) -> Soldier | None:
    weapons = situation.content.weapons
    for man in team.men:
        weapon = weapons[man.weapon]
        if (situation.rules.on.grenades if weapon.indirect else weapon.mounted) and man.rounds + man.spare:
            return man
    return None


def _mortar(situation: Situation, team: Team, gunner: Soldier, weapon: Weapon) -> Iterator[Order]:
    mark, order, roofed = _best_mark(situation, gunner, weapon), gunner.order, situation.ground.roof(*place(gunner))
    if mark and not roofed:
        if not (isinstance(order, Suppress) and distance(order.at, mark) <= situation.rules.indirect.same / 2):
            yield Suppress(men=(gunner.id,), at=mark)
        return
    goal = situation.objective.centre
    too_far = distance(place(gunner), goal) > weapon.bands[-1] * _GOOD_RANGE
    if (roofed or too_far) and situation.once(f"site {team.name}", _PATIENCE):
        yield from _site_mortar(situation, team, gunner, weapon)
    elif order is None or isinstance(order, Suppress):
        yield Watch(men=(gunner.id,), toward=situation.threat(team.at))


def _best_mark(situation: Situation, gunner: Soldier, weapon: Weapon) -> Point | None:
    """Where most of the enemy have lately been seen to stay. The mark that it is laid on counts for more."""
    rules, content, here = situation.rules, situation.content, place(gunner)
    name = content.ammunition[weapon.ammunition].explosive
    if name is None:
        return None
    bomb, best, most = content.explosives[name], None, 0.0
    known = sorted((it for it in situation.recent if it.state != "heard"), key=lambda it: -it.tick)
    friends = [place(man) for man in situation.view.soldiers if man.status in ("fit", "down")]
    friends += map(place, situation.quarry)
    for enemy in known[:_MARKS]:
        at, metres = place(enemy), distance(here, place(enemy))
        safe = bomb.lethal * rules.grenades.safe + 2 * rules.indirect.scatter * metres + _MARGIN
        if not weapon.min_range <= metres <= weapon.bands[-1] or any(distance(at, it) < safe for it in friends):
            continue
        worth = sum([1 if other.pace else 3 for other in situation.seen_near(at, bomb.wounding)])
        laid = isinstance(gunner.order, Suppress) and distance(gunner.order.at, at) <= rules.indirect.same
        if worth * (1 + laid) > max(most, 1):  # one man on the move will be gone before the round lands
            best, most = at, worth * (1 + laid)
    return best


def _site_mortar(situation: Situation, team: Team, gunner: Soldier, weapon: Weapon) -> Iterator[Order]:
    """Out of the enemy's sight and under the open sky, no nearer than it need be."""
    ground, goal = situation.ground, situation.objective.centre
    forward = max(0.0, distance(team.at, goal) - weapon.bands[-1] * _GOOD_RANGE * 0.8)
    near = ground.clamp(along(team.at, heading(team.at, goal), forward))
    patch = situation.survey.around(near)
    score = patch.growth - 4 * patch.of(situation.danger()) - 20 * patch.bad - patch.metres_from(near) / 20
    for spot in patch.best(score.astype(np.float32, copy=False), 16, 5):
        if not ground.roof(*spot) and ground.can_stand(*spot) and ground.connected(place(gunner), spot):
            if others := tuple(number for number in team.ids if number != gunner.id):
                yield Move(men=others, to=spot, facing=goal)
            yield Move(men=(gunner.id,), to=spot, facing=goal, exact=True)
            return


def _gun(situation: Situation, team: Team, gunner: Soldier, weapon: Weapon) -> Iterator[Order]:
    plan, here, sited = situation.plan, place(gunner), f"site {team.name}"
    attacking = plan.posture == "attack"
    marks = situation.enemy_posts()[:6] or [situation.objective.centre]
    useful = gunner.target is not None or any(
        distance(here, mark) < weapon.bands[-1] * _GOOD_RANGE and drills.in_sight(situation, here, mark)
        for mark in marks
    )
    if sited in plan.done and (useful or team.shot_at or not attacking):
        plan.done[sited] = situation.tick
    if situation.plans and situation.once(sited, _PATIENCE):
        situation.plans -= 1
        if plan.posture == "defend":
            patch, toward = posts.for_defence(situation, team, 1)
        else:
            patch = posts.for_fire(situation, team, marks, _GUN_RANGE * situation.difficulty.fire_range)
            toward = marks[0]
        yield from posts.take(situation, team, patch, "fix" if attacking else "hold", toward, "Siting the gun")
    elif gunner.order is None:
        yield Watch(men=team.ids, toward=situation.threat(team.at))
    else:
        yield from drills.keep_firing(situation, team, marks if attacking and plan.phase == "soften" else [])
