"""Measures the scenarios: python -m tools.benchmarks.scenarios [SCENARIO...] [--runs 40] [--lazy]

Both sides are led by `regular`. With --lazy, each bot of lazy.py takes each side in turn against `veteran`.
Tune on seeds below 1000, and report on the default ones. An interrupted run resumes.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from statistics import fmean, median
from typing import Any

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES, enemy_of
from defilade.sim.interface.events import Wounded
from defilade.sim.simulation import ground_of
from defilade.terrain.ground import Ground
from tools.benchmarks import bench
from tools.benchmarks.lazy import LAZY

SCENARIOS = (
    "hamlet",
    "trail",
    "firebase",
    "ridge",
    "downed-pilot",
    "ford",
    "long-shot",
)  # those of the figures for wounds and length
EVERY_SCENARIO = (*SCENARIOS, "hot-lz")
DEATHS = (
    ("Dead, of those hit", "hit", 0.2, 0.32),
    ("Dead, of those hit by bullets", "bullets", 0.25, 0.38),
    ("Dead, of those hit by fragments", "fragments", 0.05, 0.2),
    ("Dead, of all", "all", 0.0, 0.11),
)
Row = tuple[str, str, str, bool]


@cache
def prepared(scenario: str) -> tuple[Setup, Ground]:
    setup = load_setup(scenario, load_content())
    return setup, ground_of(setup)


def fight(case: bench.Case) -> dict[str, Any]:
    """A man counts as hit by whatever hit him last."""
    (setup, ground), lazy = prepared(case[0]), {case[3]: LAZY[str(case[2])]()} if case[2:] else {}
    ai = dict.fromkeys(SIDES, "veteran" if lazy else "regular") | lazy
    match, last_hit = Match.start(setup, int(case[1]), ai, ground=ground), {}
    while not match.result:
        last_hit |= {event.man: event.how for event in match.step() if isinstance(event, Wounded)}
    counts, winner = Counter[str](), match.result.winner
    for man in match.view(None).soldiers:
        cause = {"fragment": "fragments", "melee": "blows", None: "nothing"}.get(last_hit.get(man.id), "bullets")
        for group in ("all", cause, *["hit"] * (man.id in last_hit)):
            counts.update({group: 1, f"dead {group}": man.status == "dead"})
    loser = match.tally(enemy_of(winner)) if winner else None
    minutes = match.tick * setup.content.rules.time.tick / 60
    return {"winner": winner, "minutes": minutes, "loser": loser and loser.casualties / loser.soldiers, **counts}


def balance(name: str, runs: list[dict[str, Any]]) -> Row:
    blue, red = (sum(run["winner"] == side for run in runs) / len(runs) for side in SIDES)
    figures = f"blue {blue:.0%}, red {red:.0%}; {median(run['minutes'] for run in runs):.1f} minutes"
    return f"`{name}`", "each side wins 25% or more", figures, min(blue, red) >= 0.25


def history(runs: list[dict[str, Any]]) -> Iterator[Row]:
    for what, group, least, most in DEATHS:
        dead = sum(run.get(f"dead {group}", 0) for run in runs) / max(1, sum(run.get(group, 0) for run in runs))
        yield what, f"{least:.0%} to {most:.0%}", f"{dead:.1%}", least <= dead <= most
    loser, minutes = (median(run[key] for run in runs if run[key] is not None) for key in ("loser", "minutes"))
    yield "The loser's casualties, median", "45% or less", f"{loser:.0%}", loser <= 0.45
    yield "Minutes, median", "6 to 15", f"{minutes:.1f}", 6 <= minutes <= 15


def against_the_lazy(name: str, side: str, results: dict[bench.Case, dict[str, Any]]) -> Row:
    won = {
        bot: [run["winner"] == side for case, run in results.items() if (case[0], *case[2:]) == (name, bot, side)]
        for bot in LAZY
    }
    share, best = fmean(map(fmean, won.values())), max(won, key=lambda bot: fmean(won[bot]))
    figures = f"{share:.0%}; `{best}` most, with {sum(won[best])} of {len(won[best])}"
    return f"`{name}`, as {side}", "thoughtless play wins 25% or less", figures, share <= 0.25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--lazy", action="store_true")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    scenarios, seeds = options.scenarios or EVERY_SCENARIO, range(options.seed, options.seed + options.runs)
    cases: list[bench.Case] = [(name, seed) for name in scenarios for seed in seeds]
    if options.lazy:  # each bot has seeds of its own, since some of them play alike when they defend
        cases = [
            (name, seed * len(LAZY) + n, bot, side)
            for name, seed in cases
            for n, bot in enumerate(LAZY)
            for side in SIDES
        ]
    results = bench.run("scenarios", fight, cases, options.jobs)
    if options.lazy:
        rows = [against_the_lazy(name, side, results) for name in scenarios for side in SIDES]
    else:
        rows = [balance(name, [results[name, seed] for seed in seeds]) for name in scenarios]
        rows += history([run for case, run in results.items() if case[0] in SCENARIOS] or list(results.values()))
    sys.exit(not bench.table(rows))


if __name__ == "__main__":
    main()
