"""The battle being fought, with whose eyes it is seen through. Only the playback's worker speaks to the session."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from defilade.battle import Match
from defilade.content import tunables
from defilade.content.loading import with_settings
from defilade.rules.definition import Side
from defilade.sim.interface.edits import ChangeRules, Edit
from defilade.sim.interface.journal import Entry
from defilade.sim.interface.orders import Order, Refusal
from defilade.sim.interface.views import View
from defilade.sim.queries import Queries
from defilade.ui.hosting.host import Host, SessionProxy
from defilade.ui.hosting.ledger import Ledger
from defilade.ui.hosting.session import BattleSession, Facts
from defilade.ui.pacing.playback import Playback

T = TypeVar("T")


class Live:
    """It takes the match over. A job goes to another process, so it is a module's function, or a `partial` of one."""

    def __init__(self, host: Host, match: Match, sandbox: bool) -> None:
        self.sandbox, self.eyes = sandbox, None if sandbox else match.player
        self.playback = Playback(match.view(self.eyes), self._advance)
        self.revision = 0  # goes up with whatever changes the battle between ticks
        self.changed: dict[str, Any] = {}  # the settings that differ from `original`
        self.original = (match.replay().setup if match.changes else match.setup).content
        self.content = match.setup.content
        self.since = 0
        self.session = SessionProxy(host, BattleSession(match))
        self._revised()

    @property
    def facts(self) -> Facts:
        return self.session.facts

    def call(self, job: Callable[[Match], T]) -> T:
        """For a job that only looks."""
        return self.playback.call(partial(self.ask, job))

    def change(self, job: Callable[[Match], T]) -> T:
        """For one that alters the battle. It is done again if the host dies."""
        return self.playback.call(partial(self.session.run, partial(BattleSession.apply, job=job), changes=True))

    def order(self, side: Side, order: Order) -> tuple[Refusal, ...]:
        refusals = self.change(partial(Match.order, side=side, order=order))
        self._show()
        return refusals

    def edit(self, edit: Edit) -> None:
        """Raises DefiladeError if it cannot be made."""
        self.change(partial(Match.edit, edit=edit))
        self.playback.ended = False  # a new man takes up a battle that was over
        self._show()

    def reload(self, settings: dict[str, Any]) -> None:
        """What is already in a file is not a change to be exported."""
        original = with_settings(self.original, settings)
        self.edit(ChangeRules(settings=settings))
        self.original = original
        self._revised()

    def hand_over(self, side: Side, level: str | None) -> None:
        self.change(partial(Match.hand_over, side=side, commander=level))
        self._revised()

    def look(self, eyes: Side | None) -> None:
        def turn() -> View:
            self.eyes = eyes
            return self._view()

        self.playback.jump(turn)

    def rewound(self) -> None:
        self.look(self.eyes)
        self._revised()

    def ledger(self) -> Ledger:
        return self.playback.call(partial(self.session.run, BattleSession.ledger))

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self.playback.submit(job)

    def close(self) -> None:
        """After the playback."""
        self.session.close()

    # The rest are for the worker.

    def ask(self, job: Callable[[Match], T]) -> T:
        return self.session.run(partial(BattleSession.apply, job=job))

    def ask_at(self, tick: int, job: Callable[[Match], T]) -> T:
        return self.ask(job)

    def query(self, side: Side | None, job: Callable[[Queries], T]) -> T:
        return self.session.run(partial(BattleSession.query, side=side, job=job))

    def rewind(self, tick: int) -> None:
        """`rewound` must follow."""
        self.session.run(partial(BattleSession.rewind, tick=tick), changes=True)

    def rolls(self, man: int, tick: int) -> list[Entry]:
        self.since, rolls = self.session.run(partial(BattleSession.rolls, man=man, tick=tick))
        return rolls

    def _view(self) -> View:
        return self.ask(partial(Match.view, side=self.eyes))

    def _advance(self) -> View | None:
        return self.session.run(partial(BattleSession.advance, eyes=self.eyes), changes=True)

    def _show(self) -> None:
        self.playback.revise(self._view)
        self._revised()

    def _revised(self) -> None:
        self.revision += 1
        self.content = self.facts.setup.content
        self.changed = tunables.real_changes(self.facts.changes, self.original, self.content)
