"""Everything that a player, an AI or a script can tell men to do. Places are metres."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from defilade.errors import DefiladeError
from defilade.rules.aircraft import AirMission
from defilade.rules.definition import Pace, Point, Stance

FirePolicy = Literal["hold", "return", "free"]
ShotPolicy = Literal["snap", "normal", "aimed"]
GoCode = Literal["A", "B", "C"]
Formation = Literal["wedge", "file", "line"]
Route = Literal["fast", "covered"]


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, kw_only=True)
class _Order:
    men: tuple[int, ...] = ()
    """Who gets it, by id."""
    unit: str = ""
    """Or a unit's name. The order flows down to its men, and outranks orders to the units under it."""
    queue: bool = False
    """Do it after the orders that they already have."""
    go_code: GoCode | None = None
    """Wait for this go-code before starting."""

    def __post_init__(self) -> None:
        """Lists, ranges, generators and numpy's arrays and numbers become the tuples and numbers that are stored."""
        for name, value in vars(self).items():
            if not isinstance(value, str) and value is not None:
                plain = _plain(value)
                object.__setattr__(self, name, (plain,) if name == "men" and type(plain) is int else plain)


def _plain(value: Any) -> Any:
    if type(value) in (int, float, bool, str):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Set):
        return tuple(sorted(map(_plain, value), key=repr))  # a set's own order may differ from run to run
    return tuple(map(_plain, value)) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else value


@dataclass(frozen=True, kw_only=True)
class _Going(_Order):
    formation: Formation | None = None
    """What each team keeps on the way. With none, it suits its formation to the ground."""
    route: Route = "fast"
    """A covered one keeps out of the sight of known and likely enemies. Sneaking and crawling always do."""


@dataclass(frozen=True, kw_only=True)
class Move(_Going):
    """Go to the cover near a place. Unless running or crawling, they stop to fight on contact, and go on by bounds."""

    to: Point
    pace: Pace = "walk"
    facing: Point | None = None
    """The place to face and take cover from, on arrival."""
    via: tuple[Point, ...] = ()
    exact: bool = False
    """Stop on the place itself, cover or not."""
    kind: Literal["move"] = "move"


@dataclass(frozen=True, kw_only=True)
class Assault(_Going):
    """Run at a place, stopping to grenade and shoot whoever is close."""

    to: Point
    via: tuple[Point, ...] = ()
    kind: Literal["assault"] = "assault"


@dataclass(frozen=True, kw_only=True)
class FallBack(_Going):
    """Get back to a place, and face the way that they came. Pinned men crawl."""

    to: Point
    via: tuple[Point, ...] = ()
    kind: Literal["fall-back"] = "fall-back"


@dataclass(frozen=True, kw_only=True)
class Bound(_Going):
    """Advance in rushes from cover to cover. One team, or half of a lone one, covers while the other moves."""

    to: Point
    facing: Point | None = None
    via: tuple[Point, ...] = ()
    kind: Literal["bound"] = "bound"


@dataclass(frozen=True, kw_only=True)
class Patrol(_Going):
    """Walk to a place and back, again and again."""

    to: Point
    via: tuple[Point, ...] = ()
    kind: Literal["patrol"] = "patrol"


@dataclass(frozen=True, kw_only=True)
class Follow(_Order):
    """Keep in file behind a man."""

    leader: int
    kind: Literal["follow"] = "follow"


@dataclass(frozen=True, kw_only=True)
class Form(_Order):
    """Take up a formation where they are."""

    shape: Literal["line", "perimeter", "scatter"]
    facing: Point | None = None
    kind: Literal["form"] = "form"


@dataclass(frozen=True, kw_only=True)
class Halt(_Order):
    """Stop now, stay on this spot, and forget every order."""

    kind: Literal["halt"] = "halt"


@dataclass(frozen=True, kw_only=True)
class TakeStance(_Order):
    """Keep this stance when not moving. None leaves it to them."""

    stance: Stance | None
    kind: Literal["stance"] = "stance"


@dataclass(frozen=True, kw_only=True)
class Fire(_Order):
    """Shoot at one spotted man. Given to several, it concentrates their fire."""

    target: int
    kind: Literal["fire"] = "fire"


@dataclass(frozen=True, kw_only=True)
class Suppress(_Order):
    """Keep firing at a place."""

    at: Point
    kind: Literal["suppress"] = "suppress"


@dataclass(frozen=True, kw_only=True)
class Watch(_Order):
    """Watch the arc towards a place, ready to fire first."""

    toward: Point
    kind: Literal["watch"] = "watch"


@dataclass(frozen=True, kw_only=True)
class Ambush(_Order):
    """Lie low and aim, but hold fire until an enemy is `within` metres, or one of them is fired on."""

    toward: Point
    within: float = 30.0
    kind: Literal["ambush"] = "ambush"


@dataclass(frozen=True, kw_only=True)
class Hide(_Order):
    """Get down out of sight, and fire only at an enemy who is on top of them."""

    kind: Literal["hide"] = "hide"


