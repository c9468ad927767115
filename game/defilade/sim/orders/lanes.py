"""A team's way, and each man's lane along it: to one side where there is room, and in file where there is none."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from defilade.jit import Floats
from defilade.rules.definition import Point
from defilade.sim.interface.orders import Formation
from defilade.sim.state.world import World
from defilade.terrain.ground import Ground, along, distance, heading

_STEP = 7.0  # metres between stations, at the most
_SLANT = 0.71  # of the interval, that each man of a wedge keeps both to the side of the one ahead and behind him
_SHORTEST_FILE = 3  # stations. A team does not change its formation for less


@dataclass(slots=True)
class Station:
    at: Point
    metres: float  # from the start
    fixed: bool  # it is one of the order's waypoints
    way: Point = (1.0, 0.0)
    shape: Formation = "wedge"
    interval: float = 0.0


@dataclass(slots=True)
class Way:
    """The line that the middle of a team follows."""

    stations: list[Station]
    tolls: Floats | None  # those that it was found with
    allows: Callable[[Point, Point], bool]  # whether a man may walk at a place, beside this one on the way itself


def stations_of(start: Point, legs: list[list[Point]]) -> list[Station]:
    stations = [Station(start, 0.0, False)]
    for leg in legs:
        for point in leg:
            last = stations[-1]
            length = distance(last.at, point)
            way, parts = heading(last.at, point), int(length / _STEP) + 1
            for metres in (length * part / parts for part in range(1, parts)):
                stations.append(Station(along(last.at, way, metres), last.metres + metres, False))
            stations.append(Station(point, last.metres + length, False))
        stations[-1].fixed = leg is not legs[-1]
    for index, station in enumerate(stations):
        station.way = heading(stations[max(0, index - 2)].at, stations[min(len(stations) - 1, index + 2)].at)
    return stations


def choose_shapes(world: World, stations: list[Station], fixed: Formation | None, men: int) -> None:
    """Unless it is fixed: wedge in the open, and file on tracks and in thick growth or darkness."""
    interval = world.rules.reflexes.interval
    closed, thick = (
        min(interval, world.rules.teams.closed),
        [world.dark or world.survey.conceals(it.at) for it in stations],
    )
    files = [blind or world.ground.pace(*it.at) > 1 for it, blind in zip(stations, thick, strict=True)]
    long_enough = stations[-1].metres > 1.5 * men * closed  # to be worth stringing out for
    for index, station in enumerate(stations):
        around = files[max(0, index - _SHORTEST_FILE + 1) : index + _SHORTEST_FILE]
        station.shape = fixed or ("file" if long_enough and 2 * sum(around) > len(around) else "wedge")
        station.interval = closed if thick[index] else interval


def lanes(world: World, way: Way, count: int) -> list[list[tuple[Point, float]]]:
    """For each slot of the formation, and each station: his place, and how far the team has come when he is there."""
    stations, closed = way.stations, min(world.rules.reflexes.interval, world.rules.teams.closed)
    asides = [_asides(world.ground, way, slot) for slot in range(count)]
    for index, station in enumerate(stations):
        if count > 1 and station.shape != "file" and not any(aside[index] for aside in asides):
            station.shape, station.interval = "file", closed  # a bridge or a door
    found = []
    for slot, aside in enumerate(asides):
        aside = _eased(stations, aside, 1.0, min)
        back = _eased(stations, [_back(station, slot) for station in stations], -0.5, max)
        side = -1 if slot % 2 else 1
        found.append([(along(it.at, it.way, 0, side * aside[n]), it.metres + back[n]) for n, it in enumerate(stations)])
    return found


def _back(station: Station, slot: int) -> float:
    rank = slot if station.shape == "file" else (slot + 1) // 2 * _SLANT if station.shape == "wedge" else 0
    return rank * station.interval


def _asides(ground: Ground, way: Way, slot: int) -> list[float]:
    """How far to his side he can keep at each station, on going as good as the way's own."""
    side, rank, asides, places = -1 if slot % 2 else 1, (slot + 1) // 2, [], []
    for station in way.stations:
        wanted = rank * station.interval * {"file": 0, "wedge": _SLANT, "line": 1}[station.shape]
        aside, place = 0.0, station.at
        for metres in (wanted, wanted * 0.6) if wanted else ():
            at = along(station.at, station.way, 0, side * metres)
            going = ground.can_stand(*at) and ground.pace(*at) * 1.9 > ground.pace(*station.at)
            if going and way.allows(at, station.at) and ground.walk_cost(station.at, at) is not None:
                aside, place = metres, at
                break
        asides.append(aside)
        places.append(place)
    for index in [index for index in range(1, len(places)) if asides[index - 1] and asides[index]]:
        cost, (before, now) = ground.walk_cost(places[index - 1], places[index]), way.stations[index - 1 : index + 1]
        usual = (ground.walk_cost(before.at, now.at) or 0.0) / max(0.1, now.metres - before.metres)
        if cost is None or cost > 2 * usual * distance(places[index - 1], places[index]) + 2:
            asides[index - 1] = asides[index] = 0.0
    return asides


