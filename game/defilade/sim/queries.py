"""Questions that a side can ask about the battle. They use only what it knows, and change nothing."""

from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from defilade.jit import Floats
from defilade.rules import shot as shots
from defilade.rules.aircraft import AirMission
from defilade.rules.definition import Point, Side, Stance
from defilade.rules.gear import Part
from defilade.sim.combat.firing import TOO_CLOSE
from defilade.sim.combat.line_of_fire import line_of_fire, shot_at
from defilade.sim.fog import seen_by
from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import Landing
from defilade.sim.orders.issuing import willing
from defilade.sim.orders.planning import destination
from defilade.sim.state.world import World
from defilade.sim.systems import dangers
from defilade.sim.systems.posture import looks
from defilade.survey.survey import tile_of
from defilade.terrain.ground import Sight, along, distance, heading

_EXPOSED = 0.3  # of the threat map


class Prospect(NamedTuple):
    """One man's shot at another. With no `odds`, `why` says what prevents it."""

    odds: shots.Odds | None
    why: str = ""
    exposed: float = 0.0  # share of a standing man
    showing: dict[Part, float] = {}  # the share of each part that shows  # noqa: RUF012
    metres: float = 0.0
    notes: tuple[str, ...] = ()  # on the state of his weapon


class Preview(NamedTuple):
    man: int
    route: tuple[Point, ...]  # ends at his spot
    facing: Point  # the place that he will face
    cover: float  # the share of a kneeling man there that is hidden from that side
    cover_name: str
    exposed: tuple[tuple[Point, ...], ...] = ()  # the stretches of his route that known or likely enemies can see
    point: bool = False  # he leads his team, so his route is its own


class Queries:
    """With no side, they are all-seeing."""

    def __init__(self, world: World, side: Side | None) -> None:
        self._world, self._side = world, side

    def odds(self, shooter: int, target: int) -> Prospect:
        """His next round at that man, exactly as it would be rolled now."""
        world = self._world
        if not (shooter in world.men and 0 <= target < len(world.actors)):
            return Prospect(None, "There is no such man")
        man, enemy = world.men[shooter], world.actors[target]
        if self._side not in (None, man.side) or man.side == enemy.side:
            return Prospect(None, "It takes one of your men and one of theirs")
        if self._side and not world.spotted(enemy):
            return Prospect(None, "Nobody has him in sight")
        if not man.fit:
            return Prospect(None, "He is out of action")
        metres = distance(man.at, enemy.at)
        notes = tuple(filter(None, (note(world, man, metres) for note in world.hooks.shot_notes)))
        if metres < man.weapon.min_range:
            return Prospect(None, TOO_CLOSE, metres=metres)
        for other in world.hooks.other_odds:
            if isinstance(found := other(world, man, enemy), str):
                return Prospect(None, found, metres=metres)
            if found:
                return Prospect(found, "", 1.0, dict.fromkeys(world.rules.damage.parts, 1.0), metres, notes)
        line = line_of_fire(world, man, enemy.at, enemy.pose.top)
        if isinstance(line, str):
            return Prospect(None, line, metres=distance(man.at, enemy.at))
        shot, top = shot_at(world, man, enemy, line), enemy.pose.top
        showing = world.rules.damage.showing(looks(world, enemy), line.low / top, line.high / top)
        if man.launches:
            shot.exposed, shot.cover = 1.0, "aimed at the ground"
        odds = shots.odds(world.rules, shot)
        why = "Out of range" if odds is None else "" if world.sees(man, target) else "He has not spotted him yet"
        return Prospect(odds, why, (line.high - line.low) / world.heights["standing"], showing, line.metres, notes)

    def preview(self, order: Order) -> tuple[Preview, ...]:
        """Where each man would go, and by what way. Empty for an order that takes nobody anywhere."""
        world, side = self._world, self._side
        men = willing(world, side, order, [])[0] if side else []
        plan = world.order_rules[type(order)].plan
        if not (side and men and plan):
            return ()
        previews, exposure = [], None
        kneeling, eye = world.heights["kneeling"], world.heights["standing"] - world.eye
        for man, (route, facing, _, march) in plan(world, men, order).items():
            spot, start = route[-1], destination(world.men[man]) if order.queue else world.men[man].at
            threat = world.ground.clamp(along(spot, heading(spot, facing), min(40.0, distance(spot, facing))))
            sight = world.ground.sight(threat, eye, spot, kneeling)
            exposure = dangers.exposure(world, side, getattr(order, "to", spot)) if exposure is None else exposure
            exposed = _exposed([start, *route], exposure)
            previews.append(
                Preview(
                    man, tuple(route), facing, 1 - sight.exposed / kneeling, sight.cover, exposed, man == march.men[0]
                )
            )
        return tuple(previews)

    def landing(self, at: Point, mission: AirMission) -> Landing:
        """The pilot's three checks for that zone, as they would be rolled with no fire on him."""
        grades = [grade(self._world, self._side or "blue", at, mission) for grade in self._world.hooks.landings]
        return grades[0] if grades else Landing("none", why="The aircraft rules are switched off")

    def sight_line(self, start: Point, stance: Stance, end: Point) -> Sight:
        """What a man at `start` would see of one standing at `end`. Sight fails at a density of `spotting.opaque`."""
        world = self._world
        start, end = world.ground.clamp(start, 0.01), world.ground.clamp(end, 0.01)
        sight = world.sight(start, world.heights[stance] - world.eye, end, world.heights["standing"])
        return sight._replace(density=sight.density + world.air.density * distance(start, end))

    def seen(self) -> Floats:
        """By tile, 0 to 1: how clearly the side's men would see a kneeling man there."""
        if self._side is None:
            return np.ones(self._world.ground.shapes.kinds.shape, np.float32)
        men = self._world.sides[self._side]
        return self._seen_by([(man.at, man.pose.top) for man in men if man.fit and not man.duty.lost])

    def view_from(self, point: Point, stance: Stance) -> Floats:
        """The same grid as `seen`, for one man at any place."""
        return self._seen_by([(point, self._world.heights[stance])])

    def found_at(self, man: int) -> float:
        """Metres at which a skilled enemy in front of him, standing, has even odds of spotting him in one look."""
        world = self._world
        if man not in world.men or self._side not in (None, world.men[man].side):
            return 0.0
        return world.table.found_at(world, world.men[man])

    def _seen_by(self, men: list[tuple[Point, float]]) -> Floats:
        world = self._world
        return seen_by(men, world.ground, world.rules, world.air.density, world.smoke)


def _exposed(path: list[Point], exposure: Floats) -> tuple[tuple[Point, ...], ...]:
    points = [
        along(a, heading(a, b), metres) for a, b in pairwise(path) for metres in range(0, ceil(distance(a, b)), 3)
    ]
    runs = groupby([*points, path[-1]], lambda point: exposure[tile_of(point, exposure)] > _EXPOSED)
    return tuple(stretch for seen, run in runs if seen and len(stretch := tuple(run)) > 1)
