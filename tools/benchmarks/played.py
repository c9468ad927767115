"""A battle that looks as it does to a player, though nobody plays it. It needs no display."""

import os

from defilade.ai.bots import Opponent
from defilade.battle import Commanders, Match
from defilade.sim.interface.events import Event
from defilade.sim.simulation import Simulation
from defilade.ui.routing import SceneRouter
from defilade.ui.scenes.battle import Battle

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["SDL_AUDIODRIVER"] = "dummy"


class Led(Match):
    """Blue is the player's side, and its bot gives the orders that a player would."""

    def __init__(self, simulation: Simulation, ai: Commanders) -> None:
        super().__init__(simulation, ai)
        self._leader = self.bots["blue"]
        self.hand_over("blue", None)

    def step(self) -> list[Event]:
        beats = self._leader.beats if isinstance(self._leader, Opponent) else 1
        if not self.result and self.tick % (self.setup.content.rules.time.beat * beats) == 0:
            for order in self._leader.orders(self.view("blue")) or ():
                self.order("blue", order)
        return super().step()


class Played(Battle):
    """Past the first hints, and without the playtester's tools."""

    playtest_tools = deploys = False

    def __init__(self, router: SceneRouter, match: Match) -> None:
        super().__init__(router, match)
        self._ordered = True
