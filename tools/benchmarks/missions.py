"""Measures the balance of each kind of quick battle: python -m tools.benchmarks.missions [MISSION...] [--maps 40]

Both sides are led by `regular`, on a medium generated map with even points. The mission is blue's on every other map.
Tune on maps below 1000, and report on the default ones. An interrupted run resumes.
"""

import argparse
import sys
from statistics import median
from typing import Any, get_args

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.content.skirmish import Country, Skirmish
from defilade.rules.definition import SIDES, Side
from defilade.rules.endings import Mission
from defilade.terrain.ground import Ground
from tools.benchmarks import bench
from tools.benchmarks.opponents import content, country


def prepared(mission: Mission, number: int, side: Side) -> tuple[Setup, Ground]:
    factions = dict(zip(SIDES, content().factions, strict=False))
    skirmish = Skirmish(Country("Medium", number), factions, "full", mission=mission, side=side)
    skirmish.points = skirmish.even_points(content())
    return skirmish.setup(content(), country(number)[0]), country(number)[1]


def fight(case: bench.Case) -> dict[str, Any]:
    number = int(case[1])
    setup, ground = prepared(case[0], number, side := SIDES[number % 2])
    match = Match.start(setup, number, dict.fromkeys(SIDES, "regular"), ground=ground)
    while not match.result:
        match.step()
    winner = match.result.winner
    return {"won": winner == side, "lost": winner not in (side, None), "minutes": match.tick / 240}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="*", help=", ".join(get_args(Mission)))
    parser.add_argument("--maps", type=int, default=40)
    parser.add_argument("--first", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    missions, maps = options.missions or get_args(Mission), range(options.first, options.first + options.maps)
    results = bench.run("missions", fight, [(mission, n) for n in maps for mission in missions], options.jobs)
    rows = []
    for mission in missions:
        runs = [results[mission, number] for number in maps]
        won, lost = (sum(run[key] for run in runs) / len(runs) for key in ("won", "lost"))
        figures = f"{won:.0%} won, {lost:.0%} lost; {median(run['minutes'] for run in runs):.1f} minutes"
        rows.append((mission.title(), "each side wins 25% or more", figures, min(won, lost) >= 0.25))
    sys.exit(not bench.table(rows))


if __name__ == "__main__":
    main()
