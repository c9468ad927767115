"""What a landing costs: python -m tools.benchmarks.landings [--runs 200]

A squad is flown into a clearing, with five riflemen in a trench 130 m off. Each of the next five rows changes one
thing. A pilot who gives up is called again, twice at the most.
A loss is a passenger or a pilot who is out of action when the helicopter has gone or crashed.
The last two rows leave a man badly wounded with nobody who can stop his bleeding, and count how often he lives.
"""

import argparse
import sys
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.sim.combat.injury import Strike, strike
from defilade.sim.interface.orders import CallHelicopter, Halt, StandingOrders, Suppress
from defilade.sim.simulation import Simulation, ground_of
from defilade.terrain.ground import Ground
from defilade.terrain.kinds import TILE
from tools.benchmarks import bench

ZONE, TRENCH = (130.0, 100.0), (261.0, 100.0)
USUAL: dict[str, Any] = {
    "pilot": "expert",
    "room": 10,
    "light": "dusk",
    "wingman": False,
    "suppressed": False,
    "red": "drill-vc-rifles",
}
ROWS: dict[str, dict[str, Any]] = {
    "An expert pilot, a tight zone, dusk": {},
    "A better pilot": {"pilot": "legendary"},
    "A larger zone": {"room": 28},
    "Daylight": {"light": "day"},
    "A wingman": {"wingman": True},
    "Suppressed defenders": {"suppressed": True},
    "A heavy machine gun, by day in a large zone": {"red": "vc-hmg-team", "room": 28, "light": "day"},
}


@cache
def prepared(row: str) -> tuple[Setup, Ground]:
    keys, legend = (
        USUAL | ROWS.get(row, {"room": 28, "light": "day", "pilot": "expert"}),
        ("dike", "grass", "palm", "trench"),
    )
    kinds = np.ones((100, 150), np.uint8)
    kinds[42:58, int(TRENCH[0] / TILE)], kinds[64:84, 92] = 3, 0
    for aside in (-1, 1):  # palms set the size of the zone, and block no line of fire
        kinds[int((ZONE[1] + aside * keys["room"]) / TILE), 60:70] = 2
    zones = tuple(Zone(side=side, x=x, y=80, width=20, height=40) for side, x in (("blue", 0), ("red", 280)))
    layout = Layout(zones=zones, objectives=(Objective(x=280, y=0, width=10, height=10),))
    content = load_content(settings={"roles.us-pilot.skills.piloting": keys["pilot"], "rules.aircraft.delay": 20})
    support = (Deployment(unit="drill-us-support", at=(183, 148), facing=TRENCH),) * keys["suppressed"]
    blue = Force(
        faction="us", units=(Deployment(unit="us-corporal", at=(10, 190)), *support), wingman=keys["wingman"],
        lifts=(Deployment(unit="us-squad"),), helicopters={"dust-off": 1},
    )  # fmt: skip
    red = Force(faction="vc", units=(Deployment(unit=keys["red"], at=TRENCH, facing=ZONE),))
    if row not in ROWS:
        blue = blue.model_copy(update={"units": (*blue.units, Deployment(unit="us-rifleman", at=(125, 100)))})
    scenario = Scenario(name="Landing", map="", blue=blue, red=red, light=keys["light"], losses=1)
    setup = Setup(content, scenario, BattleMap(legend, "grass", kinds, np.zeros(kinds.shape, np.float32), layout))
    return setup, ground_of(setup)


def fight(case: bench.Case) -> dict[str, Any]:
    setup, ground = prepared(case[0])
    battle = Simulation.start(setup, int(case[1]), ground=ground)
    return _land(battle) if case[0] in ROWS else _bleed(battle, flown=case[0] == "flown")


def _land(battle: Simulation) -> dict[str, Any]:
    own, first = [man.id for man in battle.view("blue").soldiers], len(battle.view(None).soldiers)
    if own[1:]:
        battle.order("blue", Suppress(men=own[1:], at=TRENCH))
    for _ in range(3):
        refused, start = battle.order("blue", CallHelicopter(men=own[:1], at=ZONE, mission="lift-in")), battle.tick
        while not (refused or battle.result) and (battle.tick < start + 100 or _flying(battle)):
            for _ in range(8):
                battle.step()
    view = battle.view(None)
    came = [man for man in view.soldiers if man.id >= first]
    wrecked = any(thing.state == "wreck" and thing.mission == "lift-in" for thing in view.things)
    return {"lost": sum(man.status != "fit" for man in came), "wrecked": wrecked, "landed": bool(came) and not wrecked}


def _flying(battle: Simulation) -> bool:
    return any(thing.mission == "lift-in" and thing.state != "wreck" for thing in battle.view("blue").things)


def _bleed(battle: Simulation, *, flown: bool) -> dict[str, Any]:
    world = battle._world  # no order wounds a man just so
    battle.order("red", StandingOrders(men=[man.id for man in battle.view("red").soldiers], fire="hold"))
    battle.order("blue", Halt(men=(0,)))
    while (patient := world.men[1]).fit:
        strike(world, Strike(patient, "abdomen", 3, "bullet", "ak47", None, TRENCH, "stray"))
    if flown:
        battle.order("blue", CallHelicopter(men=(0,), at=ZONE, mission="dust-off"))
    while battle.tick < 2400 and patient.health.status == "down":
        battle.step()
    return {"lives": patient.health.status != "dead"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=6000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.runs)
    results = bench.run(
        "landings", fight, [(row, seed) for row in (*ROWS, "flown", "left") for seed in seeds], options.jobs
    )

    def mean(row: str, key: str) -> float:
        return fmean(results[row, seed][key] for seed in seeds)

    (usual, *better, worst), rows = ROWS, []
    for row in ROWS:
        figures = (
            f"{mean(row, 'lost'):.2f} men; {mean(row, 'wrecked'):.0%} crash, {mean(row, 'landed'):.0%} get in and away"
        )
        if row in better:
            rows.append((row, "fewer lost", figures, mean(row, "lost") < mean(usual, "lost")))
        else:
            rows.append(
                (row, "most crash" if row == worst else "", figures, row == usual or mean(row, "wrecked") > 0.5)
            )
    flown, left = mean("flown", "lives"), mean("left", "lives")
    rows.append(
        ("A wounded man flown out", "lives more often", f"{flown:.0%}, against {left:.0%} left to lie", flown > left)
    )
    sys.exit(not bench.table(rows))


if __name__ == "__main__":
    main()
