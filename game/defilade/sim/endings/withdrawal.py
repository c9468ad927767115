"""A side leaving the field: a rearguard, smoke, the wounded carried, and out by a friendly edge. Or a rout."""

from defilade.rules.definition import Point, Side, enemy_of
from defilade.sim.endings import resolve
from defilade.sim.endings.ways_out import at_edge, way_out
from defilade.sim.interface.orders import Aid, Drag, FallBack, Move, Order, StandingOrders, Suppress, Throw
from defilade.sim.orders.issuing import available, issue
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.world import World
from defilade.sim.systems import casualties, dangers
from defilade.sim.systems.posture import interrupt
from defilade.terrain.ground import along, centre, distance, heading

_IN_CONTACT = 160.0  # metres from a known enemy within which it needs a rearguard and smoke
_SCREENS = 2  # smoke grenades a team
_BLOOM = 8  # beats that a team in contact waits for its smoke
_FRESH_SMOKE = 24  # beats
_AGAIN = 4  # beats between sending on those who have stopped
_NEARLY_OUT = 25.0  # metres from his way out within which a man at the edge has gone


def break_off(world: World, side: Side, why: str) -> None:
    state = world.state.sides[side]
    state.broke_off, state.why, world.state.holding = world.tick, why, None
    world.state.holders = [None if holder == side else holder for holder in world.state.holders]
    for unit in (unit for unit in world.units if unit.side == side and unit.men):
        men = [world.men[number] for number in unit.men]
        start = min(
            (man for man in men), key=lambda man: (not man.fit, distance(man.at, centre([it.at for it in men])))
        )
        unit.way_out = way_out(world, side, start.at)
    if _collapsed(world, side):
        _rout(world, side)
        return
    resolve.set_spirit(world, side, "withdrawing")
    able = [man for man in _able(world, side) if man.nerve.morale != "broken"]
    for man in able:
        if not man.activity.task:
            casualties.drop_orders(world, man)
        man.duty.anchored, man.duty.stance = False, None
    _give(world, side, StandingOrders(men=tuple(man.id for man in able), fire="free"))
    _post_rearguard(world, side, able)
    _screen(world, side)
    _send_on(world, side)


def direct(world: World, side: Side) -> None:
    """Once a beat, for a side that has broken off."""
    state, rules = world.state.sides[side], world.rules
    assert state.broke_off is not None
    for man in _able(world, side):
        if world.units[man.member.unit].way_out is None:  # he has arrived since
            world.units[man.member.unit].way_out = way_out(world, side, man.at)
        elif man.id not in state.rearguard and _is_out(world, man):
            casualties.get_away(world, man)
    if state.spirit != "routed" and _collapsed(world, side):
        _rout(world, side)
    relieved = world.tick - state.broke_off >= rules.ticks(rules.withdrawal.rearguard)
    for man in [world.men[number] for number in state.rearguard]:
        job = man.duty.job
        if relieved or (job and job.balked):  # a man with nowhere to fire from covers nobody
            state.rearguard.remove(man.id)
            if isinstance(man.order, Suppress):
                world.call_out(man, "Last man, go!" if relieved else "No shot, I'm going!")
                man.set_job(None)
    beats = (world.tick - state.broke_off) // world.beat
    if beats % _AGAIN == 0:
        if state.spirit != "routed":
            _fetch_wounded(world, side)
            if beats and beats % _FRESH_SMOKE == 0:
                _screen(world, side)
        _send_on(world, side)


def is_over(world: World, side: Side) -> bool:
    """All who can walk have gone, or they have had long enough."""
    broke_off, rules = world.state.sides[side].broke_off, world.rules
    assert broke_off is not None
    walking = any(not man.health.crippled for man in _able(world, side))
    return not walking or world.tick - broke_off >= rules.ticks(rules.withdrawal.longest)


def finish(world: World, side: Side, *, spared: bool) -> None:
    """Those still on the field get away, unless the enemy is on top of them. The wounded who lie there are taken."""
    enemy, reach = enemy_of(side), world.rules.withdrawal.cut_off
    for man in _able(world, side):
        if not spared and (captors := world.near(man.at, reach, enemy)):
            casualties.surrender(world, man, captors[0])
        else:
            casualties.get_away(world, man)
    for man in () if world.leaving(enemy) else world.sides[side]:
        if man.health.status in ("fit", "down"):
            casualties.leave_behind(world, man)


def _able(world: World, side: Side) -> list[Man]:
    return [man for man in world.sides[side] if man.health.status == "fit" and not man.duty.lost]


def _is_out(world: World, man: Man) -> bool:
    """A bearer makes for the way out of the casualty's team, which need not be his own."""
    reach = _NEARLY_OUT if at_edge(world, man.at) else world.rules.withdrawal.edge
    men = [man] if man.duty.carrying is None else [man, world.men[man.duty.carrying]]
    return any((out := world.units[it.member.unit].way_out) and distance(man.at, out) < reach for it in men)


def _give(world: World, side: Side, order: Order) -> None:
    if order.men:
        issue(world, side, order)


def _collapsed(world: World, side: Side) -> bool:
    men = _able(world, side)
    return 0 < sum([man.nerve.morale == "broken" for man in men]) >= world.rules.resolve.rout * len(men)


