"""Who sees and hears whom, and what each side knows as a result."""

import numpy as np

from defilade.jit import UncheckedCall
from defilade.rules.check import DIFFICULTIES, LEVELS
from defilade.rules.definition import Point, enemy_of
from defilade.sim.interface.views import Contact, Sign
from defilade.sim.kernels import spot_check, spotting
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems.posture import looks, rouse

_SPOTS = Message("spots", "contact", "{man} spots the enemy: {enemy}")
_SHOTS_HEARD = Message("shots-heard", "heard", "Shots heard")
_MOVEMENT_HEARD = Message("movement-heard", "heard", "Movement heard")
_NO_LOG = np.zeros((0, 0))
_observe = UncheckedCall(spotting.observe)


def spot(world: World) -> None:
    table = world.table
    log = (
        np.zeros((len(world.actors) * world.rules.spotting.checks, 4 + len(spot_check.TERMS)))
        if world.journal
        else _NO_LOG
    )
    count, logged = _observe.call(
        world.ground.grid, world.smoke, table.tables, table.numbers, table.rows, world.tick,
        world.seen, world.cued, world.minds, table.news, table.memos, log,
    )  # fmt: skip
    for observer, target, *numbers in log[:logged].tolist() if logged else ():
        _log_check(world, world.men[int(observer)], world.actors[int(target)], *numbers)
    men = world.men
    for number, saw, heard, metres, changed in table.read_news(count):
        man = world.actors[number]
        if changed:
            rouse(world, men[number])
        if saw >= 0:
            reveal(world, man, men[saw])
        elif heard >= 0:
            _hear(world, man, metres)


def reveal(world: World, man: Actor, witness: Man) -> None:
    """The witness's side now knows him as he is."""
    pose, sighting, before = man.pose, man.sighting, man.sighting.contact
    if before is None or before.state == "heard" or world.tick - before.tick > world.memory:
        sighting.since = world.tick
        if man.fit and not man.member.machine:
            world.report(_SPOTS, witness, man, at=man.at)
    weapon, action, sign = (
        (man.kit.gun.weapon, man.activity.action, _sign(world, man)) if isinstance(man, Man) else ("", "idle", "")
    )
    contact = Contact(
        man.id, "spotted", pose.x, pose.y, world.tick, man.profile.role, man.profile.uniform, weapon,
        (pose.fx, pose.fy), looks(world, man), pose.pace, man.health.status, action, sign,
    )  # fmt: skip
    man.set_contact(contact, witness.id)


def point_out(world: World, man: Actor, witness: Man) -> None:
    """As `reveal`, for a man whom the spotting kernel has not found, and so has not noted in the table."""
    reveal(world, man, witness)
    world.table.mark_dirty(man)


def _sign(world: World, man: Man) -> Sign:
    if man.nerve.morale == "broken" and man.pose.pace:
        return "fleeing"
    if man.nerve.fear == "pinned":
        return "pinned"
    return "firing" if world.tick - man.kit.last_fired <= 2 * world.beat else "hurt" if man.health.wounds else ""


def seeming_place(world: World, man: Actor, metres: float) -> Point:
    """Where he seems to be, to an enemy that far off who has only his noise to go by."""
    (dx, dy), error = world.hearing_error[man.id], metres * world.rules.spotting.vague + 1
    return world.ground.clamp((man.pose.x + dx * error, man.pose.y + dy * error))


def _log_check(world: World, man: Man, target: Actor, chance_of: float, roll: float, *terms: float) -> None:
    seen, watched = roll < chance_of, terms[-1] == world.rules.spotting.watched
    if world.journal and world.journal.is_news(man.id, target.id, roll, seen=seen, watched=watched):
        table = world.table.rows
        title = f"Spotting: {LEVELS[table[man.id]['spotting']]} against {DIFFICULTIES[table[target.id]['hiding']]}"
        outcome = f"{man.profile.name} {'spots' if seen else 'loses' if watched else 'misses'} {target.profile.name}"
        named = dict(zip(spot_check.TERMS, terms, strict=True))
        for name, value in world.spotting_modifiers(man, target):  # the kernel counts them with the observer's own
            named["Observer"], named[name] = named["Observer"] - value, named.get(name, 0) + value
        world.log_roll(man, "spotting", title, list(named.items()), outcome, chance_of, target)


def _hear(world: World, man: Actor, metres: float) -> None:
    """A vague place, which does not replace a fresher or better one. Listening longer does not sharpen it."""
    before, side, memory = man.sighting.contact, enemy_of(man.side), world.memory
    if man.member.machine or (
        before and world.tick - before.tick < (world.beat if before.state == "heard" else memory // 3)
    ):
        return
    at = seeming_place(world, man, metres)
    man.set_contact(Contact(man.id, "heard", *at, world.tick), man.sighting.witness)
    if before is None or world.tick - before.tick > 4 * memory:
        shots = world.tick - man.last_fired <= world.rules.spotting.flash_ticks
        world.announce(_SHOTS_HEARD if shots else _MOVEMENT_HEARD, side, at)
