"""Nothing that the player has is lost: not to a kill, a full disk, a crash or the tidying of old files."""

import os
import signal
import subprocess
import sys
import threading
import time
from random import Random

import pygame
import pytest

from defilade import folders
from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records.writing import exclusively
from defilade.ui import launch
from defilade.ui.app import library, settings
from defilade.ui.app.window import Window
from defilade.ui.playtest.autosave import set_aside
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.crashed import Crashed

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and a limit on the size of files")

# Each line that it reads starts a process that writes a save and the settings over and over, until it is killed.
WRITER = """
import itertools, os, signal, sys, time
from defilade.records.writing import write_file
from defilade.ui.app import library, settings

save = library.quick_save().read_bytes()
for line in sys.stdin:
    if not (child := os.fork()):
        for turn in itertools.count():
            library.store(library.quick_save(), lambda path: write_file(path, save))
            settings.Settings(autosave_seconds=turn % 1000, mods=["kept"] * 5000).save()
    time.sleep(float(line))
    os.kill(child, signal.SIGKILL)
    print(os.waitpid(child, 0)[1], flush=True)
"""
CRAMPED = """
import resource
from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.ui.app import library, settings

match = Match.load(library.quick_save())
resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))
for write in (
    lambda: library.store(library.quick_save(), match.save),
    lambda: library.store(library.new_autosave("Newest"), match.save),
    settings.Settings().save,
):
    try:
        write()
    except DefiladeError as error:
        print(error)
"""


@pytest.fixture
def saved(headless, range_mod):
    match = Match.start(load_setup("range", load_content([range_mod])), 1, {"blue": None}, record=True)
    library.store(library.quick_save(), match.save)
    settings.Settings(mods=["kept"]).save()
    return match


def autosave(name, age):
    library.store(path := library.new_autosave(name), lambda path: path.write_text(name))
    os.utime(path, (time.time() - age,) * 2)
    return path


def files(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and "cache" not in path.parts}


@posix
def test_a_kill_at_any_moment_leaves_the_save_and_the_settings_whole(saved):
    whole, rng, turns = library.quick_save().read_bytes(), Random(1), set()
    with subprocess.Popen([sys.executable, "-c", WRITER], stdin=-1, stdout=-1, text=True) as writer:
        for _ in range(40):
            print(rng.uniform(0.005, 0.06), file=writer.stdin, flush=True)
            assert writer.stdout.readline() == "9\n"
            stored, fault = settings.load()
            assert (library.quick_save().read_bytes(), stored.mods[0], fault) == (whole, "kept", "")
            turns.add(stored.autosave_seconds)
    assert len(turns) > 1, "it was never killed while writing"
    assert [entry.path for entry in library.saves()] == [library.quick_save()]


@posix
def test_a_full_disk_is_reported_and_costs_no_file(saved, tmp_path):
    for number in range(library.KEPT[".save"]):
        autosave(f"Battle {number}", 1000 - number)
    before = files(tmp_path)
    run = subprocess.run([sys.executable, "-B", "-c", CRAMPED], capture_output=True, text=True, timeout=600)
    assert run.stdout.count("cannot be written") == 3, run.stderr
    assert files(tmp_path) == before


def test_old_autosaves_go_and_whatever_the_player_named_stays(saved):
    first = autosave("First", 9000)
    library.rename(first, first.stem)
    library.store(library.fresh(folders.saves(), "Mine, autosave", ".save"), saved.save)
    named = [entry.path for entry in library.saves()]
    draft = folders.saves() / ".0123456789abcdef.part"
    draft.touch()
    for path in (*named, draft):
        os.utime(path, (0, 0))
    made = [autosave(f"Battle {number}", 1000 - number) for number in range(library.KEPT[".save"] + 5)]
    assert len(named) == 3
    assert set(folders.saves().iterdir()) == {*named, *made[5:]}


