"""The public Python API. Import its names from `defilade`."""

import operator
from collections.abc import Mapping, Sequence
from pathlib import Path

from defilade.battle import Commanders, Match, checked_side
from defilade.content.catalogue import Content
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.lab.batch import fight_all, variants_of
from defilade.lab.results import VariantResult, summarise
from defilade.rules.definition import Side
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
        setup = load_setup(battle, content or load_content())
        soldiers = None if soldiers is None else _whole("soldiers", soldiers)
        return cls(Match.start(setup, _whole("seed", seed), ai, soldiers=soldiers, record=record))

    @classmethod
    def load(cls, path: str | Path, *, ai: Commanders | None = None, record: bool = False) -> "Battle":
        """Resume a save. Each side keeps its commander unless `ai` names another; a custom bot must be passed again."""
        return cls(Match.load(path, record, ai=ai))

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
        self._match.save(path)

    def save_replay(self, path: str | Path) -> None:
        """Needs `record=True`."""
        self._match.save_replay(path)


def run_lab(
    battle: str | Path, *, runs: int, seed: int = 0, ai: Commanders | None = None,
    vary: Mapping[str, Sequence[object]] | None = None, mods: Sequence[str | Path] = (),
    settings: Mapping[str, object] | None = None, jobs: int | None = None, scheduler: str | None = None,
) -> list[VariantResult]:  # fmt: skip
    """`runs` battles, on seeds from `seed` up, for each combination of the values in `vary`.

    Each battle gets its own copy of a custom bot. With several `jobs`, call this under `if __name__ == "__main__"`.
    There is one job unless `jobs` says otherwise, or one for each thread of the Dask cluster at `scheduler`.
    """
    seed, runs = _whole("seed", seed), _whole("runs", runs, 1)
    jobs = _whole("jobs", jobs, 1) if jobs is not None else 1 if scheduler is None else None
    variants = variants_of(battle, mods, settings or {}, vary or {})
    fought = fight_all(variants, range(seed, seed + runs), ai or {}, jobs, scheduler)
    return summarise(variants, [(each.variant, each.run) for each in fought])


def _whole(name: str, value: int, least: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise DefiladeError(f"`{name}` must be a whole number, not {value!r:.80}.") from None
    if least is not None and number < least:
        raise DefiladeError(f"`{name}` must be {least} or more, not {number}.")
    return number
