"""What a mod's modifiers need besides being asked for: spotting's share of their conditions, and a line on the card.

`state/modifiers.py` gathers them, and `World.modified` applies them.
"""

from dataclasses import dataclass

from defilade.rules.facts import holds
from defilade.sim.interface.views import Badge
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.world import World


@dataclass(slots=True)
class UnderRules:
    lines: tuple[Badge, ...] = ()


def _review(world: World, man: Man) -> None:
    """A man's facts seldom change, so what follows from them is remembered."""
    modifiers = world.modifiers
    key = (man.id, *[read(world, man, None) for read in modifiers.reviewed_facts])
    if (found := modifiers.reviews.get(key)) is None:
        bits = [0, 0, 0, 0]
        for bit, rule in enumerate(modifiers.spotting):
            for half, tests in enumerate(rule.tests[: 2 if rule.rule.unless is None else 4]):
                bits[half] |= holds(tests, None, world, man, man) << bit
        lines = tuple([line for line, it in modifiers.unrolled if holds(it.when, it.unless, world, man, None)])
        found = modifiers.reviews[key] = (bits[0], bits[1], bits[2], bits[3]), lines
    man.set_bits(found[0])
    man.parts[UnderRules].lines = found[1]


def _show(_: World, man: Man, card: Card) -> None:
    card.badges += man.parts[UnderRules].lines


def _keenness(world: World, man: Actor) -> tuple[str, int]:
    ready = world.modifiers.eyes
    return "Traits", sum([round(it.rule.value) for it in ready if holds(it.when, None, world, man, None)])


MODULE = Module(
    switches=(),
    hooks=Hooks(on_muster=[_review], slow_upkeep=[_review], card=[_show], spotting_terms=[_keenness]),
    components=[UnderRules],
)
