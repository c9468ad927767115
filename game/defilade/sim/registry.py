"""The table of orders, the table of tasks and the hooks, put together from the core rules and the modules."""

from defilade.content.catalogue import Setup
from defilade.rules.ruleset import Rules
from defilade.sim.combat import weapons
from defilade.sim.endings import judging
from defilade.sim.modules import MODULES
from defilade.sim.orders import core
from defilade.sim.state.components import BattleState
from defilade.sim.state.entities import Entities
from defilade.sim.state.hooks import Hooks, Mechanics, combined
from defilade.sim.state.order_rule import OrderRule
from defilade.sim.state.world import World
from defilade.terrain.ground import Ground

ORDER_RULES: dict[type, OrderRule] = {
    rule.order: rule for rule in (*core.RULES, *judging.RULES, *(rule for module in MODULES for rule in module.orders))
}
TASKS = {task.id: task for task in (*weapons.TASKS, *(task for module in MODULES for task in module.tasks))}
COMPONENTS = tuple(kind for module in MODULES for kind in module.components)


def hooks_for(rules: Rules) -> Hooks:
    parts = []
    for module in MODULES:
        parts += [module.always, module.hooks] if rules.on.all(module.switches) else [module.always]
    return combined(parts)


def new_world(setup: Setup, ground: Ground, entities: Entities, state: BattleState) -> World:
    mechanics = Mechanics(hooks_for(setup.content.rules), ORDER_RULES, TASKS, COMPONENTS)
    return World(setup, ground, entities, state, mechanics)
