"""The process that battles move to, and the proxy through which the window asks one of them anything."""

import contextlib
import gc
import itertools
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from defilade.battle import warm_up
from defilade.sim.interface.views import View
from defilade.ui.hosting.codec import SharedPickler
from defilade.ui.hosting.session import BattleSession, Facts
from defilade.ui.pacing.processes import WorkerProcess, lower_priority

T = TypeVar("T")

NICENESS = 10  # the window's threads go first, since one that is held up may be holding Python's lock
_numbers = itertools.count()


class Host(WorkerProcess):
    def __init__(self) -> None:
        super().__init__("host", _serve)
        self._turn = threading.Lock()  # a new battle loads while the old one is still open

    def exchange(self, number: int, message: bytes) -> bytes:
        """An empty message closes the session."""
        with self._turn:
            try:
                if self.pipe:
                    self.pipe.send((number, message))
                    return self.pipe.recv_bytes()
            except (OSError, EOFError):
                self.pipe = None  # so later battles are fought in the window's process
        raise ConnectionError("the process that fought the battle has ended")


class SessionProxy:
    """For one thread at a time. The battle is fought in that thread until the host is ready, and then moves there."""

    def __init__(self, host: Host, session: BattleSession) -> None:
        self._host, self._number, self._pickler = host, next(_numbers), SharedPickler()
        self._session: BattleSession | None = session
        self.facts: Facts = session.facts()

    @property
    def hosted(self) -> bool:
        return self._session is None

    def run(self, job: Callable[[BattleSession], T]) -> T:
        """The job and its result must pickle. Whatever it raises is raised here."""
        if self._session and self._host.pipe and self._portable:
            with contextlib.suppress(ConnectionError):
                self._host.exchange(self._number, self._pickler.pack(self._session))
                self._session = None
        if self._session:
            try:
                return job(self._session)
            finally:
                self.facts = self._session.facts()
        answer: T
        self.facts, answer, error = self._pickler.unpack(self._host.exchange(self._number, self._pickler.pack(job)))
        if error:
            raise error
        return answer

    def close(self) -> None:
        if self.hosted:
            with contextlib.suppress(ConnectionError):
                self._host.exchange(self._number, b"")

    @property
    def _portable(self) -> bool:
        """A custom bot may not pickle, and its owner may be looking at it."""
        return all(isinstance(commander, str | None) for commander in self.facts.ai.values())


def _serve(pipe: Connection) -> None:
    warm_up()
    gc.freeze()  # all that is loaded stays for good, and walking it would hold up a tick
    lower_priority(NICENESS)
    sessions: dict[int, tuple[SharedPickler, BattleSession]] = {}
    with contextlib.suppress(OSError, EOFError):
        pipe.send(None)
        while True:
            number, message = pipe.recv()
            if message and number in sessions:
                pipe.send_bytes(_answer(*sessions[number], message))
                continue
            if message:
                pickler = SharedPickler()
                sessions[number] = pickler, pickler.unpack(message)
            else:
                del sessions[number]
            pipe.send_bytes(b"")


def _answer(pickler: SharedPickler, session: BattleSession, message: bytes) -> bytes:
    try:
        answer: Any = pickler.unpack(message)(session)
        return pickler.pack((session.facts(), answer, None), answer if isinstance(answer, View) else None)
    except Exception as error:
        error.add_note("In the battle's process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return pickler.pack((session.facts(), None, error))
