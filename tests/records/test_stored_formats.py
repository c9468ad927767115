"""Files of every released format still open. If one does not, raise FORMAT and read the old form too."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from brawl import fight
from defilade.battle import Match
from defilade.content.tiled.art import unpack_art
from defilade.records import commands
from defilade.records.archive import FORMAT, Archive
from defilade.records.frames import EYES, PLACES
from defilade.records.json_codec import plain, plain_events
from defilade.records.replay import Replay
from defilade.records.saves import read_save
from defilade.sim.interface.orders import Order
from stored import lost

pytestmark = pytest.mark.parametrize(
    "stem", [Path(__file__).parent / "fixtures" / f"format-{n}" for n in range(1, FORMAT + 1)], ids=lambda it: it.name
)


def assert_shows(view, stem, moment):
    expected = json.loads(stem.with_suffix(".json").read_text())[moment]
    assert view.tick == expected["tick"]
    for man, facts in zip(view.soldiers, expected["men"], strict=True):
        assert [man.profile.name, man.status, man.x, man.y] == pytest.approx(facts, abs=0.001)


def test_an_old_save_resumes(stem, monkeypatch):
    monkeypatch.setattr("copies._load_is_true", lambda *_: True)  # release 1 stored loads that count spent rounds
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


def assert_same_setup(archive, setup):
    field = setup.map
    assert lost(archive.json("content.json"), setup.content.model_dump(mode="json")) == []
    assert lost(archive.json("scenario.json"), setup.scenario.model_dump(mode="json")) == []
    assert lost(archive.json("map/map.json")["layout"], field.layout.model_dump(mode="json")) == []
    assert list(field.legend) == archive.json("map/map.json")["legend"]
    assert field.kinds.tobytes() == archive.unpack("map/terrain.u8")
    assert field.elevation.astype("<f4").tobytes() == archive.unpack("map/elevation.f32")
    assert unpack_art(field.art)[1]


def test_nothing_in_an_old_save_is_dropped(stem):
    """A field that was renamed and has a default would otherwise load as that default, with no complaint."""
    archive, save = Archive(stem.with_suffix(".save"), "save"), read_save(stem.with_suffix(".save"))
    assert_same_setup(archive, save.simulation.setup)
    state, snapshot = archive.json("now/state.json"), save.simulation.snapshot()
    assert all(state[things] for things in ("men", "units", "missiles", "clouds", "traps"))
    assert lost(state, json.loads(snapshot.state)) == []
    assert snapshot.grids.items() >= save.checkpoint.snapshot.grids.items()
    match = Match.load(stem.with_suffix(".save"), record=True)
    assert match.ai == {side: commander["name"] for side, commander in archive.json("now/commanders.json").items()}
    assert match.changes == archive.json("now/changes.json") and match.replay().first_tick == 0
    events = {name: plain_events(match.view(side).events) for side, name in EYES.items()}
    assert lost(archive.json("now/events.json"), events) == []


def as_frame(replay, tick):
    frame = {"soldiers": {str(man.id): plain(man, PLACES) for man in replay.view(tick, None).soldiers}}
    for side, name in EYES.items():
        view = replay.view(tick, side)
        frame[name] = plain(replace(view, setup=None, ground=None, soldiers=()), PLACES) | {
            "contacts": {str(contact.id): plain(contact, PLACES) for contact in view.contacts},
            "events": plain_events(view.events, PLACES),
        }
    return frame


def test_nothing_in_an_old_replay_is_dropped(stem):
    replay = Replay.open(stem.with_suffix(".replay"))
    assert_same_setup(replay.archive, replay.view(replay.last_tick, None).setup)
    for reel, (first, _) in enumerate(replay.spans):
        for tick, line in list(enumerate(replay.frames(reel), first))[bool(reel) :]:  # the reel before shows its first
            assert lost(json.loads(line), as_frame(replay, tick)) == []
        for command in [command for given in replay.commands(reel).values() for command in given]:
            given = commands.read(command, stem)
            if isinstance(given, Order):
                assert lost(command, commands.of_order(command["tick"], command["side"], given, True)) == []
            else:
                assert lost(command, commands.of_edit(command["tick"], given)) == []
        match = Match.from_replay(replay, first, record=False)
        assert match.tick == first
