"""Fire on a helicopter. Hits strike its parts; it turns away, limps home or comes down."""

from defilade.content.scenario import Deployment
from defilade.rules.aircraft import AirPart
from defilade.rules.definition import SIDES, enemy_of
from defilade.rules.dice import distribution
from defilade.rules.shot import Shot
from defilade.sim.combat.injury import Harmed, Strike
from defilade.sim.modules.aircraft import loading, piloting, sorties
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.components import Sortie
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems import arrivals
from defilade.sim.systems.casualties import put_out
from defilade.sim.systems.posture import interrupt
from defilade.terrain.ground import along, heading

_HIT = Message("helicopter-hit", "radio", "The helicopter is hit, and turning away")
_GOING_DOWN = Message("going-down", "radio", "Mayday: the helicopter is going down")
_CRASHES = Message("crashes", "radio", "A helicopter has crashed")
_LOW = 4.0  # metres, above which fragments and stray rounds pass beneath it
_THROWN, _SCATTERED = 16.0, 2.5  # metres from the fire at which its men gather, and between them


def aim_at(world: World, _: Man, shot: Shot) -> None:
    if world.state.sorties and shot.target >= 0 and (target := world.actors[shot.target]).member.machine:
        shot.machine = True
        shot.add("A helicopter", world.rules.aircraft.size)
        shot.add("Its speed", -round(world.rules.aircraft.moving * target.pose.speed))


def feel_the_fire(world: World, man: Man) -> None:
    if world.state.sorties and man.aim.target is not None and (sortie := sorties.sortie_of(world, man.aim.target)):
        sortie.heat += world.content.ammunition[man.weapon.ammunition].fear


def take_hit(world: World, hit: Strike, _: Harmed) -> bool:
    """In place of what the hit would do to a man."""
    sortie = sorties.sortie_of(world, hit.victim.id) if hit.victim.member.machine else None
    if sortie is None or sortie.phase in ("falling", "wreck") or (hit.how != "aimed" and sortie.height > _LOW):
        return hit.victim.member.machine
    rules, machine, by = world.rules.aircraft, sorties.machine_of(world, sortie), hit.by.id if hit.by else 0
    harm = max(0, round(hit.damage * (rules.blast if hit.how == "fragment" else 1)) - machine.protection)
    part, was_failing = _part(world, world.roll(hit.victim, "aircraft part", by, hit.nth)), failing(world, sortie)
    terms = ("Damage", hit.damage), ("Protection", -machine.protection)
    world.log_roll(hit.victim, "wound", f"Hit in the {part}", terms, f"{harm} damage", None, hit.by)
    sortie.engine += harm * (part == "engine")
    sortie.tail += harm * (part == "tail")
    sortie.pilots_hit += part == "crew" and harm > 0
    if part == "passengers":  # its doors are open
        _hit_passenger(world, sortie, hit.damage, world.roll(hit.victim, "seat", by, hit.nth))
    if sortie.engine >= machine.engine or sortie.tail >= machine.tail or sortie.pilots_hit >= machine.crew:
        bring_down(world, sortie)
    elif failing(world, sortie) and not was_failing:
        sortie.phase = "ground" if sortie.phase == "ground" else "home"
        world.announce(_HIT, sortie.side, hit.victim.at)
    return True


def failing(world: World, sortie: Sortie) -> bool:
    machine = sorties.machine_of(world, sortie)
    return sortie.pilots_hit > 0 or sortie.engine >= machine.engine / 2 or sortie.tail >= machine.tail / 2


def bring_down(world: World, sortie: Sortie) -> None:
    sortie.phase = "falling"
    world.announce(_GOING_DOWN, sortie.side, world.actors[sortie.actor].at)


def crash(world: World, sortie: Sortie, actor: Actor) -> None:
    """Whoever lives is stranded there, until a friend reaches him."""
    machine, side, soft = (
        sorties.machine_of(world, sortie),
        sortie.side,
        piloting.check(world, sortie, "touchdown") >= 0,
    )
    sortie.phase, sortie.done = "wreck", True
    actor.set_pace(None, 0.0)
    put_out(world, actor, "dead")
    clear = world.ground.clamp(along(actor.at, heading(actor.at, sortie.home), _THROWN))
    at = world.ground.best_spot(clear, 40, clear, [], 1, 0) or sortie.at
    men = loading.set_down(world, sortie, at, _SCATTERED)
    for man in map(world.men.__getitem__, sortie.aboard):
        man.move_to(arrivals.places_for(world, len(men) + 1, at, man.id, _SCATTERED, insist=True)[-1])
        man.set_status(man.health.vitals.condition)
        man.health.aboard = man.health.evacuated = False
        man.activity.doing = "Down" if not man.fit else "Crawling from the wreck"
        if man.fit:
            interrupt(world, man)
        men.append(man)
    pilot, sortie.aboard = world.content.factions[world.forces[side].faction].pilot or "", []
    crew = [
        arrivals.bring(world, side, Deployment(unit=pilot, name="Aircrew", at=at), 2)[0] for _ in range(machine.crew)
    ]
    for man in crew:
        man.member.crashed = True
        man.set_stranded()
    world.stranded += crew
    for man in (*men, *crew):
        harm = distribution(world.rules.aircraft.crash).draw(world.roll(man, "crash"))
        loading.hurt(world, man, harm // 2 if soft else harm, sortie.aircraft)
    for each in (
        SIDES if world.spotted(actor) or world.near(at, world.rules.aircraft.reach, enemy_of(side)) else (side,)
    ):
        world.announce(_CRASHES, each, at)


def _part(world: World, roll: float) -> AirPart:
    parts, total = world.rules.aircraft.parts, 0.0
    for share in parts.values():
        total += share
    left = roll * total
    for part, share in parts.items():
        if (left := left - share) < 0:
            return part
    return "hull"


def _hit_passenger(world: World, sortie: Sortie, harm: int, roll: float) -> None:
    """An empty seat takes its share."""
    seat = int(roll * sorties.machine_of(world, sortie).seats)
    if seat < sorties.men_in(world, sortie.side, sortie.lifts):
        sortie.hurt.append((seat, harm))
    elif seat < len(sortie.aboard):
        man = world.men[sortie.aboard[seat]]
        man.set_status(man.health.vitals.condition)
        loading.hurt(world, man, harm, sortie.aircraft)
        if man.health.status == "dead":
            man.health.aboard = man.health.evacuated = False
            sortie.aboard.remove(man.id)
        else:
            man.health.evacuated = not man.fit
            put_out(world, man, "left")
