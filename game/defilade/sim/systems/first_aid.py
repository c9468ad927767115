"""Bandaging, and bringing a downed man back (module `wounds`)."""

from defilade.rules.check import DIFFICULTIES, Difficulty
from defilade.sim.man import Man, apart
from defilade.sim.orders import Aid, Drag
from defilade.sim.systems.injury import bleeds
from defilade.sim.systems.posture import begin, face, get_down, take_stance
from defilade.sim.systems.teamwork import check_bonus, time_share
from defilade.sim.world import World
from defilade.terrain.cover import LOW_COVER


def needs(helper: Man, patient: Man) -> bool:
    health = patient.health
    if health.status == "down" and helper.talent.medic and not health.beyond_reviving:
        return True
    return health.status in ("fit", "down") and bleeds(patient)


def patient_near(world: World, man: Man) -> Man | None:
    """A downed friend whom nobody else is seeing to. A medic goes twice as far."""
    radius = world.rules.reflexes.search * (2 if man.talent.medic else 1)
    near = [world.men[number] for number in world.crowd.fallen(man.at, radius, man.side)]
    for patient in sorted((it for it in near if it.health.status == "down"), key=lambda it: apart(man, it)):
        if needs(man, patient):
            helper = None if patient.health.helper is None else world.men[patient.health.helper].order
            if not (isinstance(helper, (Aid, Drag)) and helper.patient == patient.id):
                return patient
    return None


def bandage(world: World, man: Man, patient: Man) -> None:
    rules = world.rules.wounds
    ticks = rules.bandage * (rules.medic if man.talent.medic else 1) * time_share(world, man)
    begin(world, man, "bandage", "aid", "Bandaging " + ("himself" if patient is man else patient.profile.name), ticks)
    man.activity.other = patient.id
    if world.under_fire(man) or man.pose.cover > LOW_COVER:
        get_down(world, man)
    else:
        take_stance(world, man, "kneeling")
    if patient is not man:
        face(world, man, patient.at)


def bandaged(world: World, man: Man) -> None:
    patient, rules = world.men[man.activity.other], world.rules.wounds
    health = patient.health
    if not needs(man, patient) or apart(man, patient) > world.rules.teamwork.reach:
        return
    if bleeds(patient):
        if _succeeds(world, man, rules.difficulty):
            health.bleeding = 0.0
            world.body.bandage(vitals := health.vitals.copy())
            patient.set_vitals(vitals)
            world.report(man, "bandaged", "bandages " + ("himself" if patient is man else patient.profile.name))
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
        world.report(man, "revived", f"gets {patient.profile.name} back on his feet")


def _succeeds(world: World, man: Man, difficulty: Difficulty) -> bool:
    fear = round(world.rules.suppression.shot * man.nerve.suppression / 100)
    terms, level = (("Helped", check_bonus(world, man)), ("Suppression", fear)), man.talent.level("medicine")
    return world.check(man, "first aid", level, DIFFICULTIES.index(difficulty), terms) >= world.rules.check.success
