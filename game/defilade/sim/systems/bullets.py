"""Rounds in flight. All those of one tick are aimed before any of them lands, so two men can kill each other."""

from dataclasses import dataclass

from defilade.rules import shot as shots
from defilade.rules.definition import Point, enemy_of, step
from defilade.rules.dice import distribution
from defilade.sim.events import Fired
from defilade.sim.man import Man, apart
from defilade.sim.systems import will
from defilade.sim.systems.injury import Strike, part_hit, strike
from defilade.sim.systems.sighting import Line
from defilade.sim.systems.spotting import seeming_place
from defilade.sim.systems.suppression import alarm, frighten
from defilade.sim.world import World
from defilade.terrain.ground import along, distance, heading

_OVERSHOOT = 80.0  # metres past its mark that a miss is followed
_OWN_MUZZLE = 30.0  # metres within which friends know a shot for their own
_STREAK = 15.0  # metres of an unseen man's shot that those near it can make out


@dataclass(slots=True)
class Bullet:
    shooter: Man
    weapon: str
    end: Point
    near: list[tuple[int, float]]  # men that it passed, and by how much
    strike: Strike | None
    target: Man | None = None
    chance: float | None = None


def aimed(world: World, man: Man, target: Man, line: Line, shot: shots.Shot, difficulty: int) -> Bullet:
    rules, index = world.rules, man.kit.fired
    terms = shots.modifiers(rules, shot)
    margin = world.check(
        man, "shot", shot.level, difficulty, terms, world.roll(man, "shot", target.id, shot.round), target
    )
    modifier = sum([value for _, value in terms])
    chance, place = rules.check.chance(shot.level, difficulty, modifier), world.roll(man, "part", target.id, index)
    damage, weapon, hit = _damage(world, man), man.kit.gun.weapon, None
    height = (line.low + line.high) / 2
    if margin >= rules.check.success:
        part = part_hit(world, target, line.low, line.high, margin, place) or "head"
        hit = Strike(
            target,
            part,
            damage,
            "bullet",
            weapon,
            man,
            man.at,
            "aimed",
            margin >= rules.check.outstanding,
            index,
            chance,
        )
    elif world.on.penetration and line.cover:
        whole = step(rules.shot.exposure, target.pose.top / world.heights["standing"])
        if margin + whole - step(rules.shot.exposure, shot.exposed) >= rules.check.success:
            height = line.low * (1 - place / 2) - 0.05
            z, way, climb = _course(world, man, target.at, world.ground.footing(*target.at) + height)
            reach, lost = world.ground.fly(man.at, z, way, climb, line.metres, damage)
            covered = part_hit(world, target, max(0.0, height - 0.1), line.low, 0, place)
            if reach >= line.metres and covered:
                left = max(rules.damage.least, damage - round(lost))
                hit = Strike(target, covered, left, "bullet", weapon, man, man.at, "through cover", False, index)
    if hit:
        z, way, climb = _course(world, man, target.at, world.ground.footing(*target.at) + height)
        near = world.crowd.passed(man.id, z, way, climb, line.metres, rules.suppression.radius)
        return Bullet(man, weapon, target.at, near, hit, target, chance)
    wide = 0.5 + rules.shot.scatter * (rules.check.success - margin) * line.metres / 100
    bullet = _loose(world, man, target.at, height, wide, target)
    bullet.target, bullet.chance = target, chance
    return bullet


def area(world: World, man: Man, place: Point, line: Line) -> Bullet:
    wide = 0.3 + world.rules.shot.area * line.metres / 100 * (1 + man.nerve.suppression / 100)
    return _loose(world, man, place, line.low, wide, None)


