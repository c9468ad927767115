"""A weapon that has to be set up before it fires, and packed before it moves."""

from dataclasses import dataclass

from defilade.rules.gear import Weapon
from defilade.rules.shot import Shot
from defilade.sim.behaviour.cover import may_shift
from defilade.sim.combat.firing import friend_in_the_way
from defilade.sim.combat.line_of_fire import line_of_fire
from defilade.sim.interface.views import Badge
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Card, Hooks, Module, Reflex
from defilade.sim.state.kit import main_gun, rounds_left
from defilade.sim.state.order_rule import Task, Threats
from defilade.sim.state.world import World
from defilade.sim.systems.movement import step_aside
from defilade.sim.systems.posture import begin, face, look_out, rouse
from defilade.terrain.ground import along, heading, off_line

_SET_UP_BADGE = Badge("tripod", "Set up", "ready to fire, and has to pack before he moves")
_PACKED_BADGE = Badge("pack", "Packed", "has to set up before he fires")


@dataclass(slots=True)
class Mount:
    weapon: str = ""  # the one that is set up
    due: int | None = None  # when the setting up that he began here was to end


def _ticks(world: World, weapon: Weapon) -> int:
    return world.rules.handling.setup if weapon.setup is None else weapon.setup


def _packed(man: Man) -> bool:
    return man.weapon.mounted and man.part(Mount).weapon != man.kit.gun.weapon


def _set_up(world: World, man: Man) -> bool:
    """After an interruption he does not start afresh, or a gun under fire would never be ready."""
    if not _packed(man):
        return False
    mount = man.part(Mount)
    begin(world, man, _SET_UP, f"Setting up the {man.weapon.name}", _ticks(world, man.weapon))
    look_out(world, man)
    if mount.due is None:
        mount.due = man.activity.wake
    man.activity.wake = min(man.activity.wake, max(mount.due, world.tick + world.beat))
    return True


def _set_up_unbidden(world: World, man: Man, _: Threats) -> bool:
    """When he has nowhere to go and nothing to do but watch."""
    if not man.weapon.mounted or not _packed(man) or not rounds_left(man.kit.gun):
        return False
    if man.path or man.duty.later or (man.duty.job and not world.rule_of(man).arc) or world.under_fire(man):
        return False
    if world.tick <= world.beat and man.side == world.setup.scenario.defender:  # he has had all the time he needs
        _ready(world, man)
        return False
    face(world, man, man.duty.facing)
    return _set_up(world, man)


def _ready(world: World, man: Man) -> None:
    mount = man.part(Mount)
    mount.weapon, mount.due = man.kit.gun.weapon, None
    _stay_at_it(world, man)


def _pack(world: World, man: Man) -> bool:
    """A man who has broken does not stay for it."""
    mount = man.parts[Mount]
    mount.due = None
    if not mount.weapon:
        return False
    if mount.weapon != main_gun(man).weapon or man.nerve.morale == "broken":
        mount.weapon = ""
        return False
    weapon = world.content.weapons[mount.weapon]
    begin(world, man, _PACK, f"Packing the {weapon.name}", _ticks(world, weapon) * world.rules.handling.pack)
    return True


def _stowed(_: World, man: Man) -> None:
    man.part(Mount).weapon = ""


def _stay_at_it(world: World, man: Man) -> None:
    """As a man who has just taken some steps of his own, he takes none for cover or for a better shot."""
    if man.parts[Mount].weapon and rounds_left(main_gun(man)):
        man.duty.detoured = world.tick


def _clear_the_line(world: World, man: Man) -> None:
    """The gun cannot shift, so a friend who masks it does."""
    if not man.parts[Mount].weapon or man.weapon.indirect or man.activity.action != "idle":
        return
    if (first := world.in_mind[man.id, 0]) < 0:
        return
    target = world.actors[first]
    line = line_of_fire(world, man, target.at, target.pose.top)
    number = -1 if isinstance(line, str) else friend_in_the_way(world, man, man.at, line.top, target.at, line.low)
    friend = world.men.get(number)
    if not friend or not friend.fit or friend.path or not may_shift(world, friend):
        return
    if apart(man, friend) > world.rules.command.voice:
        return
    way, gap = heading(man.at, target.at), world.rules.teams.apart
    places = [along(friend.at, way, 0, aside) for aside in (gap, -gap)]
    places.sort(key=lambda place: -off_line(place, man.at, target.at))
    if any(step_aside(world, friend, place, "Getting out of the gun's way", 3 * gap) for place in places):
        world.call_out(man, "Clear my line!")
        rouse(world, friend)


def _share_the_load(world: World, man: Man, share: float) -> float:
    """The fit men of his team who are within call carry equal parts of it."""
    if not (man.weapon.mounted and man.weapon.crew):
        return share
    movement, team = world.rules.movement, map(world.men.__getitem__, world.units[man.member.unit].men)
    bearers = max(1, sum([mate.fit and apart(man, mate) <= world.rules.command.voice for mate in team]))
    excess = max(0.0, man.kit.load - movement.free_load * man.profile.strength)
    return share + movement.overload * (excess - excess / bearers)


def _steady(world: World, _: Man, shot: Shot) -> None:
    """It never fires packed, so the odds need not ask."""
    if shot.weapon.tripod:
        shot.braced = True
        shot.add("Tripod", world.rules.handling.tripod)


def _note(world: World, man: Man, _: float) -> str:
    return f"Has to set up first: about {_ticks(world, man.weapon) * world.rules.time.tick:g} s" if _packed(man) else ""


def _show(_: World, man: Man, card: Card) -> None:
    if man.weapon.mounted and man.fit:
        card.badges += (_PACKED_BADGE if _packed(man) else _SET_UP_BADGE,)


_SET_UP = Task("set-up", "reload", _ready, shared=True)
_PACK = Task("pack", "reload", _stowed, urgent=True, shared=True)
MODULE = Module(
    switches=(),
    hooks=Hooks(
        reflexes=[Reflex(0, _set_up_unbidden)],
        before_firing=[_set_up],
        before_moving=[_pack],
        upkeep=[_stay_at_it, _clear_the_line],
        burdens=[_share_the_load],
        shot_terms=[_steady],
        area_terms=[_steady],
        shot_notes=[_note],
        card=[_show],
    ),
    tasks=[_SET_UP, _PACK],
    components=[Mount],
)
