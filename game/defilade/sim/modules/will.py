"""The slow pool beneath suppression: shaken, broken, rallied or surrendered."""

from collections.abc import Sequence
from itertools import pairwise

from defilade.rules.definition import Point, enemy_of
from defilade.sim.combat.bullets import Bullet
from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Hooks, Module, Reflex
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Threats
from defilade.sim.state.world import World
from defilade.sim.systems import casualties, dangers
from defilade.sim.systems.movement import INTENT, go
from defilade.sim.systems.posture import get_down, interrupt, wait
from defilade.terrain.ground import COMPASS, along, distance, off_line

_BREAKS = Message("breaks", "broken", "{man} breaks")
_SHAKEN = Message("is-shaken", "shaken", "{man} is shaken")
_RALLIED = Message("is-rallied", "rallied", "{man} is rallied by {other}")
_FLEES = Message("flees", "fled", "{man} has fled the field")


def wear(world: World, man: Man, amount: float, cause: str) -> None:
    if not (world.on.will and amount and man.health.status == "fit"):
        return
    nerve, rules = man.nerve, world.rules.will
    left = nerve.will - (amount * rules.brittle if nerve.brittle else amount)
    nerve.will = left if left > 0.0 else 0.0
    felt = world.adjusted("will", man, None, nerve.will)
    if felt < rules.broken and nerve.morale != "broken":
        nerve.morale, nerve.broke = "broken", world.tick
        casualties.drop_orders(world, man)
        interrupt(world, man)
        world.report(_BREAKS, man)
    elif felt < rules.shaken and nerve.morale == "firm":
        nerve.morale = "shaken"
        world.report(_SHAKEN, man)
    if world.journal:
        terms = ("Will", -amount), ("Brittle", -amount * (rules.brittle - 1) * nerve.brittle)
        world.log_roll(man, "nerve", cause, terms, f"Will now {nerve.will:.0f}: {nerve.morale}")


def impresses(world: World, man: Man, other: Man, purpose: str, helps: Sequence[tuple[str, int]] = ()) -> bool:
    """A die at or under his presence."""
    sides, presence = world.rules.will.die, man.stats.presence + sum([value for _, value in helps])
    rolled = world.die(sides, man, purpose, other.id)
    terms, outcome = (
        (("Presence", man.stats.presence), *helps, (f"d{sides}", -rolled)),
        "Succeeds" if rolled <= presence else "Fails",
    )
    world.log_roll(man, "nerve", purpose.capitalize(), terms, outcome, min(1.0, presence / sides), other)
    return rolled <= presence


def _fire_from_behind(world: World, bullet: Bullet, missed: list[tuple[Man, float]]) -> None:
    for man, _ in missed:
        pose, (tx, ty) = man.pose, man.nerve.threat
        if man.side != bullet.shooter.side and tx * pose.fx + ty * pose.fy < -0.2 and not pose.pace:
            wear(world, man, world.rules.will.behind, "Fire from behind")


def _hit(world: World, man: Man) -> None:
    wear(world, man, world.rules.will.wound, "Hit")


def _friend_falls(world: World, fallen: Man) -> None:
    rules, near = world.rules.will, world.near(fallen.at, world.rules.suppression.witness, fallen.side)
    for friend in dict.fromkeys([*near, *(world.men[number] for number in world.units[fallen.member.unit].men)]):
        wear(world, friend, rules.loss + rules.leader_loss * (world.leader_of(friend) is fallen), "A friend falls")


def _endure(world: World, man: Man) -> None:
    nerve, rules = man.nerve, world.rules.will
    if not world.on.will:
        nerve.morale = "firm"
    elif nerve.morale == "broken":
        return
    elif world.under_fire(man):
        gun, other, pinned, alone = man.kit.gun, man.kit.other, nerve.fear == "pinned", _alone(world, man)
        empty = not (gun.rounds or gun.spare or (other and (other.rounds or other.spare)))
        if pinned or alone or empty:
            strain = rules.pinned * pinned + rules.isolated * alone + rules.empty * empty
            wear(world, man, strain * world.slow_seconds, "Pinned, alone or out of ammunition")
    elif nerve.will < (full := rules.rested(man.profile.mettle)) or "will" in world.modifiers.by_quantity:
        nerve.will = max(nerve.will, min(full, nerve.will + rules.recovery * world.slow_seconds))
        nerve.morale = "shaken" if world.adjusted("will", man, None, nerve.will) < rules.shaken else "firm"


