"""The battle being fought, with whose eyes it is seen through. Only the playback's worker touches the match."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from defilade.battle import Match
from defilade.content.loading import with_settings
from defilade.errors import DefiladeError
from defilade.records.verifying import ROLLS_SHOWN
from defilade.rules.definition import Side
from defilade.sim.edits import ChangeRules, Edit
from defilade.sim.journal import Entry, Journal
from defilade.sim.orders import Order, Refusal
from defilade.sim.views import View
from defilade.ui.bench import knobs
from defilade.ui.ledger import Ledger
from defilade.ui.playback import Playback

T = TypeVar("T")

JOURNALED = 200  # men; in a larger battle the rolls are kept only once the inspector asks for them


class Live:
    def __init__(self, match: Match, sandbox: bool) -> None:
        self.match, self.sandbox = match, sandbox
        self.eyes = None if sandbox else match.player
        self.playback = Playback(match.view(self.eyes), self._advance)
        self.ledger = Ledger(match.tick)
        self.revision = 0  # goes up with whatever changes the battle between ticks
        self.changed: dict[str, Any] = {}  # the settings that differ from `original`
        self.original = (match.replay().setup if match.changes else match.setup).content
        self.content = match.setup.content
        self._journal: tuple[Journal, int] | None = None  # and the tick that it began on
        self._earlier: Journal | None = None
        self.since = 0
        self._revised()

    def order(self, side: Side, order: Order) -> tuple[Refusal, ...]:
        refusals = self.playback.call(partial(self.match.order, side, order))
        self._show()
        return refusals

    def edit(self, edit: Edit) -> None:
        """Raises DefiladeError if it cannot be made."""
        self.playback.call(partial(self.match.edit, edit))
        self.playback.ended = False  # a new man takes up a battle that was over
        self._show()

    def reload(self, settings: dict[str, Any]) -> None:
        """What is already in a file is not a change to be exported."""
        original = with_settings(self.original, settings)
        self.edit(ChangeRules(settings=settings))
        self.original = original
        self._revised()

    def hand_over(self, side: Side, level: str | None) -> None:
        self.playback.call(partial(self.match.hand_over, side, level))
        self._revised()

    def look(self, eyes: Side | None) -> None:
        def turn() -> View:
            self.eyes = eyes
            return self.match.view(eyes)

        self.playback.jump(turn)

    def rewind(self, tick: int) -> None:
        """For the worker; `rewound` must follow. The rules stay as they are, or else it raises DefiladeError."""
        match, now = self.match.rewound(tick), self.match.changes
        if later := {key: value for key, value in now.items() if match.changes.get(key, ...) != value}:
            match.edit(ChangeRules(settings=later))
        self.match, self.ledger, self._journal, self._earlier = match, Ledger(match.tick), None, None

    def rewound(self) -> None:
        self.look(self.eyes)
        self._revised()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self.playback.submit(job)

    def match_at(self, tick: int) -> Match:
        return self.match

    def keep_journal(self) -> tuple[Journal, int]:
        self._journal = self._journal or (self.match.journal(), self.match.tick)
        return self._journal

    def rolls(self, man: int, tick: int) -> list[Entry]:
        """Those from just before the journal began are found by fighting that stretch again."""
        journal, began = self.keep_journal()
        if self._earlier is None:
            self._earlier, self.since = Journal(), began
            with suppress(DefiladeError):  # a save from another release: its earlier rolls cannot be had
                replay = self.match.replay()
                self._earlier = Match.rolls_before(replay, began)
                start = began - replay.setup.content.rules.ticks(ROLLS_SHOWN)
                self.since = replay.spans[replay.reel_at(start)][0]
        return [entry for entry in (*self._earlier.of(man), *journal.of(man)) if entry.tick <= tick]

    def _advance(self) -> View | None:
        if self.match.result:
            return None
        if self.eyes is None and len(self.playback.view.soldiers) <= JOURNALED:
            self.keep_journal()
        self.ledger.enter(self.match.step())
        return self.match.view(self.eyes)

    def _show(self) -> None:
        self.playback.revise(partial(self.match.view, self.eyes))
        self._revised()

    def _revised(self) -> None:
        self.revision += 1
        self.content = self.match.setup.content
        self.changed = knobs.real_changes(self.match.changes, self.original, self.content)
