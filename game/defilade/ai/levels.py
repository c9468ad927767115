"""The game's own opponents, by name."""

from defilade.ai.baselines import Hold, Rush
from defilade.ai.bots import Opponent
from defilade.ai.commander import Commander
from defilade.ai.difficulty import DIFFICULTIES
from defilade.ai.script import Script
from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.rules.definition import Side

LEVELS = ("green", "regular", "veteran", "rush", "hold")


def default_level(setup: Setup, side: Side) -> str:
    return "script" if setup.scenario.force(side).script else "regular"


def opponent(level: str, setup: Setup, side: Side, seed: int) -> Opponent:
    if level == "script":
        return Script(setup.scenario.force(side).script)
    if level not in LEVELS:
        raise DefiladeError(f"There is no AI level called {level!r}. Use one of {', '.join(LEVELS)}.")
    if level in DIFFICULTIES:
        return Commander(DIFFICULTIES[level], seed)
    return Hold() if level == "hold" else Rush()
