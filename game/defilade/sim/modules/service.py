"""Keeps the record of each man whom the scenario has named. It changes nothing in the battle."""

from defilade.rules.definition import enemy_of
from defilade.sim.combat.bullets import Bullet
from defilade.sim.interface.events import Fired, Reported, Wounded
from defilade.sim.interface.orders import CallMortars, Suppress, Throw
from defilade.sim.interface.service import ServiceRecord
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.world import SLOW, World
from defilade.sim.systems.command import OWN_IDEA
from defilade.terrain.ground import distance

_STAIN = Message("fires-on-prisoner", "surrendered", "{man} fires on a man who has surrendered")
_COUNTED = {
    "throws": "throws", "sets-trap": "traps", "disarms-trap": "traps", "finds-trap": "found",
    "takes-prisoner": "prisoners", "breaks": "ran", "flees": "ran",
}  # fmt: skip
_ONCE_EACH = {"spots": "found", "bandages": "saved", "revives": "saved"}


def _record(world: World, number: int | None) -> ServiceRecord | None:
    man = world.men.get(-1 if number is None else number)
    return man.parts[ServiceRecord] if man and man.profile.person else None


def _read_events(world: World) -> None:
    for event in tuple(world.events[None]):
        if type(event) is Fired:
            if record := _record(world, event.shooter):
                record.rounds[event.weapon] = record.rounds.get(event.weapon, 0) + 1
                _mind_prisoners(world, event.shooter, record, Suppress)
        elif type(event) is Wounded:
            _wounded(world, event)
        elif type(event) is Reported:
            _reported(world, event)


def _wounded(world: World, event: Wounded) -> None:
    if (record := _record(world, event.by)) and world.actors[event.by or 0].side != event.side:
        record.add("hits")
        record.add("harm-balance", event.damage)
        if event.status != "fit":
            record.meet("downed", event.man)
    if record := _record(world, event.man):
        record.add("harm-balance", -event.damage)
        record.wound = event.part, event.cause
        _note_health(world, world.men[event.man])


def _reported(world: World, event: Reported) -> None:
    if event.what == "is-rallied" and (record := _record(world, event.other)):
        record.add("rallied")
    elif event.man is not None and (record := _record(world, event.man)):
        if event.what in _COUNTED:
            record.add(_COUNTED[event.what])
        elif event.what in _ONCE_EACH and event.other not in (None, event.man):
            record.meet(_ONCE_EACH[event.what], event.other or 0)
        if event.what in ("throws", "calls-mortars"):
            _mind_prisoners(world, event.man, record, Throw if event.what == "throws" else CallMortars)
        record.flown |= event.what == "boards"
        if event.what in ("boards", "is-evacuated") and record.fell is not None and record.collected is None:
            record.collected = world.tick
        _note_health(world, world.men[event.man])


def _note_health(_: World, man: Actor, __: object = None) -> None:
    if man.profile.person:
        record = man.parts[ServiceRecord]
        record.health = min(record.health, man.health.vitals.share)
        record.fell = man.health.fell if man.health.status == "down" else record.fell


def _mind_prisoners(
    world: World, number: int | None, record: ServiceRecord, kind: type[Suppress | Throw | CallMortars]
) -> None:
    """Only fire that was ordered at the place counts, once he had been seen to give up, with no other enemy there."""
    man = world.men[number or 0]
    job, reach, enemy = man.duty.job, world.rules.reflexes.spread, enemy_of(man.side)
    if not job or job.rank == OWN_IDEA or not isinstance(job.order, kind) or "stains" in record.counts:
        return
    place = job.order.at
    for other in world.sides[enemy]:
        contact = other.sighting.contact
        known = contact and contact.status == "surrendered" and other.health.fell + world.beat < job.given
        if known and distance(other.at, place) <= reach and not world.near(place, 2 * reach, enemy):
            record.add("stains")
            world.report(_STAIN, man, other)
            return


def _pin(world: World, bullet: Bullet, missed: list[tuple[Man, float]]) -> None:
    if record := _record(world, bullet.shooter.id):
        for man, _ in missed:
            if man.nerve.fear == "pinned" and man.side != bullet.shooter.side:
                record.meet("pinned", man.id)


def _blast(world: World, man: Man, _: float) -> None:
    if record := _record(world, man.id):
        record.add("blasts")


def _serve(world: World, man: Man) -> None:
    if not man.profile.person:
        return
    record, terrain, patient = man.parts[ServiceRecord], world.terrain_under(man), man.duty.carrying
    record.beats[terrain] = record.beats.get(terrain, 0) + SLOW
    if man.nerve.fear == "pinned":
        record.add("beats-pinned", SLOW)
    if world.under_fire(man) and world.in_mind[man.id, 0] < 0:
        record.add("beats-ambushed", SLOW)
    if patient is not None and record.meet("carried", patient) and (carried := _record(world, patient)):
        carried.collected, carried.bearer = carried.collected or world.tick, man.id


MODULE = Module(
    switches=(),
    hooks=Hooks(
        after_tick=[_read_events],
        on_near_miss=[_pin],
        on_blast=[_blast],
        slow_upkeep=[_serve],
        lingering=[_note_health],
    ),
    components=[ServiceRecord],
)
