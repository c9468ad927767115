"""Orders that are a job of work, and finishing whatever a man has been busy with."""

from collections.abc import Callable
from typing import Any

from defilade.sim.state.actors import Man
from defilade.sim.state.components import Assignment
from defilade.sim.state.order_rule import Threats
from defilade.sim.state.world import World
from defilade.sim.systems.posture import get_down


def finish(world: World, man: Man) -> None:
    task, man.activity.task = world.tasks[man.activity.task], ""
    if task.finish and task.finish(world, man) is not False and world.rule_of(man).ends_with is task:
        man.set_job(None)


def errand(work: Callable[[World, Man, Any], bool | None]) -> Callable[[World, Man, Assignment, Threats], bool]:
    """The `run` of an order. `work` is given the order, and returns None when it is over or cannot be done."""

    def run(world: World, man: Man, job: Assignment, _: Threats) -> bool:
        going_on = work(world, man, job.order) is not None
        if man.activity.action == "work" and man.activity.task:
            get_down(world, man)
        if not going_on:
            man.set_job(None)
            man.duty.carrying = None
        return going_on

    return run
