"""Setting, finding, disarming and springing traps. They are switched with the grenades."""

from collections.abc import Iterator, Sequence

from defilade.rules import chance
from defilade.rules.check import DIFFICULTIES
from defilade.rules.definition import Point, Side, enemy_of
from defilade.rules.dice import distribution
from defilade.sim.combat.blasts import explode
from defilade.sim.combat.injury import Strike, strike
from defilade.sim.interface.orders import Disarm, Refusal, SetTrap
from defilade.sim.interface.views import Thing
from defilade.sim.orders.choosing import carrier, nearest
from defilade.sim.state.actors import Man
from defilade.sim.state.components import Trap
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.kit import use_up
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Refused, Task
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check, attempt
from defilade.sim.systems.command import give_up
from defilade.sim.systems.movement import ARMS_LENGTH, approach
from defilade.sim.systems.posture import begin, face, rouse
from defilade.sim.systems.tasks import errand
from defilade.terrain.ground import distance, heading

_BERTH = 1.0  # metres that men keep clear of what would set a trap off
_FEW = 24  # traps that cost less to ask one by one than to sort by place
_HANDLING = Check("working on a trap", "traps", shared=True)
_FINDS = Message("finds-trap", "trap", "{man} finds a trap: {explosive}")
_SETS = Message("sets-trap", "trap", "{man} sets a trap: {explosive}")
_DISARMS = Message("disarms-trap", "trap", "{man} disarms the trap")
_SETS_OFF = Message("sets-off-trap", "trap", "{man} sets off a trap: {explosive}")


def _setter(world: World, men: list[Man], order: SetTrap, _: list[Refusal]) -> list[Man]:
    return carrier(world, men, order.explosive, "trap", order.at)


def _set(world: World, man: Man, order: SetTrap) -> bool | None:
    if arrived := approach(world, man, order.at, ARMS_LENGTH, "Going to set a trap"):
        begin(world, man, _SET, "Setting a trap", world.rules.traps.set)
        face(world, man, order.facing or man.duty.facing)
        man.activity.item, man.activity.at = order.explosive, order.at
    return arrived


def _disarmer(world: World, men: list[Man], order: Disarm, _: list[Refusal]) -> list[Man]:
    if (trap := _found_near(world, men[0].side, order.at)) is None:
        raise Refused("No trap has been found there")
    for man in world.sides[men[0].side]:
        if isinstance(man.order, Disarm) and _found_near(world, man.side, man.order.at) is trap and man not in men:
            raise Refused(f"{man.profile.name} is seeing to it")
    return nearest(men, order.at)[:1]


def _disarm(world: World, man: Man, order: Disarm) -> bool | None:
    if (trap := _found_near(world, man.side, order.at)) is None:
        give_up(world, man, "the trap has gone")
        return None
    if arrived := approach(world, man, trap.at, ARMS_LENGTH, "Going to disarm a trap", "sneak"):
        begin(world, man, _DISARM, "Disarming a trap", world.rules.traps.set)
        man.activity.at = trap.at
    return arrived


def _lie_in_wait(world: World) -> None:
    """A trap that has been found catches only men who run."""
    notice, within = world.rules.traps.notice, world.table.within  # `world.near` costs too much for each tick
    for trap in _within_reach(world):
        if trap.spent:
            if world.near(trap.at, notice, trap.side):
                world.entities.remove(trap)
            continue
        explosive = world.content.explosives[trap.explosive]
        for number in within(trap.at, explosive.trigger if explosive.trigger > notice else notice, enemy_of(trap.side)):
            man = world.men.get(number)
            if man is None or not man.fit:
                continue
            if not trap.found and man.pose.pace != "run" and _notices(world, man, trap):
                trap.found = True
                world.report(_FINDS, man, detail=trap.explosive)
                for friend in world.near(trap.at, world.rules.command.voice, man.side):
                    rouse(world, friend)  # to go round it
            (dx, dy), careless = heading(trap.at, man.at), man.pose.pace == "run" or (man.pose.pace and not trap.found)
            in_front = dx * trap.way[0] + dy * trap.way[1] >= explosive.arc - 1e-9
            if careless and in_front and distance(trap.at, man.at) <= explosive.trigger:
                _spring(world, trap, man)
                break


