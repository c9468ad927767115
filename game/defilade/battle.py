"""A simulation together with whoever commands its sides."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from defilade.ai.bots import Bot, Opponent
from defilade.ai.levels import default_level, opponent
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records.checkpoints import Checkpoint, Commander
from defilade.records.frames import EYES
from defilade.records.recorder import Recorder, Recording
from defilade.records.saves import Save, read_save, write_replay, write_save
from defilade.rules.definition import SIDES, Side
from defilade.sim.events import Event
from defilade.sim.orders import Order, Refusal
from defilade.sim.queries import Queries
from defilade.sim.simulation import Simulation
from defilade.sim.views import Result, Tally, View
from defilade.terrain.ground import Ground

Commanders = Mapping[Side, str | Bot | None]


def checked_side(side: object) -> Side:
    for known in SIDES:
        if side == known:
            return known
    raise DefiladeError(f"There is no side called {side!r:.80}. Use blue or red.")


class Match:
    """In `ai`, a side has a level's name, a bot, or None for a player. One left out gets its script or `regular`."""

    def __init__(self, simulation: Simulation, ai: Commanders) -> None:
        self._simulation, self.setup, self.seed = simulation, simulation.setup, simulation.seed
        self._recorder: Recorder | None = None
        self._saved_events: Mapping[Side | None, tuple[Event, ...]] = {}  # a snapshot has none of its own
        self.ai: dict[Side, str | Bot | None] = {}
        self.bots: dict[Side, Bot] = {}
        for side, commander in {**{side: default_level(self.setup, side) for side in SIDES}, **ai}.items():
            self.hand_over(side, commander)

    @classmethod
    def start(
        cls, setup: Setup, seed: int = 0, ai: Commanders | None = None, *, soldiers: int | None = None,
        record: bool = False, ground: Ground | None = None,
    ) -> "Match":  # fmt: skip
        match = cls(Simulation.start(setup, seed, soldiers, ground), ai or {})
        if record:
            match._record(Recording())
        return match

    @classmethod
    def load(
        cls, path: str | Path, record: bool = False, *, ai: Commanders | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> "Match":  # fmt: skip
        """A side left out of `ai` keeps its commander. With `record`, the replay goes on from what the save holds."""
        save, ai = read_save(path, settings), dict(ai or {})
        saved = save.checkpoint.commanders
        for side, commander in saved.items():
            if commander.kind == "custom" and side not in ai:
                raise DefiladeError(
                    f"{path}: {side} was commanded by a custom bot, {commander.name}, which a save cannot hold. "
                    f'Pass it again with ai={{"{side}": bot}}, or give the side a level with --ai {side}=regular.'
                )
            ai.setdefault(side, commander.name if commander.kind == "ai" else None)
        match = cls(save.simulation, ai)
        match._saved_events = save.checkpoint.events
        for side, bot in match.bots.items():
            if isinstance(bot, Opponent) and (ai[side], bot.version) == (saved[side].name, saved[side].version):
                bot.recall(saved[side].memory)
        if record:
            match._record(save.recording)
        return match

    def save(self, path: str | Path) -> None:
        recording = self._recorder.recording() if self._recorder else Recording()
        write_save(path, Save(self._simulation, self._checkpoint(), recording))

    def save_replay(self, path: str | Path) -> None:
        if not self._recorder:
            raise DefiladeError("This battle is not being recorded. Start or load it with record=True.")
        write_replay(path, self._simulation, self._recorder.recording())

    def hand_over(self, side: Side, commander: str | Bot | None) -> None:
        """The new commander starts with no memory of the battle."""
        checked_side(side)
        if isinstance(commander, type) or not (commander is None or isinstance(commander, str | Bot)):
            raise DefiladeError(
                f"{side} cannot be commanded by {commander!r:.80}. "
                "Give a level's name, an object with an `orders(view)` method, or None."
            )
        bot = opponent(commander, self.setup, side, self.seed) if isinstance(commander, str) else commander
        self.ai[side] = commander
        bots = {**self.bots, side: bot}
        self.bots = {side: bot for side in SIDES if (bot := bots.get(side)) is not None}  # blue always orders first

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
        if not isinstance(order, Order):
            raise DefiladeError(f"Expected an order for {side}, such as Move(...), found {order!r:.80}.")
        refusals = self._simulation.order(checked_side(side), order)
        if self._recorder:
            self._recorder.order(side, order)
        return refusals

    def step(self) -> list[Event]:
        """The bots whose turn it is give their orders, and then one tick passes."""
        if self.result:
            return []
        beat = self.setup.content.rules.time.beat
        due = [
            (side, list(bot.orders(self.view(side)) or ()))
            for side, bot in self.bots.items()
            if self.tick % (beat * (bot.beats if isinstance(bot, Opponent) else 1)) == 0
        ]
        for side, orders in due:
            for order in orders:
                self.order(side, order)
        events, self._saved_events = self._simulation.step(), {}
        if self._recorder:
            self._recorder.ticked(self._checkpoint)
        return events

    def view(self, side: Side | None) -> View:
        view = self._simulation.view(side)
        return replace(view, events=self._saved_events[side] + view.events) if self._saved_events else view

    def queries(self, side: Side | None) -> Queries:
        return self._simulation.queries(side)

    def tally(self, side: Side) -> Tally:
        return self._simulation.tally(side)

    def hash(self) -> str:
        return self._simulation.hash()

    def _record(self, earlier: Recording) -> None:
        self._recorder = Recorder(self._simulation, self._checkpoint(), earlier)

    def _checkpoint(self) -> Checkpoint:
        commanders = {side: self._commander(side) for side in SIDES}
        return Checkpoint(self._simulation.snapshot(), commanders, {side: self.view(side).events for side in EYES})

    def _commander(self, side: Side) -> Commander:
        level, bot = self.ai[side], self.bots.get(side)
        if isinstance(level, str) and isinstance(bot, Opponent):
            return Commander("ai", level, bot.version, bot.memory())
        return Commander("player") if bot is None else Commander("custom", type(bot).__name__)


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no frame of a battle waits for one."""
    content = load_content()
    match = Match.start(load_setup(next(iter(content.scenarios)), content), ai={"blue": "rush", "red": "rush"})
    match.step()
    match.queries("blue").seen()
    match._simulation.warm_up()
