"""Who fires first."""

from collections.abc import Callable

from defilade.rules.check import EPIC
from defilade.rules.definition import Amount, Count, Definition, Modifier, Share, Ticks


class InitiativeRules(Definition):
    """The delay before the first shot at a new target."""

    die: Ticks
    """Sides of the die that he rolls under his mettle."""
    base: Ticks
    """Ticks, before anything else is counted."""
    ready: Ticks
    """The base in a watched arc or at close quarters."""
    close: Amount
    """Metres that count as close quarters."""
    hurry: Ticks
    """Ticks saved for each difficulty step added, or spent to remove one."""
    surprise: Count
    """Ticks added when he is shot at before he has seen any enemy."""
    same_seconds: Amount
    """A target seen again within this time is not new..."""
    same_metres: Amount
    """...if it is also within this distance of where it was."""
    danger: Share
    """The chance a tick, as he judges it, that an alert enemy at close quarters gets him first."""
    cool: Modifier
    """Under fire he snatches his shot, one step faster than is wise, if his mettle and skill step total less."""

    def delay(self, mettle: int, rolled: int, hurry: int = 0, *, ready: bool = False, extra: int = 0) -> int:
        """Ticks to the shot. A hurry of −1 is the extra beat of aim; `extra` is handling, turning and surprise."""
        return max(1, (self.ready if ready else self.base) - (mettle - rolled) - self.hurry * hurry + extra)

    def best_hurry(self, chance: Callable[[int], float], difficulty: int, usual: int, metres: float) -> int:
        """The hurry most likely to hit before he is hit. `chance` is by difficulty, `usual` his unhurried delay."""
        unhurt = 1 - self.danger * self.close / max(metres, self.close, 1)
        best, best_worth = 0, 0.0
        for hurry in range(-1 if difficulty else 0, EPIC - difficulty + 1):
            worth = chance(difficulty + hurry)
            ticks = max(1, usual - self.hurry * hurry)
            for _ in range(min(ticks, 64)):  # not `**`, which differs between machines
                worth *= unhurt
            if worth <= best_worth:
                break
            best, best_worth = hurry, worth
        return best
