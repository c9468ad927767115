"""What the debrief tells, gathered from every event of a battle."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from defilade.records.replay import Replay
from defilade.rules.definition import Side
from defilade.sim.interface.events import Event, Fired, Wounded


@dataclass
class Shooting:
    """Aimed rounds only: area fire has no odds."""

    rounds: int = 0
    hits: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def verdict(self) -> str:
        """Luck is anything past two standard deviations."""
        if not self.rounds:
            return ""
        if (self.hits - self.expected) ** 2 <= 4 * self.variance + 0.25:
            return "as the odds said"
        return "lucky" if self.hits > self.expected else "unlucky"


class Ledger:
    def __init__(self, first_tick: int) -> None:
        self.first_tick = first_tick
        self.shooting: dict[Side, Shooting] = defaultdict(Shooting)
        self.wounds: dict[int, list[Wounded]] = defaultdict(list)
        self.struck: Counter[int] = Counter()  # wounds, by who dealt them

    @classmethod
    def of(cls, replay: Replay) -> "Ledger":
        ledger = cls(replay.first_tick)
        for tick in range(replay.first_tick + 1, replay.last_tick + 1):
            ledger.enter(replay.view(tick, None).events)
        return ledger

    def enter(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Fired) and event.chance is not None:
                shooting = self.shooting[event.side]
                shooting.rounds += 1
                shooting.hits += event.hit
                shooting.expected += event.chance
                shooting.variance += event.chance * (1 - event.chance)
            elif isinstance(event, Wounded):
                self.wounds[event.man].append(event)
                if event.by is not None:
                    self.struck[event.by] += 1
