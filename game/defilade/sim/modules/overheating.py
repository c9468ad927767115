"""A barrel that grows hot with firing, shoots worse, and has to be changed."""

from dataclasses import dataclass

from defilade.rules.shot import Shot
from defilade.sim.interface.views import Badge
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.order_rule import Task
from defilade.sim.state.world import World
from defilade.sim.systems.posture import begin, get_down


@dataclass(slots=True)
class Barrel:
    heat: float = 0.0  # just after his last round; at 1 it has to be changed
    tick: int = 0  # of that round


def _heat(world: World, man: Man) -> float:
    barrel, rules = man.part(Barrel), world.rules
    return max(0.0, barrel.heat - (world.tick - barrel.tick) * rules.time.tick / rules.handling.cooling)


def _warm(world: World, man: Man) -> None:
    if man.weapon.barrel_change:
        barrel = man.part(Barrel)
        barrel.heat, barrel.tick = _heat(world, man) + 1 / man.weapon.barrel_change, world.tick


def _change(world: World, man: Man) -> bool:
    if not man.weapon.barrel_change or man.part(Barrel).heat < 1 or _heat(world, man) < world.rules.handling.hot:
        return False
    world.call_out(man, "Changing barrel!")
    get_down(world, man)
    begin(world, man, _CHANGE, "Changing the barrel", world.rules.handling.barrel)
    return True


def _changed(_: World, man: Man) -> None:
    man.part(Barrel).heat = 0.0


def _spoil_aim(world: World, man: Man, shot: Shot) -> None:
    if shot.weapon.barrel_change and _heat(world, man) >= world.rules.handling.hot:
        shot.add("Hot barrel", world.rules.handling.hot_shot)


def _rounds_to_go(world: World, man: Man) -> str:
    rounds = max(0, round((1 - _heat(world, man)) * man.weapon.barrel_change))
    return f"about {rounds} rounds until he changes the barrel"


def _note(world: World, man: Man, _: float) -> str:
    return _rounds_to_go(world, man).capitalize() if man.weapon.barrel_change else ""


def _show(world: World, man: Man, card: Card) -> None:
    if man.weapon.barrel_change and man.fit and _heat(world, man) >= world.rules.handling.hot:
        effect = f"{world.rules.handling.hot_shot:+} to hit, and {_rounds_to_go(world, man)}"
        card.badges += (Badge("flame", "Hot barrel", effect),)


_CHANGE = Task("change-barrel", "reload", _changed, urgent=True, on_weapon=True)
MODULE = Module(
    switches=(),
    hooks=Hooks(on_round=[_warm], before_firing=[_change], shot_terms=[_spoil_aim], shot_notes=[_note], card=[_show]),
    tasks=[_CHANGE],
    components=[Barrel],
)
