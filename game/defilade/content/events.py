"""A scenario's events, as a mod defines them: when these facts hold, do these things."""

from typing import Annotated, Any, Literal

from pydantic import Field, PrivateAttr, model_validator

from defilade.content.forces import Person
from defilade.content.limits import MOST_ACTIONS
from defilade.rules.aircraft import AirMission
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import Amount, Count, Definition, Point, Side
from defilade.rules.facts import Facts, Span

Goal = Literal["take", "hold", "survive", "exit", "rescue", "capture", "patrol", "raid"]
Kind = Literal["arrive", "say", "order", "goal", "objective", "conditions", "support", "flag", "end"]
# For each kind of action: the keys that it needs, and those that it may have. With `|`, it needs one of them.
KEYS: dict[Kind, tuple[str, str]] = {
    "arrive": ("side unit", "name at facing men"),
    "say": ("text", "side at"),
    "order": ("side order", ""),
    "goal": ("side goal", "text"),
    "objective": ("name at|side|text", "at side text"),
    "conditions": ("light|weather", "light weather"),
    "support": ("side mortars|helicopters", "mortars helicopters"),
    "flag": ("name", "on"),
    "end": ("text", "side"),
}


class SideFacts(Facts):
    """Facts of one side."""

    holds: tuple[str, ...] | None = None
    """It holds an objective of this name."""
    area: tuple[str, ...] | None = None
    """It has a fit man in a Tiled area, objective or zone of this name."""
    men: Span | None = None
    """Its fit men: those in the `area`, if one is named."""
    casualties: Span | None = None
    """Its men who are out of action."""
    losses: Span | None = None
    """The same, as a share of its men."""
    contact: bool | None = None
    """It has an enemy in sight."""
    spirit: tuple[Literal["steady", "wavering", "withdrawing", "routed"], ...] | None = None
    """How its will to go on stands."""


class BattleFacts(Facts):
    """Facts of the battle."""

    seconds: Span | None = None
    """Since the start, or since the `flag` was set, if one is named."""
    flag: tuple[str, ...] | None = None
    """An event has set a flag of this name."""
    contact: bool | None = None
    """Either side has an enemy in sight."""
    light: tuple[Light, ...] | None = None
    """Of the battle."""
    weather: tuple[Weather, ...] | None = None
    """Of the battle."""
    man: tuple[str, ...] | None = None
    """A man whom the scenario has given this name is in the battle."""
    status: tuple[Literal["fit", "down", "dead", "surrendered", "fled", "left"], ...] | None = None
    """Of that `man`."""
    blue: SideFacts | None = None
    """Facts of the blue side."""
    red: SideFacts | None = None
    """Facts of the red side."""

    @model_validator(mode="after")
    def _names_the_man(self) -> "BattleFacts":
        if self.status and not self.man:
            raise ValueError('`status` is that of a named man. Add such as man = "Hale"')
        return self


class Action(Definition):
    """One thing that an event does."""

    kind: Kind
    """`arrive`: a unit joins a side. `say`: a message. `order`: one unit gets an order, and the AI leaves it alone
    until that is done. `goal`: a side gets a new goal. `objective`: one moves, changes hands or is renamed.
    `conditions`: the light or the weather changes. `support`: a side gets more missions. `flag`: sets one. `end`: the
    battle is over."""
    side: Side | None = None
    """Whose it is. For `say`, both hear it without one. For `objective`, its new holder. For `end`, whose mission is
    accomplished."""
    unit: str | None = None
    """The unit that arrives, or the role of one man."""
    name: str | None = None
    """What the unit is called; or the objective's name, or the flag's."""
    men: tuple[Person, ...] | None = None
    """The first men of the unit that arrives, in their order."""
    at: Point | None = None
    """Metres. Without it, a unit arrives in its side's zone."""
    facing: Point | None = None
    """The place that it faces."""
    text: str | None = None
    """The message; the new mission in a line; the objective's new name; or why the battle has ended."""
    order: dict[str, Any] | None = None
    """The order, as in a script: its `kind`, the `unit` that gets it, and the keys of that kind."""
    goal: Goal | None = None
    """The new goal."""
    light: Light | None = None
    """The new light."""
    weather: Weather | None = None
    """The new weather."""
    mortars: Count | None = None
    """Missions that are added."""
    helicopters: dict[AirMission, Count] | None = None
    """Missions that are added, by kind."""
    on: bool | None = None
    """False takes the flag away."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> "Action":
        given, (needed, allowed) = {key for key, value in self if value is not None} - {"kind"}, KEYS[self.kind]
        if lacking := [keys for keys in needed.split() if given.isdisjoint(keys.split("|"))]:
            raise ValueError(f"`{self.kind}` needs {', '.join(lacking).replace('|', ' or ')}. Add that")
        known = f"{needed} {allowed}".replace("|", " ").split()
        if extra := sorted(given.difference(known)):
            raise ValueError(
                f"`{self.kind}` has no use for {', '.join(extra)}. It takes {', '.join(dict.fromkeys(known))}"
            )
        return self


class Source:
    """Where the parts of an event were written: the file, the line and the key. It is no part of what the event is."""

    def __init__(self) -> None:
        self.places: dict[tuple[str | int, ...], tuple[str, int | None, str]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source)

    def __hash__(self) -> int:
        return 0


class Event(Definition):
    """Events are tested once a beat, in their order."""

    when: BattleFacts = BattleFacts()
    """Facts that must all hold."""
    unless: BattleFacts | None = None
    """Facts that must not all hold."""
    do: Annotated[tuple[Action, ...], Field(min_length=1, max_length=MOST_ACTIONS)]
    """What happens, in this order."""
    times: Annotated[int, Field(ge=1, le=10_000)] = 1
    """How often it can fire."""
    every: Amount = 60
    """Seconds between its firings, at the least."""
    _source: Source = PrivateAttr(default_factory=Source)

    @property
    def source(self) -> Source:
        return self._source
