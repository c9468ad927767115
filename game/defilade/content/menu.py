"""What the menus show: the scenarios in their order, the armies, and the title's line."""

import math
from collections.abc import Sequence
from pathlib import Path

from defilade.content.campaigns import Campaign
from defilade.content.catalogue import Content
from defilade.content.mods import packages

TUTORIAL = "tutorial"
TAGLINE = "Vietnam, 1968. Who sees first, who fires first, who keeps his nerve."


def is_drill(id_: str) -> bool:
    return id_.startswith("drill-")


def in_order(content: Content) -> list[str]:
    """All but the tutorial and the hidden, by `menu_order` and then as they were loaded. The drills come last."""

    def rank(id_: str) -> tuple[bool, float]:
        order = content.scenarios[id_].menu_order
        return is_drill(id_), math.inf if order is None else order

    return sorted((id_ for id_, it in content.scenarios.items() if id_ != TUTORIAL and not it.hidden), key=rank)


def armies(content: Content) -> list[str]:
    """The factions that are not hidden. If that is none, all of them, since a battle needs one."""
    return [id_ for id_, faction in content.factions.items() if not faction.hidden] or list(content.factions)


def campaigns(content: Content) -> list[str]:
    """Those that are not hidden, and whose armies are not. A conversion so leaves out the game's own."""

    def shown(campaign: Campaign) -> bool:
        factions = [content.factions[army.faction] for army in (campaign.blue, campaign.red) if army.faction]
        return not (campaign.hidden or any(it.hidden for it in factions))

    return [id_ for id_, campaign in content.campaigns.items() if shown(campaign)]


def tagline(mods: Sequence[str | Path]) -> str:
    lines = [mod.manifest.tagline for mod in packages.in_order(mods, [])] if mods else []
    return next(filter(None, reversed(lines)), TAGLINE)
