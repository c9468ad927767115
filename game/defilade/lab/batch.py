"""Many battles: every variant on every seed."""

import copy
import hashlib
import itertools
import math
import pickle
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from defilade.arguments import checked_path
from defilade.battle import Commanders, Match
from defilade.content.catalogue import Setup
from defilade.content.forewarning import load_battle
from defilade.errors import DefiladeError
from defilade.jit.helpers import processors
from defilade.lab.cluster import cluster
from defilade.lab.results import Run, Variant, run_of
from defilade.lab.scripts import check_scripts
from defilade.lab.stories import Story, witness
from defilade.lab.workers import WorkerDied, Workers, local
from defilade.sim.simulation import ground_of
from defilade.terrain.ground import Ground

MOST_VARIANTS = 1000
MOD, NO_MOD = "mod", "none"  # a key to vary that is no setting, and its value for no further mod
_MOST_GROUNDS = 4
_MOST_DEATHS = 6  # of workers, with no battle finished: then the fault is not a battle's
_PATIENCE = 5.0  # seconds, before asking again how many workers there are
_DIED = "Its worker process died, perhaps for want of memory."
_thread = threading.local()


class Fought(NamedTuple):
    variant: int
    run: Run
    story: Story | None


Round = Iterable[tuple[int, int]]  # battles, each as the index of its variant and its seed


def variants_of(
    battle: str | Path, mods: Sequence[str | Path], settings: Mapping[str, object], vary: Mapping[str, Sequence[object]]
) -> list[Variant]:
    """Each is loaded just as `sim` would load it with those settings, and all before any is fought."""
    for key, values in vary.items():
        if isinstance(values, str) or not hasattr(values, "__len__") or not len(values):
            raise DefiladeError(f"Expected a list of values to try for {key}, found {values!r:.80}.")
    if (count := math.prod(map(len, vary.values()))) > MOST_VARIANTS:
        raise DefiladeError(f"That makes {count:,} variants, and the limit is {MOST_VARIANTS:,}. Vary fewer values.")
    choices = [dict(zip(vary, values, strict=True)) for values in itertools.product(*vary.values())]
    return [_variant(battle, mods, settings, chosen) for chosen in choices]


def variant_at(
    battle: str | Path, mods: Sequence[str | Path], settings: Mapping[str, object], key: str, value: object
) -> Variant:
    return _variant(battle, mods, settings, {key: value})


def apart(chosen: Mapping[str, object]) -> tuple[list[str], dict[str, object]]:
    """A variant's own mod, if it has one, and its settings."""
    mod = chosen.get(MOD)
    none = mod is None or (isinstance(mod, str) and mod.lower() == NO_MOD)
    return [] if none else [str(checked_path(MOD, mod))], {key: value for key, value in chosen.items() if key != MOD}


def _variant(
    battle: str | Path, mods: Sequence[str | Path], settings: Mapping[str, object], chosen: dict[str, object]
) -> Variant:
    own_mods, own_settings = apart(chosen)
    mods, settings = [*mods, *own_mods], {**settings, **own_settings}
    setup = load_battle(battle, mods, settings)
    check_scripts(setup, battle, mods, settings)
    return Variant(chosen | {MOD: own_mods[0] if own_mods else NO_MOD} if MOD in chosen else chosen, setup)


def fight_all(
    variants: Sequence[Variant], seeds: range, ai: Commanders, jobs: int | None, scheduler: str | None = None,
    *, stories: bool = False,
) -> Generator[Fought, None, None]:  # fmt: skip
    """Seed by seed, so that a batch cut short is still paired."""
    battles = ((index, seed) for seed in seeds for index in range(len(variants)))
    total = len(variants) * len(seeds)
    return fight_rounds(variants, lambda _: [battles], total, ai, jobs, scheduler, stories=stories, seed=seeds[0])


