"""The tutorial: a small battle that teaches one rule at a time."""

from typing import TYPE_CHECKING

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup

if TYPE_CHECKING:
    from defilade.ui.routing import Router

SEED = 1
SETTINGS = {"rules.winning.hold": 15}


def start(router: "Router") -> None:
    """On the base game alone, since a mod could make the lessons untrue."""
    from defilade.ui.tutorial.scene import Tutorial  # the title screen imports this package, and the battle imports it

    def make_match() -> Match:
        return Match.start(load_setup("tutorial", load_content((), SETTINGS)), SEED, {"blue": None}, record=True)

    router.fight(make_match, scene=Tutorial)
