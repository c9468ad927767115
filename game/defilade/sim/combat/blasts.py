"""Explosions, smoke and flares."""

from collections.abc import Iterator

import numpy as np

from defilade.rules.definition import SIDES, Point, Side
from defilade.rules.dice import distribution
from defilade.sim.combat.alarm import alarm
from defilade.sim.combat.injury import Strike, part_hit, strike
from defilade.sim.interface.events import Exploded
from defilade.sim.interface.views import Thing
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Cloud, Missile
from defilade.sim.state.world import World
from defilade.sim.systems.posture import rouse
from defilade.terrain.ground import NO_SMOKE, along, distance, heading


def burst(world: World) -> None:
    for missile in world.entities.all(Missile):
        if missile.bursts > world.tick and world.tick in (missile.left, missile.lands) and not missile.falling:
            for man in world.near(missile.end, world.content.explosives[missile.explosive].wounding):
                if man.side == missile.side or world.tick == missile.lands:
                    rouse(world, man)
        elif missile.bursts <= world.tick:
            world.entities.remove(missile)
            roofed = missile.falling and world.ground.roof(*missile.end) >= world.rules.grenades.roof
            source = missile.end if missile.falling else missile.start
            explode(world, missile.explosive, missile.end, world.men[missile.by], source, missile.id, harmless=roofed)


def explode(
    world: World, name: str, at: Point, by: Man | None, source: Point, index: int, *,
    way: Point = (1.0, 0.0), harmless: bool = False,
) -> None:  # fmt: skip
    """Fragments use the geometry of bullets, so lying flat or in a trench helps. `way` is where a claymore faces."""
    explosive, rules = world.content.explosives[name], world.rules.grenades
    heard = [side for side in SIDES if world.near(at, explosive.noise * world.air.hearing, side)]
    world.emit(Exploded(world.tick, name, at), *heard)
    if explosive.smoke or explosive.light:
        world.entities.add(Cloud(world.new_id(None), name, at, world.tick))
    strikes = []
    for man in world.actors_near(at, explosive.wounding * rules.fear) if explosive.wounding else ():
        metres, (dx, dy) = max(distance(at, man.at), 0.5), heading(at, man.at)
        if isinstance(man, Man) and man.fit:
            _startle(world, man, explosive.fear * max(0.0, 1 - metres / (explosive.wounding * rules.fear)), source, by)
        if harmless or metres >= explosive.wounding or dx * way[0] + dy * way[1] < explosive.arc - 1e-9:
            continue
        sight, close = world.ground.sight(at, rules.burst, man.at, man.pose.top), explosive.lethal / metres
        expected = rules.fragments * close * close * sight.exposed / world.heights["standing"]
        for fragment in range(min(rules.most, int(expected + world.roll(man, "fragments", index)))):
            if part := part_hit(world, man, sight.low, sight.high, 0, world.roll(man, "fragment", index, fragment)):
                damage = distribution(explosive.damage).draw(world.roll(man, "fragment damage", index, fragment))
                if metres > explosive.lethal:
                    damage = round(damage * (explosive.lethal / metres + 1) / 2)
                strikes.append(Strike(man, part, damage, "fragment", name, by, source, "fragment", False, fragment))
    for hit in strikes:
        strike(world, hit)


def _startle(world: World, man: Man, fear: float, source: Point, by: Man | None) -> None:
    if by is None or by.side != man.side:
        alarm(world, man, source, by, bullet=False)
    else:
        fear /= 2  # he knew that it was coming
    for hook in world.hooks.on_blast:
        hook(world, man, fear)


def cloud_now(world: World, cloud: Cloud) -> tuple[Point, float, float]:
    """Its centre, its radius and the share of it that is left. Smoke grows, drifts and thins."""
    explosive, age = world.content.explosives[cloud.explosive], world.tick - cloud.lit
    spent = min(1.0, age / max(1, explosive.lasts))
    if not explosive.smoke:
        return cloud.at, explosive.light, 1 - spent
    grown = min(1.0, (age + 1) / world.rules.grenades.smoke_growth)
    at = along(cloud.at, world.setup.scenario.wind, age * world.rules.time.tick / 2)  # its foot stays on the canister
    return at, explosive.smoke * grown * (1 + spent / 3), 1 - spent * spent * spent


def drift(world: World) -> None:
    """Lay out the smoke and the lights as the kernels read them."""
    smoke, lights = [], []
    for cloud in world.entities.all(Cloud):
        (x, y), radius, share = cloud_now(world, cloud)
        if share <= 0:
            world.entities.remove(cloud)
        elif world.content.explosives[cloud.explosive].smoke:
            smoke.append((x, y, radius, share * world.rules.grenades.smoke_density))
        else:
            lights.append((x, y, radius, share))
    world.smoke = np.array(smoke, np.float64) if smoke else NO_SMOKE
    world.lights = np.array(lights, np.float64) if lights else NO_SMOKE


def endangers(world: World, man: Man, explosive: str, place: Point) -> bool:
    """A burst there would be too near a friend."""
    return world.friends_near(place, world.content.explosives[explosive].lethal * world.rules.grenades.safe, man.side)


def things(world: World, side: Side | None) -> Iterator[Thing]:
    """Smoke and flares rise high enough for everybody to see."""
    explosives = world.content.explosives
    for cloud in world.entities.all(Cloud):
        (x, y), radius, share = cloud_now(world, cloud)
        smoke = explosives[cloud.explosive].smoke
        yield Thing(cloud.id, "smoke" if smoke else "flare", None, x, y, radius, share, explosive=cloud.explosive)
    for missile in world.entities.all(Missile):
        if missile.falling:
            continue
        share = min(1.0, (world.tick - missile.left) / (missile.lands - missile.left))
        at = along(missile.start, (missile.end[0] - missile.start[0], missile.end[1] - missile.start[1]), share)
        reach, men = explosives[missile.explosive].wounding, world.sides[side] if side and share >= 1 else ()
        if side in (None, missile.side) or any(man.fit and distance(man.at, at) < reach for man in men):
            yield Thing(missile.id, "missile", missile.side, *at, 0.0, share, explosive=missile.explosive)
