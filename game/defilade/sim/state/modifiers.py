"""A battle's modifiers, made ready to test. To add a kind of carrier, add it to `facts.CARRIED`."""

from typing import TYPE_CHECKING, NamedTuple

from defilade.content.catalogue import Setup
from defilade.content.house_rules import Carried, modifiers_of
from defilade.rules.facts import MomentFacts, Test, compiled
from defilade.rules.modifiers import Affects, HouseRule
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.facts import CARRIED, READERS

if TYPE_CHECKING:
    from defilade.sim.state.world import World


class Ready(NamedTuple):
    rule: HouseRule
    when: list[Test]  # each is given the world, the man and the other man
    unless: list[Test] | None


class Halves(NamedTuple):
    """A modifier of spotting. The kernel has the range and the rise, and a bit for each of these that holds."""

    rule: HouseRule
    tests: tuple[list[Test], ...]  # `when` of the observer and of the target, and then `unless` of each


class Modifiers:
    def __init__(self, setup: Setup) -> None:
        self.by_quantity: dict[Affects, list[Ready]] = {}
        self.eyes: list[Ready] = []  # those of spotting that a man has always or never
        self.spotting: list[Halves] = []
        for carried in modifiers_of(setup.content, setup.scenario):
            rule = carried.rule
            unless = compiled(rule.unless, READERS) if rule.unless is not None else None
            ready = Ready(rule, _carrying(carried) + compiled(rule.when, READERS), unless)
            if rule.affects != "spotting":
                self.by_quantity.setdefault(rule.affects, []).append(ready)
            elif carried.fixed:
                self.eyes.append(ready)
            else:
                own, others = _halves(rule.when)
                (others if rule.against else own)[:0] = _carrying(carried)
                self.spotting.append(Halves(rule, (own, others, *_halves(rule.unless or MomentFacts()))))


def _carrying(carried: Carried) -> list[Test]:
    if not carried.kind:
        return []
    has, name, against = CARRIED[carried.kind], carried.carrier, carried.rule.against

    def test(world: "World", man: Actor | None, other: Actor | None) -> bool:
        carrier = other if against else man
        return isinstance(carrier, Man) and has(world, carrier, name)

    return [test]


def _halves(facts: MomentFacts) -> tuple[list[Test], list[Test]]:
    own = facts.model_copy(update={"range": None, "rise": None, "target": None})
    return compiled(own, READERS), compiled(MomentFacts(target=facts.target), READERS)
