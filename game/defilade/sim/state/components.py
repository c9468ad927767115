"""The state of a battle, as components. Whatever changes is a field: adding components would cost esper its caches."""

from dataclasses import dataclass, field
from typing import Literal

from defilade.content.amendments import UNCHANGED, Amendments
from defilade.rules.aircraft import AirMission
from defilade.rules.bodies import Vitals
from defilade.rules.definition import SIDES, Pace, Point, Side, Stance
from defilade.rules.gear import Part
from defilade.sim.interface.events import Status
from defilade.sim.interface.orders import FirePolicy, Formation, GoCode, Order, ShotPolicy
from defilade.sim.interface.views import Action, Conduct, Contact, Fear, Morale, Profile, Spirit

NEVER = -1_000_000  # the tick of something that has not happened


@dataclass(slots=True)
class Member:
    id: int
    side: Side
    unit: int
    profile: Profile
    stranded: bool = False
    crashed: bool = False  # he was stranded by a crash in this battle
    machine: bool = False  # it is shown as a thing, and not as a man


@dataclass(slots=True)
class Pose:
    x: float
    y: float
    fx: float
    fy: float
    stance: Stance
    top: float  # his height now: more than his stance's when he has risen over cover
    pace: Pace | None = None
    speed: float = 0.0  # metres a second on open ground
    cover: float = 0.0  # the height of the cover that he faces
    stirs: int = 0  # counts his moves and shots; a spotting roll stands until it changes
    stirred: int = NEVER
    moved: int = NEVER


@dataclass(slots=True)
class Health:
    vitals: Vitals
    status: Status = "fit"
    wounds: list[Part] = field(default_factory=list)
    bleeding: float = 0.0  # hit points a second
    crippled: bool = False
    stunned: int = NEVER  # until
    weak: bool = False
    beyond_reviving: bool = False
    luck_spent: int = 0
    helper: int | None = None  # who has made him his errand
    fell: int = NEVER
    evacuated: bool = False  # he has left the field as a casualty
    left_behind: bool = False
    aboard: bool = False  # he has `left` in a helicopter that is still over the field
    injuries: tuple[str, ...] = ()  # from a mod's wound tables


@dataclass(slots=True)
class Gun:
    weapon: str
    rounds: int
    spare: int
    jammed: bool = False


@dataclass(slots=True)
class Kit:
    gun: Gun  # in his hands
    other: Gun | None
    explosives: dict[str, int]
    sidearm_drawn: bool = False
    load: float = 0.0  # kilograms
    fired: int = 0
    last_fired: int = NEVER
    last_threw: int = NEVER


@dataclass(slots=True)
class Nerve:
    will: float
    morale: Morale = "firm"
    broke: int = NEVER
    brittle: bool = False
    suppression: float = 0.0
    fear: Fear = "steady"
    fatigue: float = 0.0
    threat: Point = (1.0, 0.0)  # towards the last fire that came near
    source: Point | None = None  # where that seemed to come from, if it was a bullet
    shot_at: int = NEVER
    saw_enemy: int = NEVER
    surprised: bool = False
    rush: Literal["before", "during", "after"] = "before"
    rush_ends: int = NEVER


@dataclass(slots=True)
class Assignment:
    """One man's share of an order."""

    order: Order
    rank: int
    given: int
    due: int  # when it reaches him
    route: list[Point] = field(default_factory=list)
    facing: Point | None = None  # the place to face on arrival
    place: int = 0  # his place among those who got it
    waiting: GoCode | None = None
    rounds: list[Point] = field(default_factory=list)  # a patrol's whole way, as he last set out on it
    march: int | None = None  # that of his team
    # For each point of the route, counted from its end: how far the march has come when he is due there.
    marks: list[float] = field(default_factory=list)
    haste: float = 1.0  # the share of his pace that keeps him in formation
    post: Point | None = None  # where he is to come on line
    scripted: bool = False  # an event gave it
    balked: bool = False  # he has said that he cannot do it from here


@dataclass(slots=True)
class March:
    """One team on its way under one order."""

    men: list[int]  # the point man, and then left and right by turns
    shapes: list[tuple[float, Formation]]  # each from so many metres on
    rallies: list[tuple[float, Point]] = field(default_factory=list)  # each its rally point from so many metres on
    progress: float = 0.0  # metres
    conduct: Conduct = "moving"
    since: int = NEVER  # when that began, or the last bound did
    contact: int = NEVER  # when it last had cause to fight
    threat: Point | None = None
    partner: int | None = None  # the march that it bounds with
    element: int = 1  # the half, or the team of the pair, that bounded last
    settled: int | None = None  # when that one got down again


@dataclass(slots=True)
class Duty:
    facing: Point  # the place that he faces when nothing else calls
    lost: bool = False  # stranded, and not found yet
    cornered: int | None = None  # since
    job: Assignment | None = None
    later: list[Assignment] = field(default_factory=list)
    detour: list[Point] = field(default_factory=list)  # a few steps of his own, before any route
    detoured: int = NEVER
    reason: str = "Shifting position"  # for the detour
    anchored: bool = False  # halted: he takes no steps of his own
    stance: Stance | None = None
    fire: FirePolicy = "free"
    shots: ShotPolicy = "normal"
    netted: bool = False  # a radio is within earshot
    carrying: int | None = None


@dataclass(slots=True)
class Activity:
    action: Action = "idle"
    doing: str = "Waiting"
    wake: int = 0  # when he next thinks
    task: str = ""  # the id of what he finishes then
    other: int = -1  # the man that the task is done to
    at: Point = (0.0, 0.0)
    item: str = ""


