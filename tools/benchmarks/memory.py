"""Resident memory over many whole, recorded battles in one process. Linux only.

    python -m tools.benchmarks.memory

A round is the campaign's scenarios and then generated maps, ten battles in all, on seeds and maps of its own. Each
battle is saved half a minute in, loaded, fought to its end, and its replay written and opened. The first round loads
the kernels and fills the caches. Memory is flat if no later round needs more than the second did, give or take the
allocator's slack. As in a player's process, no collection of garbage is forced between those rounds.
"""

import argparse
import gc
import sys
import tempfile
from pathlib import Path
from statistics import median

from defilade import Battle, load_content
from defilade.content.catalogue import Content
from defilade.content.generator import generate
from defilade.content.tiled.writing import write_map
from defilade.records.replay import Replay
from defilade.sim.state.world import World
from defilade.terrain.ground import Ground
from tools.benchmarks import bench

SCENARIOS = ("hamlet", "trail", "ford", "ridge", "firebase", "downed-pilot", "long-shot")
SIZES = ((64, 48), (96, 64), (128, 96))
ROUND = len(SCENARIOS) + len(SIZES)
SLACK, MORE_OBJECTS = 0.05, 0.01  # shares
_SAVED = 120  # ticks


def resident() -> float:
    """In MB."""
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def alive() -> int:
    gc.collect()
    return len(gc.get_objects())


def fight(number: int, content: Content, folder: Path) -> tuple[str, int]:
    name: str | Path
    if (place := number % ROUND) < len(SCENARIOS):
        name = SCENARIOS[place]
    else:
        write_map(name := folder / f"map-{number}.tmx", generate(*SIZES[place - len(SCENARIOS)], number, content))
    battle = Battle.start(name, content, seed=number, record=True)
    while not battle.result:
        battle.step()
        if battle.tick == _SAVED:
            battle.save(folder / "battle.save")
            battle = Battle.load(folder / "battle.save", record=True)
    battle.save_replay(folder / "battle.replay")
    Replay.open(folder / "battle.replay").view(battle.tick, None)
    return Path(name).stem, battle.tick


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5, choices=range(3, 101), metavar="N", help="3 or more")
    rounds, content, ticks = parser.parse_args().rounds, load_content(), 0
    megabytes: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(rounds * ROUND):
            name, length = fight(number, content, Path(folder))
            megabytes.append(resident())
            ticks += length
            print(f"{number + 1:3} {name:13} {length:5} ticks {megabytes[-1]:6.1f} MB", file=sys.stderr)
            if number + 1 == ROUND:
                first = alive()
    last = alive()
    left = sum(isinstance(each, World | Ground) for each in gc.get_objects())
    by_round = [megabytes[start : start + ROUND] for start in range(0, len(megabytes), ROUND)]
    print(f"{len(megabytes)} battles, {ticks:,} ticks. Each figure is of a round of {ROUND}.\n")
    rows = []
    for what, figure in (("Median", median), ("Highest", max)):
        values = [figure(each) for each in by_round]
        bar, measured = f"none over the second by {SLACK:.0%}", ", ".join(f"{value:.0f}" for value in values)
        rows.append((f"{what} resident MB after a battle", bar, measured, max(values[2:]) <= values[1] * (1 + SLACK)))
    bar, holds = f"at most {MORE_OBJECTS:.0%} more", last <= first * (1 + MORE_OBJECTS)
    rows.append(("Python objects, after the first round and the last", bar, f"{first:,}, {last:,}", holds))
    return 0 if bench.table([*rows, ("Worlds and grounds still alive", "0", str(left), not left)]) else 1


if __name__ == "__main__":
    sys.exit(main())
