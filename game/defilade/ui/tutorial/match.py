"""The battle that the lessons are written for."""

from dataclasses import replace

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.menu import TUTORIAL
from defilade.content.setups import load_setup

SEED = 1
SETTINGS = {"rules.winning.raid": 15}
# As a raid, it is won only by going home afterwards, which is the last lesson. One man back is enough.
RAID = {"goal": "raid", "share": 0.01, "mission": "Clear the trench, and get back"}


def start_match() -> Match:
    """On the base game alone, since a mod could make the lessons untrue."""
    setup = load_setup(TUTORIAL, load_content((), SETTINGS))
    scenario = setup.scenario.model_copy(update={"blue": setup.scenario.blue.model_copy(update=RAID)})
    home = next(zone for zone in setup.map.layout.zones if zone.side == "blue")
    layout = setup.map.layout.model_copy(update={"exits": (home.model_copy(update={"name": "Home"}),)})
    setup = replace(setup, scenario=scenario, map=replace(setup.map, layout=layout))
    return Match.start(setup, SEED, {"blue": None}, record=True)
