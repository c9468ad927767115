"""The API takes whatever a Python user would pass, and raises DefiladeError for the rest."""

import warnings
from collections import deque

import numpy as np
import pygame
import pytest

from defilade import Battle, DefiladeError, Fire, Halt, Move, load_content, odds, run_lab
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface.orders import order_data

USUAL = {"men": (0, 1), "to": (30.0, 20.0), "via": ((20.0, 10.0),), "exact": True}
FORMS = {
    "list": lambda: {"men": [0, 1], "to": [30, 20], "via": [[20, 10]]},
    "range": lambda: {"men": range(2)},
    "set": lambda: {"men": {1, 0}},
    "generator": lambda: {"men": (n for n in (0, 1)), "via": iter([(20, 10)]), "to": map(float, (30, 20))},
    "keys": lambda: {"men": {0: "a", 1: "b"}.keys(), "via": deque([(20, 10)])},
    "arrays": lambda: {"men": np.arange(2), "to": np.array([30, 20], np.float32), "via": np.array([[20, 10]])},
    "numbers": lambda: {"men": (np.int8(0), np.uint64(1)), "to": (np.float32(30), np.int64(20)), "exact": np.True_},
    "vector": lambda: {"to": pygame.Vector2(30, 20)},
}


def after(brawl_file, order, replay):
    battle = Battle.start(brawl_file, ai={"blue": None}, record=True)
    assert battle.order("blue", order) == ()
    for _ in range(12):
        battle.step()
    battle.save_replay(replay)
    return battle.hash, Replay.open(replay).commands(0)[0]


@pytest.mark.parametrize("form", FORMS)
def test_an_order_is_obeyed_and_recorded_alike_in_any_form(brawl_file, tmp_path, form):
    with warnings.catch_warnings(action="error"):
        order = Move(**USUAL | FORMS[form]())
        assert after(brawl_file, order, tmp_path / "a.replay") == after(
            brawl_file, Move(**USUAL), tmp_path / "b.replay"
        )
    assert hash(order) == hash(Move(**USUAL))
    assert first_difference(Replay.open(tmp_path / "a.replay")) is None


def test_one_man_needs_no_tuple():
    assert order_data(Fire(men=np.int64(3), target=np.int32(9))) == {"kind": "fire", "men": [3], "target": 9}


@pytest.mark.parametrize(
    "fields",
    [
        {"to": (1, 2, 3)},
        {"to": "here"},
        {"to": None},
        {"men": "Alpha"},
        {"men": [0.5]},
        {"men": [object()]},
        {"pace": 3},
    ],
)
def test_a_senseless_order_is_an_error(brawl_file, fields):
    with warnings.catch_warnings(action="error"), pytest.raises(DefiladeError, match="Not a valid order"):
        Battle.start(brawl_file, record=True).order("blue", Move(**USUAL | fields))


class Returning:
    def __init__(self, value):
        self.value = value

    def orders(self, view):
        return self.value


def test_a_bot_may_return_one_order(brawl_file):
    battle = Battle.start(brawl_file, ai={"blue": Returning(Move(men=(0,), to=(30, 20)))})
    battle.step()
    assert battle.view().soldiers[0].order.kind == "move"


def test_short_forms_of_arguments_mean_what_they_say(brawl_file):
    battles = [Battle.start(brawl_file, ai=ai) for ai in ("hold", {"blue": "hold", "red": "hold"}, None)]
    for battle in battles * 9:
        battle.step()
    assert battles[0].hash == battles[1].hash != battles[2].hash
    assert Battle.start("checkpoint", "modern").hash == Battle.start("checkpoint", load_content(["modern"])).hash
    assert odds("m4", "expert", np.float32(40), content="modern").hit > 0.5
    assert load_content(settings={"weapons.m16.magazine": np.int64(30)}).weapons["m16"].magazine == 30
    brief = {"rules.winning.minutes": 0.02}
    variants = run_lab(
        brawl_file.with_suffix(".tmx"), runs=1, settings=brief, vary={"weapons.m16.sights": np.arange(2)}
    )
    assert [variant.set for variant in variants] == [{"weapons.m16.sights": 0}, {"weapons.m16.sights": 1}]


@pytest.mark.parametrize(
    "call",
    [
        lambda file: Battle.start(None),
        lambda file: Battle.start(file, 3),
        lambda file: Battle.start(file, "no such mod"),
        lambda file: Battle.start(file, ai="champion"),
        lambda file: Battle.start(file, ai=["veteran"]),
        lambda file: Battle.start(file, ai={"green": "veteran"}),
        lambda file: Battle.start(file, ai=Returning(None)),
        lambda file: Battle.start(file, ai={"blue": Returning(3)}).step(),
        lambda file: Battle.start(file, ai={"blue": Returning("halt")}).step(),
        lambda file: Battle.start(file).order("blue", [Halt(men=(0,))]),
        lambda file: Battle.start(file).save(None),
        lambda file: Battle.load(3),
        lambda file: load_content([3]),
        lambda file: load_content(settings="rules.preset=core"),
        lambda file: load_content(settings={3: 4}),
        lambda file: odds("m16", "expert", "far"),
        lambda file: odds("m16", "expert", 40, scope="3x"),
        lambda file: odds(None, 3, 40),
        lambda file: run_lab(file, runs=1, vary=["rules.preset"]),
        lambda file: run_lab(file, runs=1, vary={"rules.preset": "core"}),
    ],
)
def test_a_wrong_argument_is_an_error_of_the_games_own(brawl_file, call):
    with pytest.raises(DefiladeError):
        call(brawl_file)
