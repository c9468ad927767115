"""Checks of a skill other than shooting and spotting."""

from collections.abc import Sequence
from typing import NamedTuple

from defilade.rules.modifiers import Affects
from defilade.sim.state.actors import Man
from defilade.sim.state.world import World


class Check(NamedTuple):
    purpose: str
    skill: str
    nervy: bool = False  # fear spoils it
    shared: bool = False  # a second man can help
    affects: Affects | None = None  # the modifiers that it takes


def attempt(
    world: World,
    man: Man,
    check: Check,
    difficulty: int,
    terms: Sequence[tuple[str, int]] = (),
    other: Man | None = None,
) -> int:
    """Its margin."""
    added = [term(world, man, check) for term in world.hooks.check_terms]
    if check.affects:
        added += world.modified_whole(check.affects, man, other, world.skill_means[man.stats.level(check.skill)])
    dice = world.extra_dice(man)
    margin = world.check(man, check.purpose, man.stats.level(check.skill), difficulty, [*terms, *added], dice)
    for hook in world.hooks.on_check:
        hook(world, man, dice)
    return margin
