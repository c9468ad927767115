"""A world, as one side knows it."""

from math import ceil

from defilade.rules.definition import Side, enemy_of
from defilade.sim.components import Cloud, Missile, Trap
from defilade.sim.man import Man
from defilade.sim.systems import missions, tracks, victory
from defilade.sim.systems.blasts import cloud_now
from defilade.sim.systems.firing import ABSORBED
from defilade.sim.systems.posture import looks
from defilade.sim.views import Contact, Holding, Result, Soldier, Thing, Unit, View
from defilade.sim.world import World
from defilade.terrain.ground import along, distance


def view(world: World, side: Side | None, men: tuple[Soldier, ...]) -> View:
    """`men` are the `soldiers` of the side, or of both."""
    standing, units = world.standing, world.units
    holders = standing.believed[side] if side else standing.holders
    lost = {man.id for man in world.stranded if man.duty.lost} if side else ()
    countdown, names = None, world.unit_names
    if standing.holding:
        holder = standing.holding[0]
        if all(holders[index] == holder for index in victory.needed_by(world, holder)):
            countdown = holder, victory.ticks_to_hold(world)
    return View(
        side=side,
        tick=world.tick,
        time_limit=victory.time_limit(world),
        soldiers=tuple([man for man in men if man.id not in lost]) if lost else men,
        contacts=_contacts(world, side) if side else (),
        units=tuple(
            [
                Unit(u.name, u.side, u.kind, names.get(u.parent), u.leader, tuple(u.men))
                for u in units
                if side is None or (side == u.side and not (lost and u.men and u.men[0] in lost))
            ]
        ),
        objectives=tuple(map(Holding, world.setup.map.layout.objectives, holders)),
        countdown=countdown,
        progress=missions.progress(world, side) if side else "",
        things=tuple(_things(world, side)),
        mortars=standing.mortars[side] if side and world.on.mortars else 0,
        events=tuple(world.events[side]),
        result=Result(*standing.result, world.tick) if standing.result else None,
        setup=world.briefings[side],
        ground=world.ground,
    )


def soldiers(world: World, side: Side) -> tuple[Soldier, ...]:
    """All of a side's men, the lost ones too. This is most of the work of a view, so it is one flat loop."""
    tick, names, rows = world.tick, world.unit_names, []
    absorbed, endangered = tick - ABSORBED * world.beat, tick - world.danger
    for man in world.sides[side]:
        pose, health, kit, nerve, duty, activity = man.pose, man.health, man.kit, man.nerve, man.duty, man.activity
        doing, job, later, gun, impairment = activity.doing, duty.job, duty.later, kit.gun, man.impairment
        if activity.task or health.bleeding or nerve.fear == "pinned" or impairment.words:
            doing = _doing(world, man, impairment.words)
        soldier = Soldier(
            id=man.id, side=side, profile=man.profile, unit=names[man.member.unit], x=pose.x, y=pose.y,
            facing=(pose.fx, pose.fy), stance=looks(world, man), pace=pose.pace, status=health.status,
            action=activity.action, doing=doing, weapon=gun.weapon, rounds=gun.rounds, spare=gun.spare,
            explosives=kit.explosives, gauges=man.gauges, wounds=tuple(health.wounds),
            bleeding=health.bleeding > 0.0 or man.ailing, suppression=nerve.suppression / 100.0, fear=nerve.fear,
            will=nerve.will / 100.0, morale=nerve.morale, fatigue=nerve.fatigue / 100.0,
            threat=nerve.threat if nerve.shot_at >= endangered else None,
            target=man.aim.target if activity.action in ("aim", "fire") and man.aim.seen >= absorbed else None,
            order=job.order if job else None, later=tuple([it.order for it in later]) if later else (),
            route=(*duty.detour, *job.route) if job else tuple(duty.detour),
            fire=duty.fire if impairment.reacts else "hold", shots=duty.shots, fired=kit.fired,
            rush=nerve.rush == "during", kept=duty.stance,
            onward=tuple([point for it in later for point in it.route]) if later else (),
        )  # fmt: skip
        rows.append(soldier)
    return tuple(rows)


def _doing(world: World, man: Man, impaired: str) -> str:
    activity, health, doing = man.activity, man.health, man.activity.doing
    if activity.task:
        doing = f"{doing}, {ceil((activity.wake - world.tick) * world.rules.time.tick)} s"
    elif health.status == "down" and health.bleeding:
        doing = f"Bleeding out, {ceil(health.vitals.hit_points / health.bleeding)} s"
    if man.nerve.fear == "pinned" and not doing.startswith(("Pinned", "Broken")):
        doing = f"Pinned: {doing[0].lower()}{doing[1:]}"
    return f"{doing} ({impaired.lower()})" if impaired and man.fit and impaired not in doing else doing


def _contacts(world: World, side: Side) -> tuple[Contact, ...]:
    """The fallen stay where they were seen; other markers fade."""
    contacts, fade = [], world.fade
    for enemy in world.sides[enemy_of(side)]:
        contact = enemy.sighting.contact
        if contact is None:
            continue
        age = world.tick - contact.tick
        if contact.status != "fit" or age <= world.beat or (age <= fade and contact.state == "heard"):
            contacts.append(contact)
        elif age <= fade:
            contacts.append(Contact(contact.id, "lost", *contact[2:]))
    return tuple(contacts)


def _things(world: World, side: Side | None) -> list[Thing]:
    """Smoke and flares rise high enough for everybody to see."""
    things, explosives, tick = [], world.content.explosives, world.tick
    for cloud in world.entities.all(Cloud):
        (x, y), radius, share = cloud_now(world, cloud)
        kind = "smoke" if explosives[cloud.explosive].smoke else "flare"
        things.append(Thing(cloud.id, kind, None, x, y, radius, share, explosive=cloud.explosive))  # type: ignore[arg-type]
    called = set()
    for missile in world.entities.all(Missile):
        ours = side in (None, missile.side)
        if missile.falling:
            if ours and missile.start not in called:  # a shell's start is the place that was called for
                called.add(missile.start)
                things.append(Thing(missile.id, "mortars", missile.side, *missile.start, world.rules.mortars.spread))
            continue
        share = min(1.0, (tick - missile.left) / (missile.lands - missile.left))
        at = along(missile.start, (missile.end[0] - missile.start[0], missile.end[1] - missile.start[1]), share)
        reach = explosives[missile.explosive].wounding
        if ours or (side and share >= 1 and any(man.fit and distance(man.at, at) < reach for man in world.sides[side])):
            things.append(Thing(missile.id, "missile", missile.side, *at, 0.0, share, explosive=missile.explosive))
    for trap in world.entities.all(Trap) if world.on.grenades else ():
        if side == trap.side or (not trap.spent and (trap.found or side is None)):
            trigger = explosives[trap.explosive].trigger
            things.append(Thing(trap.id, "trap", trap.side, *trap.at, trigger, 1.0, trap.way, trap.explosive))
    things += [
        Thing(-(2**40) - man.id, "cornered", man.side, *man.at, world.rules.winning.found)
        for man in world.stranded
        if man.duty.cornered is not None
    ]
    things += [
        Thing(-1 - block, "track", track.side, *track.at, heading=track.way)
        for block, track in world.standing.tracks.items()
        if track.read and track.side != side and tracks.fresh(world, track)
    ]
    return things
