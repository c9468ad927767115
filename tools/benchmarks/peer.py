"""MAgent2's `battle_v4` under random actions, for speed.py, which runs it in a virtual environment of its own.

For each line of input it steps for that many CPU seconds, and answers with a line of JSON. Only the steps are timed:
neither drawing the actions nor setting up an episode counts against it.
"""

import json
import math
import os
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np
from magent2.environments import battle_v4


def nearest_in_size(agents: int):
    """Its number of agents follows from the size of its map. This has as many as asked for, or the fewest more."""
    for size in range(max(12, int(math.sqrt(agents * 10))), 1000):
        env = battle_v4.parallel_env(map_size=size)
        if len(env.possible_agents) >= agents:
            return env
    raise SystemExit(f"MAgent2 has no map for {agents} agents.")


def main(agents: int) -> None:
    env, dice = nearest_in_size(agents), np.random.default_rng(0)
    env.reset(seed=0)
    for line in sys.stdin:
        steps, spent = 0, 0.0
        while spent < float(line):
            if not env.agents:
                env.reset()
            draws = dice.integers(env.action_space(env.agents[0]).n, size=len(env.agents))
            actions = dict(zip(env.agents, draws.tolist(), strict=True))
            start = time.process_time()
            env.step(actions)
            spent += time.process_time() - start
            steps += len(actions)
        print(json.dumps({"agents": len(env.possible_agents), "steps": steps, "seconds": spent}), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
