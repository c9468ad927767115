"""Many frames show the same view, so what is worked out from one is kept for the next."""

import operator
from collections import deque
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


def recent(work: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Keeps the last three answers. Arguments count by identity, since comparing views costs more than the work."""
    kept: deque[tuple[tuple[object, ...], T]] = deque(maxlen=3)

    def answer(*arguments: *Arguments) -> T:
        for given, known in kept:
            if all(map(operator.is_, given, arguments)):
                return known
        kept.append((arguments, work(*arguments)))
        return kept[-1][1]

    return answer
