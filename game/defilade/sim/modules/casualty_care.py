"""The dying come first: who goes to a casualty unbidden, and when. It is switched with the wounds."""

from defilade.rules.definition import Point
from defilade.sim.behaviour.cover import places_of_friends
from defilade.sim.interface.orders import Aid, Drag, Order
from defilade.sim.modules.first_aid import bandage, call_off, needs
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Hooks, Module, Reflex
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems import dangers
from defilade.sim.systems.command import OWN_IDEA, send_on_errand
from defilade.sim.systems.movement import ARMS_LENGTH
from defilade.sim.systems.posture import interrupt
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import along, distance

_FRESH_ORDER = 12  # beats for which an order to move, given since the man fell, is taken to mean "leave him"
_MEDIC = 25.0  # metres further off that a medic may be, and still be the one to go
_GUNNER = 20.0  # and nearer, that a machine gunner or a leader has to be


def _send_help(world: World) -> None:
    for patient in world.men.values():
        health = patient.health
        down = health.status == "down" and not patient.duty.lost
        if down and (health.bleeding or patient.ailing or not health.beyond_reviving) and not _has_help(world, patient):
            _find_help(world, patient)


def _has_help(world: World, patient: Man) -> bool:
    """A helper who gets pinned on his way leaves it to another."""
    helper = world.men.get(-1 if patient.health.helper is None else patient.health.helper)
    job = helper.duty.job if helper else None
    if not (helper and job):
        return False
    if not any(getattr(it.order, "patient", None) == patient.id for it in (job, *helper.duty.later)):
        return False
    if (
        helper.nerve.fear == "pinned"
        and job.rank == OWN_IDEA
        and not (helper.activity.task or _beside(helper, patient))
    ):
        call_off(world, helper, "he is pinned")
        return False
    return True


def _beside(helper: Man, patient: Man) -> bool:
    return apart(helper, patient) <= 2 * ARMS_LENGTH and (patient.ailing or patient.health.bleeding > 0)


def _find_help(world: World, patient: Man) -> None:
    rules = world.rules
    urgent = patient.ailing or _seconds_left(world, patient, 0.0) < rules.wounds.urgent
    friends = world.near(patient.at, 2 * rules.reflexes.search, patient.side)
    able = [man for man in friends if needs(man, patient) and _free(world, man, patient, urgent)]
    if not able or dangers.inside(
        patient.at, [it for it in dangers.hazards(world, patient.side) if it[1] > rules.wounds.shelter]
    ):
        return
    sheltered = world.ground.parapet(patient.at, patient.nerve.threat) > LOW_COVER or world.survey.conceals(patient.at)
    safe = sheltered or world.tick - patient.nerve.shot_at > 2 * world.danger
    bleeding = patient.ailing or patient.health.bleeding > 0
    time_to_move = _seconds_left(world, patient, 0.0) > rules.wounds.urgent / 2
    refuge = _refuge(world, patient) if bleeding and time_to_move and not safe else None
    if not (safe or refuge or urgent):
        return

    def cost(man: Man) -> float:
        valued = man.weapon.bipod or world.units[man.member.unit].leader == man.id
        return apart(man, patient) + _GUNNER * valued + _MEDIC * man.stats.medic * (1 if refuge else -1)

    man = min(able, key=cost)
    drag: list[Order] = [Drag(men=(man.id,), patient=patient.id, to=refuge)] if refuge else []
    send_on_errand(world, man, *drag, Aid(men=(man.id,), patient=patient.id))
    patient.health.helper = man.id
    world.call_out(man, "Cover me, I'll get him!" if refuge else "I've got him!")
    interrupt(world, man)


def _free(world: World, man: Man, patient: Man, urgent: bool) -> bool:
    duty, job, rule, medic = man.duty, man.duty.job, world.rule_of(man), man.stats.medic
    if duty.anchored or duty.lost or man.health.crippled or man.nerve.fear == "pinned" or man.nerve.morale == "broken":
        return False
    if apart(man, patient) > world.rules.reflexes.search * (2 if medic else 1) or not world.ground.connected(
        man.at, patient.at
    ):
        return False
    if job and (rule.ends_with or rule.retreat or hasattr(job.order, "patient") or (rule.lying_low and not urgent)):
        return False
    for it in (job, *duty.later):
        if (
            it
            and it.rank != OWN_IDEA
            and it.route
            and patient.health.fell < it.given > world.tick - _FRESH_ORDER * world.beat
        ):
            return False
    enemy = world.in_mind[man.id, 0]
    if enemy >= 0 and apart(man, world.actors[enemy]) < world.rules.initiative.close:
        return False
    bleeding = patient.ailing or patient.health.bleeding > 0
    return urgent or (medic and bleeding) or not (enemy >= 0 or world.under_fire(man) or rule.bold)


def _refuge(world: World, patient: Man) -> Point | None:
    """Cover from the fire that he lies in, near enough to drag him to."""
    at, way, reach = patient.at, patient.nerve.threat, world.rules.wounds.shelter
    eye, taken = world.heights["standing"], places_of_friends(world, patient.side, patient.at, reach + 4, [])
    spot = world.ground.best_spot(at, reach, along(at, way, 100), taken, 3, eye, covered=True)
    if spot is None:
        spot = world.ground.best_spot(at, reach, along(at, way, 100), taken, 3, eye, hidden=True)
        spot = spot if spot and world.survey.conceals(spot) else None
    return spot if spot and world.ground.walk_cost(at, spot) is not None and distance(at, spot) > 1 else None


def _seconds_left(world: World, man: Man, floor: float) -> float:
    """Until he has bled down to that share."""
    vitals, bleeding = man.health.vitals, man.health.bleeding
    return world.body.blood_left(vitals, world.rules.wounds, floor) / bleeding if bleeding else 1e9


def _staunch(world: World, man: Man, threats: Threats) -> bool:
    """A man who would soon collapse binds his wound, whatever else he has to do."""
    if not man.health.bleeding or (threats.nearest is not None and threats.nearest < world.rules.initiative.close):
        return False
    exposed = man.pose.pace is not None and world.under_fire(man)
    if failing := not exposed and _seconds_left(world, man, 0.5) < world.rules.wounds.urgent / 2:
        bandage(world, man, man)
    return failing


def _tend_while_pinned(world: World, man: Man, _: Threats) -> bool:
    """A helper who has reached the casualty can bandage him without rising."""
    if man.nerve.fear != "pinned" or not isinstance(man.order, Aid | Drag):
        return False
    patient = world.men[man.order.patient]
    if tending := needs(man, patient) and _beside(man, patient):
        bandage(world, man, patient)
    return tending


MODULE = Module(
    switches=("wounds",),
    hooks=Hooks(each_beat=[_send_help], reflexes=[Reflex(15, _staunch), Reflex(14, _tend_while_pinned)]),
)
