"""Men leaving the fight."""

from defilade.sim.interface.events import STATUSES, Status
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems.posture import stop, take_stance
from defilade.sim.systems.spotting import reveal

_SURRENDERS = Message("surrenders", "surrendered", "{man} surrenders")
_TAKES_PRISONER = Message("takes-prisoner", "surrendered", "{man} takes a prisoner: {enemy}")
_LEAVES = Message("leaves", "objective", "{man} is safely away")
_CARRIED_OUT = Message("is-evacuated", "objective", "{man} is carried to safety")
_LEFT_BEHIND = Message("is-left-behind", "surrendered", "{man} is left behind, and taken")
FOR_EVER = 2**31


def drop_orders(world: World, man: Man) -> None:
    duty = man.duty
    stop(world, man)
    man.set_job(None)
    duty.later, duty.detour, duty.carrying = [], [], None


def put_out(world: World, man: Actor, status: Status) -> None:
    if isinstance(man, Man):
        drop_orders(world, man)
        if status == "surrendered":
            take_stance(world, man, "kneeling")
        else:
            flat = None if world.ground.deep(*man.at) else min(world.rules.soldiers.fallen, world.heights["prone"])
            take_stance(world, man, "prone", flat)
        man.set_suppression(0.0)
        man.set_target(None)
        man.nerve.fear, man.aim.burst, activity = "steady", 0, man.activity
        activity.task, activity.action, activity.doing, activity.wake = "", "idle", STATUSES[status].doing, FOR_EVER
    man.health.fell = world.tick if man.fit else man.health.fell
    man.set_status(status)
    man.stir(world.tick)


def surrender(world: World, man: Man, captor: Man) -> None:
    put_out(world, man, "surrendered")
    reveal(world, man, captor)
    world.report(_SURRENDERS, man)
    world.report(_TAKES_PRISONER, captor, man, at=man.at)


def go_off_field(world: World, man: Man, status: Status) -> None:
    """An enemy who was watching sees him go."""
    seen = world.spotted(man)
    put_out(world, man, status)
    if seen:
        reveal(world, man, world.men[man.sighting.witness])


def get_away(world: World, man: Man) -> None:
    """With whomever he is carrying."""
    if man.duty.carrying is not None and world.men[man.duty.carrying].health.status == "down":
        get_away(world, world.men[man.duty.carrying])
    man.health.evacuated = not man.fit
    go_off_field(world, man, "left")
    world.report(_CARRIED_OUT if man.health.evacuated else _LEAVES, man)


def leave_behind(world: World, man: Man) -> None:
    """He is taken where he lies."""
    man.set_status("surrendered")
    man.health.bleeding, man.health.left_behind, man.activity.doing = 0.0, True, "Left behind, and taken"
    world.report(_LEFT_BEHIND, man)
