"""The quick fear of bullets: steady, wary, pinned."""

from defilade.rules import chance
from defilade.rules.definition import Point
from defilade.rules.nerve import FULL, SuppressionRules
from defilade.rules.shot import Shot
from defilade.sim.behaviour.cover import find_cover
from defilade.sim.behaviour.fighting import fight
from defilade.sim.combat.bullets import Bullet
from defilade.sim.combat.weapons import tend
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.hooks import Card, Hooks, Module, Reflex
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check
from defilade.sim.systems.movement import INTENT, go
from defilade.sim.systems.posture import get_down, interrupt, rouse, stop, wait
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import distance

_COWERING = 2  # beats between a pinned man's thoughts of firing
_PINNED = Message("is-pinned", "pinned", "{man} is pinned down")


def _frighten(world: World, man: Man, amount: float, cause: str, by: Actor | None = None) -> None:
    total = man.nerve.suppression + world.adjusted("suppression", man, by, amount)
    _set(world, man, world.rules.suppression, total if total < FULL else FULL)
    if world.journal:
        world.log_roll(
            man,
            "nerve",
            cause,
            [("Suppression", amount), *world.modified("suppression", man, by, amount)],
            f"Now {man.nerve.suppression:.0f}: {man.nerve.fear}",
        )


def _near_miss(world: World, bullet: Bullet, missed: list[tuple[Man, float]]) -> None:
    rules, content = world.rules.suppression, world.content
    fear, radius = rules.near_miss * content.ammunition[content.weapons[bullet.weapon].ammunition].fear, rules.radius
    for man, gap in missed:
        _frighten(world, man, fear * (1 - gap / radius), "A near miss", bullet.shooter)


def _blast(world: World, man: Man, fear: float) -> None:
    _frighten(world, man, fear, "A blast")


def _hit(world: World, man: Man) -> None:
    _frighten(world, man, world.rules.suppression.wound, "Hit")


def _friend_falls(world: World, fallen: Man) -> None:
    rules = world.rules.suppression
    for friend in world.near(fallen.at, rules.witness, fallen.side):
        _frighten(world, friend, rules.friend, "A friend falls")


def _calm(world: World, man: Man) -> None:
    nerve = man.nerve
    if not nerve.suppression:
        return
    rules = world.rules.suppression
    drain = rules.drain + rules.fade * nerve.suppression
    drain *= max(0.1, 1 + rules.mettle * (man.profile.mettle - world.rules.soldiers.average))
    if man.pose.cover > LOW_COVER and man.pose.pace is None:
        drain *= rules.cover
    leader = world.leader_of(man)
    if leader and leader.health.status == "fit" and leader.nerve.fear != "pinned" and apart(man, leader) <= rules.near:
        drain *= rules.leader
    left = nerve.suppression - drain * world.beat_seconds
    _set(world, man, rules, left if left > 0.0 and world.on.suppression else 0.0)


def _set(world: World, man: Man, rules: SuppressionRules, suppression: float) -> None:
    nerve = man.nerve
    man.set_suppression(suppression)
    if nerve.fear == "pinned":
        if suppression > rules.freed:
            return
        rouse(world, man)
    elif suppression >= rules.pinned:
        nerve.fear = "pinned"
        interrupt(world, man)
        world.report(_PINNED, man)
        return
    nerve.fear = "wary" if suppression >= rules.wary else "steady"


def _cower(world: World, man: Man, threats: Threats) -> bool:
    """A pinned man hugs his cover, fires seldom and will not advance, but he can crawl back."""
    if man.nerve.fear != "pinned" or man.aim.burst:
        return False
    job, targets = man.duty.job, threats.targets
    if job and job.route and (world.rule_of(man).retreat or _leads_away(man, job.route[-1])):
        man.duty.detour.clear()
        go(world, man, "crawl", "Pinned: crawling back", INTENT)
    elif _keeps_to_his_detour(world, man) or (man.pose.pace is None and find_cover(world, man)):
        go(world, man, "crawl", "Pinned: crawling to cover", INTENT)
    elif tend(world, man, threats.nearest):
        get_down(world, man)
    elif not (targets and _dares(world, man, threats) and fight(world, man, targets) is None):
        get_down(world, man)
        doing = "Pinned: will not advance" if job and job.route else "Pinned"
        wait(world, man, "cower", doing, None, _COWERING if targets else INTENT)
    return True


def _keeps_to_his_detour(world: World, man: Man) -> bool:
    """Only if it is nearly done."""
    detour = man.duty.detour
    if detour and distance(man.at, detour[-1]) > world.rules.reflexes.cover + 1:
        detour.clear()
        stop(world, man)
    return bool(detour)


def _leads_away(man: Man, place: Point) -> bool:
    (x, y), (tx, ty) = place, man.nerve.threat
    return (x - man.pose.x) * tx + (y - man.pose.y) * ty < -0.5 * distance(man.at, place)


def _dares(world: World, man: Man, threats: Threats) -> bool:
    """One roll stands for the whole of a spell of cowering, however often he is roused in it."""
    if man.activity.action == "aim" or (
        threats.nearest is not None and threats.nearest <= world.rules.initiative.close / 2
    ):
        return True
    spell = (world.tick + man.phase) // (_COWERING * world.beat)
    return chance.roll(world.state.seed, spell, man.id, "pinned") < _COWERING * world.rules.suppression.seldom


def _spoil_aim(world: World, man: Man, shot: Shot) -> None:
    if man.nerve.suppression:
        shot.add("Suppression", round(world.rules.suppression.shot * (man.nerve.suppression / FULL)))


def _spoil_work(world: World, man: Man, check: Check) -> tuple[str, int]:
    return "Suppression", round(world.rules.suppression.shot * man.nerve.suppression / FULL) if check.nervy else 0


def _show(_: World, man: Man, card: Card) -> None:
    if man.nerve.fear == "pinned" and not card.doing.startswith(("Pinned", "Broken")):
        card.doing = f"Pinned: {card.doing[0].lower()}{card.doing[1:]}"


MODULE = Module(
    switches=("suppression",),
    hooks=Hooks(on_near_miss=[_near_miss], on_blast=[_blast], on_hit=[_hit], on_fall=[_friend_falls]),
    always=Hooks(
        upkeep=[_calm],
        reflexes=[Reflex(10, _cower)],
        shot_terms=[_spoil_aim],
        area_terms=[_spoil_aim],
        check_terms=[_spoil_work],
        card=[_show],
    ),
)
