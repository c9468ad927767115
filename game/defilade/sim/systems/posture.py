"""How a man holds himself, and the words on his card."""

from defilade.rules.definition import Point, Stance
from defilade.sim.interface.views import Action
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.order_rule import Task
from defilade.sim.state.world import World
from defilade.terrain.aiming import CLEARANCE
from defilade.terrain.cover import LOW_COVER
from defilade.terrain.ground import heading

_LOWEST_FIRST: tuple[Stance, ...] = ("prone", "kneeling", "standing")


def wait(world: World, man: Man, action: Action, doing: str, until: int | None = None, beats: int = 1) -> None:
    """Carry on until that tick, or for so many of his looks round if that comes first. News wakes him sooner."""
    activity, later, tick = man.activity, man.duty.later, world.tick
    ends = tick + beats * world.beat - (tick + man.phase) % world.beat
    if later and tick < later[0].due < ends:  # an order is on its way
        ends = later[0].due
    activity.action, activity.doing, activity.wake = action, doing, until if until and until < ends else ends


def begin(world: World, man: Man, task: Task, doing: str, ticks: float) -> None:
    """Start something that takes time. Agility speeds it up."""
    stop(world, man)
    soldiers, activity = world.rules.soldiers, man.activity
    for adjust in world.hooks.task_time:
        ticks = adjust(world, man, task, ticks)
    ticks *= 1 - soldiers.agility * (man.profile.agility - soldiers.average)
    activity.task, activity.action, activity.doing = task.id, task.action, doing
    activity.wake, man.aim.burst = world.tick + max(1, round(ticks)), 0


def interrupt(world: World, man: Man) -> None:
    """Have him think again at once. Only work on his own weapon is too urgent to drop."""
    if not (man.activity.task and world.tasks[man.activity.task].urgent):
        man.activity.task, man.aim.burst, man.activity.wake = "", 0, world.tick


def rouse(world: World, man: Man) -> None:
    """Have him think again, unless he is busy."""
    if man.activity.wake > world.tick and not man.activity.task and man.health.status == "fit":
        man.activity.wake = world.tick


def stop(world: World, man: Man) -> None:
    pose = man.pose
    if pose.pace is not None:
        man.set_pace(None, 0.0)
        man.stir(world.tick)
        pose.cover = world.ground.parapet((pose.x, pose.y), (pose.fx, pose.fy))


def face(world: World, man: Man, place: Point) -> int:
    """Returns the ticks that the turn takes."""
    return turn(world, man, heading((man.pose.x, man.pose.y), place))


def turn(world: World, man: Man, way: Point) -> int:
    """As `face`, for a unit vector."""
    pose, (fx, fy) = man.pose, way
    ahead = fx * pose.fx + fy * pose.fy
    if ahead >= 0.9995:
        return 0
    man.turn_to(way)
    man.stir(world.tick)
    pose.cover = world.ground.parapet((pose.x, pose.y), way)
    return round((1 - ahead) / 2 * world.rules.movement.turn)


def take_stance(world: World, man: Man, stance: Stance, top: float | None = None) -> int:
    """Returns the ticks that it takes. `top` is his height, if he holds himself above or below his stance."""
    pose = man.pose
    if world.ground.deep(pose.x, pose.y) if stance == "prone" else man.health.crippled:
        stance = "kneeling"
    rise(world, man, top or world.heights[stance])
    if stance == pose.stance:
        return 0
    steps, pose.stance = _LOWEST_FIRST.index(stance) - _LOWEST_FIRST.index(pose.stance), stance
    return steps * world.rules.movement.stance if steps > 0 else int(steps < 0)


def rise(world: World, man: Man, top: float) -> None:
    if top != man.pose.top:
        man.set_top(top)
        man.stir(world.tick)


def resting_stance(world: World, man: Man) -> Stance:
    """As ordered; or the highest that his cover hides; or, in the open, as low as the danger calls for."""
    if man.health.crippled:
        return "prone"
    if man.duty.stance:
        return man.duty.stance
    if man.pose.cover > LOW_COVER:
        return "kneeling" if man.pose.cover >= world.heights["kneeling"] else "prone"
    return "prone" if world.under_fire(man) or man.nerve.fear != "steady" or world.rule_of(man).prone else "kneeling"


def look_out(world: World, man: Man) -> None:
    """For a man who has stopped: his eyes go just over his cover, if he can see over it."""
    stance, cover = resting_stance(world, man), man.pose.cover
    peek = cover + world.eye + CLEARANCE
    told_to_stay_down = man.duty.stance is not None and man.duty.fire == "hold"
    over = not told_to_stay_down and cover > LOW_COVER and world.heights[stance] < peek <= world.heights["standing"]
    take_stance(world, man, stance, peek if over else None)


def settle(world: World, man: Man) -> None:
    """For a man who has just been put in place."""
    pose = man.pose
    stop(world, man)
    man.turn_to(heading(man.at, man.duty.facing))
    pose.cover = world.ground.parapet(man.at, (pose.fx, pose.fy))
    look_out(world, man)


def get_down(world: World, man: Man) -> None:
    stop(world, man)
    take_stance(world, man, "kneeling" if man.pose.cover >= world.heights["kneeling"] else "prone")


def looks(world: World, man: Actor) -> Stance:
    """The stance nearest to his height now."""
    height, top = world.heights, man.pose.top
    if top == height[man.pose.stance]:
        return man.pose.stance
    if top * 2 < height["prone"] + height["kneeling"]:
        return "prone"
    return "kneeling" if top * 2 < height["kneeling"] + height["standing"] else "standing"
