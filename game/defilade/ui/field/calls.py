"""What men shout, as short text beside them."""

from typing import NamedTuple

from defilade.rules.definition import Side
from defilade.sim.interface.events import Reported
from defilade.sim.interface.views import View

SHOWN = 2.5  # seconds, as is the next
QUIET = 6.0  # before the same man, or the same words from his team, show again
MOST = 4  # on screen at once


class Call(NamedTuple):
    tick: int
    man: int
    team: tuple[Side, str]
    words: str


class Calls:
    def __init__(self) -> None:
        self._recent: list[Call] = []

    def notice(self, view: View) -> None:
        since = view.tick - view.setup.content.rules.ticks(QUIET)
        self._recent = [call for call in self._recent if call.tick > since]
        heard = {it.man: it for it in view.events if isinstance(it, Reported) and it.news == "call"}
        for man in view.soldiers if heard else ():
            if event := heard.get(man.id):
                new = Call(view.tick, man.id, (man.side, man.unit), event.text)
                if not any(
                    old.man == new.man or (old.team, old.words) == (new.team, new.words) for old in self._recent
                ):
                    self._recent.append(new)

    def showing(self, view: View) -> list[Call]:
        """The oldest first."""
        since = view.tick - view.setup.content.rules.ticks(SHOWN)
        return [call for call in self._recent if call.tick > since]
