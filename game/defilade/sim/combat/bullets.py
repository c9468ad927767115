"""Rounds in flight. All those of one tick are aimed before any of them lands, so two men can kill each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from defilade.rules import shot as shots
from defilade.rules.definition import Point, enemy_of
from defilade.rules.dice import distribution
from defilade.sim.combat.alarm import alarm
from defilade.sim.combat.injury import Strike, part_hit, strike
from defilade.sim.combat.line_of_fire import Line
from defilade.sim.interface.events import Fired
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.world import World
from defilade.sim.systems.spotting import seeming_place
from defilade.terrain.ground import along, distance, heading

_OVERSHOOT = 80.0  # metres past its mark that a miss is followed
_OWN_MUZZLE = 30.0  # metres within which friends know a shot for their own
_STREAK = 15.0  # metres of an unseen man's shot that those near it can make out


@dataclass(slots=True)
class Bullet:
    shooter: Actor
    weapon: str
    end: Point
    near: list[tuple[int, float]]  # men that it passed, and by how much
    strike: Strike | None
    target: Actor | None = None
    chance: float | None = None
    further: Sequence[Strike] = ()


@dataclass(slots=True)
class Round:
    """An aimed round, while it is being settled."""

    man: Man
    target: Actor
    line: Line
    shot: shots.Shot
    margin: int
    damage: int
    part_roll: float
    height: float  # above the target's feet
    strike: Strike | None = None


def aimed(world: World, man: Man, target: Actor, line: Line, shot: shots.Shot, difficulty: int) -> Bullet:
    rules, check, index, weapon = world.rules, world.rules.check, man.kit.fired, man.kit.gun.weapon
    terms, roll = shots.modifiers(rules, shot), world.roll(man, "shot", target.id, shot.round)
    margin = world.check(man, "shot", shot.level, difficulty, terms, shot.dice, roll, target)
    chance = check.chance(shot.level, difficulty, sum([value for _, value in terms]), shot.dice)
    part_roll, height = world.roll(man, "part", target.id, index), (line.low + line.high) / 2
    fired = Round(man, target, line, shot, margin, _damage(world, man), part_roll, height)
    if margin >= check.success:
        part, critical = part_hit(world, target, line.low, line.high, margin, part_roll), margin >= check.outstanding
        fired.strike = Strike(
            target, part or "head", fired.damage, "bullet", weapon, man, man.at, "aimed", critical, index, chance
        )
    else:
        for hook in world.hooks.on_miss:
            hook(world, fired)
    if fired.strike:
        z, way, climb = course(world, man, target.at, world.ground.footing(*target.at) + fired.height)
        near = world.table.passed(man.id, z, way, climb, line.metres, rules.suppression.radius)
        further = [hit for more in world.hooks.further_strikes for hit in more(world, fired)]
        return Bullet(man, weapon, target.at, near, fired.strike, target, chance, further)
    wide = 0.5 + rules.shot.scatter * (check.success - margin) * line.metres / 100
    bullet = _loose(world, man, target.at, fired.height, wide, target)
    bullet.target, bullet.chance = target, chance
    return bullet


def area(world: World, man: Man, place: Point, line: Line) -> Bullet:
    wide = 0.3 + world.rules.shot.area * line.metres / 100 * (1 + man.nerve.suppression / 100)
    return _loose(world, man, place, line.low, wide, None)


def land(world: World) -> None:
    bullets, world.volley = world.volley, []
    last_from: dict[int, Actor] = {}
    for bullet in bullets:
        shooter, felt, missed = bullet.shooter, False, []
        for number, gap in bullet.near:
            if (man := world.men.get(number)) is None:
                continue
            if man.side != shooter.side:
                felt = felt or man.fit
                if last_from.get(number) is not shooter:  # the rest of a burst tells him nothing new
                    last_from[number] = shooter
                    alarm(world, man, shooter.at, shooter)
            elif apart(man, shooter) < _OWN_MUZZLE:
                continue
            if man.health.status == "fit":
                missed.append((man, gap))
        for hook in world.hooks.on_near_miss if missed else ():
            hook(world, bullet, missed)
        emit_shot(world, bullet, felt)
    for bullet in bullets:
        if bullet.strike:
            strike(world, bullet.strike)
        for hit in bullet.further:
            strike(world, hit)


def emit_shot(world: World, bullet: Bullet, felt: bool) -> None:
    shooter, hit, end, enemy = bullet.shooter, bullet.strike, bullet.end, enemy_of(bullet.shooter.side)
    start, struck = shooter.at, hit is not None and hit.how == "aimed"
    shot, target = (world.tick, shooter.side, shooter.id, bullet.weapon, start, end), bullet.target
    event = Fired(*shot, target.id if target else None, bullet.chance, struck)
    world.emit(event)
    if hit and hit.victim.side == enemy and not world.spotted(hit.victim):  # where it stopped would give him away
        event = event._replace(end=along(end, heading(start, end), _OVERSHOOT * world.roll(shooter, "unseen hit")))
    world.events[shooter.side].append(event)
    if world.spotted(shooter):
        world.events[enemy].append(Fired(*shot, hit=struck))
    elif felt:
        passed = [apart(shooter, man) for number, _ in bullet.near if (man := world.actors[number]).side == enemy]
        metres = min([distance(start, end), *passed])
        end = along(start, heading(start, end), metres)
        start = along(end, heading(end, seeming_place(world, shooter, metres)), min(metres / 2, _STREAK))
        world.events[enemy].append(Fired(world.tick, shooter.side, None, bullet.weapon, start, end))


def _damage(world: World, man: Man) -> int:
    dice = world.content.ammunition[man.weapon.ammunition].damage
    return distribution(dice).draw(world.roll(man, "damage", 0, man.kit.fired))


def course(world: World, man: Man, place: Point, height: float) -> tuple[float, Point, float]:
    """The muzzle's height, the heading and the climb of a line to a place at that height above the sea."""
    at = x, y = man.pose.x, man.pose.y
    z = world.ground.footing(x, y) + man.pose.top - world.eye
    return z, heading(at, place), (height - z) / max(distance(at, place), 0.5)


