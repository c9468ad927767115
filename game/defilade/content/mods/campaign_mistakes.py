"""The mistakes in campaigns that the models cannot see."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from defilade.content.campaigns import Campaign, CampaignRules
from defilade.content.catalogue import Content
from defilade.content.mods.locating import Key
from defilade.content.problems import shown, suggestion
from defilade.rules.definition import SIDES

Finding = tuple[Key, str]


def mistakes(content: Content) -> Iterator[Finding]:
    for name, rules in content.campaign_rules.items():
        yield from ((("campaign_rules", name, *key), why) for key, why in _in_rules(rules))
    for name, campaign in content.campaigns.items():
        yield from ((("campaigns", name, *key), why) for key, why in _in_campaign(campaign, content))


def _in_rules(rules: CampaignRules) -> Iterator[Finding]:
    squares = rules.grid.squares
    for row, ids in enumerate(rules.grid.rows):
        for unknown in (it for it in ids if it not in squares):
            yield (
                ("grid", "rows", row),
                f"expected a square's id, found {shown(unknown)}. {suggestion(unknown, squares)}",
            )
    if all(deed.when for deed in rules.deeds.values()):
        yield ("deeds",), "a man might earn none of these. Add one with no `when`."
    if any(before >= after for before, after in pairwise(rules.experience.levels)):
        yield ("experience", "levels"), "expected each to be higher than the one before. Put them in order."
    for key, (low, high) in {("offers",): rules.offers, ("enemy", "level"): rules.enemy.level}.items():
        if low > high:
            yield key, "expected the lower number first. Swap them."


def _in_campaign(campaign: Campaign, content: Content) -> Iterator[Finding]:
    districts = campaign.districts
    for index, stage in enumerate(campaign.stages):
        if not stage.scenario and not districts:
            yield ("stages", index), "this stage has nothing to fight. Give it a `scenario`, or add `districts`."
        if stage.district is not None and stage.district not in districts:
            fix = suggestion(stage.district, districts) if districts else "Take it out, or add `districts`."
            yield ("stages", index, "district"), f"expected a district's id, found {shown(stage.district)}. {fix}"
    for side in SIDES:
        army = campaign.army(side)
        if districts and not army.faction and not any(stage.scenario for stage in campaign.stages):
            yield (side, "faction"), "expected a faction, since no stage has a scenario to take it from. Add one."
        for id_, supply in army.supplies.items():
            for unknown in (it for it in supply.weapons if it not in content.weapons):
                message = f"expected an id from [weapons], found {shown(unknown)}."
                yield (side, "supplies", id_, "weapons", unknown), f"{message} {suggestion(unknown, content.weapons)}"
        if twice := [name for name, men in Counter(it.name for it in army.men if it.name).items() if men > 1]:
            yield (side, "men"), f"two men are called {shown(twice[0])}. Give each a name of his own."
        for index, formation in enumerate(army.formations):
            for unknown in (it for it in formation.supplies if it not in army.supplies):
                message = f"expected an id from its army's `supplies`, found {shown(unknown)}."
                yield (side, "formations", index, "supplies"), f"{message} {suggestion(unknown, army.supplies)}"
