"""What a finished battle hands to its debrief."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from defilade.rules.definition import Side
from defilade.sim.interface.views import Tally, View
from defilade.ui.hosting.ledger import Ledger


@dataclass(frozen=True)
class Report:
    view: View  # the all-seeing one, of the last tick
    player: Side | None
    tallies: Mapping[Side, Tally]
    ledger: Ledger
    replay: Path | None
    again: Callable[[], None]
