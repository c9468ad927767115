"""A new tour, from the mods as they are now."""

from defilade.campaign import stages
from defilade.campaign.tour import Tour
from defilade.content import menu
from defilade.content.catalogue import Content
from defilade.content.problems import shown, suggestion
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.rules.definition import Side


def new_tour(content: Content, id_: str | None, side: Side | None, seed: int, opponent: str = "regular") -> Tour:
    """With no `id_`, the last campaign that the menus offer, which is a mod's if one has any."""
    if id_ is None and not menu.campaigns(content):
        raise DefiladeError(f"These mods offer no campaign. {suggestion('', content.campaigns)}")
    id_ = menu.campaigns(content)[-1] if id_ is None else id_.strip().lower()
    if id_ not in content.campaigns:
        fix = suggestion(id_, content.campaigns)
        raise DefiladeError(f"There is no campaign called {shown(id_)}. {fix} A mod's campaign needs --mod.")
    campaign = content.campaigns[id_]
    if side is not None and side not in campaign.sides:
        raise DefiladeError(f"{campaign.name} cannot be played as {side}. Choose {campaign.sides[0]}.")
    maps = {stage.scenario: load_setup(stage.scenario, content).map for stage in campaign.stages if stage.scenario}
    return stages.begin(content, maps, id_, side or campaign.sides[0], seed, opponent)
