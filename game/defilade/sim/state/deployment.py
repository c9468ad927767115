"""Where a side's men stand as a battle opens: attackers in their formations, and defenders in their works."""

from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from defilade.content.battlemap import Area
from defilade.content.catalogue import Setup
from defilade.content.scenario import Deployment
from defilade.errors import DefiladeError
from defilade.rules import chance
from defilade.rules.definition import Point, Side, enemy_of
from defilade.sim.state.components import UnitState
from defilade.survey.kernels import blur
from defilade.survey.survey import survey_of
from defilade.terrain.ground import Ground, along, centre, distance, heading

_FAR = 200.0  # metres to the place that a team faces when only its direction matters
_WORKS = 0.45  # of the survey's cover, from which a tile is a place to defend


@dataclass
class Group:
    """A unit's own men, before they have places."""

    unit: UnitState
    roles: list[str]
    deployment: Deployment
    places: list[Point] = field(default_factory=list)
    facing: Point = (0.0, 0.0)


def zone_of(setup: Setup, side: Side) -> Area:
    return next(zone for zone in setup.map.layout.zones if zone.side == side)


def deploy(setup: Setup, ground: Ground, seed: int, side: Side, groups: list[Group], taken: list[Point]) -> None:
    """Gives each group its places, its facing and its rally point."""
    layout, manned = setup.map.layout, [group for group in groups if group.roles]
    zones, free = (
        [zone for zone in layout.zones if zone.side == side],
        [it for it in manned if it.deployment.at is None],
    )
    placer = _Placer(setup, ground, seed, zone_of(setup, enemy_of(side)).centre, taken)
    for index, zone in enumerate(zones):
        held = [it for it in layout.objectives if it.side == side and zone.holds(*it.centre)]
        batch = free[index :: len(zones)]
        if left := placer.in_works(batch, zone, [it.centre for it in held]) if held else batch:
            placer.in_wedges(left, zone)
    for at in dict.fromkeys(group.deployment.at for group in manned if group.deployment.at):
        placer.on_line([group for group in manned if group.deployment.at == at], at)
    for group in manned:
        middle = centre(group.places)
        group.unit.rally = ground.clamp(
            along(middle, heading(group.facing, middle), setup.content.rules.teams.rally), 4
        )


