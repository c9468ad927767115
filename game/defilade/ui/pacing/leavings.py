"""Views that have been shown. A regiment's takes a quarter of a frame to free, so that is a chore, done in parts."""

import sys
from collections import deque

from defilade.sim.views import Soldier, View
from defilade.ui.pacing.idle_tasks import Later

MOST = 24  # views
AT_A_TIME = 100  # men
PATIENCE = 10  # frames


class Leavings:
    """A view stays here while anything else holds it, or that holder would be the one to free it, all at once."""

    def __init__(self) -> None:
        self._views: deque[View] = deque(maxlen=MOST)
        self._men: list[Soldier] = []

    def add(self, view: View) -> None:
        self._views.append(view)

    def tend(self, later: Later) -> None:
        if self._men or self._unheld() is not None:
            later(self, self._free, PATIENCE)

    def _unheld(self) -> int | None:
        views = self._views  # which, and the call's argument, make two references
        return next((index for index in range(len(views)) if sys.getrefcount(views[index]) <= 2), None)

    def _free(self) -> bool:
        if self._men:
            del self._men[-AT_A_TIME:]
        elif (index := self._unheld()) is not None:
            self._men = list(self._views[index].soldiers)
            del self._views[index]
        return bool(self._men) or self._unheld() is not None