def _alone(world: World, man: Man) -> bool:
    reach, mate = world.rules.will.isolation, world.men.get(man.id - 1)  # most often beside him, which spares a search
    if mate and mate.side == man.side and mate.health.status == "fit" and apart(man, mate) < reach:
        return False
    return len(world.sides[man.side]) > 1 and all(friend is man for friend in world.near(man.at, reach, man.side))


def _panic(world: World, man: Man, _: Threats) -> bool:
    """A broken man gives up if cornered, freezes if pinned, and otherwise runs."""
    if man.nerve.morale != "broken":
        return False
    rules, ground, duty, at = world.rules.will, world.ground, man.duty, (man.pose.x, man.pose.y)
    for enemy in world.near(at, rules.cornered, enemy_of(man.side)):
        if world.sees(man, enemy.id) and enemy.nerve.morale != "broken":
            casualties.surrender(world, man, enemy)
            return True
    if ground.clamp(at, 3.0) != at:
        casualties.go_off_field(world, man, "fled")
        world.report(_FLEES, man)
        return True
    if man.nerve.fear != "pinned" and not duty.detour and (world.under_fire(man) or world.in_mind[man.id, 0] >= 0):
        duty.detour = _flight(world, man)
    if duty.detour and man.nerve.fear != "pinned":
        go(world, man, "run", "Broken: running", 2)
    else:
        get_down(world, man)
        wait(world, man, "cower", "Broken: frozen", None, INTENT)
    return True


def _flight(world: World, man: Man) -> list[Point]:
    """Away from every enemy that he knows of, and to his team's rally point if that lies so.

    Empty if no way is safe.
    """
    at, nerve, flight = man.at, man.nerve, world.rules.will.flight
    enemies = dangers.known_enemies(world, man.side, at, 6)
    if world.tick - nerve.shot_at < world.fade:
        enemies.append(nerve.source or along(at, nerve.threat, flight))
    enemies = enemies or [man.duty.facing]

    def safety(place: Point) -> float:
        return min([distance(place, enemy) for enemy in enemies])

    rally = world.units[man.member.unit].rally
    places = sorted((world.ground.clamp(along(at, way, flight)) for way in COMPASS), key=safety, reverse=True)[:4]
    for place in ([rally] if rally and safety(rally) > safety(at) + flight / 4 else []) + places:
        refuge = world.ground.reachable(at, place)
        route = dangers.safe_route(world, man.side, at, refuge) if refuge and safety(refuge) > safety(at) else []
        if route and all(
            off_line(enemy, a, b) > safety(at) - 5 for enemy in enemies for a, b in pairwise([at, *route])
        ):
            return route
    return []


def _rally(world: World, man: Man) -> None:
    if man.nerve.morale != "broken":
        return
    rules = world.rules.will
    if (world.tick + man.id) // world.beat % max(1, rules.rally // world.beat) or man.nerve.fear == "pinned":
        return
    leader = world.leader_of(man)
    if leader is None or not leader.fit or leader.nerve.morale == "broken" or leader.nerve.fear == "pinned":
        return
    terms = [term for find in world.hooks.rally_terms if (term := find(world, man))[1]]
    # Where something helps, such as a place that he has named, he need only be within earshot.
    near = apart(man, leader) <= (world.rules.command.voice if terms else world.rules.suppression.near)
    if near and impresses(world, leader, man, "rally", terms):
        man.nerve.will, man.nerve.morale, man.nerve.brittle = rules.rallied, "shaken", True
        man.duty.detour.clear()
        interrupt(world, man)
        world.report(_RALLIED, man, leader)


def _refuse(man: Man, rule: OrderRule) -> str | None:
    if man.nerve.morale == "broken":
        return "Broken: he needs a leader to rally him"
    return "Shaken: he will not assault" if man.nerve.morale == "shaken" and rule.bold else None


MODULE = Module(
    switches=("will",),
    hooks=Hooks(on_near_miss=[_fire_from_behind], on_hit=[_hit], on_fall=[_friend_falls]),
    always=Hooks(upkeep=[_rally], slow_upkeep=[_endure], reflexes=[Reflex(40, _panic)], refusals=[_refuse]),
)
