"""What a side knows at one tick. Views are immutable, and hold nothing that its men have not seen or heard."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from defilade.content.amendments import UNCHANGED, Amendments
from defilade.content.battlemap import Objective
from defilade.content.catalogue import Setup
from defilade.rules.aircraft import AirMission, Stage
from defilade.rules.check import Level
from defilade.rules.definition import Pace, Point, Side, Stance
from defilade.rules.endings import Grade
from defilade.rules.gear import Part
from defilade.rules.shot import Term
from defilade.sim.interface.events import Event, Status
from defilade.sim.interface.orders import FirePolicy, Formation, Order, ShotPolicy
from defilade.terrain.ground import Ground

Fear = Literal["steady", "wary", "pinned"]
Morale = Literal["firm", "shaken", "broken"]
Action = Literal["idle", "move", "aim", "fire", "reload", "throw", "aid", "work", "melee", "cower", "hide"]
Sign = Literal["", "firing", "hurt", "pinned", "fleeing"]
FlightState = Literal["", "called", "heard", "flying", "landing", "ground", "attacking", "falling", "wreck"]
Spirit = Literal["steady", "wavering", "withdrawing", "routed"]
Conduct = Literal["halted", "moving", "contact", "bounding"]


@dataclass(frozen=True, slots=True)
class Profile:
    """What does not change about a man."""

    name: str
    role: str  # the id of his role
    uniform: str
    background: str
    traits: tuple[str, ...]
    strength: int
    agility: int
    endurance: int
    perception: int
    presence: int
    mettle: int
    skills: dict[str, Level]
    radio: bool
    binoculars: float
    blade: str
    armour: tuple[str, ...]
    person: str = ""  # the name that the scenario gave him, if it did


class Badge(NamedTuple):
    """A state that a rule has put a man in, to be shown on him and on his card."""

    icon: str
    name: str
    effect: str
    ordered: bool = False  # the player asked for it, so it shows even when the man is not selected


ADRENALINE = Badge("bolt", "Adrenaline", "faster, less accurate and deaf to pain")


class Soldier(NamedTuple):
    """One of the side's own men."""

    id: int
    side: Side
    profile: Profile
    unit: str  # the smallest unit that he belongs to
    x: float
    y: float
    facing: Point  # a unit vector
    stance: Stance  # as he looks: a man risen to fire over a wall is kneeling or standing
    pace: Pace | None  # None when still
    status: Status
    action: Action
    doing: str  # what he is doing and why, in words
    weapon: str  # in his hands
    rounds: int
    spare: int  # rounds
    explosives: Mapping[str, int]
    gauges: tuple[tuple[str, float], ...]  # labelled shares from his body; the first is his health
    wounds: tuple[Part, ...]
    bleeding: bool
    suppression: float  # 0 to 1, as are will and fatigue
    fear: Fear
    will: float
    morale: Morale
    fatigue: float
    threat: Point | None  # while he is under fire, a unit vector towards it
    target: int | None
    order: Order | None  # None when he has nothing to do
    later: tuple[Order, ...]  # queued, or still on its way to him
    route: tuple[Point, ...]  # what is left of his path
    fire: FirePolicy
    shots: ShotPolicy
    fired: int  # rounds so far
    rush: bool = False  # adrenaline is on him
    kept: Stance | None = None  # the stance that he was told to keep
    onward: tuple[Point, ...] = ()  # the routes of his `later` orders, end to end
    badges: tuple[Badge, ...] = ()
    pushing: bool = False
    evacuated: bool = False  # he has `left` as a casualty
    left_behind: bool = False  # he has `surrendered` only in that he was left lying on a lost field
    injuries: tuple[str, ...] = ()  # ids, from a mod's wound tables

    @property
    def shown_badges(self) -> tuple[Badge, ...]:
        """A replay of release 1 has `rush` and no badges."""
        return self.badges or (ADRENALINE,) * self.rush


class Contact(NamedTuple):
    """An enemy, as last known. A heard one has only a vague place."""

    id: int
    state: Literal["heard", "spotted", "lost"]
    x: float
    y: float
    tick: int  # when he was last seen or heard
    role: str = ""
    uniform: str = ""
    weapon: str = ""
    facing: Point = (1.0, 0.0)
    stance: Stance = "standing"
    pace: Pace | None = None
    status: Status = "fit"
    action: Action = "idle"
    sign: Sign = ""  # the most telling thing about him that an observer can see