def land(world: World, bullets: list[Bullet]) -> None:
    rules, content, men = world.rules, world.content, world.men
    last_from: dict[int, Man] = {}
    for bullet in bullets:
        shooter, felt, radius = bullet.shooter, False, rules.suppression.radius
        fear = rules.suppression.near_miss * content.ammunition[content.weapons[bullet.weapon].ammunition].fear
        source = shooter.at
        for number, gap in bullet.near:
            man = men[number]
            if man.side != shooter.side:
                felt, pose = True, man.pose
                if last_from.get(number) is not shooter:  # the rest of a burst tells him nothing new
                    last_from[number] = shooter
                    alarm(world, man, source, shooter)
                tx, ty = man.nerve.threat
                if tx * pose.fx + ty * pose.fy < -0.2 and not pose.pace:
                    will.wear(world, man, rules.will.behind, "Fire from behind")
            elif apart(man, shooter) < _OWN_MUZZLE:
                continue
            if man.health.status == "fit":
                frighten(world, man, fear * (1 - gap / radius), "A near miss")
        tell_of_shot(world, bullet, felt)
    for bullet in bullets:
        if bullet.strike:
            strike(world, bullet.strike)


def tell_of_shot(world: World, bullet: Bullet, felt: bool) -> None:
    shooter, hit, end, enemy = bullet.shooter, bullet.strike, bullet.end, enemy_of(bullet.shooter.side)
    start, struck = shooter.at, hit is not None and hit.how == "aimed"
    shot, target = (world.tick, shooter.side, shooter.id, bullet.weapon, start, end), bullet.target
    event = Fired(*shot, target.id if target else None, bullet.chance, struck)
    world.tell(event)
    if hit and hit.victim.side == enemy and not world.spotted(hit.victim):  # where it stopped would give him away
        event = event._replace(end=along(end, heading(start, end), _OVERSHOOT * world.roll(shooter, "unseen hit")))
    world.events[shooter.side].append(event)
    if world.spotted(shooter):
        world.events[enemy].append(Fired(*shot, hit=struck))
    elif felt:
        passed = [apart(shooter, man) for number, _ in bullet.near if (man := world.men[number]).side == enemy]
        metres = min([distance(start, end), *passed])
        end = along(start, heading(start, end), metres)
        start = along(end, heading(end, seeming_place(world, shooter, metres)), min(metres / 2, _STREAK))
        world.events[enemy].append(Fired(world.tick, shooter.side, None, bullet.weapon, start, end))


def _damage(world: World, man: Man) -> int:
    dice = world.content.ammunition[man.weapon.ammunition].damage
    return distribution(dice).draw(world.roll(man, "damage", 0, man.kit.fired))


def _course(world: World, man: Man, place: Point, height: float) -> tuple[float, Point, float]:
    """The muzzle's height, the heading and the climb of a line to a place at that height above the sea."""
    at = x, y = man.pose.x, man.pose.y
    z = world.ground.footing(x, y) + man.pose.top - world.eye
    return z, heading(at, place), (height - z) / max(distance(at, place), 0.5)


def _loose(world: World, man: Man, place: Point, height: float, wide: float, missed: Man | None) -> Bullet:
    """A bullet that goes up to `wide` astray, frightens whoever it passes, and hits whoever is in its way."""
    rules, ground, index, at = world.rules, world.ground, man.kit.fired, (man.pose.x, man.pose.y)
    across, up = world.scatter(man, "astray", index)
    mark = along(place, heading(at, place), 0, across * wide)
    z, way, climb = _course(world, man, mark, ground.footing(place[0], place[1]) + height + (up + 0.6) * wide / 2)
    damage, weapon, stray = _damage(world, man), man.kit.gun.weapon, rules.shot.stray
    power = float(damage if world.on.penetration else 0)
    reach, _ = ground.fly(at, z, way, climb, distance(at, mark) + _OVERSHOOT, power)
    near, hit = world.crowd.passed(man.id, z, way, climb, reach, max(rules.suppression.radius, stray)), None
    for number, gap in near:
        if gap < stray and (victim := world.men[number]) is not missed and (metres := apart(man, victim)) < reach:
            level = z + climb * metres - world.ground.footing(*victim.at)
            part = part_hit(world, victim, level - 0.05, level + 0.05, 0, world.roll(man, "part", number, index))
            if part:
                left = damage - round(ground.fly(at, z, way, climb, metres, power)[1])
                reach, hit = metres, Strike(victim, part, left, "bullet", weapon, man, at, "stray", False, index)
    if stray > rules.suppression.radius:
        near = [(number, gap) for number, gap in near if gap < rules.suppression.radius]
    return Bullet(man, weapon, along(at, way, reach), near, hit)