class _Placer:
    def __init__(self, setup: Setup, ground: Ground, seed: int, enemy: Point, taken: list[Point]) -> None:
        self.setup, self.ground, self.rules, self.seed = setup, ground, setup.content.rules, seed
        self.enemy, self.taken = enemy, taken
        self.gap = min(self.rules.teams.closed, self.rules.reflexes.interval)

    def in_works(self, groups: list[Group], zone: Area, objectives: list[Point]) -> list[Group]:
        """Each team takes a stretch of the trenches, bunkers or walls. Returns those that there is none for."""
        patch, middle = (
            survey_of(self.ground, self.rules).around(zone.centre, beyond=zone.width + zone.height),
            centre(objectives),
        )
        works = (patch.cover > _WORKS) * patch.inside(zone, 1) * (1 - patch.bad) * (patch.cover + patch.dug)
        score = (
            blur(blur(blur(works))) * 10
            - patch.metres_from_nearest(objectives, 1e4) / 40
            - patch.metres_from(self.enemy) / 60
        )
        anchor, left = self._footing(zone.centre), []
        for group in groups:
            post = patch.best(score + 100 * np.minimum(works, 1), 1, 0)[0]
            near = works * (patch.metres_from(post) < len(group.roles) * self.gap * 0.7)
            slots = []
            for _ in group.roles:
                slot = patch.best(100 * np.minimum(near, 1) + 5 * near - patch.metres_from(post), 1, 0)[0]
                if not near.any():
                    break
                slots.append(slot)
                clear = patch.metres_from(slot) > self.gap * 0.8
                near, works = near * clear, works * clear
            if 2 * len(slots) < len(group.roles):
                left.append(group)
                continue
            # Those at the back of the position face outwards, and the rest towards the enemy.
            out, way = heading(middle, post), heading(post, self.enemy)
            rear = distance(middle, post) > 2 * self.gap and out[0] * way[0] + out[1] * way[1] < 0
            group.facing = group.deployment.facing or along(post, out if rear else way, _FAR)
            slots += [along(post, way, -self.gap, self.gap * (n - 1)) for n in range(len(group.roles) - len(slots))]
            group.places = [self._spot(anchor, slot, 2.5, group.facing, zone) for slot in slots]
            score = score - 3 * (patch.metres_from(post) < 5 * self.gap)
        return left

    def in_wedges(self, groups: list[Group], zone: Area) -> None:
        """Side by side, in as many rows as the zone needs, and as far apart as it allows."""
        facing, largest = groups[0].deployment.facing or self.enemy, max(len(group.roles) for group in groups)
        x, y = heading(zone.centre, facing)
        way = (1.0 if x > 0 else -1.0, 0.0) if abs(x) >= abs(y) else (0.0, 1.0 if y > 0 else -1.0)
        width, depth = (zone.height, zone.width) if way[0] else (zone.width, zone.height)

        def step(abreast: int) -> float:
            """Sideways and back from one man of a wedge to the next."""
            rows = -(-len(groups) // abreast)
            return min(width / (abreast * largest), depth / (rows * (largest // 2 + 1) * 0.75), self.gap)

        abreast = max(range(len(groups), 0, -1), key=step)
        rows, side, anchor = -(-len(groups) // abreast), max(step(abreast), 2.5), self._footing(zone.centre)
        deep = side * (largest // 2 + 1) * 0.75
        for index, group in enumerate(groups):
            row, in_row = index // abreast, min(abreast, len(groups) - index // abreast * abreast)
            ahead = ((rows - 1) / 2 - row) * deep + side * (largest // 2) / 2
            point = along(zone.centre, way, ahead, (index % abreast - (in_row - 1) / 2) * side * largest)
            for slot in range(len(group.roles)):
                # In an exact pattern, ties between teams would always be broken the same way, and favour one end of a
                # map.
                dx, dy = (chance.roll(self.seed, 0, len(self.taken), "place", axis) - 0.5 for axis in (0, 1))
                rank = (slot + 1) // 2
                place = along(point, way, dx - rank * side, dy + rank * side * (-1 if slot % 2 else 1))
                group.places.append(self._spot(anchor, place, self.rules.reflexes.cover * 0.6, facing, zone))
            group.facing = group.deployment.facing or along(centre(group.places), heading(zone.centre, facing), _FAR)

    def on_line(self, groups: list[Group], at: Point) -> None:
        """For those whose place the scenario gives."""
        count, facing = sum(len(group.roles) for group in groups), groups[0].deployment.facing or self.enemy
        way, gap, anchor = heading(at, facing), (self.gap + self.rules.teams.apart) / 2, self._footing(at)
        abreast = min(
            count, max(5, int(max(self.ground.width, self.ground.height) / gap)), max(15, int(4 * sqrt(count)))
        )
        rows, index = -(-count // abreast), 0
        for group in groups:
            for _ in group.roles:
                slot = along(
                    at, way, ((rows - 1) / 2 - index // abreast) * gap, (index % abreast - (abreast - 1) / 2) * gap
                )
                group.places.append(self._spot(anchor, slot, 3.0 * (count > 1), facing, None, gap))
                index += 1
            group.facing = group.deployment.facing or along(centre(group.places), way, _FAR)

    def _footing(self, near: Point) -> Point:
        """A place near this one to stand, from which the first objective can be reached if that is possible at all."""
        ground = self.ground
        for objective in self.setup.map.layout.objectives[:1]:
            goal = ground.best_spot(objective.centre, 12, near, [], 1, 1)
            if goal and (place := ground.reachable(goal, near, 12)):
                return place
        if place := ground.best_spot(ground.clamp(near), 60, near, [], 1, 1):
            return place
        raise DefiladeError(f"There is nowhere to stand near {near[0]:.0f}, {near[1]:.0f} m. Move that zone or unit.")

    def _spot(
        self, anchor: Point, slot: Point, radius: float, facing: Point, zone: Area | None, gap: float = 0
    ) -> Point:
        ground, soldiers, gap = self.ground, self.rules.soldiers, gap or self.gap
        near = ground.reachable(anchor, ground.clamp(slot)) or anchor
        for reach in (radius, 6, 15, 40, 120):
            others = [(x, y) for x, y in self.taken if abs(x - near[0]) < reach + gap > abs(y - near[1])]
            eye = soldiers.height["standing"] - soldiers.eye
            spot = ground.best_spot(near, reach, facing, others, gap, eye, apart=self.rules.teams.apart)
            if spot and (reach > 15 or ground.connected(anchor, spot)):
                strays = zone and zone.holds(*near) and not zone.holds(*spot)
                self.taken.append(near if strays and all(distance(near, other) > 1 for other in others) else spot)
                return self.taken[-1]
        raise DefiladeError("There is no room on the map for so many men. Use fewer, or a larger map.")
