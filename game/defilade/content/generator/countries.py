"""The kinds of country. Lengths are in tiles, heights in metres, and counts are for a map of the usual size."""

from dataclasses import dataclass
from typing import Literal

Span = tuple[float, float]  # each map draws its own value from between the two
Place = Literal["hamlet", "farm", "pagoda", "camp", "hilltop", "outpost"]


@dataclass(frozen=True, slots=True)
class Country:
    relief: Span  # the height of its hills
    plain: Span  # how far level ground reaches from the water
    streams: Span
    paddy: Span  # share of the level ground
    jungle: Span  # shares of the wild ground
    tall_grass: Span
    craters: Span
    prizes: tuple[Place, ...]  # what an objective may be
    places: tuple[Place, ...]  # what else is there
    settled: Span  # how many of those
    river: bool = False  # deep water lies between the sides
    canals: bool = False
    road: bool = True  # or else only footpaths
    trench_lines: Span = (0, 0)
    palms: float = 1
    rocks: float = 0


DELTA = Country(
    relief=(0, 1.5), plain=(30, 50), streams=(1.6, 3), paddy=(0.72, 0.92), jungle=(0.2, 0.3), tall_grass=(0.15, 0.3),
    craters=(0, 7), prizes=("hamlet", "hamlet", "pagoda"), places=("farm", "farm", "hamlet"), settled=(2, 4),
    canals=True, palms=2.2,
)  # fmt: skip
HILLS = Country(
    relief=(13, 20), plain=(1, 4), streams=(0.6, 1.6), paddy=(0, 0.3), jungle=(0.2, 0.35), tall_grass=(0.22, 0.36),
    craters=(2, 12), prizes=("hilltop",), places=("farm", "hilltop", "camp"), settled=(1, 2.5),
    road=False, palms=0.2, rocks=1,
)  # fmt: skip
JUNGLE = Country(
    relief=(5, 10), plain=(1, 5), streams=(1, 2.2), paddy=(0, 0), jungle=(0.66, 0.76), tall_grass=(0.3, 0.45),
    craters=(0, 6), prizes=("camp", "camp", "pagoda"), places=("camp", "farm"), settled=(1.5, 3),
    road=False, palms=0.4, rocks=0.4,
)  # fmt: skip
RIVER = Country(
    relief=(4, 8), plain=(14, 28), streams=(0, 1.5), paddy=(0.45, 0.7), jungle=(0.25, 0.4), tall_grass=(0.15, 0.3),
    craters=(2, 10), prizes=("hamlet", "outpost", "hamlet", "pagoda"), places=("farm", "farm", "outpost"),
    settled=(1.5, 3), river=True, palms=1.4,
)  # fmt: skip
BATTLEFIELD = Country(
    relief=(5, 10), plain=(3, 10), streams=(0, 1.5), paddy=(0, 0.3), jungle=(0.1, 0.2), tall_grass=(0.15, 0.28),
    craters=(110, 170), prizes=("outpost", "hilltop"), places=("outpost", "pagoda", "farm"), settled=(1.5, 3),
    trench_lines=(3, 6), palms=0.3, rocks=0.3,
)  # fmt: skip
VALLEY = Country(
    relief=(10, 16), plain=(18, 28), streams=(1, 1.5), paddy=(0.6, 0.85), jungle=(0.35, 0.5), tall_grass=(0.15, 0.3),
    craters=(0, 8), prizes=("hamlet", "hamlet", "pagoda"), places=("farm", "hamlet", "hilltop"), settled=(1.5, 3),
    rocks=0.5,
)  # fmt: skip

# Seven entries, so that seeds taken in steps of 2, 10 or 1,000 still meet them all.
COUNTRIES = (VALLEY, DELTA, HILLS, RIVER, JUNGLE, BATTLEFIELD, VALLEY)

_NAMED = {
    "valley": VALLEY,
    "delta": DELTA,
    "hills": HILLS,
    "river": RIVER,
    "jungle": JUNGLE,
    "battlefield": BATTLEFIELD,
}


def seed_for(country: str, nth: int) -> int:
    """The seed of the `nth` map of that kind of country."""
    return nth * len(COUNTRIES) + COUNTRIES.index(_NAMED[country])
