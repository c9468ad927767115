"""Many battles: every variant on every seed."""

import copy
import hashlib
import itertools
import math
import pickle
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import replace
from pathlib import Path

from defilade.battle import Commanders, Match
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.lab.results import Run, Variant, run_of
from defilade.lab.scripts import check_scripts
from defilade.lab.workers import workers
from defilade.sim.simulation import ground_of
from defilade.terrain.ground import Ground

MOST_VARIANTS = 1000
_MOST_GROUNDS = 4
_grounds: dict[bytes, Ground] = {}  # a worker's own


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
    variants = [Variant(chosen, load_setup(battle, load_content(mods, {**settings, **chosen}))) for chosen in choices]
    for variant in variants:
        check_scripts(variant.setup, battle, mods, {**settings, **variant.set})
    return variants


def fight_all(
    variants: Sequence[Variant], seeds: range, ai: Commanders, jobs: int
) -> Generator[tuple[int, Run], None, None]:
    """Each battle as it ends, with the index of its variant."""
    if idle := [side for side, commander in ai.items() if commander is None]:
        raise DefiladeError(f"Nobody can command {idle[0]} by hand in the lab. Give it a level or a bot.")
    for variant in variants:  # refuses bad input once, and compiles the kernels once for all the workers
        Match.start(variant.setup, seeds[0], ai, ground=_ground(variant.setup))
    jobs = min(jobs, len(variants) * len(seeds))
    if jobs > 1:
        _check_sendable(ai)
    try:
        with workers(jobs) as executor:
            yield from _fought(executor, variants, seeds, ai, ahead=2 * jobs - 1)
    except BrokenExecutor:
        raise DefiladeError(
            "A worker process was killed, perhaps for want of memory. Try fewer jobs. "
            'From Python, call the lab under `if __name__ == "__main__":`.'
        ) from None


def _fought(
    executor: Executor, variants: Sequence[Variant], seeds: range, ai: Commanders, ahead: int
) -> Iterator[tuple[int, Run]]:
    """Seed by seed, so that a batch cut short is still paired. Only `ahead` battles are handed out at a time."""
    setups = [replace(variant.setup, map=replace(variant.setup.map, art=b"")) for variant in variants]
    waiting = ((index, seed) for seed in seeds for index in range(len(setups)))
    pending: dict[Future[Run], int] = {}
    while True:
        for index, seed in itertools.islice(waiting, ahead - len(pending)):
            pending[executor.submit(fight, setups[index], seed, ai)] = index
        if not pending:
            return
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            yield pending.pop(future), future.result()


def fight(setup: Setup, seed: int, ai: Commanders) -> Run:
    try:
        match = Match.start(setup, seed, copy.deepcopy(dict(ai)), ground=_ground(setup))
        while not match.result:
            match.step()
        return run_of(match)
    except Exception as error:  # one battle's crash does not sink the batch
        return Run(seed, error=f"{type(error).__name__}: {error}")


def _ground(setup: Setup) -> Ground:
    """Battles on the same map and terrain share one."""
    field = setup.map
    terrain = [setup.content.terrain[name] for name in field.legend]
    described = repr((field.kinds.shape, field.legend, field.open_ground, terrain)).encode()
    key = hashlib.sha256(described + field.kinds.tobytes() + field.elevation.tobytes()).digest()
    if key not in _grounds:
        if len(_grounds) >= _MOST_GROUNDS:
            _grounds.popitem()
        _grounds[key] = ground_of(setup)
    return _grounds[key]


def _check_sendable(ai: Commanders) -> None:
    try:
        pickle.dumps(dict(ai))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise DefiladeError(
            f"A bot cannot be sent to another process ({error}). Define its class at the top of a file, or use one job."
        ) from None
