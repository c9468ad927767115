"""Hand to hand."""

from defilade.rules.definition import enemy_of
from defilade.sim.combat.alarm import alarm
from defilade.sim.combat.injury import Strike, part_hit, strike
from defilade.sim.state.actors import Actor, Man, apart
from defilade.sim.state.components import Assignment
from defilade.sim.state.hooks import Hooks, Module, Reflex
from defilade.sim.state.order_rule import Task, Threats
from defilade.sim.state.world import World
from defilade.sim.systems.posture import begin, face, take_stance

_CHARGE = 8.0  # metres within which an assaulting man with an empty weapon goes in with the bayonet


def _grapple(world: World, man: Man, threats: Threats) -> bool:
    """Go for an enemy at arm's length, if there is one on this side of any wall."""
    if threats.nearest is None or threats.nearest > world.rules.melee.reach:
        return False
    for enemy in world.near(man.at, world.rules.melee.reach, enemy_of(man.side)):
        if world.sees(man, enemy.id) and world.ground.walk_cost(man.at, enemy.at) is not None:
            blade = world.content.blades[man.profile.blade]
            begin(world, man, _BLOW, f"Hand to hand: {blade.name.lower()}", blade.ticks)
            face(world, man, enemy.at)
            take_stance(world, man, "standing")
            man.activity.other = enemy.id
            return True
    return False


def _charge(world: World, man: Man, job: Assignment, close: list[Actor], metres: float) -> bool:
    if charging := not man.kit.gun.rounds and metres < _CHARGE:
        job.route[:0] = (world.ground.route(man.at, close[0].at) or [])[:1]
    return charging


def _exchange(world: World, awake: list[Man]) -> None:
    """The blows that end this tick. All are rolled before any lands, so two men can kill each other."""
    fighters = [man for man in awake if man.activity.task == _BLOW.id]
    for hit in filter(None, [_blow(world, man) for man in fighters]) if fighters else ():
        strike(world, hit)


def _blow(world: World, man: Man) -> Strike | None:
    rules, enemy, blade = world.rules.melee, world.men[man.activity.other], world.content.blades[man.profile.blade]
    man.activity.task = ""
    if not (man.fit and enemy.fit) or apart(man, enemy) > rules.reach * 1.5:
        return None
    if any(instead(world, man, enemy) for instead in world.hooks.instead_of_blow):
        return None
    alarm(world, enemy, man.at, bullet=False)
    attack, defence = (rules.score(fighter.profile.agility, fighter.stats.level("melee")) for fighter in (man, enemy))
    added = world.modified_whole("melee", man, enemy, attack)
    attack += sum([value for _, value in added])
    defence += sum([value for _, value in world.modified_whole("melee", enemy, man, defence)])
    defence *= world.sees(enemy, man.id) and world.tick >= enemy.health.stunned
    blow, parry = world.die(rules.die, man, "blow"), world.die(rules.die, enemy, "parry", man.id)
    lands = rules.lands(attack, blow, defence, parry)
    terms = (
        ("His score", attack),
        *added,
        ("His roll", blow),
        ("The defender's score", defence),
        ("The defender's roll", parry),
    )
    world.log_roll(man, "skill", "Hand to hand", terms, "It lands" if lands else "It fails", None, enemy)
    if not lands:
        return None
    bonus = rules.bonus(blade, round(man.profile.strength * man.impairment.strength) - world.rules.soldiers.average)
    damage = max(world.rules.damage.least, world.die(blade.die, man, "blow damage") + bonus)
    part = part_hit(world, enemy, 0, enemy.pose.top, 0, world.roll(man, "part", enemy.id)) or "chest"
    return Strike(enemy, part, damage, blade.harm, man.profile.blade, man, man.at, "melee")


_BLOW = Task("blow", "melee")  # `_exchange` finishes it
MODULE = Module(
    switches=("melee",),
    hooks=Hooks(reflexes=[Reflex(30, _grapple)], charges=[_charge]),
    always=Hooks(on_waking=[_exchange]),
    tasks=[_BLOW],
)
