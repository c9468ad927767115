"""Pickles for two processes that talk about one battle. What never changes is sent once, and then by its number."""

import io
import pickle
from collections.abc import Callable, Iterator
from typing import Any

from defilade.content.catalogue import Setup
from defilade.sim.interface.views import Profile, View
from defilade.terrain.ground import Ground
from defilade.ui.pacing.priority import await_lull

_LASTING = (Setup, Ground, Profile)
_PIECE = 24  # men, or the like


class SharedPickler:
    """Each end has one. Every message that is packed must be unpacked at the other end, before the next is packed."""

    def __init__(self) -> None:
        self._known: list[object] = []
        self._numbers: dict[int, int] = {}  # by identity

    def pack(self, value: object, view: View | None = None) -> bytes:
        """A `view` inside the value goes ahead of it in pieces, so that a frame need not wait for it to be unpacked."""
        fresh: dict[int, tuple[int, object]] = {}

        def refer(lasting: object) -> tuple[Callable[[int], object], tuple[int]]:
            number = self._numbers.get(id(lasting))
            if number is None:
                number = fresh.setdefault(id(lasting), (len(self._known) + len(fresh), lasting))[0]
            return _numbered, (number,)

        packer = pickle.Pickler(body := io.BytesIO())
        packer.dispatch_table = dict.fromkeys(_LASTING, refer)
        for piece in (*(_pieces(view) if view else ()), value):
            packer.dump(piece)  # it refers back to what it has packed before
        message = pickle.dumps(new := [lasting for _, lasting in fresh.values()]) + body.getvalue()
        self._learn(new)
        return message

    def unpack(self, message: bytes) -> Any:
        return self.read(self.receive(message))

    def receive(self, message: bytes) -> bytes:
        """In place of `unpack`, for a value that may never be needed. `read` takes the result, at any later time."""
        stream = io.BytesIO(message)
        self._learn(pickle.load(stream))
        return stream.read()

    def read(self, body: bytes) -> Any:
        stream = io.BytesIO(body)
        unpacker = _Unpacker(stream, self._known)
        value = unpacker.load()
        while stream.tell() < len(body):
            await_lull()
            value = unpacker.load()
        return value

    def _learn(self, new: list[object]) -> None:
        self._numbers |= {id(lasting): number for number, lasting in enumerate(new, len(self._known))}
        self._known += new


def _numbered(number: int) -> object:
    raise pickle.UnpicklingError("only the other end's `SharedPickler` can read this message")


def _pieces(view: View) -> Iterator[object]:
    for items in (view.soldiers, view.contacts, view.units, view.things, view.events):
        yield from (items[start : start + _PIECE] for start in range(0, len(items), _PIECE))


class _Unpacker(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, known: list[object]) -> None:
        super().__init__(stream)
        self._known = known

    def find_class(self, module: str, name: str) -> Any:
        ours = (module, name) == (__name__, _numbered.__name__)
        return self._known.__getitem__ if ours else super().find_class(module, name)
