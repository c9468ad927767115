"""Bandaging, dragging, and bringing a downed man back. They are switched with the wounds."""

from defilade.rules.check import DIFFICULTIES, Difficulty
from defilade.rules.definition import Pace
from defilade.sim.interface.orders import Aid, Drag, Refusal
from defilade.sim.orders.choosing import named, nearest
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Task
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check, attempt
from defilade.sim.systems.command import OWN_IDEA, give_up
from defilade.sim.systems.dangers import safe_route
from defilade.sim.systems.movement import ARMS_LENGTH, approach, go
from defilade.sim.systems.posture import begin, face, get_down, interrupt, stop, take_stance
from defilade.sim.systems.tasks import errand
from defilade.terrain.cover import LOW_COVER

_FIRST_AID = Check("first aid", "medicine", nervy=True, shared=True, affects="aid")
_BANDAGES = Message("bandages", "bandaged", "{man} bandages {other}")
_REVIVES = Message("revives", "revived", "{man} gets {other} back on his feet")


def _best_helpers(world: World, men: list[Man], order: Aid, _: list[Refusal]) -> list[Man]:
    patient = named(world, order.patient, lambda man: man.side == men[0].side, "He is not one of yours")
    able = nearest(men, patient.at, lambda man: needs(man, patient), "They can do nothing for him")
    return sorted(able, key=lambda man: not man.stats.medic)[: 1 + sum(world.hooks.helpers)]


def _aid(world: World, man: Man, order: Aid) -> bool | None:
    if not needs(man, patient := world.men[order.patient]):
        if patient.health.status == "dead":
            give_up(world, man, f"{patient.profile.name} is dead")
        return None
    _take_charge(world, man, patient)
    if arrived := approach(world, man, patient.at, ARMS_LENGTH, f"Going to help {patient.profile.name}"):
        bandage(world, man, patient)
    return arrived


def _bearer(world: World, men: list[Man], order: Drag, _: list[Refusal]) -> list[Man]:
    side = men[0].side
    patient = named(
        world, order.patient, lambda man: man.side == side and man.health.status == "down", "He is not down"
    )
    return nearest(men, patient.at, lambda man: not man.health.crippled, "Nobody is fit to move him")[:1]


def _drag(world: World, man: Man, order: Drag) -> bool | None:
    duty, patient = man.duty, world.men[order.patient]
    if patient.health.status != "down" or duty.job is None:
        give_up(world, man, f"{patient.profile.name} {'is on his feet' if patient.fit else 'is past help'}")
        return None
    if duty.carrying is None:
        _take_charge(world, man, patient)
        arrived = approach(world, man, patient.at, ARMS_LENGTH, f"Going to move {patient.profile.name}")
        if not arrived:
            return arrived
        goal = world.ground.reachable(man.at, order.to)
        duty.carrying, duty.job.route = patient.id, safe_route(world, man.side, man.at, goal) if goal else []
    if not duty.job.route:
        _lay_down(world, man, patient)
        return None
    low = world.under_fire(man)
    go(world, man, "sneak" if low else "walk", f"{'Dragging' if low else 'Carrying'} {patient.profile.name}")
    return False


def _lay_down(world: World, man: Man, patient: Man) -> None:
    """He has been trailing behind. The place itself is for him, since it may be the only cover."""
    place, beside = man.at, patient.at
    patient.move_to(place)
    patient.stir(world.tick)
    if world.ground.can_stand(*beside):
        man.move_to(beside)
        man.stir(world.tick)


def _take_charge(world: World, man: Man, patient: Man) -> None:
    """A man who had come of his own accord leaves it to one who was sent, and a casualty has one bearer."""
    other, patient.health.helper = world.men.get(-1 if patient.health.helper is None else patient.health.helper), man.id
    job = other.duty.job if other and other is not man else None
    if (
        other
        and job
        and getattr(job.order, "patient", None) == patient.id
        and (job.rank == OWN_IDEA or (isinstance(job.order, Drag) and isinstance(man.order, Drag)))
    ):
        call_off(world, other, f"{man.profile.name} has taken over")


def call_off(world: World, man: Man, reason: str) -> None:
    give_up(world, man, reason)
    man.duty.carrying = None
    man.duty.later = [job for job in man.duty.later if job.rank != OWN_IDEA or not isinstance(job.order, Aid)]
    stop(world, man)
    interrupt(world, man)


def _slow_bearer(world: World, man: Man, pace: Pace, speed: float) -> float:
    if man.duty.carrying is None:
        return speed
    return min(speed, world.rules.wounds.carry if pace == "walk" else world.rules.wounds.drag)


def _bind_own_wound(world: World, man: Man) -> bool:
    if man.health.bleeding:
        bandage(world, man, man)
    return man.health.bleeding > 0


def _bleeds(man: Man) -> bool:
    return man.health.bleeding > 0 or man.ailing


def needs(helper: Man, patient: Man) -> bool:
    health = patient.health
    if health.status == "down" and helper.stats.medic and not health.beyond_reviving:
        return True
    return health.status in ("fit", "down") and _bleeds(patient)


def bandage(world: World, man: Man, patient: Man) -> None:
    rules = world.rules.wounds
    ticks = rules.bandage * (rules.medic if man.stats.medic else 1)
    begin(world, man, _BANDAGE, "Bandaging " + ("himself" if patient is man else patient.profile.name), ticks)
    man.activity.other = patient.id
    if world.under_fire(man) or man.pose.cover > LOW_COVER:
        get_down(world, man)
    else:
        take_stance(world, man, "kneeling")
    if patient is not man:
        face(world, man, patient.at)


def _bandaged(world: World, man: Man) -> None:
    patient, rules = world.men[man.activity.other], world.rules.wounds
    health = patient.health
    if not needs(man, patient) or apart(man, patient) > world.rules.teamwork.reach:
        return
    if _bleeds(patient):
        if _succeeds(world, man, rules.difficulty):
            health.bleeding = 0.0
            world.body.bandage(vitals := health.vitals.copy())
            patient.set_vitals(vitals)
            world.report(_BANDAGES, man, patient)
        else:
            health.bleeding *= rules.slowed
        return
    health.beyond_reviving = True
    if _succeeds(world, man, rules.revive):
        world.body.revive(vitals := health.vitals.copy())
        patient.set_vitals(vitals)
        patient.set_status("fit")
        health.weak, patient.activity.wake = True, world.tick + 1
        for carrier in world.sides[man.side]:
            if carrier.duty.carrying == patient.id:
                carrier.duty.carrying = None
        world.report(_REVIVES, man, patient)


def _succeeds(world: World, man: Man, difficulty: Difficulty) -> bool:
    return (
        attempt(world, man, _FIRST_AID, DIFFICULTIES.index(difficulty), (), world.men[man.activity.other])
        >= world.rules.check.success
    )


_BANDAGE = Task("bandage", "aid", _bandaged, shared=True)
MODULE = Module(
    switches=("wounds",),
    always=Hooks(self_care=[_bind_own_wound], speed_limits=[_slow_bearer]),
    orders=[
        OrderRule(order=Aid, modules=("wounds",), choose=_best_helpers, run=errand(_aid)),
        OrderRule(order=Drag, modules=("wounds",), choose=_bearer, run=errand(_drag)),
    ],
    tasks=[_BANDAGE],
)