def _rout(world: World, side: Side) -> None:
    """Every man for himself. One who is pinned with the enemy close gives up."""
    resolve.set_spirit(world, side, "routed")
    world.state.sides[side].rearguard = []
    for man in _able(world, side):
        captors = world.near(man.at, 2 * world.rules.withdrawal.cut_off, enemy_of(side))
        if captors and (man.nerve.fear == "pinned" or man.health.crippled):
            casualties.surrender(world, man, captors[0])
        else:
            casualties.drop_orders(world, man)
            interrupt(world, man)
    _send_on(world, side)


def _threat(world: World, man: Man) -> Point | None:
    known = dangers.known_enemies(world, man.side, man.at, 1)
    return known[0] if known and distance(man.at, known[0]) < _IN_CONTACT else None


def _post_rearguard(world: World, side: Side, able: list[Man]) -> None:
    """A quarter of them, the machine gunners first, keep the enemy's heads down."""
    fighting = [
        (not man.weapon.bipod, distance(man.at, threat), man.id, threat)
        for man in able
        if (threat := _threat(world, man))
        and man.kit.gun.spare
        and not (man.launches or man.stats.medic or man.health.wounds or man.member.stranded)
        and world.rules.withdrawal.cut_off < distance(man.at, threat) < man.weapon.bands[-1]
    ]
    for *_, number, threat in sorted(fighting)[: (len(able) + 1) // 4]:
        world.state.sides[side].rearguard.append(number)
        world.call_out(world.men[number], "Go, I'll cover you!")
        _give(world, side, Suppress(men=(number,), at=threat))


def _fetch_wounded(world: World, side: Side) -> None:
    """Nobody goes back for a man who lies under the enemy's guns."""
    rules = world.rules.withdrawal
    free = [
        man
        for man in _able(world, side)
        if man.id not in world.state.sides[side].rearguard
        and isinstance(man.order, FallBack | Move | None)
        and not (man.health.crippled or man.health.weak or man.nerve.fear == "pinned" or man.nerve.morale == "broken")
    ]
    lying = [man for man in world.sides[side] if man.health.status == "down" and not man.lost]
    carried = {
        getattr(job.order, "patient", None)
        for man in _able(world, side)
        for job in (man.duty.job, *man.duty.later)
        if job
    }
    for patient in [man for man in lying if man.id not in carried] if available(world, Drag) else ():
        threat, out = _threat(world, patient), world.units[patient.member.unit].way_out
        reach = rules.fetch / 4 if world.tick - patient.nerve.shot_at <= 2 * world.danger else rules.fetch
        near = [man for man in free if apart(man, patient) <= reach and world.ground.connected(man.at, patient.at)]
        if not near or not out or (threat and distance(patient.at, threat) < rules.cut_off):
            continue
        bearer = min(near, key=lambda man: apart(man, patient))
        free.remove(bearer)
        if bleeding := bool(patient.health.bleeding or patient.ailing):
            _give(world, side, Aid(men=(bearer.id,), patient=patient.id))
        _give(world, side, Drag(men=(bearer.id,), patient=patient.id, to=out, queue=bleeding))
        world.call_out(bearer, "We're not leaving him!")


def _screen(world: World, side: Side) -> None:
    """Smoke between each team and the enemy. A throw is a moment's work, after which the man goes on."""
    thrown: dict[int, int] = {}
    throwers = sorted(_able(world, side), key=lambda man: man.nerve.fear == "pinned")  # a pinned man has to wait
    for man in throwers if available(world, Throw) else ():
        kinds = [name for name, count in man.kit.explosives.items() if count and world.content.explosives[name].smoke]
        threat, count, duty = _threat(world, man), thrown.get(man.member.unit, 0), man.duty
        busy = duty.later or duty.carrying is not None or man.nerve.morale == "broken"
        if kinds and threat and count < _SCREENS and not busy and (world.under_fire(man) or not duty.job):
            thrown[man.member.unit] = count + 1
            metres = min(distance(man.at, threat) / 2, world.content.explosives[kinds[0]].reach / 3)
            at = world.ground.clamp(along(man.at, heading(man.at, threat), metres))
            _give(world, side, Throw(men=(man.id,), explosive=kinds[0], at=at))


def _send_on(world: World, side: Side) -> None:
    """Whoever has nothing else to do."""
    state = world.state.sides[side]
    screening = state.spirit != "routed" and world.tick - (state.broke_off or 0) < _BLOOM * world.beat
    for unit in (unit for unit in world.units if unit.side == side and unit.way_out):
        out, together = unit.way_out or (0.0, 0.0), []
        for man in map(world.men.__getitem__, unit.men):
            duty = man.duty
            if not man.fit or duty.lost or duty.later or duty.detour or man.id in state.rearguard:
                continue
            if man.nerve.fear == "pinned" and duty.job and duty.carrying is None and not world.rule_of(man).retreat:
                man.set_job(None)  # he can only crawl back
            if duty.job and (
                duty.job.route or duty.job.given > (state.broke_off or 0) or not world.rule_of(man).standing
            ):
                continue
            if screening and man.nerve.fear != "pinned" and any(_threat(world, world.men[mate]) for mate in unit.men):
                continue
            if man.nerve.morale == "broken":
                duty.detour = dangers.safe_route(world, side, man.at, out)
                interrupt(world, man)
            elif man.nerve.fear != "pinned" and (state.spirit == "routed" or distance(man.at, out) < _NEARLY_OUT):
                _give(world, side, Move(men=(man.id,), to=out, pace="run", exact=True))
            else:
                together.append(man.id)
        _give(world, side, FallBack(men=tuple(together), to=out, route="covered"))
