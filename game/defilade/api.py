"""The public Python API. Import its names from `defilade`."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from defilade.arguments import checked_path, checked_paths, checked_table, plain, real, whole
from defilade.battle import Commanders, Match, checked_side
from defilade.content.catalogue import Content
from defilade.content.loading import checked_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.lab import ranges, screening, solving
from defilade.lab.answers import Question
from defilade.lab.batch import MOST_VARIANTS, Fought, fight_all, fight_rounds, variant_at, variants_of
from defilade.lab.comparing import compare, measure_called
from defilade.lab.results import Sensitivity, Solution, VariantResult, summarise
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.events import Event
from defilade.sim.interface.orders import Order, Refusal
from defilade.sim.interface.views import Result, Tally, View


class Battle:
    """One battle, with no window. Make one with `start` or `load`."""

    def __init__(self, _match: Match, /) -> None:
        self._match = _match

    @classmethod
    def start(
        cls, battle: str | Path, content: Content | None = None, *, seed: int = 0, ai: Commanders | None = None,
        soldiers: int | None = None, record: bool = False,
    ) -> "Battle":  # fmt: skip
        """`battle` is a scenario's name, a scenario file or a Tiled map.

        `ai` gives a side a level's name, a bot (any object with `orders(view)`), or None to command it yourself.
        A side left out follows the scenario's script, or else is `regular`.
        """
        setup = load_setup(checked_path("battle", battle), checked_content(content))
        soldiers = None if soldiers is None else whole("soldiers", soldiers)
        return cls(Match.start(setup, whole("seed", seed), _commanders(ai), soldiers=soldiers, record=record))

    @classmethod
    def load(cls, path: str | Path, *, ai: Commanders | None = None, record: bool = False) -> "Battle":
        """Resume a save. Each side keeps its commander unless `ai` names another; a custom bot must be passed again."""
        return cls(Match.load(checked_path("path", path), record, ai=_commanders(ai)))

    @property
    def tick(self) -> int:
        return self._match.tick

    @property
    def result(self) -> Result | None:
        """None until the battle is over."""
        return self._match.result

    @property
    def hash(self) -> str:
        """Of the battle's whole state. Within one release, the same seed and orders give the same hash."""
        return self._match.hash()

    def order(self, side: Side, order: Order) -> tuple[Refusal, ...]:
        """Returns who will not obey, and why."""
        return self._match.order(side, order)

    def step(self) -> tuple[Event, ...]:
        """One tick. Returns all that happened in it, whoever saw it. A finished battle stays as it is."""
        return tuple(self._match.step())

    def view(self, side: Side | None = None) -> View:
        """What that side knows; with no side, everything."""
        return self._match.view(None if side is None else checked_side(side))

    def tally(self, side: Side) -> Tally:
        return self._match.tally(checked_side(side))

    def save(self, path: str | Path) -> None:
        self._match.save(checked_path("path", path))

    def save_replay(self, path: str | Path) -> None:
        """Needs `record=True`."""
        self._match.save_replay(checked_path("path", path))


def run_lab(
    battle: str | Path, *, runs: int, seed: int = 0, ai: Commanders | None = None,
    vary: Mapping[str, Sequence[object]] | None = None, mods: Sequence[str | Path] = (),
    settings: Mapping[str, object] | None = None, jobs: int | None = None, scheduler: str | None = None,
) -> list[VariantResult]:  # fmt: skip
    """`runs` battles, on seeds from `seed` up, for each combination of the values in `vary`.

    A key's values may be a range such as "0..6:2". Those of the key "mod" are mods, or None for no further one.
    Each battle gets its own copy of a custom bot. With several `jobs`, call this under `if __name__ == "__main__"`.
    There is one job unless `jobs` says otherwise, or one for each thread of the Dask cluster at `scheduler`.
    """
    values = {key: _values(key, given) for key, given in checked_table("vary", vary).items()}
    seeds, jobs = _seeds(seed, runs), _jobs(jobs, scheduler)
    variants = variants_of(*_source(battle, mods, settings), values)
    fought = fight_all(variants, seeds, _commanders(ai), jobs, scheduler)
    results = summarise(variants, [(each.variant, each.run) for each in fought])
    comparisons = compare(variants, results)
    return [
        replace(result, comparisons=tuple(it.as_json() for it in comparisons if it.variant == index))
        for index, result in enumerate(results)
    ]