def _eased(
    stations: list[Station], values: list[float], slope: float, limit: Callable[[float, float], float]
) -> list[float]:
    """So that nobody has to jump: a value changes by no more than `slope` a metre."""
    values, indices = list(values), range(len(stations))
    for order in (indices, indices[::-1]):
        for before, index in pairwise(order):
            metres = abs(stations[index].metres - stations[before].metres)
            values[index] = limit(values[index], values[before] + slope * metres)
    return values


def walk(
    ground: Ground, way: Way, lane: list[tuple[Point, float]], start: Point, spot: Point
) -> tuple[list[Point], list[float]] | None:
    """One man's route and its marks: into his lane, along it, and out to his spot."""
    stations = way.stations
    fixed = [index for index, station in enumerate(stations) if station.fixed]
    first = min(range(1 + (fixed[0] if fixed else len(lane) - 1)), key=lambda index: distance(start, lane[index][0]))
    first = _slanting(lane, start, first, fixed[0] if fixed else len(lane) - 1, 1)
    last = _slanting(lane, spot, len(lane) - 1, fixed[-1] if fixed else 0, -1)
    stops = [stop for stop in lane[first : last + 1] if ground.can_stand(*stop[0])]
    route: list[Point] = []
    marks: list[float] = []
    here = start
    for place, mark in [*stops, (spot, lane[-1][1])]:
        cost = ground.walk_cost(here, place)
        straight = cost is not None and (cost < 2 * distance(here, place) + 4 or (route and place is not spot))
        leg = (
            [place]
            if straight and (way.tolls is None or distance(here, place) < 2 * _STEP)
            else ground.route(here, place, way.tolls)
        )
        if leg is None:
            if place is spot:
                return None
            continue
        if (
            len(route) > 1
            and len(leg) == 1
            and _in_step(route[-2], here, place, marks[-1] - marks[-2], mark - marks[-1])
        ):
            del route[-1], marks[-1]
        route += leg
        marks += [mark - distance(point, place) for point in leg]
        here = place
    return route, marks


def _slanting(lane: list[tuple[Point, float]], place: Point, index: int, limit: int, step: int) -> int:
    """The station at which to join or leave a lane, so as not to turn sharply for a place beside it."""
    corner = lane[index][0]
    while index != limit and distance(corner, lane[index][0]) < max(4.0, distance(corner, place)):
        index += step
    return index


def _in_step(before: Point, middle: Point, after: Point, first: float, second: float) -> bool:
    """The middle one of three points says nothing: the lane is straight there, and he neither gains nor drops back."""
    a, b = distance(before, middle), distance(middle, after)
    return a + b - distance(before, after) < 1e-6 and abs(first - a) + abs(second - b) < 1e-6
