"""The rows of the orders that need no module. A module's own are in its file, and `registry` joins them."""

from types import NoneType

from defilade.sim.combat.weapons import SCAVENGE
from defilade.sim.interface import orders
from defilade.sim.orders import instant, scavenging
from defilade.sim.orders import marching as march
from defilade.sim.orders import shooting as fire
from defilade.sim.orders.planning import plan
from defilade.sim.state.order_rule import OrderRule
from defilade.sim.systems.tasks import errand

# fmt: off
RULES = (
    OrderRule(order=NoneType, errands=True, idle_beats=0),  # a man with nothing to do

    OrderRule(order=orders.Move, plan=plan, start=march.set_out, run=march.move, prone=True, idle_beats=2),
    OrderRule(order=orders.Assault, plan=plan, start=march.set_out, run=march.assault, bold=True),
    OrderRule(order=orders.FallBack, plan=plan, start=march.set_out, run=march.fall_back, retreat=True),
    OrderRule(order=orders.Bound, plan=plan, start=march.set_out, run=march.bound, bounds=True, prone=True),
    OrderRule(order=orders.Form, plan=plan, run=march.form),
    OrderRule(order=orders.Patrol, plan=plan, start=march.set_out, run=march.patrol, standing=True, prone=True),
    OrderRule(order=orders.Follow, choose=march.followers, run=march.follow, standing=True, prone=True),

    OrderRule(order=orders.Fire, choose=fire.able_to_fire, run=fire.fire),
    OrderRule(order=orders.Suppress, choose=fire.able_to_suppress, start=fire.face_mark, run=fire.suppress_place,
              standing=True, idle_beats=0),
    OrderRule(order=orders.Watch, start=fire.face_arc, standing=True, arc=True, errands=True, idle_beats=0),
    OrderRule(order=orders.Ambush, start=fire.face_arc, trigger=fire.spring_if_due, standing=True, arc=True,
              prone=True, lying_low=True, idle_beats=0),
    OrderRule(order=orders.Hide, standing=True, lying_low=True, hides=True),

    OrderRule(order=orders.Scavenge, choose=scavenging.searcher, run=errand(scavenging.search), ends_with=SCAVENGE),

    OrderRule(order=orders.Halt, at_once=instant.halt, queues=False),
    OrderRule(order=orders.TakeStance, at_once=instant.keep_stance),
    OrderRule(order=orders.StandingOrders, at_once=instant.set_policy, queues=False),
    OrderRule(order=orders.Deploy, give=instant.deploy, queues=False),
    OrderRule(order=orders.Go, give=instant.go, queues=False),
)
# fmt: on
