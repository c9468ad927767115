"""The tables that the systems read have a row for everything, and the systems name no optional rule."""

import re
from pathlib import Path
from types import NoneType
from typing import get_args

import defilade.sim
from defilade.rules.ruleset import Module
from defilade.sim.interface.events import STATUSES, Status
from defilade.sim.interface.orders import Order
from defilade.sim.modules import MODULES
from defilade.sim.registry import ORDER_RULES, TASKS

SIM = Path(defilade.sim.__file__).parent


def test_every_order_has_a_row():
    assert set(ORDER_RULES) == {*get_args(Order), NoneType}
    assert all(TASKS[rule.ends_with.id] is rule.ends_with for rule in ORDER_RULES.values() if rule.ends_with)


def test_every_status_has_a_row():
    assert set(STATUSES) == set(get_args(Status))
    assert all(row.doing and (row.refusal or status == "fit") for status, row in STATUSES.items())


def test_every_switch_has_a_module_and_every_module_is_in_the_table():
    assert {switch for module in MODULES for switch in module.switches[:1]} == set(get_args(Module))
    assert len(MODULES) == len(list((SIM / "modules").glob("[!_]*")))


def test_only_a_module_asks_whether_a_module_is_on():
    asking = [path for path in SIM.rglob("*.py") if re.search(r"\.on\.(?!all\()", path.read_text("utf-8"))]
    assert all("modules" in path.parts for path in asking) and asking
