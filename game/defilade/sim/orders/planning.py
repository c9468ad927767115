"""Where each man goes for an order, and by what way. The preview and the order itself both use this."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from defilade.content.battlemap import Area
from defilade.jit import Floats
from defilade.rules.definition import Point
from defilade.sim.interface.orders import Assault, Bound, FallBack, Form, Formation, Move, Patrol
from defilade.sim.orders import frontage, lanes
from defilade.sim.orders.frontage import FAR
from defilade.sim.state.actors import Man
from defilade.sim.state.components import March
from defilade.sim.state.world import World
from defilade.sim.systems import dangers
from defilade.survey.survey import tile_of
from defilade.terrain.ground import across, along, centre, distance, heading

Going = Move | Assault | FallBack | Bound | Patrol | Form
_SHORT = 25.0  # metres. For less, each man goes straight to his spot
_THREATS = 4  # that a spot is scored against
# Added to each metre of a route:
_LEAVING_GROWTH = 10.0  # outside the growth that its waypoints lie in
_OPEN = 1.0  # of a covered one, outside any growth
_SHARED = 0.25  # where another team of the same order goes; more, the nearer to its middle


class Plan(NamedTuple):
    route: list[Point]  # ends at his spot
    facing: Point
    marks: list[float]
    march: March  # one for all the men of a team


def plan(world: World, men: list[Man], order: Going, within: Sequence[Area] = ()) -> dict[int, Plan]:
    """By man. A man who cannot get there is left out. With `within`, nobody's place lies outside those areas."""
    return _Planner(world, men, order, within).plans()


def destination(man: Man) -> Point:
    """Where his orders so far leave him."""
    duty = man.duty
    for job in reversed(duty.later) if duty.later else ():
        if job.route:
            return job.route[-1]
    return duty.job.route[-1] if duty.job and duty.job.route else (man.pose.x, man.pose.y)


