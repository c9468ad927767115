"""What fifty modifiers cost a battle: python -m tools.benchmarks.modifiers

They cover every `affects`, with conditions that often hold, and change so little that the battles stay the same.
"""

import sys
from itertools import cycle, islice
from time import process_time

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.modifiers import QUANTITIES
from defilade.sim.simulation import ground_of
from tools.benchmarks import bench

COUNT, SEEDS = 50, range(4)
OWN = (
    {"light": "day", "stance": "prone"},
    {"terrain": ["grass", "paddy"], "fear": "wary"},
    {"family": "rifle", "wounded": False},
)
PAIR = ({"range": {"least": 40}, "rise": {"most": 2}}, {"target": {"pace": "still", "faction": "vc"}})


def main() -> None:
    rules = {
        f"m{number}": {
            "name": f"Rule {number}",
            "affects": affects,
            "value": 1e-12,
            "when": OWN[number % 3] | (PAIR[number % 2] if QUANTITIES[affects].other else {}),
        }
        for number, affects in enumerate(islice(cycle(QUANTITIES), COUNT))
    }
    setups = [load_setup("hamlet", load_content(settings={"modifiers": it})) for it in ({}, rules)]
    ground, spent, work = ground_of(setups[0]), [0.0, 0.0], [0, 0]
    for seed in (99, *SEEDS):  # the first warms up
        matches = [Match.start(setup, seed, ground=ground) for setup in setups]
        while not all(match.result for match in matches):
            for index, match in enumerate(matches):  # by turns, so that the machine's speed is the same for both
                before = process_time()
                for _ in range(40):
                    match.step()
                spent[index] += (process_time() - before) * (seed in SEEDS)
        work = [total + match.soldier_ticks * (seed in SEEDS) for total, match in zip(work, matches, strict=True)]
    cost = 1 - (work[1] / spent[1]) / (work[0] / spent[0])
    sys.exit(not bench.table([(f"Speed lost to {COUNT} modifiers", "15% or less", f"{cost:.1%}", cost <= 0.15)]))


if __name__ == "__main__":
    main()
