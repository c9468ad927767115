"""What value of a key brings a figure to a target: a search that narrows, then a check on fresh seeds."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from defilade.content.problems import ContentError
from defilade.errors import DefiladeError
from defilade.lab.batch import Fought, Round
from defilade.lab.comparing import Measure, counted
from defilade.lab.crossing import SURE, Crossing
from defilade.lab.ranges import Number, tidy
from defilade.lab.results import Solution, Variant
from defilade.lab.statistics import Estimate, margin

RUNS, FEWEST_RUNS, MOST_RUNS = 300, 20, 100_000
_CHECKING, _FIRST_LOOK = 0.25, 0.25  # shares of the battles
_ROUNDS = 6  # after the first look
_STEPS = 6  # at most, between the values of one round
_LIKELY = 1.0  # the misfit within which every other round stays, to sharpen the value and not only its interval
_HOPELESS = 3 * SURE  # the misfit at which the search gives up early


class Solving:
    """Every battle has a seed of its own, so that all are independent."""

    def __init__(
        self, load: Callable[[Number], Variant], key: str, ends: tuple[float, float], measure: Measure, target: float,
        seeds: range,
    ) -> None:  # fmt: skip
        """`load` gives the battle with that value of the key."""
        _check(ends, measure, target, len(seeds))
        self.key, self.measure, self.target, self.seeds = key, measure, target, seeds
        self.low, self.high = sorted(map(tidy, ends))
        self._load, self._values = load, [self.low, self.high]
        self.variants = [load(self.low), load(self.high)]
        self._whole = isinstance(self.low, int) and isinstance(self.high, int) and not self._takes(self.low + 0.5)
        self._checking = seeds[-int(len(seeds) * _CHECKING) :]

    @property
    def plan(self) -> str:
        checked = len(self._checking)
        sureness = f", which can tell it to about ±{100 * margin(checked):.0f} points" * self._shares
        return (
            f"Looking for the {self.key} from {self.low} to {self.high} that brings {self.goal}. "
            f"{len(self.seeds) - checked:,} battles search, and {checked:,} check the answer on fresh seeds{sureness}."
        )

    @property
    def goal(self) -> str:
        return f"{self.measure.name.lower()} to {self.measure.level(self.target)}"

    def rounds(self, fought: Sequence[Fought]) -> Iterator[Round]:
        searching = range(self.seeds.start, self._checking.start)
        first = max(_STEPS + 2, int(len(self.seeds) * _FIRST_LOOK))
        yield self._spread(self.low, self.high, searching[:first], with_ends=True)
        cuts = [first + (len(searching) - first) * number // _ROUNDS for number in range(_ROUNDS + 1)]
        for number, (start, end) in enumerate(itertools.pairwise(cuts)):
            if not (crossing := self.crossing(fought)) or crossing.doubt > _HOPELESS:
                return
            yield self._spread(*crossing.between(_LIKELY if number % 2 else SURE), searching[start:end])
        if (value := self._value(self.crossing(fought))) is not None:
            yield [(self._index(value), seed) for seed in self._checking]

    def searched(self, fought: Sequence[Fought]) -> dict[float, list[float]]:
        """The figure of each battle of the search, by the key's value."""
        return self._figures([each for each in fought if each.run.seed not in self._checking])

    def crossing(self, fought: Sequence[Fought]) -> Crossing | None:
        figures = self.searched(fought)
        return Crossing(figures, self.target, self._shares) if len(figures) > 1 else None

    def answer(self, fought: Sequence[Fought]) -> Solution:
        crossing, asked = self.crossing(fought), (self.key, self.measure.key, self.target)
        if not crossing or (value := self._value(crossing)) is None:
            return Solution(*asked, reason=self._why_none(crossing, fought))
        low, high = crossing.between()
        figures = self._figures([each for each in fought if each.run.seed in self._checking]).get(value, [])
        check = self.measure.summed(figures) if figures else None
        return Solution(
            *asked, value, min(low, value), max(high, value),
            confirmed=bool(check and len(figures) > 1 and check.low <= self.target <= check.high),
            check={"runs": len(figures), **check.as_json("value")} if check else None,
        )  # fmt: skip

    def check(self, fought: Sequence[Fought]) -> Estimate | None:
        figures = self._figures([each for each in fought if each.run.seed in self._checking])
        return self.measure.summed(next(iter(figures.values()))) if figures else None

    def statement(self, fought: Sequence[Fought]) -> list[str]:
        found, crossing, measure = self.answer(fought), self.crossing(fought), self.measure
        if found.value is None or not crossing:
            return [f"No {self.key} from {self.low} to {self.high} was found that brings {self.goal}.", found.reason]
        lines = [
            f"{self.key} = {found.value} {'brings' if found.confirmed else 'comes nearest to bringing'} {self.goal}.",
            f"The 95% interval of that value is {found.low} to {found.high}"
            + (", or it may lie outside the range." if crossing.may_be_outside else "."),
        ]
        if not (check := self.check(fought)) or not found.check:
            return [*lines, "It has not been checked on fresh seeds."]
        figure = f"{measure.name.lower()} came to {measure.level(check.value)} ({measure.levels(check)})"
        lines.append(
            f"On {counted(int(found.check['runs'] or 0), 'fresh seed')}, {figure}: "
            + (
                "that is the target, within sampling error."
                if found.confirmed
                else "that does not confirm it. The figure may jump past the target between two values, or the search "
                "was unlucky: try that interval with more runs."
            )
        )
        if (found.low, found.high) == (self.low, self.high):
            lines.append("The interval is the whole range: this key matters little here, or it needs more runs.")
        return lines

    @property
    def _shares(self) -> bool:
        return self.measure.unit == "share"

    def _figures(self, fought: Sequence[Fought]) -> dict[float, list[float]]:
        figures: dict[float, list[float]] = defaultdict(list)
        for index, run, _ in sorted(fought, key=lambda each: each.run.seed):
            if run.finished:
                figures[self._values[index]].append(self.measure.figure(self.variants[index], run))
        return dict(sorted(figures.items()))

    def _value(self, crossing: Crossing | None) -> Number | None:
        if not crossing or (value := crossing.value) is None:
            return None
        low, high = crossing.between()
        places = 0 if self._whole else 1 - math.floor(math.log10(high - low))
        return min(max(tidy(round(value, places)), self.low), self.high)

    def _why_none(self, crossing: Crossing | None, fought: Sequence[Fought]) -> str:
        if not crossing:
            return "Too few battles finished to tell."
        level, figures = self.measure.level, self.searched(fought)
        ends = " and ".join(f"{level(fmean(figures[at]))} at {at}" for at in (crossing.values[0], crossing.values[-1]))
        below = crossing.fitted[0] < self.target
        if crossing.doubt <= SURE:
            advice = "Some value may yet reach it, within sampling error: widen the range, or use more runs."
        elif crossing.fitted[0] == crossing.fitted[-1]:
            advice = "The key has not been shown to move it: try another."
        else:
            advice = f"Try {'higher' if below == crossing.rising else 'lower'} values, or another key."
        return f"{self.measure.name}: {ends}, and its trend stays {'below' if below else 'above'} the target. {advice}"

    def _spread(self, low: float, high: float, seeds: range, with_ends: bool = False) -> Round:
        """Over round numbers, so that later rounds come back to the same ones."""
        least = max((high - low) / _STEPS, 1 if self._whole else (self.high - self.low) / 10_000)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
        values = {tidy(step * times) for times in range(math.floor(low / step), math.ceil(high / step) + 1)}
        values = {value for value in values if low <= value <= high}
        if with_ends or len(values) < 2:
            values |= {low, high}
        middle_first = sorted(values, key=lambda value: (abs(2 * value - low - high), value))
        return [(self._index(value), seed) for value, seed in zip(itertools.cycle(middle_first), seeds)]

    def _index(self, value: Number) -> int:
        if value not in self._values:
            self.variants.append(self._load(value))
            self._values.append(value)
        return self._values.index(value)

    def _takes(self, value: float) -> bool:
        try:
            self._load(min(value, self.high))
        except ContentError:
            return False
        return True


def _check(ends: tuple[float, float], measure: Measure, target: float, runs: int) -> None:
    if not all(map(math.isfinite, ends)) or tidy(ends[0]) == tidy(ends[1]):
        raise DefiladeError(f"Expected two different numbers to search between, found {ends[0]} and {ends[1]}.")
    if measure.unit == "share" and not 0 < target < 1:
        raise DefiladeError(f"The target for {measure.key} is a share between 0 and 1, such as 0.5, not {target:g}.")
    if not 0 <= target < math.inf:
        raise DefiladeError(f"The target for {measure.key} is a number of {measure.unit}, 0 or more, not {target:g}.")
    if not FEWEST_RUNS <= runs <= MOST_RUNS:
        raise DefiladeError(f"Solving takes {FEWEST_RUNS} to {MOST_RUNS:,} runs in all, not {runs:,}. Try {RUNS}.")
