"""A mortar on the map: it lobs its rounds over everything, at what its side knows of. Switched with the grenades."""

from dataclasses import dataclass, field

from defilade.rules import shot as shots
from defilade.rules.definition import Point, enemy_of
from defilade.sim.combat.bullets import Bullet, emit_shot
from defilade.sim.combat.firing import TOO_CLOSE, made_to_wait, spend
from defilade.sim.combat.ground_shots import odds_of, with_terms
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.components import Missile
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World
from defilade.sim.systems.posture import face, look_out, stop, wait
from defilade.terrain.ground import along, distance

_OBSERVERS = 8  # the men nearest to a mark, who are asked whether they see it


@dataclass(slots=True)
class Laying:
    mark: Point | None = None
    at: Point = (0.0, 0.0)  # where the weapon stood
    observed: list[int] = field(default_factory=list)  # the ids of the first rounds at the mark that somebody watched


def _lobs(man: Man) -> bool:
    return man.weapon.indirect and man.launches is not None


def _laid_on(world: World, man: Man, place: Point) -> bool:
    laying, same = man.part(Laying), world.rules.indirect.same
    return laying.mark is not None and distance(laying.mark, place) <= same and distance(laying.at, man.at) <= same / 4


def _observed(world: World, man: Man, place: Point) -> bool:
    if any(map(world.spotted, world.near(place, world.rules.indirect.same, enemy_of(man.side)))):
        return True
    friends = sorted((distance(it.at, place), it.id) for it in world.sides[man.side] if it.fit and not it.lost)
    for metres, number in friends[:_OBSERVERS]:
        friend = world.men[number]
        sight = world.sight(friend.at, friend.pose.top - world.eye, place, world.heights["standing"])
        if sight.exposed > 0 and sight.density + world.air.density * metres < world.rules.spotting.opaque:
            return True
    return False


def _why_not(world: World, man: Man, place: Point) -> str:
    weapon, rules, metres = man.weapon, world.rules, distance(man.at, place)
    assert man.launches is not None
    if metres > weapon.bands[-1]:
        return "Out of range"
    if metres < weapon.min_range:
        return TOO_CLOSE
    if world.ground.roof(*man.at):
        return "Cannot fire from under a roof"
    safe = world.content.explosives[man.launches].lethal * rules.grenades.safe + 2 * rules.indirect.scatter * metres
    return "Holding fire: friends near the mark" if world.friends_near(place, safe, man.side) else ""


def _shot(world: World, man: Man, place: Point, observed: bool) -> shots.Shot:
    """He does not look at the mark, so a scope as strong as the range takes the apparent range out of it."""
    rules, metres = world.rules.indirect, distance(man.at, place)
    shot = shots.Shot(man.weapon, man.marksmanship, metres, scope=max(1.0, metres))
    shot.add("Nobody sees the mark", 0 if observed else rules.unobserved)
    if _laid_on(world, man, place):
        landed = set(man.part(Laying).observed) - {missile.id for missile in world.entities.all(Missile)}
        shot.add("Corrected", rules.correction * len(landed))
    return with_terms(world, man, shot)


def _shell(world: World, man: Man, place: Point, _: Actor | None, holding: str) -> str | None:
    if not _lobs(man):
        return None
    if why := _why_not(world, man, place):
        return why
    if made_to_wait(world, man, place):
        return ""
    aim, laying = man.aim, man.part(Laying)
    stop(world, man)
    face(world, man, place)
    look_out(world, man)
    if not _laid_on(world, man, place):
        laying.mark, laying.at, laying.observed = place, man.at, []
        aim.ready = max(aim.ready, world.tick + world.rules.indirect.lay)
    if holding or world.tick < aim.ready:
        wait(world, man, "aim", holding or "Laying on the mark", None if holding else aim.ready)
        return ""
    observed = _observed(world, man, place)
    shot, aim.burst = _shot(world, man, place, observed), 1
    if spend(world, man):
        missile = _send(world, man, place, shot)
        if observed and len(laying.observed) < world.rules.indirect.corrections:
            laying.observed.append(missile.id)
    pause = world.beat
    for adjust in world.hooks.pause:
        pause = adjust(world, man, pause)
    aim.ready = world.tick + max(1, pause)
    wait(world, man, "fire", "Shelling the mark", aim.ready)
    return ""


def _send(world: World, man: Man, place: Point, shot: shots.Shot) -> Missile:
    rules, explosive, difficulty = world.rules, man.launches, shots.band(shot.weapon, shot.metres)
    assert explosive is not None
    assert difficulty is not None
    margin = world.check(man, "launch", shot.level, difficulty, shots.modifiers(rules, shot), shot.dice)
    poor = max(0, rules.check.outstanding - margin) / max(1, rules.check.outstanding)
    end = world.ground.clamp(along(place, world.scatter(man, "scatter"), shot.metres * rules.indirect.scatter * poor))
    lands, mark = world.tick + shot.weapon.flight, man.part(Laying).mark or place  # a falling round starts at its mark
    bursts = lands + world.content.explosives[explosive].fuze
    missile = Missile(world.new_id(man.side), man.side, man.id, explosive, mark, end, world.tick, lands, bursts, True)
    world.entities.add(missile)
    emit_shot(world, Bullet(man, man.kit.gun.weapon, place, [], None), felt=False)
    return missile


def _shell_unbidden(world: World, man: Man, targets: list[Actor], rumour: int) -> bool:
    """At a man whom he has been told of, and whom a friend has in sight."""
    if not _lobs(man) or targets or man.path or not man.kit.gun.rounds or man.kit.gun.jammed:
        return False
    enemy = world.actors[rumour]
    contact = enemy.sighting.contact
    if contact is None or contact.status != "fit" or enemy.lost or not world.spotted(enemy):
        return False
    return _shell(world, man, (contact.x, contact.y), None, "") == ""


def _odds(world: World, man: Man, target: Actor) -> shots.Odds | str | None:
    if not _lobs(man):
        return None
    place = target.at
    return _why_not(world, man, place) or odds_of(world, _shot(world, man, place, _observed(world, man, place)))


def _note(world: World, man: Man, metres: float) -> str:
    if not _lobs(man):
        return ""
    seconds, within = man.weapon.flight * world.rules.time.tick, metres * world.rules.indirect.scatter
    return f"A hit lands within {within:.0f} m, after {seconds:g} s in the air"


MODULE = Module(
    switches=("grenades",),
    hooks=Hooks(other_fire=[_shell], instead_of_firing=[_shell_unbidden], other_odds=[_odds], shot_notes=[_note]),
    components=[Laying],
)
