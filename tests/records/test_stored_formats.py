"""Files of every released format still open. If one does not, raise FORMAT and read the old form too."""

import json
from pathlib import Path

import pytest

from brawl import fight
from defilade.battle import Match
from defilade.records.archive import FORMAT
from defilade.records.replay import Replay

pytestmark = pytest.mark.parametrize(
    "stem", [Path(__file__).parent / "fixtures" / f"format-{n}" for n in range(1, FORMAT + 1)], ids=lambda it: it.name
)


def assert_shows(view, stem, moment):
    expected = json.loads(stem.with_suffix(".json").read_text())[moment]
    assert view.tick == expected["tick"]
    for man, facts in zip(view.soldiers, expected["men"], strict=True):
        assert [man.profile.name, man.status, man.x, man.y] == pytest.approx(facts, abs=0.001)


def test_an_old_save_resumes(stem):
    match = Match.load(stem.with_suffix(".save"))
    assert_shows(match.view(None), stem, "save")
    goal = match.tick + 40
    assert fight(match, goal).result or match.tick == goal


def test_an_old_replay_plays_to_its_result(stem):
    replay = Replay.open(stem.with_suffix(".replay"))
    ticks = range(replay.first_tick, replay.last_tick + 1)
    views = [replay.view(tick, side) for tick in ticks for side in ("blue", "red", None)]
    assert_shows(views[-1], stem, "end")
    assert views[-1].result and any(view.events for view in views) and any(view.contacts for view in views)
    assert views[0].setup.content != views[-1].setup.content
    assert {mark.kind for mark in replay.marks} >= {"rules", "edit", "contact", "casualty"}
