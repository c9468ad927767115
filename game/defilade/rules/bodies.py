"""What a hit does to a man. `rules.body` picks one body; the simulation knows only the interface."""

from dataclasses import dataclass
from math import ceil
from typing import Literal, Protocol

from defilade.rules.definition import Definition, Positive, Share
from defilade.rules.dice import Dice, distribution

BodyName = Literal["stamina"]
Condition = Literal["fit", "down", "dead"]


@dataclass(slots=True)
class Vitals:
    """One man's state. A body uses the fields that it needs."""

    hit_points: float
    full_hit_points: float
    stamina: float = 0.0
    full_stamina: float = 0.0
    threshold: int = 0
    condition: Condition = "fit"


@dataclass(frozen=True, slots=True)
class Blow:
    damage: int
    vital: bool = False  # a critical on the head, neck or torso
    numb: float = 1.0  # multiplies what pain he can ignore
    roll: float = 0.0  # uniform, for a body that leaves something to chance


class Body(Protocol):
    def fresh(self, endurance: int, experience: int, rolls: tuple[float, float]) -> Vitals: ...

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        """Take a blow, and return the damage that wounded him."""

    def bleed(self, vitals: Vitals, points: float) -> None: ...

    def revive(self, vitals: Vitals) -> None:
        """Bring a downed man just back to his feet."""

    def gauges(self, vitals: Vitals) -> tuple[tuple[str, float], ...]:
        """Labelled shares for his card. The first is his health."""


class StaminaBody(Definition):
    """Stamina soaks up a little of each hit, and the rest comes off hit points."""

    extra: Dice
    """Added to endurance for hit points, and again for stamina."""
    pain: Positive
    """The pain threshold is full stamina × endurance ÷ this, rounded up."""
    down: Share
    """He is down at this share of his hit points or less."""
    fatal: Share
    """Chance that a vital hit kills him outright. It always puts him down."""

    def fresh(self, endurance: int, experience: int, rolls: tuple[float, float]) -> Vitals:
        hit_points, stamina = (max(1, endurance + distribution(self.extra).draw(roll)) for roll in rolls)
        stamina += experience
        return Vitals(hit_points, hit_points, stamina, stamina, ceil(stamina * endurance / self.pain))

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        absorbed = min(blow.damage, vitals.threshold * blow.numb, vitals.stamina)
        vitals.stamina -= absorbed
        before = vitals.hit_points
        self.bleed(vitals, blow.damage - absorbed)
        if blow.vital:
            left = 0 if blow.roll < self.fatal else vitals.full_hit_points * self.down
            self.bleed(vitals, max(0, vitals.hit_points - left))
        return before - vitals.hit_points

    def bleed(self, vitals: Vitals, points: float) -> None:
        vitals.hit_points = max(0, vitals.hit_points - points)
        if vitals.hit_points <= 0:
            vitals.condition = "dead"
        elif vitals.hit_points <= vitals.full_hit_points * self.down:
            vitals.condition = "down"

    def revive(self, vitals: Vitals) -> None:
        vitals.hit_points = min(vitals.full_hit_points, vitals.full_hit_points * self.down + 1)
        vitals.condition = "fit"

    def gauges(self, vitals: Vitals) -> tuple[tuple[str, float], ...]:
        return ("HP", vitals.hit_points / vitals.full_hit_points), ("STA", vitals.stamina / vitals.full_stamina)


class Bodies(Definition):
    """The numbers of each body."""

    stamina: StaminaBody
    """The default."""

    def named(self, name: BodyName) -> Body:
        body: Body = getattr(self, name.replace("-", "_"))
        return body
