"""Whatever changes a fact about a man updates the copies of it."""

import ast
from pathlib import Path

import pytest

import defilade.sim
from copies import stale
from defilade.sim.interface.orders import Hide
from defilade.sim.interface.views import Contact
from defilade.sim.state import kit
from defilade.sim.state.components import Assignment, Gun
from field import field, man


def hurt(soldier):
    vitals = soldier.health.vitals.copy()
    vitals.hit_points /= 2
    soldier.set_vitals(vitals)


def fire_and_reload(world, soldier):
    soldier.fire_round(7)
    kit.fill_magazine(soldier, soldier.weapon.magazine)


CHANGES = {
    "move_to": lambda world, soldier: soldier.move_to((30.0, 9.0)),
    "turn_to": lambda world, soldier: soldier.turn_to((0.0, 1.0)),
    "set_top": lambda world, soldier: soldier.set_top(0.7),
    "fire_attachment": lambda world, soldier: soldier.fire_attachment(world.tick),
    "set_pace": lambda world, soldier: soldier.set_pace("run", 3.0),
    "stir": lambda world, soldier: soldier.stir(7),
    "set_status": lambda world, soldier: soldier.set_status("down"),
    "set_vitals": lambda world, soldier: hurt(soldier),
    "set_contact": lambda world, soldier: soldier.set_contact(Contact(0, "heard", 1.0, 1.0, 7), 1),
    "set_suppression": lambda world, soldier: soldier.set_suppression(40.0),
    "set_job": lambda world, soldier: soldier.set_job(Assignment(Hide(), 0, 0, 0)),
    "set_netted": lambda world, soldier: soldier.set_netted(True),
    "set_found": lambda world, soldier: soldier.set_found(),
    "set_target": lambda world, soldier: soldier.set_target(1),
    "set_guns": lambda world, soldier: soldier.set_guns(soldier.kit.other, soldier.kit.gun),
    "fire_round": lambda world, soldier: soldier.fire_round(7),
    "set_main_gun": lambda world, soldier: kit.set_main_gun(world, soldier, Gun("m60", 100, 200)),
    "fill_magazine": fire_and_reload,
    "use_up": lambda world, soldier: kit.use_up(world, soldier, "frag"),
}
# By component, the fields that have a copy.
COPIED = {
    "pose": {"x", "y", "fx", "fy", "top", "pace", "speed", "stirs", "stirred"},
    "health": {"status", "vitals"},
    "sighting": {"contact", "witness"},
    "nerve": {"suppression"},
    "duty": {"job", "netted", "lost"},
    "aim": {"target"},
    "kit": {"gun", "other", "explosives", "load", "last_fired"},
    "gun": {"weapon", "rounds", "spare"},
}
WRITERS = {"actors.py", "persons.py", "kit.py", "soldier_table.py"}


@pytest.fixture
def world():
    soldier = man(10, 20, sidearm="m1911", explosives={"frag": 2})
    world = field(blue=[soldier], red=[man(100, 20)], height=lambda x, y: x / 10).sim._world
    world.men[0].duty.lost = True
    world.table.mark_dirty(world.men[0])
    assert stale(world) == []
    return world


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_keeps_its_copies_true(world, change):
    CHANGES[change](world, world.men[0])
    assert stale(world) == []


@pytest.mark.parametrize(
    ("part", "name", "value", "fact"),
    [
        ("pose", "top", 0.7, "top"),
        ("pose", "x", 30.0, "place"),
        ("health", "status", "down", "fit"),
        ("kit", "gun", Gun("m60", 100, 0), "derived"),
        ("kit", "explosives", {}, "load"),
    ],
)
def test_a_change_made_behind_his_back_is_noticed(world, part, name, value, fact):
    setattr(getattr(world.men[0], part), name, value)
    assert (0, fact) in stale(world)


def written(source):
    """Each `component.field` that the code assigns to, of those that have a copy."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            owner = getattr(node.value, "attr", None) or getattr(node.value, "id", None)
            if node.attr in COPIED.get(owner, ()):
                yield f"{owner}.{node.attr}"


def test_no_system_writes_a_copied_field_itself():
    assert list(written("man.pose.x, duty.facing = 1, 2\nnerve.suppression += 1")) == ["nerve.suppression", "pose.x"]
    files = [path for path in Path(defilade.sim.__file__).parent.rglob("*.py") if path.name not in WRITERS]
    assert {path.name: found for path in files if (found := list(written(path.read_text("utf-8"))))} == {}
