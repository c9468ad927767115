"""Measures the scenarios' balance and prints its table: python -m tools.benchmarks.scenarios [SCENARIO...] [--runs 100]

Both sides are led by `regular`. Tune on seeds below 1000, and report on the default ones. An interrupted run resumes.
"""

import argparse
import sys
from functools import cache
from statistics import median
from typing import Any

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES
from defilade.sim.interface.events import Reported
from defilade.sim.simulation import ground_of
from defilade.terrain.ground import Ground
from tools.benchmarks import bench

SCENARIOS = ("hamlet", "trail", "firebase", "ridge", "downed-pilot", "ford", "long-shot")


@cache
def prepared(scenario: str) -> tuple[Setup, Ground]:
    setup = load_setup(scenario, load_content())
    return setup, ground_of(setup)


def fight(case: bench.Case) -> dict[str, Any]:
    """First contact is when either side first spots an enemy; a battle with none counts its whole length."""
    setup, ground = prepared(case[0])
    match, contact = Match.start(setup, int(case[1]), dict.fromkeys(SIDES, "regular"), ground=ground), None
    while not match.result:
        events = match.step()
        if contact is None and any(isinstance(event, Reported) and event.news == "contact" for event in events):
            contact = match.tick
    tick, tallies = setup.content.rules.time.tick, [match.tally(side) for side in SIDES]
    return {
        "winner": match.result.winner,
        "minutes": match.tick * tick / 60,
        "contact": (contact or match.tick) * tick,
        "out": sum(tally.casualties for tally in tallies),
        "killed": sum(tally.killed for tally in tallies),
    }


def rows(runs: list[dict[str, Any]]) -> list[tuple[str, str, bool]]:
    blue, red = (sum(run["winner"] == side for run in runs) / len(runs) for side in SIDES)
    minutes, contacts = median(run["minutes"] for run in runs), [run["contact"] for run in runs]
    return [
        ("each side wins 25% or more", f"blue {blue:.0%}, red {red:.0%}", min(blue, red) >= 0.25),
        ("median 4 to 20 minutes", f"{minutes:.1f} minutes", 4 <= minutes <= 20),
        (
            "median first contact within 90 s",
            f"{median(contacts):.0f} s; latest {max(contacts):.0f} s",
            median(contacts) <= 90,
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    scenarios, seeds = options.scenarios or SCENARIOS, range(options.seed, options.seed + options.runs)
    results = bench.run("scenarios", fight, [(name, seed) for name in scenarios for seed in seeds], options.jobs)
    lines = [(f"`{name}`", *row) for name in scenarios for row in rows([results[name, seed] for seed in seeds])]
    killed, out = (sum(run[key] for run in results.values()) for key in ("killed", "out"))
    share = killed / max(out, 1)
    lines.append(
        ("All", "25 to 55% of the men put out of action are killed", f"{share:.0%} of {out:,}", 0.25 <= share <= 0.55)
    )
    sys.exit(not bench.table(lines))


if __name__ == "__main__":
    main()
