import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import defilade
from defilade import Battle, DefiladeError, Move

GUIDE = Path(__file__).parents[2] / "docs" / "python.md"


class Once:
    """Gives one order, on its first turn."""

    def __init__(self):
        self.views = []

    def orders(self, view):
        self.views.append((view.side, view.tick))
        if len(self.views) == 1:
            yield Move(men=(view.soldiers[0].id,), to=(2, 2), pace="run")


def finished(battle):
    while not battle.result:
        battle.step()
    return battle


def test_every_public_name_exists_and_is_in_the_guide():
    assert [getattr(defilade, name) and name for name in defilade.__all__] == defilade.__all__
    assert set(defilade.__all__) <= set(re.findall(r"`(\w+)", GUIDE.read_text("utf-8")))
    assert {kind.__name__ for kind in get_args(defilade.Order) + get_args(defilade.Event)} <= set(defilade.__all__)
    assert not hasattr(defilade, "Match")


def test_importing_is_light_and_a_battle_opens_no_display_or_sound():
    script = """
import sys, defilade, defilade.cli.commands
assert not {"numpy", "numba", "pydantic", "pygame"} & set(sys.modules)
defilade.Battle.start("hamlet").step()
import pygame
assert not pygame.display.get_init() and not pygame.mixer.get_init()
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_bot_is_shown_its_sides_view_once_a_beat_and_is_obeyed(brawl_file):
    bot = Once()
    battle = Battle.start(brawl_file, ai={"blue": bot})
    by_hand = Battle.start(brawl_file, ai={"blue": None})
    assert by_hand.order("blue", Move(men=(0,), to=(2, 2), pace="run")) == ()
    assert finished(battle).hash == finished(by_hand).hash
    assert bot.views[:2] == [("blue", 0), ("blue", battle.view().setup.content.rules.time.beat)]


def test_each_lab_battle_gets_a_fresh_copy_of_the_bot(brawl_file):
    (result,) = defilade.run_lab(brawl_file, runs=2, seed=3, ai={"blue": Once()})
    alone = [finished(Battle.start(brawl_file, seed=seed, ai={"blue": Once()})).hash for seed in (3, 4)]
    assert [run.hash for run in result.battles] == alone


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Battle.start("hamlet", ai={"green": "rush"}),
        lambda: Battle.start("hamlet", ai={"blue": Once}),
        lambda: Battle.start("hamlet", ai={"blue": 3}),
        lambda: Battle.start("hamlet", seed="one"),
        lambda: Battle.start("hamlet").view("green"),
        lambda: Battle.start("hamlet").order("blue", "charge"),
        lambda: Battle.start("hamlet").order("blue", Move(men=(0,), to=(float("nan"), 1))),
        lambda: defilade.run_lab("hamlet", runs=0),
        lambda: defilade.run_lab("hamlet", runs=1, vary={"rules.body": "stamina"}),
        lambda: defilade.run_lab("hamlet", runs=1, ai={"blue": None}),
    ],
)
def test_a_mistake_raises_the_one_error(mistake):
    with pytest.raises(DefiladeError):
        mistake()


def test_the_guides_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples, names = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S), {"__name__": "__main__"}
    for example in examples:
        exec(re.sub(r"\b(runs|jobs)=\d+", r"\1=1", example), names)
    assert len(capsys.readouterr().out.splitlines()) >= len(examples) > 2
