"""Battles worth watching, and the commands that fight them again."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median, pstdev

from defilade.content.loading import parse_setting
from defilade.lab.batch import apart
from defilade.lab.quoting import command_line
from defilade.lab.results import Run, Variant
from defilade.rules.definition import Side


@dataclass(frozen=True, slots=True)
class Request:
    """A batch, as the command line asked for it."""

    battle: str
    seeds: range
    ai: Mapping[Side, str]
    mods: Sequence[str]
    settings: Mapping[str, object]
    vary: Mapping[str, Sequence[object]]
    solve: str | None = None
    sensitivity: str | None = None
    target: str | None = None

    def sim(self, variant: Variant, seed: int, *more: str) -> str:
        mods, settings = apart(variant.set)
        options = self._options({**self.settings, **settings}, *mods)
        return command_line(["defilade", "sim", self.battle, "--seed", str(seed), *options, *more])

    def lab(self) -> str:
        words = ["defilade", "lab", self.battle, "--runs", str(len(self.seeds)), "--seed", str(self.seeds[0])]
        for key, values in self.vary.items():
            words += ["--vary", f"{key}={','.join(map(_typed, values))}"]
        for option, text in (("--solve", self.solve), ("--sensitivity", self.sensitivity), ("--target", self.target)):
            words += [] if text is None else [option, text] if text else [option]
        return command_line([*words, *self._options(self.settings)])

    def _options(self, settings: Mapping[str, object], *mods: str) -> list[str]:
        pairs = [("--ai", f"{side}={level}") for side, level in self.ai.items()]
        pairs += [("--mod", mod) for mod in (*self.mods, *mods)]
        pairs += [("--set", f"{key}={_typed(value)}") for key, value in settings.items()]
        return [word for pair in pairs for word in pair]


def typical_and_extreme(runs: Sequence[Run]) -> tuple[Run, Run]:
    """By distance from the medians of duration and each side's casualties. The typical one has the usual winner."""
    figures = [(run.ticks, *(side.casualties for side in run.sides.values())) for run in runs]
    scales = [(median(column), pstdev(column) or 1) for column in zip(*figures, strict=True)]
    distance = {
        run.seed: sum(((value - middle) / spread) ** 2 for value, (middle, spread) in zip(row, scales, strict=True))
        for run, row in zip(runs, figures, strict=True)
    }
    usual = Counter(run.winner for run in runs).most_common(1)[0][0]
    ranked = sorted(runs, key=lambda run: distance[run.seed])
    typical = next(run for run in ranked if run.winner == usual)
    return typical, next((run for run in reversed(ranked) if run is not typical), typical)


def _typed(value: object) -> str:
    """A word that `--set` would read as itself goes bare."""
    plain = isinstance(value, str) and value.replace("-", "").isalnum() and parse_setting(f"key={value}")[1] == value
    return str(value) if plain else _toml(value)


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
