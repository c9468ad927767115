"""Measures the size and seek time of a replay of 20 minutes and 40 men. Exits 1 if either misses its mark.

python -m tools.benchmarks.records [SEED]

A battle left alone ends in a few minutes, which would flatter the size. So nobody may win this one early, and
each man who falls is replaced: 40 men move and fight throughout.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from defilade.battle import Match, warm_up
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.rules.definition import SIDES
from defilade.sim.interface.edits import Place
from tools.benchmarks import bench

MEN, MINUTES, SEEKS = 40, 20, 200
ENDLESS = {"scenarios.hamlet.minutes": MINUTES, "scenarios.hamlet.losses": 1.0, "rules.winning.hold": MINUTES * 60}


def fight(seed: int, record: bool) -> Match:
    setup = load_setup("hamlet", load_content(settings=ENDLESS))
    match = Match.start(setup, seed, soldiers=MEN, record=record)
    first = {side: match.view(side).soldiers for side in SIDES}
    while not match.result:
        match.step()
        for side in SIDES if match.tick % 40 == 0 and not match.result else ():
            tally = match.tally(side)
            for man in first[side][: max(0, len(first[side]) - tally.soldiers + tally.casualties)]:
                match.edit(Place(side=side, role=man.profile.role, at=(man.x, man.y)))
    return match


def seconds(job: Callable[..., object], *arguments: object) -> float:
    """Of the processor's time, so that a busy machine does not count."""
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def main(seed: int) -> bool:
    warm_up()
    start = time.process_time()
    match = fight(seed, record=True)
    recorded, bare = time.process_time() - start, seconds(fight, seed, False)
    with tempfile.TemporaryDirectory() as folder:
        match.save_replay(path := Path(folder, "long.replay"))
        size, replay = path.stat().st_size / 1e6, Replay.open(path)
        opening = seconds(Replay.open, path)
    ticks = [last for _, last in replay.spans] + random.Random(0).choices(range(match.tick), k=SEEKS)
    seeks = sorted(seconds(replay.view, tick, (None, *SIDES)[tick % 3]) for tick in ticks)  # a reel's end is the worst
    rewind = seconds(match.rewound, replay.spans[len(replay.spans) // 2][1] - 1)
    minutes, verifies = match.tick * match.setup.content.rules.time.tick / 60, first_difference(replay) is None
    tallies = [match.tally(side) for side in SIDES]
    print(f"{sum(it.soldiers for it in tallies)} men in all fired {sum(it.rounds_fired for it in tallies):,} rounds.")
    print(f"It took {bare:.1f} s, or {recorded:.1f} s recorded; {opening:.2f} s to open; {rewind:.2f} s to rewind.\n")
    rows = [
        ("Length", f"{MINUTES} minutes", f"{minutes:.1f} minutes", minutes >= MINUTES),
        ("Size", "under 5 MB", f"{size:.2f} MB", size < 5),
        ("Slowest seek", "under 0.5 s", f"{seeks[-1]:.3f} s (median {seeks[len(seeks) // 2]:.3f} s)", seeks[-1] < 0.5),
        ("Verifying", "passes", "passes" if verifies else "fails", verifies),
    ]
    return bench.table(rows)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 1))
