"""The public Python API. Import its names from `defilade`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

from defilade.arguments import checked_path, checked_paths, checked_table, plain, whole
from defilade.battle import Commanders, Match, checked_side
from defilade.content.catalogue import Content
from defilade.content.loading import checked_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.lab.batch import MOST_VARIANTS, fight_all, variants_of
from defilade.lab.results import VariantResult, summarise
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

    Each battle gets its own copy of a custom bot. With several `jobs`, call this under `if __name__ == "__main__"`.
    There is one job unless `jobs` says otherwise, or one for each thread of the Dask cluster at `scheduler`.
    """
    seed, runs = whole("seed", seed), whole("runs", runs, 1)
    jobs = whole("jobs", jobs, 1) if jobs is not None else 1 if scheduler is None else None
    values = {key: _values(key, given) for key, given in checked_table("vary", vary).items()}
    variants = variants_of(
        checked_path("battle", battle), checked_paths("mods", mods), checked_table("settings", settings), values
    )
    fought = fight_all(variants, range(seed, seed + runs), _commanders(ai), jobs, scheduler)
    return summarise(variants, [(each.variant, each.run) for each in fought])


def _commanders(ai: object) -> Commanders:
    """One level's name is for both sides."""
    return (
        dict.fromkeys(SIDES, ai)
        if isinstance(ai, str)
        else {checked_side(side): it for side, it in checked_table("ai", ai).items()}
    )


def _values(key: str, given: object) -> list[object]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise DefiladeError(f"Expected a list of values to try for {key}, found {given!r:.80}.")
    return [plain(value) for value in islice(given, MOST_VARIANTS + 1)]