def fight_rounds(
    variants: Sequence[Variant], rounds: Callable[[Sequence[Fought]], Iterable[Round]], total: int, ai: Commanders,
    jobs: int | None, scheduler: str | None = None, *, stories: bool = False, seed: int = 0,
) -> Generator[Fought, None, None]:  # fmt: skip
    """Each battle as it ends. With no number of `jobs`, every core or every thread of the cluster has one.

    `rounds` is given the list of the battles fought, which is complete whenever it is asked for its next round, so
    what it decides does not depend on the number of workers. It may add to `variants`.
    """
    if idle := [side for side, commander in ai.items() if commander is None]:
        raise DefiladeError(f"Nobody can command {idle[0]} by hand in the lab. Give it a level or a bot.")
    for variant in variants:  # refuses bad input once, and compiles the kernels once for all the workers
        Match.start(variant.setup, seed, ai, ground=shared_ground(variant.setup))
    here = min(jobs or processors(), total)
    if scheduler is None and here > 1:
        _check_sendable(ai)
    done: list[Fought] = []
    lost = True  # every battle so far, with its worker
    with local(here) if scheduler is None else cluster(scheduler, jobs) as workers:
        for battles in rounds(done):
            for fought in _fought(workers, variants, iter(battles), ai, stories):
                done.append(fought)
                yield fought
                if (lost := lost and fought.run.error == _DIED) and len(done) >= min(total, _MOST_DEATHS) > 1:
                    raise DefiladeError(
                        f"{len(done)} workers have died, and no battle has ended. Try fewer jobs. "
                        'From Python, call the lab under `if __name__ == "__main__":`.'
                    )


def _fought(
    workers: Workers, variants: Sequence[Variant], waiting: Iterator[tuple[int, int]], ai: Commanders, stories: bool
) -> Iterator[Fought]:
    """The content goes with each battle."""

    @lru_cache(maxsize=MOST_VARIANTS)
    def packed(index: int) -> bytes:
        setup = variants[index].setup
        return pickle.dumps(replace(setup, map=replace(setup.map, art=b"")))

    pending: dict[Future[tuple[Run, Story | None]], tuple[int, int]] = {}
    while True:
        for index, seed in itertools.islice(waiting, max(0, workers.room() - len(pending))):
            pending[workers.submit(partial(fight, packed(index), seed, ai, stories))] = index, seed
        if not pending:
            return
        for future in wait(pending, _PATIENCE, FIRST_COMPLETED).done:
            index, seed = pending.pop(future)
            try:
                fought = Fought(index, *workers.result(future))
            except WorkerDied:
                fought = Fought(index, Run(seed, error=_DIED), None)
            yield fought


def fight(packed: bytes, seed: int, ai: Commanders, with_story: bool) -> tuple[Run, Story | None]:
    try:
        setup = _unpacked(packed)
        match = Match.start(setup, seed, copy.deepcopy(dict(ai)), ground=shared_ground(setup))
        story = witness(match) if with_story else None
        while not match.result:
            match.step()
        return run_of(match), story
    except (Exception, SystemExit) as error:  # one battle's crash does not sink the batch
        return Run(seed, error=f"{type(error).__name__}: {error}"), None


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Setup:
    """Only ever what the lab itself has packed: no file is read this way."""
    setup: Setup = pickle.loads(packed)
    return setup


def ground_key(setup: Setup) -> bytes:
    """The same for the same map and terrain."""
    field = setup.map
    terrain = [setup.content.terrain[name] for name in field.legend]
    described = repr((field.kinds.shape, field.legend, field.open_ground, terrain)).encode()
    return hashlib.sha256(described + field.kinds.tobytes() + field.elevation.tobytes()).digest()


def shared_ground(setup: Setup) -> Ground:
    """Battles share one, but not across the threads of a Dask worker."""
    grounds: dict[bytes, Ground] = vars(_thread).setdefault("grounds", {})
    if (key := ground_key(setup)) not in grounds:
        if len(grounds) >= _MOST_GROUNDS:
            grounds.popitem()
        grounds[key] = ground_of(setup)
    return grounds[key]


def _check_sendable(ai: Commanders) -> None:
    try:
        pickle.dumps(dict(ai))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise DefiladeError(
            f"A bot cannot be sent to another process ({error}). Define its class at the top of a file, or use one job."
        ) from None