def test_no_name_that_the_player_gives_is_one_that_the_game_overwrites_or_tidies(headless):
    for name in ("Quick save", "QUICK SAVE!", set_aside().stem, "a,, autosave", "a, autosave (2)", "a,? autosave"):
        path = library.fresh(folders.saves(), name, ".save")
        assert not library.is_automatic(path)
        assert path.name.lower() not in (library.quick_save().name.lower(), set_aside().name.lower())


def test_what_a_battle_leaves_by_itself_is_tidied_and_what_is_saved_by_name_is_not(game):
    game.fight(ticks=2)
    game.key("escape")
    game.press("Save")
    game.send(pygame.TEXTINPUT, text="../Before: the rush")
    game.key("return")
    assert [entry.path.name for entry in library.saves()] == ["Before the rush.save"]
    game.fight(ticks=3)
    game.scene.keep()
    game.fight({"scenarios.range.minutes": 0.05}, ticks=20)
    game.scene.keep()
    assert [library.is_automatic(entry.path) for entry in library.saves() + library.replays()] == [True, False, True]


def test_two_copies_that_continue_one_battle_keep_an_autosave_each(game, saved):
    library.store(path := library.new_autosave("The range"), saved.save)
    ahead, behind = (Battle(game.router, Match.load(path, record=True), path) for _ in range(2))
    for battle, ticks in ((ahead, 5), (behind, 1), (ahead, 1), (behind, 1)):
        for _ in range(ticks):
            battle.live.change(Match.step)
        battle.keep()
    ahead.close(), behind.close()
    ticks = {entry.path: Match.load(entry.path).tick for entry in library.saves() if library.is_automatic(entry.path)}
    assert ticks[path] == 6 and sorted(ticks.values()) == [2, 6]


def test_copies_that_save_at_the_same_moment_choose_different_names(headless):
    def save():
        with exclusively():
            path = library.new_autosave("Both")
            time.sleep(0.05)  # long enough for the other to choose, if it may
            library.store(path, lambda path: path.touch())

    copies = [threading.Thread(target=save) for _ in range(2)]
    for step in (threading.Thread.start, threading.Thread.join):
        for copy in copies:
            step(copy)
    assert len(library.saves()) == 2


@posix
def test_a_game_that_is_stopped_and_cannot_save_says_why_and_ends(saved, monkeypatch):
    frame = Window.frame

    def stopping(window, seconds):
        frame(window, seconds)
        if isinstance(window.scenes[-1], Battle):
            monkeypatch.setattr(folders, "saves", lambda: settings.path() / "saves")
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Window, "frame", stopping)
    with pytest.raises(DefiladeError, match="Cannot write"):
        launch.play(lambda: saved)


def test_a_save_is_deleted_only_once_that_is_confirmed(game, saved):
    game.router.title()
    game.frame()
    game.press("Saves")
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        game.press("Quick save.save: Delete")
        game.press(answer)
        assert len(library.saves()) == left


def test_a_crash_saves_the_battle_beside_its_last_autosave_writes_a_report_and_says_where(saved, monkeypatch, capsys):
    frame, shown, earlier = Window.frame, [], {}

    def faulty(window, seconds):
        scene = window.scenes[-1]
        if isinstance(scene, Battle):
            scene.keep()
            earlier.update({entry.path: entry.path.read_bytes() for entry in library.saves()})
            scene.live.call(Match.step)
            raise ZeroDivisionError("a fault of the test's making")
        frame(window, seconds)
        if isinstance(scene, Crashed):
            shown.append(scene.crash)
            window.quit()

    monkeypatch.setattr(Window, "frame", faulty)
    with pytest.raises(SystemExit, match="70"):
        launch.play(lambda: saved)
    (rescued,) = {entry.path for entry in library.saves()} - earlier.keys()
    (report,) = folders.saves().with_name("crashes").iterdir()
    assert Match.load(rescued).hash() == saved.hash()
    assert len(earlier) == 2
    assert all(path.read_bytes() == data for path, data in earlier.items())
    assert "ZeroDivisionError: a fault of the test's making" in report.read_text()
    for words in (" ".join(shown[0]), capsys.readouterr().err):
        assert str(rescued) in words
        assert str(report) in words
