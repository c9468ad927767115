"""The pilot's three checks. The preview and the rolls take their terms from the same place."""

from typing import get_args

from defilade.rules.aircraft import Aircraft, AirMission, Stage
from defilade.rules.check import DIFFICULTIES, LEVELS, skill_level
from defilade.rules.definition import Point, Side, step
from defilade.rules.dice import distribution
from defilade.rules.shot import Term
from defilade.sim.interface.views import Landing, PilotCheck
from defilade.sim.modules.aircraft import sorties
from defilade.sim.state.components import Sortie
from defilade.sim.state.world import World
from defilade.survey import clearings
from defilade.terrain.ground import distance

_GOOD, _FAIR = 0.7, 0.45  # the chance of passing the approach and the touchdown at the first try


def check(world: World, sortie: Sortie, stage: Stage) -> int:
    """Its margin over what is needed."""
    rules, machine = world.rules.aircraft, sorties.machine_of(world, sortie)
    covered = any(it.leader == sortie.id and it.phase == "turning" for it in world.state.sorties)
    faults = sortie.pilots_hit + (sortie.engine >= machine.engine / 2) + (sortie.tail >= machine.tail / 2)
    terms = _terms(world, machine, sortie.at, sortie.weight, covered=covered)
    terms += [("Fire", step(rules.fire, int(sortie.heat))), ("Damage", rules.damaged * faults)]
    level, difficulty = _level(world, sortie.side), DIFFICULTIES.index(rules.difficulty[stage])
    return world.check(world.actors[sortie.actor], stage, level, difficulty, terms, ()) - world.rules.check.success


def landing(world: World, side: Side, at: Point, mission: AirMission) -> Landing:
    name, rules, dice = sorties.aircraft_for(world, side, mission), world.rules.aircraft, world.rules.check
    if name is None:
        return Landing("none", why="Your side has no helicopter for that")
    machine, room = world.content.aircraft[name], clearings.room(world.ground, at, rules.tallest)
    if why := unfit(world, side, at, mission):
        return Landing("none", why=why, room=room)
    if mission == "gun-run":
        return Landing("good")
    at = clear_of_wrecks(world, side, at, mission)
    brought = sorties.men_in(world, side, next(iter(sorties.loads(world, side)), [])) * (mission == "lift-in")
    checks, level = [], _level(world, side)
    for stage in get_args(Stage):
        weight = sorties.weight_of(world, brought * (stage != "lift-off"))
        terms = _terms(world, machine, at, weight, covered=escorted(world, side))
        difficulty, total = DIFFICULTIES.index(rules.difficulty[stage]), sum([value for _, value in terms])
        skill, against = dice.skill[LEVELS[level]], dice.difficulty[rules.difficulty[stage]]
        shown = (
            Term(f"Piloting: {LEVELS[level]}, {skill}", distribution(skill).mean),
            Term(f"{stage.capitalize()}: {rules.difficulty[stage]}, {against}", -distribution(against).mean),
            *(Term(*term) for term in terms if term[1]),
        )
        crash = (1 - dice.chance(level, difficulty, total + rules.fumble - 1)) * (stage != "approach")
        checks.append(PilotCheck(stage, dice.chance(level, difficulty, total), crash, shown))
    both = checks[0].chance * checks[1].chance
    return Landing("good" if both >= _GOOD else "fair" if both >= _FAIR else "poor", tuple(checks), "", room)


def unfit(world: World, side: Side, at: Point, mission: AirMission) -> str:
    """Why it cannot go there, if it cannot."""
    name, exits = sorties.aircraft_for(world, side, mission), world.setup.map.layout.exits
    if not world.ground.holds(*at):
        return "That is off the map"
    if mission == "gun-run" or name is None:
        return ""
    own = [zone for zone in exits if zone.side == side]
    if mission == "lift-out" and own and not any(zone.holds(*at) for zone in own):
        return "They will lift men out only from the exit zone"
    rotor = world.content.aircraft[name].rotor
    if clearings.room(world.ground, at, world.rules.aircraft.tallest) < rotor:
        return f"No room to land: it needs {rotor:.0f} m clear all round"
    return ""


def clear_of_wrecks(world: World, side: Side, at: Point, mission: AirMission) -> Point:
    """Called to where one of its own has crashed, it lands alongside if there is room."""
    name = sorties.aircraft_for(world, side, mission)
    wrecks = [world.actors[it.actor].at for it in world.state.sorties if it.side == side and it.phase == "wreck"]
    if name is None or mission == "gun-run" or not wrecks:
        return at
    gap = 2 * world.content.aircraft[name].rotor
    near = [(at[0] + x * gap / 2, at[1] + y * gap / 2) for x in range(-3, 4) for y in range(-3, 4)]
    for place in sorted(near, key=lambda place: distance(place, at)):
        if all(distance(place, wreck) >= gap for wreck in wrecks) and not unfit(world, side, place, mission):
            return place
    return at


def escorted(world: World, side: Side) -> bool:
    return world.forces[side].wingman and sorties.aircraft_for(world, side, "gun-run") is not None


def _level(world: World, side: Side) -> int:
    pilot = world.content.factions[world.forces[side].faction].pilot
    return skill_level(world.content.roles[pilot].skills, "piloting") if pilot else 0


def _terms(world: World, machine: Aircraft, at: Point, weight: float, *, covered: bool) -> list[tuple[str, int]]:
    rules, ground = world.rules.aircraft, world.ground
    lit = any(distance(at, (x, y)) < radius for x, y, radius, _ in world.lights.tolist())
    return [
        ("Size of the zone", step(rules.room, clearings.room(ground, at, rules.tallest) - machine.rotor)),
        ("Slope", step(rules.slope, clearings.slope(ground, at))),
        ("Light", rules.light["day" if lit else world.sky[0]]),
        ("Weather", rules.weather[world.sky[1]]),
        ("Load", round(rules.load * weight / machine.lift) if machine.lift else 0),
        ("Wingman", world.rules.teamwork.check * (covered and world.on.teamwork)),
    ]
