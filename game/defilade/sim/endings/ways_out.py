"""Where a team leaves the field."""

from defilade.rules.definition import Point, Side
from defilade.sim.endings import missions
from defilade.sim.state.world import World
from defilade.sim.systems import dangers
from defilade.terrain.ground import distance, off_line

_APART = 16.0  # metres between the places on the map's edge that are tried
_BERTH = 50.0  # metres that it would like to pass a known enemy by
_REARWARD = 0.5  # metres that it will go for each one further from where the enemy came from
_DETOUR = 5.0  # metres that it will go round for each of those


def way_out(world: World, side: Side, start: Point) -> Point:
    """Back to its exit zone if it came to return there; or else the nearest safe edge on its own side of the map."""
    layout, ground = world.setup.map.layout, world.ground
    returning = (
        world.forces[side].goal in ("rescue", "patrol", "raid") and (missions.verdict(world, side) or (True,))[0]
    )
    places = [zone.centre for zone in layout.exits if zone.side == side and returning]
    own, others = ([zone.centre for zone in layout.zones if (zone.side == side) == ours] for ours in (True, False))
    enemies = dangers.known_enemies(world, side, start, 6)

    def cost(place: Point) -> tuple[bool, float]:
        hostile = min(distance(place, it) for it in others) < min(distance(place, it) for it in own)
        # Only the part of the way that takes them nearer to an enemy counts against it.
        risks = [max(0.0, min(_BERTH, distance(start, it)) - off_line(it, start, place)) for it in enemies]
        rearward = _REARWARD * min(distance(place, it) for it in others)
        return hostile, distance(start, place) - rearward + _DETOUR * max(risks, default=0.0)

    for place in sorted(places, key=cost) + sorted(_edge(world), key=cost):
        if found := ground.reachable(start, place, 1.5):
            return found
    return start


def at_edge(world: World, place: Point) -> bool:
    return (
        world.ground.clamp(place, min(world.rules.withdrawal.edge, world.ground.width / 4, world.ground.height / 4))
        != place
    )


def _edge(world: World) -> list[Point]:
    width, height = world.ground.width, world.ground.height
    xs, ys = (
        [size * (n + 0.5) / count for n in range(count)]
        for size in (width, height)
        for count in [int(size / _APART) + 1]
    )
    return [(x, y) for x in xs for y in (1.0, height - 1)] + [(x, y) for x in (1.0, width - 1) for y in ys]
