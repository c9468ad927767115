"""Hand to hand (module `melee`)."""

from typing import Annotated

from defilade.rules.check import LEVELS, Level
from defilade.rules.definition import Amount, Count, Definition, Ticks, every
from defilade.rules.gear import Blade, Harm


class MeleeRules(Definition):
    """Blows and parries."""

    reach: Amount
    """Metres within which men fight hand to hand."""
    die: Ticks
    """Sides of the die that both men roll."""
    skill: Annotated[dict[Level, Count], every(*LEVELS)]
    """Added to half his agility, by his `melee` skill."""
    per_point: Ticks
    """Points of strength above average for each point of damage."""
    swung: Count
    """Multiplies that bonus for a swung weapon."""
    after_armour: dict[Harm, Amount]
    """Multiplies what gets through armour."""

    def score(self, agility: int, level: int) -> int:
        return agility // 2 + self.skill[LEVELS[level]]

    def lands(self, attack: int, attack_roll: int, defence: int, defence_roll: int) -> bool:
        """The defender must make his own score and still match the attacker's roll."""
        return attack_roll <= attack and not attack_roll <= defence_roll <= defence

    def bonus(self, blade: Blade, above_average: int) -> int:
        bonus = int(above_average / self.per_point)
        return min(blade.die, bonus * self.swung if blade.swung and bonus > 0 else bonus)

    def through(self, damage: int, protection: int, harm: Harm) -> int:
        return int(max(0, damage - protection) * self.after_armour.get(harm, 1))
