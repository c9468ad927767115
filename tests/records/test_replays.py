import json
import random
import shutil
from dataclasses import fields, replace

import pytest

from brawl import alter, fight
from defilade import folders
from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records.json_codec import plain
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface.orders import Move
from defilade.sim.simulation import Simulation

EYES = ("blue", "red", None)


def shown(view):
    names = [field.name for field in fields(view) if field.name not in ("setup", "ground")]
    kinds = [type(thing) for thing in (*view.events, *view.things, *(man.order for man in view.soldiers))]
    return {name: plain(getattr(view, name), 3) for name in names}, kinds, view.setup.scenario


@pytest.fixture(scope="module")
def recorded(brawl, tmp_path_factory):
    """The replay of a battle that was saved and loaded on the way, and every view of it as it was fought."""
    folder, views = tmp_path_factory.mktemp("replays"), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("defilade.records.recorder.REEL", 16)
        match = Match.start(brawl, 1, record=True)
        while True:
            views |= {(match.tick, side): match.view(side) for side in EYES}
            if match.result:
                break
            if match.tick == 5:
                assert match.order("blue", Move(men=(5,), to=(4, 4), pace="run")) == ()
            if match.tick in (5, 21):
                match.order("red", Move(men=(0,), to=(1, 1)))  # not his man
                match.save(folder / "half.save")
                match = Match.load(folder / "half.save", record=True)
            match.step()
    match.save_replay(folder / "brawl.replay")
    return folder / "brawl.replay", views


@pytest.fixture
def path(recorded, tmp_path):
    return shutil.copyfile(recorded[0], tmp_path / "copy.replay")


def test_a_replay_shows_every_view_in_any_order_with_no_simulation(recorded, monkeypatch):
    path, views = recorded
    monkeypatch.delattr(Simulation, "__init__")
    replay = Replay.open(path)
    assert (replay.first_tick, replay.last_tick) == (0, max(tick for tick, _ in views))
    for key in [*views, *random.Random(0).sample(list(views), 60)]:
        assert shown(replay.view(*key)) == shown(views[key])


def test_a_replay_plays_and_seeks_after_its_mod_is_deleted_and_the_numbers_have_changed(
    command, brawl_file, tmp_path, monkeypatch
):
    mod = shutil.copytree(brawl_file.parent, tmp_path / "mod")
    (mod / "mod.toml").write_text('name = "brawl"\nversion = "1"\nformat = 1\n')
    assert command("sim", "brawl", "--mod", mod, "--until-tick", 40, "--record", "a.replay").code == 0
    match = Match.start(load_setup("brawl", before := load_content([mod])))
    views = {tick: shown(fight(match, tick).view("blue")) for tick in (3, 25, 40)}
    shutil.rmtree(mod)
    base = shutil.copytree(folders.base_mod(), tmp_path / "base")
    (base / "zz.toml").write_text("[weapons.m16]\nmagazine = 1\n[terrain.grass]\npace = 0.1\n")
    monkeypatch.setattr(folders, "base_mod", lambda: base)
    assert load_content().weapons["m16"].magazine == 1
    replay = Replay.open("a.replay")
    assert {tick: shown(replay.view(tick, "blue")) for tick in (40, 3, 25)} == views
    assert replay.setup.content == before and command("replay", "a.replay", "--verify").code == 0


def test_a_side_is_not_shown_its_stranded_man_in_a_replay_either(brawl):
    blue = brawl.scenario.blue
    units = (blue.units[0], blue.units[1].model_copy(update={"stranded": True}))
    blue = blue.model_copy(update={"units": units, "goal": "rescue", "script": ()})
    match = fight(
        Match.start(replace(brawl, scenario=brawl.scenario.model_copy(update={"blue": blue})), record=True), 2
    )
    assert 0 < len(match.view("blue").soldiers) < match.tally("blue").soldiers
    assert shown(match.replay().view(2, "blue")) == shown(match.view("blue"))


def test_a_tick_past_either_end_gives_that_end(path):
    replay = Replay.open(path)
    assert (replay.view(-5, "red").tick, replay.view(10**6, None).result.tick) == (0, replay.last_tick)


def test_a_fresh_replay_verifies(path):
    assert first_difference(Replay.open(path)) is None


def moved_man(frames):
    lines = frames.splitlines()
    lines[4] = json.dumps(json.loads(lines[4]) | {"soldiers": {"0": {"x": 1.0}}}).encode()
    return b"\n".join(lines)


@pytest.mark.parametrize(
    ("member", "change", "tick"),
    [
        ("reels/0000/commands.json", lambda commands: commands[-2]["order"].update(to=[4, 40]), 5),
        ("reels/0001/hashes.json", lambda hashes: hashes.update({"13": "0"}), 13),
        ("reels/0001/frames.jsonl", moved_man, 9),
        ("reels/0002/state.json", lambda state: state["men"][0][1].update(x=1.0), 21),
    ],
)
def test_verifying_names_the_first_tick_that_was_altered(path, member, change, tick):
    alter(path, member, change)
    assert first_difference(Replay.open(path)).tick == tick


def test_a_command_from_a_later_release_stops_verifying_but_not_playing(path):
    alter(path, "reels/0001/commands.json", lambda commands: commands.append({"tick": 7, "kind": "earthquake"}))
    assert Replay.open(path).view(8, None).tick == 8
    with pytest.raises(DefiladeError, match="tick 7 has a command"):
        first_difference(Replay.open(path))


def test_a_damaged_reel_spoils_no_other(path):
    alter(path, "reels/0001/frames.jsonl", lambda frames: frames[:100])
    replay = Replay.open(path)
    with pytest.raises(DefiladeError, match="damaged"):
        replay.view(9, None)
    assert replay.view(3, None).soldiers


def test_a_battle_recorded_only_from_a_save_begins_there(brawl, tmp_path):
    match = fight(Match.start(brawl, 1), 10)
    with pytest.raises(DefiladeError, match="record=True"):
        match.save_replay(tmp_path / "a.replay")
    match.save(tmp_path / "a.save")
    fight(Match.load(tmp_path / "a.save", record=True), 20).save_replay(tmp_path / "a.replay")
    replay = Replay.open(tmp_path / "a.replay")
    assert (replay.first_tick, replay.last_tick, first_difference(replay)) == (10, 20, None)
