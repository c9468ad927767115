"""A shot at a place, with a round that bursts."""

from dataclasses import replace

from defilade.rules import shot as shots
from defilade.sim.combat.injury import shot_penalty
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World

_ALWAYS_SHOWN = 2  # the terms for skill and range


def with_terms(world: World, man: Man, shot: shots.Shot) -> shots.Shot:
    shot.wounds = shot_penalty(world, man)
    for add_terms in world.hooks.area_terms:
        add_terms(world, man, shot)
    shot.terms += world.modified_whole("shot", man, None, world.skill_means[shot.level])
    return shot


def odds_of(world: World, shot: shots.Shot) -> shots.Odds | None:
    """Without the terms about the man there, which come to nothing."""
    odds = shots.odds(world.rules, shot)
    if odds is None:
        return None
    return replace(odds, terms=tuple(it for nth, it in enumerate(odds.terms) if nth < _ALWAYS_SHOWN or it.value))
