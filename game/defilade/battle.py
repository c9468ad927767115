"""A simulation together with whoever commands its sides."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from defilade.ai.bots import Bot, Opponent
from defilade.ai.levels import default_level, opponent
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content, with_settings
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records import commands, verifying
from defilade.records.checkpoints import Checkpoint, Commander, resume
from defilade.records.frames import EYES
from defilade.records.recorder import Recorder, Recording
from defilade.records.replay import Replay, strays
from defilade.records.saves import Save, pack_save, read_save, unwritten_replay, write_replay
from defilade.records.writing import write_file
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.edits import ChangeRules, Edit
from defilade.sim.interface.events import Event
from defilade.sim.interface.journal import Journal
from defilade.sim.interface.orders import Order, Refusal, checked
from defilade.sim.interface.service import ServiceRecord
from defilade.sim.interface.views import Result, Tally, View
from defilade.sim.queries import Queries
from defilade.sim.simulation import Simulation
from defilade.survey import kernels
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
        self._simulation, self.seed = simulation, simulation.seed
        self._beat = simulation.setup.content.rules.time.beat  # which no edit can change
        self._changes: dict[str, Any] = {}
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
        settings: Mapping[str, object] | None = None, data: bytes | None = None,
    ) -> "Match":  # fmt: skip
        """A side left out of `ai` keeps its commander. With `record`, the replay goes on from what the save holds.

        With `data`, which `saved` gave, the path only names it in an error.
        """
        save = read_save(path, data)
        match = cls._resumed(save.simulation, save.checkpoint, _seated(save.checkpoint, ai or {}, path))
        if record:
            match._record(save.recording)
        if settings and with_settings(match.setup.content, settings) != match.setup.content:
            match.edit(ChangeRules(settings=dict(settings)))
        return match

    @classmethod
    def from_replay(cls, replay: Replay, tick: int, ai: Commanders | None = None, *, record: bool = True) -> "Match":
        """Take command there. A side left out of `ai` keeps its commander, with its memory of that tick.

        The edits and the player's orders that followed that tick have been made; the AI has yet to give its own.
        A battle that this release fights differently resumes at the snapshot before, so look at the result's `tick`.
        """
        tick, reel = replay.within(tick), replay.reel_at(tick)
        with replay.archive.reading():
            checkpoint = replay.checkpoint(reel)
            wanted = _seated(checkpoint, ai or {}, replay.archive.path)
            match = cls._at_reel(replay, reel, checkpoint, wanted, record)
            if replay.is_native and not match._follow(replay, reel, tick):
                match = cls._at_reel(replay, reel, checkpoint, wanted, record)
        for side, commander in wanted.items():
            if commander != match.ai.get(side, ""):
                match.hand_over(side, commander)
        return match

    @classmethod
    def branch(
        cls, setup: Setup, checkpoint: Checkpoint, seed: int, ai: Commanders, ground: Ground | None = None
    ) -> "Match":
        """The same men in the same places, with another seed for every roll to come."""
        checkpoint = replace(checkpoint, snapshot=checkpoint.snapshot.reseeded(seed))
        return cls._resumed(resume(setup, checkpoint, ground), checkpoint, ai)

    @staticmethod
    def rolls_before(replay: Replay, tick: int) -> Journal:
        """Those of at least the 20 seconds up to that tick. Refused if this release fights the battle differently."""
        return verifying.rolls_before(replay, tick)

    def rewound(self, tick: int) -> "Match":
        """As `from_replay`, with today's commanders. A custom bot goes on with whatever it remembers now."""
        return Match.from_replay(self.replay(), tick, self.ai)

    def replay(self) -> Replay:
        """Of the battle so far. It does not grow as the battle goes on."""
        return unwritten_replay(self._simulation, self._recording())

    def checkpoint(self) -> Checkpoint:
        return self._checkpoint()

    def save(self, path: str | Path) -> None:
        write_file(path, self.saved(path))

    def saved(self, name: str | Path = "This battle") -> bytes:
        """What a save would hold. `name` is for an error."""
        recording = self._recorder.recording() if self._recorder else Recording()
        return pack_save(name, Save(self._simulation, self._checkpoint(), recording))

    def save_replay(self, path: str | Path) -> None:
        write_replay(path, self._simulation, self._recording())

    def hand_over(self, side: Side, commander: str | Bot | None) -> None:
        """The new commander starts with no memory of the battle."""
        checked_side(side)
        if isinstance(commander, type) or not (commander is None or isinstance(commander, str | Bot)):
            raise DefiladeError(
                f"{side} cannot be commanded by {commander!r:.80}. "
                "Give a level's name, an object with an `orders(view)` method, or None."
            )
        bot = opponent(commander, self.setup, side, self.seed) if isinstance(commander, str) else commander
        was_player, self.ai[side] = self.ai.get(side) is None, commander
        bots = {**self.bots, side: bot}
        self.bots = {side: bot for side in SIDES if (bot := bots.get(side)) is not None}  # blue always orders first
        if self._recorder and not (was_player and commander is None):
            self._recorder.cut(self._checkpoint())  # so that a reel has the same commanders throughout

    @property
    def setup(self) -> Setup:
        return self._simulation.setup

    @property
    def changes(self) -> dict[str, Any]:
        """The settings changed since the start, as `--set` takes them, in the order that they apply."""
        return dict(self._changes)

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
        return self._order(side, order, by_bot=False)

    def edit(self, edit: Edit) -> None:
        """Raises DefiladeError, and changes nothing, if it cannot be made. Older `queries` are stale afterwards."""
        command, content = commands.of_edit(self.tick, edit), self.setup.content
        edit = commands.edit_in(command)  # through its saved form, so that it acts the same in a replay
        self._simulation.edit(edit)
        if isinstance(edit, ChangeRules):
            self._changes = {key: value for key, value in self._changes.items() if key not in edit.settings}
            self._changes |= edit.settings
        if self._recorder:
            self._recorder.command(command)
            self._recorder.edited(edit)
            if isinstance(edit, ChangeRules):
                self._recorder.cut(self._checkpoint(), fought_under=content)

    def journal(self) -> Journal:
        """Every roll from the first call on. A rewound or loaded battle starts a new one."""
        return self._simulation.keep_journal()

    def step(self) -> list[Event]:
        """The bots whose turn it is give their orders, and then one tick passes."""
        if self.result:
            return []
        for side, order in self._ask_bots():
            self._order(side, order, by_bot=True)
        return self._pass_tick()

    def view(self, side: Side | None) -> View:
        view = self._simulation.view(side)
        return replace(view, events=self._saved_events[side] + view.events) if self._saved_events else view

    def queries(self, side: Side | None) -> Queries:
        return self._simulation.queries(side)

    def tally(self, side: Side) -> Tally:
        return self._simulation.tally(side)

    def service_records(self, side: Side) -> dict[int, ServiceRecord]:
        return self._simulation.service_records(side)

    def hash(self) -> str:
        return self._simulation.hash()

    @classmethod
    def _resumed(cls, simulation: Simulation, checkpoint: Checkpoint, ai: Commanders) -> "Match":
        match, saved = cls(simulation, ai), checkpoint.commanders
        match._saved_events, match._changes = checkpoint.events, checkpoint.changes
        for side, bot in match.bots.items():
            if isinstance(bot, Opponent) and (ai[side], bot.version) == (saved[side].name, saved[side].version):
                bot.recall(copy.deepcopy(saved[side].memory))
        return match

    @classmethod
    def _at_reel(cls, replay: Replay, reel: int, checkpoint: Checkpoint, wanted: Commanders, record: bool) -> "Match":
        """Only an AI that stays in command is seated, to live through the reel again."""
        ai = {side: was.name if wanted[side] == was.name else None for side, was in checkpoint.commanders.items()}
        stage = replay.stage(reel)
        match = cls._resumed(resume(stage.setup, checkpoint, stage.ground), checkpoint, ai)
        if record:
            match._recorder = Recorder(match._simulation, checkpoint, replay.recording.before(reel))
        return match

    def _follow(self, replay: Replay, reel: int, tick: int) -> bool:
        """Give the recorded commands up to that tick. False if the battle does not come out as it was recorded."""
        given, hashes = replay.commands(reel), replay.hashes(reel)
        first, checked = self.tick, max(hashed for hashed in hashes if hashed <= tick)
        for now in range(first, tick + 1):
            if self.tick != now or (now == checked > first and strays(self._simulation, hashes)):
                return False
            self._give([command for command in given[now] if not command.get("bot")], replay)
            if now < tick:
                self._ask_bots()  # for their memory's sake: what they ordered is on record
                self._give([command for command in given[now] if command.get("bot")], replay)
                self._pass_tick()
        return True

    def _give(self, recorded: list[commands.Command], replay: Replay) -> None:
        for command in recorded:
            given = commands.read(command, replay.archive.path)
            if isinstance(given, Order):
                self._order(command["side"], given, by_bot=command.get("bot", False))
            else:
                self.edit(given)

    def _ask_bots(self) -> list[tuple[Side, Order]]:
        beats, ticks = divmod(self._simulation.tick, self._beat)
        return [
            (side, order)
            for side, bot in (() if ticks else self.bots.items())
            if beats % (bot.beats if isinstance(bot, Opponent) else 1) == 0
            for order in _listed(side, bot.orders(self.view(side)))
        ]

    def _order(self, side: Side, order: Order, *, by_bot: bool) -> tuple[Refusal, ...]:
        if not isinstance(order, Order):
            raise DefiladeError(f"Expected an order for {side}, such as Move(...), found {order!r:.80}.")
        refusals = self._simulation.order(checked_side(side), order)
        if self._recorder:
            self._recorder.command(commands.of_order(self.tick, side, checked(order), by_bot))
        return refusals

    def _pass_tick(self) -> list[Event]:
        events, self._saved_events = self._simulation.step(), {}
        if self._recorder:
            self._recorder.ticked(self._checkpoint)
        return events

    def _recording(self) -> Recording:
        if not self._recorder:
            raise DefiladeError("This battle is not being recorded. Start or load it with record=True.")
        return self._recorder.recording()

    def _record(self, earlier: Recording) -> None:
        self._recorder = Recorder(self._simulation, self._checkpoint(), earlier)

    def _checkpoint(self) -> Checkpoint:
        commanders = {side: self._commander(side) for side in SIDES}
        events = {side: self.view(side).events for side in EYES}
        return Checkpoint(self._simulation.snapshot(), commanders, events, self.changes)

    def _commander(self, side: Side) -> Commander:
        level, bot = self.ai[side], self.bots.get(side)
        if isinstance(level, str) and isinstance(bot, Opponent):
            return Commander("ai", level, bot.version, bot.memory())
        return Commander("player") if bot is None else Commander("custom", type(bot).__name__)


def _listed(side: Side, given: object) -> Iterable[Any]:
    """What a bot returned: some orders, one order, or nothing."""
    if given is None or isinstance(given, Order):
        return [given] if given else []
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise DefiladeError(f"Expected {side}'s bot to return orders, such as [Move(...)], found {given!r:.80}.")
    return given


def _seated(checkpoint: Checkpoint, ai: Commanders, path: str | Path) -> Commanders:
    """`ai`, and for a side left out of it, the commander that it had."""
    seated = dict(ai)
    for side, commander in checkpoint.commanders.items():
        if commander.kind == "custom" and side not in ai:
            raise DefiladeError(
                f"{path}: {side} was commanded by a custom bot, {commander.name}, which a save cannot hold. "
                f'Pass it again with ai={{"{side}": bot}}, or give the side a level with --ai {side}=regular.'
            )
        seated.setdefault(side, commander.name if commander.kind == "ai" else None)
    return seated


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no frame of a battle waits for one."""
    content = load_content()
    match = Match.start(load_setup(next(iter(content.scenarios)), content), ai={"blue": "rush", "red": "rush"})
    match.step()
    match.queries("blue").seen()
    match._simulation.warm_up()
    kernels.warm_up()
