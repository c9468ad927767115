"""Keeping a weapon working: reloading, clearing jams, the sidearm, and taking from the fallen."""

from dataclasses import replace

from defilade.sim.interface.orders import Scavenge
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.components import Gun
from defilade.sim.state.kit import fill_magazine, main_gun, rounds_left, set_main_gun
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Task
from defilade.sim.state.world import World
from defilade.sim.systems.posture import begin, get_down
from defilade.terrain.cover import LOW_COVER

_LAST_ROUNDS = Message("last-rounds", "empty", "{man} is down to his last rounds")
_FINDS_NOTHING = Message("finds-nothing", "scavenged", "{man} finds nothing")
_TAKES_ROUNDS = Message("takes-rounds", "scavenged", "{man} takes {amount} rounds")
_TAKES_WEAPON = Message("takes-weapon", "scavenged", "{man} picks up a fallen man's {weapon}")


def tend(world: World, man: Man, nearest: float | None) -> bool:
    """Start whatever his weapon needs. `nearest` is the range to the enemy in front of him, if there is one."""
    gun, other = man.kit.gun, man.kit.other
    if other and _other_is_better(world, man, nearest):
        begin(world, man, DRAW, f"Drawing his {world.content.weapons[other.weapon].name}", world.rules.handling.draw)
        return True
    lull = nearest is None and gun.rounds * 3 < man.weapon.magazine and world.tick - man.kit.last_fired > 5 * world.beat
    filling = nearest is None and man.activity.action == "reload" and man.weapon.clip is not None
    if not gun.jammed and not (gun.spare and (lull or filling or not gun.rounds)):
        return False
    load = _one_load(world, man)
    if not gun.jammed and not load:
        return False
    if man.pose.cover > LOW_COVER or world.under_fire(man):
        get_down(world, man)
    if gun.jammed:
        begin(world, man, CLEAR, "Clearing jam", world.rules.handling.clear_jam)
    else:
        if man.weapon.bipod and not (lull or filling):
            world.call_out(man, "Reloading!")
        ticks = world.adjusted("reload", man, None, man.weapon.reload)
        begin(world, man, RELOAD, "Reloading", ticks * (load / man.weapon.magazine))
    return True


def _one_load(world: World, man: Man) -> int:
    rounds = man.weapon.magazine
    for adjust in world.hooks.loading:
        rounds = adjust(world, man, rounds)
    return rounds


def reloaded(world: World, man: Man) -> None:
    if fill_magazine(man, _one_load(world, man)) and not man.kit.gun.spare:
        world.report(_LAST_ROUNDS, man)


def cleared(world: World, man: Man) -> None:
    man.kit.gun.jammed = False


def drawn(world: World, man: Man) -> None:
    kit = man.kit
    if kit.other:
        man.set_guns(kit.other, kit.gun)
        kit.sidearm_drawn = not kit.sidearm_drawn


def worth_searching(world: World, man: Man) -> Man | None:
    """The nearest fallen man that he knows of who has rounds on him, and whom no friend is searching."""
    jobs = (friend.duty.job for friend in world.near(man.at, 2 * world.rules.reflexes.search, man.side))
    claimed = {job.order.body for job in jobs if job and isinstance(job.order, Scavenge)}
    fallen = [
        body
        for body in world.fallen_near(man.at, world.rules.reflexes.search, None)
        if body.id not in claimed
        and known_fallen(man, body)
        and rounds_left(main_gun(body))
        and usable(world, main_gun(body))
    ]
    return min(fallen, key=lambda body: apart(man, body), default=None)


def known_fallen(man: Man, body: Man) -> bool:
    contact = body.sighting.contact
    status = body.health.status if body.side == man.side else contact.status if contact else "fit"
    return status in ("down", "dead", "surrendered")


def scavenged(world: World, man: Man) -> None:
    """He takes the rounds if they fit his own weapon, and otherwise changes weapons."""
    body, weapons = world.men[man.activity.other], world.content.weapons
    mine, theirs = main_gun(man), main_gun(body)
    if body.fit or not rounds_left(theirs):
        world.report(_FINDS_NOTHING, man)
    elif weapons[mine.weapon].ammunition == weapons[theirs.weapon].ammunition:
        world.report(_TAKES_ROUNDS, man, body, amount=rounds_left(theirs))
        mine, theirs = replace(mine, spare=mine.spare + rounds_left(theirs)), replace(theirs, rounds=0, spare=0)
    else:
        world.report(_TAKES_WEAPON, man, body, detail=theirs.weapon)
        mine, theirs = theirs, mine
    set_main_gun(world, man, mine)
    set_main_gun(world, body, theirs)


def usable(world: World, gun: Gun, nearest: float | None = None) -> bool:
    """It has rounds; and a launcher is no use too close, or with its module off."""
    weapon = world.content.weapons[gun.weapon]
    explosive = world.content.ammunition[weapon.ammunition].explosive
    if nearest is not None and nearest < weapon.min_range:
        return False
    if explosive is None:
        return rounds_left(gun) > 0
    safe = world.content.explosives[explosive].lethal * world.rules.grenades.safe * 2
    return rounds_left(gun) > 0 and bool(world.hooks.launchers) and (nearest is None or nearest > safe)


def _other_is_better(world: World, man: Man, nearest: float | None) -> bool:
    kit = man.kit
    assert kit.other is not None
    if kit.sidearm_drawn:
        settled = nearest is not None or world.tick - man.nerve.saw_enemy > 5 * world.beat
        return settled and usable(world, kit.other, nearest)
    return not usable(world, kit.gun, nearest) and usable(world, kit.other)


RELOAD = Task("reload", "reload", reloaded, urgent=True, on_weapon=True)
CLEAR = Task("clear", "reload", cleared, urgent=True, on_weapon=True)
DRAW = Task("draw", "reload", drawn, urgent=True)
SCAVENGE = Task("scavenge", "work", scavenged)
TASKS = (RELOAD, CLEAR, DRAW, SCAVENGE)
