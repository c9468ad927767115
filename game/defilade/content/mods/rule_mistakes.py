"""The mistakes in modifiers and events that the models cannot see."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from defilade.content.catalogue import Content
from defilade.content.events import Action
from defilade.content.forces import Trait
from defilade.content.house_rules import Carried, modifiers_of
from defilade.content.limits import MOST_ARRIVALS, MOST_MODIFIERS, MOST_SPOTTING_MODIFIERS
from defilade.content.mods.locating import Key
from defilade.content.mods.strength import strengths
from defilade.content.problems import shown, suggestion
from defilade.content.scenario import Scenario
from defilade.rules.facts import ManFacts, contradictions
from defilade.rules.gear import Family

Finding = tuple[Key, str]


def _written(content: Content) -> Iterator[Carried]:
    yield from (it for it in modifiers_of(content) if it.key)
    for scenario, entry in content.scenarios.items():
        for name, rule in entry.modifiers.items():
            yield Carried("", "", rule, ("scenarios", scenario, "modifiers", name))


def _earned(content: Content) -> Iterator[Carried]:
    """Those of the traits that a campaign's men can come by."""
    for name, rules in content.campaign_rules.items():
        grid, fears = rules.grid, rules.strain.fears
        tables: dict[str, Mapping[Any, Trait]] = {
            "grid.squares": grid.squares, "grid.titles": grid.titles, "deeds": rules.deeds, "strain.fears": fears,
        }  # fmt: skip
        for path, table in tables.items():
            for id_, trait in table.items():
                for modifier, rule in trait.modifiers.items():
                    yield Carried(
                        "traits", id_, rule, ("campaign_rules", name, *path.split("."), id_, "modifiers", modifier)
                    )


def mistakes(content: Content) -> Iterator[Finding]:
    """Those that stop it loading."""
    written, families = list(_written(content)), get_args(Family)
    earned = list(_earned(content))
    looking = [it for it in written + earned if it.rule.affects == "spotting" and not it.fixed]
    for found, most, what in (
        (written, MOST_MODIFIERS, "modifiers"),
        (looking, MOST_SPOTTING_MODIFIERS, "conditional modifiers of spotting"),
    ):
        if len(found) > most:
            yield found[most].key, f"there are {len(found):,} {what}, past the limit of {most:,}. Merge or remove some."
    for carried in written[:MOST_MODIFIERS] + earned[:MOST_MODIFIERS]:
        if carried.rule.against and not carried.kind:
            yield (*carried.key, "against"), "nothing carries this modifier. Use `when.target` to pick the other man."
        for key, facts in _men(carried):
            for word in (word for word in facts.family or () if word not in families):
                yield (
                    (*key, "family"),
                    f"expected a family of weapon, found {shown(word)}. {suggestion(word, families)}",
                )
    for name, scenario in content.scenarios.items():
        yield from _arrivals(content, name, scenario) if scenario.events else ()


def _arrivals(content: Content, name: str, scenario: Scenario) -> Iterator[Finding]:
    men, total = strengths(content), 0
    for index, event in enumerate(scenario.events):
        arriving: list[tuple[int, Action]] = [it for it in enumerate(event.do) if it[1].kind == "arrive"]
        for number, action in arriving:
            key, unit = ("scenarios", name, "events", index, "do", number, "unit"), (action.unit or "").lower()
            if unit not in men:
                yield key, f"expected an id from [units] or [roles], found {shown(unit)}. {suggestion(unit, men)}"
            elif total <= MOST_ARRIVALS < (total := total + men[unit] * event.times):
                yield key, f"with these, over {MOST_ARRIVALS:,} men arrive, which is the limit. Bring fewer."


def conditions_that_never_hold(content: Content) -> Iterator[Finding]:
    for carried in (*_written(content), *_earned(content)):
        rule = carried.rule
        yield from (((*carried.key, *key), why) for key, why in contradictions(rule.when, rule.unless))
        if not rule.value and rule.factor == 1:
            yield carried.key, "it changes nothing. Give it a `value` or a `factor`."
        for key, facts in _men(carried):
            yield from (
                ((*key, fact), why)
                for fact, why in _impossible(content, carried, facts, key)
                if key[len(carried.key)] == "when"
            )
        if rule.when.range and rule.when.range.ends[1] < 0:
            yield (*carried.key, "when", "range"), "no range is below 0, so this can never hold. Raise `most`."
    for name, scenario in content.scenarios.items():
        for index, event in enumerate(scenario.events):
            for key, why in contradictions(event.when, event.unless):
                yield ("scenarios", name, "events", index, *key), why


def _impossible(content: Content, carried: Carried, facts: ManFacts, key: Key) -> Iterator[tuple[str, str]]:
    carrying = (key[-1] == "target") == carried.rule.against
    weapons = {carried.carrier} if carrying and carried.kind == "weapons" else set(content.weapons)
    weapons &= set(facts.weapon or weapons)
    if facts.weapon and not weapons:
        yield "weapon", f"he is holding the {carried.carrier} that carries it, so this can never hold. Take it out."
    elif facts.family and not any(content.weapons[weapon].family in facts.family for weapon in weapons):
        yield "family", "no such weapon is of that family, so this can never hold. Change one or the other."
    if facts.terrain and carrying and carried.kind == "terrain" and carried.carrier not in facts.terrain:
        yield "terrain", f"he is on the {carried.carrier} that carries it, so this can never hold. Take it out."
    if facts.cover and facts.pace and "still" not in facts.pace:
        yield "cover", "a man on the move has no cover, so this can never hold. Take `cover` or `pace` out."


def _men(carried: Carried) -> Iterator[tuple[Key, ManFacts]]:
    for name, facts in (("when", carried.rule.when), ("unless", carried.rule.unless)):
        if facts:
            yield (*carried.key, name), facts
        if facts and facts.target:
            yield (*carried.key, name, "target"), facts.target
