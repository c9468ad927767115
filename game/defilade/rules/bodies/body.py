"""The interface that every body has, with what most of them do alike."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from defilade.rules.damage import WoundRules
from defilade.rules.definition import Definition, Modifier, Ticks

Condition = Literal["fit", "down", "dead"]


@dataclass(slots=True)
class Vitals:
    """One man's state. Every body keeps `hit_points` as his health, if only as a share; the rest is as it needs."""

    hit_points: float
    full_hit_points: float
    stamina: float = 0.0
    full_stamina: float = 0.0
    threshold: int = 0
    condition: Condition = "fit"
    endurance: int = 10
    timer: float = 0.0  # seconds; while it runs, the body is given each beat
    marks: dict[str, int] = field(default_factory=dict)  # counts of whatever the body keeps count of
    bled: float = 0.0  # the share of his blood that he has lost, in a body that does not take it off his hit points

    @property
    def share(self) -> float:
        return self.hit_points / self.full_hit_points * (1 - self.bled)

    def copy(self) -> "Vitals":
        return replace(self, marks=dict(self.marks))


@dataclass(frozen=True, slots=True)
class Blow:
    damage: int
    vital: bool = False  # a critical on the head, neck or torso
    tolerance: float = 1.0  # multiplies what pain he can ignore
    roll: float = 0.0  # uniform, for a body that leaves something to chance
    second_roll: float = 0.0
    melee: bool = False


class Impairment(NamedTuple):
    """What a body does to a man who is still on his feet."""

    words: str = ""
    shot: int = 0
    pace: float = 1.0
    strength: float = 1.0
    tiring: float = 1.0
    prone: bool = False
    reacts: bool = True  # he fires without being told to


SOUND = Impairment()


class Body(Definition):
    def fresh(self, endurance: int, experience: int, rolls: tuple[float, float]) -> Vitals:
        return Vitals(1, 1, endurance=endurance)

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        """Take a blow. Returns the damage for module `wounds` to make a wound of: none, if he shrugs it off."""
        raise NotImplementedError

    def bleed(self, vitals: Vitals, points: float, rules: WoundRules) -> None:
        """Lose blood from such a wound."""
        vitals.bled = min(1.0, vitals.bled + points / rules.blood)
        if vitals.bled >= 1:
            vitals.condition, vitals.hit_points = "dead", 0
        elif vitals.bled >= rules.collapse and vitals.condition == "fit":
            vitals.condition = "down"

    def blood_left(self, vitals: Vitals, rules: WoundRules, floor: float = 0.0) -> float:
        """The points that he can bleed before he has only that share left."""
        return (1 - vitals.bled - floor) * rules.blood

    def beat(self, vitals: Vitals, seconds: float, roll: float) -> None:
        """Time passes while his timer runs."""

    def needs_bandage(self, vitals: Vitals) -> bool:
        """Besides any wound of module `wounds`."""
        return False

    def bandage(self, vitals: Vitals) -> None:
        """First aid has worked."""

    def revive(self, vitals: Vitals) -> None:
        """Bring a downed man just back to his feet."""
        vitals.hit_points, vitals.condition = max(vitals.hit_points, vitals.full_hit_points / 4), "fit"

    def carry_over(self, vitals: Vitals, before: Vitals) -> None:
        """Give fresh vitals the share of health and the condition that he had in another body."""
        vitals.hit_points, vitals.condition = vitals.full_hit_points * before.share, before.condition

    def defence(self) -> int:
        """Added to every shot at him."""
        return 0

    def impairment(self, vitals: Vitals) -> Impairment:
        return SOUND

    def gauges(self, vitals: Vitals) -> tuple[tuple[str, float], ...]:
        """Labelled shares for his card. The first is his health."""
        return (("HP", vitals.share),)


class Saving(Body):
    """A body that rolls a die, plus half his endurance above average."""

    die: Ticks
    """Sides of the die."""
    average: Modifier
    """The endurance that adds nothing."""
    per_point: Ticks
    """Points of endurance above that for each point added."""

    def save(self, vitals: Vitals, roll: float) -> int:
        return 1 + int(roll * self.die) + (vitals.endurance - self.average) // self.per_point


class Severe(Saving):
    """One whose roll is lowered by how bad the hit is."""

    mild: Modifier
    """Damage that has a severity of 0."""
    per_severity: Ticks
    """Damage for each point of severity."""
    vital: Modifier
    """Severity added by a critical on the head, neck or torso."""

    def severity(self, blow: Blow) -> int:
        return (blow.damage - self.mild) // self.per_severity + self.vital * blow.vital
