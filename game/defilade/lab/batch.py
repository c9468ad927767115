"""Many battles: every variant on every seed."""

import copy
import hashlib
import itertools
import math
import pickle
import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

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
_MOST_GROUNDS = 4
_MOST_DEATHS = 6  # of workers, with no battle finished: then the fault is not a battle's
_PATIENCE = 5.0  # seconds, before asking again how many workers there are
_DIED = "Its worker process died, perhaps for want of memory."
_thread = threading.local()


class Fought(NamedTuple):
    variant: int
    run: Run
    story: Story | None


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
    variants = [Variant(chosen, load_battle(battle, mods, {**settings, **chosen})) for chosen in choices]
    for variant in variants:
        check_scripts(variant.setup, battle, mods, {**settings, **variant.set})
    return variants


def fight_all(
    variants: Sequence[Variant], seeds: range, ai: Commanders, jobs: int | None, scheduler: str | None = None,
    *, stories: bool = False,
) -> Generator[Fought, None, None]:  # fmt: skip
    """Each battle as it ends. With no number of `jobs`, every core or every thread of the cluster has one."""
    if idle := [side for side, commander in ai.items() if commander is None]:
        raise DefiladeError(f"Nobody can command {idle[0]} by hand in the lab. Give it a level or a bot.")
    for variant in variants:  # refuses bad input once, and compiles the kernels once for all the workers
        Match.start(variant.setup, seeds[0], ai, ground=_ground(variant.setup))
    total = len(variants) * len(seeds)
    here = min(jobs or processors(), total)
    if scheduler is None and here > 1:
        _check_sendable(ai)
    with local(here) if scheduler is None else cluster(scheduler, jobs) as workers:
        for count, fought in enumerate(battles := _fought(workers, variants, seeds, ai, stories), 1):
            yield fought
            if fought.run.error != _DIED:
                break
            if count >= min(total, _MOST_DEATHS) > 1:
                raise DefiladeError(
                    f"{count} workers have died, and no battle has ended. Try fewer jobs. "
                    'From Python, call the lab under `if __name__ == "__main__":`.'
                )
        yield from battles


def _fought(
    workers: Workers, variants: Sequence[Variant], seeds: range, ai: Commanders, stories: bool
) -> Iterator[Fought]:
    """Seed by seed, so that a batch cut short is still paired. The content goes with each battle."""
    setups = [pickle.dumps(replace(each.setup, map=replace(each.setup.map, art=b""))) for each in variants]
    waiting = ((index, seed) for seed in seeds for index in range(len(setups)))
    pending: dict[Future[tuple[Run, Story | None]], tuple[int, int]] = {}
    while True:
        for index, seed in itertools.islice(waiting, max(0, workers.room() - len(pending))):
            pending[workers.submit(partial(fight, setups[index], seed, ai, stories))] = index, seed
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
        match = Match.start(setup, seed, copy.deepcopy(dict(ai)), ground=_ground(setup))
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


def _ground(setup: Setup) -> Ground:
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
