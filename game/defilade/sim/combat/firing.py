"""Aiming and pulling the trigger: initiative, hurrying, cadence and stoppages."""

from math import ceil

from defilade.rules import shot as shots
from defilade.rules.check import EPIC
from defilade.rules.definition import Point
from defilade.rules.gear import Weapon
from defilade.rules.handling import Cadence
from defilade.sim.combat import blasts, bullets
from defilade.sim.combat.line_of_fire import Hindrance, Line, line_of_fire, shot_at
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.world import World
from defilade.sim.systems.posture import face, resting_stance, stop, take_stance, wait
from defilade.terrain.ground import along, distance, heading

HOPELESS = "Holding fire: no chance of a hit"
TOO_CLOSE = "Too close for his weapon"
ABSORBED = 4  # beats that he stays on a shot without a second thought, unless news wakes him
_ELBOW_ROOM = 0.55  # metres that a line of fire must clear a friend by, and more as the rounds spread


def engage(world: World, man: Man, target: Actor, least: float = 0.0, holding: str = "") -> str | None:
    """Aim at a man whom he sees, and fire when ready. Returns why he cannot, or None.

    He passes up a shot with less chance than `least`. With `holding`, he aims but does not fire, for that reason.
    """
    aim, rules, tick, place = man.aim, world.rules, world.tick, (target.pose.x, target.pose.y)
    known = aim.target == target.id and _same_as_before(world, man, place, target.pose.speed)
    if known and (tick < aim.ready or holding) and man.pose.pace is None and man.activity.action in ("aim", "fire"):
        aim.seen, aim.at = tick, place
        _hold_aim(world, man, holding)
        return None
    for fire in world.hooks.other_fire:
        if (why := fire(world, man, place, target, holding)) is not None:
            return why or None
    line = line_of_fire(world, man, place, target.pose.top)
    if isinstance(line, str):
        return line
    band = shots.band(man.weapon, line.metres)
    if band is None:
        return "Out of range"
    if why := _unsafe(world, man, place, line):
        return why
    shot = shot_at(world, man, target, line)
    launched, modifier = man.launches, shots.modifier(rules, shot)
    if not aim.burst and not launched and rules.check.chance(shot.level, max(0, band - 1), modifier, shot.dice) < least:
        return HOPELESS
    if made_to_wait(world, man, place):
        return None
    stop(world, man)
    turning = face(world, man, place)
    rising = take_stance(world, man, resting_stance(world, man), line.top)
    if not known:
        _take_initiative(world, man, target, shot, band, turning + rising, modifier)
    elif man.activity.action not in ("aim", "fire"):  # he shows himself before he can fire
        aim.ready = max(aim.ready, tick + max(1, turning + rising))
    man.set_target(target.id)
    aim.seen, aim.at = tick, place
    if tick < aim.ready or holding:
        _hold_aim(world, man, holding)
        return None
    cadence = _cadence(
        world, shot.weapon, 0.0 if target.member.machine else line.metres
    )  # it is big enough for a burst
    difficulty = shots.hurried(band, aim.hurry)
    for _ in range(_pull(man, shot.weapon, cadence)):
        shot.round = aim.round
        if not spend(world, man):
            break
        if launched:
            world.hooks.launchers[0](world, man, place, difficulty, shot)
        else:
            world.volley.append(bullets.aimed(world, man, target, line, shot, difficulty))
    if not aim.burst:
        aim.hurry, aim.first = _later_hurry(man, shot.weapon, band), False
    poor = not launched and rules.check.chance(shot.level, difficulty, modifier, shot.dice) < rules.reflexes.thrifty
    _recover(world, man, cadence, poor, "Firing")
    for hook in () if aim.burst else world.hooks.on_check:
        hook(world, man, shot.dice)
    return None


