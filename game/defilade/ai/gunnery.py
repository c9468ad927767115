"""Directing a team's fire: at whom, how carefully, and when to push."""

from collections import Counter
from collections.abc import Iterator
from types import NoneType

from defilade.ai.drills import in_sight
from defilade.ai.situation import Situation, Team, place
from defilade.sim.interface.orders import Fire, Order, Push, ShotPolicy, StandingOrders, Watch
from defilade.terrain.ground import distance

_REACH = 220.0  # metres
_CLOSE = 35.0  # metres within which there is no time for an aimed shot


def direct(situation: Situation, team: Team) -> Iterator[Order]:
    level = situation.difficulty
    yield from _name_targets(situation, team)
    if level.concentrates and team.firing:
        yield from _concentrate(situation, team)
    if level.aims:
        shots: ShotPolicy = "normal" if situation.seen_near(team.at, _CLOSE) else "aimed"
        if men := tuple(man.id for man in team.men if man.shots != shots):
            yield StandingOrders(men=men, shots=shots)
    if level.pushes and situation.rules.on.pushing:
        yield from _push(situation, team)


def _name_targets(situation: Situation, team: Team) -> Iterator[Order]:
    """For a man too hurt to fire of his own accord."""
    for man in team.men:
        if man.fire == "hold" and not isinstance(man.order, Fire):
            seen = [enemy for enemy in situation.seen_near(place(man), _REACH)[:8] if enemy.state == "spotted"]
            for enemy in [enemy for enemy in seen if in_sight(situation, place(man), place(enemy))][:1]:
                yield Fire(men=(man.id,), target=enemy.id)


def _concentrate(situation: Situation, team: Team) -> Iterator[Order]:
    """Men with nobody to aim at are put on to the man whom their mates are firing at."""
    wanted = Counter(man.target for man in team.men if man.target is not None).most_common(1)[0][0]
    enemy = next((it for it in situation.recent if it.id == wanted and it.state == "spotted"), None)
    idle = [
        man.id
        for man in team.men
        if enemy
        and man.target is None
        and not (man.route or man.later or man.fear == "pinned")
        and isinstance(man.order, (Watch, NoneType))
        and distance(place(man), place(enemy)) < situation.content.weapons[man.weapon].bands[-1] / 2
    ]
    if idle:
        yield Fire(men=tuple(idle), target=wanted)


def _push(situation: Situation, team: Team) -> Iterator[Order]:
    """Men with will to spare push when a roll matters: within good range, or through a scope."""
    level, weapons = situation.difficulty, situation.content.weapons
    spare, near = (situation.rules.will.shaken + level.spare_will) / 100, situation.seen_near(team.at, level.pushes)
    changed: dict[bool, list[int]] = {True: [], False: []}
    for man in team.men:
        wanted = (bool(near) or (man.target is not None and weapons[man.weapon].scope > 1)) and man.will > spare
        if wanted != man.pushing:
            changed[wanted].append(man.id)
    yield from (Push(men=tuple(men), on=on) for on, men in changed.items() if men)
