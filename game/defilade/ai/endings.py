"""Ending a battle: pulling out, ceasefires, and pursuing a beaten enemy or letting him go."""

from collections.abc import Iterator

from defilade.ai import drills
from defilade.ai.plans import Task
from defilade.ai.situation import Situation, place
from defilade.content.scenario import LEAVING
from defilade.sim.interface.orders import Bound, Ceasefire, Order, StandingOrders, Watch, Withdraw
from defilade.terrain.ground import along, distance, heading

_LEAVING = ("withdrawing", "routed")
_SPENT = 0.1  # of its will, below which any way out will do
_GONE = 45.0  # seconds without sight of a withdrawing enemy after which it lets him go
_DEADLOCK = 240.0  # seconds without sight of the enemy, after a fight, at which it has nothing more to try
_PURSUIT = 70.0  # metres to which it follows him up


def consider(situation: Situation) -> Iterator[Order]:
    view, plan = situation.view, situation.plan
    resolve, quiet = view.resolve, situation.seconds_since(plan.fought)
    if has_won(situation):
        if quiet > _GONE and resolve.ceasefire != situation.side:
            yield Ceasefire()
    elif resolve.enemy in _LEAVING:
        return
    elif resolve.ceasefire not in (None, situation.side):
        if _ahead(situation) or resolve.will < _SPENT:
            yield Ceasefire()
    elif _hopeless(situation):
        yield Withdraw()
    elif resolve.spirit == "wavering" and plan.fought and quiet > _DEADLOCK and situation.once("ceasefire", _DEADLOCK):
        yield Ceasefire()


def has_won(situation: Situation) -> bool:
    """The enemy is going, and not with a man whom it has to stop."""
    at_large = situation.enemy_goal == "rescue" and all(man.status in ("fit", "down") for man in situation.quarry)
    return situation.view.resolve.enemy in _LEAVING and not at_large


def pursue(situation: Situation) -> Iterator[Order]:
    """An aggressive doctrine follows him up while it is fresh. Otherwise it only returns fire, and sees to its own."""
    fresh = situation.view.resolve.will > 1.5 - situation.doctrine.aggression
    for team in situation.attended:
        # A column that only wants to get through does not turn aside, nor does a team that has let him go.
        keen = fresh and situation.goal != "exit" and any(man.fire != "return" for man in team.men)
        if not keen and (firing := tuple(man.id for man in team.men if man.fire == "free")):
            yield StandingOrders(men=firing, fire="return")
            yield Watch(men=firing, toward=situation.threat(team.at))
        task, enemy = situation.plan.tasks.get(team.name), situation.nearest_enemy(team.at)
        if task is None:
            task = situation.plan.tasks[team.name] = Task(
                "hold", team.at, situation.threat(team.at), "Seeing them off", situation.tick, True
            )
        if keen and enemy and task.role == "hold" and not team.firing and distance(team.at, place(enemy)) > _PURSUIT:
            goal = along(place(enemy), heading(place(enemy), team.at), _PURSUIT / 2)
            situation.plan.tasks[team.name] = Task("pursue", goal, place(enemy), "Following them up", situation.tick)
            yield Bound(men=team.ids, to=goal, facing=place(enemy), route="covered")
        elif task.arrived:
            yield from drills.face_the_enemy(situation, team)


def _ahead(situation: Situation) -> bool:
    """It would have its mission if the battle stopped now."""
    view, side = situation.view, situation.side
    if situation.goal in (*LEAVING, "survive") or situation.enemy_goal in (*LEAVING, "survive", "hold"):
        return situation.goal == "survive" or (situation.goal not in LEAVING and situation.enemy_goal in LEAVING)
    if situation.goal == "hold":
        return all(held.side == side for held in view.objectives if held.objective.side == side)
    sides, defender = [held.side for held in view.objectives], view.setup.scenario.defender
    return defender == side if defender else 2 * sides.count(side) > len(sides) - sides.count(None)


def _hopeless(situation: Situation) -> bool:
    """It has lost its doctrine's share of what it can bear to, to little effect, and has still to attack."""
    view, bearable = situation.view, situation.view.setup.losses(situation.side)
    lost = sum([man.status not in ("fit", "left") for man in view.soldiers])
    return (
        bearable < 1
        and situation.plan.posture == "attack"
        and lost >= max(2, situation.doctrine.tolerance * len(view.soldiers))
        and 4 * situation.enemy_losses < lost
    )
