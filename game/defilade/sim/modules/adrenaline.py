"""The rush of first contact. It comes once, and leaves him tired."""

from defilade.rules.nerve import FULL
from defilade.rules.shot import Shot
from defilade.sim.interface.views import ADRENALINE
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.world import World


def _stir(world: World, man: Man) -> None:
    if man.nerve.rush == "before":
        man.nerve.rush, man.nerve.rush_ends = "during", world.tick + world.rules.ticks(world.rules.adrenaline.seconds)


def _ebb(world: World, man: Man) -> None:
    nerve = man.nerve
    if nerve.rush == "during" and (world.tick >= nerve.rush_ends or not world.on.adrenaline):
        nerve.rush = "after"
        if world.on.fatigue:
            nerve.fatigue = min(FULL, nerve.fatigue + world.rules.adrenaline.tired)


def _rushing(_: World, man: Man) -> bool:
    return man.nerve.rush == "during"


def _fire_sooner(world: World, man: Man) -> tuple[str, int]:
    return "Adrenaline", -world.rules.adrenaline.quicker if man.nerve.rush == "during" else 0


def _spoil_aim(world: World, man: Man, shot: Shot) -> None:
    if man.nerve.rush == "during":
        shot.add("Adrenaline", world.rules.adrenaline.shot)


def _quicken(world: World, man: Man, share: float) -> float:
    return share * world.rules.adrenaline.pace if man.nerve.rush == "during" else share


def _numb(world: World, man: Man, factor: float) -> float:
    return factor * world.rules.adrenaline.numb if man.nerve.rush == "during" else factor


def _show(_: World, man: Man, card: Card) -> None:
    if man.nerve.rush == "during":
        card.badges += (ADRENALINE,)
        card.fields["rush"] = True


MODULE = Module(
    switches=("adrenaline",),
    hooks=Hooks(on_contact=[_stir]),
    always=Hooks(
        slow_upkeep=[_ebb],
        initiative_terms=[_fire_sooner],
        shot_terms=[_spoil_aim],
        pace_factors=[_quicken],
        pain_threshold=[_numb],
        ignores_wounds=[_rushing],
        card=[_show],
    ),
)
