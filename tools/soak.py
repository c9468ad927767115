"""Fight battles under random orders, sensible and senseless, and check on every tick what must always hold.

    python tools/soak.py --battles 500 --log soak.jsonl

Each battle follows from its number alone. Those already in the log are skipped, so a run can be stopped and resumed.
Kernels are compiled with bounds checks, into a cache of their own, because numba's cache does not tell the two apart.
"""

import argparse
import json
import os
import sys
import tempfile
import traceback
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import isfinite
from pathlib import Path
from random import Random
from typing import Any, get_args

if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(tempfile.gettempdir()) / "defilade-checked-kernels"))

import numpy as np

from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Content, Setup
from defilade.content.loading import load_content, with_settings
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.rules.bodies import BodyName
from defilade.rules.definition import SIDES, Point, Side
from defilade.rules.modules import Module
from defilade.sim import orders
from defilade.sim.events import Event, Fired
from defilade.sim.simulation import Simulation
from defilade.sim.views import View
from defilade.terrain.ground import distance
from defilade.terrain.kinds import TILE

_COLUMNS, _ROWS = 50, 30
_STACKED, _STACKED_TICKS = 0.3, 12  # two men at rest may be this many metres apart for only so long
_ABSURD = (0.0, -1.0, -1e9, 1e9, 1e300, float("nan"), float("inf"))


class Broken(Exception):
    """Something that must always hold does not."""


def jumble(content: Content, dice: Random) -> Setup:
    """Two squads close together on a small map of every terrain thrown down anyhow."""
    legend, open_ground = tuple(sorted(content.terrain)), content.rules.open_ground
    kinds = np.full((_ROWS, _COLUMNS), legend.index(open_ground), np.uint8)
    elevation = np.zeros(kinds.shape, np.float32)
    for _ in range(45):
        row, column = dice.randrange(_ROWS), dice.randrange(_COLUMNS)
        block = np.s_[row : row + dice.randint(1, 4), column : column + dice.randint(1, 4)]
        kinds[block], elevation[block] = dice.randrange(len(legend)), dice.randint(0, 3)
    width, height = _COLUMNS * TILE, _ROWS * TILE
    zones = tuple(Zone(side=s, x=x, y=0, width=20, height=height) for s, x in zip(SIDES, (0, width - 20), strict=True))
    layout = Layout(zones=zones, objectives=(Objective(x=width / 2 - 8, y=height / 2 - 8, width=16, height=16),))
    blue, red = (
        Force(faction=name, units=(Deployment(unit=content.factions[name].squad),), mortars=2)
        for name in list(content.factions)[:2]
    )
    light, weather = dice.choice(("day", "day", "dusk", "night")), dice.choice(("clear", "clear", "rain", "fog"))
    scenario = Scenario(name="Jumble", map="", blue=blue, red=red, losses=1, light=light, weather=weather)
    return Setup(content, scenario, BattleMap(legend, open_ground, kinds, elevation, layout))


def any_order(view: View, everyone: int, dice: Random) -> orders.Order:
    """Any kind of order. About one value in twenty makes no sense."""

    def senseless() -> bool:
        return dice.random() < 0.05

    def place() -> Point:
        if senseless():
            return dice.choice(_ABSURD), dice.choice(_ABSURD)
        if dice.random() < 0.4:
            near: Any = dice.choice([*view.soldiers, *view.contacts, *view.things])
            spread = dice.choice((0, 3, 15))
            return near.x + dice.uniform(-spread, spread), near.y + dice.uniform(-spread, spread)
        return dice.uniform(0, view.ground.width), dice.uniform(0, view.ground.height)

    def one_of(men: Any) -> int:
        return dice.randint(-2, everyone + 1) if senseless() or not men else dice.choice(men).id

    hurt = [man for man in view.soldiers if man.status != "fit" or man.bleeding]
    values: dict[str, Any] = {
        **{name: place() for name in ("to", "at", "toward")},
        "facing": place() if dice.random() < 0.3 else None,
        "via": tuple(place() for _ in range(dice.choice((0, 0, 0, 1, 3)))),
        "pace": dice.choice(("crawl", "sneak", "walk", "run", "run")),
        "exact": dice.random() < 0.3,
        "shape": dice.choice(("line", "perimeter", "scatter")),
        "stance": dice.choice((None, "prone", "kneeling", "standing")),
        "within": dice.choice(_ABSURD) if senseless() else 30.0,
        "explosive": dice.choice([*view.setup.content.explosives, "frag", "frag", "smoke", "no such thing"]),
        "fire": dice.choice((None, "hold", "return", "free", "free")),
        "shots": dice.choice((None, "snap", "normal", "aimed")),
        "code": dice.choice("AB"),
        "leader": one_of(view.soldiers),
        "target": one_of(view.contacts),
        "patient": one_of(hurt),
        "body": one_of([*hurt, *view.contacts]),
        "queue": dice.random() < 0.2,
        "go_code": dice.choice("AB") if dice.random() < 0.1 else None,
    }
    if dice.random() < 0.25:
        values["unit"] = "Nobody" if senseless() else dice.choice(view.units).name
    else:
        values["men"] = tuple(one_of(view.soldiers) for _ in range(dice.randint(0, 4)))
    kind = dice.choice([*get_args(orders.Order), orders.Move, orders.Move, orders.Assault])
    order: orders.Order = kind(**{name: value for name, value in values.items() if name in kind.__dataclass_fields__})
    return order


