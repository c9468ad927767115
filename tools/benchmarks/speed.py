"""Measures soldier-ticks a CPU second beside MAgent2's agent-steps.

    python -m tools.benchmarks.speed [--soldiers 40 200]

Every battle is whole, with the full preset and `regular` on both sides, on a map that the process has not seen.
Only men still in the fight count, and only battles in which a third of the men or more fire. The two programs take
turns of under a second, on Linux on one core, so that a machine whose cores' speeds wander favours neither.
The first run installs MAgent2 into a virtual environment of its own, under .benchmarks/.
"""

import argparse
import itertools
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from defilade.battle import Match, warm_up
from defilade.content.generator import DEFAULT_SIZE, generate
from defilade.content.loading import load_content
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.content.setups import load_setup
from tools.benchmarks import bench

SIZES = (40, 100, 200, 1093)
SHARE = 0.25  # of MAgent2's speed
TURN, PEERS_TURN = 0.8, 0.25  # CPU seconds
TILES_A_MAN = 70  # the generator's default map is made larger until each man has this much
FIRST_SEED = 1000


class Peer:
    """MAgent2, in a process of its own, with about as many agents."""

    def __init__(self, python: Path, agents: int) -> None:
        command = [str(python), str(Path(__file__).with_name("peer.py")), str(agents)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def run(self, seconds: float) -> dict[str, float]:
        print(seconds, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self) -> None:
        self._process.communicate()


@dataclass
class Totals:
    battles: int = 0
    soldier_ticks: int = 0
    seconds: float = 0.0
    agents: int = 0
    agent_steps: int = 0
    peers_seconds: float = 0.0

    @property
    def ours(self) -> float:
        return self.soldier_ticks / self.seconds

    @property
    def theirs(self) -> float:
        return self.agent_steps / self.peers_seconds


def install_peer() -> Path:
    folder = bench.ROOT / ".benchmarks" / "magent2"
    python, done = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"), folder / "installed"
    if not done.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "magent2"], check=True, stdout=sys.stderr)
        done.touch()
    return python


def battles(ground: str, soldiers: int) -> Iterator[Match]:
    content = load_content()
    hamlet, grown = load_setup("hamlet", content), max(1, math.sqrt(soldiers * TILES_A_MAN / math.prod(DEFAULT_SIZE)))
    blue, red = (Force(faction=name, units=(Deployment(unit=content.factions[name].squad),)) for name in ("us", "vc"))
    for seed in itertools.count(FIRST_SEED):
        setup = hamlet
        if ground == "generated":
            country = generate(*(round(side * grown) for side in DEFAULT_SIZE), seed, content)
            setup = replace(hamlet, map=country, scenario=Scenario(name="Meeting", map="", blue=blue, red=red))
        yield Match.start(setup, seed, soldiers=soldiers)


def measure(ground: str, soldiers: int, enough: float, python: Path) -> tuple[Totals, int]:
    """Also returns how many battles were too quiet to count."""
    totals, quiet, peer = Totals(), 0, Peer(python, soldiers)
    for match in battles(ground, soldiers):
        after = replace(totals, battles=totals.battles + 1)
        while not match.result:
            start = time.process_time()
            while not match.result and time.process_time() - start < TURN:
                match.step()
            after.seconds += time.process_time() - start
            turn = peer.run(PEERS_TURN)
            after.agents, after.agent_steps = turn["agents"], after.agent_steps + turn["steps"]
            after.peers_seconds += turn["seconds"]
        after.soldier_ticks += match.soldier_ticks
        if 3 * sum(man.fired > 0 for man in match.view(None).soldiers) >= soldiers:
            totals = after
        else:
            quiet += 1
        if totals.seconds >= enough:
            break
    peer.close()
    return totals, quiet


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--soldiers", type=int, nargs="+", default=SIZES)
    parser.add_argument("--ground", nargs="+", choices=("generated", "hamlet"), default=("generated", "hamlet"))
    parser.add_argument("--seconds", type=float, default=20, help="of CPU, after which a row begins no more battles")
    parser.add_argument("--peer", type=Path, help="a Python that has MAgent2 already")
    options = parser.parse_args()
    python, rows = options.peer or install_peer(), []
    warm_up()
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # which the peer inherits
    print("| Ground | Men | Battles | Too quiet | Soldier-ticks a second | Agents | Agent-steps a second | Ratio |")
    print("|---" * 8 + "|")
    for ground in options.ground:
        costs = {}
        for men in options.soldiers:
            totals, quiet = measure(ground, men, options.seconds, python)
            ratio, costs[men] = totals.ours / totals.theirs, 1 / totals.ours
            figures = f"{totals.ours:,.0f} | {totals.agents:,} | {totals.theirs:,.0f} | {ratio:.3f}"
            print(f"| {ground} | {men:,} | {totals.battles} | {quiet} | {figures} |", flush=True)
            rows += [(f"{men:,} men, {ground}", f"{SHARE} of MAgent2", f"{ratio:.3f}", ratio >= SHARE)] * (men != 100)
        if {100, 1093} <= set(costs):
            growth = costs[1093] / costs[100]
            rows.append(
                (f"A soldier-tick at 1,093 men, {ground}", "at most 2× that at 100", f"{growth:.2f}×", growth <= 2)
            )
    print()
    return bench.table(rows)


if __name__ == "__main__":
    sys.exit(not main())
