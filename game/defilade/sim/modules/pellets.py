"""A round of many pellets. One check settles whether it hits, and the range how many of them strike."""

from math import ceil

from defilade.rules.gear import Weapon
from defilade.rules.shot import Shot
from defilade.sim.combat.bullets import Round
from defilade.sim.combat.injury import Strike, part_hit
from defilade.sim.state.actors import Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _striking(weapon: Weapon, metres: float) -> int:
    """All within its first band. Past that they thin with the square of the distance."""
    close = weapon.bands[0] / max(metres, weapon.bands[0])
    return max(1, round(weapon.pellets * close * close))


def _spread(world: World, _: Man, shot: Shot) -> None:
    if shot.weapon.pellets > 1 and shot.metres > shot.weapon.bands[0]:
        shot.add("Spread of pellets", world.rules.handling.pellets)


def _divide(world: World, fired: Round) -> list[Strike]:
    """The hit becomes that of one pellet. Only it can be critical."""
    weapon, man, line = fired.shot.weapon, fired.man, fired.line
    if weapon.pellets == 1 or fired.strike is None:
        return []
    first = fired.strike = fired.strike._replace(damage=ceil(fired.strike.damage / weapon.pellets))
    parts = (
        part_hit(world, fired.target, line.low, line.high, 0, world.roll(man, "pellet", nth, man.kit.fired))
        for nth in range(1, _striking(weapon, line.metres))
    )
    return [
        first._replace(part=part, critical=False, nth=first.nth * weapon.pellets + nth)
        for nth, part in enumerate(parts, 1)
        if part
    ]


def _note(_: World, man: Man, metres: float) -> str:
    weapon = man.weapon
    return f"A hit puts {_striking(weapon, metres)} of {weapon.pellets} pellets in him" if weapon.pellets > 1 else ""


MODULE = Module(switches=(), hooks=Hooks(shot_terms=[_spread], further_strikes=[_divide], shot_notes=[_note]))
