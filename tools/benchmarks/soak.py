"""Fight battles under random orders, sensible and senseless, and check on every tick what must always hold.

    python -m tools.benchmarks.soak --battles 2000 --jobs 2
    python -m tools.benchmarks.soak --first 1234 --battles 1    # one battle again

Each battle follows from its number alone: its mod, map, mission, forces, preset, modules, body, weather, events,
modifiers, commanders, orders and changes. A run that is stopped resumes. Kernels check their bounds, and share the
tests' cache, since numba's does not tell the two apart.
"""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
import traceback
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, get_args

from tools.benchmarks import bench

if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    os.environ.setdefault("NUMBA_CACHE_DIR", str(bench.ROOT / ".numba_cache"))

from dataclasses import replace

import numpy as np

from defilade.ai.levels import LEVELS
from defilade.battle import Match
from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Content, Setup
from defilade.content.generator import generate
from defilade.content.loading import load_content, with_settings
from defilade.content.menu import armies
from defilade.content.missions import arrange
from defilade.content.scenario import Scenario
from defilade.errors import DefiladeError
from defilade.rules.bodies import BodyName
from defilade.rules.definition import SIDES, Side
from defilade.rules.endings import Mission
from defilade.rules.ruleset import Module, Preset
from defilade.sim.interface.edits import ChangeRules, Place, Shift
from defilade.sim.interface.orders import CallHelicopter
from defilade.sim.simulation import Simulation
from defilade.terrain.ground import Ground
from defilade.terrain.kinds import TILE
from tools.benchmarks.invariants import Invariants
from tools.benchmarks.random_orders import any_order
from tools.benchmarks.random_scenarios import any_events, any_force, any_modifiers

Outcome = dict[str, Any]

_COLUMNS, _ROWS = 50, 30  # of a jumble
_RELOAD = 97  # ticks between snapshots: a prime, so that they fall on every part of the beat
_MEDDLING = 0.03  # chance each tick of a playtester's change, in every fourth battle
_PATIENCE = 300.0  # seconds that a battle may take. The first has to compile the kernels
_PRESETS, _BODIES = get_args(Preset), get_args(BodyName)
_MISSIONS: tuple[Mission, ...] = get_args(Mission)
_PROMPT = {"rules.aircraft.delay": 5}  # or no helicopter would come within so short a battle
_CALLING = 0.02  # chance each tick that a side with helicopters calls one in earnest
_HAPPENINGS = ("joined", "landing", "attacking", "wreck", "evacuated", "injured", "withdrawing", "ceasefire")
_loaded = cache(load_content)


class Broken(Exception):
    """Something that must always hold does not."""


def jumble(content: Content, dice: Random) -> BattleMap:
    """Every terrain thrown down anyhow, as no generator would."""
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
    return BattleMap(legend, open_ground, kinds, elevation, layout)


