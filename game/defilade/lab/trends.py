"""How the figures move across a range of one key's values."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import linear_regression
from typing import Any

from defilade.lab import comparing, statistics
from defilade.lab.comparing import Measure
from defilade.lab.ranges import is_number
from defilade.lab.results import Variant, VariantResult, Verdict
from defilade.lab.statistics import Estimate

_FEWEST_VALUES = 3  # two are only a comparison


@dataclass(frozen=True, slots=True)
class Trend:
    """`change` is along the best straight line, from the key's least value to its greatest."""

    key: str
    ends: tuple[float, float]
    measure: Measure
    change: Estimate
    p: float
    verdict: Verdict


def ranged_keys(variants: Sequence[Variant]) -> dict[str, list[float]]:
    """Each with its value in every variant."""
    columns: dict[str, list[Any]] = {key: [variant.set[key] for variant in variants] for key in variants[0].set}
    return {
        key: values
        for key, values in columns.items()
        if all(map(is_number, values)) and len(set(values)) >= _FEWEST_VALUES
    }


def trends_of(variants: Sequence[Variant], results: Sequence[VariantResult]) -> list[Trend]:
    """Each seed that every variant finished gives one line, and their slopes are tested."""
    tested = []
    for key, values in ranged_keys(variants).items():
        ends = min(values), max(values)
        for measure in comparing.measures_of(results):
            figures = [measure.values(variant, result) for variant, result in zip(variants, results, strict=True)]
            rows = [[each[seed] for each in figures] for seed in figures[0] if all(seed in each for each in figures)]
            slopes = [linear_regression(values, row).slope if len(set(row)) > 1 else 0.0 for row in rows]
            if changes := [round(slope * (ends[1] - ends[0]), 9) for slope in slopes]:
                moved = any(len(set(row)) > 1 for row in rows)
                tested.append((key, ends, measure, moved, *statistics.paired_means(changes)))
    return [
        Trend(key, ends, measure, change, p, comparing.verdict_of(p, alone, moved))
        for (key, ends, measure, moved, change, alone), p in zip(
            tested, statistics.holm([entry[-1] for entry in tested]), strict=True
        )
    ]


def statement(key: str, trends: Sequence[Trend]) -> list[str]:
    own = [each for each in trends if each.key == key]
    if not own:
        return ["No seed was finished by every variant, so there is no trend to test."]
    real, hints = (
        "; ".join(f"{it.measure.name.lower()} {it.measure.change(it.change.value)}" for it in own if it.verdict == kind)
        for kind in ("real", "hint")
    )
    low, high = own[0].ends
    return [
        f"From {low:g} to {high:g}, " + (f"more than noise: {real}." if real else "no trend is more than noise."),
        *([f"Only a hint, to check on fresh seeds: {hints}."] if hints else []),
        "A trend is the change along a straight line through all the values, so a rise and a fall can cancel.",
    ]
