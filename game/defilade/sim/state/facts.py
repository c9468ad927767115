"""Reading the facts that a modifier's condition asks about. None of them depends on a modifier."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from defilade.rules.ruleset import Module
from defilade.sim.state.actors import Actor, Man, apart
from defilade.terrain.cover import LOW_COVER

if TYPE_CHECKING:
    from defilade.sim.state.world import World

Read = Callable[["World", Man, Any], Any]


def _stance(world: "World", man: Man, _: object) -> str:
    heights, top = world.heights, man.pose.top
    if top * 2 < heights["prone"] + heights["kneeling"]:
        return "prone"
    return "kneeling" if top * 2 < heights["kneeling"] + heights["standing"] else "standing"


OF_A_MAN: dict[str, Read] = {
    "weapon": lambda _, man, __: man.kit.gun.weapon,
    "family": lambda _, man, __: man.weapon.family,
    "stance": _stance,
    "pace": lambda _, man, __: man.pose.pace or "still",
    "terrain": lambda world, man, _: world.terrain_under(man),
    "cover": lambda _, man, __: man.pose.pace is None and man.pose.cover > LOW_COVER,
    "trait": lambda world, man, _: man.profile.traits,
    "background": lambda world, man, _: man.profile.background,
    "role": lambda _, man, __: man.profile.role,
    "faction": lambda world, man, _: world.forces[man.side].faction,
    "side": lambda _, man, __: man.side,
    "leader": lambda world, man, _: world.units[man.member.unit].leader == man.id,
    "fear": lambda _, man, __: man.nerve.fear,
    "morale": lambda _, man, __: man.nerve.morale,
    "wounded": lambda _, man, __: bool(man.health.wounds) or man.health.vitals.share < 1,
}
# What he carries, by the table of content that it is in.
CARRIED: dict[str, Callable[["World", Man, str], bool]] = {
    "traits": lambda _, man, name: name in man.profile.traits,
    "backgrounds": lambda _, man, name: man.profile.background == name,
    "armour": lambda _, man, name: name in man.profile.armour,
    "injuries": lambda _, man, name: name in man.health.injuries,
    "weapons": lambda _, man, name: man.kit.gun.weapon == name,
    "terrain": lambda world, man, name: world.terrain_under(man) == name,
}
# The module without which such a carrier counts for nothing.
NEEDS: dict[str, Module] = {"traits": "traits", "backgrounds": "backgrounds", "armour": "armour", "injuries": "wounds"}


def _others(read: Read) -> Callable[["World", Man, Actor | None], Any]:
    return lambda world, man, other: read(world, other, man) if type(other) is Man else None


def _rise(world: "World", man: Actor | None, other: Actor | None) -> float | None:
    return world.ground.footing(*other.at) - world.ground.footing(*man.at) if man and other else None


# Each is given the world, the man and the other man, if there is one.
READERS: dict[str, Any] = {
    **OF_A_MAN,
    "light": lambda world, *_: world.sky[0],
    "weather": lambda world, *_: world.sky[1],
    "range": lambda _, man, other: apart(man, other) if man and other else None,
    "rise": _rise,
    "target": {name: _others(read) for name, read in OF_A_MAN.items()},
}
