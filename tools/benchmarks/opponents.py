"""Measures the AI on generated maps: python -m tools.benchmarks.opponents [PAIRING...] [--maps 100]

A pairing such as `veteran-rush` fights on each map twice, with the sides swapped. It does so with equal forces of one
faction, and again with those that `defilade new map` comes with. `veteran-lazy` takes the bots of lazy.py in turn.
Tune on maps below 1000, and report on the default ones. An interrupted run resumes.
"""

import argparse
import sys
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from defilade.battle import Match
from defilade.content.battlemap import BattleMap, Zone
from defilade.content.catalogue import Content, Setup
from defilade.content.generator import DEFAULT_SIZE, generate
from defilade.content.loading import load_content
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.rules.definition import SIDES, enemy_of
from defilade.sim.interface.views import View
from defilade.terrain.ground import Ground, distance
from tools.benchmarks import bench
from tools.benchmarks.lazy import LAZY

BARS = {"veteran-regular": 0.65, "regular-green": 0.65, "veteran-rush": 0.9, "regular-hold": 0.6}
PAIRINGS = (*BARS, "veteran-lazy")
LAZY_WINS = 0.1
STUCK = 10  # seconds


@cache
def content() -> Content:
    return load_content()


@lru_cache(2)
def country(number: int) -> tuple[BattleMap, Ground]:
    battle_map = generate(*DEFAULT_SIZE, number, content())
    return battle_map, Ground(battle_map.shapes(content().terrain))


def stock(number: int) -> Setup:
    """As `defilade new map --size 160x120` makes it, with the squads that a bare map is given."""
    factions = dict(zip(SIDES, content().factions, strict=False))
    forces = {
        side: Force(faction=it, units=(Deployment(unit=content().factions[it].squad),)) for side, it in factions.items()
    }
    return Setup(content(), Scenario(name="Stock", map="", **forces), country(number)[0])


def setup_for(number: int, ours: str, faction: str, attacking: bool) -> Setup:
    """Equal sides of 10, 15 or 20 men; or 15 against 10 who start on the objective and own it."""
    battle_map, theirs = country(number)[0], SIDES[ours == "blue"]
    sizes = {ours: 3, theirs: 2} if attacking else dict.fromkeys(SIDES, 2 + number % 3)
    units = {2: ["squad"], 3: ["squad", "rifle-team"], 4: ["squad", "squad"]}
    forces = {
        side: Force(faction=faction, units=tuple(Deployment(unit=f"{faction}-{unit}") for unit in units[teams]))
        for side, teams in sizes.items()
    }
    if attacking:
        layout, goal = battle_map.layout, battle_map.layout.objectives[0]
        zone = Zone(side=theirs, x=goal.x, y=goal.y, width=goal.width, height=goal.height)
        zones = (zone, *(zone for zone in layout.zones if zone.side == ours))
        objectives = (goal.model_copy(update={"side": theirs}),)
        battle_map = replace(battle_map, layout=layout.model_copy(update={"zones": zones, "objectives": objectives}))
    scenario = Scenario(name="Proving ground", map="", defender=theirs if attacking else None, **forces)
    return Setup(content(), scenario, battle_map)


def stuck(view: View, before: dict[int, tuple[int, tuple[float, float]]]) -> list[str]:
    """Men with a route who have not got half a metre in ten seconds, unless under fire, fighting or lying low."""
    found, ticks = [], view.setup.content.rules.ticks(STUCK)
    # A man may wait for his team to close up, or for his turn to bound, but only while one of it is moving or fighting.
    waiting = {(man.side, man.unit) for man in view.soldiers if man.action != "idle" or man.threat}
    waiting |= {(unit.side, unit.name) for unit in view.units if unit.state in ("contact", "bounding")}
    for man in view.soldiers:
        free = man.status == "fit" and man.route and man.action in ("move", "idle") and not man.threat
        free = free and (man.action == "move" or (man.side, man.unit) not in waiting)
        if not free or man.id not in before or distance(before[man.id][1], (man.x, man.y)) > 0.5:
            before[man.id] = view.tick, (man.x, man.y)
        elif view.tick - before[man.id][0] >= ticks:
            found.append(f"man {man.id} at tick {view.tick}: {man.doing}")
            del before[man.id]
    return found


def start(case: bench.Case) -> Match:
    (level, other), forces, number, ours = str(case[0]).split("-"), case[1], int(case[2]), SIDES[int(case[3])]
    setup = (
        stock(number) if forces == "stock" else setup_for(number, ours, ("us", "vc")[number // 3 % 2], other == "hold")
    )
    ai = {ours: level, enemy_of(ours): LAZY[other]() if other in LAZY else other}
    return Match.start(setup, 2 * number + int(case[3]), ai, ground=country(number)[1])


def fight(case: bench.Case, every: int = 8) -> dict[str, Any]:
    """Looking only every few ticks overstates how long a man has stood, so a battle with a stall is looked at again."""
    match, stalls, before = start(case), [], {}
    while not match.result:
        match.step()
        if match.tick % every == 0:
            stalls += stuck(match.view(None), before)
    if stalls and every > 1:
        return fight(case, 1)
    winner, ours = match.result.winner, SIDES[int(case[3])]
    return {"won": winner == ours, "lost": winner == enemy_of(ours), "stuck": stalls}


def cases_of(pairing: str, maps: range) -> list[bench.Case]:
    if pairing == "veteran-lazy":
        return [(f"veteran-{bot}", "stock", n, n % 2) for bot in LAZY for n in maps[: len(maps) // 2]]
    sets = ("equal",) if pairing.endswith("hold") else ("equal", "stock")
    return [(pairing, forces, n, side) for n in maps for forces in sets for side in (0, 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", help=", ".join(PAIRINGS))
    parser.add_argument("--maps", type=int, default=100)
    parser.add_argument("--first", type=int, default=4000, help="the first map's seed")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    maps = range(options.first, options.first + options.maps)
    cases = [case for pairing in options.pairings or PAIRINGS for case in cases_of(pairing, maps)]
    results, rows = bench.run("opponents", fight, sorted(cases, key=lambda case: case[2]), options.jobs), []
    for pairing, forces in dict.fromkeys(case[:2] for case in cases):
        runs = [run for case, run in results.items() if case[:2] == (pairing, forces)]
        won, lost = (sum(run[key] for run in runs) / len(runs) for key in ("won", "lost"))
        what = "`{}` against `{}`, {} forces".format(*pairing.split("-"), forces)
        if pairing in BARS:
            rows.append((what, f"wins {BARS[pairing]:.0%} or more", f"{won:.1%} of {len(runs)}", won >= BARS[pairing]))
        else:
            rows.append((what, f"loses {LAZY_WINS:.0%} or less", f"{lost:.1%} of {len(runs)}", lost <= LAZY_WINS))
    stalls = [f"{case}: {stall}" for case, result in results.items() for stall in result["stuck"]]
    rows.append(("Men stuck for ten seconds", "none", f"{len(stalls)} in {len(results)} battles", not stalls))
    print(*stalls[:8], sep="\n", end="\n" * bool(stalls), file=sys.stderr)
    sys.exit(not bench.table(rows))


if __name__ == "__main__":
    main()
