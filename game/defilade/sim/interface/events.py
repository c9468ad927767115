"""What happened in a tick. A side gets only what its men saw or heard of it."""

from typing import Literal, NamedTuple

from defilade.rules.definition import Point, Side
from defilade.rules.gear import Part

Status = Literal["fit", "down", "dead", "surrendered", "fled", "left"]


class StatusRule(NamedTuple):
    doing: str  # on his card
    refusal: str  # why he takes no order
    fate: str  # follows his name, if it makes him a casualty
    present: bool = True  # he is still on the field


STATUSES: dict[Status, StatusRule] = {
    "fit": StatusRule("Waiting", "", ""),
    "down": StatusRule("Down", "He is down", "is down"),
    "dead": StatusRule("Dead", "He is dead", "is killed"),
    "surrendered": StatusRule("Surrendered", "He has surrendered", "surrenders"),
    "fled": StatusRule("Fled", "He has fled", "flees", present=False),
    "left": StatusRule("Safely away", "He has left the field", "", present=False),
}


class Fired(NamedTuple):
    """One round. If its firer is unseen, `shooter` is None and `start` is only where it seemed to come from."""

    tick: int
    side: Side
    shooter: int | None
    weapon: str
    start: Point
    end: Point
    target: int | None = None
    chance: float | None = None  # the odds that it was rolled against; None for area fire, and for the enemy's shots
    hit: bool = False  # it struck the exposed part of its target


class Wounded(NamedTuple):
    tick: int
    side: Side
    man: int
    at: Point
    part: Part
    damage: int
    status: Status  # his, afterwards
    cause: str  # the id of a weapon, an explosive or a blade
    by: int | None
    how: Literal["aimed", "stray", "through cover", "fragment", "melee"]


class Exploded(NamedTuple):
    tick: int
    explosive: str
    at: Point


class Reported(NamedTuple):
    """A line for the feed. Its `text` is made from the other fields."""

    tick: int
    side: Side  # whose news it is
    news: str  # its broad sort, such as "contact"
    text: str
    at: Point
    man: int | None = None  # who
    what: str = ""  # exactly what happened, such as "spots"
    other: int | None = None  # to whom
    objective: int | None = None  # an index into the view's objectives
    detail: str = ""  # the id of a weapon or an explosive, a unit's name, a bearing, or a reason
    amount: int | None = None  # rounds or seconds


Event = Fired | Wounded | Exploded | Reported