def any_setup(number: int, dice: Random, minutes: float) -> tuple[Setup, list[str]]:
    """Two squads on a small map, so that they soon meet, and what kind of battle that is."""
    preset, body = _PRESETS[number % len(_PRESETS)], _BODIES[number // len(_PRESETS) % len(_BODIES)]
    switches = {module: dice.random() < 0.5 for module in get_args(Module)} if dice.random() < 0.2 else {}
    switches["luck"] = dice.random() < 0.3
    mods = ("winter",) * (number % 5 == 4)
    content = with_settings(
        _loaded(mods), {**_PROMPT, "rules.preset": preset, "rules.body": body, "rules.modules": switches}
    )
    jumbled = dice.random() < 0.2
    size = dice.sample((dice.randint(20, 56), dice.randint(16, 36)), 2)
    field = jumble(content, dice) if jumbled else generate(*size, dice.randrange(10**6), content)
    kinds = ["jumbled" if jumbled else "generated", "mixed" if len(switches) > 1 else preset, body, *mods]
    factions = dice.sample(armies(content)[:2], 2)
    forces = {side: any_force(content, name, dice) for side, name in zip(SIDES, factions, strict=True)}
    defender = None
    if not jumbled and dice.random() < 0.6:
        kinds.append(mission := dice.choice(_MISSIONS))
        layout, parts, defender = arrange(
            mission, dice.choice(SIDES), field.layout, Ground(field.shapes(content.terrain))
        )
        field = replace(field, layout=layout)
        forces = {side: force.model_copy(update={"goal": parts[side].goal}) for side, force in forces.items()}
    scenario = Scenario(
        name="Soak", map="", blue=forces["blue"], red=forces["red"], defender=defender, minutes=minutes,
        losses=dice.choice((None, None, 1)),
        light=dice.choice(("day", "day", "dusk", "night")), weather=dice.choice(("clear", "clear", "rain", "fog")),
        events=any_events(content, forces, field.layout, field.size, dice) if dice.random() < 0.5 else (),
        modifiers=any_modifiers(dice) if dice.random() < 0.3 else {},
    )  # fmt: skip
    extras = {
        "luck": switches["luck"], "events": scenario.events, "modifiers": scenario.modifiers,
        "crews": any(len(force.units) > 1 for force in forces.values()),
    }  # fmt: skip
    return Setup(content, scenario, field), kinds + [kind for kind, present in extras.items() if present]


def soak(number: int, minutes: float) -> Outcome:
    """One whole battle. Raises at the first fault, and otherwise returns counts of what it did."""
    dice = Random(number)
    setup, kinds = any_setup(number, dice, minutes)
    ai = {side: dice.choice(LEVELS) if dice.random() < 0.4 else None for side in SIDES}
    simulation, counts = Simulation.start(setup, number), Counter[str]()
    match, men = Match(simulation, ai), len(simulation.view(None).soldiers)
    invariants, meddling, seen = None, _MEDDLING * (number % 4 == 3), set[str]()
    while not match.result:
        for side in SIDES:
            if dice.random() < (0.05 if ai[side] else 0.2):  # an AI is left time to get somewhere
                counts["orders"] += 1
                counts["refusals"] += command(match, side, men, dice)
            if dice.random() < _CALLING:
                _call_helicopter(match, side, dice)
        if dice.random() < meddling:
            counts["edits"] += _meddle(match, dice)
            invariants, men = None, len(match.view(None).soldiers)
        invariants = invariants or Invariants(match.view(None))  # not before: deploying moves a man at once
        deployed = () if match.tick else tuple(match.bots)
        match.step()
        for fault in invariants.faults(view := match.view(None), deployed):
            raise Broken(f"tick {match.tick}: {fault}")
        seen.update(thing.state for thing in view.things)
        seen.update(["joined"] * (len(view.soldiers) > men))
        men = len(view.soldiers)
        if match.tick % _RELOAD == 0:
            hashed, simulation = match.hash(), Simulation.restore(match.setup, simulation.snapshot(), simulation.ground)
            match = Match(simulation, {side: match.bots.get(side) for side in SIDES})
            if match.hash() != hashed:
                raise Broken(f"tick {match.tick}: saving and loading changes the battle")
    for side in SIDES:
        counts.update(rounds=match.tally(side).rounds_fired, casualties=match.tally(side).casualties)
    counts.update(ticks=match.tick, decided=match.tick < match.view(None).time_limit)
    kinds += [it for it in _HAPPENINGS if it in seen or it in _aftermath(match)]
    return {**counts, "kinds": kinds + ["led"] * any(ai.values()), "hash": match.hash()}


def _aftermath(match: Match) -> set[str]:
    men = match.view(None).soldiers
    found = {
        "evacuated": any(man.evacuated for man in men),
        "injured": any(man.injuries for man in men),
        "withdrawing": any(match.view(side).resolve.spirit == "withdrawing" for side in SIDES),
        "ceasefire": match.result is not None and "ceasefire" in match.result.reason.lower(),
    }
    return {name for name, happened in found.items() if happened}


def _call_helicopter(match: Match, side: Side, dice: Random) -> None:
    """A random order seldom finds the radio, a mission that is left and a place to land all at once."""
    view = match.view(side)
    if missions := [mission for mission, left in view.helicopters if left]:
        near = dice.choice(view.soldiers)
        at = view.ground.clamp((near.x + dice.uniform(-25, 25), near.y + dice.uniform(-25, 25)))
        match.order(
            side, CallHelicopter(men=tuple(man.id for man in view.soldiers), mission=dice.choice(missions), at=at)
        )


def command(match: Match, side: Side, everyone: int, dice: Random) -> bool:
    """Returns whether anybody refused."""
    order, queries = any_order(match.view(side), everyone, dice), match.queries(side)
    queries.odds(dice.randint(-1, everyone), dice.randint(-1, everyone))
    try:
        refusals = match.order(side, order)
    except DefiladeError:
        return True
    queries.preview(order)
    if not all(refusal.reason for refusal in refusals):
        raise Broken(f"{order} is refused with no reason")
    return bool(refusals)


def _meddle(match: Match, dice: Random) -> bool:
    """As a playtester would. Returns whether the change was made."""
    view = match.view(None)
    at = dice.uniform(-2, view.ground.width + 2), dice.uniform(-2, view.ground.height + 2)
    edits = (
        Place(side=dice.choice(SIDES), role=dice.choice(list(match.setup.content.roles)), at=at),
        Shift(man=dice.randint(-1, len(view.soldiers)), to=at),
        ChangeRules(settings={"rules.body": dice.choice(_BODIES)}),
        ChangeRules(settings={"rules.preset": dice.choice(_PRESETS)}),
        ChangeRules(settings={f"rules.modules.{it}": dice.random() < 0.5 for it in dice.sample(get_args(Module), 5)}),
    )
    try:
        match.edit(dice.choice(edits))
    except DefiladeError:
        return False
    return True


def watched(
    name: str, fight: Callable[..., Outcome], cases: Sequence[bench.Case], jobs: int, patience: float = _PATIENCE
) -> dict[bench.Case, Outcome]:
    """As `bench.run`, but a battle that raises, hangs or kills its process has a `fault`, and the others go on."""
    with tempfile.TemporaryDirectory() as folder:
        stacks, deaths = Path(folder), 0
        while True:
            try:
                return bench.run(name, partial(_watch, fight, stacks, patience), cases, jobs)
            except BrokenProcessPool:
                before, deaths = deaths, sum(path.stat().st_size > 0 for path in stacks.iterdir())
                if deaths == before:  # no battle is to blame
                    raise


def _watch(fight: Callable[..., Outcome], stacks: Path, patience: float, case: bench.Case) -> Outcome:
    """No signal stops a kernel, so the watchdog writes down the stack and ends the process. The next one reads it."""
    stack = stacks / str(case)
    if stack.exists() and stack.stat().st_size:
        return {"fault": "hang" if stack.read_text().startswith("Timeout") else "crash", "why": stack.read_text()}
    with stack.open("w") as file:
        faulthandler.enable(file)
        faulthandler.dump_traceback_later(patience, file=file, exit=True)
        try:
            started = time.process_time()
            return {**fight(*case), "seconds": time.process_time() - started}
        except Broken as error:
            return {"fault": "invariant", "why": str(error)}
        except Exception:
            return {"fault": "crash", "why": traceback.format_exc(limit=-6)}
        finally:
            faulthandler.cancel_dump_traceback_later()
            faulthandler.disable()


def report(outcomes: dict[bench.Case, Outcome]) -> bool:
    for (number, *_), outcome in outcomes.items():
        if "fault" in outcome:
            print(f"Battle {number}, {outcome['fault']}: {outcome['why']}\n")
    faults = Counter(outcome.get("fault") for outcome in outcomes.values())
    sound = [outcome for outcome in outcomes.values() if "fault" not in outcome]
    kinds = Counter(kind for outcome in sound for kind in outcome["kinds"])
    counted = ("ticks", "orders", "refusals", "edits", "rounds", "casualties", "decided", "seconds")
    total = {key: sum(outcome.get(key, 0) for outcome in sound) for key in counted}
    bloody = sum(outcome["casualties"] > 0 for outcome in sound)
    print(
        f"{len(sound):,} of {len(outcomes):,} battles reached a result, {total['decided']:,} before the time limit, in "
        f"{total['seconds']:,.0f} s of processor time: {total['ticks']:,} ticks, {total['orders']:,} random orders "
        f"({total['refusals']:,} refused by somebody), {total['edits']:,} playtester's changes, "
        f"{total['rounds']:,} rounds and {total['casualties']:,} casualties.\n"
    )
    rows = [
        (what, "0", str(faults[fault]), not faults[fault])
        for what, fault in (("Crashes", "crash"), ("Hangs", "hang"), ("Broken invariants", "invariant"))
    ]
    groups = {
        "Maps": ("generated", "jumbled"),
        "Presets, or mixed modules": (*_PRESETS, "mixed"),
        "Bodies": _BODIES,
        "Missions": _MISSIONS,
        "With luck; with a side led by the AI": ("luck", "led"),
        "With the winter mod, events, modifiers, mortars or tripods": ("winter", "events", "modifiers", "crews"),
        "What happened": _HAPPENINGS,
    }
    if len(outcomes) >= 100:  # fewer need not have some of everything
        rows.append(("Battles with casualties", "most", f"{bloody:,}", bloody > len(outcomes) / 2))
        rows += [
            (what, "some of each", ", ".join(f"{kind} {kinds[kind]:,}" for kind in group), all(map(kinds.get, group)))
            for what, group in groups.items()
        ]
    return bench.table(rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--battles", type=int, default=2000, help="how many to fight")
    parser.add_argument("--first", type=int, default=0, help="the number of the first")
    parser.add_argument("--minutes", type=int, default=2, help="each battle's time limit")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    cases = [(number, options.minutes) for number in range(options.first, options.first + options.battles)]
    # `bench` starts afresh when this file or the game changes, but knows nothing of those beside it.
    beside = ("invariants.py", "random_orders.py", "random_scenarios.py")
    parts = b"".join(Path(__file__).with_name(name).read_bytes() for name in beside)
    return 0 if report(watched(f"soak-{zlib.crc32(parts):08x}", soak, cases, options.jobs)) else 1


if __name__ == "__main__":
    sys.exit(main())
