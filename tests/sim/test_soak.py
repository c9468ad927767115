"""A short slice of the soak and the extremes benchmarks, and proof that the soak would notice each kind of fault."""

import importlib
import signal
import time
from dataclasses import replace

import pytest

from defilade.battle import Match
from defilade.sim import snapshots
from defilade.sim.interface.events import Fired
from defilade.sim.interface.orders import Halt, Refusal
from defilade.sim.interface.views import Thing
from field import field, man

NAN = float("nan")


@pytest.fixture
def tool(monkeypatch, tmp_path):
    monkeypatch.setattr("tools.benchmarks.bench.ROOT", tmp_path)
    monkeypatch.setattr("sys.argv", [__file__])
    return importlib.import_module("tools.benchmarks.soak")


def test_random_orders_break_nothing(tool):
    battles = [tool.soak(number, 1) for number in range(5)]
    assert all(0 < battle["refusals"] < battle["orders"] for battle in battles)
    assert sum(battle["rounds"] for battle in battles) > 50 and sum(battle["casualties"] for battle in battles)
    assert sum(battle.get("edits", 0) for battle in battles)
    kinds = {kind for battle in battles for kind in battle["kinds"]}
    assert kinds >= {"generated", "jumbled", "core", "standard", "full", "mixed", "luck", "led"}


@pytest.mark.parametrize(("name", "end"), [("rules.luck.points", "most"), ("weapons.*.weight", "zero")])
def test_a_number_at_the_end_of_its_range_breaks_nothing(tool, name, end):
    assert importlib.import_module("tools.benchmarks.extremes").fight(name, end)["fought"] == 2


@pytest.fixture(scope="module")
def calm():
    """Man 0 stands just west of a hut's wall."""
    return field(blue=[man(19.7, 21), man(10, 10)], red=[man(100, 20)], patches=[("bunker", 20, 10, 8, 10)]).view()


def changed(view, **fields):
    return replace(view, soldiers=(view.soldiers[0]._replace(**fields), *view.soldiers[1:]))


@pytest.mark.parametrize(
    ("was", "now", "fault"),
    [
        ({"x": 20.2, "y": 15}, {"x": 20.2, "y": 15}, "inside a wall"),
        ({"x": 0.1}, {"x": -0.1}, "off the map"),
        ({}, {"x": NAN}, "off the map"),
        ({}, {"facing": (0, 0)}, "no facing"),
        ({}, {"rounds": -1}, "less than nothing"),
        ({}, {"spare": -1}, "less than nothing"),
        ({}, {"explosives": {"frag": -1}}, "less than nothing"),
        ({}, {"rounds": 999}, "overfilled"),
        ({}, {"suppression": 1.1}, "out of range"),
        ({}, {"will": -0.1}, "out of range"),
        ({}, {"fatigue": NAN}, "out of range"),
        ({}, {"gauges": (("Health", 2),)}, "out of range"),
        ({}, {"doing": ""}, "nothing on his card"),
        ({}, {"route": ((5, 5), (5, NAN))}, "route to nowhere"),
        ({}, {"y": 30}, "jumped"),
        ({"x": 19.7, "y": 15}, {"x": 20.8, "y": 15}, "through a wall"),
        ({}, {"status": "down", "pace": "walk"}, "acts while"),
        ({}, {"status": "dead", "order": Halt()}, "acts while"),
        ({"status": "dead"}, {"status": "fit"}, "come back"),
    ],
)
def test_each_invariant_of_a_man_can_fail(tool, calm, was, now, fault):
    assert tool.Invariants(calm).faults(calm) == []
    assert fault in tool.Invariants(changed(calm, **was)).faults(changed(calm, **now))[0]


def helicopter(state, height=0.0):
    return Thing(1, "helicopter", "blue", 19.7, 30, aircraft="huey", state=state, height=height)


@pytest.mark.parametrize(
    ("was", "now", "state"), [({}, {"y": 30, "status": "left"}, "ground"), ({"status": "left"}, {"y": 30}, "wreck")]
)
def test_only_a_helicopter_excuses_a_jump_or_a_return(tool, calm, was, now, state):
    before, after = changed(calm, **was), changed(calm, x=19.7, **now)
    assert tool.Invariants(before).faults(after)
    assert tool.Invariants(before).faults(replace(after, things=(helicopter(state),))) == []


def test_a_man_may_join_but_not_vanish_and_a_helicopter_rests_on_the_ground(tool, calm):
    fewer = replace(calm, soldiers=calm.soldiers[:-1])
    assert tool.Invariants(fewer).faults(calm) == []
    assert "vanished" in tool.Invariants(calm).faults(fewer)[0]
    assert "in the air" in tool.Invariants(calm).faults(replace(calm, things=(helicopter("wreck", 3),)))[0]
    assert "under the ground" in tool.Invariants(calm).faults(replace(calm, things=(helicopter("flying", -1),)))[0]


def test_a_dead_man_who_fires_is_noticed_though_nothing_else_about_him_changes(tool, calm):
    invariants = tool.Invariants(dead := changed(calm, status="dead"))
    assert invariants.faults(dead) == []
    assert "fires while" in invariants.faults(replace(dead, events=(Fired(1, "blue", 0, "m16", (0, 0), (9, 9)),)))[0]


def test_men_who_stay_stacked_and_a_battle_that_never_ends_are_noticed(tool, calm):
    invariants = tool.Invariants(pile := changed(calm, x=calm.soldiers[1].x + 0.2, y=calm.soldiers[1].y))
    assert [invariants.faults(pile) for _ in range(13)] == [[]] * 12 + [["men (0, 1) are stacked"]]
    assert "time limit" in tool.Invariants(calm).faults(replace(calm, tick=calm.time_limit + 9))[0]


@pytest.mark.parametrize(
    ("fight", "case", "patience", "fault"),
    [
        (time.sleep, (3600,), 0.1, "hang"),
        (signal.raise_signal, (signal.SIGSEGV.value,), 600, "crash"),
        (divmod, (1, 0), 600, "crash"),
    ],
)
def test_a_battle_that_hangs_or_crashes_is_named_and_fails_the_run(tool, capsys, fight, case, patience, fault):
    outcomes = tool.watched("test", fight, [case], 1, patience)
    assert outcomes[case]["fault"] == fault and not tool.report(outcomes)
    assert f"Battle {case[0]}, {fault}" in capsys.readouterr().out
    assert tool.watched("test", dict, [case], 1) == outcomes  # it is in the log, and is not fought again


def test_a_save_that_loses_something_is_noticed(tool, monkeypatch):
    restore = snapshots.restore

    def forgetful(*stored):
        world = restore(*stored)
        world.men[0].kit.fired += 1
        return world

    monkeypatch.setattr(snapshots, "restore", forgetful)
    with pytest.raises(tool.Broken, match="saving and loading changes the battle"):
        tool.soak(0, 1)


def test_a_refusal_with_no_reason_is_noticed(tool, monkeypatch):
    monkeypatch.setattr(Match, "order", lambda *_: (Refusal(None, ""),))
    with pytest.raises(tool.Broken, match="no reason"):
        tool.soak(0, 1)