@dataclass(frozen=True, kw_only=True)
class Throw(_Order):
    """The nearest man who has this explosive throws it, first moving into reach if he has to."""

    explosive: str
    at: Point
    kind: Literal["throw"] = "throw"


@dataclass(frozen=True, kw_only=True)
class Aid(_Order):
    """The best two of them go and bandage a man."""

    patient: int
    kind: Literal["aid"] = "aid"


@dataclass(frozen=True, kw_only=True)
class Drag(_Order):
    """The nearest of them drags or carries a downed man to a place."""

    patient: int
    to: Point
    kind: Literal["drag"] = "drag"


@dataclass(frozen=True, kw_only=True)
class Guard(_Order):
    """The nearest of them stays beside a man, fights from there, and may take a hit that was meant for him."""

    ward: int
    kind: Literal["guard"] = "guard"


@dataclass(frozen=True, kw_only=True)
class Scavenge(_Order):
    """The nearest of them takes a fallen man's rounds if they fit, and otherwise his weapon."""

    body: int
    kind: Literal["scavenge"] = "scavenge"


@dataclass(frozen=True, kw_only=True)
class SetTrap(_Order):
    """The nearest man who has this trap goes and sets it."""

    explosive: str
    at: Point
    facing: Point | None = None
    kind: Literal["set-trap"] = "set-trap"


@dataclass(frozen=True, kw_only=True)
class Disarm(_Order):
    """The nearest of them disarms the known enemy trap by this place."""

    at: Point
    kind: Literal["disarm"] = "disarm"


@dataclass(frozen=True, kw_only=True)
class CallMortars(_Order):
    """One of them with a radio calls a mission on a place."""

    at: Point
    kind: Literal["call-mortars"] = "call-mortars"


@dataclass(frozen=True, kw_only=True)
class CallHelicopter(_Order):
    """One of them with a radio calls a helicopter to a place."""

    at: Point
    mission: AirMission
    toward: Point | None = None
    """The far end of a gun run. Without it, the run crosses the caller's front."""
    kind: Literal["call-helicopter"] = "call-helicopter"


@dataclass(frozen=True, kw_only=True)
class DemandSurrender(_Order):
    """The most imposing of them within earshot calls on a spotted man to give up."""

    target: int
    kind: Literal["demand-surrender"] = "demand-surrender"


@dataclass(frozen=True, kw_only=True)
class StandingOrders(_Order):
    """When and how to fire. None leaves that one as it is."""

    fire: FirePolicy | None = None
    shots: ShotPolicy | None = None
    kind: Literal["standing"] = "standing"


@dataclass(frozen=True, kw_only=True)
class Push(_Order):
    """Spend will, and then stamina, for one more die on each check; or stop doing so."""

    on: bool = True
    kind: Literal["push"] = "push"


@dataclass(frozen=True, kw_only=True)
class Deploy(_Order):
    """Before the first tick only: start in the cover near this place, inside the side's zone."""

    to: Point
    facing: Point | None = None
    kind: Literal["deploy"] = "deploy"


@dataclass(frozen=True, kw_only=True)
class Go(_Order):
    """Start every man of the side who is waiting for this code. It needs no `men`."""

    code: GoCode
    kind: Literal["go"] = "go"


@dataclass(frozen=True, kw_only=True)
class Withdraw(_Order):
    """The whole side breaks off, and leaves by a friendly edge with its wounded. It needs no `men`."""

    kind: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True, kw_only=True)
class Ceasefire(_Order):
    """Offer or accept a ceasefire, or let an enemy who is leaving go. It needs no `men`."""

    kind: Literal["ceasefire"] = "ceasefire"


Order = (
    Move | Assault | FallBack | Bound | Patrol | Follow | Form | Halt | TakeStance
    | Fire | Suppress | Watch | Ambush | Hide | Throw | Aid | Drag | Scavenge | SetTrap | Disarm
    | CallMortars | DemandSurrender | StandingOrders | Deploy | Go | Guard | Push | Withdraw | Ceasefire
    | CallHelicopter
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a man will not do as he was told. `man` is None when the order reached nobody."""

    man: int | None
    reason: str


@cache
def _adapter() -> TypeAdapter[Order]:
    return TypeAdapter(Annotated[Order, Field(discriminator="kind")])


def order_from(data: object) -> Order:
    """An order from its JSON or TOML form."""
    try:
        return _adapter().validate_python(data)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise DefiladeError(f"Not a valid order ({faults}).") from None


def checked(order: Order) -> Order:
    """With each field of its exact type, so that it acts the same whether it is fresh or has been stored."""
    return order_from(vars(order))


def order_data(order: Order) -> dict[str, Any]:
    """Its JSON form."""
    data: dict[str, Any] = _adapter().dump_python(order, mode="json", exclude_defaults=True)
    return {"kind": order.kind, **data}
