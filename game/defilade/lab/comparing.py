"""Each variant against the first, seed by seed, and what may be said of the differences."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from defilade.content.problems import suggestion
from defilade.errors import DefiladeError
from defilade.lab import statistics
from defilade.lab.results import Run, Variant, VariantResult, Verdict, finished
from defilade.lab.statistics import LEVEL, Estimate

VERDICTS: dict[Verdict, str] = {
    "real": "more than noise",
    "hint": "only a hint",
    "noise": "could be noise",
    "same": "the same on every seed",
}
_FEW = 30  # seeds, under which a batch shows only large effects


@dataclass(frozen=True, slots=True)
class Measure:
    key: str
    name: str
    unit: Literal["share", "seconds", "men", "rounds"]
    of: Callable[[Run, float], float]  # from a battle and the seconds in its tick

    def figure(self, variant: Variant, run: Run) -> float:
        return float(self.of(run, variant.setup.content.rules.time.tick))

    def values(self, variant: Variant, result: VariantResult) -> dict[int, float]:
        """By seed."""
        return {run.seed: self.figure(variant, run) for run in finished(result)}

    def estimate(self, variant: Variant, result: VariantResult) -> Estimate:
        return self.summed(list(self.values(variant, result).values()))

    def summed(self, values: Sequence[float]) -> Estimate:
        if self.unit == "share":
            return statistics.share(values.count(1), len(values))
        found = statistics.mean(values)
        return found._replace(low=max(0.0, found.low))

    def level(self, value: float) -> str:
        if self.unit == "seconds":
            return clock(value)
        return {"share": f"{value:.0%}", "men": f"{value:.1f}", "rounds": f"{value:,.0f}"}[self.unit]

    def levels(self, found: Estimate) -> str:
        return f"{self.level(found.low)} to {self.level(found.high)}" if math.isfinite(found.high) else "one battle"

    def change(self, value: float) -> str:
        return self._signed(value) + {"share": " points", "seconds": " s"}.get(self.unit, "")

    def changes(self, found: Estimate) -> str:
        return f"{self._signed(found.low)} to {self._signed(found.high)}" if math.isfinite(found.high) else "one seed"

    def _signed(self, value: float) -> str:
        text = f"{value:+.1f}" if self.unit == "men" else f"{value * (100 if self.unit == 'share' else 1):+,.0f}"
        return text if text.strip("+-0.") else text[1:]


MEASURES = (
    Measure("blue_wins", "Blue wins", "share", lambda run, _: run.winner == "blue"),
    Measure("red_wins", "Red wins", "share", lambda run, _: run.winner == "red"),
    Measure("seconds", "Duration", "seconds", lambda run, tick: run.ticks * tick),
    Measure("blue_casualties", "Blue casualties", "men", lambda run, _: run.sides["blue"].casualties),
    Measure("red_casualties", "Red casualties", "men", lambda run, _: run.sides["red"].casualties),
    Measure("killed", "Men killed", "men", lambda run, _: sum(side.killed for side in run.sides.values())),
    Measure("rounds_fired", "Rounds fired", "rounds", lambda run, _: sum(s.rounds_fired for s in run.sides.values())),
)


@dataclass(frozen=True, slots=True)
class Comparison:
    """`difference` is the variant's less the first one's. `p` allows for all the batch's comparisons."""

    variant: int
    measure: Measure
    pairs: int
    means: tuple[float, float]  # the first variant's and this one's, over those pairs
    difference: Estimate
    p: float
    verdict: Verdict

    def as_json(self) -> dict[str, Any]:
        named = {"variant": self.variant, "measure": self.measure.key, "pairs": self.pairs}
        return {**named, "p": self.p, "verdict": self.verdict, **self.difference.as_json("difference")}


def measure_called(name: object) -> Measure:
    known, word = {measure.key: measure for measure in MEASURES}, str(name).strip().lower().replace("-", "_")
    if word not in known:
        raise DefiladeError(f"The lab measures nothing called {name!r:.80}. {suggestion(word, known)}")
    return known[word]


def verdict_of(p: float, alone: float, moved: bool) -> Verdict:
    """`p` allows for the other tests, and `alone` does not."""
    return "real" if p < LEVEL else "hint" if alone < LEVEL else "noise" if moved else "same"


def measures_of(results: Sequence[VariantResult]) -> list[Measure]:
    """With no draws, red's wins only repeat blue's."""
    drawn = any(result.wins["draw"] for result in results)
    return [measure for measure in MEASURES if drawn or measure.key != "red_wins"]


def compare(variants: Sequence[Variant], results: Sequence[VariantResult]) -> list[Comparison]:
    """Over the seeds that both finished."""
    tested, measures = [], measures_of(results)
    first = {measure: measure.values(variants[0], results[0]) for measure in measures}
    for index in range(1, len(variants)):
        for measure, base in first.items():
            values = measure.values(variants[index], results[index])
            if differences := [value - base[seed] for seed, value in values.items() if seed in base]:
                test = statistics.paired_shares if measure.unit == "share" else statistics.paired_means
                shared = values.keys() & base.keys()
                means = fmean(map(base.__getitem__, shared)), fmean(map(values.__getitem__, shared))
                tested.append((index, measure, means, differences, *test(differences)))
    comparisons = []
    for (index, measure, means, differences, found, alone), p in zip(
        tested, statistics.holm([entry[-1] for entry in tested]), strict=True
    ):
        verdict = verdict_of(p, alone, any(differences))
        comparisons.append(Comparison(index, measure, len(differences), means, found, p, verdict))
    return comparisons


def statement(index: int, results: Sequence[VariantResult], comparisons: Sequence[Comparison]) -> list[str]:
    """How that variant differs from the first, in plain sentences."""
    own = [each for each in comparisons if each.variant == index]
    if not own:
        return ["They share no finished seed, so they cannot be compared."]
    hashes = {run.seed: run.hash for run in finished(results[0])}
    if all(hashes.get(run.seed, run.hash) == run.hash for run in finished(results[index])):
        return ["Every battle ended exactly the same: this change did nothing here."]
    found = {
        verdict: [_in_words(it) for it in some]
        for verdict in ("real", "hint")
        if (some := [each for each in own if each.verdict == verdict])
    }
    lines = [
        f"More than noise: {'; '.join(found['real'])}." if "real" in found else "No difference is more than noise."
    ]
    if "hint" in found:
        lines.append(f"Only a hint, to check on fresh seeds: {'; '.join(found['hint'])}.")
    if (wins := own[0]).verdict in ("noise", "same"):
        lines.append(
            f"Who wins has not been shown to change: blue's share may differ by anything from "
            f"{wins.measure.changes(wins.difference)} points."
        )
    if wins.pairs < _FEW:
        lines.append(f"With {counted(wins.pairs, 'seed')}, only a large effect could show. Try 100 runs.")
    return lines


def _in_words(it: Comparison) -> str:
    before, after = map(it.measure.level, it.means)
    return f"{it.measure.name.lower()} {'up' if it.difference.value > 0 else 'down'} from {before} to {after}"


def caution(comparisons: Sequence[Comparison]) -> str:
    return (
        f"Each interval is 95%, taken alone. The verdicts allow for all {len(comparisons)} comparisons: if nothing "
        'really differed, at most 1 batch in 20 would call anything "more than noise". A hint would pass alone, but '
        "not among so many. Four times the runs halves the intervals."
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
