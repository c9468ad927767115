"""How soldiers conduct themselves over whole battles: python -m tools.benchmarks.conduct [--runs 20] [--seed 2000]

It counts their spacing, how often a friend blocks a shot, who is left to bleed, and what a covered route is worth.
Tune on seeds below 1000. An interrupted run resumes.
"""

import argparse
import sys
from collections import Counter
from statistics import median
from typing import Any

from defilade.battle import Match
from defilade.rules.definition import SIDES
from defilade.sim.interface.events import Reported
from defilade.sim.interface.orders import Move, StandingOrders, Suppress
from defilade.sim.interface.views import Soldier
from defilade.terrain.ground import distance
from tools.benchmarks import bench, opponents
from tools.benchmarks.lazy import Clicker
from tools.benchmarks.scenarios import SCENARIOS, prepared

EVERY, SETTLING = 4, 80  # ticks between looks, and before spacing counts
HELP_WITHIN, A_MINUTE = 30.0, 240  # metres, and ticks
TRIALS = 50


def fight(case: bench.Case) -> dict[str, Any]:
    kind, name, seed = str(case[0]), str(case[1]), int(case[2])
    if kind == "route":
        return {route: _first_spotted(seed, route) for route in ("fast", "covered")}
    if name == "generated":
        setup, ground = opponents.setup_for(seed, "blue", "us", False), opponents.country(seed)[1]
    else:
        setup, ground = prepared(name)
    match = Match.start(
        setup, seed, {"blue": Clicker() if kind == "player" else "regular", "red": "regular"}, ground=ground
    )
    counts, intervals, company = Counter[str](), list[float](), dict[int, dict[int, int]]()
    neglected = set[int]()
    while not match.result:
        for event in match.step():
            if isinstance(event, Reported) and event.what == "dies":
                counts.update(bled=1, neglected=event.man in neglected)
        if match.tick % EVERY:
            continue
        for side in ("blue",) if kind == "player" else SIDES:
            men = match.view(side).soldiers
            fit = [man for man in men if man.status == "fit"]
            if match.tick > SETTLING and match.tick % (2 * EVERY) == 0:
                _count_spacing(fit, counts, intervals)
            _count_blocked(fit, counts)
            neglected |= _left_for_a_minute(men, fit, company, match.tick)
    return {**counts, "intervals": [round(gap, 1) for gap in intervals]}


def _count_spacing(men: list[Soldier], counts: Counter[str], intervals: list[float]) -> None:
    for man in men if len(men) > 3 else ():
        gaps = sorted(distance((man.x, man.y), (other.x, other.y)) for other in men if other is not man)
        counts.update(looks=1, close=gaps[0] < 2, heaped=gaps[2] < 5)
        intervals += gaps[:1] if man.pace == "walk" else ()


def _count_blocked(men: list[Soldier], counts: Counter[str]) -> None:
    """Of the time that a man has somebody to shoot at. One who is firing at a place has not."""
    for man in (man for man in men if not isinstance(man.order, Suppress)):
        blocked, shifting = man.doing.endswith("is in the way"), man.doing.endswith("for a clear shot")
        counts.update(blocked=blocked, shifting=shifting, engaged=blocked or shifting or man.target is not None)


def _left_for_a_minute(
    men: tuple[Soldier, ...], fit: list[Soldier], company: dict[int, dict[int, int]], tick: int
) -> set[int]:
    """`company` has, for each bleeding man, since when each able friend has been near him."""
    left = set()
    for man in (man for man in men if man.bleeding and man.status == "down"):
        near = [it.id for it in fit if it.fear != "pinned" and distance((it.x, it.y), (man.x, man.y)) <= HELP_WITHIN]
        company[man.id] = {friend: company.get(man.id, {}).get(friend, tick) for friend in near}
        left |= {man.id for since in company[man.id].values() if tick - since >= A_MINUTE}
    return left


def _first_spotted(seed: int, route: str) -> int:
    """The tick at which a team that walks at a held objective is first seen. Nobody fires."""
    setup = opponents.setup_for(seed, "blue", "us", True)
    match = Match.start(setup, seed, {"blue": None, "red": None}, ground=opponents.country(seed)[1])
    for side in SIDES:
        match.order(side, StandingOrders(men=[man.id for man in match.view(side).soldiers], fire="hold"))
    view = match.view("blue")
    team = next(unit for unit in view.units if unit.men)
    match.order("blue", Move(men=team.men, to=view.objectives[0].objective.centre, route=route))
    while not match.result:
        if any(isinstance(it, Reported) and it.what == "spots" and it.other in team.men for it in match.step()):
            break
    return match.tick


def _spacing(name: str, runs: list[dict[str, Any]], least: float) -> list[tuple[str, str, str, bool]]:
    heaped, close = (_share(runs, key, "looks") for key in ("heaped", "close"))
    interval = median(gap for run in runs for gap in run["intervals"])
    return [
        (f"{name}: with three friends within 5 m", "4% or less", f"{heaped:.1%}", heaped <= 0.04),
        (f"{name}: within 2 m of a friend", "5% or less", f"{close:.1%}", close <= 0.05),
        (f"{name}: median interval, walking", f"{least} m or more", f"{interval:.1f} m", interval >= least),
    ]


def _share(runs: list[dict[str, Any]], part: str, whole: str) -> float:
    return sum(run.get(part, 0) for run in runs) / max(1, sum(run.get(whole, 0) for run in runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="ai, player, generated, route")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.runs)
    groups: dict[str, list[bench.Case]] = {
        "ai": [("ai", name, seed) for name in SCENARIOS for seed in seeds],
        "player": [("player", name, seed) for name in ("hamlet", "ridge", "ford") for seed in seeds],
        "generated": [("player", "generated", seed) for seed in seeds],
        "route": [("route", "", seed) for seed in range(options.seed, options.seed + TRIALS)],
    }
    groups = {part: groups[part] for part in options.parts or groups}
    results = bench.run("conduct", fight, [case for cases in groups.values() for case in cases], options.jobs)
    runs, rows = {part: [results[case] for case in cases] for part, cases in groups.items()}, []
    for part, name, least in (
        ("ai", "Scenarios", 5),
        ("player", "As a new player", 6),
        ("generated", "The same, on generated maps", 5),
    ):
        rows += _spacing(name, runs[part], least) if part in runs else []
    if ai := runs.get("ai"):
        held, moving = _share(ai, "blocked", "engaged"), _share(ai, "shifting", "engaged")
        bled, neglected = (sum(run.get(key, 0) for run in ai) for key in ("bled", "neglected"))
        rows.append(
            (
                "Holding fire for a friend in the way",
                "under 2%",
                f"{held:.1%}, and {moving:.1%} moving for a clear shot",
                held < 0.02,
            )
        )
        rows.append(
            (
                "Bled to death with an able friend within 30 m for a minute",
                "under 5%",
                f"{neglected} of {bled}",
                neglected < 0.05 * max(1, bled),
            )
        )
    if trials := runs.get("route"):
        later, sooner = (sum(run[a] > run[b] for run in trials) for a, b in (("covered", "fast"), ("fast", "covered")))
        rows.append(
            (
                "A covered route is spotted later than a fast one",
                "in most trials",
                f"{later} of {TRIALS}; sooner in {sooner}",
                2 * later > TRIALS,
            )
        )
    sys.exit(not bench.table(rows))


if __name__ == "__main__":
    main()
