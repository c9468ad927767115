"""A sortie from the map's edge and back. It models no flight: it goes straight, and slows and sinks to land."""

from dataclasses import replace

from defilade.content.limits import MOST_SOLDIERS
from defilade.rules.definition import Point, enemy_of
from defilade.sim.modules.aircraft import damage, guns, loading, piloting, sorties
from defilade.sim.state import muster
from defilade.sim.state.actors import Actor
from defilade.sim.state.components import ACTOR, Cloud, Member, Sortie
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems.casualties import put_out
from defilade.terrain.ground import along, distance, heading

_WAVES_OFF = Message("waves-off", "radio", "The pilot waves off, and goes round again")
_GIVES_UP = Message("aborts", "radio", "The pilot cannot get in, and turns for home")
_LIFTS_OFF = Message("lifts-off", "radio", "The helicopter is away")
_NO_MARK = Message("finds-no-mark", "radio", "The gunship has seen nothing that it can fire at")
_HEARD = Message("helicopter-heard", "radio", "A helicopter is coming")
_FINAL = 90.0  # metres from the zone at which the pilot commits
_GLIDE = 0.25  # metres of height, and twice that of speed, for each metre from the zone
_CRAWL = 3.0  # metres a second, as it settles
_CLIMB, _FALL, _ACCELERATION = 5.0, 11.0, 6.0  # metres a second, and the last a second more
_BODY = 3.0  # metres from its skids to its mast
_RUN_IN, _ORBIT = 130.0, 55.0  # metres
_COOLING = 0.95  # of the fire on it, each tick
_WASH = 25.0  # metres within which it blows smoke away, when it is low


def fly(world: World) -> None:
    """Each tick."""
    for sortie in list(world.state.sorties):
        if sortie.phase == "called":
            _await(world, sortie)
        elif sortie.phase != "wreck":
            sortie.heat *= _COOLING
            _PHASES[sortie.phase](world, sortie, world.actors[sortie.actor])
            if sortie in world.state.sorties and sortie.phase not in ("falling", "wreck"):
                guns.work(world, sortie)
                _blow_smoke(world, sortie)


def _await(world: World, sortie: Sortie) -> None:
    if world.tick == sortie.due - world.rules.ticks(world.rules.aircraft.heard) and sortie.mission != "cover":
        world.announce(_HEARD, enemy_of(sortie.side), sortie.home)
    if world.tick < sortie.due:
        return
    machine, caller = sorties.machine_of(world, sortie), world.men[sortie.caller]
    room = len(world.actors) + machine.seats + machine.crew < MOST_SOLDIERS
    if not (room and world.on.aircraft) or (sortie.lifts and world.leaving(sortie.side)):
        _end(world, sortie)
        return
    pilot, number = world.content.factions[world.forces[sortie.side].faction].pilot or "", len(world.actors)
    unit = world.units[caller.member.unit]
    parts = muster.soldier(world.setup, world.state.seed, number, number, unit, pilot, sortie.home, sortie.at)
    for member in (part for part in parts if isinstance(part, Member)):
        member.machine, member.profile = True, replace(member.profile, name=machine.name, traits=(), armour=())
    (actor,) = world.add_actors([[part for part in parts if isinstance(part, ACTOR)]])
    sortie.actor, sortie.height = actor.id, machine.height
    actor.pose.stance = "standing"
    _place(world, sortie, actor, sortie.home, machine.speed)
    if sortie.mission in ("gun-run", "cover"):
        sortie.phase, sortie.goal = "turning", _next_turn(world, sortie)
    else:
        sortie.phase = "inbound"


def _inbound(world: World, sortie: Sortie, actor: Actor) -> None:
    _sink(world, sortie, actor)
    if distance(actor.at, sortie.at) > _FINAL:
        return
    if piloting.check(world, sortie, "approach") >= 0:
        sortie.phase = "final"
    else:
        _wave_off(world, sortie, actor)


def _final(world: World, sortie: Sortie, actor: Actor) -> None:
    if not _sink(world, sortie, actor):
        return
    rules, margin = world.rules.aircraft, piloting.check(world, sortie, "touchdown")
    if margin <= -rules.fumble:
        damage.bring_down(world, sortie)
        return
    seconds = max(rules.ground / 3, rules.ground - rules.each_point * margin)
    sortie.phase, sortie.height, sortie.due = "ground", 0.0, world.tick + world.rules.ticks(seconds)
    _place(world, sortie, actor, sortie.at, 0.0)
    loading.touch_down(world, sortie)


def _on_the_ground(world: World, sortie: Sortie, actor: Actor) -> None:
    if world.tick % world.beat:
        return
    rules, coming = world.rules.aircraft, loading.take_on(world, sortie)
    patience = world.rules.ticks(rules.waits) * (coming and not damage.failing(world, sortie))
    if world.tick < sortie.due + patience:
        return
    margin = piloting.check(world, sortie, "lift-off")
    if margin <= -rules.fumble:
        damage.bring_down(world, sortie)
    elif margin < 0:
        sortie.due = world.tick - patience + world.rules.ticks(-margin * rules.each_point)
    else:
        sortie.phase, sortie.done = "home", True
        world.announce(_LIFTS_OFF, sortie.side, sortie.at)


def _wave_off(world: World, sortie: Sortie, actor: Actor) -> None:
    sortie.tries += 1
    if sortie.tries >= world.rules.aircraft.tries:
        sortie.phase = "home"
        world.announce(_GIVES_UP, sortie.side, actor.at)
    else:
        back = along(sortie.at, heading(sortie.at, sortie.home), _FINAL * 1.5, _FINAL * (1 if sortie.tries % 2 else -1))
        sortie.phase, sortie.goal = "around", world.ground.clamp(back)
        world.announce(_WAVES_OFF, sortie.side, actor.at)


