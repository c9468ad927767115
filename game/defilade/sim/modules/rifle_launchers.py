"""A launcher that is fixed to a rifle. Switched with the grenades."""

from dataclasses import dataclass

from defilade.rules import shot as shots
from defilade.rules.definition import Point
from defilade.sim.combat.blasts import endangers
from defilade.sim.combat.firing import friend_in_the_way
from defilade.sim.combat.ground_shots import odds_of, with_terms
from defilade.sim.combat.line_of_fire import Line, line_of_fire
from defilade.sim.interface.orders import Fire, Suppress
from defilade.sim.interface.views import Badge
from defilade.sim.modules.grenades import launch
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.components import NEVER
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.kit import weigh
from defilade.sim.state.order_rule import Task
from defilade.sim.state.world import World
from defilade.sim.systems.posture import begin, face, resting_stance, take_stance
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import distance


@dataclass(slots=True)
class RifleLauncher:
    fired: int = 0
    tried: int = NEVER


def _issued(world: World, man: Man) -> str | None:
    return world.content.weapons[world.content.roles[man.profile.role].weapon].launcher


def _rounds(world: World, man: Man, name: str) -> int:
    """A rifle that he has picked up comes without them."""
    launcher = world.content.weapons[name]
    issued = launcher.magazine * (1 + launcher.spare) if name == _issued(world, man) else 0
    return max(0, issued - man.part(RifleLauncher).fired)


def _line(world: World, man: Man, name: str, place: Point) -> Line | None:
    """If it can safely be fired there."""
    launcher, metres = world.content.weapons[name], distance(man.at, place)
    explosive = world.content.ammunition[launcher.ammunition].explosive
    if explosive is None or not _rounds(world, man, name) or not launcher.min_range <= metres <= launcher.bands[-1]:
        return None
    line = line_of_fire(world, man, place)
    if isinstance(line, str) or endangers(world, man, explosive, place):
        return None
    return line if friend_in_the_way(world, man, man.at, line.top, place, line.low) < 0 else None


def _worth_it(world: World, man: Man, name: str, target: Actor | None) -> bool:
    """For a mark that he was given, a man behind cover, or men close together."""
    explosive = world.content.ammunition[world.content.weapons[name].ammunition].explosive
    if isinstance(man.order, Fire | Suppress):
        return True
    if target is None or explosive is None:
        return False
    near = world.near(target.at, world.content.explosives[explosive].wounding, target.side)
    return target.pose.cover > LOW_COVER or sum(map(world.spotted, near)) > 1


def _due(world: World, man: Man, name: str, place: Point, target: Actor | None) -> Line | None:
    rested = world.tick - man.part(RifleLauncher).tried >= world.rules.ticks(world.rules.handling.launcher_rest)
    ready = rested and not man.aim.burst and _worth_it(world, man, name, target)
    return _line(world, man, name, place) if ready else None


def _shot(world: World, man: Man, name: str, place: Point) -> shots.Shot:
    launcher = world.content.weapons[name]
    level = man.stats.level(f"{launcher.skill}.{name}")
    return with_terms(world, man, shots.Shot(launcher, level, distance(man.at, place), light=world.lighting.shot))


def _take_aim(world: World, man: Man, place: Point, target: Actor | None, holding: str) -> str | None:
    name = man.weapon.launcher
    if name is None or holding or not (line := _due(world, man, name, place, target)):
        return None
    launcher, state = world.content.weapons[name], man.part(RifleLauncher)
    empty = state.fired > 0 and state.fired % launcher.magazine == 0
    doing = f"{'Loading and aiming' if empty else 'Aiming'} his {launcher.name}"
    begin(world, man, _LAUNCH, doing, world.rules.handling.launcher_aim + launcher.reload * empty)
    face(world, man, place)
    take_stance(world, man, resting_stance(world, man), line.top)
    man.activity.at, state.tried = place, world.tick
    return ""


def _fire(world: World, man: Man) -> None:
    name, place, state = man.weapon.launcher, man.activity.at, man.part(RifleLauncher)
    if name is None or not _line(world, man, name, place):
        return
    shot = _shot(world, man, name, place)
    launch(world, man, name, place, shots.band(shot.weapon, shot.metres) or 0, shot)
    state.fired, state.tried = state.fired + 1, world.tick
    man.fire_attachment(world.tick)
    weigh(world, man)


def _odds(world: World, man: Man, target: Actor) -> shots.Odds | None:
    name = man.weapon.launcher
    if name is None or not (man.activity.task == _LAUNCH.id or _due(world, man, name, target.at, target)):
        return None
    shot = _shot(world, man, name, target.at)
    odds = odds_of(world, shot)
    return odds and shots.Odds(odds.hit, odds.critical, (*odds.terms, shots.Term(f"With his {shot.weapon.name}", 0)))


def _weight(world: World, man: Man, load: float) -> float:
    if (name := _issued(world, man)) is None:
        return load
    launcher = world.content.weapons[name]
    return load + launcher.weight + _rounds(world, man, name) * world.content.ammunition[launcher.ammunition].weight


def _note(world: World, man: Man, _: float) -> str:
    name = man.weapon.launcher
    return f"{world.content.weapons[name].name}: {_rounds(world, man, name)} left" if name else ""


def _show(world: World, man: Man, card: Card) -> None:
    if (name := man.weapon.launcher) and man.fit and (rounds := _rounds(world, man, name)):
        card.badges += (Badge("round", world.content.weapons[name].name, f"{rounds} left"),)


_LAUNCH = Task("launch", "aim", _fire)
MODULE = Module(
    switches=("grenades",),
    hooks=Hooks(other_fire=[_take_aim], other_odds=[_odds], shot_notes=[_note], card=[_show]),
    always=Hooks(load=[_weight]),
    tasks=[_LAUNCH],
    components=[RifleLauncher],
)
