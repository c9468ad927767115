"""The battle that the lessons are written for."""

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.menu import TUTORIAL
from defilade.content.setups import load_setup

SEED = 1
SETTINGS = {"rules.winning.hold": 15}


def start_match() -> Match:
    """On the base game alone, since a mod could make the lessons untrue."""
    return Match.start(load_setup(TUTORIAL, load_content((), SETTINGS)), SEED, {"blue": None}, record=True)
