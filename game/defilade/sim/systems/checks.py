"""Checks of a skill other than shooting and spotting."""

from collections.abc import Sequence
from typing import NamedTuple

from defilade.sim.state.actors import Man
from defilade.sim.state.world import World


class Check(NamedTuple):
    purpose: str
    skill: str
    nervy: bool = False  # fear spoils it
    shared: bool = False  # a second man can help


def attempt(world: World, man: Man, check: Check, difficulty: int, terms: Sequence[tuple[str, int]] = ()) -> int:
    """Its margin."""
    added = [term(world, man, check) for term in world.hooks.check_terms]
    dice = world.extra_dice(man)
    margin = world.check(man, check.purpose, man.stats.level(check.skill), difficulty, [*terms, *added], dice)
    for hook in world.hooks.on_check:
        hook(world, man, dice)
    return margin
