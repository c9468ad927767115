"""Measures the drills and prints their table: python -m tools.benchmarks.drills [DRILL...] [--runs 200] [--seed 4000]

Tune on seeds below 1000, and report on the default ones. An interrupted run resumes.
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
from defilade.sim.interface.events import Wounded
from defilade.sim.simulation import ground_of
from defilade.terrain.ground import Ground
from tools.benchmarks import bench

VARIANTS: dict[str, dict[str, object]] = {
    "": {},
    "flank": {"rules.modules.suppression": False},
    "sniper": {"scenarios.drill-sniper.blue.script": [{"order": {"kind": "halt", "unit": "Sniper"}}]},
}
DRILLS = ("dug-in", "charge", "flank", "ambush", "sniper", "mirror")


@cache
def prepared(drill: str, variant: str) -> tuple[Setup, Ground]:
    setup = load_setup(f"drill-{drill}", load_content(settings=VARIANTS[variant]))
    return setup, ground_of(setup)


def fight(case: bench.Case) -> dict[str, Any]:
    setup, ground = prepared(*case[:2])
    match, hit = Match.start(setup, int(case[2]), ground=ground), set()
    while not match.result:
        hit |= {event.man for event in match.step() if isinstance(event, Wounded) and event.side == "red"}
    blue, red = match.tally("blue"), match.tally("red")
    return {
        "winner": match.result.winner,
        "minutes": match.tick * setup.content.rules.time.tick / 60,
        "rounds": blue.rounds_fired + red.rounds_fired,
        "casualties": blue.casualties + red.casualties,
        "blue_out": blue.casualties,
        "blue_dead": blue.killed,
        "red_hit": len(hit),
    }


def rows(drill: str, runs: list[dict[str, Any]], other: list[dict[str, Any]]) -> list[tuple[str, str, bool]]:
    def mean(key: str, battles: list[dict[str, Any]] = runs) -> float:
        return sum(battle[key] for battle in battles) / len(battles)

    def wins(side: str, battles: list[dict[str, Any]] = runs) -> float:
        return sum(battle["winner"] == side for battle in battles) / len(battles)

    blue = wins("blue")
    if drill == "dug-in":
        minutes, rounds = median(run["minutes"] for run in runs), mean("rounds") / max(mean("casualties"), 1e-9)
        return [
            ("median over 2 minutes", f"{minutes:.1f} minutes", minutes > 2),
            ("over 100 rounds a casualty", f"{rounds:.0f}", rounds > 100),
        ]
    if drill == "charge":
        return [("blue wins under 15%", f"{blue:.1%}", blue < 0.15)]
    if drill == "flank":
        off = wins("blue", other)
        return [
            ("blue wins over 60%", f"{blue:.1%}", blue > 0.6),
            ("20 points less with suppression off", f"{off:.1%}", blue - off >= 0.2),
        ]
    if drill == "ambush":
        return [("blue wins over 85%", f"{blue:.1%}", blue > 0.85)]
    if drill == "sniper":
        out, dead, out_still, dead_still = (mean(key, of) for of in (runs, other) for key in ("blue_out", "blue_dead"))
        return [
            ("hits a man or more", f"{mean('red_hit'):.1f} men", mean("red_hit") >= 1),
            ("survives 50% or more", f"{1 - out:.1%} still on his feet", out <= 0.5),
            (
                "dies twice as often if he stays put",
                f"killed {dead_still:.1%} against {dead:.1%}; out of action {out_still:.1%} against {out:.1%}",
                dead_still >= 2 * dead and out_still >= 2 * out and dead_still > 0,
            ),
        ]
    decided = blue + wins("red")
    share = blue / max(decided, 1e-9)
    return [
        ("80% or more are decided", f"{decided:.1%}", decided >= 0.8),
        ("each side takes 40 to 60% of those", f"blue {share:.1%}", 0.4 <= share <= 0.6),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", help=", ".join(DRILLS))
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=4000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    drills, seeds = options.drills or DRILLS, range(options.seed, options.seed + options.runs)
    cases = [
        (drill, variant, seed) for drill in drills for variant in VARIANTS if variant in ("", drill) for seed in seeds
    ]
    results = bench.run("drills", fight, cases, options.jobs)

    def battles(*key: str) -> list[dict[str, Any]]:
        return [result for case, result in results.items() if case[:2] == key]

    lines = [
        (f"`drill-{drill}`", *row) for drill in drills for row in rows(drill, battles(drill, ""), battles(drill, drill))
    ]
    sys.exit(not bench.table(lines))


if __name__ == "__main__":
    main()
