"""What the AI's weights are worth, by self-play.

    python -m tools.benchmarks.tuning veteran regular rush --maps 100 --try caution=3,8 pushes=0,60,120

The first level fights each of the others. In every battle each weight that is tried takes one of its values at random,
so all of them are measured by the same battles. A battle is stopped when a side breaks off.
"""

import argparse
import json
from dataclasses import replace
from functools import partial
from math import sqrt
from statistics import fmean, median
from typing import Any

from defilade.ai.commander import Commander
from defilade.ai.difficulty import DIFFICULTIES
from defilade.battle import Match
from defilade.rules import chance
from defilade.rules.definition import SIDES, enemy_of
from defilade.sim.interface.events import Reported
from tools.benchmarks import bench, opponents
from tools.benchmarks.lazy import LAZY
from tools.benchmarks.scenarios import prepared


def fight(level: str, case: bench.Case) -> dict[str, Any]:
    ground, other, number, side, weights = str(case[0]), str(case[1]), int(case[2]), SIDES[int(case[3])], str(case[4])
    if ":" in ground:
        setup, land = prepared(ground.split(":")[0])
    elif ground == "stock":
        setup, land = opponents.stock(number), opponents.country(number)[1]
    else:
        setup = opponents.setup_for(number, side, ("us", "vc")[number // 3 % 2], ground == "attack")
        land = opponents.country(number)[1]
    seed = 2 * number + int(case[3])
    ours = Commander(replace(DIFFICULTIES[level], **json.loads(weights)), seed)
    match = Match.start(setup, seed, {side: ours, enemy_of(side): LAZY[other]() if other in LAZY else other}, ground=land)
    beaten = None
    while not (match.result or beaten):
        broken = [it.side for it in match.step() if isinstance(it, Reported) and it.what in ("breaks-off", "routs")]
        beaten = broken[0] if broken else None
    own, theirs = (match.tally(each) for each in (side, enemy_of(side)))
    return {
        "won": match.result.winner == side if match.result else beaten != side,
        "exchange": theirs.casualties / theirs.soldiers - own.casualties / own.soldiers,
        "minutes": match.tick * setup.content.rules.time.tick / 60,
    }


def summary(runs: list[dict[str, Any]]) -> str:
    won, exchange = fmean(run["won"] for run in runs), fmean(run["exchange"] for run in runs)
    return f"{won:.0%}±{sqrt(won * (1 - won) / len(runs)):.0%} ({exchange:+.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("level")
    parser.add_argument("others", nargs="+", help="levels, or the bots of lazy.py")
    parser.add_argument("--on", nargs="+", default=["stock"], help="stock, equal, attack or SCENARIO:SIDE")
    parser.add_argument("--try", nargs="+", default=[], dest="tried", metavar="WEIGHT=A,B")
    parser.add_argument("--maps", type=int, default=50)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    tried = {name: json.loads(f"[{values}]") for name, values in (each.split("=") for each in options.tried)}
    cases: list[bench.Case] = []
    for number in range(options.first, options.first + options.maps):
        for ground, other, side in ((g, o, s) for g in options.on for o in options.others for s in (0, 1)):
            rolls = {name: chance.roll(number, len(cases), 0, name) for name in tried}
            weights = json.dumps({name: values[int(rolls[name] * len(values))] for name, values in tried.items()})
            if ":" not in ground or ground.endswith(SIDES[side]):
                cases.append((ground, other, number, side, weights))
    results = bench.run(f"tuning-{options.level}", partial(fight, options.level), cases, options.jobs)
    print("Wins, and the enemy's share of casualties less its own.")
    for ground, other in dict.fromkeys(case[:2] for case in cases):
        runs = [run for case, run in results.items() if case[:2] == (ground, other)]
        print(f"{ground} against {other}: {summary(runs)}, {median(run['minutes'] for run in runs):.1f} minutes")
    for name, values in tried.items() if results else ():
        groups = {it: [run for case, run in results.items() if json.loads(str(case[4]))[name] == it] for it in values}
        print(name, *(f"{value}: {summary(runs)}" for value, runs in groups.items() if runs and len(values) > 1), sep="  ")


if __name__ == "__main__":
    main()
