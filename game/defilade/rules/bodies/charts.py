"""Bodies that look each hit up on a chart."""

from math import prod

from defilade.rules.bodies.body import SOUND, Blow, Body, Impairment, Severe, Vitals
from defilade.rules.definition import Amount, Count, Definition, Modifier, Positive, Share, Ticks


class WoundChart(Severe):
    """The die, plus his endurance modifier, less the severity. Each band is given by its top."""

    dead: Modifier
    """At or under this he is dead."""
    unconscious: Modifier
    """Up to this he is unconscious and bleeding, and rolls again until he is dead or stable."""
    crippled: Modifier
    """Up to this he is crippled and prone, and fires only on orders."""
    unnerved: Modifier
    """Up to this he fires only on orders, for a while. Above it is a flesh wound."""
    stable: Modifier
    """An unconscious man who rolls this or more stops bleeding."""
    again: Positive
    """Seconds between his rolls."""
    shock: Positive
    """Seconds that he stays unnerved."""

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        severity = self.severity(blow)
        total, marks = self.save(vitals, blow.roll) - severity, vitals.marks
        if not blow.damage:
            return 0
        if total <= self.dead:
            vitals.condition, vitals.hit_points = "dead", 0
        elif total <= self.unconscious:
            vitals.condition, vitals.hit_points, vitals.timer = "down", min(vitals.hit_points, 0.2), self.again
            marks["bleeding"], marks["severity"] = 1, severity
        elif total <= self.crippled:
            marks["crippled"], vitals.hit_points = 1, min(vitals.hit_points, 0.45)
        elif total <= self.unnerved and vitals.condition == "fit":
            marks["unnerved"], vitals.hit_points, vitals.timer = 1, min(vitals.hit_points, 0.7), self.shock
        else:
            vitals.hit_points = min(vitals.hit_points, 0.9)
        return blow.damage

    def beat(self, vitals: Vitals, seconds: float, roll: float) -> None:
        vitals.timer = max(0, vitals.timer - seconds)
        if not vitals.timer:
            vitals.marks.pop("unnerved", None)
        if not vitals.timer and self.needs_bandage(vitals):
            total = self.save(vitals, roll) - vitals.marks["severity"]
            if total <= self.dead:
                vitals.condition, vitals.hit_points = "dead", 0
            elif total >= self.stable:
                self.bandage(vitals)
            else:
                vitals.timer = self.again

    def needs_bandage(self, vitals: Vitals) -> bool:
        return "bleeding" in vitals.marks and vitals.condition == "down"

    def bandage(self, vitals: Vitals) -> None:
        vitals.marks.pop("bleeding", None)

    def impairment(self, vitals: Vitals) -> Impairment:
        if "crippled" in vitals.marks:
            return Impairment("Crippled", prone=True, reacts=False)
        return Impairment("Unnerved", reacts=False) if "unnerved" in vitals.marks else SOUND


class Band(Definition):
    """One band of the percent chart."""

    top: Count
    """The highest total in it."""
    effect: Amount
    """What it multiplies by, each time that it is rolled."""
    builds: Count
    """Added to every later roll."""


class PercentChart(Body):
    """After a few soaked wounds, each hit is a roll plus what has built up. Past the last band he is dead."""

    soaked: Count
    """Wounds that he shrugs off first."""
    die: Ticks
    """Sides of the die."""
    pace: Band
    """It slows him."""
    strength: Band
    """It weakens him."""
    endurance: Band
    """It lowers his endurance, so that he tires sooner."""
    tiring: Band
    """He tires faster."""
    least: Share
    """None of them takes him below this share."""

    def hit(self, vitals: Vitals, blow: Blow) -> float:
        marks = vitals.marks
        if not blow.damage:
            return 0
        if marks.get("soaked", 0) < self.soaked:
            marks["soaked"] = marks.get("soaked", 0) + 1
            return 0
        total = 1 + int(blow.roll * self.die) + marks.get("built up", 0)
        for name, band in self._bands().items():
            if total <= band.top:
                marks[name], marks["built up"] = marks.get(name, 0) + 1, marks.get("built up", 0) + band.builds
                vitals.hit_points = max(0.05, 1 - marks["built up"] / max(1, self.tiring.top))
                return blow.damage
        vitals.condition, vitals.hit_points = "dead", 0
        return blow.damage

    def carry_over(self, vitals: Vitals, before: Vitals) -> None:
        super().carry_over(vitals, before)
        if before.share < 1:
            vitals.marks.update({"soaked": self.soaked, "built up": round((1 - before.share) * self.tiring.top)})

    def impairment(self, vitals: Vitals) -> Impairment:
        if "built up" not in vitals.marks:
            return SOUND
        shares = {name: prod([band.effect] * vitals.marks.get(name, 0)) for name, band in self._bands().items()}
        pace, strength, endurance = (max(self.least, 0.01, shares[name]) for name in ("slowed", "weakened", "drained"))
        words = ", ".join(name for name in shares if name in vitals.marks).capitalize()
        return Impairment(words, pace=pace, strength=strength, tiring=shares["winded"] / endurance)

    def gauges(self, vitals: Vitals) -> tuple[tuple[str, float], ...]:
        return ("HP", vitals.share), ("SOAK", 1 - vitals.marks.get("soaked", 0) / max(1, self.soaked))

    def _bands(self) -> dict[str, Band]:
        return {"slowed": self.pace, "weakened": self.strength, "drained": self.endurance, "winded": self.tiring}
