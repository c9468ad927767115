"""What battles came to, one by one and summed."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any, Literal

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.views import Tally

Verdict = Literal["real", "hint", "noise", "same"]


@dataclass(frozen=True, slots=True)
class Variant:
    set: dict[str, object]  # the settings that tell it from the others
    setup: Setup

    @property
    def name(self) -> str:
        return " ".join(f"{key}={written(value)}" for key, value in self.set.items()) or self.setup.scenario.name


@dataclass(frozen=True, slots=True)
class Run:
    """One battle. One that crashed has only its `seed` and `error`."""

    seed: int
    finished: bool = False
    winner: Side | None = None
    ticks: int = 0
    hash: str = ""
    soldier_ticks: int = 0
    sides: Mapping[Side, Tally] = field(default_factory=dict)
    error: str = ""


@dataclass(frozen=True, slots=True)
class VariantResult:
    """The figures leave out any battle that crashed. `rounds_fired` and `casualties` are totals of both sides."""

    set: dict[str, object]
    runs: int
    wins: dict[str, int]  # blue, red and draw
    median_ticks: float | None
    rounds_fired: int
    casualties: int
    battles: tuple[Run, ...]  # by seed
    comparisons: tuple[dict[str, Any], ...] = ()  # with the first variant, as in the command's JSON


@dataclass(frozen=True, slots=True)
class Solution:
    """The `value` of `key` that brings `measure` to `target`, and its 95% interval; or None, and the `reason`."""

    key: str
    measure: str
    target: float
    value: float | None = None
    low: float | None = None
    high: float | None = None
    reason: str = ""
    confirmed: bool = False  # the check's interval holds the target
    check: dict[str, float | None] | None = None  # of the measure on fresh seeds: runs, value, low and high


@dataclass(frozen=True, slots=True)
class Sensitivity:
    """The `effect` on `measure` of raising one key from the first of `values` to the second, and its 95% interval."""

    key: str
    effect: float
    low: float
    high: float
    p: float  # allows for every key that was tried alone
    verdict: Verdict
    measure: str
    pairs: int
    values: tuple[Any, Any]
    means: tuple[float, float]  # of the measure, at those values


def letter(index: int) -> str:
    """What a variant is called for short: A to Z, then AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def finished(result: VariantResult) -> list[Run]:
    return [run for run in result.battles if run.finished]


def run_of(match: Match) -> Run:
    result, sides = match.result, {side: match.tally(side) for side in SIDES}
    winner = result.winner if result else None
    return Run(match.seed, result is not None, winner, match.tick, match.hash(), match.soldier_ticks, sides)


def summarise(variants: Sequence[Variant], runs: Iterable[tuple[int, Run]]) -> list[VariantResult]:
    """`runs` has each battle with the index of its variant, in any order."""
    battles: list[list[Run]] = [[] for _ in variants]
    for index, run in sorted(runs, key=lambda pair: pair[1].seed):
        battles[index].append(run)
    return [_summed(variant, runs) for variant, runs in zip(variants, battles, strict=True)]


def _summed(variant: Variant, battles: list[Run]) -> VariantResult:
    runs = [run for run in battles if run.finished]
    tallies = [tally for run in runs for tally in run.sides.values()]
    return VariantResult(
        set=variant.set,
        runs=len(runs),
        wins={side or "draw": sum(run.winner == side for run in runs) for side in (*SIDES, None)},
        median_ticks=median(run.ticks for run in runs) if runs else None,
        rounds_fired=sum(tally.rounds_fired for tally in tallies),
        casualties=sum(tally.casualties for tally in tallies),
        battles=tuple(battles),
    )


def as_csv(results: Sequence[VariantResult]) -> str:
    """A row a battle."""
    text = io.StringIO()
    sides = [f"{side}_{name}" for side in SIDES for name in Tally._fields]
    writer, keys = csv.writer(text), dict.fromkeys(key for result in results for key in result.set)
    writer.writerow([*map(_cell, keys), "seed", "winner", "ticks", "hash", "soldier_ticks", *sides, "error"])
    for result in results:
        for run in result.battles:
            figures = [run.winner or "draw", run.ticks, run.hash, run.soldier_ticks]
            figures += [number for tally in run.sides.values() for number in tally]
            shown = figures if run.finished else [""] * (len(figures) + len(sides))
            writer.writerow([*(_cell(result.set.get(key, "")) for key in keys), run.seed, *shown, _cell(run.error)])
    return text.getvalue()


def written(value: object) -> str:
    """A setting's value, much as it would be typed."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _cell(value: object) -> str:
    """Text stays text: a spreadsheet would run what looks like a formula."""
    risky = isinstance(value, str) and value.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n"))
    return "'" * risky + written(value)
