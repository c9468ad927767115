"""Warns, as early as it can be seen, that the replay of a `sim` will pass the limit of a file."""

from defilade.battle import Match
from defilade.cli.output import note
from defilade.content.limits import MB, MOST_UNPACKED
from defilade.records.archive import unpacked_sizes
from defilade.records.recorder import REEL

_FIRST_LOOK = 8  # ticks


class ReplaySize:
    def __init__(self, match: Match, until: int | None) -> None:
        rules = match.setup.content.rules
        longest = rules.ticks((match.setup.scenario.minutes or rules.winning.minutes) * 60)
        self._match, self._end = match, longest if until is None else min(until, longest)
        self._first, self._opening, self._warned = match.tick, self._size(), False

    def ticked(self) -> None:
        ticks, most = self._match.tick - self._first, MOST_UNPACKED
        if self._warned or (ticks != _FIRST_LOOK and ticks % REEL):
            return
        full = self._first + max(0, most - self._opening) * ticks // max(1, self._size() - self._opening)
        if full < self._end:
            self._warned = True
            note(
                f"warning: at this rate the replay passes its limit of {most // MB} MB at about tick {full:,}, and "
                "then cannot be written. Stop sooner with --until-tick, or use fewer soldiers."
            )

    def _size(self) -> int:
        return sum(unpacked_sizes(self._match.replay().archive.members))