def faults(before: View, now: View, events: list[Event]) -> Iterator[str]:
    """What is wrong between two all-seeing views a tick apart."""
    ground, rules = now.ground, now.setup.content.rules
    firers = {event.shooter for event in events if isinstance(event, Fired)}
    stride = max(rules.movement.pace.values()) * rules.time.tick * 2 + 2 * rules.soldiers.spacing
    for was, man in zip(before.soldiers, now.soldiers, strict=True):
        start, end = (was.x, was.y), (man.x, man.y)
        shares = (man.suppression, man.will, man.fatigue, *(share for _, share in man.gauges))
        wrong = {
            "is inside a wall or off the map": ground.pace(*end) <= 0,
            "has no facing": not abs(distance((0, 0), man.facing) - 1) < 1e-6,
            "has less than nothing": min(man.rounds, man.spare, *man.explosives.values(), 0) < 0,
            "has overfilled his weapon": man.rounds > now.setup.content.weapons[man.weapon].magazine,
            "has a gauge out of range": not all(0 <= share <= 1 for share in shares),
            "has nothing on his card": not man.doing,
            "has a route to nowhere": not all(isfinite(x) and ground.holds(x, y) for x, y in man.route),
            "has jumped": was.status == "fit" and distance(start, end) > stride,
            "has gone through a wall": was.status == "fit" and start != end and _walled_off(now, start, end),
            "fires while out of action": was.status != "fit" and man.id in firers,
            "acts while out of action": man.status != "fit" and bool(man.pace or man.order or man.later or man.route),
            "has come back": was.status in ("dead", "surrendered", "fled") and man.status != was.status,
        }
        yield from (f"man {man.id} {fault}: {man.doing}, {start} to {end}" for fault, found in wrong.items() if found)


def _walled_off(view: View, start: Point, end: Point) -> bool:
    """A man who rounds a corner within a tick has a blocked chord too, so look for any short way between the two."""
    ground, (x, y) = view.ground, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    bends = (start, *((x + across / 4, y + down / 4) for across in range(-5, 6) for down in range(-5, 6)))
    return not any(ground.toil(start, bend) is not None and ground.toil(bend, end) is not None for bend in bends)


def soak(number: int, ticks: int, content: Content, scenario: str | None = None) -> dict[str, int]:
    """One battle. Raises at the first fault, and otherwise returns counts of what it did."""
    dice = Random(number)
    switches = {f"rules.modules.{module}": dice.random() < 0.5 for module in get_args(Module) if number % 3 == 2}
    body = dice.choice(get_args(BodyName)) if number % 2 else content.rules.body
    content = with_settings(content, {**switches, "rules.body": body})
    setup = load_setup(scenario, content) if scenario else jumble(content, dice)
    setup = replace(setup, scenario=setup.scenario.model_copy(update={"losses": 1}))
    battle, counts = Simulation.start(setup, number), {"orders": 0, "refusals": 0, "rounds": 0}
    before, stacked = battle.view(None), dict[tuple[int, int], int]()
    while battle.tick < ticks and not battle.result:
        if dice.random() < 0.4:
            counts["orders"] += 1
            counts["refusals"] += _command(battle, dice.choice(SIDES), len(before.soldiers), dice)
            before = battle.view(None)  # deploying moves a man at once
        events = battle.step()
        now = battle.view(None)
        counts["rounds"] += sum(isinstance(event, Fired) for event in events)
        resting = [man for man in now.soldiers if man.status == "fit" and man.pace is None]
        stacked = {
            (a.id, b.id): stacked.get((a.id, b.id), 0) + 1
            for a, b in combinations(resting, 2)
            if distance((a.x, a.y), (b.x, b.y)) < _STACKED
        }
        piles = [f"men {pair} are stacked" for pair, lasted in stacked.items() if lasted > _STACKED_TICKS]
        for fault in (*faults(before, now, events), *piles):
            raise Broken(f"tick {battle.tick}: {fault}")
        before = now
        if battle.tick % 97 == 0:
            hashed, battle = battle.hash(), Simulation.restore(setup, battle.snapshot(), battle.ground)
            if battle.hash() != hashed:
                raise Broken(f"tick {battle.tick}: saving and loading changes the battle")
    return counts | {"ticks": battle.tick}


def _command(battle: Simulation, side: Side, everyone: int, dice: Random) -> bool:
    """Returns whether anybody refused."""
    order, queries = any_order(battle.view(side), everyone, dice), battle.queries(side)
    queries.odds(dice.randint(-1, everyone), dice.randint(-1, everyone))
    try:
        refusals = battle.order(side, order)
    except DefiladeError:
        return True
    queries.preview(order)
    if not all(refusal.reason for refusal in refusals):
        raise Broken(f"{order} is refused with no reason")
    return bool(refusals)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--battles", type=int, default=20, help="how many to fight")
    parser.add_argument("--first", type=int, default=0, help="the number of the first")
    parser.add_argument("--ticks", type=int, default=1200, help="the most that each lasts")
    parser.add_argument("--scenario", help="fight this, in place of random maps")
    parser.add_argument("--log", type=Path, help="a line of JSON for each battle; those that passed are not run again")
    options = parser.parse_args()
    logged = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    done = [json.loads(line) for line in logged if line.endswith("}")]  # a run that was stopped may leave half a line
    passed = [line["battle"] for line in done if "fault" not in line]
    content, failures = load_content(), 0
    for number in range(options.first, options.first + options.battles):
        line: dict[str, object] = {"battle": [options.scenario, options.ticks, number]}
        if line["battle"] in passed:
            continue
        try:
            line |= soak(number, options.ticks, content, options.scenario)
        except Exception as error:
            failures += 1
            line["fault"] = str(error) if isinstance(error, Broken) else traceback.format_exc(limit=-4)
        print(json.dumps(line), flush=True)
        if options.log:
            with options.log.open("a") as log:
                log.write(f"\n{json.dumps(line)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
