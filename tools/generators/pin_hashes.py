"""Write the hashes that tests/records/test_pinned_hashes.py holds the game to.

    python -m tools.generators.pin_hashes

Run it when a change to the rules, the AI or the data is meant to change battles. A refactoring never runs it.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from defilade import Battle, load_content
from tools.benchmarks import bench
from tools.benchmarks.soak import soak

PINS = bench.ROOT / "tests/records/pinned_hashes.json"
SEEDS = (1, 2)
RANDOM_BATTLES = 12  # of the soak's. They cover each preset, and every fourth has a playtester's edits
_content = cache(load_content)


def names() -> list[str]:
    scenarios = [f"{scenario} {seed}" for scenario in sorted(_content().scenarios) for seed in SEEDS]
    return scenarios + [f"random-orders {number}" for number in range(RANDOM_BATTLES)]


def final_hash(name: str) -> str:
    scenario, seed = name.split()
    if scenario == "random-orders":
        return soak(int(seed), 1)["hash"]
    battle = Battle.start(scenario, _content(), seed=int(seed))
    while not battle.result:
        battle.step()
    return battle.hash


if __name__ == "__main__":
    before = json.loads(PINS.read_text()) if PINS.exists() else {}
    with ProcessPoolExecutor() as pool:
        hashes = dict(zip(names(), pool.map(final_hash, names()), strict=True))
    PINS.write_text(json.dumps(hashes, indent=1) + "\n")
    changed = [name for name in hashes if hashes[name] != before.get(name)]
    print(f"{len(changed)} of {len(hashes)} battles changed: {', '.join(changed)}")
