"""The only module that imports esper. Its worlds are module globals, so each use switches to this battle's own."""

import itertools
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

import esper

_lock = threading.Lock()
_numbers = itertools.count()
_closed: list[str] = []  # deleted on the next entry: a finaliser can run in the middle of another world's work


class Numbered(Protocol):
    id: int


N = TypeVar("N", bound=Numbered)


class Entities:
    def __init__(self) -> None:
        self._name = f"defilade-{next(_numbers)}"
        self._sorted: dict[type, list[Any]] = {}
        weakref.finalize(self, _closed.append, self._name)

    def add(self, *components: object) -> int:
        with self._entered():
            entity = esper.create_entity()
        self.attach(entity, *components)
        return entity

    def attach(self, entity: int, *components: object) -> None:
        with self._entered():
            for component in components:
                esper.add_component(entity, component)
                self._sorted.pop(type(component), None)

    def components(self, entity: int) -> tuple[Any, ...]:
        with self._entered():
            return esper.components_for_entity(entity)

    def remove(self, component: Numbered) -> None:
        with self._entered():
            entity = next(entity for entity, other in esper.get_component(type(component)) if other is component)
            esper.delete_entity(entity, immediate=True)
        self._sorted.pop(type(component), None)

    def all(self, kind: type[N]) -> list[N]:
        """In order of id: esper's own order depends on history, and would not survive a save."""
        if kind not in self._sorted:
            with self._entered():
                self._sorted[kind] = sorted(dict(esper.get_component(kind)).values(), key=lambda it: it.id)
        return self._sorted[kind]

    def having(self, first: type[Numbered], *rest: type) -> list[int]:
        """The entities that have all these components, in order of the first one's id."""
        with self._entered():
            found: list[tuple[int, Any]] = esper.get_components(first, *rest)
        return [entity for entity, _ in sorted(found, key=lambda it: it[1][0].id)]

    @contextmanager
    def _entered(self) -> Iterator[None]:
        with _lock:
            before = esper.current_world
            esper.switch_world(self._name)
            while _closed:
                if (name := _closed.pop()) in esper.list_worlds():
                    esper.delete_world(name)
            try:
                yield
            finally:
                esper.switch_world(before)
