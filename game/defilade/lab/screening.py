"""Which numbers matter in a battle: many are changed at once, and the leaders are then tried alone on fresh seeds."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.lab import comparing, designs, statistics
from defilade.lab.batch import Fought, Round
from defilade.lab.comparing import Measure, counted
from defilade.lab.factors import content_at, factors_of
from defilade.lab.results import Run, Sensitivity, Variant

RUNS, FEWEST_RUNS, MOST_RUNS = 400, 20, 10_000
_MOST_LEADERS = 10
_SEEDS_A_LEADER = 20  # with fewer, even a large effect on who wins would often not be confirmed
_FIRST_ROUND = 0.6  # share of the screening's seeds; the rest go to the best keys of that round
_SHORTLIST = 4  # keys in the second round, for each leader


class _Pair(NamedTuple):
    """Two variants that are fought on one seed, with each key that is up in one down in the other."""

    signs: Mapping[int, float]  # by factor, in the second
    first: int
    second: int


class Screening:
    """Mirrored pairs cancel the luck of the seed, and whatever two keys do only together."""

    def __init__(self, setup: Setup, prefix: str, measure: Measure, seeds: range) -> None:
        """`seeds` has one for each battle allowed. A pair shares one, so half are used."""
        if not FEWEST_RUNS <= len(seeds) <= MOST_RUNS:
            raise DefiladeError(
                f"A screening takes {FEWEST_RUNS} to {MOST_RUNS:,} runs in all, not {len(seeds):,}. Try {RUNS}."
            )
        self.measure, self._setup = measure, setup
        self.factors, self.unused = factors_of(setup, prefix)
        if not self.factors:
            raise DefiladeError(
                f"Nothing in this battle uses {prefix}, so its {counted(self.unused, 'number')} can have no effect. "
                "Screen something that its men carry or its map has."
            )
        pairs, keys = len(seeds) // 2, len(self.factors)
        few = keys <= max(1, pairs // _SEEDS_A_LEADER)  # then each can be tried alone from the start
        self._screening = seeds[: 0 if few else pairs // 2]
        self._leaders = keys if few else min(max(1, pairs // 2 // _SEEDS_A_LEADER), _MOST_LEADERS)
        self._fresh = seeds[len(self._screening) :][: (pairs - len(self._screening)) // self._leaders]
        self.seeds = seeds[: 2 * (len(self._screening) + self._leaders * len(self._fresh))]
        self.variants = [Variant({}, setup)]
        self._mixed: dict[int, _Pair] = {}  # by seed
        self._alone: dict[int, _Pair] = {}  # by factor

    @property
    def plan(self) -> str:
        mixed, keys = 2 * len(self._screening), counted(len(self.factors), "number")
        return (
            f"Finding what {keys} can do to {self.measure.name.lower()}, each from half less to half more"
            + f" ({self.unused:,} more are of things that are not in this battle)" * bool(self.unused)
            + (f". {mixed:,} battles change many at once, and then the best {self._leaders}" if mixed else ". They")
            + f" will be tried alone on {len(self._fresh):,} fresh seeds. {self._reach}"
        ).strip()

    def rounds(self, fought: Sequence[Fought]) -> Iterator[Round]:
        among, cut = list(range(len(self.factors))), int(len(self._screening) * _FIRST_ROUND)
        stages = (self._screening[:cut], _SHORTLIST * self._leaders), (self._screening[cut:], self._leaders)
        for seeds, kept in stages if self._screening else ():
            yield self._mix(among, seeds)
            among = self._ranked(fought, among)[:kept]
        self._alone = {index: self._pair({index: 1}) for index in among}
        yield [(each, seed) for seed in self._fresh for pair in self._alone.values() for each in pair[1:]]

    def answer(self, fought: Sequence[Fought]) -> list[Sensitivity]:
        """Only from the fresh seeds: the screening's own figures flatter whichever keys it chose."""
        runs, tested = _finished(fought), []
        test = statistics.paired_shares if self.measure.unit == "share" else statistics.paired_means
        for index, pair in self._alone.items():
            if both := [two for seed in self._fresh if (two := self._figures(pair, seed, runs))]:
                differences = [after - before for before, after in both]
                tested.append((self.factors[index].key, pair, both, any(differences), *test(differences)))
        found = [
            Sensitivity(
                key, *effect, p, comparing.verdict_of(p, alone, moved), self.measure.key, len(both),
                (self.variants[pair.first].set[key], self.variants[pair.second].set[key]),
                (fmean(each[0] for each in both), fmean(each[1] for each in both)),
            )
            for (key, pair, both, moved, effect, alone), p in zip(
                tested, statistics.holm([entry[-1] for entry in tested]), strict=True
            )
        ]  # fmt: skip
        return sorted(found, key=lambda each: -abs(each.effect))

    def statement(self, fought: Sequence[Fought]) -> list[str]:
        if not (found := self.answer(fought)):
            return ["No key has been tried alone, so there is no answer."]
        name, rest = self.measure.name.lower(), len(self.factors) - len(found)
        real, hints = (", ".join(it.key for it in found if it.verdict == kind) for kind in ("real", "hint"))
        lines = [f"What matters to {name}: {real}." if real else f"No key has been shown to matter to {name}."]
        if hints:
            lines.append(f"Only a hint, to check with --vary: {hints}.")
        if rest:
            lines.append(
                f"The screening ranked {counted(rest, 'other number')} lower, which does not rule out an effect. "
                f"{self._reach}".strip()
            )
        if len({self.measure.figure(self.variants[index], run) for (index, _), run in _finished(fought).items()}) == 1:
            lines.append("That figure was the same in every battle. Try another, such as --target blue_casualties.")
        return lines

    @property
    def _reach(self) -> str:
        """What stands clear of the noise of an even battle, in the first round and when it is tried alone."""
        if self.measure.unit != "share":
            return ""
        least = (statistics.Z + 0.84) * np.sqrt(0.5 / len(self._fresh))  # found four times in five
        if self._screening:
            rows = int(len(self._screening) * _FIRST_ROUND)
            least = max(least, np.sqrt(np.log(len(self.factors)) / rows))
        size = "Only a key that all but decides the battle is likely to show"
        if least < 0.8:
            size = f"In an even battle, an effect under about {5 * round(least * 20)} points may be missed"
        return f"{size}; more runs or a longer prefix would find smaller ones."

    def _mix(self, among: list[int], seeds: range) -> Iterator[tuple[int, int]]:
        """Each pair is made as it is needed, so that the workers need not wait for them all."""
        for seed, row in zip(seeds, designs.design(len(seeds), len(among), seeds.start), strict=True):
            pair = self._mixed[seed] = self._pair(dict(zip(among, row, strict=True)))
            yield from zip(pair[1:], itertools.repeat(seed))
            for index in pair[1:]:  # they have been sent, and thousands of contents would fill the memory
                self.variants[index] = replace(self.variants[index], setup=self._setup)

    def _pair(self, signs: Mapping[int, float]) -> _Pair:
        for way in (-1, 1):
            sides = {index: int(sign * way > 0) for index, sign in signs.items()}
            settings, content = content_at(self._setup.content, self.factors, sides)
            self.variants.append(Variant(settings, replace(self._setup, content=content)))
        return _Pair(signs, len(self.variants) - 2, len(self.variants) - 1)

    def _figures(self, pair: _Pair, seed: int, runs: Mapping[tuple[int, int], Run]) -> tuple[float, float] | None:
        if (pair.first, seed) not in runs or (pair.second, seed) not in runs:
            return None
        first, second = (self.measure.figure(self.variants[each], runs[each, seed]) for each in pair[1:])
        return first, second

    def _ranked(self, fought: Sequence[Fought], among: list[int]) -> list[int]:
        runs = _finished(fought)
        signs, changes = np.zeros((len(self._mixed), len(self.factors))), np.zeros(len(self._mixed))
        for row, (seed, pair) in enumerate(self._mixed.items()):
            if figures := self._figures(pair, seed, runs):
                signs[row, list(pair.signs)] = list(pair.signs.values())
                changes[row] = figures[1] - figures[0]
                if self.measure.unit == "share":  # a win alone tells little, and how costly it was tells more
                    side = 1 if self.measure.key == "blue_wins" else -1
                    changes[row] += side * (_lead(runs[pair.second, seed]) - _lead(runs[pair.first, seed]))
        return designs.ranked(signs, changes, among)


def _finished(fought: Sequence[Fought]) -> dict[tuple[int, int], Run]:
    return {(index, run.seed): run for index, run, _ in fought if run.finished}


def _lead(run: Run) -> float:
    """The share of red's men that were lost, less the share of blue's."""
    blue, red = run.sides["blue"], run.sides["red"]
    return red.casualties / max(1, red.soldiers) - blue.casualties / max(1, blue.soldiers)
