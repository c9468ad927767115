"""One moment of a battle, fought to the end again and again with other dice."""

from dataclasses import dataclass, replace

from defilade.battle import Match
from defilade.content.catalogue import Content, Setup
from defilade.content.loading import with_settings
from defilade.lab.batch import shared_ground
from defilade.lab.results import Run, run_of
from defilade.records.checkpoints import Checkpoint
from defilade.rules.definition import Side
from defilade.sim.interface.edits import ChangeRules

STAND_IN = "regular"  # for a player, and for a custom bot


@dataclass(frozen=True, slots=True)
class Moment:
    setup: Setup
    checkpoint: Checkpoint
    ai: dict[Side, str]


def moment_of(match: Match) -> Moment:
    ai = {side: level if isinstance(level, str) else STAND_IN for side, level in match.ai.items()}
    return Moment(replace(match.setup, map=replace(match.setup.map, art=b"")), match.checkpoint(), ai)


def fight_on(moment: Moment, content: Content, seed: int) -> Run:
    """Under that content, in place of the moment's own."""
    try:
        # The men's health is in the terms of the moment's body, and only an edit carries it over to another.
        setup = replace(moment.setup, content=with_settings(content, {"rules.body": moment.setup.content.rules.body}))
        match = Match.branch(setup, moment.checkpoint, seed, moment.ai, shared_ground(setup))
        match.edit(ChangeRules(settings={"rules.body": content.rules.body}))
        while not match.result:
            match.step()
        return run_of(match)
    except Exception as error:  # one battle's crash does not sink the rest
        return Run(seed, error=f"{type(error).__name__}: {error}")
