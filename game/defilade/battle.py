"""A simulation together with whoever commands its sides."""

from collections.abc import Mapping

from defilade.ai.bots import Bot, Opponent
from defilade.ai.levels import default_level, opponent
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES, Side
from defilade.sim.events import Event
from defilade.sim.orders import Order, Refusal
from defilade.sim.queries import Queries
from defilade.sim.simulation import Simulation
from defilade.sim.views import Result, Tally, View
from defilade.terrain.ground import Ground

Commanders = Mapping[Side, str | Bot | None]


class Match:
    """In `ai`, a side has a level's name, a bot, or None for a player. One left out gets its script or `regular`."""

    def __init__(self, simulation: Simulation, ai: Commanders) -> None:
        self._simulation, self.setup, self.seed = simulation, simulation.setup, simulation.seed
        self.ai = {side: ai.get(side, default_level(self.setup, side)) for side in SIDES}
        self.bots: dict[Side, Bot] = {
            side: opponent(bot, self.setup, side, self.seed) if isinstance(bot, str) else bot
            for side, bot in self.ai.items()
            if bot is not None
        }

    @classmethod
    def start(
        cls, setup: Setup, seed: int = 0, ai: Commanders | None = None, *, soldiers: int | None = None,
        record: bool = False, ground: Ground | None = None,
    ) -> "Match":  # fmt: skip
        return cls(Simulation.start(setup, seed, soldiers, ground), ai or {})

    @property
    def tick(self) -> int:
        return self._simulation.tick

    @property
    def result(self) -> Result | None:
        return self._simulation.result

    @property
    def soldier_ticks(self) -> int:
        return self._simulation.soldier_ticks

    @property
    def player(self) -> Side | None:
        return next((side for side in SIDES if side not in self.bots), None)

    def order(self, side: Side, order: Order) -> tuple[Refusal, ...]:
        return self._simulation.order(side, order)

    def step(self) -> list[Event]:
        """The bots whose turn it is give their orders, and then one tick passes."""
        beat = self.setup.content.rules.time.beat
        due = [
            (side, list(bot.orders(self.view(side))))
            for side, bot in self.bots.items()
            if not self.result and self.tick % (beat * (bot.beats if isinstance(bot, Opponent) else 1)) == 0
        ]
        for side, orders in due:
            for order in orders:
                self.order(side, order)
        return self._simulation.step()

    def view(self, side: Side | None) -> View:
        return self._simulation.view(side)

    def queries(self, side: Side | None) -> Queries:
        return self._simulation.queries(side)

    def tally(self, side: Side) -> Tally:
        return self._simulation.tally(side)

    def hash(self) -> str:
        return self._simulation.hash()


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no frame of a battle waits for one."""
    content = load_content()
    match = Match.start(load_setup(next(iter(content.scenarios)), content), ai={"blue": "rush", "red": "rush"})
    match.step()
    match.queries("blue").seen()
    match._simulation.warm_up()
