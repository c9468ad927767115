"""What a mod's modifiers need besides being asked for: spotting's share of their conditions, and a line on the card.

`state/modifiers.py` gathers them, and `World.modified` applies them.
"""

from dataclasses import dataclass

from defilade.rules.facts import holds
from defilade.sim.interface.views import Badge
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.world import World

_UNROLLED = ("will", "pace", "reload")  # no odds are shown for these, so they go on his card


@dataclass(slots=True)
class UnderRules:
    lines: tuple[tuple[str, str], ...] = ()


def _sort_for_spotting(world: World, man: Man) -> None:
    if rules := world.modifiers.spotting:
        bits = [0, 0, 0, 0]
        for bit, rule in enumerate(rules):
            for half, tests in enumerate(rule.tests[: 4 if rule.rule.unless else 2]):
                if holds(tests, None, world, man, man):
                    bits[half] |= 1 << bit
        man.set_bits((bits[0], bits[1], bits[2], bits[3]))


def _note_rules(world: World, man: Man) -> None:
    by_quantity = world.modifiers.by_quantity
    ready = [it for affects in _UNROLLED if affects in by_quantity for it in by_quantity[affects]]
    man.part(UnderRules).lines = tuple(
        [(it.rule.name, it.rule.effect) for it in ready if holds(it.when, it.unless, world, man, None)]
    )


def _show(_: World, man: Man, card: Card) -> None:
    if lines := man.parts[UnderRules].lines:
        card.badges += tuple([Badge("rule", *line) for line in lines])


def _keenness(world: World, man: Actor) -> tuple[str, int]:
    ready = world.modifiers.eyes
    return "Traits", sum([round(it.rule.value) for it in ready if holds(it.when, None, world, man, None)])


MODULE = Module(
    switches=(),
    hooks=Hooks(
        on_muster=[_sort_for_spotting],
        upkeep=[_sort_for_spotting],
        slow_upkeep=[_note_rules],
        card=[_show],
        spotting_terms=[_keenness],
    ),
    components=[UnderRules],
)
