"""A world, as one side knows it."""

from math import ceil

from defilade.rules.definition import Side, enemy_of
from defilade.sim.behaviour.teams import shape_of
from defilade.sim.combat import blasts
from defilade.sim.combat.firing import ABSORBED
from defilade.sim.endings import ground, judging, missions, resolve, scoring
from defilade.sim.interface.views import Contact, Holding, Resolve, Soldier, Thing, Unit, View
from defilade.sim.state.actors import Man
from defilade.sim.state.components import UnitState
from defilade.sim.state.hooks import Card
from defilade.sim.state.world import World
from defilade.sim.systems.posture import looks


def view(world: World, side: Side | None, men: tuple[Soldier, ...]) -> View:
    """`men` are the `soldiers` of the side, or of both."""
    state, units = world.state, world.units
    holders = state.believed[side] if side else state.holders
    lost = {man.id for man in world.stranded if man.duty.lost} if side else ()
    countdown = None
    if state.holding:
        holder = state.holding[0]
        if all(holders[index] == holder for index in ground.needed_by(world, holder)):
            countdown = holder, ground.ticks_to_hold(world)
    added = {name: value for hook in world.hooks.view_fields if side for name, value in hook(world, side).items()}
    return View(
        side=side,
        tick=world.tick,
        time_limit=judging.time_limit(world),
        soldiers=tuple([man for man in men if man.id not in lost]) if lost else men,
        contacts=_contacts(world, side) if side else (),
        units=tuple(
            [
                _unit(world, u)
                for u in units
                if side is None or (side == u.side and not (lost and u.men and u.men[0] in lost))
            ]
        ),
        objectives=tuple(map(Holding, world.objectives, holders)),
        to_visit=tuple(missions.unvisited(world, side)) if side else (),
        countdown=countdown,
        progress=missions.progress(world, side) if side else "",
        things=_things(world, side),
        events=tuple(world.events[side]),
        result=scoring.result(world),
        resolve=resolve.view(world, side) if side else Resolve(),
        setup=world.briefings[side],
        amendments=world.amendments,
        ground=world.ground,
        **added,
    )


def soldiers(world: World, side: Side) -> tuple[Soldier, ...]:
    """All of a side's men, the lost ones too."""
    return tuple([_soldier(world, man) for man in world.sides[side]])


def _soldier(world: World, man: Man) -> Soldier:
    pose, health, kit, nerve, duty, activity = man.pose, man.health, man.kit, man.nerve, man.duty, man.activity
    job, later, gun, card = duty.job, duty.later, kit.gun, _card(world, man)
    aiming = activity.action in ("aim", "fire") and man.aim.seen >= world.tick - ABSORBED * world.beat
    return Soldier(
        id=man.id, side=man.side, profile=man.profile, unit=world.units[man.member.unit].name,
        x=pose.x, y=pose.y, facing=(pose.fx, pose.fy), stance=looks(world, man), pace=pose.pace,
        status=health.status, action=activity.action, doing=card.doing, badges=card.badges,
        weapon=gun.weapon, rounds=gun.rounds, spare=gun.spare, explosives=kit.explosives, fired=kit.fired,
        gauges=man.gauges, wounds=tuple(health.wounds), bleeding=health.bleeding > 0.0 or man.ailing,
        suppression=nerve.suppression / 100.0, fear=nerve.fear, will=nerve.will / 100.0, morale=nerve.morale,
        fatigue=nerve.fatigue / 100.0, threat=nerve.threat if world.tick - nerve.shot_at <= world.danger else None,
        target=man.aim.target if aiming else None,
        order=job.order if job else None, later=tuple([it.order for it in later]) if later else (),
        route=(*duty.detour, *job.route) if job else tuple(duty.detour),
        onward=tuple([point for it in later for point in it.route]) if later else (),
        fire=duty.fire if man.impairment.reacts else "hold", shots=duty.shots, kept=duty.stance,
        evacuated=health.evacuated, left_behind=health.left_behind,
        **card.fields,
    )  # fmt: skip


def _card(world: World, man: Man) -> Card:
    activity, impaired = man.activity, man.impairment.words
    card = Card(activity.doing)
    if activity.task:
        card.doing += f", {ceil((activity.wake - world.tick) * world.rules.time.tick)} s"
    for hook in world.hooks.card:
        hook(world, man, card)
    if impaired and man.fit and impaired not in card.doing:
        card.doing += f" ({impaired.lower()})"
    return card


def _contacts(world: World, side: Side) -> tuple[Contact, ...]:
    """The fallen stay where they were seen; other markers fade."""
    contacts, fade = [], world.fade
    for enemy in world.actors_of[enemy_of(side)]:
        contact = enemy.sighting.contact
        if contact is None or enemy.member.machine:
            continue
        age = world.tick - contact.tick
        if contact.status != "fit" or age <= world.beat or (age <= fade and contact.state == "heard"):
            contacts.append(contact)
        elif age <= fade:
            contacts.append(Contact(contact.id, "lost", *contact[2:]))
    return tuple(contacts)


def _things(world: World, side: Side | None) -> tuple[Thing, ...]:
    added = [thing for things in world.hooks.things for thing in things(world, side)]
    return *blasts.things(world, side), *added, *missions.things(world)


def _unit(world: World, unit: UnitState) -> Unit:
    parent, march = None if unit.parent is None else world.units[unit.parent].name, None
    for man in unit.men if world.state.marches else ():
        if march := world.march_of(world.men[man]):
            break
    conduct, shape = (march.conduct, shape_of(march)) if march else ("halted", None)
    duties = (world.men[man].duty for man in unit.men)
    detached = bool(world.state.firings or world.state.sorties) and any(
        job.scripted for it in duties for job in (it.job, *it.later) if job
    )
    return Unit(
        unit.name, unit.side, unit.kind, parent, unit.leader, tuple(unit.men), conduct, shape, unit.rally, detached
    )
