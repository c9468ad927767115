"""A helicopter's guns and rockets. It fires only at what its crew or its caller has seen, and hurts friends too."""

from defilade.rules.definition import Point, enemy_of
from defilade.rules.dice import distribution
from defilade.sim.combat import blasts
from defilade.sim.combat.bullets import Bullet
from defilade.sim.combat.injury import Strike, part_hit
from defilade.sim.modules.aircraft import sorties
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.components import Cloud, Missile, Sortie
from defilade.sim.state.world import World
from defilade.sim.systems.spotting import point_out
from defilade.terrain.ground import along, distance, off_line

_LOOKS = 8  # men that its crew looks at in a beat
_WIDTH = 0.4  # metres from a man's middle within which a round from above hits him
_NEAREST = 25.0  # metres, inside which a gunship's guns no longer bear
_DOOR_SAFETY = 12.0  # metres from a friend that a door gunner keeps his fire
_ROCKET_SPEED = 250.0


def work(world: World, sortie: Sortie) -> None:
    """Each tick."""
    machine, actor = sorties.machine_of(world, sortie), world.actors[sortie.actor]
    if not (machine.gun or machine.rocket) or (sortie.mission == "gun-run" and sortie.phase == "home"):
        return
    if world.tick % world.beat == 0:
        _look(world, sortie, actor)
    running = sortie.phase == "run"
    if not running and (sortie.mission == "gun-run" or world.tick // world.beat % 3):  # door guns fire in bursts
        return
    if not (marks := _marks(world, sortie, actor)):
        return
    mark = marks[world.tick // world.beat % len(marks)]
    sortie.done |= running
    for _ in range(machine.guns * int(world.content.weapons[machine.gun].rate) if machine.gun else 0):
        sortie.rounds += 1
        world.volley.append(_round(world, sortie, actor, machine.gun or "", mark))
    if running and machine.rocket and sortie.rockets < machine.rockets and world.tick % 2 == 0:
        sortie.rockets += 1
        end = world.ground.clamp(along(mark, world.scatter(actor, "rocket"), world.rules.aircraft.spread * 1.5))
        lands = world.tick + max(1, world.rules.ticks(distance(actor.at, end) / _ROCKET_SPEED))
        world.entities.add(
            Missile(
                world.new_id(sortie.side),
                sortie.side,
                sortie.caller,
                machine.rocket,
                actor.at,
                end,
                world.tick,
                lands,
                lands,
            )
        )


def _look(world: World, sortie: Sortie, actor: Actor) -> None:
    rules, opaque = world.rules.aircraft, world.rules.spotting.opaque
    enemies = [man for man in world.near(actor.at, rules.reach, enemy_of(sortie.side)) if not man.lost]
    firing = [man for man in enemies if world.tick - man.kit.last_fired <= 2 * world.beat]
    moving = [man for man in enemies if man.pose.pace in ("walk", "run") and not world.dark]
    for man in sorted(dict.fromkeys(firing + moving), key=lambda man: apart(actor, man))[:_LOOKS]:
        sight = world.sight(actor.at, actor.pose.top - 1, man.at, man.pose.top)
        if sight.exposed and world.roll(actor, "crew spots", man.id) < rules.spotting * (1 - sight.density / opaque):
            sortie.seen[man.id] = world.tick
            point_out(world, man, world.men[sortie.caller])


def _marks(world: World, sortie: Sortie, actor: Actor) -> list[Point]:
    rules, beat, found = world.rules.aircraft, world.tick // world.beat + 1, []
    memory = world.fade if sortie.phase == "run" else world.memory
    for man in world.sides[enemy_of(sortie.side)]:
        contact = man.sighting.contact
        if not contact or contact.state == "heard" or contact.status != "fit" or world.tick - contact.tick > memory:
            continue
        place, told = (contact.x, contact.y), max(world.seen[sortie.caller, man.id], world.cued[sortie.caller, man.id])
        if not (man.id in sortie.seen or (told and (beat - told) * world.beat <= memory)) or man.member.stranded:
            continue
        metres, ahead = (
            distance(actor.at, place),
            (place[0] - actor.pose.x) * actor.pose.fx + (place[1] - actor.pose.y) * actor.pose.fy,
        )
        if sortie.phase == "run":
            bears = ahead > _NEAREST and off_line(place, sortie.at, sortie.toward) <= rules.swath
        else:
            bears = not world.friends_near(place, _DOOR_SAFETY, sortie.side)
        if bears and metres <= rules.reach and not _marked(world, sortie, place):
            found.append(place)
    return found


def _marked(world: World, sortie: Sortie, place: Point) -> bool:
    """Friends are near it, and their smoke tells the crew so."""
    reach = world.rules.aircraft.marked
    clouds = [it for it in world.entities.all(Cloud) if world.content.explosives[it.explosive].smoke]
    smoke = [blasts.cloud_now(world, cloud)[0] for cloud in clouds]
    return any(
        distance(at, friend.at) < reach
        for friend in (world.near(place, reach, sortie.side) if smoke else ())
        for at in smoke
    )


def _round(world: World, sortie: Sortie, actor: Actor, weapon: str, mark: Point) -> Bullet:
    end = world.ground.clamp(along(mark, world.scatter(actor, "astray", sortie.rounds), world.rules.aircraft.spread))
    near = [
        (man, distance(man.at, end))
        for man in world.actors_near(end, world.rules.suppression.radius)
        if isinstance(man, Man)
    ]
    hit = None
    for man in (man for man, gap in near if gap < _WIDTH):
        sight = world.sight(actor.at, actor.pose.top - 1, man.at, man.pose.top)
        part = part_hit(world, man, sight.low, sight.high, 0, world.roll(actor, "part", man.id, sortie.rounds))
        dice = world.content.ammunition[world.content.weapons[weapon].ammunition].damage
        if part and sight.exposed and not world.ground.roof(*man.at):
            harm = distribution(dice).draw(world.roll(actor, "damage", 0, sortie.rounds))
            hit = Strike(man, part, harm, "bullet", weapon, None, actor.at, "stray", False, sortie.rounds)
    return Bullet(actor, weapon, end, [(man.id, gap) for man, gap in near], hit)