def _around(world: World, sortie: Sortie, actor: Actor) -> None:
    if _cruise(world, sortie, actor, sortie.goal):
        sortie.phase = "inbound"


def _turning(world: World, sortie: Sortie, actor: Actor) -> None:
    """To the start of a pass, or round the zone that it covers."""
    if sortie.mission == "cover" and not any(
        it.id == sortie.leader and it.phase != "home" and it.phase != "wreck" for it in world.state.sorties
    ):
        sortie.phase = "home"
    elif _cruise(world, sortie, actor, sortie.goal):
        if sortie.mission == "cover":
            sortie.tries += 1
            sortie.goal = _next_turn(world, sortie)
        else:
            sortie.phase, sortie.rockets = "run", 0
            sortie.goal = world.ground.clamp(along(sortie.toward, heading(sortie.at, sortie.toward), _RUN_IN / 3))


def _next_turn(world: World, sortie: Sortie) -> Point:
    if sortie.mission == "gun-run":
        return world.ground.clamp(along(sortie.at, heading(sortie.toward, sortie.at), _RUN_IN))
    ahead, aside = ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7))[
        sortie.tries % 8
    ]
    return world.ground.clamp(along(sortie.at, heading(sortie.at, sortie.home), _ORBIT * ahead, _ORBIT * aside))


def _run(world: World, sortie: Sortie, actor: Actor) -> None:
    if not _cruise(world, sortie, actor, sortie.goal):
        return
    sortie.tries += 1
    if sortie.tries < world.rules.aircraft.passes:  # the next is the other way
        sortie.at, sortie.toward = sortie.toward, sortie.at
        sortie.phase, sortie.goal = "turning", _next_turn(world, sortie)
    else:
        sortie.phase = "home"
        if not sortie.done:
            world.announce(_NO_MARK, sortie.side, sortie.at)


def _home(world: World, sortie: Sortie, actor: Actor) -> None:
    if _cruise(world, sortie, actor, sortie.home):
        put_out(world, actor, "left")
        _end(world, sortie)


def _falling(world: World, sortie: Sortie, actor: Actor) -> None:
    seconds, speed = world.rules.time.tick, actor.pose.speed * 0.9
    sortie.height = max(0.0, sortie.height - _FALL * seconds)
    _place(
        world,
        sortie,
        actor,
        world.ground.clamp(along(actor.at, (actor.pose.fx, actor.pose.fy), speed * seconds), 3),
        speed,
    )
    if not sortie.height:
        damage.crash(world, sortie, actor)


def _end(world: World, sortie: Sortie) -> None:
    """A mission that came to nothing can be called again, unless the machine was too badly hit."""
    state = world.state.sides[sortie.side]
    for number in sortie.aboard:
        world.men[number].health.aboard, world.men[number].health.bleeding = False, 0.0
    state.lifted = [index for index in state.lifted if index not in sortie.lifts]
    if sortie.mission != "cover" and not sortie.done and not damage.failing(world, sortie):
        state.flown[sortie.mission] -= 1
    world.state.sorties.remove(sortie)


def _sink(world: World, sortie: Sortie, actor: Actor) -> bool:
    machine, metres = sorties.machine_of(world, sortie), distance(actor.at, sortie.at)
    sortie.height = max(min(sortie.height, metres * _GLIDE), sortie.height - _FALL * world.rules.time.tick, 0.5)
    return (
        _go(world, sortie, actor, sortie.at, min(machine.speed, _CRAWL + 2 * _GLIDE * metres)) and sortie.height <= 0.5
    )


def _cruise(world: World, sortie: Sortie, actor: Actor, goal: Point) -> bool:
    machine, seconds = sorties.machine_of(world, sortie), world.rules.time.tick
    sortie.height = min(machine.height, sortie.height + _CLIMB * seconds)
    most = machine.speed * (0.6 if damage.failing(world, sortie) or sortie.mission == "cover" else 1)
    return _go(world, sortie, actor, goal, min(most, actor.pose.speed + _ACCELERATION * seconds))


def _go(world: World, sortie: Sortie, actor: Actor, goal: Point, speed: float) -> bool:
    """Returns whether it is there."""
    there = distance(actor.at, goal) <= speed * world.rules.time.tick
    if distance(actor.at, goal) > 0.5:
        actor.turn_to(heading(actor.at, goal))
    _place(
        world,
        sortie,
        actor,
        goal if there else along(actor.at, heading(actor.at, goal), speed * world.rules.time.tick),
        speed,
    )
    return there


def _place(world: World, sortie: Sortie, actor: Actor, at: Point, speed: float) -> None:
    """To the geometry it is a figure that reaches from the ground to its mast, so whatever shows of it can be hit."""
    actor.set_pace("walk", speed)  # its rotor is always turning
    actor.move_to(at)
    actor.set_top(sortie.height + _BODY)
    actor.stir(world.tick, fresh_rolls=True)


def _blow_smoke(world: World, sortie: Sortie) -> None:
    at = world.actors[sortie.actor].at
    for cloud in world.entities.all(Cloud) if sortie.height < _WASH / 2 else ():
        if world.content.explosives[cloud.explosive].smoke and distance(at, cloud.at) < _WASH:
            cloud.at = along(cloud.at, heading(at, cloud.at), world.rules.aircraft.wash * world.rules.time.tick)


_PHASES = {
    "inbound": _inbound, "final": _final, "ground": _on_the_ground, "around": _around, "turning": _turning,
    "run": _run, "home": _home, "falling": _falling,
}  # fmt: skip
