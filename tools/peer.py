"""Times MAgent2's `battle_v4` under random actions, and prints its agent-steps and CPU seconds as JSON.

tools/speed.py runs this in a virtual environment of its own: python peer.py AGENTS SECONDS
"""

import json
import math
import sys
import time

import numpy as np
from magent2.environments import battle_v4

FILLED = 0.08  # the share of its square map that `battle_v4` fills with agents


def main(agents: int, seconds: float) -> None:
    """Whole episodes. Neither setting one up nor drawing its actions is counted against it."""
    env = battle_v4.parallel_env(map_size=max(12, round(math.sqrt(agents / FILLED))))
    dice, steps, spent = np.random.default_rng(0), 0, 0.0
    while spent < seconds:
        env.reset(seed=steps)
        while env.agents:
            draws = dice.integers(env.action_space(env.agents[0]).n, size=len(env.agents))
            actions = dict(zip(env.agents, draws.tolist(), strict=True))
            start = time.process_time()
            env.step(actions)
            spent += time.process_time() - start
            steps += len(actions)
    print(json.dumps({"agents": len(env.possible_agents), "steps": steps, "seconds": spent}))


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
