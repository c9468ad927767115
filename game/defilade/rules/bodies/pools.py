"""Bodies that are a pool of points."""

from math import ceil
from typing import Annotated

from pydantic import Field

from defilade.rules.bodies.body import SOUND, Blow, Body, Impairment, Vitals
from defilade.rules.damage import WoundRules
from defilade.rules.definition import Amount, Definition, Modifier, Positive, Share
from defilade.rules.dice import Dice, distribution


class StaminaBody(Body):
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
        return Vitals(hit_points, hit_points, stamina, stamina, ceil(stamina * endurance / self.pain), "fit", endurance)

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        absorbed = min(blow.damage, vitals.threshold * blow.tolerance, vitals.stamina)
        vitals.stamina -= absorbed
        before = vitals.hit_points
        self._lose(vitals, blow.damage - absorbed)
        if blow.vital:
            left = 0 if blow.roll < self.fatal else vitals.full_hit_points * self.down
            self._lose(vitals, max(0, vitals.hit_points - left))
        return before - vitals.hit_points

    def bleed(self, vitals: Vitals, points: float, rules: WoundRules) -> None:
        self._lose(vitals, points)

    def blood_left(self, vitals: Vitals, rules: WoundRules, floor: float = 0.0) -> float:
        return vitals.hit_points - floor * vitals.full_hit_points

    def _lose(self, vitals: Vitals, points: float) -> None:
        vitals.hit_points = max(0, vitals.hit_points - points)
        if vitals.hit_points <= 0:
            vitals.condition = "dead"
        elif vitals.hit_points <= vitals.full_hit_points * self.down:
            vitals.condition = "down"

    def revive(self, vitals: Vitals) -> None:
        vitals.hit_points = min(vitals.full_hit_points, vitals.full_hit_points * self.down + 1)
        vitals.condition = "fit"

    def gauges(self, vitals: Vitals) -> tuple[tuple[str, float], ...]:
        return ("HP", vitals.share), ("STA", vitals.stamina / vitals.full_stamina)


class HitPoints(Body):
    """One pool, with no effect until it is empty."""

    extra: Dice
    """Added to endurance and experience for the pool."""
    overkill: Amount
    """An empty pool puts him down. Damage left over of this share of the pool, or more, kills him."""

    def fresh(self, endurance: int, experience: int, rolls: tuple[float, float]) -> Vitals:
        pool = max(1, endurance + experience + distribution(self.extra).draw(rolls[0]))
        return Vitals(pool, pool, endurance=endurance)

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        over = blow.damage - vitals.hit_points
        vitals.hit_points = max(0, -over)
        if over >= 0 and blow.damage:
            vitals.condition = "dead" if over >= vitals.full_hit_points * self.overkill else "down"
        return blow.damage


class Regenerating(HitPoints):
    """One pool that refills once he has gone unhurt for a while."""

    delay: Positive
    """Seconds unhurt before it starts."""
    rate: Amount
    """Points a second."""

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        vitals.timer = self.delay if blow.damage else vitals.timer
        return super().hit(vitals, blow)

    def beat(self, vitals: Vitals, seconds: float, roll: float) -> None:
        if vitals.timer > seconds:
            vitals.timer -= seconds
        elif vitals.condition == "fit" and vitals.hit_points < vitals.full_hit_points:
            vitals.hit_points = min(vitals.full_hit_points, vitals.hit_points + self.rate * seconds)
        else:
            vitals.timer = 0

    def revive(self, vitals: Vitals) -> None:
        super().revive(vitals)
        vitals.timer = self.delay

    def carry_over(self, vitals: Vitals, before: Vitals) -> None:
        super().carry_over(vitals, before)
        vitals.timer = self.delay


class Tier(Definition):
    """One step down a condition track."""

    name: str
    """Shown on his card."""
    shot: Modifier
    """Added to his shots."""
    pace: Share
    """Multiplies his pace."""


class ConditionTrack(HitPoints):
    """One pool in equal tiers: unhurt, then each of `tiers`, and last a tier that leaves him useless."""

    tiers: Annotated[tuple[Tier, ...], Field(max_length=20)]
    """From the lightest to the worst."""

    def tier(self, vitals: Vitals) -> int:
        return int((vitals.full_hit_points - vitals.hit_points) * (len(self.tiers) + 2) / vitals.full_hit_points)

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        super().hit(vitals, blow)
        if vitals.condition == "fit" and self.tier(vitals) > len(self.tiers):
            vitals.condition = "down"
        return blow.damage

    def revive(self, vitals: Vitals) -> None:
        vitals.hit_points, vitals.condition = vitals.full_hit_points * 1.5 / (len(self.tiers) + 2), "fit"

    def impairment(self, vitals: Vitals) -> Impairment:
        if not (index := min(self.tier(vitals), len(self.tiers))):
            return SOUND
        tier = self.tiers[index - 1]
        return Impairment(tier.name, tier.shot, tier.pace)
