"""Men leaving the fight."""

from defilade.sim.events import Reported, Status
from defilade.sim.man import Man
from defilade.sim.systems.posture import stop, take_stance
from defilade.sim.systems.spotting import describe, reveal
from defilade.sim.world import World

_WORDS: dict[Status, str] = {
    "down": "Down",
    "dead": "Dead",
    "surrendered": "Surrendered",
    "fled": "Fled",
    "left": "Safely away",
}
FOR_EVER = 2**31


def drop_orders(world: World, man: Man) -> None:
    duty = man.duty
    stop(world, man)
    man.set_job(None)
    duty.later, duty.detour, duty.carrying = [], [], None


def put_out(world: World, man: Man, status: Status) -> None:
    drop_orders(world, man)
    take_stance(world, man, "kneeling" if status == "surrendered" else "prone")
    man.set_status(status)
    man.stir(world.tick)
    man.set_suppression(0.0)
    man.set_target(None)
    man.nerve.fear, man.aim.burst = "steady", 0
    activity = man.activity
    activity.task, activity.action, activity.doing = "", "idle", _WORDS[status]
    activity.wake = FOR_EVER


def surrender(world: World, man: Man, captor: Man) -> None:
    put_out(world, man, "surrendered")
    reveal(world, man, captor)
    world.report(man, "surrendered", "surrenders")
    text = f"{captor.profile.name} takes a prisoner: {describe(world, man)}"
    world.tell(Reported(world.tick, captor.side, "surrendered", text, man.at, captor.id), captor.side)


def flee(world: World, man: Man) -> None:
    seen = world.spotted(man)
    put_out(world, man, "fled")
    if seen:
        reveal(world, man, world.men[man.sighting.witness])
    world.report(man, "fled", "has fled the field")