def suppress(world: World, man: Man, place: Point, spread: float, doing: str) -> str | None:
    """Area fire, swept `spread` metres either side of a place. Returns why he cannot, or None."""
    aim, weapon, tick = man.aim, man.weapon, world.tick
    ahead = (place[0] - man.pose.x) * man.pose.fx + (place[1] - man.pose.y) * man.pose.fy > 0
    if tick < aim.ready and ahead and man.pose.pace is None and man.activity.action in ("aim", "fire"):
        wait(world, man, "aim", doing, aim.ready, ABSORBED)
        return None
    for fire in world.hooks.other_fire:
        if (why := fire(world, man, place, None, "")) is not None:
            return why or None
    pull = man.kit.fired - aim.round if aim.burst else man.kit.fired
    aside = spread * (2 * world.roll(man, "sweep", 0, pull) - 1)
    mark = world.ground.clamp(along(place, heading((man.pose.x, man.pose.y), place), 0.0, aside))
    line = _safe_line(world, man, mark)
    if isinstance(line, str) and abs(aside) > 1:
        line = _safe_line(world, man, mark := place)
    if isinstance(line, str):
        return line
    band = shots.band(weapon, line.metres)
    if band is None:
        return "Out of range"
    if world.friends_near(mark, world.rules.suppression.radius * 2, man.side):
        return "Holding fire: friends near the mark"
    if made_to_wait(world, man, mark):
        return None
    ready = ahead and man.activity.action in ("aim", "fire") and man.pose.pace is None
    stop(world, man)
    settling = face(world, man, mark) + take_stance(world, man, resting_stance(world, man), line.top)
    if not ready:
        aim.ready = max(aim.ready, tick + settling + world.beat)
        wait(world, man, "aim", doing, aim.ready, ABSORBED)
        return None
    launched, cadence = man.launches, _cadence(world, weapon, None)
    for _ in range(_pull(man, weapon, cadence)):
        if not spend(world, man):
            break
        if launched:
            shot = shots.Shot(weapon, man.marksmanship, line.metres)
            for add_terms in world.hooks.area_terms:
                add_terms(world, man, shot)
            shot.terms += world.modified_whole("shot", man, None, world.skill_means[shot.level])
            world.hooks.launchers[0](world, man, mark, band, shot)
        else:
            world.volley.append(bullets.area(world, man, mark, line))
    aim.hurry = 0
    _recover(world, man, cadence, False, doing)
    return None


def made_to_wait(world: World, man: Man, place: Point) -> bool:
    """Begin whatever has to be done to his weapon before it fires at that place."""
    for first in () if man.aim.burst else world.hooks.before_firing:
        if first(world, man):
            face(world, man, place)
            return True
    return False


def _same_as_before(world: World, man: Man, place: Point, speed: float) -> bool:
    """His last target, who is now at that place, is not new to him."""
    rules, ticks = world.rules, world.tick - man.aim.seen
    followed = (speed if speed > 2 * rules.movement.pace["run"] else rules.movement.pace["run"]) * (
        man.activity.action in ("aim", "fire")
    )  # he keeps him in his sights
    return (
        ticks <= rules.ticks(rules.initiative.same_seconds)
        and distance(man.aim.at, place) <= rules.initiative.same_metres + followed * ticks * rules.time.tick
    )