def _loose(world: World, man: Man, place: Point, height: float, wide: float, missed: Actor | None) -> Bullet:
    """A bullet that goes up to `wide` astray, frightens whoever it passes, and hits whoever is in its way."""
    rules, ground, index, at = world.rules, world.ground, man.kit.fired, (man.pose.x, man.pose.y)
    across, up = world.scatter(man, "astray", index)
    mark = along(place, heading(at, place), 0, across * wide)
    z, way, climb = course(world, man, mark, ground.footing(place[0], place[1]) + height + (up + 0.6) * wide / 2)
    damage, weapon, stray = _damage(world, man), man.kit.gun.weapon, rules.shot.stray
    power = max([pierce(damage) for pierce in world.hooks.piercing], default=0.0)
    reach, _ = ground.fly(at, z, way, climb, distance(at, mark) + _OVERSHOOT, power)
    near, hit = world.table.passed(man.id, z, way, climb, reach, max(rules.suppression.radius, stray)), None
    for number, gap in near:
        if gap < stray and (victim := world.actors[number]) is not missed and (metres := apart(man, victim)) < reach:
            level = z + climb * metres - world.ground.footing(*victim.at)
            part = part_hit(world, victim, level - 0.05, level + 0.05, 0, world.roll(man, "part", number, index))
            if part:
                left = damage - round(ground.fly(at, z, way, climb, metres, power)[1])
                reach, hit = metres, Strike(victim, part, left, "bullet", weapon, man, at, "stray", False, index)
    if stray > rules.suppression.radius:
        near = [(number, gap) for number, gap in near if gap < rules.suppression.radius]
    return Bullet(man, weapon, along(at, way, reach), near, hit)
