"""Measures the AI on generated maps and prints its table: python -m tools.benchmarks.opponents [PAIRING...] [--maps 50]

Each map is fought four times a pairing: with the sides swapped, and with each faction's kit on both sides.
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
from defilade.rules.definition import SIDES
from defilade.sim.interface.events import Fired, Reported
from defilade.sim.interface.views import View
from defilade.terrain.ground import Ground, distance
from tools.benchmarks import bench

PAIRINGS = ("regular-rush", "veteran-rush", "veteran-green", "regular-hold", "rush-hold")
BARS = {"regular-rush": 0.75, "veteran-rush": 0.85, "veteran-green": 0.7, "regular-hold": 0.6}
STUCK, QUIET = 10, 120  # seconds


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
    forces = {side: Force(faction=it, units=(Deployment(unit=content().factions[it].squad),)) for side, it in factions.items()}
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
    pairing, number, ours, faction = str(case[0]), int(case[1]), str(case[2]), str(case[3])
    level, other = pairing.split("-")
    setup, ai = setup_for(number, ours, faction, other == "hold"), {ours: level, SIDES[ours == "blue"]: other}
    return Match.start(setup, number * 4 + SIDES.index(ours) * 2 + (faction == "us"), ai, ground=country(number)[1])


def fight(case: bench.Case, every: int = 8) -> dict[str, Any]:
    """Looking only every few ticks overstates how long a man has stood, so a battle with a stall is looked at again."""
    match, contact, stalls, before = start(case), 0, [], {}
    rules = match.setup.content.rules
    while not match.result:
        if any(isinstance(e, Fired) or (isinstance(e, Reported) and e.news == "contact") for e in match.step()):
            contact = match.tick
        if match.tick % every == 0:
            stalls += stuck(match.view(None), before)
    if stalls and every > 1:
        return fight(case, 1)
    return {
        "won": match.result.winner == case[2],
        "reason": match.result.reason,
        "ticks": match.tick,
        "losses": match.tally(case[2]).casualties,
        "stalled": match.tick >= match.view(None).time_limit and match.tick - contact > rules.ticks(QUIET),
        "stuck": stalls,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", help=", ".join(PAIRINGS))
    parser.add_argument("--maps", type=int, default=50)
    parser.add_argument("--first", type=int, default=4000, help="the first map's seed")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    pairings, maps = options.pairings or PAIRINGS, range(options.first, options.first + options.maps)
    cases = [(p, n, side, faction) for n in maps for p in pairings for side in SIDES for faction in ("us", "vc")]
    results = bench.run("opponents", fight, cases, options.jobs)

    def mean(pairing: str, key: str) -> float:
        return sum(result[key] for case, result in results.items() if case[0] == pairing) / (4 * len(maps))

    rows = [
        (
            "`{}` against `{}`".format(*p.split("-")),
            f"wins {BARS[p]:.0%} or more",
            f"{mean(p, 'won'):.1%}",
            mean(p, "won") >= BARS[p],
        )
        for p in pairings
        if p in BARS
    ]
    if {"regular-hold", "rush-hold"} <= set(pairings):
        ours, theirs = mean("regular-hold", "losses"), mean("rush-hold", "losses")
        rows.append(
            ("Men lost attacking `hold`", "fewer than `rush`", f"{ours:.1f} against {theirs:.1f}", ours < theirs)
        )
    stalled = sum(result["stalled"] for result in results.values()) / len(results)
    stalls = [f"{case}: {stall}" for case, result in results.items() for stall in result["stuck"]]
    rows.append(("Time limit reached with no contact in two minutes", "under 5%", f"{stalled:.1%}", stalled < 0.05))
    rows.append(("Men stuck for ten seconds", "none", f"{len(stalls)} in {len(results)} battles", not stalls))
    print(*stalls[:5], sep="\n", end="\n" * bool(stalls), file=sys.stderr)
    sys.exit(not bench.table(rows))


if __name__ == "__main__":
    main()
