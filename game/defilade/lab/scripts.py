"""Refuses a scenario whose scripted orders cannot be given, before any battle is fought on it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from defilade.content.catalogue import Setup
from defilade.content.checking import check
from defilade.content.mods.tidying import dotted
from defilade.content.problems import ContentError, Problem
from defilade.sim.scripts import script_mistakes


def check_scripts(setup: Setup, battle: str | Path, mods: Sequence[str | Path], settings: Mapping[str, object]) -> None:
    """A setup no longer knows its files, so when there is a mistake they are read again, to name its line."""
    if mistakes := list(script_mistakes(setup.scenario.model_dump(), setup)):
        placed = check(battle, mods, settings, [script_mistakes]).errors
        raise ContentError(placed or [Problem(str(battle), None, f"{dotted(key)}: {text}") for key, text in mistakes])
