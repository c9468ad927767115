"""Fight battles with each number of the content at the ends of its range: python -m tools.benchmarks.extremes --jobs 2

A number is set to 0, and to the least and the most of a ladder of values that loading accepts. A field of a weapon, a
role or the like is set in all of them at once. Each value is tried from the start of one battle, and as a playtester's
change in the midst of another. The game may refuse it with a message, but must not crash or hang, put a man in a
wall or leave him less than no ammunition.
"""

import argparse
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from tools.benchmarks import bench

if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    os.environ.setdefault("NUMBA_CACHE_DIR", str(bench.ROOT / ".numba_cache"))

from defilade.battle import Match
from defilade.content.catalogue import Content
from defilade.content.loading import load_content, with_settings
from defilade.content.tunables import tunables_of
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES
from defilade.sim.interface.edits import ChangeRules
from defilade.sim.simulation import Simulation
from tools.benchmarks import soak

LADDERS = {
    "zero": (0,),
    "least": (-1000, -100, -1, 1e-9, 0.001, 0.01, 0.1, 1),
    "most": (1e9, 100_000, 10_000, 1000, 255, 100, 20, 10, 4, 1),
}
TICKS, CHANGED = 160, 60  # that a battle lasts, and at which a playtester's change comes


@cache
def numbers() -> dict[str, list[str]]:
    """The keys of each, by a name such as `weapons.*.range`."""
    found = defaultdict(list)
    for tunable in tunables_of(load_content()):
        if re.fullmatch(r"-?[\d.]+", tunable.text):
            found[re.sub(r"^(rules\.damage\.parts|(?!rules)\w+)\.[\w-]+", r"\1.*", tunable.key)].append(tunable.key)
    return found


def accepted(content: Content, name: str, end: str) -> Iterator[tuple[dict[str, Any], Content]]:
    for value in LADDERS[end]:
        try:
            yield (settings := dict.fromkeys(numbers()[name], value)), with_settings(content, settings)
        except DefiladeError:
            continue


def fight(name: str, end: str) -> soak.Outcome:
    dice, body = Random(name + end), re.match(r"rules\.bodies\.(\w+)", name)
    setup, _ = soak.any_setup(0, dice, 2)
    usual = with_settings(load_content(), {"rules.preset": "full", "rules.modules.luck": True})
    usual = with_settings(usual, {"rules.body": body[1].replace("_", "-")}) if body else usual
    settings, extreme = next(accepted(usual, name, end), ({}, usual))
    fought = bloody = 0
    for content, change in ((extreme, {}), (usual, settings)) if settings else ():
        try:
            simulation = Simulation.start(replace(setup, content=content), 1)
        except DefiladeError:
            continue
        if play(match := Match(simulation, {"blue": "regular", "red": "rush"}), change, dice):
            fought, bloody = fought + 1, bloody + any(match.tally(side).casualties for side in SIDES)
        Simulation.restore(simulation.setup, simulation.snapshot(), simulation.ground)
    return {"fought": fought, "bloody": bloody}


def play(match: Match, change: dict[str, Any], dice: Random) -> bool:
    men = len(match.view(None).soldiers)
    while not match.result and match.tick < TICKS:
        if change and match.tick == CHANGED:
            try:
                match.edit(ChangeRules(settings=change))
            except DefiladeError:
                return False
        if dice.random() < 0.3:
            soak.command(match, dice.choice(SIDES), men, dice)
        match.step()
        view = match.view(None)
        for man in view.soldiers:
            if not view.ground.pace(man.x, man.y) > 0 or min(man.rounds, man.spare, *man.explosives.values()) < 0:
                raise soak.Broken(f"tick {match.tick}: man {man.id} is at {man.x, man.y}, with {man.rounds} rounds")
    return True


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the numbers whose names match")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    names = [name for name in numbers() if re.search(options.only, name)]
    outcomes = soak.watched("extremes", fight, [(name, end) for name in names for end in LADDERS], options.jobs, 120)
    faults = {case: outcome for case, outcome in outcomes.items() if "fault" in outcome}
    for (name, end), outcome in faults.items():
        print(f"{name} at its {end}, {outcome['fault']}: {outcome['why']}\n")
    battles, bloody = (sum(outcome.get(key, 0) for outcome in outcomes.values()) for key in ("fought", "bloody"))
    rows = [
        (f"Faults in {battles:,} battles, over {len(names)} numbers", "0", str(len(faults)), not faults),
        ("Battles with casualties", "most", f"{bloody:,}", bloody > battles / 2),
    ]
    return bench.table(rows)


if __name__ == "__main__":
    sys.exit(not main())
