"""Finding the modifiers of the content, wherever they are carried."""

from collections.abc import Iterator
from typing import NamedTuple

from defilade.content.catalogue import Content
from defilade.content.scenario import Scenario
from defilade.rules.modifiers import Carrier, HouseRule

_LIFELONG = ("traits", "backgrounds", "armour")


class Carried(NamedTuple):
    kind: str  # the table that its carrier is in; empty for one that applies to everybody
    carrier: str
    rule: HouseRule
    key: tuple[str, ...]  # where it was written, if it was

    @property
    def fixed(self) -> bool:
        """It holds for a man always, or never."""
        rule = self.rule
        return self.kind in _LIFELONG and not (rule.when.given() or rule.unless or rule.against or rule.factor != 1)


def modifiers_of(content: Content, scenario: Scenario | None = None) -> Iterator[Carried]:
    """Those of any battle, and of this scenario. A trait's `pace` and `spotting` are short ways to write one."""
    for name, rule in content.modifiers.items():
        yield Carried("", "", rule, ("modifiers", name))
    for rule in scenario.modifiers.values() if scenario else ():
        yield Carried("", "", rule, ())
    for kind, table in content:
        for carrier, entry in table.items() if isinstance(table, dict) and kind != "scenarios" else ():
            for name, rule in entry.modifiers.items() if isinstance(entry, Carrier) else ():
                yield Carried(kind, carrier, rule, (kind, carrier, "modifiers", name))
    for name, trait in content.traits.items():
        if trait.pace != 1:
            yield Carried(
                "traits", name, HouseRule.model_construct(name=trait.name, affects="pace", factor=trait.pace), ()
            )
        if trait.spotting:
            yield Carried("traits", name, HouseRule(name=trait.name, affects="spotting", value=trait.spotting), ())
