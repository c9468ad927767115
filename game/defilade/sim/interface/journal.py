"""The rolls that men make, term by term, for the inspector. Keeping a journal changes nothing in the battle."""

from collections import defaultdict, deque
from functools import partial
from typing import Literal, NamedTuple

from defilade.rules.shot import Term

Topic = Literal["shot", "spotting", "initiative", "nerve", "wound", "skill"]
_KEPT = 300  # entries for each man


class Entry(NamedTuple):
    tick: int
    man: int
    topic: Topic
    title: str
    terms: tuple[Term, ...]
    outcome: str
    chance: float | None = None  # of success, where there was one to speak of
    other: int | None = None  # the man that it was about; the entry is in his journal too


class Journal:
    def __init__(self) -> None:
        self._entries: defaultdict[int, deque[Entry]] = defaultdict(partial(deque, maxlen=_KEPT))
        self._pairs: dict[tuple[int, int], tuple[float, bool]] = {}

    def add(self, entry: Entry) -> None:
        for man in {entry.man, entry.man if entry.other is None else entry.other}:
            self._entries[man].append(entry)

    def is_news(self, observer: int, target: int, roll: float, *, seen: bool, watched: bool) -> bool:
        """Of a spotting check: not a kept roll with the same end, nor a man merely kept in sight."""
        before, self._pairs[observer, target] = self._pairs.get((observer, target)), (roll, seen)
        return before != (roll, seen) and not (seen and watched)

    def of(self, man: int) -> tuple[Entry, ...]:
        """Oldest first."""
        return tuple(self._entries.get(man, ()))
