"""The process that battles move to, and the seat from which the window asks one of them anything."""

import contextlib
import gc
import itertools
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from defilade.battle import warm_up
from defilade.sim.views import View
from defilade.ui.hosting.codec import Post
from defilade.ui.hosting.session import Facts, Umpire
from defilade.ui.pacing.processes import Helper, give_way

T = TypeVar("T")

NICENESS = 10  # the window's threads go first, since one that is held up may be holding Python's lock
_numbers = itertools.count()


class Host(Helper):
    def __init__(self) -> None:
        super().__init__("host", _serve)
        self._turn = threading.Lock()  # a new battle loads while the old one is still open

    def exchange(self, seat: int, parcel: bytes) -> bytes:
        """An empty parcel closes the seat."""
        with self._turn:
            try:
                if self.line:
                    self.line.send((seat, parcel))
                    return self.line.recv_bytes()
            except (OSError, EOFError):
                self.line = None  # so later battles are fought in the window's process
        raise ConnectionError("the process that fought the battle has ended")


class Seat:
    """For one thread at a time. The battle is fought in that thread until the host is ready, and then moves there."""

    def __init__(self, host: Host, umpire: Umpire) -> None:
        self._host, self._number, self._post = host, next(_numbers), Post()
        self._umpire: Umpire | None = umpire
        self.facts: Facts = umpire.facts()

    @property
    def hosted(self) -> bool:
        return self._umpire is None

    def run(self, job: Callable[[Umpire], T]) -> T:
        """The job and its result must pickle. Whatever it raises is raised here."""
        if self._umpire and self._host.line and self._portable:
            with contextlib.suppress(ConnectionError):
                self._host.exchange(self._number, self._post.pack(self._umpire))
                self._umpire = None
        if self._umpire:
            try:
                return job(self._umpire)
            finally:
                self.facts = self._umpire.facts()
        answer: T
        self.facts, answer, error = self._post.unpack(self._host.exchange(self._number, self._post.pack(job)))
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


def _serve(line: Connection) -> None:
    warm_up()
    gc.freeze()  # all that is loaded stays for good, and walking it would hold up a tick
    give_way(NICENESS)
    seats: dict[int, tuple[Post, Umpire]] = {}
    with contextlib.suppress(OSError, EOFError):
        line.send(None)
        while True:
            seat, parcel = line.recv()
            if parcel and seat in seats:
                line.send_bytes(_answer(*seats[seat], parcel))
                continue
            if parcel:
                post = Post()
                seats[seat] = post, post.unpack(parcel)
            else:
                del seats[seat]
            line.send_bytes(b"")


def _answer(post: Post, umpire: Umpire, parcel: bytes) -> bytes:
    try:
        answer: Any = post.unpack(parcel)(umpire)
        return post.pack((umpire.facts(), answer, None), answer if isinstance(answer, View) else None)
    except Exception as error:
        error.add_note("In the battle's process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return post.pack((umpire.facts(), None, error))
