"""What happens on the ground: men jump down or climb in, the wounded are brought, and ammunition is handed out."""

from defilade.rules.definition import Point, enemy_of
from defilade.sim.combat.injury import Strike, part_hit, strike
from defilade.sim.interface.orders import Aid, Drag, Form, Move, Order
from defilade.sim.modules.aircraft import sorties
from defilade.sim.orders.issuing import available, issue
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.components import Sortie
from defilade.sim.state.deployment import zone_of
from defilade.sim.state.kit import restock
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.sim.systems import arrivals, casualties
from defilade.sim.systems.command import send_on_errand
from defilade.sim.systems.posture import interrupt
from defilade.terrain.ground import along, distance, heading

_DOOR = 7.0  # metres from the mast within which a man is helped aboard
_CLOSE = 1.6  # metres between men as they jump down
_JUMP_DOWN = Message("lift-lands", "radio", "The lift is down")
_BOARDS = Message("boards", "objective", "{man} is aboard")
_RESUPPLIED = Message("resupplied", "radio", "The ammunition is in")


def touch_down(world: World, sortie: Sortie) -> None:
    if sortie.mission == "lift-in":
        men = set_down(world, sortie, sortie.at)
        fit = tuple(man.id for man in men if man.fit)
        _tell(world, men, Form(men=fit, shape="perimeter"))
        world.announce(_JUMP_DOWN, sortie.side, sortie.at)
    elif sortie.mission == "resupply":
        for man in world.near(sortie.at, world.rules.aircraft.gather, sortie.side):
            restock(world, man)
        world.announce(_RESUPPLIED, sortie.side, sortie.at)
    gather_wounded(world, sortie)
    if sortie.mission == "lift-out":
        for man in _passengers(world, sortie):
            if man.fit and not isinstance(man.order, Drag | Aid) and man.nerve.morale != "broken":
                _tell(world, [man], Move(men=(man.id,), to=sortie.at, pace="run", exact=True))


def set_down(world: World, sortie: Sortie, at: Point, interval: float = _CLOSE) -> list[Man]:
    """Those whom it was bringing, with the wounds that they took on the way."""
    men, facing = list[Man](), zone_of(world.setup, enemy_of(sortie.side)).centre
    for index in sortie.lifts:
        lift = world.forces[sortie.side].lifts[index].model_copy(update={"at": at, "facing": facing})
        men += arrivals.bring(world, sortie.side, lift, interval)
    for nth, (seat, damage) in enumerate(sortie.hurt):
        hurt(world, men[seat % len(men)], damage, sortie.aircraft, nth)
    sortie.lifts, sortie.hurt, sortie.weight = [], [], 0.0
    return men


def hurt(world: World, man: Man, damage: int, cause: str, nth: int = 0) -> None:
    part = part_hit(world, man, 0, man.pose.top, 0, world.roll(man, "part", 0, nth)) or "chest"
    strike(world, Strike(man, part, damage, "crushing", cause, None, man.at, "stray", False, nth))


def take_on(world: World, sortie: Sortie) -> bool:
    """Once a beat on the ground. Returns whether anybody is still on his way to it."""
    coming = _passengers(world, sortie)
    for man in [man for man in coming if distance(man.at, sortie.at) <= _DOOR + 3 * (not man.fit)][:2]:
        weight = world.rules.aircraft.body + man.kit.load
        if not _has_room(world, sortie, weight):
            return False
        for bearer in (it for it in world.sides[man.side] if it.duty.carrying == man.id):
            bearer.set_job(None)
            bearer.duty.carrying = None
            interrupt(world, bearer)
        man.move_to(sortie.at)
        man.health.evacuated, man.health.aboard = not man.fit, True
        casualties.go_off_field(world, man, "left")
        sortie.aboard.append(man.id)
        sortie.weight += weight
        world.report(_BOARDS, man)
    carried = {getattr(it.order, "patient", None) for it in world.sides[sortie.side]}
    moving = [man for man in coming if man.health.status != "left" and (man.fit or man.id in carried)]
    return bool(moving) and _has_room(world, sortie, world.rules.aircraft.body)


def gather_wounded(world: World, sortie: Sortie) -> None:
    """The nearest free man brings each of them to the edge of the zone."""
    taken = {
        getattr(job.order, "patient", None)
        for man in world.sides[sortie.side]
        for job in (man.duty.job, *man.duty.later)
        if job and isinstance(job.order, Drag)
    }
    lying = [
        man
        for man in _passengers(world, sortie)
        if not man.fit and man.id not in taken and distance(man.at, sortie.at) > _DOOR + 3
    ]
    for patient in lying if available(world, Drag) else ():
        free = [man for man in world.near(patient.at, world.rules.aircraft.gather, sortie.side) if _free(world, man)]
        if bearer := min(free, key=lambda man: apart(man, patient), default=None):
            edge = along(sortie.at, heading(sortie.at, patient.at), _DOOR + 1)
            first: list[Order] = [Aid(men=(bearer.id,), patient=patient.id)] * (patient.health.bleeding > 0)
            send_on_errand(world, bearer, *first, Drag(men=(bearer.id,), patient=patient.id, to=edge))
            patient.health.helper = bearer.id
            interrupt(world, bearer)


def _free(world: World, man: Man) -> bool:
    busy = hasattr(man.order, "patient") or man.activity.task or man.duty.anchored or man.lost or man.weapon.mounted
    return not (busy or man.health.crippled or man.nerve.fear == "pinned" or man.nerve.morale == "broken")


def _passengers(world: World, sortie: Sortie) -> list[Man]:
    """Whoever it has come for, the most pressing first."""
    wanted = {"lift-out": ("fit", "down"), "dust-off": ("down",)}.get(sortie.mission, ())
    near = [
        man
        for man in (world.sides[sortie.side] if wanted else ())
        if man.health.status in wanted and not man.lost and distance(man.at, sortie.at) <= world.rules.aircraft.gather
    ]
    near.sort(key=lambda man: (not man.member.stranded, man.fit, distance(man.at, sortie.at)))
    return near[: sorties.machine_of(world, sortie).seats - len(sortie.aboard)]


def _has_room(world: World, sortie: Sortie, weight: float) -> bool:
    machine = sorties.machine_of(world, sortie)
    return len(sortie.aboard) < machine.seats and sortie.weight + weight <= machine.lift


def _tell(world: World, men: list[Man], order: Order) -> None:
    """The AI leaves them to it."""
    if order.men:
        issue(world, men[0].side, order)
    for job in (job for man in men for job in (man.duty.job, *man.duty.later) if job and job.order is order):
        job.scripted = True
