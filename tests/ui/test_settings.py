import json
from pathlib import Path

import pygame
import pytest

from defilade.ui.app import settings
from defilade.ui.app.window import Window
from defilade.ui.draw.pen import Pen
from defilade.ui.input import keys

FIXTURE = Path(__file__).with_name("fixtures") / "settings-1.json"


@pytest.fixture(autouse=True)
def own_keys():
    yield
    keys.rebind({})


def open_settings(game, tab="General"):
    game.router.title()
    game.frame()
    game.press("Settings")
    game.press(tab)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_of_format_1_load_and_are_written_back_the_same(headless, encoding):
    settings.path().write_text(FIXTURE.read_text(), encoding, newline="\r\n")
    loaded, fault = settings.load()
    assert (loaded.ambience, loaded.window, loaded.keys["move"], fault) == (0.25, (1920, 1080), "w", "")
    loaded.save()
    assert json.loads(settings.path().read_text()).items() >= json.loads(FIXTURE.read_text()).items()


@pytest.mark.parametrize(("written", "master"), [("1", 0.1), (1.0, 0.1), (None, 0.1), ("one", 0.1), ("2", 0.8)])
def test_only_a_later_format_costs_the_settings(headless, written, master):
    settings.path().write_text(json.dumps({"format": written, "master": 0.1}))
    assert settings.load()[0].master == master


def test_every_cut_or_damaged_file_is_set_aside_whole_and_named(headless):
    whole = FIXTURE.read_bytes()
    damaged = [whole[:length] for length in range(0, len(whole) - 2, 17)]
    damaged += [b"\0" * 300, b"\xff\xfe\xfd", b"[]", b"[" * 100_000, b'{"format": 2}']
    for number, data in enumerate(damaged, 1):
        settings.path().write_bytes(data)
        loaded, fault = settings.load()
        assert loaded == settings.Settings()
        assert str(settings.path()) in fault
        assert f"settings.old-{number}.json" in fault
        assert settings.load() == (loaded, "")
    assert [
        settings.path().with_name(f"settings.old-{n + 1}.json").read_bytes() for n in range(len(damaged))
    ] == damaged


def test_one_bad_value_costs_only_itself_and_the_window_says_so(headless):
    stored = json.loads(FIXTURE.read_text()) | {"master": "loud", "ui_scale": float("nan"), "later": [1]}
    stored["keys"]["withdrawn"] = "f12"
    settings.path().write_text(json.dumps(stored))
    window = Window((1280, 720))
    window.close()
    assert 'master = "loud"' in window.notice
    assert (window.settings.master, window.settings.ambience) == (settings.Settings().master, 0.25)
    assert keys.bindings()["move"] == "w"
    assert json.loads(settings.path().read_text())["later"] == [1]


def test_each_change_is_stored_at_once_and_defaults_undoes_them(game):
    open_settings(game)
    for button in ("Pause on contact: On", "Autosave every: 30 s", "UI scale: 80%", "Ambience"):
        game.press(button)
    stored = settings.load()[0]
    assert (stored.pause_on_contact, stored.autosave_seconds, stored.ambience) == (True, 30, 0.5)
    assert game.window.pen.scale == stored.ui_scale == 0.8
    game.press("Defaults")
    game.press("Restore")
    assert settings.load()[0] == settings.Settings()


def test_a_large_ui_scale_never_leaves_less_room_than_the_screens_need():
    for size in ((1280, 720), (1366, 768), (1920, 1080), (3840, 800)):
        pen = Pen(pygame.Surface(size), ui_scale=2)
        assert pen.width >= 1279.99
        assert pen.height >= 719.99


def test_a_key_that_is_taken_is_swapped_only_when_the_player_agrees(game):
    open_settings(game, "Keys")
    for answer, expected in (("Cancel", {}), ("Swap", {"pause": "f5", "quick-save": "space"})):
        game.press("pause")
        game.key("f5")
        game.press(answer)
        assert settings.load()[0].keys == expected
    game.press("pause")
    game.key("left ctrl")
    game.key("ctrl+f12")
    game.fight()
    game.key("ctrl+f12")
    assert not game.scene.playback.paused
