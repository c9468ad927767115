import errno
import os
import shutil
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brawl import alter, fight
from defilade.ai.script import Script
from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records.archive import Archive
from defilade.records.replay import Replay
from defilade.sim.interface.orders import Move


class Idle:
    def orders(self, view):
        return []


@pytest.fixture(scope="module")
def original(brawl, tmp_path_factory):
    path = tmp_path_factory.mktemp("saves") / "original.save"
    match = fight(Match.start(brawl, 1, record=True), 30)
    match.save(path)
    match.save_replay(path.with_suffix(".replay"))
    return path


@pytest.fixture
def save(original, tmp_path):
    return shutil.copyfile(original, tmp_path / "copy.save")


def test_a_save_opens_after_its_scenario_and_map_are_gone(brawl_file, tmp_path):
    folder = shutil.copytree(brawl_file.parent, tmp_path / "mod")
    setup = load_setup(folder / "brawl.toml", load_content(settings={"weapons.m16.magazine": 7}))
    match = fight(Match.start(replace(setup, map=replace(setup.map, art=b"its own art")), 1), 20)
    match.save(tmp_path / "a.save")
    shutil.rmtree(folder)
    loaded = Match.load(tmp_path / "a.save")
    assert (loaded.setup.content.weapons["m16"].magazine, loaded.setup.map.art) == (7, b"its own art")
    assert fight(loaded).hash() == fight(match).hash()


def test_a_save_keeps_the_player_and_the_orders_just_given(brawl, tmp_path):
    match = fight(Match.start(brawl, 1, {"blue": None, "red": "hold"}), 3)
    assert match.order("blue", Move(men=(0,), to=(5, 5))) == ()
    match.save(tmp_path / "a.save")
    loaded = Match.load(tmp_path / "a.save")
    assert (loaded.ai, loaded.player) == ({"blue": None, "red": "hold"}, "blue")
    assert fight(loaded, 30).hash() == fight(match, 30).hash()


def test_a_custom_bot_has_to_be_passed_again(brawl, tmp_path):
    Match.start(brawl, 1, {"red": (bot := Idle())}).save(tmp_path / "a.save")
    with pytest.raises(DefiladeError, match="red was commanded by a custom bot, Idle"):
        Match.load(tmp_path / "a.save")
    assert Match.load(tmp_path / "a.save", ai={"red": bot}).bots["red"] is bot


def test_an_ai_memory_of_another_version_is_dropped(brawl, save, monkeypatch):
    blank = Match.start(brawl, 1).bots["blue"].memory()
    assert Match.load(save).bots["blue"].memory() != blank
    monkeypatch.setattr(Script, "version", Script.version + 1)
    assert Match.load(save).bots["blue"].memory() == blank


def test_a_module_that_an_old_save_does_not_know_stays_off(save):
    def forget(content):
        del content["rules"]["tracks"]
        content["rules"]["presets"]["full"].remove("tracks")

    alter(save, "content.json", forget)
    match = fight(Match.load(save), 40)
    assert (match.tick, match.setup.content.rules.on.tracks, match.setup.content.rules.on.will) == (40, False, True)


def test_a_full_disk_costs_nothing_and_leaves_nothing(save, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, match = save.read_bytes(), fight(Match.load(save), 35)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DefiladeError, match="No space left"):
        match.save(save)
    assert (save.read_bytes(), list(save.parent.iterdir())) == (before, [save])


def test_the_earlier_file_is_whole_until_the_new_one_is_on_the_disk(save, monkeypatch):
    before, match, seen = save.read_bytes(), fight(Match.load(save), 35), []
    monkeypatch.setattr(os, "fsync", lambda descriptor: seen.append(save.read_bytes()))
    match.save(save)
    assert (seen[0], Match.load(save).tick) == (before, 35)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.floats(0, 1, exclude_max=True), st.integers(0, 255))
def test_a_cut_or_corrupt_save_is_refused_or_unharmed(original, place, flip):
    data, damaged = bytearray(original.read_bytes()), original.with_name("damaged.save")
    at = int(place**3 * len(data)) * (1 if flip % 2 else -1)  # the zip's own records are at either end
    data[at] ^= flip
    damaged.write_bytes(data if flip % 3 else data[:at])
    try:
        match = Match.load(damaged)
    except DefiladeError as error:
        assert "damaged.save" in str(error)
    else:
        assert match.hash() == Match.load(original).hash()


def test_no_damage_to_the_table_of_contents_drops_a_member_unnoticed(original, save):
    """Some members are optional, and the table has no checksum."""
    whole, members = original.read_bytes(), Archive(original, "save").members
    start = whole.rindex(b"PK\x01\x02", 0, whole.rindex(b"PK\x01\x02"))  # of its last two lines
    for at in range(start, len(whole)):
        save.write_bytes(whole[:at] + bytes([whole[at] ^ 0x80]) + whole[at + 1 :])
        try:
            assert Archive(save, "save").members == members
        except DefiladeError as error:
            assert "damaged" in str(error)


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("header.json", lambda header: header.update(format=99), "later release.*Update the game"),
        ("header.json", lambda header: header.update(soldiers=4001), "limit is 4,000"),
        ("header.json", lambda header: header.update(reels=[[9, 2]]), "damaged"),
        ("map/map.json", lambda field: field.update(width=1025), "limit is 1,024"),
        ("map/terrain.u8", lambda cells: b"\xff" * len(cells), "damaged"),
        ("now/state.json", lambda state: state["men"][0][1].update(x=1e6), "damaged"),
        ("now/state.json", lambda state: state["men"].pop(), "damaged"),
        ("content.json", lambda content: content.update(weapons={}), "damaged"),
    ],
)
def test_a_save_that_cannot_be_used_says_why(save, member, change, message):
    alter(save, member, change)
    with pytest.raises(DefiladeError, match=message):
        Match.load(save)


def test_a_save_that_would_unpack_past_the_limit_is_refused_unopened(save):
    frame = b"\x28\xb5\x2f\xfd\xa0" + (513 * 2**20).to_bytes(4, "little")  # only a heading that gives its size
    with zipfile.ZipFile(save, "a") as file:
        file.writestr("more.zst", frame)
    with pytest.raises(DefiladeError, match="512 MB"):
        Match.load(save)


def test_the_wrong_kind_of_file_is_named(original, brawl_file):
    for opening, path, message in [
        (Match.load, original.with_suffix(".replay"), "found a replay"),
        (Replay.open, original, "found a save"),
        (Match.load, brawl_file, "not a Defilade save"),
        (Match.load, original.parent, "found a folder"),
        (Match.load, original.with_name("none.save"), "no such file"),
    ]:
        with pytest.raises(DefiladeError, match=message):
            opening(path)