@dataclass(slots=True)
class Aim:
    target: int | None = None
    seen: int = NEVER  # when and where he last had the target
    at: Point = (0.0, 0.0)
    ready: int = 0  # the tick of his next round
    hurry: int = 0
    first: bool = False
    burst: int = 0  # rounds left in this pull
    round: int = 0


@dataclass(slots=True)
class Sighting:
    """What the other side knows of this man."""

    contact: Contact | None = None
    witness: int = -1
    since: int = NEVER  # when he last came out of nowhere
    bits: tuple[int, int, int, int] = (0, 0, 0, 0)  # which halves of the modifiers of spotting hold for him


@dataclass(slots=True)
class UnitState:
    id: int
    name: str
    side: Side
    kind: str
    rank: int  # 0 for a team, and one more than the highest unit under it
    parent: int | None
    men: list[int]
    leader: int | None
    vacant: int = NEVER  # since
    rally: Point | None = None
    way_out: Point | None = None  # once its side has broken off


@dataclass(slots=True)
class Missile:
    id: int
    side: Side
    by: int
    explosive: str
    start: Point
    end: Point
    left: int
    lands: int
    bursts: int
    falling: bool = False  # from high enough for a roof to matter


@dataclass(slots=True)
class Cloud:
    """Smoke, or the light of a flare."""

    id: int
    explosive: str
    at: Point
    lit: int


@dataclass(slots=True)
class Trap:
    id: int
    side: Side
    by: int | None
    explosive: str
    at: Point
    way: Point
    found: bool = False
    spent: bool = False  # gone, though its own side does not know it yet


@dataclass(slots=True)
class Track:
    side: Side
    at: Point
    way: Point
    tick: int
    read: bool = False


@dataclass(slots=True)
class Sortie:
    """One helicopter's mission."""

    id: int
    side: Side
    mission: AirMission | Literal["cover"]
    aircraft: str
    caller: int
    at: Point  # its zone, or where its gun run starts
    toward: Point  # where that ends
    home: Point  # on the map's edge
    due: int  # when it reaches the map; on the ground, when it may lift off
    phase: Literal["called", "inbound", "final", "around", "ground", "turning", "run", "home", "falling", "wreck"] = (
        "called"
    )
    actor: int = -1
    leader: int | None = None  # the sortie that it covers
    goal: Point = (0.0, 0.0)
    height: float = 0.0
    tries: int = 0  # approaches, or passes
    heat: float = 0.0  # the rounds lately fired at it
    engine: float = 0.0  # damage
    tail: float = 0.0
    pilots_hit: int = 0
    lifts: list[int] = field(default_factory=list)  # which of its side's it is bringing
    hurt: list[tuple[int, int]] = field(default_factory=list)  # a seat of theirs, and the damage
    aboard: list[int] = field(default_factory=list)
    weight: float = 0.0
    rockets: int = 0  # fired in this pass
    rounds: int = 0
    seen: dict[int, int] = field(default_factory=dict)  # when its crew last saw each enemy
    done: bool = False  # it has landed, or fired


@dataclass(slots=True)
class SideState:
    """A side's will to go on, and its way off the field."""

    terms: tuple[tuple[str, int], ...] = ()
    spirit: Spirit = "steady"
    spent: int | None = None  # since when it has had no will left
    broke_off: int | None = None
    why: str = ""  # the reason for the result, if this decides it
    seems: Spirit = "steady"  # to the enemy
    rearguard: list[int] = field(default_factory=list)
    offered: int = NEVER  # a ceasefire
    granted: dict[AirMission, int] = field(default_factory=dict)  # helicopters, besides those of its scenario
    flown: dict[AirMission, int] = field(default_factory=dict)
    lifted: list[int] = field(default_factory=list)  # those of its scenario's `lifts` that are in the air or have come
    awaited: int = 0  # men who have yet to be flown in
    visits: dict[int, int] = field(default_factory=dict)  # beats that a patrol or a raid has had on each objective


@dataclass(slots=True)
class BattleState:
    """The battle's own state."""

    seed: int
    mortars: dict[Side, int]
    holders: list[Side | None]  # of each objective
    believed: dict[Side, list[Side | None]]
    tick: int = 0
    soldier_ticks: int = 0
    made: list[int] = field(default_factory=lambda: [0, 0, 0])
    holding: tuple[Side, int] | None = None  # since
    result: tuple[Side | None, str] | None = None
    tracks: dict[int, Track] = field(default_factory=dict)  # by block of ground
    marches: dict[int, March] = field(default_factory=dict)
    marched: int = 0  # how many there have been
    sides: dict[Side, SideState] = field(default_factory=lambda: {side: SideState() for side in SIDES})
    sorties: list[Sortie] = field(default_factory=list)
    amendments: Amendments = UNCHANGED
    firings: dict[int, tuple[int, int]] = field(default_factory=dict)  # by event: how many, and the tick of the last
    flags: dict[str, int] = field(default_factory=dict)  # when each was set
    accomplished: Side | None = None  # whose mission it is, once the battle is over

    def new_id(self, side: Side | None) -> int:
        """Each side has a series of its own, or the id of its grenade would count the enemy's unseen ones."""
        series = (None, "blue", "red").index(side)
        self.made[series] += 1
        return 3 * self.made[series] + series


# Whatever has these can be seen and shot.
ACTOR = (Member, Pose, Health, Sighting)
# Whatever has these is a man, who also looks, thinks and takes orders. They are stored in this order.
MAN = (Member, Pose, Health, Kit, Nerve, Duty, Activity, Aim, Sighting)
# The entities of one component each, by the name that they are stored under.
TABLES: dict[str, type] = {"units": UnitState, "missiles": Missile, "clouds": Cloud, "traps": Trap}