class Unit(NamedTuple):
    name: str  # unique within its side
    side: Side
    kind: str  # such as "Rifle team"
    parent: str | None
    leader: int | None  # None while a fallen leader has not been replaced
    men: tuple[int, ...]  # its own men, not those of the units under it
    state: Conduct = "halted"
    formation: Formation | None = None  # of the moment, while it is on its way
    rally: Point | None = None  # where its broken men make for
    detached: bool = False  # it is carrying out an order that the scenario gave it


class Holding(NamedTuple):
    objective: Objective
    side: Side | None  # who holds it, as far as this side knows


class Thing(NamedTuple):
    """Something on the field that is not a man. A `missile` is in the air, or lying live on the ground."""

    id: int
    kind: Literal["smoke", "flare", "missile", "trap", "track", "mortars", "cornered", "helicopter", "landing-zone"]
    side: Side | None
    x: float
    y: float
    radius: float = 0.0  # of a cloud, a light, a trap's trigger or a barrage
    share: float = 1.0  # a cloud's thickness, a flare's life left, a missile's way along its flight
    heading: Point = (0.0, 0.0)  # of a track or a claymore
    explosive: str = ""
    # Of a helicopter, whose `radius` is its rotor's and whose `share` is how sound it is; and of the place called for.
    aircraft: str = ""  # its id in the content
    mission: str = ""  # empty for the enemy's
    state: FlightState = ""
    height: float = 0.0  # metres above the ground
    actor: int | None = None  # the id by which it is fired at, and by which it fires
    seconds: float = 0.0  # until it reaches the map


class PilotCheck(NamedTuple):
    stage: Stage
    chance: float
    crash: float  # the chance that it fails badly enough for that
    terms: tuple[Term, ...]


class Landing(NamedTuple):
    """What a pilot would make of a zone, with nobody firing at him. With no `checks`, `why` says what is wrong."""

    grade: Literal["good", "fair", "poor", "none"]
    checks: tuple[PilotCheck, ...] = ()
    why: str = ""
    room: float = 0.0  # metres that are clear all round


class Tally(NamedTuple):
    soldiers: int
    casualties: int
    killed: int
    surrendered: int
    rounds_fired: int
    score: int


class Score(NamedTuple):
    """One line of the sum that decides a battle."""

    name: str
    blue: int
    red: int


class Result(NamedTuple):
    winner: Side | None
    reason: str
    tick: int
    grade: Grade = ""  # of the winner's victory, and so of the loser's defeat
    scores: tuple[Score, ...] = ()


class Resolve(NamedTuple):
    """A side's will to go on."""

    will: float = 1.0  # at 0 it breaks off
    spirit: Spirit = "steady"
    terms: tuple[tuple[str, int], ...] = ()  # what has been added to 100, by name
    enemy: Spirit = "steady"  # as far as its men can tell
    ceasefire: Side | None = None  # whose offer stands


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """`side` is None in the all-seeing view, whose `soldiers` are both sides' and whose `contacts` are empty."""

    side: Side | None
    tick: int
    time_limit: int  # ticks
    soldiers: tuple[Soldier, ...]
    contacts: tuple[Contact, ...]
    units: tuple[Unit, ...]
    objectives: tuple[Holding, ...]
    countdown: tuple[Side, int] | None  # a side holds all that it needs, and the enemy concedes in this many ticks
    progress: str  # how an exit or a rescue stands, in words
    things: tuple[Thing, ...]
    mortars: int = 0  # missions left
    has_mortars: bool = True  # its faction has any
    helicopters: tuple[tuple[AirMission, int], ...] = ()  # missions left, of each kind that it has had
    amendments: Amendments = UNCHANGED  # what events have changed of `setup`, which shows them already
    to_visit: tuple[int, ...] = ()  # the objectives that its patrol or raid has yet to see to
    resolve: Resolve = Resolve()  # noqa: RUF009 - it is immutable. The all-seeing view has the default
    events: tuple[Event, ...]  # of the last tick
    result: Result | None
    setup: Setup  # the rules, the scenario and the map, which both sides know
    ground: Ground  # sight, cover and routes on the bare map
