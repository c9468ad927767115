"""Things thrown and launched."""

from defilade.rules import shot as shots
from defilade.rules.check import EPIC
from defilade.rules.definition import Point
from defilade.rules.shot import Shot
from defilade.sim.combat.blasts import endangers
from defilade.sim.combat.bullets import Bullet, emit_shot
from defilade.sim.combat.injury import shot_penalty
from defilade.sim.interface.orders import Refusal, Throw
from defilade.sim.orders.choosing import carrier
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.components import Missile
from defilade.sim.state.hooks import Hooks, Module, Reflex
from defilade.sim.state.kit import use_up
from defilade.sim.state.messages import Message
from defilade.sim.state.order_rule import OrderRule, Task, Threats
from defilade.sim.state.world import World
from defilade.sim.systems.checks import Check, attempt
from defilade.sim.systems.command import give_up
from defilade.sim.systems.movement import approach
from defilade.sim.systems.posture import begin, face, rise, stop, take_stance, wait
from defilade.sim.systems.tasks import errand
from defilade.terrain.aiming import CLEARANCE
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import along, distance, heading

_THROWING = Check("throw", "throwing", nervy=True, affects="throw")
_THROWS = Message("throws", "threw", "{man} throws a {explosive}")
_THROWS_SMOKE = Message("throws-smoke", "threw", "{man} throws smoke")


def _thrower(world: World, men: list[Man], order: Throw, _: list[Refusal]) -> list[Man]:
    """Given twice, it goes to two men if there are two."""
    free = [man for man in men if not isinstance(man.order, Throw) and man.kit.explosives.get(order.explosive)]
    return carrier(world, free or men, order.explosive, "thrown", order.at)


def _throw(world: World, man: Man, order: Throw) -> bool | None:
    if not man.kit.explosives.get(order.explosive):
        give_up(world, man, "he has none left to throw")
        return None
    if arrived := approach(world, man, order.at, _reach(world, man, order.explosive), "Closing to throw"):
        _wind_up(world, man, order.explosive, order.at)
    return arrived


def _flush_out(world: World, man: Man, targets: list[Actor], rumour: int) -> bool:
    """For an enemy behind cover, or one who has just gone to ground."""
    enemy = targets[0] if targets else world.actors[rumour]
    contact = enemy.sighting.contact
    if not contact or contact.pace or contact.state == "heard" or contact.status != "fit" or enemy.lost:
        return False
    place = contact.x, contact.y
    if distance((man.pose.x, man.pose.y), place) > world.rules.reflexes.assault or man.nerve.fear == "pinned":
        return False
    recent = world.tick - contact.tick <= 2 * world.memory
    return recent and (not targets or enemy.pose.cover > LOW_COVER) and _lob(world, man, place)


def _duck(world: World, man: Man, _: Threats) -> bool:
    """From one of his own side's in the air, or anybody's on the ground, close enough to hurt."""
    for missile in world.entities.all(Missile):
        if not missile.falling and (missile.side == man.side or missile.lands <= world.tick):
            explosive = world.content.explosives[missile.explosive]
            if explosive.fuze > 0 and distance((man.pose.x, man.pose.y), missile.end) < explosive.wounding:
                if man.activity.doing != "Grenade!" and missile.side != man.side:
                    world.call_out(man, "Grenade!")
                stop(world, man)
                take_stance(world, man, "prone")
                wait(world, man, "cower", "Grenade!")
                return True
    return False


def _reach(world: World, man: Man, explosive: str) -> float:
    strength = man.profile.strength * man.impairment.strength - world.rules.soldiers.average
    return world.content.explosives[explosive].reach * max(0.1, 1 + world.rules.grenades.strength * strength)


def _wind_up(world: World, man: Man, explosive: str, place: Point) -> None:
    rules, name = world.rules, world.content.explosives[explosive].name.lower()
    begin(world, man, _THROW, f"Throwing {name}", rules.grenades.throw)
    face(world, man, place)
    over = man.pose.cover + world.eye + CLEARANCE
    rise(world, man, min(world.heights["standing"], max(world.heights["kneeling"], over)))
    man.activity.item, man.activity.at, man.kit.last_threw = explosive, place, world.tick