def _within_reach(world: World) -> Sequence[Trap]:
    """Leaves out most of a minefield: the live traps with no enemy in their square of ground or the next."""
    traps = world.entities.all(Trap)
    if len(traps) <= _FEW:
        return traps
    size = 1 + max(world.rules.traps.notice, *(it.trigger for it in world.content.explosives.values()))
    held = {(enemy_of(man.side), man.pose.x // size, man.pose.y // size) for man in world.men.values() if man.fit}
    near = {(side, x + dx, y + dy) for side, x, y in held for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return [it for it in traps if it.spent or (it.side, it.at[0] // size, it.at[1] // size) in near]


def _found_near(world: World, side: Side, at: Point) -> Trap | None:
    found = [trap for trap in world.entities.all(Trap) if trap.found and not trap.spent and trap.side != side]
    nearest = min(found, key=lambda trap: distance(trap.at, at), default=None)
    return nearest if nearest and distance(nearest.at, at) <= world.rules.traps.notice else None


def _laid(world: World, man: Man) -> bool:
    """Returns whether he is done with it."""
    name, place = man.activity.item, man.activity.at
    if _margin(world, man) < world.rules.check.success:
        return False
    if use_up(world, man, name):
        way = man.pose.fx, man.pose.fy
        world.entities.add(Trap(world.new_id(man.side), man.side, man.id, name, place, way))
        world.report(_SETS, man, detail=name)
    return True


def _disarmed(world: World, man: Man) -> bool:
    trap, margin = _found_near(world, man.side, man.activity.at), _margin(world, man)
    if trap and margin >= world.rules.check.success:
        trap.spent = True
        world.report(_DISARMS, man, detail=trap.explosive)
    elif trap and margin <= -world.rules.traps.fumble:
        _spring(world, trap, man)
    else:
        return trap is None
    return True


def _notices(world: World, man: Man, trap: Trap) -> bool:
    """He keeps his roll for as long as he would against a man, or he would find every trap."""
    rules, level = world.rules, man.stats.level("fieldcraft.spotting", world.terrain_under(man))
    if distance(man.at, trap.at) > rules.traps.notice:
        return False
    epoch = world.tick // max(1, rules.ticks(rules.spotting.keep))
    gifted = round((man.profile.perception - rules.soldiers.average) * rules.spotting.perception)
    modifier = gifted + world.keenness(man) + man.stats.trapping + world.lighting.shot
    roll = chance.roll(world.state.seed, epoch, man.id, "notice", trap.id)
    return rules.check.margin(level, DIFFICULTIES.index(rules.traps.find), modifier, roll) >= rules.check.success


def _spring(world: World, trap: Trap, man: Man) -> None:
    explosive, by = world.content.explosives[trap.explosive], None if trap.by is None else world.men[trap.by]
    trap.spent = True
    world.report(_SETS_OFF, man, detail=trap.explosive)
    if explosive.stakes:
        damage = distribution(explosive.damage).draw(world.roll(man, "stakes"))
        leg = ("left-lower-leg", "right-lower-leg")[world.die(2, man, "leg") - 1]
        strike(world, Strike(man, leg, damage, "piercing", trap.explosive, by, trap.at, "fragment"))  # type: ignore[arg-type]
    else:
        if world.near(trap.at, explosive.noise * world.air.hearing, trap.side):
            world.entities.remove(trap)
        explode(world, trap.explosive, trap.at, by, trap.at, trap.id, way=trap.way)


def _margin(world: World, man: Man) -> int:
    difficulty = DIFFICULTIES.index(world.rules.traps.difficulty)
    return attempt(world, man, _HANDLING, difficulty, [("Trapper", man.stats.trapping)])


def _found(world: World, side: Side) -> list[tuple[Point, float]]:
    live = [trap for trap in world.entities.all(Trap) if trap.found and trap.side != side and not trap.spent]
    return [(trap.at, world.content.explosives[trap.explosive].trigger + _BERTH) for trap in live]


def _known(world: World, side: Side | None) -> Iterator[Thing]:
    for trap in world.entities.all(Trap):
        if side == trap.side or (not trap.spent and (trap.found or side is None)):
            trigger = world.content.explosives[trap.explosive].trigger
            yield Thing(trap.id, "trap", trap.side, *trap.at, trigger, 1.0, trap.way, trap.explosive)


_SET, _DISARM = Task("set", "work", _laid, shared=True), Task("disarm", "work", _disarmed, shared=True)
MODULE = Module(
    switches=("grenades",),
    hooks=Hooks(each_tick=[_lie_in_wait], things=[_known], hazards=[_found]),
    orders=[
        OrderRule(order=SetTrap, modules=("grenades",), uses="trap", choose=_setter, run=errand(_set), ends_with=_SET),
        OrderRule(order=Disarm, modules=("grenades",), choose=_disarmer, run=errand(_disarm), ends_with=_DISARM),
    ],
    tasks=[_SET, _DISARM],
)
