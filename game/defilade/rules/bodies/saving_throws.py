"""Bodies in which a hit is life or death."""

from typing import Literal

from defilade.rules.bodies.body import Blow, Saving, Severe, Vitals
from defilade.rules.definition import Count, Modifier


class DefencePool(Saving):
    """A few defences a fight, each spent on one hit. A hit that gets through is a roll against death."""

    mode: Literal["gentle", "harsh"]
    """In `gentle` a defence adds to what he always has; in `harsh` it is all that he has."""
    dodges: Count
    """Spent on anything."""
    side_steps: Count
    """Spent on anything."""
    blocks: Count
    """Spent on anything."""
    parries: Count
    """Spent only hand to hand."""
    always: Count
    """In `gentle`, he avoids any hit on a die at or under this."""
    bonus: Count
    """Added to that by spending a defence."""
    target: Modifier
    """He lives through a hit if the die plus his endurance modifier comes to this."""

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        if not blow.damage:
            return 0
        left = [name for name, count in self._pool(blow.melee).items() if vitals.marks.get(name, 0) < count]
        if left:
            vitals.marks[left[0]] = vitals.marks.get(left[0], 0) + 1
        avoided = 1 + int(blow.second_roll * self.die) <= self.always * (self.mode == "gentle") + self.bonus * bool(
            left
        )
        if not avoided and self.save(vitals, blow.roll) < self.target:
            vitals.condition, vitals.hit_points = "dead", 0
        return 0 if avoided else blow.damage

    def gauges(self, vitals: Vitals) -> tuple[tuple[str, float], ...]:
        return ("HP", vitals.share), ("DEF", 1 - sum(vitals.marks.values()) / max(1, sum(self._pool(True).values())))

    def _pool(self, melee: bool) -> dict[str, int]:
        return {
            "parries": self.parries * melee,
            "dodges": self.dodges,
            "side-steps": self.side_steps,
            "blocks": self.blocks,
        }


class InstantDeath(Severe):
    """He is harder to hit, and each hit is one roll to survive, lowered by its severity."""

    harder: Modifier
    """Added to every shot at him."""
    target: Modifier
    """The total that he needs to live."""

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        if blow.damage and self.save(vitals, blow.roll) - self.severity(blow) < self.target:
            vitals.condition, vitals.hit_points = "dead", 0
        return blow.damage

    def defence(self) -> int:
        return self.harder
