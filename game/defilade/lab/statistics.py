"""Intervals and paired tests, all at 95% and two-sided."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

LEVEL = 0.05
Z = NormalDist().inv_cdf(1 - LEVEL / 2)
_MANY = 2000  # degrees of freedom, past which Student's curve hardly changes


class Estimate(NamedTuple):
    """The interval of a single value is endless."""

    value: float
    low: float
    high: float

    def as_json(self, name: str) -> dict[str, float | None]:
        """With the value under that name, and null for an endless bound."""
        pairs = zip((name, "low", "high"), self, strict=True)
        return {key: value if math.isfinite(value) else None for key, value in pairs}


def share(count: int, total: int) -> Estimate:
    """Wilson's interval, which holds near 0 and 1 too."""
    middle = (count + Z * Z / 2) / (total + Z * Z)
    half = Z * math.sqrt(count * (total - count) / total + Z * Z / 4) / (total + Z * Z)
    return Estimate(count / total, max(0.0, middle - half), min(1.0, middle + half))


def margin(total: int) -> float:
    """How far `share` reaches on each side, at its widest."""
    return Z / 2 / math.sqrt(total + Z * Z)


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval."""
    middle, count = fmean(values), len(values)
    half = _t_limit(count - 1) * stdev(values) / math.sqrt(count) if count > 1 else math.inf
    return Estimate(middle, middle - half, middle + half)


def paired_means(differences: Sequence[float]) -> tuple[Estimate, float]:
    """The paired t-test. Its p is never less than the chance of that many differences all having one sign."""
    estimate, count, changed = mean(differences), len(differences), sum(map(bool, differences))
    if changed < 2:
        return estimate, 1.0
    error = stdev(differences) / math.sqrt(count)
    return estimate, max(_t_tails(abs(estimate.value) / error, count - 1) if error else 0.0, 0.5 ** (changed - 1))


def paired_shares(differences: Sequence[float]) -> tuple[Estimate, float]:
    """Of outcomes that are 0 or 1: McNemar's exact test, with the interval of Agresti and Min."""
    gained, lost, count = differences.count(1), differences.count(-1), len(differences)
    middle = (gained - lost) / (count + 2)
    half = Z * math.sqrt(gained + lost + 1 - (gained - lost) ** 2 / (count + 2)) / (count + 2)
    ways, tail = 1, 0
    for fewer in range(min(gained, lost) + 1):
        tail, ways = tail + ways, ways * (gained + lost - fewer) // (fewer + 1)
    p = min(1.0, 2 * tail / 2 ** (gained + lost))
    return Estimate((gained - lost) / count, max(-1.0, middle - half), min(1.0, middle + half)), p


def holm(chances: Sequence[float]) -> list[float]:
    """Each p, raised so that the chance of any false alarm among them all stays at the level."""
    adjusted, worst = list(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = worst = max(worst, min(1.0, chances[index] * (len(chances) - rank)))
    return adjusted


def _t_tails(t: float, freedom: int) -> float:
    """By the finite series that whole degrees of freedom have."""
    freedom = min(freedom, _MANY)
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    total, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total, term = total + term, term * math.cos(angle) ** 2 * (power + 1) / (power + 2)
    inside = math.sin(angle) * total
    return max(0.0, 1 - (2 / math.pi * (angle + inside) if odd else inside))


@cache
def _t_limit(freedom: int) -> float:
    low, high = Z, 13.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _t_tails(middle, freedom) > LEVEL else (low, middle)
    return high
