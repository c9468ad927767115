"""The battle itself, and what the window needs kept beside it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.records.verifying import ROLLS_SHOWN
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.edits import ChangeRules
from defilade.sim.interface.journal import Entry, Journal
from defilade.sim.interface.views import Result, View
from defilade.sim.queries import Queries
from defilade.ui.hosting.ledger import Ledger

T = TypeVar("T")

JOURNALED = 200  # men; in a larger battle the rolls are kept only once the inspector asks for them


class Facts(NamedTuple):
    """How the battle stood after the last thing that was asked of it."""

    tick: int
    result: Result | None
    player: Side | None
    ai: dict[Side, Any]  # as `Match.ai`
    seed: int
    setup: Setup
    changes: dict[str, Any]


class BattleSession:
    def __init__(self, match: Match) -> None:
        self._match, self._ledger = match, Ledger(match.tick)
        self._small = sum(match.tally(side).soldiers for side in SIDES) <= JOURNALED
        self._began: int | None = None  # the tick from which the journal has been kept
        self._earlier: tuple[int, Journal] | None = None  # the rolls before that, and the tick that they are known from

    def facts(self) -> Facts:
        match = self._match
        return Facts(match.tick, match.result, match.player, dict(match.ai), match.seed, match.setup, match.changes)

    def ledger(self) -> Ledger:
        return self._ledger

    def apply(self, job: Callable[[Match], T]) -> T:
        return job(self._match)

    def query(self, side: Side | None, job: Callable[[Queries], T]) -> T:
        return job(self._match.queries(side))

    def advance(self, eyes: Side | None) -> View | None:
        if self._match.result:
            return None
        if eyes is None and self._small:
            self._keep_journal()
        self._ledger.enter(self._match.step())
        return self._match.view(eyes)

    def rewind(self, tick: int) -> None:
        """The rules stay as they are, or else it raises DefiladeError."""
        match, now = self._match.rewound(tick), self._match.changes
        if later := {key: value for key, value in now.items() if match.changes.get(key, ...) != value}:
            match.edit(ChangeRules(settings=later))
        self._match, self._ledger, self._began, self._earlier = match, Ledger(match.tick), None, None

    def rolls(self, man: int, tick: int) -> tuple[int, list[Entry]]:
        """And the tick that they are known from. Those from just before the journal are found by fighting again."""
        began = self._keep_journal()
        if self._earlier is None:
            self._earlier = began, Journal()
            with suppress(DefiladeError):  # a save from another release: its earlier rolls cannot be had
                replay = self._match.replay()
                start = began - replay.setup.content.rules.ticks(ROLLS_SHOWN)
                self._earlier = replay.spans[replay.reel_at(start)][0], Match.rolls_before(replay, began)
        since, earlier = self._earlier
        return since, [entry for entry in (*earlier.of(man), *self._match.journal().of(man)) if entry.tick <= tick]

    def _keep_journal(self) -> int:
        if self._began is None:
            self._match.journal()
            self._began = self._match.tick
        return self._began