def _take_initiative(
    world: World, man: Man, target: Actor, shot: shots.Shot, band: int, extra: int, modifier: int
) -> None:
    rules, aim, nerve, mettle = world.rules, man.aim, man.nerve, man.profile.mettle
    numbers = rules.initiative
    ready = shot.metres <= numbers.close
    if world.rule_of(man).arc:
        (wx, wy), (tx, ty) = heading(man.at, getattr(man.order, "toward", man.duty.facing)), heading(man.at, target.at)
        ready = ready or wx * tx + wy * ty >= rules.reflexes.arc
    extras = (
        ("Turning and rising", extra),
        ("Surprise", numbers.surprise * nerve.surprised),
        *[term(world, man) for term in world.hooks.initiative_terms],
        *[(name, -value) for name, value in world.modified_whole("initiative", man, target, mettle)],
    )
    extra = sum([ticks for _, ticks in extras])
    if man.duty.shots == "normal":
        modifier -= rules.shot.moving * shot.moving  # he will have settled by then
        shot.moving = False
        usual = numbers.delay(mettle, (numbers.die + 1) // 2, ready=ready, extra=extra)
        alert = world.tick - target.last_fired < 4 * world.beat or world.under_fire(man) or shot.metres <= numbers.close
        hurry = numbers.best_hurry(
            lambda step: rules.check.chance(shot.level, step, modifier, shot.dice),
            band,
            usual,
            shot.metres * (1 if alert else 4),
        )
        hurry += world.under_fire(man) and mettle + shot.level < numbers.cool
    else:
        hurry = 1 if man.duty.shots == "snap" else -1
    aim.hurry, aim.first, aim.burst, nerve.surprised = max(-min(1, band), min(hurry, EPIC - band)), True, 0, False
    rolled = world.die(numbers.die, man, "initiative", target.id)
    delay = numbers.delay(mettle, rolled, aim.hurry, ready=ready, extra=extra)
    aim.ready = max(aim.ready if man.kit.last_fired > world.tick - world.beat else 0, world.tick + delay)
    if world.journal:
        base = ("Base: ready for him", numbers.ready) if ready else ("Base", numbers.base)
        terms = base, ("Mettle", -mettle), (f"d{numbers.die}", rolled), ("Hurry", -numbers.hurry * aim.hurry), *extras
        world.log_roll(man, "initiative", "Initiative", terms, f"Fires in {delay} ticks", None, target)


def _later_hurry(man: Man, weapon: Weapon, band: int) -> int:
    """After the first shot he takes the extra beat of aim whenever it helps and his nerve lets him."""
    if man.duty.shots == "snap":
        return int(band < EPIC)
    patient = man.duty.shots == "aimed" or (man.nerve.fear == "steady" and "single" in weapon.modes)
    return -1 if band and patient else 0


def _cadence(world: World, weapon: Weapon, metres: float | None) -> Cadence:
    """The fastest that suits the range, or else his slowest. For area fire, a machine gun's fastest."""
    choices = world.cadences[weapon.modes]
    if metres is None:
        return choices[-1] if weapon.bipod or weapon.tripod else choices[len(choices) > 2]
    for cadence in choices[:0:-1]:
        if metres <= cadence.within:
            return cadence
    return choices[0]


def _pull(man: Man, weapon: Weapon, cadence: Cadence) -> int:
    """The rounds that leave this tick."""
    aim = man.aim
    if not aim.burst:
        aim.burst, aim.round = cadence.rounds, 0
    ticks = ceil(aim.round / weapon.rate - 1e-9)  # of this burst so far: a rate of 2.5 gives two and three by turns
    due = int((ticks + 1) * weapon.rate + 1e-9) - int(ticks * weapon.rate + 1e-9)
    return min(aim.burst, due if cadence.rounds > 2 else 1, man.kit.gun.rounds)


def spend(world: World, man: Man) -> bool:
    """One round, unless it jams."""
    kit, aim = man.kit, man.aim
    for stops in world.hooks.stoppages:
        if stops(world, man):
            kit.gun.jammed, aim.burst = True, 0
            return False
    man.fire_round(world.tick)
    for hook in world.hooks.on_round:
        hook(world, man)
    aim.burst, aim.round = aim.burst - 1 if kit.gun.rounds else 0, aim.round + 1
    return True


def _recover(world: World, man: Man, cadence: Cadence, poor: bool, doing: str) -> None:
    aim, pause = man.aim, 1
    if not aim.burst:
        pause = cadence.pause * (2 if poor or not man.kit.gun.spare else 1) - world.rules.initiative.hurry * aim.hurry
        for adjust in world.hooks.pause:
            pause = adjust(world, man, pause)
    aim.ready = world.tick + max(1, pause)
    wait(world, man, "fire", doing, aim.ready, ABSORBED)


def _safe_line(world: World, man: Man, place: Point) -> Line | str:
    line = line_of_fire(world, man, place)
    return line if isinstance(line, str) else _unsafe(world, man, place, line) or line


def _unsafe(world: World, man: Man, place: Point, line: Line) -> str | None:
    if line.metres < man.weapon.min_range:
        return TOO_CLOSE
    if man.launches and not world.hooks.launchers:
        return "Launchers are switched off"
    if man.launches and blasts.endangers(world, man, man.launches, place):
        return "Holding fire: friends near the mark"
    number = -1 if man.aim.burst else friend_in_the_way(world, man, man.at, line.top, place, line.low)
    if number < 0:
        return None
    friend = world.actors[number]
    words = f"Holding fire: {friend.profile.name} is in the way"
    return words if friend.pose.pace in ("walk", "run") else Hindrance(words)  # one who is passing will soon be gone


def friend_in_the_way(world: World, man: Man, start: Point, top: float, place: Point, height: float) -> int:
    """His number, or −1."""
    return world.table.in_the_way(man.id, start, top, place, height, _ELBOW_ROOM, world.rules.shot.area / 100)


def _hold_aim(world: World, man: Man, holding: str) -> None:
    if holding:
        wait(world, man, "aim", holding)
    else:
        doing = "Snap shot" if man.aim.hurry > 0 else "Taking careful aim" if man.aim.hurry < 0 else "Taking aim"
        wait(world, man, "aim", doing, man.aim.ready, ABSORBED)
