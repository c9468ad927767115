"""A scenario, as a mod defines it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from defilade.content.events import Event, Goal
from defilade.content.forces import Person
from defilade.content.limits import MOST_EVENTS
from defilade.rules.aircraft import AirMission
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import Amount, Count, Definition, Point, Positive, Share, Side
from defilade.rules.modifiers import Carrier

LEAVING: tuple[Goal, ...] = ("exit", "rescue", "patrol", "raid")  # the goals that end at an exit zone


class Deployment(Definition):
    """One unit of a force."""

    unit: str
    """A unit, or the role of one man."""
    name: str = ""
    """What scripts and the player call it."""
    at: Point | None = None
    """Where it starts, in metres. Without it, it takes its share of the side's zone."""
    facing: Point | None = None
    """The place that it faces. Without it, the enemy's zone."""
    stranded: bool = False
    """For a `rescue`: it lies hidden somewhere in the map's first objective, and takes no orders until it is found."""
    men: tuple[Person, ...] = ()
    """Its first men, in their order: its own, and then those of each unit under it."""


class Step(Definition):
    """One scripted order."""

    order: dict[str, Any]
    """The order: its `kind`, the `unit` that gets it, and the keys of that kind."""
    when: Literal["start", "idle", "fired", "contact"] = "start"
    """What it waits for, once the unit's step before it has been given: nothing, the unit finishing its order,
    the unit firing, or the side spotting an enemy."""
    wait: Amount = 0
    """Seconds to wait after that."""
    repeat: bool = False
    """After this step, the unit's script starts again."""


class Force(Definition):
    """One side of a scenario."""

    faction: str
    """Its army."""
    units: tuple[Deployment, ...] = ()
    """Its units, besides those that the map places."""
    mission: str = ""
    """What it has to do, in a line."""
    goal: Goal = "take"
    """How it wins, besides making the enemy break off. `take`: hold every objective that it did not start with.
    `hold`: still have those that it started with at the time limit. `survive`: last until then. `exit`: get `share` of
    its men into its exit zone. `patrol`: visit every objective, and then exit. `raid`: have each to itself for a
    while, and then exit. `rescue`: find its stranded men and get them there. `capture`: take the enemy's stranded men
    alive."""
    share: Share = 0.5
    """The share of its men that an `exit`, a `patrol` or a `raid` needs."""
    losses: Share | None = None
    """The losses at which it must break off, in place of the scenario's."""
    mortars: Count = 0
    """Mortar missions that it can call."""
    helicopters: dict[AirMission, Count] = Field(default_factory=dict)
    """Missions that it can call, by kind. Lifts in are as many as its `lifts` need."""
    lifts: tuple[Deployment, ...] = ()
    """Units that wait to be flown in, in their order. Each has to fit one helicopter. With the `aircraft` module off,
    they walk in."""
    wingman: bool = False
    """A gunship covers each landing."""
    script: tuple[Step, ...] = ()
    """Orders that it follows, unless a player or an AI level takes over."""


class Scenario(Carrier):
    """A battle that is ready to fight."""

    name: str
    """Shown to the player."""
    description: str = ""
    """The situation, in a few sentences."""
    place: str = ""
    """Where and when, as the top bar shows it."""
    menu_order: Count | None = None
    """Its place in the list of scenarios, lowest first. Those without one come last. `extends` does not pass it on."""
    hidden: bool = False
    """Menus and lists leave it out. It still plays by its id. `extends` does not pass it on."""
    map: str
    """A Tiled map, relative to the file that names it."""
    blue: Force
    """The blue side."""
    red: Force
    """The red side."""
    defender: Side | None = None
    """Who wins at the time limit."""
    light: Light = "day"
    """The light (module `conditions`)."""
    weather: Weather = "clear"
    """The weather (module `conditions`)."""
    wind: tuple[Annotated[float, Field(ge=-20, le=20)], Annotated[float, Field(ge=-20, le=20)]] = (0.1, -0.2)
    """Metres a second that smoke drifts, east and south."""
    minutes: Annotated[Positive, Field(le=480)] | None = None
    """The time limit, in place of `rules.winning.minutes`."""
    losses: Share | None = None
    """The share of a side, out of action or broken, at which it must break off, in place of
    `rules.winning.losses`."""
    events: Annotated[tuple[Event, ...], Field(max_length=MOST_EVENTS)] = ()
    """What happens during the battle."""

    def force(self, side: Side) -> Force:
        return self.blue if side == "blue" else self.red