def solve(
    battle: str | Path, key: str, low: float, high: float, *, measure: str = "blue_wins", target: float = 0.5,
    runs: int = solving.RUNS, seed: int = 0, ai: Commanders | None = None, mods: Sequence[str | Path] = (),
    settings: Mapping[str, object] | None = None, jobs: int | None = None, scheduler: str | None = None,
) -> Solution:  # fmt: skip
    """The value of `key`, from `low` to `high`, that brings `measure` to `target`, in at most `runs` battles.

    The other arguments are those of `run_lab`.
    """
    load = partial(variant_at, *_source(battle, mods, settings), _text("key", key))
    ends, seeds = (real("low", low), real("high", high)), _seeds(seed, runs)
    question = solving.Solving(load, key, ends, measure_called(measure), real("target", target), seeds)
    return question.answer(_fought(question, ai, jobs, scheduler))


def sensitivity(
    battle: str | Path, prefix: str = "", *, measure: str = "blue_wins", runs: int = screening.RUNS, seed: int = 0,
    ai: Commanders | None = None, mods: Sequence[str | Path] = (), settings: Mapping[str, object] | None = None,
    jobs: int | None = None, scheduler: str | None = None,
) -> list[Sensitivity]:  # fmt: skip
    """Of the numbers whose keys start with `prefix`, those that move `measure` most, in at most `runs` battles.

    The other arguments are those of `run_lab`.
    """
    (base,) = variants_of(*_source(battle, mods, settings), {})
    question = screening.Screening(base.setup, _text("prefix", prefix), measure_called(measure), _seeds(seed, runs))
    return question.answer(_fought(question, ai, jobs, scheduler))


def _fought(question: Question, ai: object, jobs: int | None, scheduler: str | None) -> list[Fought]:
    """An answer has no place for the battles that crashed, so they are a warning."""
    total, jobs = len(question.seeds), _jobs(jobs, scheduler)
    fought = list(fight_rounds(question.variants, question.rounds, total, _commanders(ai), jobs, scheduler))
    if crashed := [each.run for each in fought if each.run.error]:
        first = f"Seed {crashed[0].seed}: {crashed[0].error}"
        warnings.warn(f"{len(crashed)} of {len(fought)} battles crashed, and are left out. {first}", stacklevel=3)
    return fought


def _source(battle: object, mods: object, settings: object) -> tuple[str | Path, list[str | Path], dict[str, object]]:
    return checked_path("battle", battle), checked_paths("mods", mods), checked_table("settings", settings)


def _seeds(seed: int, runs: int) -> range:
    return range(first := whole("seed", seed), first + whole("runs", runs, 1))


def _jobs(jobs: int | None, scheduler: str | None) -> int | None:
    return whole("jobs", jobs, 1) if jobs is not None else 1 if scheduler is None else None


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise DefiladeError(f'`{name}` must be text, such as "weapons.m16.sights", not {value!r:.80}.')
    return value


def _commanders(ai: object) -> Commanders:
    """One level's name is for both sides."""
    return (
        dict.fromkeys(SIDES, ai)
        if isinstance(ai, str)
        else {checked_side(side): it for side, it in checked_table("ai", ai).items()}
    )


def _values(key: str, given: object) -> list[object]:
    if isinstance(given, str) and ranges.is_range(given):
        return [*ranges.values_in(given)]
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise DefiladeError(f"Expected a list of values to try for {key}, found {given!r:.80}.")
    return [plain(value) for value in islice(given, MOST_VARIANTS + 1)]
