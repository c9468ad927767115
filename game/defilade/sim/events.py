"""What happened in a tick. A side gets only what its men saw or heard of it."""

from typing import Literal, NamedTuple

from defilade.rules.definition import Point, Side
from defilade.rules.gear import Part

Status = Literal["fit", "down", "dead", "surrendered", "fled", "left"]  # left: by an exit, so no casualty
News = Literal[
    "contact", "heard", "pinned", "jam", "empty", "shaken", "broken", "rallied", "surrendered", "fled", "died",
    "bandaged", "revived", "scavenged", "threw", "trap", "tracks", "mortars", "demand", "melee", "leader", "refused",
    "ambush", "objective", "luck",
]  # fmt: skip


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
    """A line for the feed."""

    tick: int
    side: Side  # whose news it is
    news: News
    text: str
    at: Point
    man: int | None = None


Event = Fired | Wounded | Exploded | Reported
