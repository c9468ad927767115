"""Views that have been shown. A regiment's takes a quarter of a frame to free, so that is a chore, done in parts."""

from collections import deque

from defilade.sim.views import Soldier, View
from defilade.ui.pacing.chores import Later

IN_USE = 4  # views that something on screen may still hold
MOST = 8
AT_A_TIME = 100  # men
PATIENCE = 10  # frames


class Leavings:
    def __init__(self) -> None:
        self._views: deque[View] = deque(maxlen=MOST)
        self._men: list[Soldier] = []

    def add(self, view: View) -> None:
        self._views.append(view)

    def tend(self, later: Later) -> None:
        if self._men or len(self._views) > IN_USE:
            later(self, self._free, PATIENCE)

    def _free(self) -> bool:
        if self._men:
            del self._men[-AT_A_TIME:]
        else:
            self._men = list(self._views.popleft().soldiers)
        return bool(self._men) or len(self._views) > IN_USE
