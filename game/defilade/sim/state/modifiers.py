"""A battle's modifiers, made ready to test. To add a kind of carrier, add it to `facts.CARRIED`."""

from typing import TYPE_CHECKING, NamedTuple

from defilade.content.catalogue import Setup
from defilade.content.house_rules import Carried, modifiers_of
from defilade.rules.conditions import Light, Weather
from defilade.rules.facts import MomentFacts, Test, compiled
from defilade.rules.modifiers import Affects, HouseRule
from defilade.sim.interface.views import Badge
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.facts import CARRIED, NEEDS, OF_A_MAN, READERS

if TYPE_CHECKING:
    from defilade.sim.state.world import World

_UNROLLED = ("will", "pace", "reload")  # no odds are shown for these, so they go on his card


class Ready(NamedTuple):
    rule: HouseRule
    when: list[Test]  # each is given the world, the man and the other man
    unless: list[Test] | None


class Halves(NamedTuple):
    """A modifier of spotting. The kernel has the range and the rise, and a bit for each of these that holds."""

    rule: HouseRule
    tests: tuple[list[Test], ...]  # `when` of the observer and of the target, and then `unless` of each


class Modifiers:
    def __init__(self, setup: Setup, sky: tuple[Light, Weather]) -> None:
        self.by_quantity: dict[Affects, list[Ready]] = {}
        self.eyes: list[Ready] = []  # those of spotting that a man has always or never
        self.spotting: list[Halves] = []
        self.reviews: dict[tuple[object, ...], tuple[tuple[int, int, int, int], tuple[Badge, ...]]] = {}
        reviewed: set[str] = set()  # the facts that the bits of spotting and the lines of a card depend on
        for carried in modifiers_of(setup.content, setup.scenario):
            rule = carried.rule
            if carried.kind in NEEDS and not setup.content.rules.on.all((NEEDS[carried.kind],)):
                continue
            if (
                sky[0] not in (rule.when.light or sky)
                or sky[1] not in (rule.when.weather or sky)
                or () in (rule.when.light, rule.when.weather)
            ):
                continue  # the world is made afresh when either changes
            when = rule.when.model_copy(update={"light": None, "weather": None})
            unless = compiled(rule.unless, READERS) if rule.unless is not None else None
            ready = Ready(rule, _carrying(carried) + compiled(when, READERS), unless)
            if rule.affects == "damage":  # a trap has nobody behind it
                ready = Ready(rule, _somebody(when) + ready.when, _somebody(rule.unless) + unless if unless else unless)
            if rule.affects in ("spotting", *_UNROLLED):
                reviewed.add({"weapons": "weapon", "terrain": "terrain"}.get(carried.kind, ""))
                for facts in filter(None, (when, when.target, rule.unless, rule.unless and rule.unless.target)):
                    reviewed |= facts.given().keys()
            if rule.affects != "spotting":
                self.by_quantity.setdefault(rule.affects, []).append(ready)
            elif carried.fixed:
                self.eyes.append(ready)
            else:
                own, others = _halves(when)
                (others if rule.against else own)[:0] = _carrying(carried)
                self.spotting.append(Halves(rule, (own, others, *_halves(rule.unless or MomentFacts()))))
        self.reviewed_facts = [read for name, read in OF_A_MAN.items() if name in reviewed]
        unrolled = [it for key, found in self.by_quantity.items() if key in _UNROLLED for it in found]
        self.unrolled = [(Badge("rule", it.rule.name, it.rule.effect), it) for it in unrolled]


def _carrying(carried: Carried) -> list[Test]:
    if not carried.kind:
        return []
    has, name, against = CARRIED[carried.kind], carried.carrier, carried.rule.against

    def test(world: "World", man: Actor | None, other: Actor | None) -> bool:
        carrier = other if against else man
        return isinstance(carrier, Man) and has(world, carrier, name)

    return [test]


def _somebody(facts: MomentFacts | None) -> list[Test]:
    return [lambda _, man, __: man is not None] if facts and facts.given().keys() & OF_A_MAN.keys() else []


def _halves(facts: MomentFacts) -> tuple[list[Test], list[Test]]:
    own = facts.model_copy(update={"range": None, "rise": None, "target": None})
    return compiled(own, READERS), compiled(MomentFacts(target=facts.target), READERS)
