"""What a named man did and met in a battle, for a campaign to read."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class ServiceRecord:
    counts: dict[str, int] = field(default_factory=dict)
    others: dict[str, list[int]] = field(default_factory=dict)  # for what counts once for each other man
    rounds: dict[str, int] = field(default_factory=dict)  # by weapon
    beats: dict[str, int] = field(default_factory=dict)  # on his feet, by terrain
    health: float = 1.0  # the lowest share that he has had
    wound: tuple[str, str] | None = None  # the last: its part, and the id of its cause
    fell: int | None = None
    collected: int | None = None  # when he was first carried, or left the field, after that
    bearer: int | None = None
    flown: bool = False

    def add(self, what: str, amount: int = 1) -> None:
        self.counts[what] = self.counts.get(what, 0) + amount

    def meet(self, what: str, other: int) -> bool:
        """Returns whether that was the first time."""
        if first := other not in self.others.setdefault(what, []):
            self.others[what].append(other)
            self.add(what)
        return first
