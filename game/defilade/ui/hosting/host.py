"""The process that battles move to, and the proxy through which the window asks one of them anything."""

import contextlib
import gc
import itertools
import threading
import time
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
COPY_EVERY = 1.0  # seconds of the host's work, which is the most that a recovery does again
COPYING_SHARE = 0.05  # of that work, at the most: a huge battle is copied less often
_numbers = itertools.count()


class HostEnded(Exception):
    """The process that fought the battle has gone."""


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
        raise HostEnded


class SessionProxy:
    """For one thread at a time. The battle is fought in that thread until the host is ready, and then moves there.

    It keeps a copy of the battle and the jobs that have changed it since, so if the host dies, the battle comes back
    to the thread just as it was.
    """

    def __init__(self, host: Host, session: BattleSession) -> None:
        self._host, self._number, self._pickler = host, next(_numbers), SharedPickler()
        self._session: BattleSession | None = session
        self.facts: Facts = session.facts()
        self.recovered: Callable[[], None] = lambda: None  # called before the job that found the host dead
        self._copy: BattleSession | bytes = session
        self._since: list[Callable[[BattleSession], object]] = []
        self._until_copy = COPY_EVERY

    @property
    def hosted(self) -> bool:
        return self._session is None

    def run(self, job: Callable[[BattleSession], T], *, changes: bool = False) -> T:
        """The job and its result must pickle. Whatever it raises is raised here.

        One that `changes` the battle must do nothing else, since it may be done again.
        """
        if self._session and self._host.pipe and self._portable:
            with contextlib.suppress(HostEnded):
                self._host.exchange(self._number, self._pickler.pack(self._session))
                self._session = None
        if not self._session:
            try:
                return self._in_host(job, changes)
            except HostEnded:
                self._session = self._rebuilt()
            self.recovered()
        try:
            return job(self._session)
        finally:
            self.facts = self._session.facts()

    def _in_host(self, job: Callable[[BattleSession], T], changes: bool) -> T:
        if changes and self._until_copy <= 0:
            began = time.perf_counter()
            self._copy = self._pickler.receive(self._host.exchange(self._number, self._pickler.pack(_itself)))
            self._since, self._until_copy = [], max(COPY_EVERY, (time.perf_counter() - began) / COPYING_SHARE)
        began = time.perf_counter()
        answer: T
        self.facts, answer, error = self._pickler.unpack(self._host.exchange(self._number, self._pickler.pack(job)))
        if error:
            raise error
        if changes:
            self._since.append(job)
            self._until_copy -= time.perf_counter() - began
        return answer

    def _rebuilt(self) -> BattleSession:
        session: BattleSession = self._pickler.read(self._copy)[1] if isinstance(self._copy, bytes) else self._copy
        for job in self._since:
            job(session)
        self._copy, self._since = session, []
        return session

    def close(self) -> None:
        if self.hosted:
            with contextlib.suppress(HostEnded):
                self._host.exchange(self._number, b"")

    @property
    def _portable(self) -> bool:
        """A custom bot may not pickle, and its owner may be looking at it."""
        return all(isinstance(commander, str | None) for commander in self.facts.ai.values())


def _itself(session: BattleSession) -> BattleSession:
    return session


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