def _lob(world: World, man: Man, place: Point) -> bool:
    """A grenade of his own accord, at an enemy whom bullets will not reach, unless one is already on its way."""
    if world.tick - man.kit.last_threw < 12 * world.beat or world.ground.roof(*man.at):
        return False
    for name, count in man.kit.explosives.items():
        explosive = world.content.explosives[name]
        if not (
            count
            and explosive.use == "thrown"
            and explosive.lethal
            and distance(man.at, place) <= _reach(world, man, name)
        ):
            continue
        coming = [missile.end for missile in world.entities.all(Missile) if missile.side == man.side]
        coming += [
            mate.activity.at
            for mate in world.near(place, 2 * explosive.reach, man.side)
            if mate.activity.task == _THROW.id
        ]
        if all(distance(end, place) > explosive.lethal for end in coming) and not endangers(world, man, name, place):
            _wind_up(world, man, name, place)
            world.call_out(man, "Frag out!")
            return True
    return False


def _thrown(world: World, man: Man) -> None:
    rules, name, place = world.rules, man.activity.item, man.activity.at
    if not use_up(world, man, name):
        return
    explosive = world.content.explosives[name]
    difficulty = min(EPIC, int(distance(man.at, place) / max(rules.grenades.easy, explosive.reach / 2)))
    margin = attempt(world, man, _THROWING, difficulty, [("Wounds", shot_penalty(world, man))])
    _send(world, man, name, place, margin, rules.grenades.scatter, rules.grenades.speed * max(1, explosive.reach / 50))
    world.report(_THROWS_SMOKE if explosive.smoke else _THROWS, man, detail=name)


def _launch(world: World, man: Man, place: Point, difficulty: int, shot: Shot) -> None:
    launch(world, man, man.kit.gun.weapon, place, difficulty, shot)


def launch(world: World, man: Man, weapon: str, place: Point, difficulty: int, shot: Shot) -> None:
    """It is aimed at the ground, so how much of the man shows does not count."""
    rules, explosive, shot.exposed = world.rules, world.content.ammunition[shot.weapon.ammunition].explosive, 1.0
    assert explosive is not None
    margin = world.check(man, "launch", shot.level, difficulty, shots.modifiers(rules, shot), shot.dice)
    end = _send(world, man, explosive, place, margin, rules.grenades.launched_scatter, rules.grenades.launched)
    emit_shot(world, Bullet(man, weapon, end, [], None), felt=False)


def _send(world: World, man: Man, explosive: str, place: Point, margin: int, scatter: float, speed: float) -> Point:
    rules, ground, metres = world.rules, world.ground, distance(man.at, place)
    way, (long, wide) = heading(man.at, place), world.scatter(man, "scatter")
    error = metres * scatter * max(0, rules.check.outstanding - margin) / max(1, rules.check.outstanding)
    end = ground.clamp(along(place, way, long * error, wide * error * 0.7))
    # Only a good throw finds the window; the rest fall back from the wall, though never to his own feet. Water takes
    # them.
    outside = margin < rules.check.success and not ground.roof(*man.at)
    least = min(metres, 2 * world.content.explosives[explosive].lethal)
    while distance(man.at, end) > max(1, least) and (
        (outside and ground.roof(*end)) or (ground.pace(*end) <= 0 and not ground.deep(*end))
    ):
        end = along(end, heading(end, man.at), 0.5)
    lands = world.tick + max(1, rules.ticks(metres / speed))
    bursts = lands + world.content.explosives[explosive].fuze
    world.entities.add(
        Missile(world.new_id(man.side), man.side, man.id, explosive, man.at, end, world.tick, lands, bursts)
    )
    return end


_THROW = Task("throw", "throw", _thrown)
MODULE = Module(
    switches=("grenades",),
    hooks=Hooks(instead_of_firing=[_flush_out], launchers=[_launch]),
    always=Hooks(reflexes=[Reflex(20, _duck)]),
    orders=[
        OrderRule(
            order=Throw,
            modules=("grenades",),
            uses="thrown",
            choose=_thrower,
            run=errand(_throw),
            ends_with=_THROW,
            brief=True,
        )
    ],
    tasks=[_THROW],
)
