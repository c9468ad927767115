"""A guard stays beside another man, such as a casualty or a pilot, and may take a hit that was meant for him."""

from defilade.sim.combat.injury import Harmed, Strike, part_hit, strike
from defilade.sim.interface.events import STATUSES
from defilade.sim.interface.orders import Guard, Refusal
from defilade.sim.interface.views import Badge
from defilade.sim.orders.choosing import named, nearest
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.components import Assignment
from defilade.sim.state.hooks import Card, Hooks, Module
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Threats
from defilade.sim.state.world import World
from defilade.sim.systems.movement import approach
from defilade.terrain.ground import along, heading

_SHIELDS = Message("shields", "guard", "{man} takes a hit meant for {other}")
_RELIEVED = Message("stops-guarding", "refused", "{man} has nobody left to guard")


def _alive(man: Man) -> bool:
    return man.health.status in ("fit", "down")


def _nearest_guard(world: World, men: list[Man], order: Guard, _: list[Refusal]) -> list[Man]:
    side = men[0].side
    ward = named(world, order.ward, lambda man: man.side == side and not man.lost, "He is not one of yours")
    named(world, ward.id, _alive, STATUSES[ward.health.status].refusal)
    return nearest(men, ward.at, lambda man: man is not ward, "He cannot guard himself")[:1]


def _stay_put(_: World, man: Man, __: Assignment) -> None:
    """He does not leave his ward for cover."""
    man.duty.anchored = True


def _keep_beside(world: World, man: Man, job: Assignment, _: Threats) -> bool:
    """Once he is there he is left to himself, and so fights."""
    assert isinstance(job.order, Guard)
    ward, reach = world.men[job.order.ward], world.rules.guard.reach
    if not _alive(ward):
        world.report(_RELIEVED, man)
        return _give_up(man)
    metres = apart(man, ward)
    if metres <= reach and not (ward.pose.pace or job.route):
        return False
    # Towards the danger, but out of his ward's line of fire.
    danger = ward.nerve.threat if world.under_fire(ward) else (ward.pose.fx, ward.pose.fy)
    right = (man.pose.y - ward.pose.y) * danger[0] > (man.pose.x - ward.pose.x) * danger[1]
    post = along(ward.at, danger, reach * 0.3, reach * (0.45 if right else -0.45))
    beside = (
        (post, reach * 0.3)
        if world.ground.walk_cost(ward.at, post) and world.ground.can_stand(*post)
        else (ward.at, reach * 0.8)
    )
    pace = "run" if metres > 2 * reach else ward.pose.pace or "walk"
    arrived = approach(world, man, *beside, f"Keeping beside {ward.profile.name}", pace)
    return _give_up(man) if arrived is None else not arrived


def _give_up(man: Man) -> bool:
    man.set_job(None)
    man.duty.anchored = False
    return False


def _take_hit(world: World, hit: Strike, _: Harmed) -> bool:
    rules, ward = world.rules.guard, hit.victim
    for man in world.near(ward.at, rules.reach, ward.side) if hit.intended else ():
        if _can_shield(man, ward, hit):
            taken = world.roll(man, "guard", hit.by.id if hit.by else 0, hit.nth) < rules.chance
            world.log_roll(man, "skill", "Guarding", (), "Takes the hit" if taken else "Too late", rules.chance, ward)
            if taken:
                part = part_hit(world, man, 0, man.pose.top, 0, world.roll(man, "guard's part", 0, hit.nth))
                world.report(_SHIELDS, man, ward)
                strike(world, hit._replace(victim=man, part=part or "chest", critical=False, intended=False))
                return True
    return False


def _can_shield(man: Man, ward: Actor, hit: Strike) -> bool:
    order, (sx, sy), (gx, gy) = man.order, heading(ward.at, hit.source), heading(ward.at, man.at)
    free = man.nerve.fear != "pinned" and not man.activity.task and man is not hit.by
    return isinstance(order, Guard) and order.ward == ward.id and free and sx * gx + sy * gy > -0.5


def _show(world: World, man: Man, card: Card) -> None:
    job = man.duty.job
    if job and type(job.order) is Guard:
        name = world.men[job.order.ward].profile.name
        card.badges += (Badge("shield", "Guarding", f"may take a hit meant for {name}", ordered=True),)
        if man.activity.action == "idle" and card.doing.startswith("Watching"):
            card.doing = f"Guarding {name}"


MODULE = Module(
    switches=(),
    hooks=Hooks(escapes=[_take_hit], card=[_show]),
    orders=[OrderRule(order=Guard, choose=_nearest_guard, start=_stay_put, run=_keep_beside, standing=True)],
)
