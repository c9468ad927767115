"""What no view holds: the AI's mind, and the dice. For a replay they are found by fighting it again."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

from defilade.battle import Commanders, Match
from defilade.errors import DefiladeError
from defilade.records import commands
from defilade.records.replay import Replay
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.journal import Entry
from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import View

T = TypeVar("T")

LOOK_BACK = 30.0  # seconds of rolls, at least, before a tick that was jumped to
GATHERED_EVERY = 16  # ticks; a journal forgets a busy man's rolls within a minute


class Insight(Protocol):
    """`ask_at` and `rolls` are for jobs given to `submit`, and may raise DefiladeError."""

    revision: int
    since: int  # the tick from which rolls are known

    def submit(self, job: Callable[[], T]) -> Future[T]: ...

    def ask_at(self, tick: int, job: Callable[[Match], T]) -> T:
        """Of the battle as near that tick as can be had."""

    def rolls(self, man: int, tick: int) -> list[Entry]:
        """Oldest first."""


class Resimulation:
    """It keeps step with a replay that plays, in a worker of its own, so that the picture never waits for it."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._worker = replay, ThreadPoolExecutor(1, "resimulation")
        self.revision = 0
        self.look_back = replay.setup.content.rules.ticks(LOOK_BACK)
        self.since = replay.first_tick
        self._match: Match | None = None
        self._rolls: defaultdict[int, list[Entry]] = defaultdict(list)
        self._gathered = 0  # the tick up to which they are in
        self._reel = 0
        self._given: dict[int, list[commands.Command]] = {}
        self._hashes: dict[int, str] = {}
        self._true = replay.is_native  # this release fights it as it was recorded

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self._worker.submit(job)

    def close(self) -> None:
        self._true = False  # which cuts a long job short
        self._worker.shutdown(cancel_futures=True)

    def reach_back(self) -> None:
        """Know the rolls of twice as long a stretch."""
        self.look_back *= 2
        self.revision += 1

    def ask_at(self, tick: int, job: Callable[[Match], T]) -> T:
        return job(self._reach(tick, tick))

    def rolls(self, man: int, tick: int) -> list[Entry]:
        self._reach(tick, tick - self.look_back)
        if not self._true:
            raise DefiladeError(
                "Its rolls cannot be shown, since this release fights the battle differently. "
                f"Open it with the release that recorded it, {self._replay.archive.header.get('release')}."
            )
        self._gather()
        return list(self._rolls[man])

    def _gather(self) -> None:
        if (match := self._match) and match.tick > self._gathered:
            for man in range(sum(match.tally(side).soldiers for side in SIDES)):
                self._rolls[man] += [entry for entry in match.journal().of(man) if entry.tick > self._gathered]
            self._gathered = match.tick

    def _reach(self, tick: int, since: int) -> Match:
        replay, match = self._replay, self._match
        start = replay.reel_at(since)
        first = replay.spans[start][0]
        with replay.archive.reading():
            if not (match and self.since <= first <= match.tick <= tick):
                self._rolls, self.since, self._gathered = defaultdict(list), first, first
                match = self._open(start)
            while self._true and match.tick < tick and not match.result:
                match = self._step(match, tick)
            if not self._true and match.tick != replay.spans[replay.reel_at(tick)][0]:
                match = self._open(replay.reel_at(tick))  # the AI's memory at a snapshot is still a fact
        return match

    def _open(self, reel: int) -> Match:
        replay, self._match = self._replay, None
        self._reel, self._given, self._hashes = reel, replay.commands(reel), replay.hashes(reel)
        seated = replay.checkpoint(reel).commanders
        ai: Commanders = {side: _Echo(side, self._given) for side, was in seated.items() if was.kind == "custom"}
        self._match = Match.from_replay(replay, replay.spans[reel][0], ai)
        self._match.journal()
        return self._match

    def _step(self, match: Match, goal: int) -> Match:
        match.step()
        reel = self._replay.reel_at(match.tick)
        if reel != self._reel or match.tick % GATHERED_EVERY == 0:
            self._gather()
        checked = match.tick == goal or reel != self._reel or match.result
        if checked and not match.hash().startswith(self._hashes.get(match.tick, "")):
            self._true = False
        elif reel != self._reel:
            return self._open(reel)
        for command in self._given.get(match.tick, ()) if self._true else ():
            if not command.get("bot"):
                given = commands.read(command, self._replay.archive.path)
                if isinstance(given, Order):
                    match.order(command["side"], given)
                else:
                    match.edit(given)
        return match


class _Echo:
    """Stands in for a playtester's own bot, which a replay cannot hold."""

    def __init__(self, side: Side, given: dict[int, list[commands.Command]]) -> None:
        self._side, self._given = side, given

    def orders(self, view: View) -> list[Order]:
        ours = [c for c in self._given.get(view.tick, ()) if c.get("bot") and c["side"] == self._side]
        return [order for command in ours if isinstance(order := commands.read(command, "The replay"), Order)]
