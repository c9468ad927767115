"""A mod's wound table, in a battle."""

from typing import get_args

import pytest

from content.samples import write_mod
from defilade.content.checking import check
from defilade.errors import DefiladeError
from defilade.rules.bodies import BodyName
from defilade.rules.damage import PARTS
from defilade.sim.simulation import Simulation
from defilade.ui.playtest.soldier_facts import soldier_facts
from field import SURE_SHOT, content, dummy, field, man

INJURIES = {
    "injuries.graze": {"name": "Graze", "bleeding": 0},
    "injuries.fracture": {"name": "Broken bone", "states": ["crippled"], "stun": 12},
    "injuries.artery": {"name": "Cut artery", "states": ["down"], "bleeding": 4},
    "injuries.heart": {"name": "Heart", "states": ["dead"]},
}
ROWS = {"graze": 1, "fracture": 3, "artery": 5, "heart": 6}


def battle_with(roll, *, per_damage=0, parts=PARTS, shooter=None, on=(), **settings):
    table = {"wound_tables.all": {"parts": list(parts), "roll": roll, "per_damage": per_damage, "rows": ROWS}}
    pool = {"rules.body": "hit-points", "rules.bodies.hit_points.extra": 1000}
    return field(
        blue=[dummy(10, 20), dummy(10, 2)], red=[shooter or dummy(60, 20)], on=["wounds", *on],
        settings=INJURIES | table | pool | settings,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("total", "injury", "status", "bleeding"),
    [
        (-3, "graze", "fit", 0), (2, "graze", "fit", 0), (3, "fracture", "fit", 1), (5, "artery", "down", 4),
        (60, "heart", "dead", 1),
    ],
)  # fmt: skip
def test_the_total_picks_the_row_and_the_row_decides(total, injury, status, bleeding):
    battle = battle_with(f"{total - 4}", per_damage=0.5)
    battle.wound(0, "left-thigh", 9)
    health = battle.sim._world.men[0].health
    assert (battle[0].injuries, battle[0].status, health.crippled) == ((injury,), status, injury == "fracture")
    assert health.bleeding == pytest.approx(9 * bleeding * battle.rules.wounds.bleeding)
    battle.run(1)
    assert ("Stunned" in battle[0].doing) == (injury == "fracture")


def test_a_table_replaces_the_usual_effects_of_its_parts_alone():
    battle = battle_with("1", parts=["left-upper-arm"])
    battle.wound(0, "left-upper-arm", 5)
    assert "Wounds" not in battle.terms(0, 2)
    battle.wound(0, "right-upper-arm", 5)
    assert battle.terms(0, 2)["Wounds"] == battle.rules.wounds.arm_shot


@pytest.mark.parametrize("body", get_args(BodyName))
def test_under_each_body_a_man_who_is_shot_gets_an_injury(body):
    start = battle_with("5", shooter=man(60, 20), **SURE_SHOT | {"rules.body": body})
    for battle in start.seeds(20):
        battle.until(lambda: battle[0].status != "fit" or battle[1].status != "fit")  # noqa: B023
        if down := [it for it in (battle[0], battle[1]) if it.status == "down"]:
            assert down[0].injuries == ("artery",)
            return
    raise AssertionError("Nobody was put down")


def test_an_injurys_modifiers_act_on_the_man_who_has_it_once_and_after_a_save():
    pain = {"injuries.graze.modifiers.pain": {"name": "Stinging", "affects": "shot", "value": -4}}
    battle = battle_with("1", **pain)
    before = battle.odds(0, 2).odds.hit
    for _ in range(2):
        battle.wound(0, "chest", 5)
    battle.sim = Simulation.restore(battle.sim.setup, battle.sim.snapshot())
    assert battle.terms(0, 2)["Stinging"] == -4 and "Stinging" not in battle.terms(1, 2)
    assert battle.odds(0, 2).odds.hit < before


def test_luck_can_undo_a_fatal_row():
    battle = battle_with("6", on=["luck"])
    battle.wound(0, "chest", 5)
    assert battle.sim._world.men[0].health.luck_spent == battle.rules.luck.points


def test_an_injury_shows_in_the_inspector_and_survives_a_save():
    battle = battle_with("1d2+2")
    journal = battle.sim.keep_journal()
    battle.wound(0, "left-thigh", 5)
    (roll,) = [it for it in journal.of(0) if it.title == "Wound table"]
    assert roll.outcome == f"{roll.terms[0].value}: Broken bone"
    loaded = Simulation.restore(battle.sim.setup, battle.sim.snapshot())
    view = loaded.view(None)
    assert dict(soldier_facts(view, view.soldiers[0]))["Wounds"] == "Broken bone, left thigh, bleeding"
    for _ in range(80):
        loaded.step()
        battle.sim.step()
    assert loaded.hash() == battle.sim.hash()


@pytest.mark.parametrize(
    ("rows", "told"), [({"grase": 1}, 'Did you mean "graze"'), ({"graze": 1, "heart": 1}, "of its own"), ({}, "one or")]
)
def test_wrong_rows_are_refused(rows, told):
    with pytest.raises(DefiladeError, match=told):
        content(INJURIES | {"wound_tables.all": {"parts": ["head"], "roll": "1d6", "rows": rows}})


def test_rows_and_tables_that_are_never_used_are_named(tmp_path):
    toml = """
        [injuries]
        graze = { name = "Graze" }
        heart = { name = "Heart" }
        spare = { name = "Spare" }
        [wound_tables]
        a = { parts = "head", roll = "1d6", rows = { graze = 1 } }
        b = { parts = "head", roll = "1d6", rows = { graze = 1, heart = 7 } }
    """
    spare, hidden, high = check(write_mod(tmp_path / "mod", toml)).warnings
    assert [it.line for it in (spare, hidden, high)] == [4, 6, 7]
    assert "no wound table" in spare.message and "another table" in hidden.message and "1 to 6" in high.message