class _Planner:
    def __init__(self, world: World, men: list[Man], order: Going, within: Sequence[Area]) -> None:
        self.world, self.ground, self.men, self.order, self.side = world, world.ground, men, order, men[0].side
        self.starts = {man.id: destination(man) if order.queue else man.at for man in men}
        middle = centre(list(self.starts.values()))
        self.goal = middle if isinstance(order, Form) else self.ground.clamp(order.to, 0.3)
        self.via = () if isinstance(order, Form) else order.via
        self.enemies = dangers.known_enemies(world, self.side, self.goal, _THREATS)
        self.facing = self._facing(self.via[-1] if self.via else middle)
        self.hazards = dangers.hazards(world, self.side)
        exits = [zone for zone in world.setup.map.layout.exits if zone.side == self.side and zone.holds(*self.goal)]
        self.within, self.hidden = within or exits, world.survey.conceals(self.goal)
        self.pace = order.pace if isinstance(order, Move) else "run"
        covered = self.pace in ("sneak", "crawl") or getattr(order, "route", "") == "covered"
        self.exposure = dangers.exposure(world, self.side, self.goal) if covered else None
        self.tolls = dangers.tolls(world, self.hazards)
        if self.exposure is not None:
            self._add_toll(
                self.exposure * np.float32(world.rules.teams.caution) + world.survey.open * np.float32(_OPEN)
            )
        self.taken = [destination(man) for man in world.sides[self.side] if man.fit and man.id not in self.starts]

    def plans(self) -> dict[int, Plan]:
        by_unit: dict[int, list[Man]] = {}
        for man in self.men:
            by_unit.setdefault(0 if isinstance(self.order, Form) else man.member.unit, []).append(man)
        teams, way = self._with_officers(by_unit), heading(self.goal, self.facing)
        offsets = frontage.team_offsets(self.world, [[self.starts[man.id] for man in team] for team in teams], way)
        plans: dict[int, Plan] = {}
        goals: list[Point] = []
        # The middle team has first choice of the ground.
        for team, offset in sorted(zip(teams, offsets, strict=True), key=lambda it: (-it[1][0], abs(it[1][1]))):
            goals.append(self._team_goal(team, along(self.goal, way, *offset), goals))
            plans |= self._team(team, goals[-1], offset[1], last=len(goals) == len(teams))
        return {man.id: plans[man.id] for man in self.men if man.id in plans}

    def _with_officers(self, by_unit: dict[int, list[Man]]) -> list[list[Man]]:
        """An officer who has no men of his own goes with the nearest team."""
        units = self.world.units
        officers = [men for unit, men in by_unit.items() if units[unit].rank and len(men) == 1]
        teams = [men for men in by_unit.values() if men not in officers]
        for (officer,) in officers if teams else ():
            min(teams, key=lambda men: distance(self.starts[men[0].id], self.starts[officer.id])).append(officer)
        return teams or officers

    def _facing(self, last: Point) -> Point:
        """As ordered, or else the nearest enemy known, or else the way that they were going."""
        if facing := getattr(self.order, "facing", None):
            return facing[0], facing[1]
        if self.enemies and distance(self.goal, self.enemies[0]) > self.world.rules.initiative.close:
            return self.enemies[0]
        if distance(last, self.goal) < 3:
            return self.men[0].duty.facing
        return along(self.goal, heading(last, self.goal), -FAR if isinstance(self.order, FallBack) else FAR)

    def _fits(self, place: Point) -> bool:
        if self.within and not any(area.holds(*place) for area in self.within):
            return False
        return (not self.hidden or self.world.survey.conceals(place)) and not dangers.inside(place, self.hazards)

    def _team_goal(self, team: list[Man], wanted: Point, others: list[Point]) -> Point:
        """Where there is no room beside the others, it stops behind them."""
        anchor = self.ground.reachable(self.starts[team[0].id], self.goal) or self.goal
        room, back = (
            frontage.gap(self.world) * 2.5,
            heading(self.goal, self.via[-1] if self.via else self.starts[team[0].id]),
        )
        tries = [wanted, *(along(anchor, back, room * rank) for rank in range(1, len(others) + 1))]
        places = [frontage.pulled_in(self.ground, tries[0], anchor, self._fits)]
        for place in tries[1:]:
            if all(distance(places[-1], other) >= min(room, distance(wanted, other)) * 0.9 for other in others):
                return places[-1]
            places.append(frontage.pulled_in(self.ground, place, anchor, self._fits))
        return max(places, key=lambda place: min([distance(place, other) for other in others], default=0))

    def _team(self, team: list[Man], goal: Point, aside: float, *, last: bool) -> dict[int, Plan]:
        spots = self._spots(team, goal)
        team = [man for man in team if man.id in spots]
        if not team:
            return {}
        middle = centre([self.starts[man.id] for man in team])
        start = min((self.starts[man.id] for man in team), key=lambda place: distance(place, middle))
        direct = len(team) == 1 or isinstance(self.order, Form) or (not self.via and distance(start, goal) < _SHORT)
        way = None if direct else self._way(start, goal, aside, len(team))
        march = March([man.id for man in team], [])
        routes: dict[int, tuple[list[Point], list[float]] | None] = {}
        if way:
            march.men = self._slots(team, way.stations[0].way)
            for number, lane in zip(march.men, lanes.lanes(self.world, way, len(team)), strict=True):
                routes[number] = lanes.walk(self.ground, way, lane, self.starts[number], spots[number][0])
            stations = way.stations
            march.shapes = [
                (it.metres, it.shape) for n, it in enumerate(stations) if not n or it.shape != stations[n - 1].shape
            ]
            behind = self.world.rules.teams.rally
            march.rallies = [(it.metres + behind, it.at) for it in stations[::2]]
            if isinstance(self.order, FallBack):
                march.rallies = [(0.0, goal)]
            if not last:
                self._mark_as_shared(stations)
        plans = {}
        for man in team:
            spot, faces = spots[man.id]
            found = routes.get(man.id)
            if found is None and (legs := self._legs([self.starts[man.id], *self.via, spot])):
                found = [point for leg in legs for point in leg], []
            if found:
                plans[man.id] = Plan(found[0], faces, found[1], march)
        return plans

    def _slots(self, team: list[Man], way: Point) -> list[int]:
        """The leader takes the point, and the others the side that they are on."""
        leader = self.world.units[team[0].member.unit].leader
        ranked = sorted((man.id for man in team), key=lambda man: (across(self.starts[man], way), man))
        point = ranked.pop(ranked.index(leader) if leader in ranked else len(ranked) // 2)
        half = (len(ranked) + 1) // 2
        sides = ranked[:half][::-1], ranked[half:]
        return [point, *(sides[index % 2][index // 2] for index in range(len(ranked)))]

    def _spots(self, team: list[Man], goal: Point) -> dict[int, tuple[Point, Point]]:
        """Each man's place at the end, and what he faces."""
        world, order, ground, rules = self.world, self.order, self.ground, self.world.rules
        way, gap, shape = heading(self.goal, self.facing), frontage.gap(world), getattr(order, "shape", "line")
        if shape == "line":
            slots = frontage.on_line(world, team, self.starts, goal, way)
        else:
            slots = frontage.in_a_ring(team, self.starts, goal, way, gap * (1 if shape == "perimeter" else 2))
        exact = isinstance(order, Move) and order.exact
        radius = 1.5 if exact else 2.0 if isinstance(order, Form) and shape != "scatter" else rules.reflexes.cover
        reach, spots = len(team) * gap * 2 + 30, {}
        taken = [place for place in self.taken if abs(place[0] - goal[0]) < reach > abs(place[1] - goal[1])]
        others = [enemy for enemy in self.enemies if enemy != self.facing]
        for man in sorted(team, key=lambda man: (not frontage.needs_a_mate(man), distance(slots[man.id], goal))):
            start, slot = self.starts[man.id], slots[man.id]
            faces = along(goal, heading(goal, slot), FAR) if shape == "perimeter" else self.facing
            near = ground.reachable(start, frontage.pulled_in(ground, slot, goal, self._fits))
            if near is None:
                continue
            spot = None
            if not exact or any(distance(near, place) <= 1 for place in taken):
                # A slot that had to be pulled in is likely to be crowded.
                wider = radius + (0 if exact else min(distance(near, slot), gap))
                spot = ground.best_spot(
                    near, wider, faces, taken, gap, world.heights["standing"] - world.eye, hidden=self.hidden,
                    apart=rules.teams.apart, others=others,
                )  # fmt: skip
            if spot is None or not ground.connected(start, spot) or (self._fits(near) and not self._fits(spot)):
                spot = near
            spots[man.id] = spot, faces
            taken.append(spot)
            self.taken.append(spot)
        return spots

    def _way(self, start: Point, goal: Point, aside: float, count: int) -> lanes.Way | None:
        survey, exposure, stops = self.world.survey, self.exposure, [start]
        for before, point, after in zip((start, *self.via), self.via, (*self.via[1:], self.goal), strict=False):
            point = self.ground.reachable(start, point) or point
            beside = along(point, heading(before, after), 0, aside)
            fits = survey.conceals if survey.conceals(point) else self._is_safe
            stops.append(frontage.pulled_in(self.ground, beside, point, fits))
        if not (legs := self._legs([*stops, goal])):
            return None
        stations = lanes.stations_of(start, legs)
        lanes.choose_shapes(self.world, stations, self._formation(), count)
        hiding = exposure is not None or self.hidden or any(map(survey.conceals, self.via))

        def allows(place: Point, beside: Point) -> bool:
            if exposure is not None and exposure[tile_of(place, exposure)] > exposure[tile_of(beside, exposure)] + 0.2:
                return False
            return (not hiding or survey.conceals(place) or not survey.conceals(beside)) and self._is_safe(place)

        return lanes.Way(stations, self._tolls(hidden=survey.conceals(start) and self.hidden), allows)

    def _is_safe(self, place: Point) -> bool:
        return not dangers.inside(place, self.hazards)

    def _formation(self) -> Formation | None:
        in_contact = isinstance(self.order, Assault | Bound | FallBack) or self.pace == "crawl"
        return getattr(self.order, "formation", None) or ("line" if in_contact else None)

    def _legs(self, stops: list[Point]) -> list[list[Point]] | None:
        """Between two places in growth, a leg stays in it."""
        legs, here, conceals = [], stops[0], self.world.survey.conceals
        for stop in stops[1:]:
            place = self.ground.reachable(here, stop)
            leg = place and self.ground.route(here, place, self._tolls(hidden=conceals(here) and conceals(place)))
            if not (place and leg):
                return None
            legs.append(leg)
            here = place
        return legs

    def _tolls(self, *, hidden: bool) -> Floats | None:
        if not hidden:
            return self.tolls
        leaving = self.world.survey.unhidden * np.float32(_LEAVING_GROWTH)
        return leaving if self.tolls is None else leaving + self.tolls

    def _add_toll(self, toll: Floats) -> None:
        self.tolls = toll if self.tolls is None else self.tolls + toll

    def _mark_as_shared(self, stations: list[lanes.Station]) -> None:
        if self.tolls is None:
            self.tolls = np.zeros_like(self.world.survey.open)
        for row, column in (tile_of(station.at, self.tolls) for station in stations[2::3]):
            for span in (4, 9, 14):
                self.tolls[max(0, row - span) : row + span + 1, max(0, column - span) : column + span + 1] += _SHARED
